"""Reading Canvas's Student Analysis. Its headers are translated, so it is known by its shape."""

import re
from collections.abc import Sequence

from grader.course.model.sheets import Exercise
from grader.course.roster.headers import fold, part_label, role
from grader.errors import InputError
from grader.files.tables import Row, Table
from grader.lms.bank import slots
from grader.lms.report_rows import Attempt, Exported, Report

_QUESTION = re.compile(r"\d+: (.*)", re.DOTALL)
_POINTS = re.compile(r"\d+([.,]\d+)?")
_ADVICE = "Canvas's report drops whatever follows a '<' and a letter. Read what was typed in SpeedGrader."
# A Classic report's first columns, by how many stand before its time. Two are there only with SIS IDs.
_WHO = {
    4: ("name", "LMS ID"),
    5: ("name", "LMS ID"),
    6: ("name", "LMS ID", "sis_id"),
    7: ("name", "LMS ID", "sis_id"),
}
_NEW_QUIZZES = {"name": "name", "id": "LMS ID", "sisid": "sis_id", "submitted": "submitted"}


def read_canvas_report(table: Table, exported: Exported) -> Report | None:
    header = table.header(lambda cells: len(_classic_questions(cells) or _new_questions(cells)))
    if header is None:
        return None
    attempts = [Attempt(row) for row in table.below(header)]
    is_classic = not _new_questions(header.cells)
    questions = _classic_questions(header.cells) if is_classic else _new_questions(header.cells)
    for column, text in questions.items():
        # Both the answer and its points are empty for those who did not draw the question.
        drew = [attempt for attempt in attempts if attempt.row[column] or attempt.row[column + 1]]
        if drew and (found := exported.variant_in(text, table.where(header))):
            if not is_classic:
                raise InputError.at(
                    table.path,
                    "bad-export",
                    "is a New Quizzes report, which can be read only for an answer sheet. "
                    "Import the problems as a Classic quiz, or type these answers into a table.",
                )
            for attempt in drew:
                attempt.codes.append(found[0])
                _put_blanks(attempt, found[1], attempt.row[column])
        elif label := part_label(text) or ("code" if role(text) == "code" else None):
            for attempt in drew:
                attempt.put(label, attempt.row[column])
                if attempt.row[column]:
                    attempt.open_ended.append(label)
    who = Row(header.line, header.cells[: min(questions)])
    return Report(
        header, _classic_columns(who, attempts) if is_classic else _new_columns(who), attempts, _ADVICE
    )


def _classic_questions(headers: Sequence[str]) -> dict[int, str]:
    """Each question's text by its column, which is followed by one headed with its points."""
    found = {column: text[1] for column, cell in enumerate(headers) if (text := _QUESTION.match(cell))}
    return found if any(_POINTS.fullmatch(after) for c in found for after in headers[c + 1 : c + 2]) else {}


def _new_questions(headers: Sequence[str]) -> dict[int, str]:
    """New Quizzes gives each question five columns: ItemID, ItemType, its text, EarnedPoints and Status."""
    before = ([cell.replace(" ", "").lower() for cell in headers[c - 2 : c]] for c in range(2, len(headers)))
    return {c: headers[c] for c, pair in enumerate(before, start=2) if pair == ["itemid", "itemtype"]}


def _new_columns(who: Row) -> dict[int, str]:
    names = (fold(cell).replace(" ", "") for cell in who.cells)
    return {column: _NEW_QUIZZES[name] for column, name in enumerate(names) if name in _NEW_QUIZZES}


def _classic_columns(who: Row, attempts: Sequence[Attempt]) -> dict[int, str]:
    """The time is the last column before the questions, unless the attempt's number follows it."""
    last = len(who.cells) - 1
    time = last - all(attempt.row[last].isdigit() for attempt in attempts)
    if {"name", "submitted"} <= set(map(fold, who.cells)) or time not in _WHO:
        return dict(enumerate(who.cells))
    return dict(enumerate(_WHO[time])) | {time: "submitted"}


def _put_blanks(attempt: Attempt, exercise: Exercise, cell: str) -> None:
    """The blanks are joined by commas, so a cut takes all those after it too."""
    boxes = [box.replace("\\,", ",") for box in re.split(r"(?<!\\),", cell)]
    parts = list(slots(exercise))
    expected = sum(len(slot.blanks) for slot in parts)
    if len(boxes) > expected:
        attempt.fault = (
            f"has {len(boxes)} boxes for problem {exercise.number}, which was exported with {expected}"
        )
    elif len(boxes) < expected and any(boxes):
        # Canvas also leaves out a blank that it has no answer for, so none can be trusted to be in its place.
        attempt.answers |= {slot.label: cell for slot in parts}
        attempt.cut += [slot.label for slot in parts]
    elif any(boxes):
        if boxes[-1]:
            attempt.open_ended.append(parts[-1].label)
        for slot in parts:
            own, boxes = boxes[: len(slot.blanks)], boxes[len(slot.blanks) :]
            attempt.put(slot.label, slot.answer_from(own))
