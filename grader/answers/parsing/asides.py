"""Numbers that an answer mentions without offering them: the question's x, the data's range, r."""

import re

from grader.answers.parsing.numerals import MARK, Masked
from grader.solver.exact import ZERO, Number

_N = rf"-?{MARK}"
_UNIT = r"(?:[ ]{0,2}[a-zU]+)?"  # U stands for one of the problem's own words
_SPAN = rf"{_N}{_UNIT}[ ]?(?:to|and|through|-|,)[ ]?{_N}"  # 480 feet to 880
_RANGE = re.compile(
    rf"""\b (?:range|domain|data|values|outside|within|inside|beyond|between|from) \b
        [a-zU :=(]{{0,24}} {_SPAN}                    # outside the heights 480 to 880
    | \b (?:range|domain) [ ] (?:of[ ])? \({MARK}\)  # range (480,880), which was masked as one numeral
    | {_SPAN} {_UNIT} [ ]range                       # the 480-880 foot range
    | \( {_SPAN} \)                                  # (480 to 880)
    """,
    re.VERBOSE,
)
_LIMIT = re.compile(  # "more than the observed 880"
    rf"""\b (?:than|max\w*|min(?:imum)?|largest|smallest|highest|lowest|up[ ]to|beyond|above|below|past|exceeds) \b
    (?: [ ]{{1,2}} (?:the|of|is|was|only|observed|data|value|x|U) \b ){{0,5}}
    [ =(]{{1,3}} {_N}""",
    re.VERBOSE,
)
_COMPARISON = re.compile(rf"(?:{_N} ?)?(?:[<>≤≥] ?{_N}|[<>≤≥])|\|")  # "950 > 880", or a bar of |r|
_TEST = re.compile(
    rf"""(?<![a-z]) (?:r2?|p|p[- ]value|n|t|df|alpha|α|cv|critical(?:[ ]value|[ ]r)?|correlation) \|?
        [ ]? (?:=|:|is|of|\()? [ ]? (?:only[ ])? {_N}       # r is only 0.31
    | \b at[ ] (?:the[ ])? {MARK} (?=[ ]level|[ ]sig|$)     # at the 5% level
    """,
    re.VERBOSE,
)
_SUBJECT = re.compile(  # the 950 of "950 feet is far outside"
    rf"{_N}(?={_UNIT} (?:is|lies|falls) (?:\w+ )?(?:out|beyond|within|inside|in|too)(?:side)?\b)"
)
_ONE_MORE = re.compile(
    rf"""(?: \b (?:per|each|every|additional|extra) [ ]             # for each 1 foot
      | \b increases? [ ] (?:by|of) [ ] (?=.*{MARK}.*{MARK})       # x increases by 1, if a number follows
    ) ({MARK})""",
    re.VERBOSE,
)
# What leads up to a value of x: "at", "x =", "when the height is".
_INTRODUCED = r"(?:\b(?:at|for|when|x[ ]?=|x[ ]is|(?:when|for|at|if)[ ][a-zU ]{1,30}(?:is|of|=))[ ]?)"
_CALL = re.compile(rf"(?<![a-z])((?:y1?|f|U) ?)\((?:x ?= ?)?{_N}{_UNIT}\)(?= ?(?:=|is\b|:))")  # y(800) =
_DASH_AFTER_WORD = re.compile(r"(?<=[a-z]{5}) ?-+ ")  # "not meaningful - 950 is too far"
_POINT = re.compile(rf"\(({_N}) ?[,;] ?({_N})\)")
_PLACED = re.compile(
    rf"""({_N}) {_UNIT} [ ] (?:is|lies|falls) [ ]between[ ] {_SPAN}  # 800 lies between 480 and 880
    | {_N} [ ]?[<≤][ ]? ({_N}) [ ]?[<≤][ ]? {_N}                    # 480 < 800 < 880
    """,
    re.VERBOSE,
)
# A number that is neither called y nor a term of any arithmetic. Each example is an 800 that does not match.
_LONE = re.compile(
    rf"""(?<![-+*/^]) (?<![-+*/^][ ])                  # 0.065 * 800
    (?<!{MARK}\() (?! (?<={MARK}[ ]\() {_N} \) )       # 0.065(800), 0.065 (800)
    (?<!\by=) (?<!\by[ ]=[ ])                          # y = 800
    ({_INTRODUCED})? ({_N})
    (?! \)?[ ]?[+*/^] | -{MARK} | [ ]-[ ]{MARK} )      # 800 * 0.065, 800 - 5
    """,
    re.VERBOSE,
)


def without_reasons(shape: str, at: Number | None) -> str:
    """Drops the numbers with which a refusal is argued. Where no x is asked about, r may be the answer."""
    for pattern in (_RANGE, _LIMIT, _SUBJECT if at is None else _TEST, _COMPARISON):
        shape = pattern.sub(" ; ", shape)
    return shape


def without_context(masked: Masked, at: Number | None, refusal: bool) -> str:
    """The shape without the question's x (0 for an intercept), the range it lies in, or "for each 1 foot"."""

    def equals(signed_mark: str, value: Number) -> bool:
        target = -value if signed_mark[0] == "-" else value
        return any(figure.value == target for figure in masked.candidates(signed_mark[-1]))

    def unless_x(lone: re.Match[str]) -> str:
        beside_more = refusal or len(masked.numerals) > 1
        is_x = lone[1] or (at is not None and beside_more)
        return " ; " if is_x and equals(lone[2], x) else lone[0]

    x = ZERO if at is None else at
    shape = _CALL.sub(r"\1", _DASH_AFTER_WORD.sub("; ", masked.shape) if refusal else masked.shape)
    shape = _POINT.sub(lambda point: point[2] if equals(point[1], x) else point[0], shape)
    shape = _ONE_MORE.sub(lambda step: " " if equals(step[1], Number(1)) else step[0], shape)
    shape = _PLACED.sub(lambda placed: " ; " if equals(placed[1] or placed[2], x) else placed[0], shape)
    if refusal:
        shape = without_reasons(shape, at)
    elif re.search(r"\b(?:range|domain|within|inside)\b", shape):
        shape = _RANGE.sub(" ; ", shape)
    if at is not None and re.search(r"\bsignificant\b", shape):
        shape = _TEST.sub(" ; ", shape)
    return _LONE.sub(unless_x, shape)
