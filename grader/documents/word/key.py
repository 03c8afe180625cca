"""The key for Word, with the same rows as the printed one."""

from collections.abc import Iterable, Sequence

from grader.course.model.sheets import Sheet
from grader.course.model.students import Student
from grader.documents.key import key_row
from grader.documents.word import xml
from grader.documents.word.package import WordPackage
from grader.documents.word.worksheet import holder

_COLUMNS = {"Part": 7, "Asked": 21, "Answer": 24, "Exact": 24, "Accepted": 24}  # percent of the width
_ACCEPTED = (
    "Full marks go to the result of every valid way of rounding; “Accepted” gives the least and greatest."
)


def add_key(package: WordPackage, sheets: Iterable[tuple[Sheet, Student | None]]) -> None:
    header = xml.run(f"{package.settings.title}: key") + xml.TAB + xml.run("For the instructor only")
    entries = "".join(_entry(package, sheet, student) for sheet, student in sheets)
    package.add_section(header, xml.paragraph(xml.run(_ACCEPTED), "Note") + entries)


def _entry(package: WordPackage, sheet: Sheet, student: Student | None) -> str:
    name = xml.run(holder(sheet, student)) + xml.TAB + xml.run(sheet.entry.code, xml.CODE)
    rows = [xml.row([xml.text_cell(xml.run(title, xml.ITALIC)) for title in _COLUMNS], is_header=True)]
    for exercise in sheet.exercises:
        rows += [_row(key_row(exercise.template, *part)) for part in exercise.keyed_parts()]
    widths = [package.width * share // 100 for share in _COLUMNS.values()]
    return xml.paragraph(name, "Heading2") + xml.table(rows, widths, is_kept=False)


def _row(texts: Sequence[str | None]) -> str:
    label, asked, answer, *numbers = (text for text in texts if text is not None)
    # An answer in words takes the rest of the row.
    shown = xml.text_cell(xml.run(answer, xml.BOLD)) if numbers else xml.text_cell(xml.run(answer), span=3)
    before, after = ([xml.text_cell(xml.run(text)) for text in side] for side in ([label, asked], numbers))
    return xml.row([*before, shown, *after])
