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
from grader.documents.page_marks import PAPERS
from grader.paper.alignment import View
from grader.paper.handwriting import read_number
from grader.paper.images import to_jpeg
from grader.paper.ink import Ink
from grader.paper.stray_marks import CIRCLED, has_circle, has_circled_label
from grader.text.notation import Notation

CROP_SCALE = 7  # pixels to the millimetre
# Millimetres to the left, above, to the right and below, so that an answer rewritten beside its box is seen.
CROP_MARGINS = {"box": (21, 8, 40, 9), "tick": (9, 8, 125, 3), "writing": (3, 3, 3, 5), "print": (3, 5, 3, 5)}


@dataclass(frozen=True)
class Form:
    """The shape of one part's answer, with nothing of its key."""

    answer: AnswerType
    fields: Fields
    notation: Notation


def forms(sheet: Sheet) -> dict[str, Form]:
    return {
        label: Form(part.answer, question.fields, exercise.template.notation_of(spec))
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
    tick_boxes = [spot for spot in spots if spot.kind == "tick"]
    if form.fields.options:
        is_circled = has_circle(view, spots)
    else:
        is_circled = any(has_circled_label(view, tick) for tick in tick_boxes)
    if is_circled:
        doubt = CIRCLED
    names = ascii_uppercase if form.fields.options else form.fields.ticks
    ticked = [name for name, (is_ticked, _) in zip(names, ticks, strict=False) if is_ticked]
    texts = [text for text, _ in boxes]
    if NOT_MEANINGFUL in ticked and any(texts):
        doubt = doubt or "it has both a number and a tick"
    return form.answer.from_fields(form.fields.numbers_in(texts), ticked, form.notation), doubt


def _crop(view: View, spots: Sequence[Spot]) -> bytes:
    before, above, after, below = CROP_MARGINS[spots[0].kind]
    left, top = max(min(spot.x for spot in spots) - before, 0), min(spot.y for spot in spots) - above
    right = min(max(spot.x + spot.width for spot in spots) + after, PAPERS[view.paper][0])
    bottom = max(spot.y + spot.height for spot in spots) + below
    return to_jpeg(view.cut(left, top, right - left, bottom - top, CROP_SCALE))


def whole_page(view: View, scale: float) -> bytes:
    """The page as a JPEG, squared up and the right way up."""
    return to_jpeg(view.cut(0, 0, *PAPERS[view.paper], scale), quality=55)
