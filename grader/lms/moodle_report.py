"""Reading Moodle's Responses report."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from grader.answers.types.prediction import NOT_MEANINGFUL
from grader.course.model.sheets import Exercise
from grader.course.roster.headers import fold, role
from grader.errors import InputError
from grader.files.tables import Row, Table
from grader.lms.bank import ANSWER_SHEET, Slot, slots
from grader.lms.cloze import MEANINGFUL
from grader.lms.report_rows import Attempt, Exported, Report

_RESPONSE = re.compile(r"(?:response|antwort|reponse|respuesta) (\d+)")
_QUESTION = re.compile(r"(?:question|frage|pregunta) (\d+)")
_ADVICE = (
    "Moodle's CSV and Excel downloads drop whatever follows a typed '<'. "
    "Download the report as 'HTML table', which keeps everything, and grade that."
)
TOO_MANY_CUT = 5  # responses to one question, if none is whole: the question itself has probably lost a box


@dataclass(frozen=True)
class _Part:
    label: str
    boxes: int = 1
    join: Callable[[list[str]], str] = "".join
    is_choice: bool = False


def read_moodle_report(table: Table, exported: Exported) -> Report | None:
    header = table.header(lambda cells: sum(bool(_RESPONSE.fullmatch(fold(cell))) for cell in cells))
    if header is None or not (exported.answer_sheet or exported.moodle_variants):
        return None  # any such quiz is of the instructor's own making, and they can map its columns
    attempts = [Attempt(row) for row in table.below(header)]
    questions, responses = _numbered(header, _QUESTION), _numbered(header, _RESPONSE)
    is_answer_sheet = exported.answer_sheet and len(responses) == 1 and exported.moodle_variants != 1
    for number, column in responses.items():
        if number not in questions and exported.moodle_variants and not is_answer_sheet:
            raise InputError.at(
                table.where(header),
                "bad-export",
                f"has no column 'Question {number}', so nothing says which numbers each "
                "student drew. Tick 'question text' in the Responses report, and download it again.",
            )
        _read_question(table, attempts, questions.get(number), column, exported)
    times = [column for column, cell in enumerate(header.cells) if role(cell) == "time"]
    for attempt in attempts:
        if any(attempt.row[column] == "-" for column in times):
            attempt.fault = "is an attempt that was never finished"
    first = min([*questions.values(), *responses.values()])
    kept = {c: cell for c, cell in enumerate(header.cells) if c < first or not cell[-1:].isdigit()}
    return Report(header, kept, attempts, _ADVICE)


def _numbered(header: Row, pattern: re.Pattern[str]) -> dict[str, int]:
    return {found[1]: c for c, cell in enumerate(header.cells) if (found := pattern.fullmatch(fold(cell)))}


def _read_question(
    table: Table, attempts: Sequence[Attempt], question: int | None, response: int, exported: Exported
) -> None:
    cut, whole = [], 0
    for attempt in attempts:
        text = attempt.row[question]
        if found := exported.variant_in(text, table.where(attempt.row)):
            attempt.codes.append(found[0])
            parts = _parts_of(found[1])
        elif not text or ANSWER_SHEET.lower() in text.lower():
            parts = [_Part(label) for label in exported.answer_sheet]
        else:
            continue
        expected = sum(part.boxes for part in parts)
        if not (boxes := _cloze_boxes(attempt.row[response])):
            continue
        if not parts:
            raise InputError.at(
                table.path,
                "bad-export",
                "is of an answer sheet, and none was exported from here. Check the folder.",
            )
        if max(boxes) > expected or (len(boxes) < expected and table.is_html):
            attempt.fault = f"has {max(boxes)} boxes where the question that was exported has {expected}"
            continue
        _put(attempt, parts, boxes, table.is_html)
        whole += len(boxes) == expected
        if len(boxes) < expected:
            cut.append(attempt)
    if len(cut) >= TOO_MANY_CUT and not whole:
        for attempt in cut:
            attempt.fault = (
                f"has too few boxes, like every other. If none was removed from the quiz: {_ADVICE[:-1]}"
            )


def _parts_of(exercise: Exercise) -> list[_Part]:
    def part(slot: Slot) -> _Part:
        boxes = len(slot.blanks) + bool(slot.question.fields.ticks)
        return _Part(
            slot.label, boxes, lambda own: _cloze_answer(slot, own), bool(slot.question.fields.options)
        )

    return [part(slot) for slot in slots(exercise)]


def _put(attempt: Attempt, parts: Sequence[_Part], boxes: dict[int, str], is_whole: bool) -> None:
    """A box that is followed by a missing one is where the < was typed."""
    start, last = 1, sum(part.boxes for part in parts)
    for part in parts:
        numbers = range(start, start + part.boxes)
        start += part.boxes
        attempt.put(part.label, part.join([boxes.get(number, "") for number in numbers]))
        # A choice needs only its letter, which comes first.
        needed = numbers if part.is_choice else range(numbers.start, min(start, last) + 1)
        if any(number not in boxes for number in needed):
            attempt.cut.append(part.label)
        elif last in numbers and not is_whole:
            attempt.open_ended.append(part.label)


def _cloze_boxes(cell: str) -> dict[int, str]:
    """Each box's text by its number, from a cell like "part 1: 2.31; part 2: " in any language.

    The numbers must rise, since Moodle does not escape a typed semicolon.
    """
    if not (first := re.match(r"(\D+?)\s*1\s*:", cell)):
        return {}
    starts = list(re.finditer(rf";\s*{re.escape(first[1])}\s*(\d{{1,3}})\s*:", cell))
    boxes, number, begin = {}, 1, first.end()
    while later := [found for found in starts if found.start() >= begin and int(found[1]) > number]:
        following = min(later, key=lambda found: int(found[1]))
        boxes[number] = cell[begin : following.start()].strip()
        number, begin = int(following[1]), following.end()
    return boxes | {number: cell[begin:].strip()}


def _cloze_answer(slot: Slot, boxes: list[str]) -> str:
    if slot.question.fields.options:
        return boxes[0][:1]
    if not slot.question.fields.ticks:
        return slot.answer_from(boxes)
    number, judgement = boxes
    if judgement == NOT_MEANINGFUL:
        return NOT_MEANINGFUL
    return slot.answer_from([number], [] if judgement == MEANINGFUL else [judgement])
