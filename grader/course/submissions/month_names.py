"""Rewriting a date in a European language as one in English."""

import re
from dataclasses import dataclass
from functools import cache

from grader.course.roster.headers import fold

_LANGUAGES = "de fr es it pt nl pl cs sk hr sl hu ro bg ru uk el tr sv da nb fi et lv lt ca gl ga cy"
_ENGLISH = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
# What stands between the numbers, as in "3 de enero de 2027 a las 9:15".
_FILLERS = "de del d a la las les as alle ore um uhr om uur den der kl klo o godz v r г р в о у στις h hrs"
_WORD = re.compile(r"[^\W\d_]+\.?")
_NOON = re.compile(r"(?<![^\W\d_])([ap]|[πμ])\.\s?[mμ]\.?", re.IGNORECASE)
_FRENCH_CLOCK = re.compile(r"(?<=\d) ?h ?(?=\d\d\b)")
_KEPT = re.compile(r"[AP]M|[A-Z]{2,4}[TCZ]|[ap]m")  # such as PM, CET and UTC


@dataclass(frozen=True)
class _Language:
    code: str
    months: dict[str, int]
    weekdays: frozenset[str]


def in_english(text: str) -> str | None:
    """None unless every word is understood, and every language that understands them agrees on the month."""
    text = _NOON.sub(lambda found: " AM" if found[1].lower() in "aπ" else " PM", text)
    text = re.sub(r"\b1(?:er|º)", "1", _FRENCH_CLOCK.sub(":", text))
    words = [found for found in _WORD.finditer(text) if not _KEPT.fullmatch(found[0])]
    has_dotted_day = bool(re.search(r"\b\d\d?\. ", text))
    month = _month_among(tuple(fold(found[0]) for found in words), has_dotted_day)
    if month is None:
        return None
    position, number = month
    for index, found in reversed(list(enumerate(words))):
        name = _ENGLISH[number - 1] if index == position else ""
        text = f"{text[: found.start()]} {name} {text[found.end() :]}"
    return " ".join(re.sub(r"(?<=\d)\.(?= |$)|,", " ", text).split())


@cache
def _month_among(words: tuple[str, ...], has_dotted_day: bool) -> tuple[int, int] | None:
    """Which word is the month, or -1 if it is given as a number; and which month that is."""
    readings = set()
    for language in _languages():
        # "Listopada" is October in Croatian, which puts a dot after the day, and November in Polish.
        if language.code == ("pl" if has_dotted_day else "hr"):
            continue
        # "Mar" may be Tuesday or March, and the weekday comes first.
        position = max((index for index, word in enumerate(words) if word in language.months), default=-1)
        others = {word for index, word in enumerate(words) if index != position}
        if others <= language.weekdays | set(fold(_FILLERS).split()):
            readings.add((position, language.months[words[position]] if position >= 0 else 0))
    named = {reading for reading in readings if reading[0] >= 0} or readings
    return named.pop() if len(named) == 1 else None


@cache
def _languages() -> list[_Language]:
    from babel import Locale

    found = []
    for code in _LANGUAGES.split():
        locale = Locale(code)
        forms = [(use, width) for use in ("format", "stand-alone") for width in ("wide", "abbreviated")]
        months = (pair for use, width in forms for pair in locale.months[use][width].items())
        weekdays = (name for use, width in forms for name in locale.days[use][width].values())
        last_words = {fold(name).split()[-1]: number for number, name in months}
        named = {word: number for word, number in last_words.items() if word.isalpha()}
        short = {word[:3]: number for word, number in named.items()}
        # Spreadsheets cut names to three letters, which may leave two months alike.
        short = {start: n for start, n in short.items() if {named[w] for w in named if w[:3] == start} == {n}}
        found.append(_Language(code, short | named, frozenset(fold(" ".join(weekdays)).split())))
    return found
