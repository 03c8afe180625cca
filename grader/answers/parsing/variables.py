"""Decides which of the words in an equation stand for x and which for y."""

import re
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from grader.answers.parsing.arithmetic import NOT_LINEAR
from grader.answers.parsing.numerals import MARK
from grader.answers.parsing.tidying import tidy
from grader.answers.parsing.unreadable import Unreadable
from grader.answers.readings import Vocabulary

UNKNOWN_NAMES = "It is not clear which parts of your equation stand for x and for y."

_WORD = r"[a-zα-ω][a-zα-ω\d_']*"
_WORDS = rf"{_WORD}(?:(?: |(?<=[a-z]{{2}})[-/.](?=[a-z]{{2}})){_WORD})*"
# A name, with any note on it: "y (speed)", "height (ft)".
_PHRASE = re.compile(rf"{_WORDS}(?: ?\({_WORDS}\))?")
_LINKS = {"of", "the", "in", "per", "a", "an", "at", "on", "to", "for", "and", "number"}
_PREDICTED = {"predicted", "estimated", "expected", "fitted", "pred", "hat"}
_NOT_A_NAME = re.compile(
    r"""\b (?: ln|log\d*|exp|sin|cos|tan|abs|squared?|cubed|root|pi  # functions
      | [xy][2-9]\d* | [xy]\d\d+ | xx | xy                          # powers and products: x2
      | [xy][ ]?bar | mean | [mab]x | [bβ][01]x? | slope | intercept  # a formula not yet filled in
      | hundred|thousand|[mb]illion|k|or|negative|over|than         # words that change a number
    ) \b""",
    re.VERBOSE,
)
_UNIT_OF_Y = re.compile(r"(X.*[^-+*/(= ]) ?(?:[Y?]|\([Y?]\))$")  # as in "0.065X + 0.465 stories"
# "p = 1.4 + 1.4m": one letter on the left, and one that multiplies a number on the right.
_IN_LETTERS = re.compile(
    rf"(?P<y>[a-z]) ?= ?(?P<before>[-+ ]*(?:{MARK}[-+ ]+)?{MARK} ?\*? ?)(?P<x>[a-df-z])"
    rf"(?P<after>(?:[-+ ]*[-+] ?{MARK})?)"
)
_CONSTANTS = {"m", "a", "b", "c", "e", "i", "r", "r2", "β"}


@dataclass(frozen=True, slots=True)
class VariableNames:
    """The words of the two variables."""

    x_name: str
    y_name: str
    x_unit: str
    y_unit: str

    def role(self, phrase: str) -> str | None:
        """X or Y, if the phrase is plainly nearer to one of them."""
        typed = _words(phrase)
        if typed[:1] == ["f"] or {"y", "y1", "yi"} & {*typed}:
            return "Y"
        if {"x", "x1", "xi"} & {*typed} and not _PREDICTED & {*typed}:
            return "X"
        as_x = _likeness(typed, self.x_name), _likeness(typed, self.x_unit)
        as_y = _likeness(typed, self.y_name), _likeness(typed, self.y_unit)
        return None if as_x == as_y else "X" if as_x > as_y else "Y"

    def check(self, phrase: str) -> None:
        own = _words(f"{self.x_name} {self.y_name} {self.x_unit} {self.y_unit}")
        if any(word not in own for word in _NOT_A_NAME.findall(phrase)):
            raise Unreadable(NOT_LINEAR)


def with_variables(equation: str, names: VariableNames) -> str:
    """The equation with X and Y for its names. An unknown name is y alone on the left, and x on the right."""

    def variable(phrase: re.Match[str]) -> str:
        names.check(phrase[0])
        if role := names.role(phrase[0]):
            return role
        if phrase[0] in _CONSTANTS:
            raise Unreadable(UNKNOWN_NAMES)
        return "?"

    if (letters := _IN_LETTERS.fullmatch(equation)) and _stand_by_position(letters["y"], letters["x"], names):
        return f"Y={letters['before']}X{letters['after']}"
    shown = _PHRASE.sub(variable, equation).strip()
    ends_in_a_word = re.search(r"[a-z]{2}\)?$", equation)
    equation = re.sub(r"^(?:\?|\(\?\)) ?=", "Y=", shown)
    if ends_in_a_word and (equation[0] == "Y" or "=" not in equation):
        equation = _UNIT_OF_Y.sub(r"\1", equation)
    if "=" not in equation:
        equation = f"Y={equation}"
    if re.match(rf"Y ?=.*{MARK}.*{MARK}", equation):
        equation = equation.replace("?", "X")
    if "?" in equation or equation.count("Y") != 1 or equation.count("X") > 1:
        raise Unreadable(UNKNOWN_NAMES)
    return equation


def _stand_by_position(left: str, right: str, names: VariableNames) -> bool:
    """Whether the left letter can be taken for y and the right for x: not if they suggest the reverse."""
    if left in (right, "x") or right == "y":
        return False
    return (names.role(left), names.role(right)) != ("X", "Y")


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", tidy(text))


def _likeness(typed: list[str], name: str) -> int:
    parts = [part for part in _words(name) if part not in _LINKS]
    return sum(_word_likeness(word, parts) for word in typed if word not in _LINKS or len(typed) == 1)


def _word_likeness(word: str, parts: list[str]) -> int:
    if word in parts:
        return 3
    if len(parts) > 1 and word in ("".join(parts), "".join(part[0] for part in parts)):
        return 3
    if any(len(part) > 3 and (part in word or OSA.distance(word, part) == 1) for part in parts):
        return 2
    return any(_abbreviates(word, part) for part in parts)


def _abbreviates(word: str, part: str) -> bool:
    """Whether the word is short for the part, as h, ht and hgt are for height."""
    letters = iter(part)
    return word[0] == part[0] and all(letter in letters for letter in word)


def in_x_and_y(text: str, words: Vocabulary) -> str:
    """With x and y for the problem's own letters, and for the logarithms that its line is fitted to."""
    own = {
        letter.lower(): usual for letter, usual in zip(words.letters, "xy", strict=True) if letter != usual
    }
    if own:
        text = re.sub(rf"(?<![a-z])[{''.join(own)}](?![a-z])", lambda letter: own[letter[0]], text)
    for letter, name, logarithm in zip("xy", (words.x_name, words.y_name), words.logs, strict=True):
        if logarithm:
            variable = rf"(?:{letter}(?:[ -]?hat|\^)?|{re.escape(tidy(name))})"
            text = re.sub(rf"{logarithm}(?:_?10)? ?(?:\( ?{variable} ?\)|{variable})", letter, text)
    return text


def left_unlogged(typed: str, words: Vocabulary) -> str:
    """The letter of a variable that an equation has as it stands, where the line is fitted to its logarithm."""
    if not any(words.logs):
        return ""
    unlogged = re.sub(r"(?:log|ln)(?:_?10)? ?\(? ?[a-z]", "", tidy(typed))
    for usual, letter, logarithm in zip("xy", words.letters, words.logs, strict=True):
        is_capital = letter.islower() and letter.upper() in typed  # as the sheet writes the logarithm
        bare = rf"(?<![a-z])[{usual}{letter.lower()}](?![a-z'′])"
        if logarithm and not is_capital and re.search(bare, unlogged):
            return letter
    return ""
