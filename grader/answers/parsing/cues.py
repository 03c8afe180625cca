"""The words with which students say that a prediction can, or cannot, be trusted."""

from enum import Enum, auto
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA


class Cue(Enum):
    TRUSTED = auto()  # a verdict: "meaningful"
    DISTRUSTED = auto()  # "meaningless"
    SUPPORTED = auto()  # a reason, which another reason may outweigh: "within range"
    UNSUPPORTED = auto()  # "extrapolation"
    NEEDED = auto()  # says nothing until negated: "can't predict"
    NEGATION = auto()
    UNSURE = auto()


_WORDS = {
    Cue.TRUSTED: """meaningful meaningfully reliable reliably valid appropriate reasonable trustworthy
        sensible accurate accurately useful usable safe safely realistic dependable fine ok okay""",
    Cue.DISTRUSTED: """meaningless unreliable invalid inappropriate inaccurate useless impossible nonsense
        nonsensical pointless unpredictable dne nm risky dangerous questionable dubious doubtful misleading
        illogical irrelevant implausible caution cautious cautiously careful warning beware""",
    Cue.SUPPORTED: """significant significance within inside interpolation interpolating interpolate
        interpolated intrapolation""",
    Cue.UNSUPPORTED: """extrapolation extrapolating extrapolate extrapolated exterpolation outside beyond
        insignificant uncorrelated""",
    Cue.NEEDED: """predict predicted prediction predictable estimate estimated determine determined
        calculated computed use used trust trusted rely relied possible sense meaning exist apply good
        correlation correlated relationship association""",
    Cue.NEGATION: """not non no never nor neither cannot cant couldnt shouldnt wouldnt wont mustnt dont
        doesnt didnt isnt arent wasnt unable without hardly nto nt nit mot noot nott""",
    Cue.UNSURE: """idk dunno unsure uncertain unlikely sure know whether unless either understand forgot
        skip help undefined calculator me""",
}
_CUES = {word: cue for cue, words in _WORDS.items() for word in words.split()}
_LONG_WORDS = [word for word, cue in _CUES.items() if len(word) >= 7 and cue is not Cue.NEGATION]
_LOOKALIKES = frozenset(["causation", "reasonably", "earning", "warming", "leaning"])


@lru_cache(maxsize=4096)
def cue_of(word: str) -> Cue | None:
    """Long words may be misspelt. One that is as near to opposite cues is UNSURE."""
    if word.startswith("un") and _CUES.get(word[2:]) is Cue.TRUSTED:
        return Cue.DISTRUSTED
    if word in _CUES or len(word) < 6 or word in _LOOKALIKES:
        return _CUES.get(word)
    slips = 1 if len(word) < 9 else 2 if len(word) < 12 else 3
    near = process.extract(word, _LONG_WORDS, scorer=OSA.distance, score_cutoff=slips)
    cues = {_CUES[spelling] for spelling, distance, _ in near if distance == near[0][1]}
    return Cue.UNSURE if len(cues) > 1 else next(iter(cues), None)
