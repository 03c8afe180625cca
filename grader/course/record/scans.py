"""What the record keeps about paper: where each printing put its boxes, and each scanned page."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from grader.course.record.record import Record, decode, encode

NAME = "name"  # the label of the space for a handwritten name


@dataclass(frozen=True, slots=True)
class Spot:
    """A box on a page, in millimetres from its top left corner."""

    label: str
    kind: str  # box, tick or writing
    page: int
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Printing:
    paper: str
    spots: tuple[Spot, ...]  # in reading order

    @property
    def pages(self) -> set[int]:
        """Those that hold answers."""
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
    answers: tuple[
        tuple[str, str, str], ...
    ] = ()  # each part's label, its reading, and any doubt about the ink
    trouble: str = ""  # why it was not given to a student at once


class PaperRecord:
    def __init__(self, record: Record) -> None:
        self.execute = record.execute

    def save_printings(self, printings: Iterable[tuple[str, str, Printing]]) -> None:
        """Each with its sheet's code and its own."""
        for code, name, printing in printings:
            self.execute(
                "REPLACE INTO printings (code, name, body) VALUES (?, ?, ?)", (code, name, encode(printing))
            )

    def printed(self) -> set[tuple[str, str]]:
        return set(self.execute("SELECT code, name FROM printings"))

    def printing(self, code: str, name: str = "") -> Printing | None:
        """Without a name, the sheet's latest."""
        query = "SELECT body FROM printings WHERE code = ? AND ? IN (name, '') ORDER BY rowid DESC"
        row = self.execute(query, (code, name)).fetchone()
        return decode(Printing, row[0]) if row else None

    def has_scanned(self, fingerprint: str) -> bool:
        return bool(self.execute("SELECT 1 FROM pages WHERE fingerprint = ?", (fingerprint,)).fetchone())

    def add_page(self, fingerprint: str, page: Page, pictures: dict[str, bytes]) -> int:
        """`pictures` are JPEG crops by label. The whole page, where it is kept, has an empty label."""
        added = self.execute(
            "INSERT INTO pages (fingerprint, body) VALUES (?, ?)", (fingerprint, encode(page))
        )
        for label, picture in pictures.items():
            self.execute("INSERT INTO crops VALUES (?, ?, ?)", (added.lastrowid, label, picture))
        return added.lastrowid or 0

    def pages(self) -> dict[int, Page]:
        return {
            number: decode(Page, body)
            for number, body in self.execute("SELECT id, body FROM pages ORDER BY id")
        }

    def crop(self, page: int, label: str) -> bytes | None:
        """The whole page stands in for a part that could not be cut out."""
        query = "SELECT picture FROM crops WHERE page = ? AND label IN (?, '') ORDER BY label DESC"
        row = self.execute(query, (page, label)).fetchone()
        return bytes(row[0]) if row else None
