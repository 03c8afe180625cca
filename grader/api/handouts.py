"""The files that `build` writes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from grader.api.outcome import Outcome, count
from grader.course.assignments.assignment import Assignment
from grader.course.assignments.folder import Folder, file_name
from grader.course.grading.deadlines import Deadlines
from grader.course.model.sheets import Sheet, SheetEntry, Student
from grader.course.record.links import Links
from grader.course.record.record import Record
from grader.course.record.scans import PaperRecord, Printing
from grader.course.reports import spreadsheets
from grader.course.submissions.responses import read_responses
from grader.documents.page_marks import assignment_tag
from grader.errors import InputError
from grader.files.disk import remove, write_csv
from grader.progress import Progress


@dataclass
class Printer:
    folder: Folder
    record: Record
    assignment: Assignment
    deadlines: Deadlines
    outcome: Outcome
    progress: Progress

    def __post_init__(self) -> None:
        self.editions = self.record.editions()
        self.by_id = self.deadlines.directory.students

    def write(self, entries: Sequence[SheetEntry], pdf: bool, per_student: bool) -> None:
        self._spreadsheets(entries)
        codes = [entry.code for entry in entries]
        if pdf:
            self._pdfs(entries, per_student)
            self.record.save_memo("printed", codes)
        elif set(self.record.memo("printed", codes)) != set(codes):
            self.outcome.notes.append(
                "The PDFs are from an earlier build. Build without --no-pdf before printing."
            )

    def _sheets(self, entries: Sequence[SheetEntry], doing: str) -> Iterator[tuple[Sheet, Student | None]]:
        """Read from the record one at a time, so that a large class needs little memory."""
        for entry in self.progress(entries, len(entries), doing):
            student = None if entry.purpose == "version" else self.by_id[entry.owner]
            yield self.record.sheet(entry, self.editions), student

    def _spreadsheets(self, entries: Sequence[SheetEntry]) -> None:
        keys: list[Sequence[str]] = []
        data: list[Sequence[str]] = []
        for sheet, _ in self._sheets(entries, "Writing the key"):
            keys += spreadsheets.key_rows(sheet)
            data += spreadsheets.data_rows(sheet)
        instructor, written = self.folder.instructor, self.outcome.written
        written[write_csv(instructor / "key.csv", spreadsheets.KEY, keys)] = "every answer"
        written[write_csv(instructor / "data.csv", spreadsheets.DATA, data)] = "every student's data"
        if address := self.assignment.settings.web.address:
            written[Links(self.record).write(self.folder, address)] = (
                "each student's private link, for mail merge"
            )
        labels = self.assignment.edition.labels
        if self._holds_answers(self.folder.responses, labels):
            self.outcome.notes.append(f"{self.folder.responses} has been filled in, so it was left as it is.")
            return
        enrolled = (student for student in self.by_id.values() if student.enrolled)
        header, *rows = spreadsheets.blank_responses(enrolled, labels, entries[0].purpose == "version")
        written[write_csv(self.folder.responses, header, rows)] = "a blank sheet for the answers"

    @staticmethod
    def _holds_answers(path: Path, labels: Sequence[str]) -> bool:
        try:
            return path.exists() and bool(read_responses(path, labels, {}))
        except InputError:
            return True  # someone has worked on it

    def _pdfs(self, entries: Sequence[SheetEntry], per_student: bool) -> None:
        from grader.documents.key import key_entry
        from grader.documents.pdf import Document, Typesetter
        from grader.documents.solution import solution
        from grader.documents.typst_source import Source
        from grader.documents.worksheet import Cover
        from grader.documents.worksheet import worksheet as lay_out

        links, address = Links(self.record), self.assignment.settings.web.address
        printings: dict[str, str] = {}

        def record_boxes(found: dict[str, Printing]) -> None:
            with self.record.transaction():
                PaperRecord(self.record).save_printings(
                    (code, printings[code], found[code]) for code in found
                )

        typesetter = Typesetter(self.assignment.settings, len(entries) > 1, record_boxes)
        design = typesetter.source("worksheet", []) + version("typst").encode()

        def worksheet(sheet: Sheet, student: Student | None) -> Source:
            due = self.deadlines.due(student or Student(""), sheet.entry)
            link = links.url(address, student) if address and student else None
            code, source = lay_out(sheet, student, Cover(due, link, assignment_tag(links.key), design))
            printings[code.sheet] = code.printing
            return source

        handout, written = self.folder.handout, self.outcome.written

        documents: list[Document[Path]] = []

        def add(
            path: Path,
            purpose: str,
            layout: str,
            call: Callable[[Sheet, Student | None], Source],
            which: Sequence[SheetEntry] = entries,
        ) -> None:
            written[path] = purpose
            sheets = self._sheets(which, f"Typesetting {path.name}")
            documents.append((path, layout, (call(*sheet) for sheet in sheets)))

        add(handout / "worksheets.pdf", "for the copier", "worksheet", worksheet)
        printed = set(self.record.memo("printed", [""]))
        fresh = [entry for entry in entries if entry.code not in printed]
        if 0 < len(fresh) < len(entries):
            purpose = f"only the {count(len(fresh), 'new sheet')}, if the rest are printed"
            add(self.folder.new_worksheets, purpose, "worksheet", worksheet, fresh)
        elif fresh:
            remove(self.folder.new_worksheets)
        add(self.folder.instructor / "solutions.pdf", "worked solutions", "solution", solution)
        add(self.folder.instructor / "key.pdf", "the key", "key", key_entry)
        typesetter.write(documents)
        if per_student or (handout / "students").is_dir():
            sheets = self._sheets(entries, "Typesetting a file each")
            calls = (
                (file_name(sheet.entry, student), worksheet(sheet, student)) for sheet, student in sheets
            )
            written[typesetter.write_each(handout / "students", "worksheet", calls)] = (
                "a file for each student"
            )
