"""The course's gradebook, its downloads, and the mistakes that persist."""

import io
from collections.abc import Sequence
from statistics import fmean

from flask import abort, request, send_file
from flask.typing import ResponseReturnValue
from pathvalidate import sanitize_filename

from grader.api.courses.gradebook import course_gradebook, mistakes_in
from grader.api.courses.overview import overviews
from grader.course.assignments.course import in_natural_order
from grader.course.grading.course_scores import Line
from grader.course.record.record import open_course
from grader.course.reports import course_tables
from grader.course.roster.headers import fold
from grader.errors import InputError
from grader.files.disk import csv_bytes
from grader.solver.exact import Number
from grader.web.instructor.frame import course, frame, guarded
from grader.web.instructor.listing import Names, paged, searched
from grader.web.site import name_in_address, page

pages = guarded("gradebook", "course")
MOST_NAMED = 60  # of the students who repeat one mistake


@pages.get("/gradebook")
def table() -> str:
    book = course_gradebook(course())
    addresses = [name_in_address(course(), column.folder) for column in book.columns]
    lines = searched(book.lines, lambda line: line.student)
    return page(
        "instructor/gradebook",
        book=book,
        addresses=addresses,
        listed=paged(_sorted(lines, addresses)),
        means=[_mean([_share(line, index) for line in lines]) for index in (*range(len(addresses)), None)],
        names=Names(line.student for line in book.lines),
        sections=sorted({line.student.section for line in book.lines} - {""}, key=in_natural_order),
        drop_lowest=course().settings.drop_lowest,
        faults=[frame().worded(InputError(fault)) for fault in book.faults],
    )


def _share(line: Line, column: int | None) -> Number | None:
    """A student's share of one assignment's points, or with no `column` of the whole course's."""
    if column is None:
        return line.percent and line.percent / 100
    score = line.scores[column]
    return score.share if score else None


def _mean(shares: Sequence[Number | None]) -> float | None:
    known = [float(share) for share in shares if share is not None]
    return fmean(known) if known else None


def _sorted(lines: list[Line], addresses: Sequence[str]) -> list[Line]:
    """`sort` is like "name", "-percent" or "of:hw1". Those with no score come last either way."""
    order = request.args.get("sort", "")
    by, is_falling = order.removeprefix("-"), order.startswith("-")
    if by == "name":
        return sorted(lines, key=lambda line: fold(line.student.name or line.student.id), reverse=is_falling)
    columns = {"percent": None, **{f"of:{address}": index for index, address in enumerate(addresses)}}
    if by not in columns:
        return lines

    def rank(line: Line) -> tuple[bool, float]:
        share = _share(line, columns[by])
        return share is None, float(share or 0) * (-1 if is_falling else 1)

    return sorted(lines, key=rank)


@pages.get("/gradebook.<kind>")
def download(kind: str) -> ResponseReturnValue:
    if kind not in ("csv", "xlsx"):
        abort(404)
    book = course_gradebook(course())
    book.refuse_faults()
    content = (
        course_tables.workbook(book.columns, book.lines) if kind == "xlsx" else csv_bytes(*book.as_text())
    )
    name = sanitize_filename(f"{frame().course_title} gradebook.{kind}")
    return send_file(io.BytesIO(content), as_attachment=True, download_name=name)


@pages.get("/mistakes")
def mistakes() -> str:
    assignments = [found for found in overviews(course()) if found.handed_in]
    with open_course(course()) as record:
        names = Names(record.people.all())
    return page(
        "instructor/mistakes",
        assignments=assignments,
        mistakes=mistakes_in(assignments),
        names=names,
        most=MOST_NAMED,
    )
