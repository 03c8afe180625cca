"""Comparing names and identifiers as people and spreadsheets write them."""

import re
import unicodedata

from rapidfuzz import fuzz

from grader.course.roster.headers import fold

SIMILAR = 80  # out of 100: one slip in a short name, or two in a long one


def strict(identifier: str) -> str:
    return " ".join(unicodedata.normalize("NFC", identifier).casefold().split())


def loose(identifier: str) -> str:
    """The identifier without the zeros that a spreadsheet drops from a number or adds to it."""
    number = re.fullmatch(r"#?0*(\d+?)([.,]0+)?", identifier)
    return number[1] if number else strict(identifier)


def name_key(name: str) -> str:
    return " ".join(sorted(fold(name).split()))


def code_key(code: str) -> str:
    return re.sub(r"[\s\-–]", "", code).upper()


def are_similar(first: str, second: str) -> bool:
    """Whether one name could be the other with a slip, or with a middle name left out."""
    fewer, more = sorted((set(fold(name).split()) for name in (first, second)), key=len)
    if fewer and fewer <= more:
        return True
    if re.findall(r"\d+", first) != re.findall(r"\d+", second):
        return False
    as_written = fuzz.ratio(fold(first), fold(second))
    return max(as_written, fuzz.ratio(name_key(first), name_key(second))) >= SIMILAR


def are_unrelated(first: str, second: str) -> bool:
    """Whether the names share no word and are not similar. False where either is unknown."""
    if not (first and second):
        return False
    return set(fold(first).split()).isdisjoint(fold(second).split()) and not are_similar(first, second)
