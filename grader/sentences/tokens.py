"""Splitting an answer into words, numbers and signs, each with its place in what was typed."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from grader.answers.parsing.tidying import tidy

_TOKEN = re.compile(
    r"""(?P<number>
            (?: [1-9]\d{0,2} (?:,\d{3}){1,6} (?:\.\d{1,20})? (?!\d)   # 1,785.5
              | \d{1,20} , \d{1,20} (?![.\d])                         # 0,35
              | (?: \d{1,20} | (?<![^\W\d]) ) [.·] \d{1,20}           # 1.785 or .05
              | \d{1,20} (?! rd\b | \d ) )
            (?: e [-+−]? \d{1,2} \b                                   # 1.7e-6
              | \ ?[x×*]\ ?10 (?: \^\(?[-+−]?\d{1,2}\)? | [⁻⁺]?[⁰¹²³⁴-⁹]{1,2} ) )? )
      | [-+−]ve\b | \b[wb]/(?:[cow]\b)? | <= | >= | => | -+> | != | =/= | \+/- | >> | <<
      | \b[a-z]{1,2} \^ [23]\b | \w+ (?: ['’\u0302] \w* )*
      | \S | \n""",
    re.VERBOSE | re.IGNORECASE,
)
_SPELLINGS = {">>": ">", "<<": "<", "-→": "→"}


class Token(NamedTuple):
    text: str  # in small letters, without accents or apostrophes
    start: int
    end: int
    is_number: bool = False


def tokens_of(typed: str) -> Iterator[Token]:
    for found in _TOKEN.finditer(typed):
        text = found[0] if found[0] == "\n" else _tidied(found[0])
        if text:
            yield Token(text, found.start(), found.end(), bool(found["number"]))


@lru_cache(maxsize=8192)
def _tidied(text: str) -> str:
    if unicodedata.normalize("NFC", text.lower()) == "ŷ":
        return "ŷ"
    plain = tidy(text).lower().removesuffix("'s").replace("'", "")
    return _SPELLINGS.get(plain, plain.replace("^", "") if plain[0:1].isalpha() else plain)  # r², m³


def words_in(text: str) -> list[str]:
    return [token.text for token in tokens_of(text) if token.text.strip() not in ("", "-")]
