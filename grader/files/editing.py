"""Changing single cells of a user's table, and nothing else about it."""

import codecs
import re
from collections.abc import Mapping

from grader.files.tables import Table
from grader.files.text import decode


def with_cells(content: bytes, table: Table, cells: Mapping[tuple[int, int], str]) -> bytes:
    """`cells` are keyed by their row's line and their column. A cell that was quoted stays quoted."""
    # Naming the order of the bytes keeps any mark at the start as it is.
    encoding = decode(content, table.path).encoding.lower().removesuffix("-sig")
    if encoding == "utf-16":
        encoding += "-le" if content.startswith(codecs.BOM_UTF16_LE) else "-be"
    text, delimiter = content.decode(encoding, "surrogateescape"), table.delimiter or ","
    cell_pattern = re.compile(
        rf'(\ufeff? *(?:"(?:[^"]|"")*")?[^{delimiter}\r\n]*)({delimiter}|\r\n|\r|\n|\Z)'
    )
    by_line = {line: (column, value) for (line, column), value in cells.items()}
    pieces, line, start, column = [], 1, 1, 0
    for found in cell_pattern.finditer(text):
        cell, end = found.groups()
        wanted, value = by_line.get(start, (-1, ""))
        line += len(re.findall(r"\r\n|\r|\n", cell + end))
        value = f'"{value}"' if cell.startswith('"') or delimiter in value else value
        if column == wanted:
            cell = value
        elif column < wanted and end != delimiter:  # the row stops short of the column
            cell += delimiter * (wanted - column) + value
        pieces.append(cell + end)
        start, column = (start, column + 1) if end == delimiter else (line, 0)
        if not end:
            break
    return "".join(pieces).encode(encoding, "surrogateescape")


def is_changed_elsewhere(shown: str, typed: str, stored: str) -> bool:
    """Whether saving a field would overwrite an edit that its page never showed."""
    return typed != shown and stored not in (shown, typed)
