"""The conclusion from the test of the slope."""

from grader.sentences.answer import Answer, Judgement, Judgements, weigh
from grader.sentences.rubrics.shared import claims_of_cause, context
from grader.sentences.words import Found, Word, Words, present


def conclusion(answer: Answer) -> Judgements:
    words, is_significant = answer.words, answer.truth.is_significant
    compare = _comparison(answer)
    evident, lacking = _evidence(words)
    rejected = [word for word in words.tagged("REJECT") if not word.negator]
    kept = [
        *words.denied("REJECT"),
        *words.affirmed("RETAIN|ACCEPT ~2 NULL", "NULL ~2 RETAIN|ACCEPT", "ftr|dnr"),
    ]
    claim = _claim(answer, evident or rejected, lacking)
    if claim.state == "false" and (rejected or kept):  # what it says of evidence is then charged to the claim
        evident = lacking = []
    found, not_found = [*rejected, *evident], [*kept, *lacking]
    right, wrong = (found, not_found) if is_significant else (not_found, found)
    answer.doubt("It may decide on the wrong hypothesis", words.find("REJECT|RETAIN ~2 ALTERNATIVE"))
    answer.suspect("It speaks of a chance", words.tagged("CHANCE"))
    return {
        "compare": compare,
        "decision": weigh(right, wrong, words.tagged("SHOW|NULL|RELATION!=")),
        "claim": claim,
        "context": context(answer),
    }


def _comparison(answer: Answer) -> Judgement:
    words, right, wrong = answer.words, list[Word](), list[Word]()
    levels = words.label(
        [*answer.exactly("alpha"), *words.tagged("ALPHA"), *words.find("<|> a")[1::2]], "LEVEL"
    )
    words.label(
        [n for n in words.tagged("NUMBER!LEVEL") if answer.fit(n, "p_value") or _bounds_p(answer, n)], "P"
    )
    answer.take_as_pure(words.tagged("NUMBER"))
    answer.allow(words.tagged("P|LEVEL"))
    if levels:
        for change in words.tagged("UP|DOWN|HIGH|LOW|reach"):
            if compared := _compared(words, change):
                is_below, evidence = compared
                (right if is_below == answer.truth.is_significant else wrong).extend(evidence)
    return weigh(right, wrong, words.tagged("P|LEVEL") if words.tagged("P") else ())


def _bounds_p(answer: Answer, number: Word) -> bool:
    """Whether a number is a true bound on the p-value and is below α, as in software's "p < 0.001"."""
    if not (number.amount and answer.words.before(number, "<", 1)):
        return False
    return answer.truth.value("p_value") < number.amount.value < answer.truth.value("alpha")


def _compared(words: Words, change: Word) -> tuple[bool, Found] | None:
    """Whether this word puts p below α, if it compares the two."""
    first = words.before(change, "P|LEVEL", 12, crosses_clauses=True)
    second = words.after(change, "P|LEVEL", 5, crosses_clauses=True)
    if first is None:
        return None
    if second is None:
        if (
            change.has("X|Y|HIGH|LOW|reach")
            or words.before(change, "X|Y", 3)
            or words.after(change, "X|Y|NUMBER|LINEAR|with", 3)
        ):
            return None
        # As in "p does not reach α: it is lower".
        first = words.before(change, "P", 12, crosses_clauses=True) or first
    elif first.has("LEVEL") and second.has("LEVEL"):
        first = words.before(change, "P", 20, crosses_clauses=True) or first
    if second and first.has("LEVEL") == second.has("LEVEL"):
        return None
    if change.has("HIGH|LOW") and not words.after(change, "THAN|as", 1):
        return None
    is_below = change.has("DOWN|LOW") != first.has("LEVEL")
    return is_below != bool(change.negator), present(first, change, second, change.negator)


def _evidence(words: Words) -> tuple[Found, Found]:
    """The words that say that there is evidence, and those that say that there is not."""
    lacking = [*words.denied("EVIDENCE|ENOUGH|SIGNIFICANT"), *words.affirmed("INSUFFICIENT|INSIGNIFICANT")]
    lacking += words.find(
        "EVIDENCE is|was NOT ~1 ENOUGH|STRONG",
        "EVIDENCE isnt|wasnt ~1 ENOUGH|STRONG",
        "EVIDENCE ~1 lacking",
        "little|WEAK EVIDENCE",
        "too ~2 to ~1 SIGNIFICANT",
    )
    clauses = {word.clause for word in lacking}
    return [word for word in words.affirmed("EVIDENCE|SIGNIFICANT") if word.clause not in clauses], lacking


def _claim(answer: Answer, found: Found, lacking: Found) -> Judgement:
    words, is_significant = answer.words, answer.truth.is_significant
    if false := _overclaims(answer):
        # "That does not mean that there is no relationship" is a caution.
        is_denied = any(word.negator and word.negator not in false for word in false)
        is_cautious = is_denied or any(words.before(word, "mean|MIGHT", 6) for word in false)
        return Judgement("unsure" if is_cautious else "false", false)
    linear = [*words.tagged("LINEAR"), *words.find("POSITIVE|NEGATIVE SLOPE")]
    if words.tagged("SLOPE|RELATION"):
        linear += words.find("NONZERO", "NOT|different|differ ~2 ZERO")
    if not linear:
        return weigh(maybe=words.tagged("RELATION|SLOPE|ALTERNATIVE|X|Y"))
    lacking = [*lacking, *words.denied("SHOW")]
    if not (lacking or found or is_significant):
        return Judgement("unsure", linear)
    return Judgement("false" if bool(lacking) == is_significant else "earned", [*lacking, *linear])


def _overclaims(answer: Answer) -> Found:
    """The words that claim proof, a cause, no relationship at all, or the wrong direction."""
    words = answer.words
    answer.allow(words.denied("PROVE"))
    false = [
        *words.affirmed("PROVE|ALWAYS", "ACCEPT ~2 NULL", "NULL ~2 ACCEPT|true"),
        *claims_of_cause(answer),
    ]
    false += words.find(
        "no|not|isnt|arent LINEAR|RELATION", "no|not|isnt|arent A|any LINEAR|RELATION", "UNRELATED"
    )
    for found in words.matches("SLOPE ~8 is|=|equal ZERO", "SLOPE ~8 is equal to ZERO", "ZERO SLOPE"):
        if not words.before(found[0], "REJECT|NULL|hypothesis", 5, crosses_clauses=True):
            false += found
    if answer.truth.is_significant:
        falls = answer.truth.value("slope") < 0
        false += words.tagged("POSITIVE" if falls else "NEGATIVE")
        answer.suspect("It may have the direction wrong", words.find("Y ~2 UP" if falls else "Y ~2 DOWN"))
    return false
