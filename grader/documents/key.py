"""What the key's layout is told about a sheet."""

import re

from grader.course.model.sheets import Sheet
from grader.course.model.students import Student
from grader.documents.typst_source import Source, call
from grader.documents.worksheet import identity
from grader.problems.key import Key, accepted_span, written
from grader.problems.schema.template import Template
from grader.problems.variant import Part
from grader.solver.exact import Number, in_full, plain
from grader.topics.model.specs import PartSpec

EXACT_FIGURES = 8
TINY = Number(1, 10**9)


def _exact(value: Number) -> str:
    """A tiny p-value's zeros would run out of the column."""
    return f"{float(value):.3g}" if 0 < abs(value) < TINY else plain(value, EXACT_FIGURES)


def key_row(template: Template, label: str, part: Part, spec: PartSpec, key: Key) -> list[str | None]:
    asked = part.ask.replace("-", " ") + (f" at {in_full(part.facts['at'])}" if "at" in part.facts else "")
    if part.answer.is_in_words:  # which takes the whole row
        return [label, asked, key.answer, None, None]
    exact = (part.refusal or "").replace("-", " ").replace("outside", "outside the data")
    if part.targets:
        exact = written(template, part, [_exact(target.exact) for target in part.targets])
    spans = (" to ".join(dict.fromkeys(accepted_span(target, spec))) for target in part.targets)
    cells = [label, asked, key.answer, exact, "; ".join(spans)]
    return [re.sub(r"-(?= ?\d)", "−", cell) for cell in cells]


def key_entry(sheet: Sheet, student: Student | None) -> Source:
    rows = [
        key_row(exercise.template, *part) for exercise in sheet.exercises for part in exercise.keyed_parts()
    ]
    return call("key", identity(sheet.entry, student), rows)
