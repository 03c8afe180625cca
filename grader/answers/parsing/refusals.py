"""Whether the words of an answer refuse to predict, with negations understood."""

import re
from collections.abc import Iterator
from functools import lru_cache

from grader.answers.parsing.cues import Cue, cue_of
from grader.answers.parsing.numerals import MARK
from grader.answers.parsing.unreadable import SEVERAL_ANSWERS, Unreadable

UNCLEAR = "It is not clear whether your answer stands by a result or rejects it."

_DATA = r"(?:(?:the|our|my|this|of|observed|given|original|sample|x|U)[ -]){0,4}"
_RANGE = rf"{_DATA}(?:range|domain|scope|bounds?|data|interval)\b"
# Phrases, each rewritten as the single cue that it amounts to.
_PHRASES = [
    (re.compile(pattern), cue)
    for pattern, cue in (
        (r"(?<=[a-z])'(?=[a-z])", ""),
        (r"\b(no[tn])[-_]?(?=mean|sign|rel|valid)", r"\1 "),
        (r"\b(mean(?:ing)?)[ -](ful+|less)\b", r"meaning\2"),
        (r"\bsig\b", "significant"),
        # The weather is outside too, and an x between the observed values is "not in the data".
        (
            (
                rf"(?:degrees?|U|{MARK}) outside(?= ?(?:$|[.,;)]))|\bnot in (?:the )?(?:data|"
                r"table)\b(?!s?[ -](?:range|set))"
            ),
            "unsure",
        ),
        (r"\b(?:less|least) (?=reliabl|accura|trustw|certain|dependabl|meaningf|valid|precise)\w+", "risky"),
        (r"\bunlikely to be\b|\bnot (?:as|so)\b", "not"),
        (r"\b(?:what|whats|why|how)\b[^?]{0,80}\?", "unsure"),
        (r"\bextrap\b", "extrapolation"),
        (rf"\b(?:out[ -]?(?:of|side)[ -]|past |exceeds |above |below ){_RANGE}|\btoo far\b", "outside"),
        (rf"\bin {_RANGE}|(?<=not )(?:between |in \()-?{MARK}(?: and)?", "within"),
        (r"\bn/a\b|(?:extrap\w+|outside) ?[?:] ?no\b(?! [a-z])", "unsure"),
        (
            r"\b(?:cant|cannot|shouldnt|mustnt|dont|never|(?:can|should|must|do) not) (?:be )?extrap\w+",
            "invalid",
        ),
        (
            r"\b(?:bad|poor) (?:prediction|estimate|idea)|\bgrain of salt|\b(?:correlation|r) is too weak",
            "risky",
        ),
        (r"\bno(?= (?:it|its|this|that|the|you|we|i|x|r|U|not|cant|cannot|outside)\b)", "no,"),
        (r"\b(cant|cannot)(?= (?:it|its|x|outside)\b)", r"\1,"),
        (r"\bno need\b", "not"),
    )
]
_CLAUSE_BREAK = re.compile(
    r"[,;:.!?()\n=→]| - |\b(?:because|bc|cuz|cause|since|so|as|due|but|and|which|therefore|thus|hence)\b"
)
_CONTRAST = re.compile(r"\b(?:but|however|although|though|except|despite)\b")
_ALTERNATIVE = re.compile(rf"{MARK}[^,;]{{0,20}}\bor\b(?! {MARK})|\bor (?:about |maybe )?-?{MARK}")
_OPPOSITE = {
    Cue.TRUSTED: Cue.DISTRUSTED,
    Cue.DISTRUSTED: Cue.TRUSTED,
    Cue.SUPPORTED: Cue.UNSUPPORTED,
    Cue.UNSUPPORTED: Cue.SUPPORTED,
    Cue.NEEDED: Cue.DISTRUSTED,
}


@lru_cache(maxsize=2048)
def refuses(shape: str) -> bool:
    """Raises Unreadable if the words contradict each other, or negate something unknown."""
    for pattern, cue in _PHRASES:
        shape = pattern.sub(cue, shape)
    said = {cue for clause in _CLAUSE_BREAK.split(shape) for cue in _cues_in(clause)}
    refusal = bool(said & {Cue.DISTRUSTED, Cue.UNSUPPORTED})
    if Cue.UNSURE in said or (refusal and Cue.TRUSTED in said):
        raise Unreadable(UNCLEAR)
    if refusal and _ALTERNATIVE.search(shape):
        raise Unreadable(SEVERAL_ANSWERS)
    if not refusal and (Cue.NEGATION in said or _CONTRAST.search(shape)):
        raise Unreadable(UNCLEAR)
    return refusal


def _cues_in(clause: str) -> Iterator[Cue]:
    """The cues once negations are applied. A negation that finds no cue is yielded itself."""
    negated = False
    previous: Cue | None = None  # what the last negation applied to
    for word in re.findall(r"[a-z]+", clause):
        cue = cue_of(word)
        if word == "or" and previous:  # "not meaningful or reliable"
            negated = True
        elif cue is Cue.NEGATION:
            negated = word == "nor" or not negated
        elif cue is Cue.UNSURE:
            yield cue
        elif cue and negated:
            yield _OPPOSITE[cue]
            negated, previous = False, cue
        elif cue and not (previous and cue is Cue.TRUSTED):  # "can't predict reliably" has one negation
            yield cue
    if negated:
        yield Cue.NEGATION
