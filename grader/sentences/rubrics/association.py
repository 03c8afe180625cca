"""The correlation, and the description of a scatter plot."""

from grader.sentences.answer import Answer, Judgement, Judgements, weigh
from grader.sentences.changes import subject_of, trends
from grader.sentences.rubrics.shared import context
from grader.sentences.truth import Form
from grader.sentences.words import Found, Word, Words, present
from grader.solver.exact import ZERO, Number

MODERATE_FROM, STRONG_FROM, MARGIN = Number(1, 2), Number(4, 5), Number(1, 10)
NO_TREND = Number(3, 10)  # below this size of r, "no relationship" is a fair reading


def strength_of(r: Number) -> str:
    return "strong" if abs(r) >= STRONG_FROM else "moderate" if abs(r) >= MODERATE_FROM else "weak"


def correlation(answer: Answer) -> Judgements:
    words = answer.words
    answer.suspect("It states a rule of its own", words.find("any|all|every r|correlation"))
    if words.tagged("NEGATIVE"):
        answer.allow(answer.stating("r", is_signed=False)[:1])
    answer.suspect("It may take r for a slope", words.find("NUMBER ~3 EACH!/", "EACH!/ ~8 NUMBER"))
    quoted = (found[-1] for found in words.matches("r =|is|of NUMBER!ZERO|ONE"))
    answer.suspect(
        "It gives another value for r", [n for n in quoted if not answer.fit(n, "r", is_signed=False)]
    )
    answer.suspect("It may take r for a share", words.find("NUMBER %|percent"))
    return {
        "direction": _direction(answer),
        "strength": _strength(answer),
        "linear": _form(answer, "straight"),
        "context": _context(answer),
    }


def plot(answer: Answer) -> Judgements:
    truth = answer.truth
    unusual, direction, strength = _unusual(answer), _direction(answer), _strength(answer)
    # With a bend or an outlier r misleads, and the student's eye may be right.
    if truth.form != "straight" or truth.has_outlier is not False:
        direction, strength = (
            weigh(maybe=j.words) if j.state == "false" else j for j in (direction, strength)
        )
        answer.suspect(
            "A bend or an outlier makes this a matter of judgment",
            [w for j in (direction, strength) if j.state == "unsure" for w in j.words],
        )
    return {
        "context": _context(answer),
        "direction": direction,
        "strength": strength,
        "form": _form(answer, truth.form),
        "unusual": unusual,
    }


def _context(answer: Answer) -> Judgement:
    answer.suspect("It may take the line for a proportion", answer.words.tagged("MULTIPLY"))
    answer.suspect("It may claim a cause", answer.words.affirmed("AFFECT ~3 Y", "AFFECT!make"))
    return context(answer)


def _no_relation(words: Words) -> Found:
    denied = words.find(
        "no|not|isnt|arent|ZERO RELATION", "no|not|isnt|arent A|any|real|clear|LINEAR RELATION"
    )
    return [*denied, *words.affirmed("UNRELATED")]


def _direction(answer: Answer) -> Judgement:
    words, r = answer.words, answer.truth.value("r")
    words.label(words.find("UP|DOWN THAN NUMBER", "below|above|under|over ZERO|ONE", "+ NUMBER"), "OF_R")
    headings = [word for word in words.tagged("POSITIVE|NEGATIVE|UP|DOWN!OF_R") if _is_heading(words, word)]
    changes = [word for word in words.tagged("UP|DOWN!OF_R|+|top") if word not in headings]
    said = [(1 if word.has("POSITIVE|UP") else -1, [word]) for word in headings]
    said += trends(words, changes)
    said += [(1, found) for found in words.matches("UP|DOWN together", "both ~3 UP|DOWN")]
    right = [word for sign, found in said if sign * r > 0 for word in found if not word.negator]
    wrong = [word for sign, found in said if sign * r < 0 for word in found if not word.negator]
    unclear = [word for sign, found in said if not sign for word in found]
    if none := _no_relation(words):
        return Judgement("unsure", none, is_contradiction=True) if abs(r) < NO_TREND else weigh(right, none)
    # "A downward trend as the age increases" leaves only x's own rise unaccounted for.
    answer.suspect(
        "It is not clear which way it says the variables go",
        [word for word in unclear if not (word.has("UP") and subject_of(words, word) == "X")],
    )
    return weigh(right, wrong, [*unclear, *words.tagged("CHANGE|HIGH|LOW|EXTREME|OF_R|together|minus")])


def _is_heading(words: Words, word: Word) -> bool:
    """Whether a word gives the direction by itself, as in "a rising trend"."""
    if word.has("POSITIVE|NEGATIVE|upward|downward|upwards|downwards|uphill|downhill|ascend|descend"):
        return True
    if word.has("+"):  # which may also be "and"
        return not (words.before(word, "STRONG|WEAK|LINEAR|X|Y", 1) and words.following(word, 1))
    return word.text.endswith("ing") and words.next_is(word, "RELATION|LINEAR|SLOPE|LINE|STRONG")


