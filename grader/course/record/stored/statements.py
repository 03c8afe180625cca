"""A variant's wording, as it is stored."""

from typing import Literal

from pydantic import with_config
from typing_extensions import TypedDict

from grader.answers.fields import Fields, NumberBox
from grader.course.record.stored.codec import STRICT, Codec
from grader.problems.wording.statement import (
    DataTable,
    Line,
    Plot,
    Printout,
    Question,
    Statement,
    TableColumn,
)

Texts = tuple[str, ...]


@with_config(STRICT)
class StoredColumn(TypedDict):
    holds: Literal["labels", "x", "y", "logs", "measured"]
    heading: str
    letter: str
    cells: Texts


@with_config(STRICT)
class StoredLine(TypedDict):
    slope: float
    intercept: float
    label: str


@with_config(STRICT)
class StoredPlot(TypedDict):
    x_label: str
    y_label: str
    x_span: tuple[float, float]
    y_span: tuple[float, float]
    points: tuple[tuple[float, float], ...]
    lines: list[StoredLine]
    bars: tuple[tuple[float, float, int], ...]
    guides: tuple[float, ...]
    title: str


@with_config(STRICT)
class StoredPrintout(TypedDict):
    title: str
    header: Texts
    rows: tuple[Texts, ...]
    notes: Texts


@with_config(STRICT)
class StoredBox(TypedDict):
    holds: int
    before: str
    after: str


@with_config(STRICT)
class StoredQuestion(TypedDict):
    prompt: str
    boxes: list[StoredBox]
    unit: str
    ticks: Texts
    options: Texts
    text_area: bool


@with_config(STRICT)
class StoredStatement(TypedDict):
    title: str
    text: str
    columns: list[StoredColumn]  # of the printed table, if there is one
    facts: tuple[Texts, ...]
    plots: list[StoredPlot]
    rules: Texts
    questions: list[StoredQuestion]
    output: list[StoredPrintout]
    source: str


_STATEMENT = Codec(StoredStatement)


def write_statement(words: Statement) -> str:
    """The pictures are left out, since they are the same for everyone and are stored with the template."""
    columns = words.table.columns if words.table else ()
    stored: StoredStatement = {
        "title": words.title,
        "text": words.text,
        "columns": [
            {"holds": c.holds, "heading": c.heading, "letter": c.letter, "cells": c.cells} for c in columns
        ],
        "facts": words.facts,
        "plots": [_stored_plot(plot) for plot in words.plots],
        "rules": words.rules,
        "questions": [_stored_question(question) for question in words.questions],
        "output": [
            {"title": p.title, "header": p.header, "rows": p.rows, "notes": p.notes} for p in words.output
        ],
        "source": words.source,
    }
    return _STATEMENT.write(stored)


def _stored_question(question: Question) -> StoredQuestion:
    fields = question.fields
    return {
        "prompt": question.prompt,
        "boxes": [{"holds": box.holds, "before": box.before, "after": box.after} for box in fields.boxes],
        "unit": fields.unit,
        "ticks": fields.ticks,
        "options": fields.options,
        "text_area": fields.text_area,
    }


def _stored_plot(plot: Plot) -> StoredPlot:
    return {
        "x_label": plot.x_label,
        "y_label": plot.y_label,
        "x_span": plot.x_span,
        "y_span": plot.y_span,
        "points": plot.points,
        "bars": plot.bars,
        "guides": plot.guides,
        "title": plot.title,
        "lines": [
            {"slope": line.slope, "intercept": line.intercept, "label": line.label} for line in plot.lines
        ],
    }


def read_statement(body: str) -> Statement:
    stored = _STATEMENT.read(body)
    table = (
        DataTable(tuple(TableColumn(**column) for column in stored["columns"])) if stored["columns"] else None
    )
    return Statement(
        stored["title"],
        stored["text"],
        table,
        stored["facts"],
        tuple(map(_plot, stored["plots"])),
        stored["rules"],
        tuple(map(_question, stored["questions"])),
        tuple(Printout(**printout) for printout in stored["output"]),
        stored["source"],
    )


def _question(stored: StoredQuestion) -> Question:
    boxes = tuple(NumberBox(box["holds"], box["before"], box["after"]) for box in stored["boxes"])
    fields = Fields(boxes, stored["unit"], stored["ticks"], stored["options"], stored["text_area"])
    return Question(stored["prompt"], fields)


def _plot(stored: StoredPlot) -> Plot:
    lines = tuple(Line(line["slope"], line["intercept"], line["label"]) for line in stored["lines"])
    return Plot(
        stored["x_label"],
        stored["y_label"],
        stored["x_span"],
        stored["y_span"],
        stored["points"],
        lines,
        stored["bars"],
        stored["guides"],
        stored["title"],
    )
