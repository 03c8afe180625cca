"""`retake`: fresh numbers for some students, in the same gradebook column."""

from os import PathLike
from pathlib import Path

from grader.api.build import Built
from grader.api.class_sheets import issuer_for
from grader.api.opening import conflict_notes, having_recorded, open_gradebook
from grader.api.outcome import typed_path
from grader.api.printing.handouts import HandoutWriter
from grader.course.assignments.folder import Folder
from grader.course.model.decisions import Decision
from grader.course.submissions.deciding import decide
from grader.course.submissions.settling import changing
from grader.errors import InputError
from grader.progress import Progress, silent


def retake(
    folder: str | PathLike[str], *students: str, pdf: bool = True, progress: Progress = silent
) -> Built:
    """Gives each student fresh numbers. Their work on the new sheet goes in the same gradebook column."""
    if not students:
        raise InputError.of("missing-value", "Name at least one student.")
    with Folder(Path(folder)).locked() as place, open_gradebook(place.path, progress) as book:
        record, entries = book.record, []
        if changes := book.edition.changes_to(book.assignment.edition):
            raise InputError.at(
                None,
                "needs-reissue",
                f"These edits have not been built: {'; '.join(changes)}.",
                "Undo them, or build with --reissue, first.",
            )
        with changing(book):
            named = {student.key: student for student in map(book.named, students)}
            issuer = issuer_for(record)
            for student in named.values():
                entry = book.file_of(student).current_sheet
                # One that never reached the files is from this very command, which is being run again.
                if not (entry and entry.retake and entry.serial > record.written_through):
                    number = decide(book, Decision("retake", student.key))
                    entry = record.sheets.add(issuer.issue("retake", student.id), student.key, number)
                entries.append(entry)
        numbers = ", ".join(str(entry.retake) for entry in entries)
        built = Built(
            f"Issued fresh numbers to {', '.join(map(str, named.values()))} (decision {numbers}).",
            notes=[*conflict_notes(place.path), *book.notes],
            new=[student.id for student in named.values()],
        )
        if fixed := [name for name, template in book.edition.by_name.items() if template.is_fixed]:
            built.notes.append(
                f"The data of {', '.join(fixed)} is fixed, so its answers are the same as before."
            )
        gone = [str(student) for student in named.values() if not student.enrolled]
        if gone and not record.versions:
            built.notes.append(f"Put {', '.join(gone)} back on the roster and build, to print their sheets.")
        with having_recorded(built.summary, f"grader build {typed_path(place.path)}"):
            writer = HandoutWriter(book, built, progress)
            writer.write(pdf, first_retake=min(entry.serial for entry in entries))
        built.codes = {handout.entry.owner: handout.entry.code for handout in writer.handouts}
    built.next_step = f"Print {place.new_worksheets}, and grade as usual." if pdf else "Grade as usual."
    return built
