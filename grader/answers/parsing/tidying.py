"""One spelling for everything that keyboards, phones and calculators spell in several ways.

Tidy text is lower case and has no private-use characters, so later steps can use both as markers.
"""

import re
import unicodedata
from functools import lru_cache

from grader.answers.parsing.latex import without_latex

_ALIKE = {
    "-": "−–—‒―‐‑﹣－➖˗¯",
    "+": "➕",
    "*": "×✕✖∗⨯",
    "·": "⋅∙•",
    "/": "÷⁄∕➗",
    "≈": "≅≃≐≒",
    "~": "∼",
    "'": "‘’′`´ʼ",
    '"': "“”″",
    "^": "ˆ",
    "e": "ᴇ",
    "β": "ß",
    ".": "٫。",
    "°": "º˚",
    "≤": "⩽",
    "≥": "⩾",
    "→": "⇒⟹⟶",
    " so ": "∴",
    "bar": "\u0304\u0305",
    "\n": "\r\v\f\x85\u2028\u2029",
    " ": "\t",
}
_PLAIN = {character: plain for plain, characters in _ALIKE.items() for character in characters}
_SPELLINGS = {
    "+/-": "±", "<=": "≤", ">=": "≥", "=>": "→", "->": "→", "!=": "≠", "=/=": "≠",
    "~=": "≈", "=~": "≈", "==": "=", "**": "^",
}  # fmt: skip
_SPELLING = re.compile("|".join(map(re.escape, _SPELLINGS)))
_ALREADY_TIDY = re.compile(r"(?>(?:[a-z0-9.,+-]++(?: ?= ?| )?)+)")
# Where a run of raised digits starts, as in 10⁻³, which is where a ^ belongs.
_SUPERSCRIPT = re.compile(r"(?<![ᴇeE])(?=[⁻⁺]?[⁰¹²³⁴-⁹])(?<![⁻⁺⁰¹²³⁴-⁹])(?<=\S)")
_RAISED_DECIMAL_POINT = re.compile(r"(?<![\d.])(\d+)·(\d++)(?![.^])")


def tidy(typed: str) -> str:
    text = typed.strip()
    if _ALREADY_TIDY.fullmatch(text):
        return text
    text = "".join(map(_plain, _SUPERSCRIPT.sub("^", text)))
    if "\\" in text or "{" in text:
        text = without_latex(text)
    text = re.sub(r"^\*\*([^*]+)\*\*$", r"\1", text)
    text = _SPELLING.sub(lambda spelling: _SPELLINGS[spelling[0]], text)
    text = _RAISED_DECIMAL_POINT.sub(r"\1.\2", text).replace("·", "*")
    return re.sub(r" ?\n\s*", "\n", re.sub(" {2,}", " ", text)).strip()


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    if character in _PLAIN:
        return _PLAIN[character]
    if character.isdecimal():
        return str(int(character))
    category = unicodedata.category(character)
    if category in ("Cf", "Mn", "Cc") and character != "\n":  # invisible marks, accents and hats
        return ""
    if category in ("Co", "Cs"):
        return "\N{REPLACEMENT CHARACTER}"
    parts = unicodedata.normalize("NFKD", character).lower()
    if parts == character or character == "≠":
        return character
    if "\u0338" in parts:  # a struck-out relation must not turn into the relation
        return "≠"
    return (" " if "⁄" in parts else "") + "".join(map(_plain, parts))  # 1½ is not 11/2
