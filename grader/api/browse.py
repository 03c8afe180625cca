"""`list`, `preview` and `schema`: looking at problems."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from os import PathLike
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from grader.api.outcome import Outcome
from grader.course.assignments.assignment import AssignmentFile
from grader.course.model.sheets import Exercise, Sheet, SheetEntry
from grader.errors import InputError, Place, did_you_mean
from grader.files.disk import write_bytes
from grader.problems.bank import bank_names, load_with_notes, locate, read_template
from grader.problems.drawing.draw import draw
from grader.problems.schema.template import Template
from grader.problems.wording.compose import compose
from grader.problems.wording.solution import worked_solution
from grader.resources import BANK
from grader.text.labels import Label, letter_at
from grader.text.plain_text import plain_text
from grader.topics.model.unfair import Unfair

LEVELS = ("basic", "standard", "advanced")


@dataclass(frozen=True)
class BankEntry:
    name: str
    title: str
    level: str
    topics: tuple[str, ...]
    asks: tuple[str, ...]
    source: str  # the credit for real data; empty where the data is made up

    def mentions(self, word: str) -> bool:
        return word.lower() in " ".join([self.name, self.title, self.level, *self.topics, *self.asks]).lower()


def list_problems(word: str = "") -> list[BankEntry]:
    """The bank, easiest first. `word` keeps those with that topic, level, ask or word in the title."""
    return [entry for entry in _bank() if entry.mentions(word)]


@cache
def _bank() -> list[BankEntry]:
    entries = (entry_for(name, read_template(locate(name, BANK))[0]) for name in bank_names())
    return sorted(entries, key=lambda entry: LEVELS.index(entry.level))


def entry_for(name: str, template: Template) -> BankEntry:
    asks = tuple(dict.fromkeys(part.ask for part in template.parts))
    source = "" if template.source.strip().lower().startswith("simulated") else template.source
    return BankEntry(name, template.title, template.level, template.topics, asks, source)


def sample_of(name: str, template: Template, seed: str, number: int = 1) -> Exercise:
    """The problem on numbers that are drawn for a preview."""
    try:
        variant = draw(template, f"preview/{seed}").variant
    except Unfair as obstacle:
        raise InputError(
            replace(obstacle.fault, message=f"{name}: {obstacle.fault}", place=Place())
        ) from None
    return Exercise(number, name, template, variant, compose(template, variant))


def preview(
    template: str | PathLike[str],
    *,
    seed: str = "1",
    pdf: bool = True,
    out: str | PathLike[str] | None = None,
) -> Outcome:
    """The summary is one variant and its solution as plain text. The PDF has them as they would print."""
    loaded, notes = load_with_notes(str(template))
    exercise = sample_of(str(template), loaded, seed)
    outcome = Outcome("\n".join(_as_text(exercise)), notes=notes)
    if pdf:
        from grader.documents.pdf.joining import joined
        from grader.documents.pdf.typesetter import Typesetter
        from grader.documents.solution import solution
        from grader.documents.worksheet import Cover, worksheet

        settings = AssignmentFile.model_validate(
            {"title": "Preview", "seed": seed, "problems": [str(template)], "double_sided": False}
        )
        typesetter = Typesetter(settings, lettered=False)
        sheet = Sheet(SheetEntry("PREVIEW", "version", "A", 0), (exercise,))
        calls = {"worksheet": worksheet(sheet, None, Cover())[1], "solution": solution(sheet, None)}
        pages = [typesetter.pdf(layout, [call]) for layout, call in calls.items()]
        path = Path(out or f"{Path(template).stem}-preview.pdf")
        outcome.written[write_bytes(path, joined(pages))] = "the worksheet and its solution"
    outcome.next_step = f"Try it on hundreds of students with: grader check {template}"
    return outcome


def _as_text(exercise: Exercise) -> Iterator[str]:
    words, worked = exercise.words, worked_solution(exercise.template, exercise.variant)
    yield from filter(None, map(plain_text, (words.title, words.text)))
    yield from (f"  [picture: {picture.description}]" for picture in words.pictures)
    if table := words.table:
        yield from (f"  {column.heading}: {', '.join(column.cells)}" for column in table.columns)
    yield from (f"  {';  '.join(map(plain_text, row))}" for row in words.facts)
    for printout in words.output:
        rows = (
            f"{row[0]:24}{''.join(f'{cell:>16}' for cell in row[1:])}"
            for row in (printout.header, *printout.rows)
            if row
        )
        yield from (f"  {line}" for line in (printout.title, *rows, *printout.notes) if line)
    yield from (
        f"  [{plot.title or f'plot of {plot.y_label} against {plot.x_label}'}]" for plot in words.plots
    )
    yield from map(plain_text, words.rules)
    for (label, _, _), question, part in zip(exercise.parts(), words.questions, worked.parts, strict=True):
        yield f"\n({letter_at(Label.parse(label).position)}) {plain_text(question.prompt)}"
        yield from (
            f"    {a}. {plain_text(text)}"
            for a, text in zip(ascii_uppercase, question.fields.options, strict=False)
        )
        yield from (f"      {plain_text(line)}" for line in part.lines)
        yield f"    Answer: {plain_text(part.answer)}"


def schema(kind: str = "template") -> dict[str, Any]:
    """The JSON Schema of a template or of an assignment."""
    if kind not in ("template", "assignment"):
        raise InputError.of(
            "unknown-value", f"'{kind}' has no schema. {did_you_mean(kind, ['template', 'assignment'])}"
        )
    model = Template if kind == "template" else AssignmentFile
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **model.model_json_schema()}
