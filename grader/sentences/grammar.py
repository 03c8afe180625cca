"""Telling a statement from a heap of words. Shorthand and a learner's English are statements."""

from grader.sentences.words import Found, Words, first_with

FEWEST_IN_LIST = 4
WORDS_FOR_EACH_JOINER = 10  # at most, in a statement
_JOINERS = "GRAMMAR|AND|A|SO|BUT|BECAUSE|WHEN|THAN|+|<|>|≈|~|≠|∉|∈|↑|↓|±"
_PREPOSITIONS = "of|in|by|to|for|from|between|with"


def is_word_list(words: Words) -> bool:
    """Whether an answer has almost none of the small words that join a sentence together."""
    if len(words) < FEWEST_IN_LIST:
        return False
    clauses = len({word.clause for word in words})
    if clauses > FEWEST_IN_LIST and len(words) <= 1.5 * clauses:
        return not words.find("X|Y AND X|Y", "RELATION *1 between|of *1 X|Y AND")
    # Notes such as "No: observational study" and "strong, linear, no outliers" need no joiner.
    has_a_no = first_with("YES|NO", words.opening) or words.find("NOT OUTLIER")
    is_notes = (clauses > 1 and has_a_no) or (clauses > 2 and len(words) > 1.5 * clauses)
    joiners = len(words.tagged(_JOINERS)) + bool(words.find("NUMBER ~1 EACH"))
    return not is_notes and WORDS_FOR_EACH_JOINER * joiners < len(words)


def jumbled(words: Words) -> Found:
    """Pairs of words that no sentence has."""
    after_article = f"the|a|an|is|are|be|and|that|there|so|when|they|we|its|{_PREPOSITIONS}"
    pairs = words.find(
        f"the|an {after_article}", f"a the|is|are|{_PREPOSITIONS}", f"{_PREPOSITIONS} is|are|and"
    )
    return [*pairs, *(word for word in words.tagged("the") if words.ends_clause(word))]
