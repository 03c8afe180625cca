"""Finds the results among words and shown work, and checks that they are all one result."""

import re
from collections.abc import Iterator

from grader.answers.parsing.arithmetic import CONSTANT, evaluate
from grader.answers.parsing.numerals import MARK, MARKS, Masked
from grader.answers.parsing.unreadable import SEVERAL_ANSWERS, UNREADABLE, Unreadable
from grader.answers.parsing.wording import check_symbols
from grader.answers.readings import Candidates, Figure
from grader.solver.exact import round_to

_CLAUSE_BREAK = re.compile(r"[,;\n→]|\. |\b(?:so|because|since|but|and|or|which|then)\b")
_OPERATION = re.compile(rf"(?:[\w)]|{MARK}) ?[-+*/^] ?(?:[-(\w]|{MARK})|(?:{MARK}|\))\(|√")
_NEXT_LABEL = re.compile(rf"(?:{MARK}|\)) (?:[a-zβ]\d?|slope|intercept) ?$")  # the b of "a = -2 b = 3"
_FORMULA = re.compile(rf"{MARK} ?\*?x ?[-+] ?{MARK}|{MARK} ?[-+] ?{MARK} ?\*?x\b")  # 2x + 1 or 1 + 2x
# A stretch of arithmetic, or a lone number.
_RUN = re.compile(
    rf"""[-+(√] [-+(√ ]*+ {MARK} (?:[-+*/^()√ ]*{MARK})* \)*  # -(3 + 4)
    | {MARK} (?:[-+*/^()√ ]*{MARK})* \)*                     # 0.065(800) + 0.465
    """,
    re.VERBOSE,
)
_NUMBER_AND_NOTE = re.compile(rf"(-?{MARK}) \(([^()]*)\)?")
_MIXED_NUMBER = re.compile(rf"({MARK}) ({MARK})/({MARK})")
_NOT_ARITHMETIC = re.compile(
    rf"""{MARK} [ ]?-[ ]? {MARK} (?:-{MARK})?  # a range or a date: 50-55, 2027-03-01
    | {MARK}/{MARK}/{MARK}                    # a date
    | [-+] [ ]? [-+] .*                       # a doubled dash
    | -?{MARK} \({MARK}\)                     # a number with a note in brackets: 52.5(52)
    """,
    re.VERBOSE,
)
_LOOSE_END = re.compile(
    rf"""{MARK} \)? [ ]? [/(-]? [ ]? (?:x|y(?![ ]?$)) \b (?!-)  # a variable: 0.065x
    | {MARK} [ijezo] \b                                        # a letter typed for a digit: 5o
    | / [ ]? \(? {MARK}                                        # a sign with no number before it: /4
    | {MARK} (?:[ ]e|[ ]?[-/]) [ ]? $                          # or with none after it: 52 -
    """,
    re.VERBOSE,
)
_SUM_BEFORE_NAME = re.compile(rf"{MARK} ?[-+] ?\(?-?{MARK}\)?[ (]*[a-zU]")  # "4 + 0.31 height"
# In "slope - 0.24" the dash may be a minus sign or only a dash.
_DASH_OR_MINUS = re.compile(rf"\b(?!(?:is|of|about|be|approximately|to|by|was)\b)[a-zβU]+\d?(?:-| - ){MARK}")


def results_in(shape: str, masked: Masked) -> list[Candidates]:
    """Every value that the answer states. Work that leads to an equals sign is not one."""
    results = []
    for statement in _statements(shape):
        if _DASH_OR_MINUS.search(statement):
            raise Unreadable("It is not clear whether the dash in your answer is a minus sign.")
        for run in map(_balanced, _RUN.findall(statement)):
            noted = _NUMBER_AND_NOTE.fullmatch(run)
            results += [value_of(each, masked) for each in (noted.groups() if noted else [run])]
        prose = _RUN.sub(MARKS[0], statement)
        check_symbols(prose)
        if _LOOSE_END.search(prose) or _SUM_BEFORE_NAME.search(statement):
            raise Unreadable(UNREADABLE)
    return results


def value_of(run: str, masked: Masked) -> Candidates:
    if _NOT_ARITHMETIC.fullmatch(run):
        raise Unreadable(UNREADABLE)
    return tuple(form[CONSTANT] for form in evaluate(with_mixed_numbers(run, masked), masked))


def with_mixed_numbers(shape: str, masked: Masked) -> str:
    """Writes 1 1/2 as a sum."""

    def as_sum(mixed: re.Match[str]) -> str:
        whole, above, below = (masked.candidates(mark)[0] for mark in mixed.groups())
        proper = whole.places == above.places == below.places == 0 and above.value < below.value
        return f"({mixed[1]}+{mixed[2]}/{mixed[3]})" if proper else mixed[0]

    return _MIXED_NUMBER.sub(as_sum, shape) if "/" in shape else shape


def one_result(results: list[Candidates], may_be_rounded: bool) -> Candidates:
    """The last result, provided that the others restate it. After "52.465, so 52" both are on offer."""
    decimals = [result for result in results if result[0].places is not None]
    final = (decimals or results)[-1]
    for result in results:
        if not any(_restates(one, other, may_be_rounded) for one in result for other in final):
            raise Unreadable(SEVERAL_ANSWERS)
    offered: dict[object, Figure] = {}
    for result in (final, *decimals):
        for figure in result:
            offered.setdefault(figure.value, figure)
    return tuple(offered.values())


def _restates(one: Figure, other: Figure, may_be_rounded: bool) -> bool:
    return one.value == other.value or (may_be_rounded and (_rounds_to(one, other) or _rounds_to(other, one)))


def _rounds_to(fine: Figure, coarse: Figure) -> bool:
    return coarse.places is not None and round_to(fine.value, coarse.places) == coarse.value != 0


def _statements(shape: str) -> Iterator[str]:
    clauses = _CLAUSE_BREAK.split(shape)
    for number, clause in enumerate(clauses, start=1):
        *steps, last = clause.split("=")
        if not re.search(MARK, last) and any(_is_work(step) and re.search(MARK, step) for step in steps):
            raise Unreadable("Your answer shows work but no result.")
        yield from (step for step in steps if not _is_work(step))
        if number == len(clauses) or not _FORMULA.search(last):
            yield last


def _is_work(step: str) -> bool:
    return _OPERATION.search(step) is not None and not _NEXT_LABEL.search(step)


def _balanced(run: str) -> str:
    """Without the brackets that belong to the sentence."""
    while run.count("(") > run.count(")") and run.startswith("("):
        run = run[1:]
    while run.count(")") > run.count("(") and run.endswith(")"):
        run = run[:-1]
    return run
