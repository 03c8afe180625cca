"""Keeping PDFs in step with the record: each is current, or else is written again or removed."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from grader.api.pacing import Pacer
from grader.course.assignments.policy import Layout
from grader.course.grading.gradebook import Gradebook
from grader.course.model.pages import Printing
from grader.digests import digest
from grader.documents.pdf.batches import BatchCache, Document, Piece
from grader.files.disk import remove
from grader.progress import Progress

_LAYOUT_SETTINGS = {"title", "course", *Layout.model_fields}


def layout_digest(book: Gradebook) -> str:
    return digest(book.policy.model_dump(include=_LAYOUT_SETTINGS))


def one_file_each(folder: Path, layout: str, pieces: Iterable[tuple[str, Piece]]) -> list[Document]:
    """A document for each named piece. Any other file of ours in the folder is out of date, and is removed."""
    documents = [Document(folder / name, layout, [piece]) for name, piece in pieces]
    for stale in set(folder.glob("*-???-???.pdf")) - {document.path for document in documents}:
        remove(stale)
    return documents


def typeset(
    book: Gradebook,
    documents: Sequence[Document],
    progress: Progress,
    lettered: bool = True,
    on_printed: Callable[[dict[str, Printing]], None] | None = None,
) -> None:
    """Writes the documents that are missing or out of date."""
    wanted = [
        document
        for document in documents
        if not book.record.outputs.is_current(document.path, document.inputs)
    ]
    if wanted:
        from grader.documents.pdf.typesetter import Typesetter

        typesetter = Typesetter(book.policy, lettered, on_printed)
        typesetter.write(
            wanted, BatchCache(book.record, book.folder.cache), Pacer(book.record, progress).progress
        )


def remove_stale(book: Gradebook, documents: Sequence[Document], has_changed: bool) -> list[Path]:
    """Removes the documents that are out of date, and returns their paths.

    A file whose inputs were never recorded, as before an upgrade, is out of date if the work `has_changed`.
    """
    outputs = book.record.outputs
    return [
        found.path for found in documents if outputs.remove_if_stale(found.path, found.inputs, has_changed)
    ]
