"""Reading the times at which work was handed in, as forms and spreadsheets write them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

from dateutil import parser

from grader.course.model.submissions import Submission

_NUMERIC_DATE = re.compile(r"\s*(\d\d?)([/.-])(\d\d?)\2\d\d")
EARLIEST_YEAR, LATEST_YEAR = 1970, 3000
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
# Forms write EST in summer too, so a label is read as that region's clock time.
_REGIONS = {
    **{
        f"{z}{s}T": f"America/{city}"
        for z, city in zip("ECMP", ("New_York", "Chicago", "Denver", "Los_Angeles"), strict=True)
        for s in "SD"
    },
    **dict.fromkeys(["CET", "CEST"], "Europe/Paris"),
    **dict.fromkeys(["EET", "EEST"], "Europe/Athens"),
    **dict.fromkeys(["AEST", "AEDT"], "Australia/Sydney"),
    **dict.fromkeys(["AKST", "AKDT"], "America/Anchorage"),
    **dict.fromkeys(["NZST", "NZDT"], "Pacific/Auckland"),
    **{"BST": "Europe/London", "HST": "Pacific/Honolulu", "IST": "Asia/Kolkata", "JST": "Asia/Tokyo"},
}


def day_comes_first(times: Iterable[str]) -> bool | None:
    """None unless some date in the file can be read only one way."""
    for found in filter(None, map(_NUMERIC_DATE.match, times)):
        if int(found[1]) > 12 or found[2] == ".":
            return True
        if int(found[3]) > 12:
            return False
    return None


def day_first_by_file(submissions: Iterable[Submission]) -> dict[str, bool | None]:
    times = defaultdict(list)
    for submission in submissions:
        times[submission.file].append(submission.when)
    return {file: day_comes_first(found) for file, found in times.items()}


def readings(text: str, zone: tzinfo, day_first: bool | None) -> tuple[str, ...]:
    """The time in ISO form: none if it cannot be read, and two, month first, if the date could be either."""
    is_in_doubt = day_first is None and _NUMERIC_DATE.match(text)
    found = (read_time(text, zone, order) for order in ((False, True) if is_in_doubt else (bool(day_first),)))
    return tuple(dict.fromkeys(moment.isoformat() for moment in found if moment))


@lru_cache(maxsize=4096)
def read_time(text: str, zone: tzinfo, day_first: bool) -> datetime | None:
    """None if it cannot be read. It has a zone only if the text names one, which may be `zone` by its label."""
    if re.fullmatch(r"[45]\d{4}([.,]\d+)?", text):  # a cell that lost its format
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
    # The library would read GMT+3 as three hours behind, as POSIX does.
    tidy = re.sub(r"(?:GMT|UTC)\s*(?=[-+−])", " ", " ".join(text.split())).replace("−", "-")

    tidy = re.sub(
        r"(?<= )(\d\d?)\.(\d\d)(?:\.(\d\d))?$", lambda time: ":".join(filter(None, time.groups())), tidy
    )

    def zone_named(name: str | None, offset: int | None) -> tzinfo | int | None:
        if offset is not None or name is None:
            return offset
        own_names = {datetime(2026, month, 1, tzinfo=zone).tzname() for month in (1, 7)}
        return zone if name in own_names else ZoneInfo(_REGIONS[name])

    try:
        # Two defaults show whether the text had a whole date.
        first, second = (
            parser.parse(
                tidy,
                default=default,
                dayfirst=day_first and bool(_NUMERIC_DATE.match(tidy)),
                tzinfos=zone_named,
            )
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
        )
        first.utcoffset()  # which refuses an offset such as the -45 of "10-45"
    except (ValueError, OverflowError, KeyError):
        return None
    return first if first == second and EARLIEST_YEAR <= first.year <= LATEST_YEAR else None
