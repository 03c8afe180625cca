"""The confidence interval for the slope."""

from grader.sentences.amounts import ONE
from grader.sentences.answer import Answer, Judgement, Judgements, weigh
from grader.sentences.changes import sign_of
from grader.sentences.rubrics.shared import context, suspect_swap
from grader.sentences.steps import changes_beside, is_rate, label_rates, steps_in, swapped_step
from grader.sentences.words import Found, Word, Words
from grader.solver.exact import Number

_ENDS = ("slope_low", "slope_high")


def interval(answer: Answer) -> Judgements:
    words = answer.words
    answer.take_as_pure(words.label(answer.exactly("confidence"), "LEVEL"))
    amounts, steps = label_rates(answer, *_ENDS), steps_in(answer)
    swapped = [
        *swapped_step(steps),
        *words.find("SLOPE ~2 X ~1 on|against ~1 Y", "predict ~1 X ~1 from ~1 Y"),
    ]
    sizes = {step.size for step in steps if step.letter == "X" and step.size} or {ONE}
    suspect_swap(answer)
    answer.suspect("It may claim too much", words.find("must", "SLOPE is ZERO", "either AMOUNT"))
    return {
        "confident": _confident(words),
        "bounds": _bounds(answer, amounts, sizes),
        "parameter": _parameter(answer),
        "context": context(answer, swapped=swapped),
    }


def _confident(words: Words) -> Judgement:
    stated = words.matches("LEVEL ~3 CONFIDENT", "CONFIDENT ~3 LEVEL")
    right = [word for found in stated if not words.next_is(found[-1], "INTERVAL") for word in found]
    if not right and words.find("LEVEL ~4 interval ~6 contain|capture|include"):
        return Judgement("unsure", words.tagged("LEVEL"))  # "95% of such intervals" explains the level
    shares = words.affirmed("LEVEL ~1 OF_THE_TIME", "LEVEL %|percent of", "LEVEL OUTSIDE|out ~1 NUMBER")
    wrong = [word for word in shares if not any(word.clause == other.clause for other in right)]
    wrong += [*words.affirmed("CHANCE"), *words.find("NUMBER!LEVEL|AMOUNT % CONFIDENT")]
    return weigh(right, wrong, words.tagged("LEVEL|CONFIDENT|MIGHT"))


def _bounds(answer: Answer, amounts: Found, sizes: set[Number]) -> Judgement:
    words = answer.words
    for center, _, margin in words.matches("NUMBER ~1 ± NUMBER"):
        if center in answer.stating("slope", "Y") and margin in answer.stating("slope_margin", "Y"):
            return Judgement("earned", [center, margin])
    ends = [[n for n in amounts if any(is_rate(answer, n, end, size) for size in sizes)] for end in _ENDS]
    if not all(ends) or len(amounts) < 2:
        stated = words.tagged("NUMBER!LEVEL|STEP|SPELLED|ZERO")
        others = (number for number in stated if number not in amounts)
        is_near = any(
            answer.fit(n, end, "Y", False, size) for n in others for size in (*sizes, ONE) for end in _ENDS
        )
        is_plain = (
            len(stated) == 2 and len({number.amount.measure for number in stated if number.amount}) == 1
        )
        return weigh(wrong=stated) if is_plain and not is_near else weigh(maybe=stated)
    return _signs(answer, ends[0][0], ends[1][-1])


def _signs(answer: Answer, low: Word, high: Word) -> Judgement:
    """An end's sign is on the number, or in a word such as "falls"."""
    words = answer.words
    of_x, of_y = changes_beside(words, [low, high])
    answer.allow([*of_x, *words.denied("UP|DOWN THAN")])
    of_y = [word for word in of_y if not (word.has("<|>|≤|≥") or word.negator or words.next_is(word, "THAN"))]
    of_y = [word for word in of_y if not (word.has("up") and words.next_is(word, "to"))]
    evidence, is_right = [*answer.with_units([low, high]), *of_y], True
    for number, end in zip((low, high), _ENDS, strict=True):
        change = _change_for(words, number, of_y)
        if number.has("SIGNED") and change and change.has("DOWN"):
            return Judgement("unsure", evidence)  # "falls by -2"
        sign = -1 if number.has("SIGNED") else sign_of(change) if change else 1
        is_right &= sign in answer.truth.signs(end)
    if any(word.has("DOWN") for word in of_x):
        return Judgement("unsure", evidence)
    is_plain = len(set(map(sign_of, of_y))) == 1 if of_y else not words.tagged("STEP|NEGATIVE")
    return Judgement("earned" if is_right else "false" if is_plain else "unsure", evidence)


def _change_for(words: Words, number: Word, changes: Found) -> Word | None:
    """The word that gives a number's direction: just after it ("3 fewer"), else the last before, else the next."""
    for word in words.following(number, 3):
        if word in changes:
            return word
        if word.has("NUMBER|to|or|and"):
            break
    earlier = [word for word in changes if word.index < number.index]
    return earlier[-1] if earlier else next(iter(changes), None)


def _parameter(answer: Answer) -> Judgement:
    words = answer.words
    everyone = words.find("POPULATION", "for|across|of|among|in|over all|everyone|everybody|every")
    of_sample = [word for word in words.affirmed("SAMPLE") if " " in word.text]
    of_sample += words.affirmed("SAMPLE ~2 SLOPE")
    of_sample = [word for word in of_sample if words.in_clause_of(word, "LEVEL|AMOUNT")]
    answer.allow(words.denied("SAMPLE"))
    if slope := words.tagged("SLOPE") or words.tagged("STEP"):
        right = [*everyone, *slope[:1]] if everyone and not of_sample else []
        # Some schemes take "the mean change" for the population's.
        return weigh(right, of_sample, words.tagged("TYPICAL|all|whole|entire|everyone|everybody"))
    other = words.find("mean|average ~3 Y", "correlation|intercept")
    if words.tagged("UP|DOWN|CHANGE|EACH"):
        return weigh(maybe=[*everyone, *other])
    return weigh(wrong=other, maybe=everyone)
