"""Reads an answer that should be an interval."""

import re

from grader.answers.parsing.asides import without_context
from grader.answers.parsing.numbers import number_in
from grader.answers.parsing.numerals import MARK, Masked, mask
from grader.answers.parsing.refusals import refuses
from grader.answers.parsing.units import check_units, hide_own_words
from grader.answers.parsing.unreadable import Unreadable
from grader.answers.parsing.wording import check_symbols, check_wording, implies_negative, undecorated
from grader.answers.parsing.working import value_of
from grader.answers.readings import Candidates, Figure, NotMeaningful, Numbers, Reading, Vocabulary

NO_INTERVAL = "Your answer could not be read as a lower and an upper end."

Ends = tuple[Candidates, Candidates]

_LEVEL = re.compile(
    r"""(?<![\d.,]) (?:80|9\d(?:\.\d)?) [ ]? (?:%|percent)
        (?: [ ]sure | (?=[ ](?:conf|pred|[cp]\.?i\b|certain|interval)) )  # 95% confident
    | (?<=lower[ ]) 9\d(?:\.0)?% (?=[ ]?[=:]?[ ]?-?\.?\d)                 # Excel's "Lower 95%"
    | (?<=upper[ ]) 9\d(?:\.0)?%
    | \b at[ ]9\d%""",
    re.VERBOSE,
)
_DOTS = re.compile(r"(?<=\d) ?\.{2,3} ?(?=-?\d)")
_END = rf"((?:[-+] ?)?{MARK}(?:/{MARK})?)"
_UNIT = r"(?: {0,2}(?!x\b)[a-zU°/]++){0,3}? {0,2}"
_NAMED = r"(?: (?:bound|limit|end))? ?(?:[=:]|is)? ?"
_LOWER = rf"\b(?:lower|lwr|low|lb|ll|min){_NAMED}{_END}"
_UPPER = rf"\b(?:upper|upr|high|ub|ul|max){_NAMED}{_END}"
_MIDDLE = r" ?[a-zα-ωU][\w |]{0,30}"
_RISING = (
    re.compile(rf"{_LOWER}[a-zU ,;\n]*?{_UPPER}"),
    re.compile(rf"{_END}{_UNIT}[<≤]{_MIDDLE}[<≤] ?{_END}"),  # 1.2 < slope < 3.4
    re.compile(rf"(?:between )?{_END}{_UNIT}(?:[,;\n]|to|through|and|&|→) ?{_END}"),
    re.compile(rf"{_END}{_UNIT}(?:(?<! )-|- ){_END}"),  # "1.2 -3.4" may be two numbers
    re.compile(rf"(?<=\(){_END} {_END}(?=\))"),  # (1.2 3.4)
)
_FALLING = (
    re.compile(rf"{_UPPER}[a-zU ,;\n]*?{_LOWER}"),
    re.compile(rf"{_END}{_UNIT}[>≥]{_MIDDLE}[>≥] ?{_END}"),
)
_MARGIN = re.compile(rf"{_END}{_UNIT}(?:±|\+ ?-) ?({MARK}(?: ?\* ?{MARK}|\({MARK}\))?)")  # 2.3 ± 2.1(0.5)
_TIGHT_PAIR = re.compile(r"(?<![\w)])\( ?([-\d.,]+) ?\)|^([-\d.,]*\.[-\d.,]*)$")  # (1.2,3.4) or 1.2,3.4


def interval_in(text: str, words: Vocabulary) -> Reading:
    plain = _DOTS.sub(" to ", _LEVEL.sub("", text)).replace("∈", " in ")
    plain = undecorated(hide_own_words(plain, words))
    masked = mask(_TIGHT_PAIR.sub(_spaced, plain))
    if refuses(masked.shape):
        return _refusal(text, words)
    check_units(masked.shape, words)
    try:
        return Numbers(_ends(masked.shape, masked))
    except Unreadable:
        return Numbers(_ends(without_context(masked, words.at, refusal=False), masked))


def _refusal(text: str, words: Vocabulary) -> NotMeaningful:
    try:
        reading = number_in(text, words)
    except Unreadable:  # the caution stands, though the interval beside it is not one number
        return NotMeaningful()
    return reading if isinstance(reading, NotMeaningful) else NotMeaningful()


def _spaced(pair: re.Match[str]) -> str:
    """Puts a space after the one comma in "(1.2,3.4)" that leaves a number on each side."""
    inside = pair[1] or pair[2]
    halves = [(inside[: comma.start()], inside[comma.end() :]) for comma in re.finditer(",", inside[:100])]
    possible = [both for both in halves if all(map(_is_number, both))]
    if len(possible) != 1 or (pair[2] and _is_number(inside)):
        return pair[0]
    return "({}, {})".format(*possible[0])


def _is_number(text: str) -> bool:
    try:
        masked = mask(text)
        return re.fullmatch(f"-?{MARK}", masked.shape) is not None and bool(value_of(masked.shape, masked))
    except Unreadable:
        return False


def _ends(shape: str, masked: Masked) -> Ends:
    work, equals, result = shape.rpartition("=")
    if equals and re.search(r"±|\+-", work) and re.search(MARK, result):  # "2.3 ± 1.1 = (1.2, 3.4)"
        shape = result
    for pattern in (_MARGIN, *_RISING, *_FALLING):
        if (found := pattern.search(shape)) and not re.search(MARK, rest := shape.replace(found[0], ";")):
            _check_rest(rest)
            first, second = (value_of(end.replace("(", "*("), masked) for end in found.groups())
            if pattern is _MARGIN:
                return _around(first, second)
            return _in_order(second, first) if pattern in _FALLING else _in_order(first, second)
    raise Unreadable(NO_INTERVAL)


def _check_rest(rest: str) -> None:
    check_symbols(rest)
    check_wording(re.sub(r"(?<=;) ?[a-z]+", "", rest))  # the last end's unit has been checked
    if implies_negative(rest) or re.search(r"\bor\b|-[ (]*;|; ?x\b", rest):
        raise Unreadable(NO_INTERVAL)


def _in_order(lower: Candidates, upper: Candidates) -> Ends:
    if min(each.value for each in lower) > max(each.value for each in upper):
        raise Unreadable("The lower end of your interval is above its upper end.")
    return lower, upper


def _around(centres: Candidates, margins: Candidates) -> Ends:
    if centres[0].percent != margins[0].percent:
        raise Unreadable("It is not clear what the percentage in your interval is a percentage of.")

    def end(centre: Figure, margin: Figure, sign: int) -> Figure:
        places = None if centre.places is None or margin.places is None else max(centre.places, margin.places)
        return Figure(centre.value + sign * margin.value, places, centre.percent)

    lower, upper = (tuple(end(c, m, sign) for c in centres for m in margins) for sign in (-1, 1))
    return lower, upper
