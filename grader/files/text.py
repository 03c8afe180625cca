"""Turning a file's bytes into text."""

from dataclasses import dataclass
from pathlib import Path

import chardet

from grader.errors import InputError

# With more to choose from, short lists of Western names are misread.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    notes: tuple[str, ...]  # for the instructor, if some letters may be wrong


def decode(content: bytes, path: Path) -> Decoded:
    encoding = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=len(content) + 1)["encoding"]
    if encoding is None or "\0" in (text := content.decode(encoding, "replace")):
        raise InputError.at(
            path,
            "unreadable-file",
            "is not a text file that can be read. Check that it is the right file. Save it as UTF-8.",
        )
    is_sure = text.isascii() or (encoding.lower().startswith("utf") and "\ufffd" not in text)
    note = (
        f"{path}: is not all Unicode, and was read as {encoding}. If any letters come out wrong, save it as "
        "UTF-8: in Excel, choose Save As > CSV UTF-8."
    )
    return Decoded(text, encoding, () if is_sure else (note,))
