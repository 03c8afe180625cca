"""Changing single cells or keys of a user's file, and nothing else about it."""

import codecs
import re
from collections.abc import Mapping
from contextlib import suppress

import yaml

from grader.files.disk import read_bytes
from grader.files.tables import Table
from grader.files.text import decode
from grader.files.yaml_files import MAX_BYTES, YamlFile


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


def with_keys(file: YamlFile, changes: Mapping[str, object]) -> str:
    """The file's text with these top-level keys set, or removed where None. Comments stay if the layout allows."""
    assert file.path is not None
    added = {key: value for key, value in changes.items() if value is not None}
    kept = {key: value for key, value in file.data.items() if key not in changes}
    ending = yaml.safe_dump(added, sort_keys=False, allow_unicode=True) if added else ""
    key_at = {line: keys[0] for keys, line in file.lines.items() if len(keys) == 1}
    lines, key = [], None
    for number, line in enumerate(
        decode(read_bytes(file.path, MAX_BYTES), file.path).text.splitlines(), start=1
    ):
        key = key_at.get(number, key)
        if key not in changes or line.startswith("#") or not line.strip():
            lines.append(line)
    text = "\n".join(lines).rstrip() + f"\n{ending}"
    with suppress(yaml.YAMLError):
        if yaml.load(text, yaml.BaseLoader) == kept | (yaml.load(ending, yaml.BaseLoader) or {}):
            return text
    return yaml.safe_dump(kept | added, sort_keys=False, allow_unicode=True)
