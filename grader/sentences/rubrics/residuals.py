"""One residual, and their standard deviation."""

from grader.sentences.answer import Answer, Judgement, Judgements, weigh
from grader.sentences.changes import sign_of, variable_of
from grader.sentences.rubrics.shared import context, value_of
from grader.sentences.words import Found, Word, Words, first_with, present

_FITTED = "PREDICT|LINE|say"
_MEAN = "mean|average|avg"
# 1 if the actual value is put above the prediction, -1 if below, and 0 if that is not clear.
Side = tuple[int, Found]


def residual_sd(answer: Answer) -> Judgements:
    words = answer.words
    amounts = words.label(answer.stating("residual_sd", "Y"), "AMOUNT")
    as_x = [] if amounts else _given_as_x(answer, "residual_sd")
    from_mean = (
        [] if words.tagged(f"{_FITTED}|residual") else words.find(f"from|around|about|THAN ~3 {_MEAN}")
    )
    typical = [word for word in words.tagged("TYPICAL!OWN") if word not in from_mean]
    every = [
        *words.affirmed("ALWAYS", "BOUND ~1 AMOUNT"),
        *words.find("NOT *8 more|ever ~2 AMOUNT", "never ~3 AMOUNT"),
    ]
    answer.suspect("It may be about the slope", words.find("SLOPE", "EACH EXTRA"))
    answer.suspect("It may be about every case", words.find("each|every|all ~2 Y|PREDICT|point"))
    return {
        "amount": value_of(answer, "residual_sd", amounts or as_x, []),
        "typical": weigh(typical, every, words.tagged("ABOUT|BOUND|most|standard|expect|should")),
        "error": _error(words, from_mean),
        "context": _context(answer, as_x),
    }


def _error(words: Words, from_mean: Found) -> Judgement:
    """Whether the answer speaks of a distance, either way, between the actual and the predicted value."""
    errors = words.tagged("ERROR!X|Y") or words.find("ERROR ~4 by")
    apart = words.find(
        "APART!OWN",
        "NUMBER ~2 from",
        "AMOUNT ~1 of",
        "UP|DOWN|CHANGE ~1 or ~1 UP|DOWN|CHANGE",
        "| ACTUAL|PREDICT",
    )
    fitted = words.tagged(_FITTED)
    one_way = [] if words.find("OVER|UNDER ~1 or") else words.tagged("OVER|UNDER")
    if not errors and not apart:
        one_way += words.find("AMOUNT ~2 UP|DOWN ~1 THAN", "AMOUNT ~1 above|below")
    is_found = (fitted and (errors or apart)) or first_with("residual|resid|error|miss", errors)
    if is_found and not one_way:
        return weigh([*errors, *apart, *fitted], from_mean)
    return weigh(wrong=[*from_mean, *one_way], maybe=[*errors, *apart, *fitted])


def _given_as_x(answer: Answer, quantity: str) -> Found:
    """The numbers that are the right size, but are in x's unit."""
    return [number for number in answer.stating(quantity, "X", is_signed=False) if variable_of(number) == "X"]


def _context(answer: Answer, as_x: Found) -> Judgement:
    words = answer.words
    swapped = words.find("PREDICT from|using ~1 Y!OF_NUMBER")
    if not words.find("ACTUAL ~2 Y"):
        swapped += words.find("ACTUAL ~1 X!OF_NUMBER|LETTER")
    answer.suspect("It may be about the wrong variable", swapped)
    # A variable such as distance shares its name with the words for an error.
    words.label([word for word in words.tagged("APART|ERROR|LINE") if word.has("Y")], "LOOSE")
    return context(answer, "Y", as_x)


