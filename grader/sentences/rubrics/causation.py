"""Whether the data show that x causes y."""

from grader.sentences.answer import Answer, Judgement, Judgements, weigh
from grader.sentences.rubrics.verdicts import yes_and_no
from grader.sentences.words import Found, Words

_BY_SIZE = "STRONG|WEAK|MODERATE|POSITIVE|NEGATIVE|P|SIGNIFICANT|SLOPE|NUMBER|r|r2!SPELLED"


def causation(answer: Answer) -> Judgements:
    words = answer.words
    yes, no = yes_and_no(words)
    no += [*words.denied("SHOW|PROVE|CAUSE"), *words.find("CAUSE ~2 NOT", "NOT ~8 CAUSE")]
    no += [word for word in words.opening if word.has("not")]
    yes += words.affirmed("do|does|did CAUSE")
    for found in words.matches("SHOW|PROVE!=|mean ~8 CAUSE|AFFECT", "PROVE", "SHOW that"):
        if not words.in_clause_of(found[0], "NOT|MIGHT|RELATION|EXPERIMENT|NEED|WHEN|CONFOUNDER|ONLY|to"):
            yes += found
    answer.doubt(
        "It may say that there is no effect", words.find("has|have|is no ~1 effect|impact|influence|RELATION")
    )
    answer.allow(words.tagged("NOT|CAUSE|PROVE|ALWAYS"))  # each rule here checks its own negations
    verdict = weigh(no, yes, words.opening)
    return {"verdict": verdict, "reason": _reason(answer, is_verdict_false=verdict.state == "false")}


def _reason(answer: Answer, is_verdict_false: bool) -> Judgement:
    words = answer.words
    reasons = [*_not_an_experiment(answer), *_confounders(words), *_only_an_association(words)]
    if is_verdict_false:
        return weigh(maybe=reasons)
    if reasons := reasons or _third_variable(answer):
        by_size = words.find(
            "if ~6 STRONG|r|NUMBER",
            "r ~3 ONLY|too",
            "random SAMPLE",
            "unless ~4 STRONG|r|NUMBER",
            "BECAUSE ~4 POSITIVE|NEGATIVE|WEAK",
        )
        answer.suspect("It may rest on the size or sign of the correlation", by_size)
        return Judgement("earned", reasons)
    if not words.tagged("MIGHT") and (by_size := words.tagged(_BY_SIZE)):
        return Judgement("false", by_size)
    hints = words.tagged("BECAUSE|MIGHT|RELATION|EXPERIMENT|CONFOUNDER|ONLY|NEED|also|other|both|together")
    others = words.tagged("FOREIGN!STORY")
    return weigh(maybe=[*hints, *others[1:]])


def _not_an_experiment(answer: Answer) -> Found:
    words = answer.words
    found = words.affirmed(
        "OBSERVED", "ONLY ~2 ACTUAL|record|measure|ask|watch|look|collect|count|note|report"
    )
    claimed = [
        word
        for word in words.affirmed("was|is|were|did ~2 EXPERIMENT")
        if not words.in_clause_of(word, "NOT")
    ]
    answer.suspect("It may say that this was an experiment", claimed)
    # A random sample is no experiment.
    methods = [
        word for word in words.tagged("EXPERIMENT") if not words.next_is(word, "SAMPLE|select|chosen|pick")
    ]
    return found + [word for word in methods if words.in_clause_of(word, "NOT|NEED|ONLY")]


def _confounders(words: Words) -> Found:
    """The words that offer a confounder. "Lurking variables were not controlled" does; "there is none" does not."""
    found = []
    for word in words.affirmed("CONFOUNDER"):
        denial = words.after(word, "NOT", 2)
        if not denial or words.after(denial, "EXPERIMENT|REJECT|consider|account|measure|been", 2):
            found.append(word)
    return found


def _only_an_association(words: Words) -> Found:
    return words.find(
        "RELATION *6 NOT ~6 CAUSE|AFFECT",
        "RELATION ~3 NOT ~2 SHOW|PROVE|enough|same",
        "ONLY ~4 RELATION",
        "RELATION only",
        "just *0 BECAUSE",
        "together ~2 NOT",
    )


def _third_variable(answer: Answer) -> Found:
    """The words that offer another cause, as in "it could be the weather". No list could hold every cause."""
    words = answer.words
    if words.tagged("LUCK|CHANCE|ERROR|SAMPLE|OUTLIER!X|Y"):
        return []
    others = [word for word in words.tagged("FOREIGN!STORY") if words.in_sentence_of(word, "MIGHT|can")]
    offered = words.find(
        "MIGHT|can *12 both|behind|also|too|instead|real|actual",
        "MIGHT|can ~8 AFFECT|CAUSE|EXPLAIN|reason|why|factor|what",
        "also *12 MIGHT",
        "MIGHT ~3 be|have",
    )
    offered = [word for word in offered if not word.negator]
    if not (others and offered):
        return []
    answer.allow(others)
    return [*offered, *others]
