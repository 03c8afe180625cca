"""Paper: where a printing put its boxes, and what was read from a scanned page."""

from collections import defaultdict
from dataclasses import dataclass

NAME = "name"  # the label of the space for a handwritten name
FROM_ANOTHER_ASSIGNMENT = "is from another assignment"
RENAMED = "has writing on or beside its printed name"


@dataclass(frozen=True, slots=True)
class Spot:
    """A box on a page, in millimetres from its top left corner."""

    label: str
    kind: str  # box, tick, writing, or print for a name that should be left alone
    page: int
    x: float
    y: float
    width: float
    height: float
    clearance: float = 0  # on its left and right, where nothing is printed


@dataclass(frozen=True)
class Printing:
    paper: str
    spots: tuple[Spot, ...]  # in reading order

    @property
    def pages(self) -> set[int]:
        """The numbers of the pages that hold answers."""
        return {spot.page for spot in self.spots if spot.label != NAME}

    def on_page(self, page: int) -> dict[str, list[Spot]]:
        found = defaultdict(list)
        for spot in self.spots:
            if spot.page == page:
                found[spot.label].append(spot)
        return found


@dataclass(frozen=True)
class Page:
    """One scanned page, as it was read. The reader knows nothing of the key."""

    source: str
    code: str = ""  # of its sheet; empty where that is not known
    printing: str = ""
    number: int = 0
    answers: tuple[tuple[str, str, str], ...] = ()  # each part's label, reading and doubt about the ink
    trouble: str = ""  # why it was not given to a student at once
    handed_in: str = ""  # when, in ISO form, if the instructor said
