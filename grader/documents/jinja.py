"""Our own HTML and SVG templates. Everything put into them is escaped."""

from datetime import date

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader.course.model.results import points_text, signed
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
environment.filters["signed"] = signed
environment.filters["moment"] = lambda moment: f"{moment:%a %b} {moment.day}, {moment:%Y, %H:%M}"
environment.filters["day"] = lambda iso: f"{date.fromisoformat(iso[:10]):%B %d, %Y}".replace(" 0", " ")
environment.filters["apply"] = lambda value, function: function(value)
environment.filters["percent"] = lambda share: "" if share is None else f"{100 * float(share):.1f}%"
environment.filters["plural"] = lambda number, noun: f"{number:,} {noun}{'' if number == 1 else 's'}"
environment.filters["sentence"] = lambda text: text[:1].upper() + text[1:]
