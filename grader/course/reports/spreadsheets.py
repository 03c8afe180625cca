"""The CSV files that an instructor gets."""

from collections.abc import Iterable, Iterator, Sequence

from grader.course.model.results import ClassResults, Flag, points_text
from grader.course.model.sheets import Sheet
from grader.course.model.students import Student
from grader.problems.key import accepted_span
from grader.solver.exact import in_full

Rows = Iterator[Sequence[str]]

KEY = ("student", "part", "ask", "at", "answer", "exact", "lowest", "highest", "code")
DATA = ("student", "problem", "x", "y")
MARKS = ("student", "part", "typed", "verdict", "points", "out_of", "mistake", "feedback")
GRADEBOOK = ("student", "name", "score", "out_of", "to_review", "status", "section")
LINKS = ("student", "name", "email", "link")
FLAGS = ("student", "matches", "parts")


def key_rows(sheet: Sheet) -> Rows:
    for label, part, spec, answer in sheet.keyed_parts():
        at = in_full(part.facts["at"]) if "at" in part.facts else ""
        span = accepted_span(part.targets[0], spec) if len(part.targets) == 1 else ("", "")
        yield sheet.entry.owner, label, part.ask, at, answer.answer, answer.exact, *span, sheet.entry.code


def data_rows(sheet: Sheet) -> Rows:
    for exercise in sheet.exercises:
        if table := exercise.words.table:
            # A y that is derived is left blank in the printed table.
            ys = table.ys if all(table.ys) else map(in_full, exercise.variant.numbers.columns["y"])
            for x, y in zip(table.xs, ys, strict=True):
                yield sheet.entry.owner, str(exercise.number), x, y


def blank_responses(students: Iterable[Student], labels: Sequence[str], shared: bool) -> list[Sequence[str]]:
    """The header, then a row for each student."""
    columns = ["version", *labels] if shared else list(labels)
    return [["student", *columns, "name"], *([s.id, *[""] * len(columns), s.name] for s in students)]


def mark_rows(results: ClassResults) -> Rows:
    for result in results.students:
        for part in result.parts:
            mark = part.mark
            points = points_text(part.points)
            out_of = points_text(part.out_of)
            yield (
                result.student.id,
                part.label,
                part.typed,
                mark.verdict,
                points,
                out_of,
                "; ".join(name for _, name in part.mistakes),
                mark.feedback,
            )


def gradebook_rows(results: ClassResults) -> Rows:
    for result in results.students:
        score, out_of = points_text(result.score), points_text(result.out_of)
        student = result.student
        yield student.id, student.name, score, out_of, str(result.to_review), result.status, student.section


def flag_rows(flags: Iterable[Flag]) -> Rows:
    for flag in flags:
        yield flag.student, flag.matches or f"version {flag.version}", " ".join(flag.parts)
