"""Reading the answers on one page. Nothing here is told the key."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from grader.answers.fields import Fields
from grader.answers.types.base import AnswerType
from grader.answers.types.prediction import NOT_MEANINGFUL
from grader.course.model.answers import HANDWRITTEN
from grader.course.model.pages import NAME, Spot
from grader.course.model.sheets import Sheet
from grader.paper.alignment import View
from grader.paper.handwriting import read_number
from grader.paper.images import to_jpeg
from grader.paper.ink import Ink
from grader.text.notation import NOTATIONS, Notation

CROP_SCALE, CROP_MARGIN = 7, 3  # pixels to the millimetre, and millimetres
LABEL_ROOM = {"tick": 28, "choice": 130}  # millimetres to the right of a tick box, for what it stands for


@dataclass(frozen=True)
class Form:
    """The shape of one part's answer, with nothing of its key."""

    answer: AnswerType
    fields: Fields
    notation: Notation


def forms(sheet: Sheet) -> dict[str, Form]:
    return {
        label: Form(part.answer, question.fields, NOTATIONS[spec.notation])
        for exercise in sheet.exercises
        for (label, part, spec), question in zip(exercise.parts(), exercise.words.questions, strict=True)
    }


def read_page(
    view: View, spots: Mapping[str, Sequence[Spot]], shapes: Mapping[str, Form]
) -> tuple[tuple[tuple[str, str, str], ...], dict[str, bytes]]:
    """Each part's label, reading and doubt; and a picture of each, and of any handwritten name."""
    answers = tuple(
        (label, *_answer(view, found, shapes[label])) for label, found in spots.items() if label != NAME
    )
    return answers, {label: _crop(view, found) for label, found in spots.items()}


def _answer(view: View, spots: Sequence[Spot], form: Form) -> tuple[str, str]:
    inks = [(spot.kind, Ink.at(view, spot)) for spot in spots]
    if form.fields.text_area:
        return "" if inks[0][1].is_empty else HANDWRITTEN, ""
    boxes = [read_number(ink) for kind, ink in inks if kind == "box"]
    ticks = [ink.tick() for kind, ink in inks if kind == "tick"]
    doubt = next((doubt for _, doubt in [*boxes, *ticks] if doubt), "")
    names = ascii_uppercase if form.fields.options else form.fields.ticks
    ticked = [name for name, (is_ticked, _) in zip(names, ticks, strict=False) if is_ticked]
    texts = [text for text, _ in boxes]
    if NOT_MEANINGFUL in ticked and any(texts):
        doubt = doubt or "it has both a number and a tick"
    return form.answer.from_fields(form.fields.numbers_in(texts), ticked, form.notation), doubt


def _crop(view: View, spots: Sequence[Spot]) -> bytes:
    room = LABEL_ROOM["tick" if spots[0].kind == "box" else "choice"]
    left, top = min(spot.x for spot in spots) - CROP_MARGIN, min(spot.y for spot in spots) - CROP_MARGIN
    right = max(spot.x + spot.width + room * (spot.kind == "tick") for spot in spots) + CROP_MARGIN
    bottom = max(spot.y + spot.height for spot in spots) + CROP_MARGIN
    return to_jpeg(view.cut(left, top, right - left, bottom - top, CROP_SCALE))
