"""Reading the objects of a PDF that Typst wrote, and writing objects to a new one (ISO 32000-1, section 7.5)."""

import re
import struct
import zlib
from collections.abc import Mapping
from io import BytesIO
from itertools import accumulate
from typing import NamedTuple

_HEADER = b"%PDF-1.7\n%\x80\x80\x80\x80\n"
_ENTRY = struct.Struct(">BIH")  # of a cross-reference stream: the kind of place, and two numbers for it
_FREE, _AT_OFFSET, _IN_STREAM = range(3)
_MOST_IN_A_STREAM = 2000  # a reader unpacks them all to reach one


class PdfObject(NamedTuple):
    head: bytes
    stream: bytes | None = None


def read_objects(pdf: bytes) -> dict[int, PdfObject]:
    """A PDF's objects, by number. Typst writes one plain table of offsets, and no object streams."""
    table = int(pdf[pdf.rindex(b"startxref") :].split()[1])
    rows = (line.split() for line in pdf[table : pdf.index(b"trailer", table)].splitlines()[2:])
    starts = sorted((int(row[0]), number) for number, row in enumerate(rows) if row[2] == b"n")
    ends = [start for start, _ in starts[1:]] + [table]
    objects = {}
    for (start, number), end in zip(starts, ends, strict=True):
        body = pdf[pdf.index(b"obj\n", start) + 4 : pdf.rindex(b"\nendobj", start, end)]
        if body.endswith(b"\nendstream"):
            objects[number] = PdfObject(*body.removesuffix(b"\nendstream").split(b"\nstream\n", 1))
        else:
            objects[number] = PdfObject(body)
    return objects


def referred_to(head: bytes, key: bytes) -> int:
    """The number of the object that a dictionary gives for a key."""
    found = re.search(rb"/%b (\d+) 0 R" % key, head)
    assert found is not None
    return int(found[1])


def stream_object(keys: bytes, content: bytes) -> PdfObject:
    packed = zlib.compress(content, 1)
    return PdfObject(b"<<%b/Filter/FlateDecode/Length %d>>" % (keys, len(packed)), packed)


class PdfWriter:
    def __init__(self) -> None:
        self._file = BytesIO()
        self._file.write(_HEADER)
        self._places = bytearray(_ENTRY.pack(_FREE, 0, 0xFFFF))

    def reserve(self, count: int = 1) -> int:
        """Sets aside that many unused object numbers, and returns the first."""
        first = len(self._places) // _ENTRY.size
        self._places += bytes(count * _ENTRY.size)
        return first

    def add(self, objects: Mapping[int, PdfObject]) -> None:
        plain = [(number, head) for number, (head, stream) in objects.items() if stream is None]
        for number, found in objects.items():
            if found.stream is not None:
                self._write(number, found)
        for start in range(0, len(plain), _MOST_IN_A_STREAM):
            self._pack(plain[start : start + _MOST_IN_A_STREAM])

    def finished(self, catalog: int, info: int) -> bytes:
        number, offset = self.reserve(), self._file.tell()
        self._note(number, _AT_OFFSET, offset)
        keys = b"/Type/XRef/W[1 4 2]/Size %d/Root %d 0 R/Info %d 0 R" % (number + 1, catalog, info)
        self._write(number, stream_object(keys, bytes(self._places)))
        self._file.write(b"startxref\n%d\n%%%%EOF\n" % offset)
        return self._file.getvalue()

    def _pack(self, objects: list[tuple[int, bytes]]) -> None:
        """Tags are many small objects, which take a third of the room when compressed together."""
        holder = self.reserve()
        offsets = accumulate((len(head) + 1 for _, head in objects), initial=0)
        index = b"".join(
            b"%d %d " % (number, offset) for (number, _), offset in zip(objects, offsets, strict=False)
        )
        for position, (number, _) in enumerate(objects):
            self._note(number, _IN_STREAM, holder, position)
        keys = b"/Type/ObjStm/N %d/First %d" % (len(objects), len(index))
        self._write(holder, stream_object(keys, index + b"\n".join(head for _, head in objects)))

    def _write(self, number: int, found: PdfObject) -> None:
        self._note(number, _AT_OFFSET, self._file.tell())
        self._file.write(
            b"%d 0 obj\n%b\nstream\n%b\nendstream\nendobj\n" % (number, found.head, found.stream or b"")
        )

    def _note(self, number: int, kind: int, place: int, position: int = 0) -> None:
        _ENTRY.pack_into(self._places, number * _ENTRY.size, kind, place, position)
