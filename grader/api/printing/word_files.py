"""Keeping the Word files in step with the record. Unlike a PDF, one may hold a teacher's work, which is never lost."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from grader.api.edited_files import unused_name
from grader.api.outcome import Outcome
from grader.api.pacing import Pacer
from grader.course.grading.gradebook import Gradebook
from grader.course.model.sheets import Sheet
from grader.errors import Note
from grader.files.disk import move, remove, write_bytes
from grader.progress import Progress

if TYPE_CHECKING:
    from grader.api.printing.handouts import Handout

WORKSHEETS, KEY = "handout/worksheets.docx", "instructor/key.docx"
_FILES = {"worksheet": (WORKSHEETS, "to edit in Word; cannot be scanned"), "key": (KEY, "the key, for Word")}
_POINTS, _LARGE_POINTS = 11, 18


@dataclass(frozen=True)
class WordFiles:
    book: Gradebook
    handouts: Sequence["Handout"]
    inputs_of: Callable[[str], str]  # for a layout, a digest of all that its pages depend on
    outcome: Outcome
    progress: Progress

    def clear_stale(self, will_write: bool) -> None:
        outputs, notes = self.book.record.outputs, self.outcome.notes
        for layout, (name, _) in _FILES.items():
            path = self.book.folder.path / name
            if not path.is_file() or (made_from := outputs.made_from(path)) == self.inputs_of(layout):
                continue
            if made_from is None or not outputs.is_current(path, made_from):
                kept = move(path, unused_name(path, "out-of-date"))
                notes.append(f"{path} is out of date, but has been edited, so it was kept as {kept.name}.")
                continue
            remove(path)
            if not will_write:
                message = f"{path} was out of date, and removed."
                notes.append(Note.of("stale-docx", message, "For a new one, run 'grader build --docx'."))

    def write(self) -> None:
        """Writes the files that are missing. Call `clear_stale` first, so that the rest have the right numbers."""
        outputs = self.book.record.outputs
        for layout, (name, purpose) in _FILES.items():
            path, inputs = self.book.folder.path / name, self.inputs_of(layout)
            if not path.is_file():
                write_bytes(path, self._content(layout))
                outputs.note_written(path, inputs)
            elif not outputs.is_current(path, inputs):
                self.outcome.notes.append(
                    f"{path} has been edited, so it was left as it is. For a fresh copy, rename it first."
                )
            self.outcome.written[path] = purpose

    def _content(self, layout: str) -> bytes:
        # python-docx is slow to import.
        from grader.documents.word.key import add_key
        from grader.documents.word.package import WordPackage
        from grader.documents.word.worksheet import add_worksheet

        settings = self.book.policy
        progress = Pacer(self.book.record, self.progress).progress
        is_large = settings.large_print and layout == "worksheet"
        package = WordPackage(settings, _LARGE_POINTS if is_large else _POINTS)
        if layout == "key":
            add_key(package, ((sheet, handout.student) for sheet, handout in self._sheets(progress)))
        else:
            for sheet, handout in self._sheets(progress):
                add_worksheet(package, sheet, handout.student, handout.due, handout.link)
        return package.saved(progress)

    def _sheets(self, progress: Progress) -> Iterator[tuple[Sheet, "Handout"]]:
        for handout in progress(self.handouts, len(self.handouts), "Writing for Word"):
            yield self.book.record.sheets.read(handout.entry, worded=True), handout
