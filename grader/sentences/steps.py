"""A change in y for a step in x, as a slope and its interval are stated."""

from typing import NamedTuple

from grader.sentences.amounts import ONE, Fit
from grader.sentences.answer import Answer
from grader.sentences.changes import head_of, subject_of, variable_of
from grader.sentences.words import Found, Word, Words, first_with
from grader.solver.exact import Number, power_of_ten

MOST_STEP_SIZES = 8  # numbers in an answer that are tried as the size of a step
_UNITS = "X_UNIT|Y_UNIT|UNIT"
_IN_A_STEP = "NUMBER|EXTRA|X|Y|EITHER|UNIT|MEASURE|more|less|fewer|full|whole|single|new"
_BETWEEN = "UP|DOWN|CHANGE|A|of|in|at|the|by|on|that|you|your|they|their"


class Step(NamedTuple):
    """A step in one variable, as in "for each extra year"."""

    letter: str  # of the variable that steps
    size: Number | None  # in that variable's unit; None where it has a unit, and none is given
    words: Found


def label_rates(answer: Answer, *quantities: str) -> Found:
    """Tags as AMOUNT each number that gives one of the quantities, per unit of x or per step in the answer."""
    numbers, sizes = answer.words.tagged("NUMBER"), {ONE}
    for number in numbers[:MOST_STEP_SIZES]:
        amount = number.amount
        if (
            amount
            and amount.value
            and (amount.units or amount.is_sized or answer.words.after(number, "X", 2))
        ):
            sizes |= {abs(amount.value) * factor for factor in amount.factors(answer.scale("X"))}
    found = [
        number
        for number in numbers
        if not (number.has("ONE") and variable_of(number) == "X")
        and any(is_rate(answer, number, name, size) for size in sizes for name in quantities)
    ]
    # With a slope of 1.02, the 1 in "for each 1 more" is not the amount.
    amounts = [number for number in found if not number.has("ONE") or "." in number.text]
    return answer.words.label(amounts or found[-1:], "AMOUNT")


def is_rate(answer: Answer, number: Word, quantity: str, size: Number) -> bool:
    """Whether the number, apart from its sign, is the change in y for a step of that size."""
    return answer.fit(number, quantity, "Y", is_signed=False, times=size) == Fit.RIGHT


def steps_in(answer: Answer) -> list[Step]:
    """Every step that the answer names. The words of a step in x are tagged STEP."""
    words, steps, taken = answer.words, [], set[Word]()
    for start in words.tagged("EACH|NUMBER|A|EXTRA!AMOUNT|LEVEL"):
        if start not in taken and (step := _step_from(answer, start)):
            steps.append(step)
            taken.update(step.words)
    answer.allow(words.label((word for step in steps if step.letter == "X" for word in step.words), "STEP"))
    return steps


def swapped_step(steps: list[Step]) -> Found:
    """The words of a step in y, where there is none in x."""
    if any(step.letter == "X" for step in steps):
        return []
    return [word for step in steps if step.words[0].has("EACH|ONE") for word in step.words]


def changes_beside(words: Words, anchors: Found) -> tuple[Found, Found]:
    """The words that say which way x goes, and which way y goes, in the sentences of these words."""
    sentences = {word.sentence for word in anchors}
    changes = [word for word in words.tagged("UP|DOWN") if word.sentence in sentences]
    of_x = [word for word in changes if subject_of(words, word) == "X"]
    return of_x, [word for word in changes if word not in of_x]


def _step_from(answer: Answer, start: Word) -> Step | None:
    words = answer.words
    phrase = _phrase_from(words, start)
    number, unit = first_with("NUMBER", phrase), first_with(_UNITS, phrase)
    # A name says more than a unit does, since the variables' units may be of one kind.
    named = first_with("NAME!EITHER|ANY_SIZE", phrase) or first_with("X|Y", phrase)
    if named:
        # After "each hour of sleep" the next name starts a new phrase, with or without a comma.
        head = named if unit else head_of(words, named)
        letter = variable_of(head)
        if letter != variable_of(named) and words.next_is(head, "is|are|will|would|UP|DOWN"):
            answer.doubt("The two variables' names run together", [named, head])
    elif start.has("EACH"):
        letter = "X" if unit else ""
    else:
        subject = words.before(start, "X|Y", 5)
        letter = variable_of(subject) if subject else "X" if unit else ""
    if not letter or not (start.has("EACH") or _is_a_change(words, start, number, unit, named)):
        return None
    size = _size(answer, letter, number, unit)
    is_period = unit and not number and answer.naming.measures.get(unit.text) in answer.naming.mentioned
    if is_period and size != 1 and letter == "X" and not answer.scale("X").exponent:
        return None  # the "a week" of "an hour more a week"
    return Step(letter, size, phrase)


def _phrase_from(words: Words, start: Word) -> Found:
    """The words from `start` up to a variable's name and its unit, which may come in either order."""
    phrase = [start]
    for word in words.following(start, 7):
        name, unit = first_with("NAME!EITHER", phrase), first_with(f"{_UNITS}|MEASURE", phrase)
        if (name and unit) or word.has("AMOUNT") or (word.has("NUMBER") and first_with("NUMBER", phrase)):
            break
        owner = name or (unit if unit and not words.before(word, "of", 1) else None)
        if owner and {variable_of(owner), variable_of(word)} == {"X", "Y"}:
            break
        is_modifier = word.has("STORY|EVERYDAY|UNKNOWN!GRAMMAR") and not name and words.next_is(word, "X")
        if not (word.has(_IN_A_STEP) or is_modifier or ((unit or start.has("EACH")) and word.has(_BETWEEN))):
            break
        phrase.append(word)
    while phrase[1:] and not phrase[-1].has("X|Y|EITHER|UNIT|MEASURE|NUMBER"):
        phrase.pop()
    return phrase


def _is_a_change(
    words: Words, start: Word, number: Word | None, unit: Word | None, named: Word | None
) -> bool:
    """Whether a phrase is a change, as "one more hour" and "up by 1" are, and "a one-year-old car" is not."""
    if any(found[-1] is start for found in words.matches("Y!OF_NUMBER UP|DOWN by NUMBER")):
        return False  # it is y's change, in the wrong unit
    if start.has("A") and unit and words.before(start, "AMOUNT", 4):  # "$1,800 a year"
        return True
    if not first_with(
        "UP|DOWN|CHANGE|EXTRA|APART", [*words.preceding(start, 3), start, *words.following(start, 4)]
    ):
        return False
    if number:
        return bool(named or unit or not number.has("SPELLED") or words.before(number, "by|UP|DOWN", 1))
    return bool(unit or (named and (start.has("EXTRA") or words.next_is(start, "EXTRA"))))


def _size(answer: Answer, letter: str, number: Word | None, unit: Word | None) -> Number | None:
    scale = answer.scale(letter)
    if number and number.amount:
        factors = number.amount.factors(scale)
        return abs(number.amount.value) * factors[0] if factors else None
    if unit is None:
        return None if scale.measure else power_of_ten(-scale.exponent)
    if unit.has("UNIT"):
        return ONE
    size, measure = power_of_ten(-scale.exponent), answer.naming.measures.get(unit.text)
    if measure and scale.measure and measure.dimension == scale.measure.dimension:
        return size * measure.size / scale.measure.size
    return size
