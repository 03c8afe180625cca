"""The words by which a student may name a problem's two variables."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations, pairwise, product
from typing import NamedTuple

from rapidfuzz.distance import LCSseq, Prefix

from grader.answers.units import PER_SIGN, SIZE_WORDS, unit_named
from grader.sentences.amounts import Scale
from grader.sentences.tokens import words_in
from grader.sentences.vocabulary import thesaurus
from grader.sentences.vocabulary.dictionary import (
    LONGEST_PHRASE,
    Dictionary,
    english,
    is_content,
    plain_forms,
)
from grader.sentences.vocabulary.measures import PERIODS, SHORT_FORMS, measures

# How directly a word names a variable. Of two variables that share a word, the more direct has it.
OWN, SYNONYM, GUESSED = range(3)
VARIABLE_TAGS = {"X", "Y", "EITHER", "X_UNIT", "Y_UNIT"}
# How many letters a word must share with the start of a name, to be taken for it.
_ABBREVIATION, _ROOT, _SHARED_START = 3, 4, 5
_LONGEST_SHORT_UNIT = 4
_PARTICLES = ("up", "down", "out", "off", "over", "under", "above", "below")  # as in "wake-up time"


@dataclass(frozen=True)
class Described:
    """A variable, as the problem's author describes it."""

    name: str = ""
    unit: str = ""
    also: tuple[str, ...] = ()


class _Name(NamedTuple):
    phrase: str
    directness: int
    tags: str = "NAME"
    is_loose: bool = False


