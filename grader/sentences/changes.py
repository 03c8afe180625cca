"""Which variable an answer says goes up or down."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import prod

from grader.sentences.words import Found, Word, Words

_LINKS = "WHEN|EACH|THAN|with|for|and"  # what lies beyond one of these is not what went up
_FILLERS = (
    "ABOUT|TYPICAL|PREDICT|ACTUAL|EXTRA|ONLY|SLIGHT|A|EITHER|by|of|in|on|the|much|between|from|number|amount|"
    "it|they|you|people|your|their|its|his|her|is|are"
)


def sign_of(word: Word) -> int:
    return 1 if word.has("UP") else -1


def variable_of(word: Word) -> str:
    """X or Y, for a word that names one, or for a number in the unit of one."""
    if word.amount and len(word.amount.units) == 1:
        return word.amount.units
    return next((letter for letter in "XY" if word.has(f"{letter}!ANY_SIZE")), "")


def head_of(words: Words, word: Word) -> Word:
    """In "the car's price" it is the price that is meant."""
    following = words.after(word, "NAME!LOOSE|UP|DOWN", 1)
    return following if following and word.has("NAME") and variable_of(following) else word


def subject_of(words: Words, change: Word) -> str:
    """The letter of what goes up or down, if that can be told. An AMOUNT is of y, and a STEP is of x."""
    if letter := _role_of(change):
        return letter
    if words.before(change, "NUMBER|OF_NUMBER", 1):  # "3 points higher"
        number = words.before(change, "NUMBER", 2)
        if number and (letter := _role_of(number)):
            return letter
    if (following := _subject_after(words, change)) and words.after(change, "AMOUNT", 3):
        return following  # "each parcel adds about 3 minutes"
    is_adjective = change.has("more|less|COMPARED") or change.text.endswith("er")
    is_predicate = not is_adjective or words.before(change, "get|become|is|are|be|go", 2)
    if (
        is_predicate
        and not words.after(change, "in|of|by|NUMBER", 1)
        and (named := words.before(change, "X|Y", 2))
    ):
        return variable_of(named)  # "as the rain increases the height falls"
    return following or _subject_before(words, change)


def _role_of(word: Word) -> str:
    if word.has("AMOUNT|STEP"):
        return "Y" if word.has("AMOUNT") else "X"
    return variable_of(word)


def _subject_after(words: Words, change: Word) -> str:
    """The letter of a subject that follows its change, as in "more cones", "a rise in the price" and "up by 3"."""
    for word in words.following(change, 5):
        if word.has(_LINKS):
            break
        if not word.has("A") and (letter := _role_of(head_of(words, word))):
            return letter
        if not word.has(_FILLERS):
            break
    return ""


def _subject_before(words: Words, change: Word) -> str:
    for word in words.preceding(change, 8):
        if word.has("WHEN"):
            break
        if (word.has("NAME") or not word.has("STEP")) and (letter := variable_of(word)):
            return letter
    return ""


def trends(words: Words, changes: Sequence[Word]) -> Iterator[tuple[int, Found]]:
    """For each sentence that says how the variables move together: 1 or -1, or 0 if that is not clear."""
    for sentence in dict.fromkeys(change.sentence for change in changes):
        own = [change for change in changes if change.sentence == sentence]
        signs: dict[str, set[int]] = defaultdict(set)
        for change in own:
            signs[subject_of(words, change)].add(sign_of(change))
        yield _trend(signs), own


def _trend(signs: dict[str, set[int]]) -> int:
    """The trend, from the signs of x, of y, and of changes with no subject, which stand for whichever is left."""
    if any(len(found) > 1 for found in signs.values()) or set(signs) == {"X"}:
        return 0
    sign = {subject: min(found) for subject, found in signs.items()}
    if len(sign) == 3:
        return sign[""] if sign[""] == sign["X"] * sign["Y"] else 0
    if sign == {"Y": -1, "": -1}:  # "it falls, and the dots go down" may say one thing twice
        return 0
    return prod(sign.values())
