"""Cutting a long document into batches, and keeping them, so that a change to one sheet sets only its batch."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from grader.course.record.outputs import CachedBatch
from grader.course.record.record import Record
from grader.digests import digest, release
from grader.files.disk import write_bytes

# In characters of source. Typst needs about 400 bytes of memory for each, and each batch has its own fonts.
BATCH_CHARACTERS = 75_000
_PER_SHEET = 4000  # what the layout adds, which is most of the cost of a key


@dataclass(frozen=True)
class Piece:
    """One sheet's pages in a document."""

    key: str  # a digest of all that they depend on
    source: Callable[[], str]  # a call to the layout, in Typst


@dataclass(frozen=True, eq=False)
class Document:
    path: Path
    layout: str
    pieces: Sequence[Piece]

    @property
    def inputs(self) -> str:
        return digest(self.layout, [piece.key for piece in self.pieces])


@dataclass
class Batch:
    document: Document
    keys: list[str] = field(default_factory=list)
    size: int = 0
    calls: list[str] = field(default_factory=list)  # none where its pages are in the cache


def batches(document: Document, cached: Sequence[CachedBatch]) -> Iterator[Batch]:
    by_first_key = {keys[0]: (list(keys), size) for keys, size in cached}
    all_keys, position, batch = [piece.key for piece in document.pieces], 0, Batch(document)
    while position < len(all_keys):
        keys, size = by_first_key.get(all_keys[position], ([], 0))
        is_cached = keys and all_keys[position : position + len(keys)] == keys
        if batch.calls and (is_cached or batch.size >= BATCH_CHARACTERS):
            yield batch
            batch = Batch(document)
        if is_cached:
            yield Batch(document, keys, size)
            position += len(keys)
        else:
            batch.keys.append(all_keys[position])
            batch.calls.append(document.pieces[position].source())
            batch.size += len(batch.calls[-1]) + _PER_SHEET
            position += 1
    if batch.calls:
        yield batch


class BatchCache:
    """The pages are files in a folder. The record lists them, so a restored record never trusts newer ones."""

    def __init__(self, record: Record, folder: Path) -> None:
        self.record, self.folder = record, folder

    def known(self, document: Document) -> list[CachedBatch]:
        listed = self.record.outputs.batches(document.path)
        return [(keys, size) for keys, size in listed if self._file(keys).is_file()]

    def read(self, batch: Batch) -> bytes:
        return self._file(batch.keys).read_bytes()

    def keep(self, batch: Batch, pdf: bytes) -> CachedBatch:
        if batch.calls:
            write_bytes(self._file(batch.keys), pdf)
        return tuple(batch.keys), batch.size

    def note_written(self, document: Document, used: Sequence[CachedBatch]) -> None:
        with self.record.transaction():
            self.record.outputs.save_batches(document.path, used)
            self.record.outputs.note_written(document.path, document.inputs)

    def prune(self) -> None:
        wanted = {self._file(keys) for keys, _ in self.record.outputs.batches()}
        for path in set(self.folder.glob("*.pdf")) - wanted:
            with suppress(OSError):  # it only takes up room
                path.unlink()

    def _file(self, keys: Sequence[str]) -> Path:
        return self.folder / f"{digest(release(), *keys)}.pdf"
