"""The cells of a table that was downloaded as a web page."""

import re
from html.parser import HTMLParser


def is_html(text: str) -> bool:
    return bool(re.match(r"\s*<(!doctype html|html|table)\b", text, re.IGNORECASE))


def html_rows(text: str) -> list[list[str]]:
    parser = _Cells()
    parser.feed(text)
    parser.close()
    return [["".join(cell) for cell in row] for row in parser.rows]


class _Cells(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[list[str]]] = []
        self._cell: list[str] = []  # the pieces of the open cell, or of text that is in none

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th") and self.rows:
            self._cell = []
            self.rows[-1].append(self._cell)
        elif tag == "br":
            self._cell.append("\n")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr", "table"):
            self._cell = []

    def handle_data(self, data: str) -> None:
        self._cell.append(data)
