"""A template as one assignment uses it, with every setting settled on each part."""

from grader.files.yaml_files import Model
from grader.problems.schema.template import Template
from grader.topics.model.settings import Settings, inherit


class Problem(Model):
    name: str
    template: Template

    @classmethod
    def of(cls, name: str, template: Template, course: Settings) -> "Problem":
        template = inherit(template, course)
        parts = tuple(inherit(part, template) for part in template.parts)
        if template.asked & {"r_critical", "t_critical", "t_star"}:  # or a later part would print the answer
            parts = tuple(part.model_copy(update={"critical_values": "look-up"}) for part in parts)
        return cls(name=name, template=template.model_copy(update={"parts": parts}))