class Naming:
    """Tags a word X or Y if it names one variable, and EITHER if it could name both.

    Further tags are X_UNIT and Y_UNIT; NAME for any word but a unit; OWN for the author's own words; LOOSE for one
    that has other meanings; and NONE_OF for one that means 0 of it.
    """

    def __init__(self, x: Described, y: Described, story: str) -> None:
        self.variables = {"X": x, "Y": y}
        self._story = words_in(story)
        described = words_in(f"{x.name} {x.unit} {y.name} {y.unit}")
        is_fahrenheit = not {"fahrenheit", "f"}.isdisjoint(described)
        self.measures = measures(_is_in_sterling(x) or _is_in_sterling(y), is_fahrenheit)
        self.unit_starts = {name.partition(" ")[0] for name in self.measures if " " in name}
        self.scales = {letter: self._scale(letter) for letter in self.variables}
        telling = (word for word in (*self._story, *described) if is_content(word) or word[0].isdigit())
        self.story = Dictionary((form, ["STORY"]) for word in telling for form in plain_forms(word))
        # Units that may come up without being either variable's, as in "dollars a month".
        periods = [PERIODS.get(word, word) for word in (*described, *self._story)]
        periods += map(" ".join, pairwise(described))
        self.mentioned = {self.measures[word] for word in periods if word in self.measures}

    def is_unnamed(self, letter: str) -> bool:
        variable = self.variables[letter]
        return variable.name.upper() in ("", letter) and not variable.unit

    @cached_property
    def dictionary(self) -> Dictionary:
        claims: dict[str, list[tuple[str, _Name]]] = defaultdict(list)
        for letter in self.variables:
            for name in (*self._names(letter), *self._synonyms(letter), *self._units(letter)):
                claims[name.phrase].append((letter, name))
        return Dictionary((phrase, _tags_from(found)) for phrase, found in claims.items())

    def by_likeness(self, word: str, is_known: bool) -> set[str]:
        """The tags of a word that starts as a variable's name does: "rainy" for rainfall, "subs" for subscriptions."""
        root = word.removesuffix("s")

        def is_like(name: str) -> bool:
            shared = Prefix.similarity(root, name)
            is_shortened = shared == len(root) >= (_ROOT if is_known else _ABBREVIATION)
            return is_shortened or shared == len(name) >= _ROOT or shared >= _SHARED_START + is_known

        owners = [letter for letter, names in self._telling_words.items() if any(map(is_like, names))]
        return {owners[0] if len(owners) == 1 else "EITHER", "NAME"} if owners else set()

    def as_short_unit(self, word: str) -> set[str]:
        """The tags of a word whose letters come in order in an unlisted unit, as "mmol" does in millimoles."""
        units = {
            letter: "".join(self._unit(letter))
            for letter in self.variables
            if not self.scales[letter].measure
        }
        owners = [
            letter
            for letter, unit in units.items()
            if unit[:1] == word[0] and LCSseq.similarity(word, unit) == len(word) <= _LONGEST_SHORT_UNIT
        ]
        return {owners[0], f"{owners[0]}_UNIT"} if len(owners) == 1 else set()

    @cached_property
    def _telling_words(self) -> dict[str, list[str]]:
        return {
            letter: [word for word in self._content(letter) if not _is_vague(word)]
            for letter in self.variables
        }

    def _content(self, letter: str) -> list[str]:
        words = list(filter(is_content, words_in(self.variables[letter].name)))
        return [word for word in words if word not in _PARTICLES] or words

    def _unit(self, letter: str) -> tuple[str, str]:
        """A variable's unit above and below any "per", without sizes such as "thousands of"."""
        variable = self.variables[letter]
        unit = unit_named(variable.unit, variable.name)
        above, below, *_ = *PER_SIGN.split(unit.text or " ".join(unit.base)), ""
        sizes = (*SIZE_WORDS, "of", "in")
        counted = (w for w in words_in(above) if w.removesuffix("s") not in sizes and not w[0].isdigit())
        return " ".join(counted), " ".join(words_in(below))

    def _scale(self, letter: str) -> Scale:
        variable, (above, below) = self.variables[letter], self._unit(letter)
        names = (f"{above} per {below}", f"{above} / {below}", above, *reversed(above.split()))
        measure = next((self.measures[name] for name in names if name in self.measures), None)
        return Scale(letter, measure, unit_named(variable.unit, variable.name).exponent)

    def _names(self, letter: str) -> Iterator[_Name]:
        variable, content = self.variables[letter], self._content(letter)
        has_better = not all(map(_is_vague, content))
        for word in content:
            yield from (
                _Name(form, OWN, "NAME OWN", has_better and _is_vague(word)) for form in plain_forms(word)
            )
        words = words_in(variable.name)
        for start, end in combinations(range(len(words)), 2):
            if words[start] in content and is_content(words[end]) and end - start < LONGEST_PHRASE:
                yield _Name(" ".join(words[start : end + 1]), OWN, "NAME OWN")
                initials = "".join(word[0] for word in words[start : end + 1])
                if not english()[initials] and initials not in self.measures:
                    yield _Name(initials, SYNONYM)
        for other in filter(None, map(words_in, variable.also)):
            yield from (_Name(" ".join([*other[:-1], form]), OWN) for form in plain_forms(other[-1]))
        # The story's "streaming subscriptions" makes "streaming" a word for subscriptions.
        for word, following in pairwise(self._story):
            if following in content and is_content(word) and not english()[word]:
                yield _Name(word, GUESSED, is_loose=True)

    def _synonyms(self, letter: str) -> Iterator[_Name]:
        variable, measure = self.variables[letter], self.scales[letter].measure
        words = [*self._content(letter), *(name for name in variable.also if " " not in name)]
        forms = {form for word in (*words, *self._unit(letter)[0].split()) for form in plain_forms(word)}
        entries = [(entry, SYNONYM) for entry in thesaurus.entries() if not forms.isdisjoint(entry.nouns)]
        has_adjectives = any(entry.more for entry, _ in entries)
        for entry in (entry for entry in thesaurus.entries() if self._kind(letter) in entry.nouns):
            entries.append((entry._replace(more=[], less=[]) if has_adjectives else entry, GUESSED))
        if not measure:  # what is counted
            yield _Name("empty", GUESSED, "NAME NONE_OF")
        for entry, directness in entries:
            for phrase, tags in entry.phrases():
                yield _Name(phrase, directness, f"NAME {tags}", _has_other_meanings(phrase))

    def _kind(self, letter: str) -> str | None:
        """What the variable must be, from its unit. Anything for each hour or minute is a speed."""
        measure, per = self.scales[letter].measure, self.measures.get(self._unit(letter)[1])
        if per and per.dimension == "time" and not (measure and measure.dimension == "money"):
            return "speed"
        return thesaurus.BY_DIMENSION.get(measure.dimension) if measure else None

    def _units(self, letter: str) -> Iterator[_Name]:
        tag, (above, below), own = f"{letter}_UNIT", self._unit(letter), self.scales[letter].measure
        if not above:
            return
        yield from (_Name(name, SYNONYM if below else OWN, tag) for name in self._spellings(above))
        if below:
            yield _Name("".join(word[0] for word in f"{above} per {below}".split()), OWN, tag)
            rates = product(self._spellings(above), ("per", "/", "a", "an", "by"), self._spellings(below))
            yield from (_Name(" ".join(pieces), OWN, tag) for pieces in rates)
        if own:
            alike = (name for name, other in self.measures.items() if other.dimension == own.dimension)
            yield from (
                _Name(name, OWN if self.measures[name] == own and not below else GUESSED, tag)
                for name in alike
            )
            yield from (_Name(name, SYNONYM, tag) for name in SHORT_FORMS.get(own.dimension, "").split())

    def _spellings(self, unit: str) -> list[str]:
        if measure := self.measures.get(unit):
            return [name for name, other in self.measures.items() if other == measure]
        forms = [*plain_forms(unit), *plain_forms(unit.split()[-1])]
        return [*forms, *(short for form in forms for short in SHORT_FORMS.get(form, "").split())]


@lru_cache(maxsize=256)
def naming_for(x: Described, y: Described, story: str) -> Naming:
    return Naming(x, y, story)


def _tags_from(claims: list[tuple[str, _Name]]) -> set[str]:
    most_direct = min(name.directness for _, name in claims)
    letters = {letter for letter, name in claims if name.directness == most_direct}
    names = [name for letter, name in claims if letter in letters]
    tags = {tag for name in names for tag in name.tags.split()}
    if all(name.is_loose for name in names):
        tags.add("LOOSE")
    return tags | (letters if len(letters) == 1 else {"EITHER"})


def _is_in_sterling(variable: Described) -> bool:
    """Pounds are money only for a variable whose name is one for money."""
    money = {word for entry in thesaurus.entries() if "money" in entry.others for word in entry.nouns}
    is_money = any(form in money for word in words_in(variable.name) for form in plain_forms(word))
    return "£" in variable.unit or "sterling" in variable.unit or ("pound" in variable.unit and is_money)


def _is_vague(word: str) -> bool:
    return not thesaurus.VAGUE.isdisjoint(plain_forms(word))


def _has_other_meanings(phrase: str) -> bool:
    tags = english()[phrase]
    return phrase in thesaurus.VAGUE or (bool(tags) and "EVERYDAY" not in tags)
