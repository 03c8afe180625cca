"""A student's extension and excusal, as their page sets them."""

from pathlib import Path

from grader.api.authoring.drafts import change_settings
from grader.api.decisions import deciding
from grader.api.opening import open_gradebook
from grader.api.proposals import extension_for, extension_notes
from grader.course.model.decisions import Decision
from grader.course.submissions.deciding import decide


def allow(folder: Path, who: str, extension: str | None, is_excused: bool | None, own_zone: str) -> list[str]:
    """Records the extension and the excusal, each only if given, and returns any notes.

    An empty `extension` removes it. `own_zone`, the browser's time zone, is saved if the assignment has none.
    """
    with open_gradebook(folder) as book:
        needs_zone = extension and not (book.assignment.settings.names_zone or book.record.timezone)
    if needs_zone and own_zone:
        change_settings(folder, {("timezone",): own_zone})
    with deciding(folder) as book:
        student = book.named(who)
        now = book.file_of(student).deadlines
        if extension:
            decide(book, extension_for(book, student, extension))
        elif extension == "" and now.extension:
            decide(book, Decision("extension", student.key))
        if is_excused not in (None, now.is_excused):
            decide(book, Decision("excuse", student.key, value="yes" if is_excused else "no"))
        return extension_notes(book, student.key) if extension else []
