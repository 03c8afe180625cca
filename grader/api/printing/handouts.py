"""The files that `build` writes."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path
from string import ascii_uppercase

from grader.api.outcome import Outcome, count
from grader.api.printing.documents import layout_digest, one_file_each, remove_stale, typeset
from grader.api.printing.word_files import WordFiles
from grader.course.assignments.course import Course, in_natural_order
from grader.course.assignments.folder import Folder, file_name
from grader.course.grading.deadlines import Deadlines
from grader.course.grading.gradebook import Gradebook
from grader.course.model.pages import Printing
from grader.course.model.sheets import Sheet, SheetEntry
from grader.course.model.students import Student
from grader.course.record.record import Record
from grader.course.reports import spreadsheets
from grader.course.submissions.mappings import Mappings
from grader.course.submissions.responses import read_responses
from grader.digests import digest
from grader.documents.pdf.batches import Document, Piece
from grader.errors import InputError, Note
from grader.files.disk import remove, write_csv, write_text
from grader.progress import Progress, silent

CHANGES_HANDOUTS = ("retake", "merge", "new-link")  # the decisions that change who holds which sheet or link
MOST_NAMED = 8  # of the students whose sheets are new


@dataclass(frozen=True)
class Handout:
    """A sheet that is in use, with what is printed on it besides its problems."""

    entry: SheetEntry
    student: Student | None  # none for a shared version
    due: datetime | None
    link: str | None = None


def by_section(students: Sequence[Student]) -> list[Student]:
    """The students on the roster, by section. Section 2 comes before section 10."""

    return sorted((s for s in students if s.enrolled), key=lambda student: in_natural_order(student.section))


def link_of(address: str, token: str) -> str:
    return f"{address}/s/{token}"


def write_links(record: Record, course: Course, address: str) -> Path:
    people, path = record.people, Folder(course.path).instructor / "links.csv"
    students = (student for student in people.all() if student.enrolled)
    tokens = people.tokens()
    rows = ((s.id, s.name, s.identifiers.get("email", ""), link_of(address, tokens[s.key])) for s in students)
    return write_csv(path, spreadsheets.LINKS, rows)


class HandoutWriter:
    def __init__(self, book: Gradebook, outcome: Outcome, progress: Progress = silent) -> None:
        self.book, self.record, self.folder = book, book.record, book.folder
        self.outcome, self.progress = outcome, progress
        self.students = self.record.people.all()
        self.handouts = list(self._handouts())
        self._layout, self._editions = layout_digest(book), self.record.editions.digests()
        self._problems = self.record.editions.digests(without=("tolerance", "credit", "carry"))
        self._printings: dict[str, str] = {}  # the name of each sheet's printing, by its code

    def write(self, pdf: bool, per_student: bool = False, first_retake: int = 0, docx: bool = False) -> None:
        """Brings every handout up to date. `first_retake` is the serial of the first retake just issued, if any."""
        if not self.handouts:
            return
        record, last_serial = self.record, self.record.sheets.last_serial()
        word_files = WordFiles(self.book, self.handouts, self._inputs, self.outcome, self.progress)
        word_files.clear_stale(will_write=docx)
        self._key_and_data()
        self._links_and_responses()
        if pdf and not self._has_been_printed():
            record.printed_through = first_retake - 1 if first_retake else last_serial
        documents = self._documents(pdf, per_student)
        if pdf:
            typeset(self.book, documents, self.progress, len(self.handouts) > 1, self._record_boxes)
        elif removed := remove_stale(self.book, documents, has_changed=last_serial > record.written_through):
            self.outcome.notes.append(
                Note.of(
                    "stale-pdf",
                    f"{count(len(removed), 'PDF was', 'PDFs were')} out of date, and removed.",
                    "To print, run 'grader build'.",
                )
            )
        self._large_print(pdf)
        if docx:
            word_files.write()
        record.written_through = last_serial

    def _inputs(self, layout: str) -> str:
        return digest([self._piece(layout, handout).key for handout in self.handouts])

    def has_current_worksheets(self) -> bool:
        documents = [self._worksheets(self.folder.worksheets, self.handouts)]
        if large := self._for_large_print():
            documents.append(large._worksheets(self.folder.large_print, large.handouts))
        return all(self.record.outputs.is_current(found.path, found.inputs) for found in documents)

    def _worksheets(self, path: Path, handouts: Sequence[Handout]) -> Document:
        return Document(path, "worksheet", [self._piece("worksheet", handout) for handout in handouts])

    def _for_large_print(self) -> "HandoutWriter | None":
        """A writer for the large-print copies, if anyone needs them. Every shared version gets one."""
        keys = {self.record.people.known_as(key) for key in self.record.decisions.wanting_large_print()}
        handouts = [h for h in self.handouts if keys and (h.student is None or h.student.key in keys)]
        if not handouts or self.book.policy.large_print:
            return None
        large = copy(self)
        large.book, large.handouts, large._printings = copy(self.book), handouts, {}
        large.book.policy = self.book.policy.model_copy(update={"large_print": True})
        large._layout = layout_digest(large.book)
        vars(large).pop("_design", None)
        return large

    def _large_print(self, pdf: bool) -> None:
        if (large := self._for_large_print()) is None:
            remove(self.folder.large_print)
            return
        document = large._worksheets(self.folder.large_print, large.handouts)
        if pdf:
            typeset(large.book, [document], self.progress, len(large.handouts) > 1, large._record_boxes)
            self.outcome.written[document.path] = "to hand out in place of their ordinary sheets"
        else:
            remove_stale(large.book, [document], has_changed=False)

    def _handouts(self) -> Iterator[Handout]:
        book, versions = self.book, self.record.versions
        address = book.policy.web.address
        for letter in ascii_uppercase[:versions]:
            yield Handout(self.record.sheets.versions[letter][-1], None, Deadlines(book.policy).due())
        tokens = self.record.people.tokens() if address else {}
        # With shared versions, a student who has a retake need not be on a roster.
        for file in book.files_of(self.students if versions else by_section(self.students)):
            entry, student = file.current_sheet, file.student
            if entry and (entry.retake if versions else entry.person):
                link = link_of(address, tokens[student.key]) if address else None
                yield Handout(replace(entry, owner=student.id), student, file.deadlines.due(entry), link)

    def _key(self, handout: Handout, layout: str = "", *more: object) -> str:
        entry = handout.entry
        editions = self._problems if layout == "worksheet" else self._editions
        return digest(entry.code, entry.owner, entry.issued, editions[entry.edition], layout, *more)

    def _key_and_data(self) -> None:
        keys = [self._key(handout) for handout in self.handouts]
        written = self.outcome.written
        key_file = self.folder.instructor / "key.csv"
        data_file = self.folder.instructor / "data.csv"
        written[key_file], written[data_file] = "every answer", "every student's data"
        inputs = digest(keys)
        if all(self.record.outputs.is_current(path, inputs) for path in (key_file, data_file)):
            return
        rows = self._rows(keys)
        for which, (path, header) in enumerate(
            ((key_file, spreadsheets.KEY), (data_file, spreadsheets.DATA))
        ):
            write_csv(path, header, (row for key in keys for row in rows[key][which]))
            self.record.outputs.note_written(path, inputs)

    def _rows(self, keys: Sequence[str]) -> dict[str, list[list[Sequence[str]]]]:
        """Each sheet's rows of the key and of the data. They are cached, so that a late student costs one sheet."""
        cache, known, rows = self.folder.cache / "rows.json", {}, {}
        with suppress(OSError, ValueError):
            known = json.loads(cache.read_bytes())
        for key, handout in self.progress(
            zip(keys, self.handouts, strict=True), len(keys), "Writing the key"
        ):
            if key not in known:
                sheet = self.record.sheets.read(handout.entry, worded=True)
                known[key] = [list(spreadsheets.key_rows(sheet)), list(spreadsheets.data_rows(sheet))]
            rows[key] = known[key]
        write_text(cache, json.dumps(rows))
        return rows

    def _links_and_responses(self) -> None:
        written, responses = self.outcome.written, self.folder.responses
        if address := self.book.policy.web.address or self.record.address:
            written[write_links(self.record, self.folder.course, address)] = (
                "each student's private link, for mail merge"
            )
        labels = self.book.edition.labels
        if _holds_answers(responses, labels):
            self.outcome.notes.append(f"{responses} has been filled in, so it was left as it is.")
            return
        enrolled = (student for student in self.students if student.enrolled)
        header, *rows = spreadsheets.blank_responses(enrolled, labels, bool(self.record.versions))
        written[write_csv(responses, header, rows)] = "a blank sheet for the answers"

    def _has_been_printed(self) -> bool:
        """Whether the class as a whole has had PDFs of this edition."""
        edition = self.record.editions.numbers[-1]
        printed_through = self.record.printed_through
        purposes = ("version",) if self.record.versions else ("student", "retake")
        return any(
            entry.serial <= printed_through and entry.edition == edition and entry.purpose in purposes
            for entry in self.record.sheets.all()
        )

    def _still_to_hand_out(self) -> list[Handout]:
        """Nothing says when a file has been printed, so a sheet is new until work on it comes in."""
        printed_through = self.record.printed_through
        handed_in = self.record.submissions.sheets_handed_in(printed_through)
        later = (handout for handout in self.handouts if handout.entry.serial > printed_through)
        return [handout for handout in later if handout.entry.serial not in handed_in]

    def _documents(self, pdf: bool, per_student: bool) -> list[Document]:
        folder, handouts, purposes = self.folder, self.handouts, {}
        wanted = [(folder.worksheets, "worksheet", handouts, "for the copier")]
        if fresh := self._still_to_hand_out():
            names = ", ".join(handout.entry.owner for handout in fresh[:MOST_NAMED])
            more = "…" if len(fresh) > MOST_NAMED else ""
            purpose = f"only {count(len(fresh), 'later sheet')}: {names}{more}"
            wanted.append((folder.new_worksheets, "worksheet", fresh, purpose))
        else:
            remove(folder.new_worksheets)
        wanted.append((folder.instructor / "solutions.pdf", "solution", handouts, "worked solutions"))
        wanted.append((folder.instructor / "key.pdf", "key", handouts, "the key"))
        documents = []
        for path, layout, which, purpose in wanted:
            purposes[path] = purpose
            documents.append(Document(path, layout, [self._piece(layout, handout) for handout in which]))
        each = folder.handout / "students"
        if (pdf and per_student) or each.is_dir():
            named = ((file_name(h.entry, h.student), self._piece("worksheet", h)) for h in handouts)
            documents += one_file_each(each, "worksheet", named)
            purposes[each] = "a file for each student"
        if pdf:
            self.outcome.written |= purposes
        return documents

    def _piece(self, layout: str, handout: Handout) -> Piece:
        student = handout.student
        who = (student.name, student.section) if student else len(self.handouts) > 1
        cover = (str(handout.due), handout.link) if layout == "worksheet" else ()
        return Piece(
            self._key(handout, layout, self._layout, who, cover), partial(self._source, layout, handout)
        )

    def _source(self, layout: str, handout: Handout) -> str:
        from grader.documents.key import key_entry
        from grader.documents.page_marks import assignment_tag
        from grader.documents.solution import solution
        from grader.documents.worksheet import Cover, worksheet

        sheet = self.record.sheets.read(handout.entry, worded=True)
        if layout != "worksheet":
            lay_out: Callable[[Sheet, Student | None], str] = solution if layout == "solution" else key_entry
            return lay_out(sheet, handout.student)
        cover = Cover(
            handout.due,
            handout.link,
            assignment_tag(self.record.secret),
            self._design,
            self.book.policy.rules,
        )
        code, source = worksheet(sheet, handout.student, cover)
        self._printings[code.sheet] = code.printing
        return source

    @cached_property
    def _design(self) -> bytes:
        from importlib.metadata import version

        from grader.documents.pdf.typesetter import Typesetter

        return (
            Typesetter(self.book.policy, len(self.handouts) > 1).source("worksheet", [])
            + version("typst").encode()
        )

    def _record_boxes(self, found: dict[str, Printing]) -> None:
        with self.record.transaction():
            self.record.scans.save_printings((code, self._printings[code], found[code]) for code in found)


def _holds_answers(path: Path, labels: Sequence[str]) -> bool:
    try:
        return path.exists() and bool(read_responses(path, labels, Mappings("", {})).submissions)
    except InputError:
        return True  # someone has worked on it
