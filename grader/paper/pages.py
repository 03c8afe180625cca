"""Reading the answers on one page. Nothing here is told the key."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from grader.course.model.pages import NAME, Spot
from grader.course.model.sheets import Sheet
from grader.paper.alignment import View
from grader.paper.handwriting import read_number
from grader.paper.images import to_jpeg
from grader.paper.ink import Ink
from grader.problems.boxes import from_boxes
from grader.problems.template import PartSpec
from grader.problems.variant import Part

CROP_SCALE, CROP_MARGIN = 7, 3  # pixels to the millimetre, and millimetres
LABEL_ROOM = {"tick": 28, "choice": 130}  # millimetres to the right of a tick box, for what it stands for
HANDWRITTEN = "(handwritten)"


@dataclass(frozen=True)
class Form:
    """The shape of one part's answer, with nothing of its key."""

    part: Part
    spec: PartSpec
    ticks: tuple[str, ...]


def forms(sheet: Sheet) -> dict[str, Form]:
    return {
        label: Form(Part(part.index, part.ask, part.kind), spec, question.ticks)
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
    if form.part.kind == "text":
        return "" if inks[0][1].is_empty else HANDWRITTEN, ""
    boxes = [read_number(ink) for kind, ink in inks if kind == "box"]
    ticks = [ink.tick() for kind, ink in inks if kind == "tick"]
    doubt = next((doubt for _, doubt in [*boxes, *ticks] if doubt), "")
    names = ascii_uppercase if form.part.kind == "choice" else form.ticks
    ticked = [name for name, (is_ticked, _) in zip(names, ticks, strict=False) if is_ticked]
    if form.part.kind == "choice":
        return " and ".join(ticked), doubt
    texts = [text for text, _ in boxes]
    if "not meaningful" in ticked and any(texts):
        doubt = doubt or "it has both a number and a tick"
    return from_boxes(form.part, form.spec, texts, ticked), doubt


def _crop(view: View, spots: Sequence[Spot]) -> bytes:
    room = LABEL_ROOM["tick" if spots[0].kind == "box" else "choice"]
    left, top = min(spot.x for spot in spots) - CROP_MARGIN, min(spot.y for spot in spots) - CROP_MARGIN
    right = max(spot.x + spot.width + room * (spot.kind == "tick") for spot in spots) + CROP_MARGIN
    bottom = max(spot.y + spot.height for spot in spots) + CROP_MARGIN
    return to_jpeg(view.cut(left, top, right - left, bottom - top, CROP_SCALE))
