"""The components that several rubrics have."""

from collections.abc import Sequence

from grader.sentences.amounts import Fit
from grader.sentences.answer import Answer, Judgement, weigh
from grader.sentences.words import Found, Word, Words, present


def value_of(
    answer: Answer, quantity: str, amounts: Found, others: Found, is_signed: bool = True
) -> Judgement:
    """Judges a value in y's unit. `amounts` give the value, and `others` are known to stand for something else."""
    if amounts:
        return Judgement("earned", answer.with_units(amounts))
    words = answer.words
    unsure = answer.stating(quantity, "Y", is_signed, Fit.NEAR)
    if answer.stating(quantity, "Y", is_signed=False):  # its sign may be in words
        unsure += words.tagged("DOWN|NEGATIVE|minus|owe|debt|deficit")
    if unsure:
        return Judgement("unsure", unsure)
    stated = [number for number in words.tagged("NUMBER!ZERO|one") if number not in others]
    is_plain = len(stated) == 1 and not stated[0].has("SPELLED")
    return weigh(wrong=stated) if is_plain else weigh(maybe=stated)


def hedge(answer: Answer) -> Judgement:
    """Whether the answer speaks of a prediction or an average, and not of every case."""
    words = answer.words
    hedges = words.find(
        "PREDICT",
        "TYPICAL!OWN",
        "LINE!X|Y ~2 say|give|suggest|show|have|think|put|tell",
        "according ~2 LINE",
        "by|from|on|using ~1 LINE!X|Y",
    )
    for amount in words.tagged("AMOUNT") or words.tagged("NUMBER"):
        trailing = words.after(amount, "ABOUT!like|some|near|about|around", 4)
        hedges += present(words.before(amount, "ABOUT", 2), trailing)
    answer.allow(words.label(words.find("NOT!no ~2 ALWAYS"), "HEDGED"))
    maybe = words.tagged("ABOUT|MIGHT|LINE|HEDGED|TYPICAL|would|youd|theyd!OWN")
    return weigh(hedges, words.tagged("ALWAYS!HEDGED"), maybe)


def context(answer: Answer, letters: str = "XY", swapped: Sequence[Word] = ()) -> Judgement:
    """Whether these variables are named. `swapped` are any words that give them the wrong roles."""
    if false := [*swapped, *claims_of_cause(answer)]:
        return Judgement("false", false)
    sure, likely, unnamed = [], [], []
    hints = [*answer.words.tagged("EITHER"), *answer.words.tagged("FOREIGN")]
    for letter in letters:
        firm, loose = _namings(answer, letter)
        sure += firm[:1]
        if not firm:
            likely += loose[:1]
            unnamed.append(letter)
    # Beside one variable that is surely named, a word with other meanings is taken for the other.
    if any(word.has("|".join(unnamed)) for word in answer.words.tagged("LETTER")):
        likely = []
    elif sure and answer.words.tagged("RELATION|SLOPE|LINEAR"):  # a relationship is with something
        hints += sure
    answer.suspect("It may name another variable", _strangers(answer.words))
    if sure and len(sure) + len(likely) == len(letters):
        return Judgement("earned", [*sure, *likely])
    return weigh(maybe=[*likely, *hints])


def _strangers(words: Words) -> Found:
    """The nouns that stand where a variable's name would, if only its unit is given."""
    found: list[Found] = []
    if not words.tagged("NAME!Y"):
        found += words.matches("X_UNIT of FOREIGN!STORY", "FOREIGN!STORY is|= ZERO")
    if not words.tagged("NAME!X"):
        found += words.matches("PREDICT FOREIGN!STORY", "the FOREIGN!STORY is|will|UP|DOWN")
    return [word for match in found for word in match if word.has("FOREIGN")]


def _namings(answer: Answer, letter: str) -> tuple[Found, Found]:
    """The words that surely name the variable, and those that may."""
    firm: Found = []
    loose: Found = []
    for word in answer.words.tagged(letter if answer.naming.is_unnamed(letter) else f"{letter}!LETTER"):
        if word.has("%|percent!NAME"):  # nearly anything may be a percentage
            continue
        if word.has("OF_NUMBER|NUMBER|STEP"):
            firm.append(word)
        elif word.has("NAME") or not word.has("PLAIN|GRAMMAR|min"):  # the "points" of a plot are no unit
            (loose if word.has("LOOSE") else firm).append(word)
    return firm, loose


def suspect_remark_on_fit(answer: Answer) -> None:
    """Neither coefficient says how well the line fits, so a remark on that may be false."""
    remarks = answer.words.find("STRONG|WEAK|MODERATE ~1 RELATION", "RELATION ~3 STRONG|WEAK|MODERATE")
    answer.suspect("It also speaks of how well the line fits", [*remarks, *answer.words.affirmed("PERFECT")])


def suspect_swap(answer: Answer) -> None:
    """Raises a doubt where the variables' names are the wrong way round, though their units are not."""
    words = answer.words
    found = words.find("PREDICT ~1 X!STEP|LOOSE ~2 AMOUNT", "Y!OF_NUMBER|AMOUNT is|was|= ZERO")
    # In "a van with no parcels is predicted to take", x is not the subject.
    if not words.find("Y ~6 X ~6 AMOUNT", "NOT|ZERO|with|at ~3 X!STEP ~6 AMOUNT"):
        found += words.find("X!STEP|LOOSE|OF_NUMBER is|will|would ~1 PREDICT ~3 AMOUNT")
    if not any(word.has("NAME") for word in words.tagged("STEP")):
        found += words.find("STEP in the|its Y!AMOUNT|OF_NUMBER", "STEP in Y!AMOUNT|OF_NUMBER")
    answer.suspect("It may have the variables the wrong way round", found)


def claims_of_cause(answer: Answer) -> Found:
    """The words that claim a cause. A denial, as in "but that is not causation", is no claim."""
    words, claims = answer.words, []
    for word in words.tagged("CAUSE"):
        if denials := [other for other in words.in_clause_of(word, "NOT") if other.index < word.index + 3]:
            answer.allow([*denials, word, *words.in_clause_of(word, "PROVE")])
        elif words.before(word, "MIGHT|WHEN|whether", 6) or words.ends_clause(word):
            answer.doubt("It may claim a cause", [word])
        else:
            claims.append(word)
    return claims
