"""Answering, for every row that is held for it, whether a date such as 1/3/2027 has its day or its month first."""

from pathlib import Path

from grader.api.decisions import Moved, comparing, deciding
from grader.course.model.decisions import Decision
from grader.course.record.record import Record
from grader.course.submissions.deciding import decide, take_back

ORDERS = {"month-first": "month first", "day-first": "day first"}  # in the order of a row's two readings


def dates_read(record: Record) -> dict[int, Decision]:
    """The decisions that were made by saying whether the day or the month comes first."""
    made = record.decisions.with_action("time")
    return {number: decision for number, decision in made.items() if decision.comment in ORDERS.values()}


def read_dates(folder: Path, order: str | None) -> Moved:
    """Dates each held row in that `order`, by a decision of its own. No `order` takes those decisions back."""
    with comparing(folder) as moved, deciding(folder) as book:
        if order is None:
            for number in reversed(dates_read(book.record)):
                take_back(book.record, number)
            return moved
        for work in book.record.submissions.held():
            if work.placement.cause == "time" and len(times := work.placement.times) == len(ORDERS):
                time = times[list(ORDERS).index(order)]
                person, comment = work.placement.person, ORDERS[order]
                decide(book, Decision("time", person, row=work.number, value=time, comment=comment))
    return moved
