"""A worksheet for Word. Nothing here touches an answer."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import chain
from string import ascii_uppercase

from grader.answers.fields import Fields
from grader.course.model.sheets import Exercise, Sheet
from grader.course.model.students import Student
from grader.documents.plots import describe, svg
from grader.documents.qr import qr_code
from grader.documents.shared_rules import share_rules
from grader.documents.word import xml
from grader.documents.word.markdown import blocks, inline
from grader.documents.word.package import WordPackage
from grader.documents.word.tables import data_table, output_table
from grader.documents.word.xml import KEEP_WITH_NEXT, MILLIMETRE, TAB, paragraph, run
from grader.documents.worksheet import PLENTY, points_label, sheet_details
from grader.problems.wording.statement import Plot, Statement

_ASIDE = '<w:rStyle w:val="Aside"/>'
# A border round spaces, so that the box stays in its line when the words beside it are edited.
# They are figure spaces, since LibreOffice draws a border round each no-break space.
_BOX = run("\u2007" * 11, '<w:rStyle w:val="AnswerBox"/>')
_TICK = run(
    "☐ ", '<w:rFonts w:ascii="Segoe UI Symbol" w:eastAsia="Segoe UI Symbol" w:hAnsi="Segoe UI Symbol"/>'
)
_NAME_LINE = "_" * 30


def holder(sheet: Sheet, student: Student | None) -> str:
    if student is None:
        return f"Version {sheet.entry.owner}"
    return f"{student.name} ({student.id})" if student.name not in ("", student.id) else student.id


def add_worksheet(
    package: WordPackage, sheet: Sheet, student: Student | None, due: datetime | None, link: str | None
) -> None:
    settings = package.settings
    header = run(settings.title) + TAB + run(f"{holder(sheet, student)}  ") + run(sheet.entry.code, xml.CODE)
    shared, own = share_rules(
        [exercise.words.rules if settings.rules else () for exercise in sheet.exercises]
    )
    problems = (_problem(package, *pair) for pair in zip(sheet.exercises, own, strict=True))
    body = "".join(
        [*_top(package, sheet, student, due, link), _rules(shared), *chain.from_iterable(problems)]
    )
    package.add_section(header, body, settings.double_sided)


def _top(
    package: WordPackage, sheet: Sheet, student: Student | None, due: datetime | None, link: str | None
) -> Iterator[str]:
    settings = package.settings
    yield paragraph(run(settings.title), "Heading1")
    name_line = "" if student else run(f"\u2003Name and ID {_NAME_LINE}")
    yield paragraph(run(holder(sheet, student), xml.BOLD) + name_line)
    details = [settings.course, *sheet_details(sheet, student, due)]
    if any(details):
        yield paragraph(run(" · ".join(filter(None, details))), "Note")
    if link:
        code = package.picture(qr_code(link), f"QR code for {link}", 18 * MILLIMETRE)
        yield paragraph(code + run("\u2003Answer online. This code is yours: keep it private."), "Note")
    yield blocks(settings.instructions, package)


def _rules(rules: Sequence[str]) -> str:
    return paragraph(run(" ").join(map(inline, rules)), "Rules") if rules else ""


def _problem(package: WordPackage, exercise: Exercise, rules: Sequence[str]) -> Iterator[str]:
    words, points = exercise.words, [spec.points for spec in exercise.template.parts]
    total = run(points_label(exercise.template.total_points), _ASIDE)
    yield paragraph(run(f"{exercise.number}. ") + inline(words.title) + TAB + total, "Heading2")
    yield from _setting(package, words)
    yield _rules(rules)
    for (label, part, spec), question in zip(exercise.parts(), words.questions, strict=True):
        worth = run(f" ({points_label(spec.points)})", _ASIDE) if len(set(points)) > 1 else ""
        yield blocks(question.prompt, package, "Question", run(label, xml.BOLD) + TAB, worth)
        yield from _answer(package, question.fields)
        need = part.answer.room_to_work
        room = {"none": 0, "some": need, "plenty": PLENTY if need else 0}[spec.space]
        # The gap also ends the chain of paragraphs that are kept on one page.
        yield xml.gap(max(room, 1) * MILLIMETRE)


def _setting(package: WordPackage, words: Statement) -> Iterator[str]:
    yield blocks(words.text, package)
    for picture in words.pictures:
        yield paragraph(
            package.picture(picture.svg, picture.description, package.width, 50 * MILLIMETRE), "Figure"
        )
    if words.table:
        yield data_table(words.table, package)
    is_large = package.settings.large_print
    plots = [p for p in words.plots if not p.title]
    small = [p for p in words.plots if p.title]
    yield _plots(package, plots, 0.98 if is_large else 0.6 if len(plots) == 1 else 0.48)
    yield _plots(package, small, 0.48 if is_large else 0.24)
    for facts in words.facts:
        yield paragraph(run("\u2003 ").join(map(inline, facts)) + run(" "), "Facts")
    for printout in words.output:
        yield output_table(printout, package)
    if words.source:
        yield paragraph(run("Source: ") + inline(words.source), "Note", KEEP_WITH_NEXT)


def _plots(package: WordPackage, plots: Sequence[Plot], share_of_width: float) -> str:
    width = round(package.width * share_of_width)
    pictures = "".join(package.picture(svg(plot), describe(plot), width) for plot in plots)
    return paragraph(pictures, "Figure") if plots else ""


def _answer(package: WordPackage, fields: Fields) -> Iterator[str]:
    space = run(" ")
    boxes = (space + _BOX + space).join(map(inline, fields.frame))
    ticks = "".join(run("\u2003") + _TICK + run(label) for label in fields.ticks)
    if boxes or ticks:
        yield paragraph(boxes + ticks, "Answer")
    for letter, option in zip(ascii_uppercase, fields.options, strict=False):
        yield paragraph(_TICK + run(letter, xml.BOLD) + TAB + inline(option), "Option")
    if fields.text_area:
        area = xml.row([xml.cell(paragraph())], height=26 * MILLIMETRE)
        yield xml.table([area], [package.width], "Framed", is_kept=False)
