"""The assignment's rules on deadlines and resubmissions."""

import re
from datetime import UTC, datetime, time, timedelta, tzinfo
from decimal import Decimal
from math import ceil
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator

from grader.course.roster.headers import fold
from grader.errors import nearest_word
from grader.files.yaml_files import Model
from grader.solver.exact import ZERO, Number
from grader.topics.model.values import Share, Text, listed


def read_deadline(value: Any) -> datetime:
    text = re.sub(r" (?=\d:)", " 0", re.sub(r"\s+(?=[-+Z])", "", str(value).strip()))
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise ValueError(f"'{value}' is not a date. Write it like 2027-03-01, or 2027-03-01 17:00") from None
    # "Due on the 5th" and "due at 23:59" both include the whole of what they name.
    if ":" not in text:
        return datetime.combine(moment, time.max)
    return moment if re.search(r"\d\d:\d\d:\d\d", text) else moment.replace(second=59, microsecond=999_999)


def _zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        known = {zone.lower(): zone for zone in available_timezones()}
        example = known.get(nearest_word(name, known) or "", "America/New_York")
        raise ValueError(f"'{name}' is not a time zone. Write it like {example}") from None
    return name


def known_zone(name: str) -> str:
    """The name if it is that of a time zone, and otherwise an empty string."""
    return name if name in available_timezones() else ""


def own_zone() -> str | None:
    """The name of this computer's time zone, if it has one."""
    from tzlocal import get_localzone_name

    try:
        return _zone(get_localzone_name() or "UTC")
    except (LookupError, ValueError, OSError):
        return None


Deadline = Annotated[datetime, PlainValidator(read_deadline, json_schema_input_type=str)]


class LatePenalty(Model):
    """Shares of the score earned."""

    flat: Share = Decimal(0)
    per_day: Share = Decimal(0)
    most: Share = Decimal(1)

    def share(self, late_by: timedelta) -> Number:
        if late_by <= timedelta(0):
            return ZERO
        return Number(min(self.flat + self.per_day * ceil(late_by / timedelta(days=1)), self.most))


def _flat(value: Any) -> Any:
    return value if isinstance(value, dict) else {"flat": value}


class Section(Model):
    due: Deadline


def _address(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#]+/?", text):
        raise ValueError("should be an address with no path, like https://stats.example.edu")
    return text.rstrip("/")


class Web(Model):
    address: Annotated[str, AfterValidator(_address)] | None = None
    open: bool = True
    attempts: Annotated[int, Field(ge=1, le=100)] = 3
    marks: Literal["at-once", "when-finished", "with-solutions"] = "at-once"
    hints: bool = True
    solutions: Literal["after-deadline", "when-finished", "when-released"] = "after-deadline"
    late_days: Annotated[int, Field(ge=0, le=365)] = 0
    practice: bool = True


class Layout(Model):
    instructions: Text = ""
    paper: Literal["letter", "a4"] = "letter"
    double_sided: bool = True
    large_print: bool = False
    half_page: bool = False
    answer_sheet: bool = False
    scan_marks: bool = True
    rules: bool = True
    feedback: Literal["brief", "full"] = "brief"

    @property
    def page_size(self) -> str:
        """The size of a worksheet's page as a student gets it, such as "half-letter"."""
        return f"half-{self.paper}" if self.half_page and not self.large_print else self.paper


class Rules(Model):
    """The part of a policy that a whole course can share."""

    web: Web = Field(default_factory=Web)
    keep: Literal["last", "first", "best"] = "last"
    timezone: Annotated[str, AfterValidator(_zone)] | None = None
    dates: Literal["day-first", "month-first"] | None = None
    late_penalty: Annotated[
        LatePenalty, BeforeValidator(_flat, json_schema_input_type=float | LatePenalty)
    ] = Field(default_factory=LatePenalty)


class Policy(Rules):
    due: Deadline | None = None
    sections: dict[str, Section] = Field(default_factory=dict)
    extensions: dict[str, Deadline] = Field(default_factory=dict)
    excused: Annotated[
        tuple[str, ...], BeforeValidator(listed, json_schema_input_type=str | list[str | int])
    ] = ()

    @property
    def names_zone(self) -> bool:
        return bool(self.timezone) or any(due.tzinfo for due in self.deadlines)

    @property
    def deadlines(self) -> list[datetime]:
        return [
            *filter(None, [self.due]),
            *(s.due for s in self.sections.values()),
            *self.extensions.values(),
        ]

    @property
    def zone(self) -> tzinfo:
        if self.timezone:
            return ZoneInfo(self.timezone)
        return next((due.tzinfo for due in self.deadlines if due.tzinfo), UTC)

    def zoned(self, moment: datetime) -> datetime:
        return moment if moment.tzinfo else moment.replace(tzinfo=self.zone)

    def sections_of(self, cell: str) -> list[str]:
        """The policy's sections that a roster's cell names. One cell may list several."""
        own = {fold(cell), *map(fold, re.split(r",? and |[,;]", cell))}
        return [name for name in self.sections if fold(name) in own]
