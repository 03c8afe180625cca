"""One answer, and telling when two spellings are the same answer."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from grader.solver.exact import ZERO, Number

_PLAIN_NUMBER = re.compile(
    r"""([-+]? (?: \d{1,30} (?:[.,]\d{0,30})? | [.,]\d{1,30} )  # 12, 0.500, .5 or 0,5
         (?: e[-+]?\d\d? )? )                                   # 5e-05
        \ ? (%?)""",
    re.VERBOSE,
)
_SPACED_SIGN = re.compile(r" ?([-+=*/;()±]) ?")
_DECIMAL = re.compile(r"(?<![\d.])\d{0,12}\.\d{1,12}(?![\d.])")


class Answer(NamedTuple):
    text: str
    scan: int = 0  # the scanned page that it was read from
    unconfirmed: bool = False
    doubt: str = ""  # why it may not be what the student wrote
    penalty: Number = ZERO  # the share of its points lost for being late
    is_late: bool = False
    row: int = 0  # the submission that last sent it

    @property
    def is_blank(self) -> bool:
        return not (self.text or self.doubt)


BLANK = Answer("")
HANDWRITTEN = "(handwritten)"  # stands for a sentence on a scanned page, which is not read


@lru_cache(maxsize=4096)
def answer_key(text: str) -> str:
    """The same for an answer as it was typed and as a spreadsheet saves it: 0.760, .76, 0,76 and 76%.

    Spaces round signs, and a decimal's outer zeros, do not matter in longer answers either.
    """
    text = " ".join(text.casefold().replace("−", "-").split())
    if number := _PLAIN_NUMBER.fullmatch(text):
        value = Decimal(number[1].replace(",", "."))
        return str((value / 100 if number[2] else value).normalize())
    text = _SPACED_SIGN.sub(r"\1", text)
    return _DECIMAL.sub(lambda found: f"{Decimal(found[0]).normalize():f}", text)
