"""The share of the variation that the line explains."""

from grader.sentences.amounts import Fit
from grader.sentences.answer import Answer, Judgement, Judgements, weigh
from grader.sentences.changes import head_of, variable_of
from grader.sentences.rubrics.shared import claims_of_cause, context
from grader.sentences.words import Found, Word, Words, present
from grader.solver.exact import HALF


def r_squared(answer: Answer) -> Judgements:
    words = answer.words
    amounts = words.label(answer.stating("r_squared"), "AMOUNT")
    answer.take_as_pure(words.tagged("NUMBER"))
    _label_the_rest(answer)
    variation, of_x = [], []
    for word in words.tagged("VARIATION"):
        named = _what_varies(words, word)
        if named is None or variable_of(named) != "X":
            variation += present(word, named)
        elif words.before(word, "NUMBER", 8):
            of_x += [word, named]
    swapped = [] if variation else of_x
    of_cases = [] if variation else words.find("OF_THE_TIME", "NUMBER ~3 point|dot|data|case|prediction")
    if answer.truth.value("r_squared") < HALF:
        answer.suspect("It gives another share in words", words.tagged("most|majority!REST_OF_IT"))
    answer.suspect("It may be a share of something else", words.find("VARIATION ~2 PREDICT"))
    counted = words.matches("AMOUNT ~1 of ~1 FOREIGN")
    answer.suspect(
        "It may count cases", [found[-1] for found in counted if not words.after(found[-1], "VARIATION", 3)]
    )
    if not words.find("VARIATION ~6 Y", "Y VARIATION"):
        answer.suspect("It may have the variables the wrong way round", words.find("Y ~1 EXPLAIN ~2 AMOUNT"))
    explained = _explained(answer, has_variation=bool(variation or of_x))
    # It may be explained "by the line", and then x need not be named.
    needs_x = explained.state == "earned" and (words.tagged("X") or not words.tagged("LINE|LINEAR"))
    return {
        "amount": _share(answer, amounts),
        "variation": weigh(variation, [*swapped, *of_cases], words.tagged("different|why|range")),
        "explained": explained,
        "context": context(answer, "XY" if needs_x else "Y", swapped),
    }


def _label_the_rest(answer: Answer) -> None:
    """Tags each clause that is about the share which is not explained."""
    words = answer.words
    rest = [n for n in answer.stating("unexplained") if words.in_clause_of(n, "REST|UNEXPLAINED|NOT|leave")]
    answer.allow(rest)
    starts = [*rest, *words.find("the REST", "REST NUMBER|is|could|may|might"), *words.tagged("UNEXPLAINED")]
    if words.tagged("AMOUNT"):
        clauses = {word.clause for word in starts if not words.in_clause_of(word, "AMOUNT")}
    else:
        clauses = {word.clause for word in rest}
    answer.allow(words.label((word for word in words if word.clause in clauses), "REST_OF_IT"))


def _what_varies(words: Words, word: Word) -> Word | None:
    """The name of the variable that varies, as in "the variation in the car's price" and "price variation"."""
    if word.text in ("vary", "varies", "differ", "differs"):
        return words.before(word, "X|Y", 3)
    if not words.next_is(word, "in|of|between|among"):
        return words.before(word, "X|Y", 1)
    for other in words.following(word, 7):
        if other.has("NAME|LETTER") and other.has("X|Y"):
            return head_of(words, other)
        if other.has("EXPLAIN|UNKNOWN|MEASURE|is|are|can|by"):
            break
    return None


def _share(answer: Answer, amounts: Found) -> Judgement:
    words = answer.words
    if amounts:
        return Judgement("earned", answer.with_units(amounts))
    stated = words.tagged("NUMBER!REST_OF_IT|SPELLED")
    lacks_its_sign = [
        n for n in stated if answer.fit(n, "percent_explained") and not words.next_is(n, "OF_NUMBER")
    ]
    near = [
        n for n in answer.stating("r_squared", fit=Fit.NEAR) if n not in answer.stating("r", is_signed=False)
    ]
    if lacks_its_sign or near:
        return Judgement("unsure", [*lacks_its_sign, *near])
    return weigh(wrong=stated) if len(stated) == 1 else weigh(maybe=words.tagged("NUMBER!one"))


def _explained(answer: Answer, has_variation: bool) -> Judgement:
    words = answer.words
    explained = words.affirmed("EXPLAIN!REST_OF_IT")
    denied = [
        *words.denied("EXPLAIN!REST_OF_IT"),
        *words.tagged("UNEXPLAINED!REST_OF_IT"),
        *claims_of_cause(answer),
    ]
    if explained and not words.tagged("X|LINE|LINEAR|RELATION|EITHER|it"):
        return Judgement("unsure", explained)
    hints = (
        "AFFECT|BECAUSE|PREDICT|LINE|X|depend|cover|by|from" if has_variation else "depend|cover|determine"
    )
    return weigh(explained, denied, words.tagged(f"{hints}!REST_OF_IT"))
