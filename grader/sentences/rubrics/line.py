"""The slope and the intercept."""

from grader.sentences.amounts import ONE
from grader.sentences.answer import Answer, Judgement, Judgements, weigh
from grader.sentences.changes import sign_of, variable_of
from grader.sentences.rubrics.shared import context, hedge, suspect_remark_on_fit, suspect_swap, value_of
from grader.sentences.steps import Step, changes_beside, is_rate, label_rates, steps_in, swapped_step
from grader.sentences.words import Found, Word, Words


def slope(answer: Answer) -> Judgements:
    amounts, steps = label_rates(answer, "slope"), steps_in(answer)
    answer.suspect(
        "It may not be about a change",
        answer.words.find("MULTIPLY", "UP|DOWN to AMOUNT", "UP|DOWN to ABOUT AMOUNT"),
    )
    suspect_swap(answer)
    suspect_remark_on_fit(answer)
    swapped = swapped_step(steps)
    return {
        "amount": _change_in_y(answer, amounts),
        "per-unit": _per_unit(answer, amounts, [step for step in steps if step.letter == "X"], swapped),
        "context": context(answer, swapped=swapped),
        "predicted": hedge(answer),
    }


def _per_unit(answer: Answer, amounts: Found, steps: list[Step], swapped: Found) -> Judgement:
    """A step of another size is right if the amount is scaled to it."""
    right, wrong = [], [*swapped]
    for step in steps:
        if step.size is None:
            continue
        if any(is_rate(answer, amount, "slope", step.size) for amount in amounts):
            right += step.words
        elif step.size == 1:
            right += [] if amounts else step.words
        elif amounts or any(answer.fit(word, "slope", "X", is_signed=False) for word in step.words):
            wrong += step.words
    sizes = [ONE, *(step.size for step in steps if step.size)]
    spare = [
        amount for amount in amounts if not any(is_rate(answer, amount, "slope", size) for size in sizes)
    ]
    answer.suspect("It has a number that is not known", spare)
    return weigh(right, wrong, answer.words.tagged("EACH|ONE|UNIT|EXTRA|X_UNIT"))


def _change_in_y(answer: Answer, amounts: Found) -> Judgement:
    words = answer.words
    if not amounts:
        if near := [n for n in words.tagged("NUMBER!STEP") if answer.fit(n, "slope", "Y", False, ONE)]:
            return Judgement("unsure", near)
        others = words.tagged("NUMBER!STEP|ONE")
        return (
            weigh(wrong=others) if len(others) == 1 and not others[0].has("SPELLED") else weigh(maybe=others)
        )
    of_x, of_y = changes_beside(words, [*amounts, *words.tagged("STEP")])
    answer.allow(of_x)
    evidence = [*answer.with_units(amounts), *of_y]
    said = _sign_in_words(of_x, default=1) * _sign_of_change(words, amounts, of_y)
    truth = 1 if answer.truth.value("slope") > 0 else -1
    is_guessed = not of_y and not amounts[0].has("SIGNED")
    if not said or (is_guessed and said != truth):
        return Judgement("unsure", evidence)
    return Judgement("earned" if said == truth else "false", evidence)


def _sign_in_words(changes: Found, default: int = 0) -> int:
    """The sign that these words give, or 0 if they disagree. "Loses 3 more" is a fall."""
    signs = {sign_of(word) for word in changes if not word.has("more")} or set(map(sign_of, changes))
    return 0 if len(signs) > 1 else next(iter(signs), default)


def _sign_of_change(words: Words, amounts: Found, changes: Found) -> int:
    signed = [amount for amount in amounts if amount.has("SIGNED")]
    if not changes:
        if words.tagged("CHANGE!change|Δ|δ"):
            return 0
        return -1 if signed else int(bool(words.find("AMOUNT ~3 EACH|EXTRA")))
    sign = _sign_in_words(changes)
    # "Decreases by -2" says two things, but "the slope is -2, so it falls by 2" says one.
    is_doubled = any(change.clause == amount.clause for change in changes for amount in signed)
    return 0 if (signed and sign > 0) or (is_doubled and signed == amounts) else sign


def intercept(answer: Answer) -> Judgements:
    words = answer.words
    amounts = words.label([n for n in answer.stating("intercept", "Y") if not n.has("ZERO")], "AMOUNT")
    at_zero = [
        *_zero_of(words, "X"),
        *words.find("NOT ~4 X", "X|EITHER ~1 nothing|none|free|null", "NONE_OF!Y"),
    ]
    swapped = [] if at_zero else _zero_of(words, "Y")
    suspect_swap(answer)
    suspect_remark_on_fit(answer)
    elsewhere = [] if at_zero else [n for n in words.tagged("NUMBER!ZERO|AMOUNT") if variable_of(n) == "X"]
    steps = (step.words for step in steps_in(answer) if step.letter == "X" and step.words[0].has("EACH"))
    as_slope = [word for step in steps if words.in_clause_of(step[0], "UP|DOWN") for word in step]
    answer.suspect("It may be about a change", words.find("UP|DOWN ~2 AMOUNT", "AMOUNT ~1 UP|DOWN!X"))
    answer.suspect(
        "It may take the prediction for an observation", words.find("measured|recorded|observed ~3 AMOUNT")
    )
    if amounts and at_zero:  # students go on to say that it makes no sense
        answer.allow(word for word in words.tagged("NOT") if not words.in_clause_of(word, "AMOUNT"))
    of_the_data = [] if at_zero else words.find("EXTREME!start|end", "average|mean ~2 X!ZERO")
    maybe = words.tagged("ZERO|NOT|X|start|begin|initial|first|before|base|origin|cross")
    maybe += words.tagged("FOREIGN!STORY")
    return {
        "amount": value_of(answer, "intercept", amounts, elsewhere),
        "at-zero": weigh(at_zero, [*swapped, *as_slope, *elsewhere, *of_the_data], maybe),
        # An answer that never says what x is has lost that mark, and is not charged again for not naming x.
        "context": context(answer, "XY" if at_zero else "Y", swapped),
        "predicted": hedge(answer),
    }


def _zero_of(words: Words, letter: str) -> Found:
    """The words that put a variable at zero, as in "0 hours" and "the age is zero"."""
    found = []
    for zero in words.tagged("ZERO"):
        earlier = words.before(zero, "X|Y!AMOUNT", 6, crosses_clauses=True)
        is_its_value = earlier and words.before(zero, "is|are|was|were|be|=|equal|of|to|at", 1)
        later = _named_after(words, zero)
        subject = (
            earlier if is_its_value and not (later and later.has("OF_NUMBER|NUMBER")) else later or earlier
        )
        if subject and variable_of(subject) == letter:
            found += [zero, subject]
    return found


def _named_after(words: Words, number: Word) -> Word | None:
    for word in (number, *words.following(number, 4)):
        if word.has("X|Y!AMOUNT"):
            return word
        if word is not number and not word.has("EITHER|MEASURE|UNIT|of|the"):
            break
    return None
