"""The marks that let a scanner find its way round a worksheet. Lengths are in millimetres."""

import re
from base64 import b32encode
from dataclasses import dataclass
from hashlib import blake2s

PAPERS = {
    "letter": (215.9, 279.4),
    "a4": (210.0, 297.0),
    "half-letter": (139.7, 215.9),
    "half-a4": (148.5, 210.0),
}
# Worksheets already printed depend on these, so they never change.
CORNER_SIZE, CORNER_INSET = 4, 11  # a square in each corner, and its centre's distance from both edges
CODE_SIZE, CODE_LEFT, CODE_UP = 13, 22, 10  # the QR code, from the centre of the bottom right square
# The page's number, in binary: of each column's two cells, the upper is black for 1 and the lower for 0.
PAGE_BITS, PAGE_CELL, PAGE_RIGHT = 7, 2, 8  # to the right of the centre of the bottom left square

GEOMETRY = {
    "corner": CORNER_SIZE,
    "inset": CORNER_INSET,
    "code": (CODE_SIZE, CODE_LEFT, CODE_UP),
    "page": (PAGE_BITS, PAGE_CELL, PAGE_RIGHT),
}


@dataclass(frozen=True)
class PageCode:
    """What the QR code on each page says."""

    assignment: str
    sheet: str
    printing: str  # differs whenever the boxes may have moved

    def __str__(self) -> str:
        return f"{self.assignment}{self.sheet}{self.printing}"

    @classmethod
    def read(cls, text: str) -> "PageCode | None":
        found = re.fullmatch(r"([A-Z2-7]{4})(\w{3}-\w{3})([A-Z2-7]{5})", text)
        return cls(*found.groups()) if found else None


def digest(content: bytes, letters: int) -> str:
    return b32encode(blake2s(content).digest()).decode()[:letters]


def assignment_tag(secret: str) -> str:
    return digest(b"assignment" + bytes.fromhex(secret), 4)
