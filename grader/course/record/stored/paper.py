"""Printings and scanned pages, as they are stored."""

from typing import NotRequired

from pydantic import with_config
from typing_extensions import TypedDict

from grader.course.model.pages import Page, Printing, Spot
from grader.course.record.stored.codec import STRICT, Codec


@with_config(STRICT)
class StoredSpot(TypedDict):
    label: str
    kind: str
    page: int
    x: float
    y: float
    width: float
    height: float
    clearance: NotRequired[float]  # a printing of format 1 has none


@with_config(STRICT)
class StoredPrinting(TypedDict):
    paper: str
    spots: list[StoredSpot]


@with_config(STRICT)
class StoredPage(TypedDict):
    source: str
    code: str
    printing: str
    number: int
    answers: tuple[tuple[str, str, str], ...]  # each part's label, reading and doubt
    trouble: str
    handed_in: NotRequired[str]


_PRINTING = Codec(StoredPrinting)
_PAGE = Codec(StoredPage)


def write_printing(printing: Printing) -> str:
    spots: list[StoredSpot] = [
        {
            "label": s.label,
            "kind": s.kind,
            "page": s.page,
            "x": s.x,
            "y": s.y,
            "width": s.width,
            "height": s.height,
            "clearance": s.clearance,
        }
        for s in printing.spots
    ]
    return _PRINTING.write(StoredPrinting(paper=printing.paper, spots=spots))


def read_printing(body: str) -> Printing:
    stored = _PRINTING.read(body)
    spots = (
        Spot(s["label"], s["kind"], s["page"], s["x"], s["y"], s["width"], s["height"], s.get("clearance", 0))
        for s in stored["spots"]
    )
    return Printing(stored["paper"], tuple(spots))


def write_page(page: Page) -> str:
    stored: StoredPage = {
        "source": page.source,
        "code": page.code,
        "printing": page.printing,
        "number": page.number,
        "answers": page.answers,
        "trouble": page.trouble,
        "handed_in": page.handed_in,
    }
    return _PAGE.write(stored)


def read_page(body: str) -> Page:
    page = _PAGE.read(body)
    return Page(
        page["source"],
        page["code"],
        page["printing"],
        page["number"],
        page["answers"],
        page["trouble"],
        page.get("handed_in", ""),
    )
