"""The format of assignment.yaml, and loading it with the templates that it names."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, WithJsonSchema

from grader.course.assignments.edition import Edition, Pool, changes_between
from grader.course.assignments.entries import Entries, Use
from grader.course.assignments.policy import Policy
from grader.errors import InputError
from grader.files.yaml_files import YamlFile, key_name, read_yaml
from grader.problems.bank import MissingData, is_path, locate, read_template
from grader.problems.faults import find_faults
from grader.problems.fields import Text
from grader.problems.problem import Problem
from grader.problems.settings import Settings
from grader.problems.template import Template

FILE_NAME = "assignment.yaml"


class AssignmentFile(Settings, Policy):
    title: Text
    course: Text = ""
    instructions: Text = ""
    seed: Annotated[str, Field(min_length=1, max_length=100), WithJsonSchema({"type": ["integer", "string"]})]
    paper: Literal["letter", "a4"] = "letter"
    double_sided: bool = True
    large_print: bool = False
    problems: Entries


@dataclass(frozen=True)
class Assignment:
    folder: Path
    settings: AssignmentFile
    edition: Edition
    notes: tuple[str, ...]


def load_assignment(folder: Path, issued: Edition | None = None, *, to_draw: bool = True) -> Assignment:
    """Raises InputError with the faults of every file at once.

    A template that was `issued` stands in for one that has vanished, or that an upgrade of the bank has changed.
    """
    file = read_yaml(folder / FILE_NAME)
    loader = _Loader(folder, file, issued.templates if issued else {}, to_draw)
    try:
        settings = file.validate(AssignmentFile)
    except InputError as error:
        # The templates are still checked, so that one run shows every fault.
        loader.faults += error.faults
        listed = file.data.get("problems")
        for index, entry in enumerate(listed if isinstance(listed, list) else []):
            if isinstance(entry, str):
                loader.load(index, Use(use=entry), Settings())
        raise InputError(*loader.faults) from None
    pools = [
        Pool(
            pick=entry.pick or 1,
            problems=tuple(filter(None, (loader.load(index, use, settings) for use in entry.uses))),
        )
        for index, entry in enumerate(settings.problems)
    ]
    if loader.faults:
        raise InputError(*dict.fromkeys(loader.faults))
    edition = Edition(seed=settings.seed, pools=tuple(pools), templates=loader.templates)
    return Assignment(folder, settings, edition, tuple(loader.notes))


class _Loader:
    def __init__(self, folder: Path, file: YamlFile, issued: Mapping[str, Template], to_draw: bool) -> None:
        self.folder, self.file, self.issued, self.to_draw = folder, file, issued, to_draw
        self.faults: list[str] = []
        self.notes: list[str] = []
        self.templates: dict[str, Template] = {}
        self.uses: Counter[str] = Counter()

    def load(self, index: int, use: Use, course: Settings) -> Problem | None:
        reference = use.use
        self.uses[reference] += 1
        name = reference if self.uses[reference] == 1 else f"{reference} ({self.uses[reference]})"
        try:
            template, file = self._template(index, reference)
            self.templates[reference] = template
            problem = Problem.of(name, use.applied_to(template), course)
            faults = find_faults(problem.template) if self.to_draw else []
            if faults and file and use.model_fields_set == {"use"} and is_path(reference):
                raise InputError(*(file.fault(*fault) for fault in faults))
            if faults:
                named = (f"{reference}: {key_name(keys)}: {fault}" for keys, fault in faults)
                raise InputError(*(self.file.fault(("problems", index), fault) for fault in named))
        except InputError as error:
            self.faults += error.faults
            return None
        return problem

    def _template(self, index: int, reference: str) -> tuple[Template, YamlFile | None]:
        issued = self.issued.get(reference)
        try:
            template, file = read_template(locate(reference, self.folder))
        except (LookupError, MissingData) as error:
            if issued is None and isinstance(error, MissingData):
                raise
            if issued is None:
                raise InputError(self.file.fault(("problems", index), str(error))) from None
            self.notes.append(f"{reference} or its data is gone, so the recorded copy is used.")
            return issued, None
        if issued and not is_path(reference) and changes_between(issued, template):
            self.notes.append(
                f"The bank's {reference} has changed. The recorded copy is used until --reissue."
            )
            return issued, None
        return template, file
