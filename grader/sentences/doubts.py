"""The reasons for which an answer is left to the instructor, whatever its rubric."""

from grader.sentences.amounts import Fit
from grader.sentences.answer import Answer, Doubt, Judgements
from grader.sentences.grammar import jumbled
from grader.sentences.words import Found, Word, Words, first_with

MOST_UNKNOWN = 2  # words, in an answer that has every component in words that are known
MOST_POINTS = 100  # whose x a student is taken to be quoting
# What a student may quote in passing, by the variable in whose unit it is.
_QUOTED = {
    "X": ("at", "x_min", "x_max"),
    "": ("n", "r", "r_squared"),
    "Y": ("slope", "intercept", "prediction", "observed", "y_min", "y_max"),
}
_CLAIMS = "UP|DOWN|LINEAR|RELATION|STRONG|WEAK|POSITIVE|NEGATIVE|AMOUNT|EXPLAIN|SLOPE|CONFIDENT|between"
_ON_TOPIC = "RELATION|LINE|PREDICT|RANGE|SCATTERED|NOT|point|dot|r|plot|graph"
_ADJECTIVES = "STRONG|MODERATE|WEAK|POSITIVE|NEGATIVE|LINEAR"
_EVERY = "all|any|every|everyone|everybody|anyone"
MOST_IN_CLAUSE, FEWEST_IN_CLAIM = 30, 5
_SUBJECTS = "X|Y|NUMBER|LINE|SLOPE|PREDICT|r"
_STAND_ALONE = ("verdict", "reason")


def doubts_about(answer: Answer, judgements: Judgements, is_full: bool) -> list[Doubt]:
    """An answer is marked down only if every word of it is known."""
    words = answer.words
    evidence = {word for judgement in judgements.values() for word in judgement.words}
    understood = evidence | answer.understood

    def unexplained(found: Found) -> Found:
        return [word for word in found if word not in understood]

    contradictions = [word for found in judgements.values() if found.is_contradiction for word in found.words]
    doubts = [
        Doubt("It may contradict itself", contradictions),
        Doubt("It may deny what it says", [*_retractions(words), *unexplained(_negations(words, evidence))]),
        Doubt("Its words may be out of order", jumbled(words)),
        *(doubt for doubt in answer.doubts if is_full or not doubt.bars_only_full_credit),
    ]
    unknown = words.tagged("UNKNOWN")
    if is_full:
        unknown = unexplained(unknown) if len(unexplained(unknown)) > MOST_UNKNOWN else []
        numbers = [n for n in unexplained(words.tagged("NUMBER!SPELLED")) if not _is_quoted(answer, n)]
        doubts += [
            Doubt("It may claim too much", unexplained(_sweeping(words))),
            Doubt("It goes on to say more", _afterthought(words, judgements)),
            Doubt("A word may be meant in another sense", _out_of_place(words, judgements)),
            Doubt("It has a number that is not known", numbers),
            Doubt("It has a unit that is not the problem's", _strange_units(answer)),
        ]
    return [doubt for doubt in (*doubts, Doubt("Some of its words are not known", unknown)) if doubt.words]


def _afterthought(words: Words, judgements: Judgements) -> Found:
    """An inference that follows the answer proper. That is where a misconception usually shows."""
    firsts = (min(word.clause for word in found.words) for found in judgements.values() if found.words)
    complete = max(firsts, default=0)
    for start in words.tagged("SO|BECAUSE!→|then"):
        rest = words.following(start, MOST_IN_CLAUSE)
        if start.clause > complete and len(rest) >= FEWEST_IN_CLAIM and first_with(_SUBJECTS, rest):
            return [start, *rest]
    return []


def _retractions(words: Words) -> Found:
    afterthoughts = [
        word
        for word in words.tagged("not")
        if word.index and not words.preceding(word, 1, crosses_clauses=True) and words.ends_clause(word)
    ]
    return [*words.tagged("RETRACT"), *afterthoughts]


def _negations(words: Words, evidence: set[Word]) -> Found:
    """The negations that bear on the evidence or on a claim, and any "not" that stands alone."""
    found = []
    for negator in words.tagged("NOT"):
        denied = [word for word in words.following(negator, 8) if word.negator is negator]
        matters = any(word.has(_CLAIMS) or (word in evidence and not word.has("X|Y")) for word in denied)
        if matters or (not denied and not negator.has("nothing|none|nowhere|nobody")):
            found.append(negator)
    return found


def _out_of_place(words: Words, judgements: Judgements) -> Found:
    """The evidence for any component that rests only on a word like the "strong" of "a strong brand"."""
    found: Found = []
    for name, judgement in judgements.items():
        others = {word.clause for other, j in judgements.items() if other != name for word in j.words}
        is_judged = judgement.state == "earned" and name not in _STAND_ALONE
        if is_judged and all(_is_out_of_place(words, word, others) for word in judgement.words):
            found += judgement.words
    return found


def _is_out_of_place(words: Words, word: Word, clauses_with_evidence: set[int]) -> bool:
    if word.has(_ADJECTIVES) and words.next_is(word, "FOREIGN!STORY"):
        return True
    on_topic = [other for other in words.in_clause_of(word, _ON_TOPIC) if other is not word]
    is_apart = word.clause not in clauses_with_evidence and not on_topic
    return is_apart and not word.has("X|Y|NUMBER") and bool(words.in_clause_of(word, "FOREIGN!STORY"))


def _is_quoted(answer: Answer, number: Word) -> bool:
    if number.has("ZERO|ONE") or number.text in answer.naming.story.tags:
        return True
    if any(answer.fit(number, name, letter) for letter, names in _QUOTED.items() for name in names):
        return True
    xs = [(x, x) for x, _ in answer.truth.points[:MOST_POINTS]]
    return number.amount is not None and number.amount.fit(xs, answer.scale("X")) == Fit.RIGHT


def _sweeping(words: Words) -> Found:
    """Words of certainty, and those that start a general rule of the student's own."""
    rules = words.find(
        f"SO|BECAUSE ~2 {_EVERY}",
        f"{_EVERY} ~8 will",
        "ONLY|will ~5 exact",
        "SO ~3 EXTREME ~1 any",
        "can ever",
    )
    return [
        *words.affirmed("ALWAYS|PROVE|MULTIPLY!double|twice"),
        *(word for word in rules if word.has("ever") or (word.has(f"{_EVERY}|exact") and not word.negator)),
    ]


def _strange_units(answer: Answer) -> Found:
    """Units that are not the problem's, as in an hourly wage of "$24 per day", and "5 standard deviations"."""
    units = answer.words.find("EACH MEASURE!STEP|Y_UNIT|GRAMMAR|PLAIN")[1::2]
    unknown = answer.words.find("AMOUNT UNKNOWN|SPREAD")[1::2]
    return [
        *unknown,
        *(unit for unit in units if answer.naming.measures[unit.text] not in answer.naming.mentioned),
    ]
