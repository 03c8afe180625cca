"""Moodle's Responses report and Canvas's Student Analysis, rewritten as plain tables of responses."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from grader.course.model.sheets import COMBINED, Exercise
from grader.course.roster.headers import fold, part_label, role
from grader.course.submissions.responses import FAULT
from grader.errors import InputError
from grader.files.tables import Row, Table
from grader.lms.bank import ANSWER_SHEET, Slot, slots
from grader.lms.cloze import MEANINGFUL
from grader.problems.boxes import from_boxes
from grader.problems.compose import NOT_MEANINGFUL

_CODE = re.compile(r"\b[A-Z][A-Z0-9]{2}-[A-Z0-9]{3}\b")
_MOODLE = re.compile(r"(?:response|antwort|reponse|respuesta) (\d+)")
_CANVAS = re.compile(r"\d+: (.*)", re.DOTALL)


class _Unreadable(Exception):
    pass


@dataclass(frozen=True)
class Exported:
    """What the record knows of the exports."""

    variant: Callable[[str], Exercise | None]  # by its code
    answer_sheet: Sequence[str]  # the boxes of Moodle's, if one was exported
    moodle_variants: int  # how many problems were exported with variants
    labels: Sequence[str]


def as_responses(table: Table, exported: Exported) -> Table:
    """Any other table is returned as it is."""
    header = table.header(
        lambda cells: sum(bool(_MOODLE.fullmatch(fold(c)) or _CANVAS.match(c)) for c in cells)
    )
    if header is None:
        return table
    is_canvas = "n correct" in map(fold, header.cells)
    if not is_canvas and not any(_MOODLE.fullmatch(fold(cell)) for cell in header.cells):
        return table
    read = _canvas_row if is_canvas else _moodle_row
    if not is_canvas and not (exported.answer_sheet or exported.moodle_variants):
        return table  # a quiz of the instructor's own making, whose columns they can map
    kept = [column for column, cell in enumerate(header.cells) if not _CANVAS.match(cell) and role(cell)]
    kept = [column for column in kept if not (role(header[column]) or "")[0].isdigit()]
    rows: list[tuple[Row, dict[str, str]]] = []
    for row in table.below(header):
        answers: dict[str, str] = {}
        try:
            for label, typed in read(table, header, row, exported):
                is_second_code = label == "code" and label in answers
                answers[label] = f"{answers[label]}{COMBINED}{typed}" if is_second_code else typed
        except _Unreadable as reason:
            answers[FAULT] = str(reason)
        rows.append((row, answers))
    added = list(dict.fromkeys([*exported.labels, *(label for _, answers in rows for label in answers)]))
    lines = [
        Row(row.line, [*(row[c] for c in kept), *(found.get(a, "") for a in added)]) for row, found in rows
    ]
    return Table(
        table.path, [Row(header.line, [*(header[c] for c in kept), *added]), *lines], table.delimiter
    )


def _exercise(text: str, exported: Exported) -> tuple[str, Exercise] | None:
    return next(((code, found) for code in _CODE.findall(text) if (found := exported.variant(code))), None)


def _answers(
    exercise: Exercise, boxes: list[str], count: Callable[[Slot], int], join: Callable[[Slot, list[str]], str]
) -> Iterator[tuple[str, str]]:
    parts = list(slots(exercise))
    if len(boxes) != sum(map(count, parts)):
        raise _Unreadable(
            f"has {len(boxes)} boxes for problem {exercise.number}, which cannot be told apart: {boxes}"
        )
    for slot in parts:
        own, boxes = boxes[: count(slot)], boxes[count(slot) :]
        yield slot.label, join(slot, own)


def _canvas_row(table: Table, header: Row, row: Row, exported: Exported) -> Iterator[tuple[str, str]]:
    """Each question has a column of answers and then one of points, both empty for those who did not draw it."""
    for column, cell in enumerate(header.cells):
        if not (question := _CANVAS.match(cell)) or not (row[column] or row[column + 1]):
            continue
        if found := _exercise(question[1], exported):
            code, exercise = found
            yield "code", code
            boxes = [box.replace("\\,", ",") for box in re.split(r"(?<!\\),", row[column])]
            if any(boxes):
                yield from _answers(exercise, boxes, lambda slot: len(slot.boxes), _joined)
        elif label := part_label(question[1]) or ("code" if role(question[1]) == "code" else None):
            yield label, row[column]
        elif _CODE.search(question[1][:40]):
            raise InputError(
                f"{table.where(header)}: '{cell[:40]}' was not exported from this folder. Check the folder."
            )


def _joined(slot: Slot, boxes: list[str]) -> str:
    return from_boxes(slot.part, slot.spec, boxes)


def _moodle_row(table: Table, header: Row, row: Row, exported: Exported) -> Iterator[tuple[str, str]]:
    names = [fold(cell) for cell in header.cells]
    questions: Mapping[str, int] = {
        m[1]: c
        for c, name in enumerate(names)
        if (m := re.fullmatch(r"(?:question|frage|pregunta) (\d+)", name))
    }
    for column, name in enumerate(names):
        if not (response := _MOODLE.fullmatch(name)):
            continue
        is_answer_sheet = exported.answer_sheet and exported.moodle_variants != 1 == sum(
            map(bool, map(_MOODLE.fullmatch, names))
        )
        if response[1] not in questions and exported.moodle_variants and not is_answer_sheet:
            raise InputError(
                f"{table.where(header)}: has no column 'Question {response[1]}', so nothing says which numbers each "
                "student drew. Tick 'question text' in the Responses report, and download it again."
            )
        text, boxes = row[questions.get(response[1])], _cloze_boxes(row[column])
        if found := _exercise(text, exported):
            yield "code", found[0]
            if boxes:
                yield from _answers(
                    found[1], boxes, lambda s: len(s.boxes) + bool(s.question.ticks), _cloze_answer
                )
        elif boxes and (not text or ANSWER_SHEET.lower() in text.lower()):
            if len(boxes) != len(exported.answer_sheet):
                raise _Unreadable(
                    f"has {len(boxes)} boxes, but the answer sheet has {len(exported.answer_sheet)}"
                )
            yield from zip(exported.answer_sheet, boxes, strict=True)
        elif _CODE.search(text[:40]):
            raise InputError(
                f"{table.where(row)}: '{text[:40]}' was not exported from this folder. Check the folder."
            )
    if any(role(cell) == "time" and row[column] == "-" for column, cell in enumerate(header.cells)):
        raise _Unreadable("is an attempt that was never finished")


def _cloze_boxes(cell: str) -> list[str]:
    """From "part 1: 2.31; part 2: ", in any language. The numbers must rise, since ; is not escaped."""
    if not (first := re.match(r"(\D+?)\s*1\s*:", cell)):
        return []
    boxes: list[str] = []
    rest = cell[first.end() :]
    while following := re.search(rf";\s*{re.escape(first[1])}\s*{len(boxes) + 2}\s*:", rest):
        boxes.append(rest[: following.start()].strip())
        rest = rest[following.end() :]
    return [*boxes, rest.strip()]


def _cloze_answer(slot: Slot, boxes: list[str]) -> str:
    if slot.part.kind == "choice":
        return boxes[0][:1]
    if not slot.question.ticks:
        return _joined(slot, boxes)
    number, judgement = boxes
    if judgement == NOT_MEANINGFUL:
        return NOT_MEANINGFUL
    return from_boxes(slot.part, slot.spec, [number], [] if judgement == MEANINGFUL else [judgement])