def _strength(answer: Answer) -> Judgement:
    words, size = answer.words, abs(answer.truth.value("r"))
    fair = {strength_of(value) for value in (max(size - MARGIN, ZERO), size, size + MARGIN)}
    named = _strength_words(words)
    right: Found = []
    wrong = [word for word in words.affirmed("PERFECT") if word not in named and size < 1]
    unsure: Found = []
    for word in named:
        degree = words.before(word, "VERY|FAIRLY|MODERATE", 1) or _range_from_moderate(words, word)
        level, evidence = _level_of(word), present(degree, word)
        is_toned_down = degree is not None and degree.has("FAIRLY|MODERATE")
        if word.negator:  # "not very strong" says only what it is not
            answer.allow([word.negator, word])
            wrong += [word.negator, word] if {level} == fair and not degree else []
        elif degree and degree.has("MODERATE"):
            (right if "moderate" in fair else unsure if level in fair else wrong).extend(evidence)
        elif level in fair:
            right += evidence
        elif (is_toned_down and "moderate" in fair) or not word.has("STRONG|MODERATE|WEAK|PERFECT|SLIGHT"):
            unsure += evidence
        else:
            wrong += evidence
    (unsure if "weak" in fair else wrong).extend(_no_relation(words))
    if fair == {"strong"} and not right:
        unsure += words.affirmed("SCATTERED!scatter|cloud")
    answer.suspect("It may misjudge the strength", unsure)
    hints = "SCATTERED|CLOSE|SLIGHT|FAIRLY|HIGH|LOW|IDIOM|ONE|STRONG|WEAK|VERY|clear|good|well|decent|solid|loose|dead"
    return weigh(right, wrong, [*unsure, *words.tagged(hints)])


def _strength_words(words: Words) -> Found:
    named = words.tagged("STRONG|MODERATE|WEAK!X|Y|OF_NUMBER")
    named = [word for word in named if not (word.has("MODERATE") and words.after(word, "STRONG|WEAK", 2))]
    named += [found[0] for found in words.matches("HIGH|LOW|slight!X|Y ~2 RELATION", "CLOSE ~4 LINE|LINEAR")]
    named += [found[-1] for found in words.matches("VERY|CLOSE|ABOUT ~2 PERFECT", "RELATION ~3 HIGH|LOW!X|Y")]
    return named


def _range_from_moderate(words: Words, word: Word) -> Word | None:
    """The "moderate" of a range that ends in this word, as in "moderate to strong"."""
    return words.before(word, "MODERATE", 2) if words.before(word, "to|or|/", 1) else None


def _level_of(word: Word) -> str:
    if word.has("STRONG|CLOSE|PERFECT|HIGH"):
        return "strong"
    return "weak" if word.has("WEAK|SLIGHT|LOW") else "moderate"


def _form(answer: Answer, form: Form | None) -> Judgement:
    words = answer.words
    lines = words.find("follow|form|along|hug|CLOSE|like|around|on|in|make|shape|ABOUT|FAIRLY ~3 line!X|Y")
    straight = [*words.affirmed("LINEAR"), *(word for word in lines if not word.negator)]
    curved = [*words.affirmed("CURVED"), *words.denied("LINEAR")]
    answer.allow(words.denied("CURVED"))
    maybe = words.tagged("LINE|CURVED|steady|steadily|constant!X|Y")
    if form is None:
        answer.doubt("Whether the plot bends is a matter of judgment", [*straight, *curved])
        return weigh(maybe=[*straight, *curved, *maybe])
    return weigh(straight, curved, maybe) if form == "straight" else weigh(curved, straight, maybe)


def _unusual(answer: Answer) -> Judgement:
    words, has_outlier = answer.words, answer.truth.has_outlier
    none = [*words.denied("OUTLIER"), *words.find("ZERO OUTLIER", "OUTLIER *2 none|nil|free", "u *0 none")]
    answer.allow(words.denied("GAP"))
    answer.doubt(
        "Whether there are clusters is a matter of judgment",
        words.affirmed("gap", "NUMBER|separate ~1 cluster"),
    )
    some = [word for word in words.affirmed("OUTLIER") if word not in none]
    if has_outlier:
        return weigh(some, none)
    # A point that a student sees as standing out may do so for the instructor too.
    answer.doubt(
        "Whether a point is unusual is a matter of judgment", some if has_outlier is False else [*some, *none]
    )
    unexplained = [word for word in words.tagged("NOT") if word not in answer.understood]
    return weigh(none if has_outlier is False else (), maybe=[*none, *some, *unexplained])
