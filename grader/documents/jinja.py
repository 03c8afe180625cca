"""Our own HTML and SVG templates. Everything put into them is escaped."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader.course.model.results import points_text
from grader.resources import TEMPLATES

environment = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
environment.filters["points"] = points_text
environment.filters["sentence"] = lambda text: text[:1].upper() + text[1:]
