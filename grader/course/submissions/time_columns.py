"""Finding the column that says when each row was handed in, by its contents as well as its header."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice

from grader.course.roster.headers import fold
from grader.course.submissions.times import has_clock, read_time
from grader.files.tables import Row

SAMPLE = 50  # cells
# Loose, so that a time which cannot be read is still known to be one.
_DATE = re.compile(
    r"""\b\d{1,4} ([-/.]) [ ]? \d\d? \1 [ ]? \d{2,4} (?!\d)                   # 3/14/2027
    | (?<![\d.,]) 20\d\d (?![\d]|[.,]\d) .* \d:\d\d                           # a year, then a time
    | \d:\d\d .* [ ]20\d\d\b                                                  # a time, then a year
    | \b\d\d?\.? [ -] (?:de[ ])? [^\W\d_]{3,}\.? [ -] (?:de[ ])? 20\d\d\b     # 14 March 2027
    | ^[^\W\d_]{3,}\.? [ ] \d\d?, [ ] 20\d\d\b                                # March 14, 2027
    | ^[^\W\d_]{3,}\.? [ ] \d\d?\b .* [ ] \d\d?:\d\d                          # Mar 14 at 9:15
    | ^4[5-9]\d{3} [.,] \d{3,}$                                               # a spreadsheet's 46460.385
    """,
    re.VERBOSE,
)
_CLOCK_ALONE = re.compile(r"\d\d?:\d\d(:\d\d)?\s*([ap]\.?m\.?)?", re.IGNORECASE)
_ANOTHER_TIME = re.compile(
    r"\b(birth\w*|born|dob|due|deadline|download\w*|export\w*|graded|access|enrol\w*)\b"
)
_DURATION = re.compile(r"\b(taken|spent|elapsed|duration|dauer|duree)\b")
_SUGGESTS_TIME = re.compile(
    r"\b(submi\w+|recorded|received|end|finish\w*|complet\w+) ?(date|time|on|at)\b"
    r"|stamp|^(received|sent|(turned|handed) in)$"
)
_ZONE = re.compile(r"\b(?:UTC|GMT)(?:[-+]\d\d?(?::?\d\d)?)?|\b(?:[ECMP][SD]T|CES?T|BST)\b")


@dataclass(frozen=True)
class TimeColumns:
    date: int | None = None
    clock: int | None = None  # where the time of day has a column of its own
    zone: str = ""  # as the header names it

    def of(self, row: Row) -> str:
        when = f"{row[self.date]} {row[self.clock]}".strip() if row[self.date] else ""
        return f"{when} {self.zone}" if self.zone and re.search(r"\d:\d\d( ?[AP]M)?$", when) else when


def find_time_columns(
    header: Row, rows: Sequence[Row], roles: Sequence[str | None], mapped: Collection[str]
) -> TimeColumns:
    """The instructor's word comes first, then a known header, and then the latest of the columns of dates."""
    samples = {
        column: list(islice(filter(None, (row[column] for row in rows)), SAMPLE))
        for column, role in enumerate(roles)
        if role == "time" or (role is None and not _ANOTHER_TIME.search(fold(header[column])))
    }
    known = [column for column in samples if roles[column] == "time"]
    dates = [column for column, cells in samples.items() if _mostly(cells, _DATE.search)]
    clocks = [
        column
        for column, cells in samples.items()
        if _mostly(cells, _CLOCK_ALONE.fullmatch) and not _DURATION.search(fold(header[column]))
    ]
    choices = (
        [column for column in known if fold(header[column]) in mapped and column not in clocks],
        [column for column in known if column in dates and any(map(has_clock, samples[column]))],
        [column for column in dates if any(map(has_clock, samples[column]))],
        [column for column in known if column in dates] or dates,
        [
            column
            for column, cells in samples.items()
            if re.search(r"\d|day", "".join(cells)) and _SUGGESTS_TIME.search(fold(header[column]))
        ],
        known,
    )
    if not (found := next(filter(None, choices), None)):
        return TimeColumns()
    date = found[0] if found[0] in known else _latest(found, rows)
    beside = [column for column in clocks if column != date and (column in known or column == date + 1)]
    clock = beside[0] if beside and not any(map(has_clock, samples[date])) else None
    zone = _ZONE.search(f"{header[date]} {header[clock]}")
    return TimeColumns(date, clock, zone[0] if zone else "")


def holds_dates(cells: Iterable[str]) -> bool:
    return _mostly(list(islice(filter(None, cells), SAMPLE)), _DATE.search)


def _mostly(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    filled = [cell for cell in cells if cell != "-"]
    return bool(filled) and 2 * sum(len(cell) < 80 and bool(test(cell)) for cell in filled) >= len(filled)


def _latest(columns: Sequence[int], rows: Sequence[Row]) -> int:
    """The column with the latest time, since work is handed in after it is started."""
    row = next((row for row in rows if all(_DATE.search(row[column][:80]) for column in columns)), rows[0])

    def moment(column: int) -> tuple[datetime, int]:
        return (read_time(row[column], UTC, False) or datetime.min).replace(tzinfo=None), column

    return max(columns, key=moment)
