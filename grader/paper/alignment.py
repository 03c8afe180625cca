"""Finding a worksheet in a picture by its corner marks, and reading which page it is."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, islice

import cv2
import numpy as np
import zxingcpp

from grader.documents.page_marks import (
    CODE_LEFT,
    CODE_SIZE,
    CODE_UP,
    CORNER_INSET,
    CORNER_SIZE,
    PAGE_BITS,
    PAGE_CELL,
    PAGE_RIGHT,
    PAPERS,
    PageCode,
)
from grader.paper.images import Grey, shrunk

SEARCH_SIDE = 1200  # pixels, of the picture in which the marks are looked for
MOST_CANDIDATES, MOST_FRAMES = 12, 6
FINE_SCALE = 6  # pixels to the millimetre; a coarser picture gains nothing from slower resampling
CODE_MARGIN = 3  # millimetres


@dataclass(frozen=True)
class View:
    """A picture, and where the page's four corner marks are in it: top left first, clockwise."""

    picture: Grey
    corners: Grey
    paper: str

    def turned(self, quarters: int) -> "View":
        return View(self.picture, np.roll(self.corners, -quarters, axis=0), self.paper)

    @property
    def from_page(self) -> Grey:
        (width, height), inset = PAPERS[self.paper], CORNER_INSET
        marks = [
            (inset, inset),
            (width - inset, inset),
            (width - inset, height - inset),
            (inset, height - inset),
        ]
        return cv2.getPerspectiveTransform(np.array(marks, np.float32), self.corners.astype(np.float32))

    def cut(self, x: float, y: float, width: float, height: float, scale: float) -> Grey:
        """Part of the page, squared up. Lengths are in millimetres, and `scale` is pixels to the millimetre."""
        to_page = np.array([[1 / scale, 0, x + 0.5 / scale], [0, 1 / scale, y + 0.5 / scale], [0, 0, 1]])
        size = round(width * scale), round(height * scale)
        flags = cv2.WARP_INVERSE_MAP | (cv2.INTER_LINEAR if scale < FINE_SCALE else cv2.INTER_CUBIC)
        return cv2.warpPerspective(
            self.picture, self.from_page @ to_page, size, flags=flags, borderMode=cv2.BORDER_REPLICATE
        )

    def code(self) -> PageCode | None:
        width, height = PAPERS[self.paper]
        x, y = width - CORNER_INSET - CODE_LEFT - CODE_MARGIN, height - CORNER_INSET - CODE_UP - CODE_MARGIN
        patch = self.cut(x, y, CODE_SIZE + 2 * CODE_MARGIN, CODE_SIZE + 2 * CODE_MARGIN, scale=10)
        soft = cv2.GaussianBlur(patch, (0, 0), 4)
        sharpened = (cv2.addWeighted(patch, 1 + amount, soft, -amount, 0) for amount in (0, 1.5, 4))
        return next(filter(None, map(code_in, sharpened)), None)

    def page_number(self) -> int | None:
        """The number in the page's grid of cells, or None unless each column has one cell plainly the darker."""
        x, y = CORNER_INSET + PAGE_RIGHT, PAPERS[self.paper][1] - CORNER_INSET - PAGE_CELL
        cells = self.cut(x, y, PAGE_BITS * PAGE_CELL, 2 * PAGE_CELL, scale=6 / PAGE_CELL).astype(float)
        upper, lower = cells.reshape(2, 6, PAGE_BITS, 6)[:, 2:4, :, 2:4].mean(axis=(1, 3))
        if (np.abs(upper - lower) < 0.3 * np.maximum(upper, lower)).any():
            return None
        return sum(1 << bit for bit in range(PAGE_BITS) if upper[bit] < lower[bit]) or None


def _qr_codes(picture: Grey) -> list[zxingcpp.Barcode]:
    return zxingcpp.read_barcodes(picture, formats=zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode))


def code_in(picture: Grey) -> PageCode | None:
    return next(filter(None, (PageCode.read(code.text) for code in _qr_codes(picture))), None)


def turned_by_its_code(picture: Grey) -> Grey:
    """Turns a page upright by its QR code, if it has one, for when its corner marks were not found."""
    quarters = [round(code.rotation / 90) for code in _qr_codes(picture)]
    return np.ascontiguousarray(np.rot90(picture, quarters[0])) if quarters else picture


def find_page(picture: Grey, paper: str) -> tuple[View | None, PageCode | None]:
    """The page the right way up, and its code. Where the code is unreadable, the page's number shows which way."""
    views = [view.turned(quarters) for view in _frames(picture, paper) for quarters in (0, 2)]
    numbered = [view for view in views if view.page_number()]
    for view in numbered + [view for view in views if not any(view is found for found in numbered)]:
        if code := view.code():
            return view, code
    return next(iter(numbered), None), code_in(picture)


def _frames(picture: Grey, paper: str) -> Iterator[View]:
    """Sets of four marks that could be the page's, the largest first."""
    squares = list(_squares(picture))
    quads = []
    for four in combinations(squares[:MOST_CANDIDATES], 4):
        centres = np.array([square.mean(axis=0) for square in four], np.float32)
        order = cv2.convexHull(centres, returnPoints=False).ravel().astype(int)
        if len(order) == 4:
            quads.append((cv2.contourArea(centres[order]), centres[order], four))
    views = (
        (_upright(picture, corners, paper), four)
        for _, corners, four in sorted(quads, key=lambda quad: -quad[0])
    )
    return islice((view for view, four in views if _are_marks(view, four)), MOST_FRAMES)


def _upright(picture: Grey, corners: Grey, paper: str) -> View:
    sides = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
    return View(picture, corners, paper).turned(int(sides[0] + sides[2] > sides[1] + sides[3]))


def _are_marks(view: View, squares: tuple[Grey, ...]) -> bool:
    to_page = np.linalg.inv(view.from_page)
    areas = (cv2.contourArea(cv2.perspectiveTransform(square[None], to_page)) for square in squares)
    return all(0.6 < area / CORNER_SIZE**2 < 1.5 for area in areas)


def _squares(picture: Grey) -> Iterator[Grey]:
    """The outlines of solid dark squares, the largest first."""
    small = shrunk(picture, SEARCH_SIDE)
    scale, longest = picture.shape[0] / small.shape[0], max(small.shape)
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((longest // 25,) * 2, np.uint8))
    dark = cv2.morphologyEx(
        (small < 0.55 * paper).astype(np.uint8), cv2.MORPH_OPEN, np.ones((5, 5), np.uint8)
    )
    outlines = cv2.findContours(dark, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    for outline in sorted(outlines, key=cv2.contourArea, reverse=True):
        centre, (width, height), angle = cv2.minAreaRect(outline)
        short, long = sorted((width, height))
        is_square = longest / 190 < short and long < min(1.7 * short, longest / 30)
        if is_square and cv2.contourArea(outline) > 0.75 * width * height:
            corners = cv2.boxPoints((centre, (width + 1, height + 1), angle))
            yield ((corners + 0.5) * scale - 0.5).astype(np.float32)
