"""Looking a word up, whatever its inflection, and mending its spelling."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from grader.sentences.vocabulary import plain_words
from grader.sentences.vocabulary.keywords import KEYWORDS

Tags = frozenset[str]
NO_TAGS: Tags = frozenset()
LONGEST_PHRASE = 6
_NEVER_INFLECTED = {"NOT", "BUT", "SO", "AND", "WHEN", "EACH", "A", "NO", "YES", "ABOUT", "GRAMMAR"}
# The shortest words in which one and two letters may be mended. Shorter ones have too many neighbours.
_ONE_SLIP, _TWO_SLIPS = 5, 8


def inflections(word: str) -> list[str]:
    """A word's regular inflections. Some are not English, which does no harm: a learner may write "selled"."""
    if len(word) < 3 or not word.isalpha():
        return [f"{word}s"] if len(word) == 2 and word.isalpha() else []
    stem = word.removesuffix("e")
    forms = [
        f"{word}s",
        f"{stem}ed",
        f"{stem}ing",
        f"{word}ly",
        f"{word}{word[-1]}ed",
        f"{word}{word[-1]}ing",
    ]
    if word.endswith(("s", "x", "h", "o")):
        forms.append(f"{word}es")
    if word.endswith("y"):
        forms += [f"{word[:-1]}ies", f"{word[:-1]}ied"]
    return [*forms, f"{stem}y"] if word.endswith("le") else forms


def forms_of(phrase: str) -> Iterator[str]:
    """A phrase with its first or its last word inflected: "stands out", "other factors"."""
    *first, last = words = phrase.split()
    yield from (" ".join([*first, form]) for form in inflections(last))
    if first:
        yield from (" ".join([form, *words[1:]]) for form in inflections(words[0]))


class Dictionary:
    """Words and phrases with their tags. Each is also tagged with its own plain form."""

    def __init__(self, entries: Iterable[tuple[str, Iterable[str]]]) -> None:
        listed: dict[str, set[str]] = defaultdict(set)
        for phrase, tags in entries:
            listed[phrase] |= {phrase, *tags}
        inflected: dict[str, set[str]] = defaultdict(set)
        for phrase, tags in listed.items():
            if _NEVER_INFLECTED.isdisjoint(tags) or " " in phrase:
                for form in forms_of(phrase):
                    inflected[form] |= tags
        self.pieces = {word for phrase in listed for word in phrase.split()}  # which need no mending
        self.tags = {phrase: frozenset(tags) for phrase, tags in (inflected | listed).items()}
        self.starts = {phrase.partition(" ")[0] for phrase in self.tags if " " in phrase}
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word, found in self.tags.items():
            # An inflection of a short word, such as "decs", may be no word at all.
            is_real = word in listed or any(len(tag) >= _ONE_SLIP for tag in found if tag.islower())
            if word.isalpha() and is_real and ("EVERYDAY" not in found or len(word) >= _TWO_SLIPS):
                self._by_initial[word[0]].append(word)

    def __getitem__(self, phrase: str) -> Tags:
        return self.tags.get(phrase, NO_TAGS)

    def near(self, word: str) -> list[tuple[float, str]]:
        """The known words that this one may be a misspelling of, each after the number of letters that differ."""
        slips = (len(word) >= _ONE_SLIP) + (len(word) >= _TWO_SLIPS)
        known = self._by_initial.get(word[0], ()) if slips else ()
        found = process.extract(word, known, scorer=OSA.distance, score_cutoff=slips)
        return [(distance, spelling) for spelling, distance, _ in found]


@cache
def english() -> Dictionary:
    keywords = [
        (" ".join(phrase.split()), tag.split())
        for tag, phrases in KEYWORDS.items()
        for phrase in phrases.split(",")
    ]
    plain = f"{plain_words.STATISTICS} {plain_words.VERBS} {plain_words.DESCRIBING}".split()
    meaningful = {form for phrase, _ in keywords for form in (phrase, *forms_of(phrase))}.union(plain)
    return Dictionary(
        [
            *keywords,
            *((word, ["GRAMMAR"]) for word in plain_words.GRAMMAR.split()),
            *((word, ["PLAIN"]) for word in plain),
            *((word, ["EVERYDAY"]) for word in plain_words.EVERYDAY.split() if word not in meaningful),
        ]
    )


def is_content(word: str) -> bool:
    """Whether a word could be part of a variable's name."""
    return word[0].isalpha() and english()[word].isdisjoint(
        {"GRAMMAR", "A", "AND", "EACH", "LETTER", "NOT", "WHEN"}
    )


def plain_forms(word: str) -> list[str]:
    """The word, and whatever it may be an inflection of."""
    endings = (("ies", "y"), ("s", ""), ("es", ""), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"))
    roots = [word.removesuffix(ending) + rest for ending, rest in endings if word.endswith(ending)]
    roots += [root[:-1] for root in roots if root[-2:-1] == root[-1:]]  # "running"
    return [word, *(root for root in roots if len(root) > 2 and is_content(root))]
