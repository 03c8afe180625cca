"""Clears a closing note on what the letters stand for: "where x is age and y is price"."""

import re

from grader.answers.parsing.cues import Cue, cue_of
from grader.answers.parsing.units import hide_own_words
from grader.answers.readings import Vocabulary

_DEFINITIONS = re.compile(
    r"""(?: ,?[ ]where[ ] | [ ]?\( (?:where[ ])? | [,;][ ] )
    [a-z] [ ]? (?: = | is | represents | denotes | stands[ ]for ) [ ]? (?P<meanings> [a-z]{3} .* )""",
    re.VERBOSE | re.DOTALL,
)


def without_definitions(text: str, words: Vocabulary) -> str:
    """A note with a number or a caution in it says more than that, and stays."""
    if not (note := _DEFINITIONS.search(text)):
        return text
    meanings = re.sub(r"\b1,?000s\b", "", hide_own_words(note["meanings"], words))
    says_more = re.search(r"\d|\b(?:or|but|negative|minus|ln|log)\b", meanings) or any(
        cue_of(word) not in (None, Cue.NEEDED) for word in re.findall("[a-z]+", meanings)
    )
    is_about_range = re.search(r"\b(?:range|domain|data|far|large|small|high|low)\b", meanings)
    before = text[: note.start()]
    return text if says_more or is_about_range or not re.search(r"\d", before) else before
