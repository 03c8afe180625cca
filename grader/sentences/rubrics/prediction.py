"""Whether the line should be used to predict at some x."""

from grader.sentences.answer import Answer, Judgement, Judgements, weigh
from grader.sentences.rubrics.verdicts import yes_and_no
from grader.sentences.words import Found, Word, Words, present


def prediction(answer: Answer) -> Judgements:
    words, truth = answer.words, answer.truth
    yes, no = _verdicts(answer)
    # These answers are full of negations, and each rule checks those that bear on it.
    answer.allow(words.tagged("NOT"))
    answer.doubt("It has two negations", words.find("NOT ~3 NOT ~2 USE", "NOT ~2 UNSOUND"))
    if truth.spans("prediction") and truth.value("prediction") > 0:
        answer.suspect("It may misstate the prediction", words.find("PREDICT|give|get ~2 NEGATIVE"))
    if truth.is_outside:
        verdict = weigh(no, yes, words.opening)
        answer.suspect("It may also trust the prediction", words.affirmed("SOUND PREDICT"))
    else:
        weakness = [*words.affirmed("WEAK", "INSIGNIFICANT"), *words.denied("SIGNIFICANT")]
        if truth.is_weak and weakness and no and not yes:
            return {"verdict": Judgement("earned", no), "reason": Judgement("earned", weakness)}
        has_other_grounds = truth.is_weakness_fatal or (no and (truth.is_weak or truth.form == "curved"))
        verdict = (
            weigh(maybe=[*yes, *no, *words.opening]) if has_other_grounds else weigh(yes, no, words.opening)
        )
    return {"verdict": verdict, "reason": _reason(answer, verdict)}


def _verdicts(answer: Answer) -> tuple[Found, Found]:
    words = answer.words
    yes, no = yes_and_no(words)
    approvals = words.matches(
        "should|can|could|would|may|id ~2 USE",
        "is|be|it|that|seem|will|should|would ~2 SOUND",
        "SOUND to USE",
        "line SOUND",
    )
    for found in (*approvals, *([word] for word in words.opening if word.has("SOUND"))):
        is_supposed = words.in_clause_of(found[-1], "NOT|UNSOUND|ONLY|whether|if")
        if not is_supposed and not _is_about_the_fit(words, found[-1]):
            yes += found
    refusals = [w for w in words.tagged("USE|SOUND|predict") if w.negator and not _is_about_the_fit(words, w)]
    refusals += [*words.affirmed("UNSOUND"), *words.find("USE ~3 against")]
    if yes and not no and not answer.truth.is_outside:  # "yes, but it will not be very accurate" is a caution
        refusals = [word for word in refusals if word.has("USE") or not words.in_sentence_of(word, "BUT")]
    return yes, [*no, *(word for found in refusals for word in present(found.negator, found))]


def _is_about_the_fit(words: Words, word: Word) -> bool:
    return word.has("SOUND") and bool(
        words.before(word, "fit|RELATION|r|r2", 3) or words.next_is(word, "fit")
    )


def _reason(answer: Answer, verdict: Judgement) -> Judgement:
    words = answer.words
    words.label(answer.stating("at", "X"), "AT")
    answer.allow(words.label(answer.stating("prediction", "Y", is_signed=False), "PREDICTED"))
    low, high = ([n for n in answer.stating(end, "X") if not n.has("AT")] for end in ("x_min", "x_max"))
    of_y = [n for end in ("y_min", "y_max") for n in answer.stating(end, "Y") if n not in (*low, *high)]
    answer.suspect(
        "It may give the range of y", [number for number in of_y if not number.has("AT|PREDICTED")]
    )
    answer.suspect("It is not clear what this is said of", _placed_elsewhere(words))
    outside = [*words.affirmed("OUTSIDE"), *words.denied("INSIDE", "in|between ~3 RANGE|NUMBER")]
    outside += words.find("THAN any|anything|all|every|anyone|anybody", "NOT *6 near|close|anywhere")
    inside = [*words.affirmed("INSIDE", "in ~2 range|interval"), *words.denied("OUTSIDE")]
    is_right = verdict.state == "earned"
    if answer.truth.is_outside:
        is_above = answer.truth.value("at") > answer.truth.value("x_max")
        answer.suspect("It may put the value on the wrong side", _placed(words, is_above=not is_above))
        if is_right:
            outside += [*(high if is_above else low), *words.find("UP|DOWN ~4 EXTREME|RANGE")]
            # "It holds only within the data" gives the same reason.
            inside = [
                w for w in inside if not (words.in_clause_of(w, "ONLY") or words.after(w, "NUMBER!AT", 2))
            ]
        right, wrong = outside, inside
    else:
        if is_right:
            inside += words.find("AT|it|this|that ~3 between", "UP|DOWN and UP|DOWN")
            inside += [*low, *high] if low and high else []
        right, wrong = inside, outside
    hints = words.tagged("EXTREME|RANGE|between")
    if verdict.state != "false":
        hints += [
            word for word in words.tagged("NOT") if word not in verdict.words and not words.ends_clause(word)
        ]
        hints += words.tagged("BECAUSE|THAN|UP|DOWN|ONLY|NUMBER|far|too!AT|PREDICTED|one")
    return weigh(right, wrong, hints)


def _placed_elsewhere(words: Words) -> Found:
    """Any "outside" or "within" that is not said of the data."""
    of_the_data = "RANGE|X|NUMBER|ACTUAL|EXTREME|what|those|it|them|that|anything"
    return [
        word
        for word in words.tagged("outside|beyond|past|inside|within")
        if words.next_is(word, "at|A") or not (words.ends_clause(word) or words.after(word, of_the_data, 4))
    ]


def _placed(words: Words, is_above: bool) -> Found:
    """The words that put the x to predict at above the data, or else below it."""
    plain = "above|over|higher|greater|larger|bigger" if is_above else "below|under|lower|less|smaller"
    compared = (found[1] for found in words.matches(f"AT ~4 {'UP' if is_above else 'DOWN'} THAN"))
    return [*words.find(f"AT ~4 {plain}"), *(word for word in compared if word.has("X"))]