def residual(answer: Answer) -> Judgements:
    words = answer.words
    amounts = words.label(answer.stating("residual", "Y", is_signed=False), "AMOUNT")
    at = words.label([number for number in answer.stating("at", "X") if number not in amounts], "AT")
    as_x = [] if amounts else [number for number in _given_as_x(answer, "residual") if number not in at]
    amount = value_of(answer, "residual", amounts or as_x, at, is_signed=False)
    if not amounts and answer.stating("observed", "Y") and (predicted := answer.stating("prediction", "Y")):
        amount = Judgement("unsure", predicted)  # it leaves the subtraction to the reader
    named = words.matches("PREDICT|ACTUAL NUMBER!AMOUNT|AT")
    mixed_up = [
        n for kind, n in named if not answer.fit(n, "prediction" if kind.has("PREDICT") else "observed", "Y")
    ]
    answer.suspect("It may mix up the actual and the predicted value", mixed_up)
    return {"amount": amount, "side": _side(answer), "context": _context(answer, as_x)}


def _side(answer: Answer) -> Judgement:
    words, sign = answer.words, 1 if answer.truth.value("residual") > 0 else -1
    sides = _sides(words)
    if sides and sides[0][0] == -sign and -sign in answer.truth.signs("residual"):
        sign = -sign  # as a rounded equation has it

    def saying(wanted: int) -> Found:
        return [word for side, found in sides if side == wanted for word in found]

    right, wrong, unclear = saying(sign), saying(-sign), saying(0)
    answer.suspect(
        "It is not clear which way it compares them", [w for w in unclear if words.after(w, "THAN", 4)]
    )
    answer.suspect(
        "It may be about a change", words.find("rose|fell|drop|increase|decrease|gain|lost by AMOUNT")
    )
    against = words.tagged("NEGATIVE" if sign > 0 else "POSITIVE")
    for number in (word for word in words.tagged("AMOUNT") if word.has("SIGNED")):
        if sign > 0 or words.after(number, "UP|DOWN", 2) or words.before(number, "by", 1):
            against.append(number)
    answer.suspect("Its sign may contradict its words", against)
    hints = words.tagged("UP|DOWN|CHANGE|HIGH|LOW|EXTRA|SIGNED|POSITIVE|NEGATIVE|THAN|beat!differ")
    return weigh(right, wrong, [*unclear, *hints])


def _sides(words: Words) -> list[Side]:
    sides = [(-1 if word.has("OVER") else 1, [word]) for word in words.tagged("OVER|UNDER")]
    for found in words.matches("too ~1 HIGH|LOW|UP|DOWN"):
        fitted = words.before(found[0], _FITTED, 12, crosses_clauses=True)
        is_of_the_line = fitted and not words.before(found[0], "ACTUAL", 4)
        side = -1 if found[-1].has("HIGH|UP") else 1
        sides.append((side if is_of_the_line else 0, found))
    for change in words.tagged("UP|DOWN|beat|short|extra!X|+"):
        if not words.next_is(change, "AT") and not words.before(change, "too", 2):
            sides.append(_compared(words, change))
    return [(side, found) for side, found in sides if found]


def _compared(words: Words, change: Word) -> Side:
    """The side that a comparison gives, as in "3 more than predicted" and "it predicted 3 more than was sold"."""
    sign = 1 if change.has("beat|extra") else -1 if change.has("short") else sign_of(change)
    than = words.after(change, "THAN", 7)
    standard = first_with(f"{_FITTED}|ACTUAL|{_MEAN}", words.following(than or change, 9))
    subject = words.before(change, f"{_FITTED}|ACTUAL", 10)
    needs_than = change.has("more|less|extra") or (
        change.text.endswith("er") and not change.has("over|under")
    )
    is_compared = than or not needs_than or words.next_is(change, "of|that|to")
    if standard and standard.has(_FITTED) and is_compared:
        has_actual = words.before(change, "ACTUAL|residual", 14, crosses_clauses=True)
        return (0 if subject and subject.has("PREDICT") and not has_actual else sign), [change, standard]
    if subject and subject.has(_FITTED) and (than or standard):
        return -sign, present(subject, change, standard)
    is_comparison = than or words.before(change, "AMOUNT", 3) or words.after(change, "AMOUNT", 2)
    return 0, [change] if is_comparison else []
