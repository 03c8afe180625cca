"""Reading the times at which work was handed in, as forms and spreadsheets write them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

from dateutil import parser

from grader.course.model.submissions import Submission
from grader.course.submissions.month_names import in_english

_NUMERIC_DATE = re.compile(r"\D*(\d\d?)([/.-]) ?(\d\d?)\2 ?\d\d")
_CLOCK = re.compile(
    r"""\d (:|[ ]?h[ ]?) \d\d                              # 9:15 or 9h15
    | \d [ ]? [ap]\.?m\b                                  # 9 pm
    | \d,? [ ] (klo?\.?[ ])? \d\d?\.\d\d (\.\d\d)? $      # 14.3.2027 klo 9.15
    """,
    re.IGNORECASE | re.VERBOSE,
)
_DOTTED_CLOCK = re.compile(r"(?<= )(\d\d?)\.(\d\d)(?:\.(\d\d))?$")  # 9.15 or 9.15.30
_ISO = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d[\d:.]*(Z|[-+]\d\d:\d\d)?)?")
# A date that the library has had to fill in from the first of these comes out differently with the second.
_DEFAULTS = datetime(1904, 7, 28), datetime(1908, 3, 2)
MAX_LENGTH = 100
EARLIEST_YEAR, LATEST_YEAR = 1970, 3000
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
# Forms write EST in summer too, so a label is read as that region's clock time.
_REGIONS = {
    **dict.fromkeys(["EST", "EDT"], "America/New_York"),
    **dict.fromkeys(["CST", "CDT"], "America/Chicago"),
    **dict.fromkeys(["MST", "MDT"], "America/Denver"),
    **dict.fromkeys(["PST", "PDT"], "America/Los_Angeles"),
    **dict.fromkeys(["CET", "CEST", "MEZ", "MESZ"], "Europe/Paris"),
    **dict.fromkeys(["EET", "EEST"], "Europe/Athens"),
    **dict.fromkeys(["AEST", "AEDT"], "Australia/Sydney"),
    **dict.fromkeys(["AKST", "AKDT"], "America/Anchorage"),
    **dict.fromkeys(["NZST", "NZDT"], "Pacific/Auckland"),
    **{"BST": "Europe/London", "HST": "Pacific/Honolulu", "IST": "Asia/Kolkata", "JST": "Asia/Tokyo"},
}


def day_comes_first(times: Iterable[str]) -> bool | None:
    """None unless some date in the file can be read only one way, and no other only the other way."""
    dates = list(filter(None, map(_NUMERIC_DATE.match, times)))
    month_first = any(int(found[3]) > 12 >= int(found[1]) for found in dates)
    day_first = any(int(found[1]) > 12 or (found[2] == "." and int(found[3]) <= 12) for found in dates)
    return None if month_first == day_first else day_first


def could_be_either(text: str) -> bool:
    """Whether its date is like 3/4/2027, in which the day or the month may come first."""
    numeric = _NUMERIC_DATE.match(text)
    return numeric is not None and max(int(numeric[1]), int(numeric[3])) <= 12


def has_clock(text: str) -> bool:
    return bool(_CLOCK.search(text))


def is_whole_day(text: str, times: tuple[str, ...]) -> bool:
    """Whether the times that were read from the text say only which day it was."""
    return bool(times) and "T00:00:00" in times[0] and not has_clock(text)


def is_unsure(text: str, times: tuple[str, ...]) -> bool:
    """Whether the text has given anything but one exact time."""
    return len(times) != 1 or is_whole_day(text, times)


def day_first_by_file(submissions: Iterable[Submission]) -> dict[str, bool | None]:
    times = defaultdict(list)
    for submission in submissions:
        times[submission.file].append(submission.when)
    return {file: day_comes_first(found) for file, found in times.items()}


def readings(text: str, zone: tzinfo, day_first: bool | None) -> tuple[str, ...]:
    """The time in ISO form: none if it cannot be read, and two, month first, if the date could be either."""
    if not text:
        return ()
    is_in_doubt = day_first is None and could_be_either(text)
    found = (read_time(text, zone, order) for order in ((False, True) if is_in_doubt else (bool(day_first),)))
    return tuple(dict.fromkeys(moment.isoformat() for moment in found if moment))


@lru_cache(maxsize=65_536)
def read_time(text: str, zone: tzinfo, day_first: bool) -> datetime | None:
    """None if it cannot be read. It has a zone only if the text names one, which may be `zone` by its label."""
    if re.fullmatch(r"[45]\d{4}([.,]\d+)?", text):  # a cell that lost its format
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
    if re.fullmatch(r"1[5-9]\d{8}(\d{3})?", text):  # seconds or milliseconds since 1970
        return datetime.fromtimestamp(int(text[:10]), UTC)
    if len(text) > MAX_LENGTH:
        return None
    found = _parsed(text, zone, day_first) or _parsed(in_english(text) or "", zone, day_first)
    # With no year in full, an old one is more likely a day, as in 27/01/06.
    earliest = EARLIEST_YEAR if re.search(r"\d{4}", text) else 2020
    return found if found and earliest <= found.year <= LATEST_YEAR else None


def _parsed(text: str, zone: tzinfo, day_first: bool) -> datetime | None:
    # The library would read GMT+3 as three hours behind, as POSIX does.
    tidy = re.sub(r"(?:GMT|UTC)\s*(?=[-+−])", " ", " ".join(text.split())).replace("−", "-")
    tidy = re.sub(r"\b(\d\d?)\. (\d\d?)\. (\d{4})\.?", r"\1.\2.\3", tidy)
    tidy = _DOTTED_CLOCK.sub(lambda clock: ":".join(filter(None, clock.groups())), tidy)

    def zone_named(name: str | None, offset: int | None) -> tzinfo | int | None:
        if offset is not None or name is None:
            return offset
        own_names = {datetime(2026, month, 1, tzinfo=zone).tzname() for month in (1, 7)}
        return zone if name in own_names else ZoneInfo(_REGIONS[name])

    def parse(default: datetime) -> datetime:
        is_day_first = day_first and bool(_NUMERIC_DATE.match(tidy))
        return parser.parse(tidy, default=default, dayfirst=is_day_first, tzinfos=zone_named)

    try:
        if _ISO.fullmatch(tidy):
            return datetime.fromisoformat(tidy)
        found = parse(_DEFAULTS[0])
        found.utcoffset()  # which refuses an offset such as the -45 of "10-45"
        may_be_filled_in = found.month == _DEFAULTS[0].month or found.day == _DEFAULTS[0].day
        return None if may_be_filled_in and found != parse(_DEFAULTS[1]) else found
    except (ValueError, OverflowError, KeyError):
        return None
