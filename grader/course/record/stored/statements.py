"""A variant's wording, as it is stored."""

from pydantic import with_config
from typing_extensions import TypedDict

from grader.answers.fields import Fields, NumberBox
from grader.course.record.stored.codec import STRICT, Codec
from grader.problems.wording.statement import DataTable, Line, Plot, Question, Statement

Texts = tuple[str, ...]


@with_config(STRICT)
class StoredColumn(TypedDict):
    heading: str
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
    output: tuple[Texts, ...]
    source: str


_STATEMENT = Codec(StoredStatement)


def write_statement(words: Statement) -> str:
    table = words.table
    columns = [(table.x_heading, table.xs), (table.y_heading, table.ys)] if table else []
    stored: StoredStatement = {
        "title": words.title,
        "text": words.text,
        "columns": [{"heading": heading, "cells": cells} for heading, cells in columns],
        "facts": words.facts,
        "plots": [_stored_plot(plot) for plot in words.plots],
        "rules": words.rules,
        "questions": [_stored_question(question) for question in words.questions],
        "output": words.output,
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
        "lines": [
            {"slope": line.slope, "intercept": line.intercept, "label": line.label} for line in plot.lines
        ],
    }


def read_statement(body: str) -> Statement:
    stored, table = _STATEMENT.read(body), None
    if stored["columns"]:
        x, y = stored["columns"]
        table = DataTable(x["heading"], y["heading"], x["cells"], y["cells"])
    return Statement(
        stored["title"],
        stored["text"],
        table,
        stored["facts"],
        tuple(map(_plot, stored["plots"])),
        stored["rules"],
        tuple(map(_question, stored["questions"])),
        stored["output"],
        stored["source"],
    )


def _question(stored: StoredQuestion) -> Question:
    boxes = tuple(NumberBox(box["holds"], box["before"], box["after"]) for box in stored["boxes"])
    fields = Fields(boxes, stored["unit"], stored["ticks"], stored["options"], stored["text_area"])
    return Question(stored["prompt"], fields)


def _plot(stored: StoredPlot) -> Plot:
    lines = tuple(Line(line["slope"], line["intercept"], line["label"]) for line in stored["lines"])
    return Plot(
        stored["x_label"], stored["y_label"], stored["x_span"], stored["y_span"], stored["points"], lines
    )
