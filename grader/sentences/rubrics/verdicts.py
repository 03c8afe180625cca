"""The words that answer a question outright."""

from grader.sentences.words import Found, Word, Words

_SUBJECTS = "it|its|this|that|thats|they|we|you|u|i|the|there|theres|these|NUMBER"


def yes_and_no(words: Words) -> tuple[Found, Found]:
    """The words that answer yes, and the words that answer no.

    The "no" of "no outliers" is neither. A "no" that is an answer stops negating the words after it.
    """

    def stands_alone(word: Word) -> bool:
        return words.ends_clause(word) or words.next_is(word, _SUBJECTS)

    # "Linked, yes, but..." concedes a point.
    yes = [
        word for word in words.tagged("YES") if not words.before(word, "RELATION", 1, crosses_clauses=True)
    ]
    yes += [word for word in words.opening if word.has("sure|y|definitely") and stands_alone(word)]
    no = [word for word in words.tagged("NO") if word.text != "no" or stands_alone(word)]
    no += [word for word in words.opening if word.has("n|NOT") and words.ends_clause(word)]
    for short, said in (
        ("it|they|we|you|i|answer ~2 NOT", no),
        ("it NOT be", no),
        ("it|they|we|you do|does|can|should", yes),
    ):
        said += [word for found in words.matches(short) if words.ends_clause(found[-1]) for word in found]
    for word in words:
        if word.negator in no:
            word.negator = None
    return yes, no
