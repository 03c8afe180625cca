"""Reads an answer that should be the equation of a line."""

import re
from functools import lru_cache

from grader.answers.parsing.arithmetic import CONSTANT, UNIT, Form, evaluate, negative
from grader.answers.parsing.coefficients import VALUE, labelled_line
from grader.answers.parsing.numbers import number_in
from grader.answers.parsing.numerals import MARK, Masked, mask
from grader.answers.parsing.refusals import refuses
from grader.answers.parsing.tidying import tidy
from grader.answers.parsing.unreadable import SEVERAL_ANSWERS, UNREADABLE, Unreadable
from grader.answers.parsing.variables import VariableNames, with_variables
from grader.answers.parsing.wording import undecorated
from grader.answers.parsing.working import with_mixed_numbers
from grader.answers.readings import Candidates, Figure, NotMeaningful, Numbers, Reading, Vocabulary
from grader.solver.exact import ZERO, round_to

LONGEST_WORDING = 500
NO_LINE = "Your answer does not give the equation of a line."

_MISSING = Figure(ZERO, 0)
_NEEDS_NO_CLEARING = re.compile(r"(?:y ?= ?)?[-+\d x]*(?:\.\d[-+\d x]*)*")
_STATISTIC = re.compile(rf"(?<![a-z])(?:r2?|n|s|rmse) ?[=:] ?{VALUE}(?! ?[-+*/a-z] ?[-+]| ?[-+*/]|[a-z])")
_ERROR_TERM = re.compile(r" ?\+ ?(?:e|ε|error|epsilon|residual)i?$")
_DOMAIN = re.compile(rf"(?:\bfor )?{VALUE} ?[<≤] ?x ?[<≤] ?{VALUE}")
_TIMES_SIGN_FOR_X = re.compile(rf"(?<={MARK})\*(?= ?\+|$)")
_BREAK = re.compile(r"[,;:\n→]|\.(?: |$)|\b(?:so|where|with|is|or|because|since)\b")
_SPOKEN = {"plus": "+", "minus": "-", "times": "*"}


def line_in(text: str, words: Vocabulary) -> Reading:
    masked = mask(text if _NEEDS_NO_CLEARING.fullmatch(text) else undecorated(_with_symbols(text, words)))
    equations = _equations(
        masked.shape, words.notation, words.x_name, words.y_name, words.x_unit, words.y_unit
    )
    if not equations:
        reading = number_in(text, words)
        if isinstance(reading, NotMeaningful):
            return reading
        raise Unreadable(NO_LINE)
    *earlier, final = [_coefficients(equation, masked) for equation in equations]
    for line in earlier:
        if not all(map(_agree, line, final)):
            raise Unreadable(SEVERAL_ANSWERS)
    return Numbers(final)


def _with_symbols(text: str, words: Vocabulary) -> str:
    """Names with digits or signs in them, such as "0-60 time", would be taken for arithmetic."""
    for symbol, name in (("x", tidy(words.x_name)), ("y", tidy(words.y_name))):
        if re.search(r"[a-z]", name) and re.search(r"[^a-z ]|\b(?:is|or|with)\b", name):
            text = re.sub(rf"(?<![a-z]){re.escape(name)}(?![a-z])", symbol, text)
    return text


@lru_cache(maxsize=2048)
def _equations(shape: str, notation: str, *described: str) -> tuple[str, ...]:
    """Every equation stated, in terms of X and Y; none if the answer is a refusal or has no numbers."""
    if len(shape) > LONGEST_WORDING:
        raise Unreadable(UNREADABLE)
    names = VariableNames(*described)
    shape = re.sub(r"\b(?:plus|minus|times)\b", lambda word: _SPOKEN[word[0]], shape.replace("~", "="))
    shape = _TIMES_SIGN_FOR_X.sub("x", _DOMAIN.sub(";", _STATISTIC.sub(";", shape)))
    labelled, rest = labelled_line(shape, names, notation)
    rest = re.sub(r"\((?:[ ;,]|rounded|to)*\)", "", rest)  # brackets whose note has been cleared
    clauses = [clause.strip(" =") for clause in _BREAK.split(rest)]
    stated = [clause for clause in clauses if re.search(rf"{MARK}|^y ?= ?-?x$", clause)]
    remarks = ";".join(clause for clause in clauses if clause not in stated)
    if refuses(remarks) or re.search(r"\b(?:not?|cannot)\b|n't", rest):
        if labelled or any(re.search(rf"{MARK} ?\*?x", clause) for clause in stated):
            raise Unreadable("Your answer gives an equation and also seems to reject it.")
        return ()
    equations = [each for clause in stated for each in _chain(_ERROR_TERM.sub("", clause))]
    return tuple(with_variables(each, names) for each in ([labelled] if labelled else []) + equations)


def _chain(clause: str) -> list[str]:
    """The equations of "y = 0.24(x - 123.7) + 55.4 = 0.24x + 25.712", or of "speed = y = ..."."""
    sides = clause.split("=")
    if len(sides) == 1 and not re.search(r"[a-z]", clause):
        raise Unreadable(NO_LINE)
    if len(sides) <= 2:
        return [clause]
    if re.search(MARK, sides[0]) or not re.search(MARK, sides[-1]):
        raise Unreadable(UNREADABLE)
    return [f"{sides[0]}={side}" for side in sides[1:] if re.search(MARK, side)]


def _coefficients(equation: str, masked: Masked) -> tuple[Candidates, Candidates]:
    lines = [_solved(form) for form in evaluate(with_mixed_numbers(equation, masked), masked)]
    if "X" not in equation and lines[0][1].places is None:  # "y = 0.24 + 25.7" has lost its x
        raise Unreadable(NO_LINE)
    if len(lines) == 1:
        return (lines[0][0],), (lines[0][1],)
    slopes, intercepts = zip(*lines, strict=True)
    return tuple(dict.fromkeys(slopes)), tuple(dict.fromkeys(intercepts))


def _solved(form: Form) -> tuple[Figure, Figure]:
    """The slope and the intercept of a form that equals zero."""
    scale = form["Y"].value
    if not scale:
        raise Unreadable(NO_LINE)

    def moved(figure: Figure) -> Figure:
        if scale == UNIT.value:
            return negative(figure)
        return figure if scale == -1 else Figure(-figure.value / scale, None)

    return moved(form.get("X", _MISSING)), moved(form.get(CONSTANT, _MISSING))


def _agree(earlier: Candidates, final: Candidates) -> bool:
    return any(
        last.value == (each.value if last.places is None else round_to(each.value, last.places))
        for each in earlier
        for last in final
    )
