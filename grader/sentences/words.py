"""An answer as tagged words, and the patterns that find things in it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from grader.sentences.amounts import Amount


class _Step(NamedTuple):
    wanted: frozenset[str]
    unwanted: frozenset[str]
    gap: int = 0  # how many words may come before it
    crosses_clauses: bool = False


@cache
def _tags(text: str) -> _Step:
    wanted, _, unwanted = text.partition("!")
    return _Step(frozenset(wanted.split("|")), frozenset(unwanted.split("|")))


@dataclass(eq=False, slots=True)
class Word:
    """A word, a number, or a phrase that is read as one word."""

    text: str
    start: int
    end: int
    tags: set[str]
    sentence: int = 0
    clause: int = 0
    index: int = 0
    amount: Amount | None = None
    negator: "Word | None" = None

    def has(self, tags: str) -> bool:
        """`tags` is like "UP|DOWN", for either, or "X!LETTER", for the first without the second."""
        step = _tags(tags)
        return not self.tags.isdisjoint(step.wanted) and self.tags.isdisjoint(step.unwanted)


Found = list[Word]


@cache
def _steps(pattern: str) -> tuple[_Step, ...]:
    steps, gap = [], "~0"
    for piece in pattern.split():
        if piece[0] in "~*" and piece[1:].isdecimal():
            gap = piece
        else:
            steps.append(_tags(piece)._replace(gap=int(gap[1:]), crosses_clauses=gap[0] == "*"))
            gap = "~0"
    return tuple(steps)


class Words:
    """A pattern lists tags in order. "~3" allows three words between them in a clause, and "*3" in a sentence.

    So "EACH ~2 X" is found in "for every extra year", where years are x's unit.
    """

    def __init__(self, words: Iterable[Word]) -> None:
        self._words = list(words)
        self._tagged: dict[str, Found] = defaultdict(list)
        for index, word in enumerate(self._words):
            word.index = index
            for tag in word.tags:
                self._tagged[tag].append(word)

    @property
    def opening(self) -> Found:
        """The first word, if there is one."""
        return self._words[:1]

    def __len__(self) -> int:
        return len(self._words)

    def __iter__(self) -> Iterator[Word]:
        return iter(self._words)

    def label(self, words: Iterable[Word], tag: str) -> Found:
        """Adds a tag, for later patterns to use."""
        for word in words:
            word.tags.add(tag)
            self._tagged[tag].append(word)
        return self.tagged(tag)

    def tagged(self, tags: str) -> Found:
        step = _tags(tags)
        found = {word.index: word for tag in step.wanted for word in self._tagged.get(tag, ())}
        return [found[index] for index in sorted(found) if found[index].has(tags)]

    def matches(self, *patterns: str) -> Iterator[Found]:
        for pattern in patterns:
            rest = _steps(pattern)[1:]
            for first in self.tagged(pattern.split(maxsplit=1)[0]):
                if found := self._continued([first], rest):
                    yield found

    def _continued(self, found: Found, steps: tuple[_Step, ...]) -> Found:
        if not steps:
            return found
        step = steps[0]
        for word in self.following(found[-1], step.gap + 1, step.crosses_clauses):
            fits = not word.tags.isdisjoint(step.wanted) and word.tags.isdisjoint(step.unwanted)
            if fits and (whole := self._continued([*found, word], steps[1:])):
                return whole
        return []

    def find(self, *patterns: str) -> Found:
        """The words of every match."""
        return [word for match in self.matches(*patterns) for word in match]

    def affirmed(self, *patterns: str) -> Found:
        return [word for match in self.matches(*patterns) if not match[0].negator for word in match]

    def denied(self, *patterns: str) -> Found:
        """The words of every match that is negated, with the word that negates it."""
        matches = self.matches(*patterns)
        return [word for match in matches if match[0].negator for word in (match[0].negator, *match)]

    def following(self, word: Word, count: int, crosses_clauses: bool = False) -> Found:
        return _beside(word, self._words[word.index + 1 : word.index + 1 + count], crosses_clauses)

    def preceding(self, word: Word, count: int, crosses_clauses: bool = False) -> Found:
        """The words just before this one, nearest first."""
        return _beside(word, self._words[max(word.index - count, 0) : word.index][::-1], crosses_clauses)

    def after(self, word: Word, tags: str, within: int, crosses_clauses: bool = False) -> Word | None:
        return first_with(tags, self.following(word, within, crosses_clauses))

    def before(self, word: Word, tags: str, within: int, crosses_clauses: bool = False) -> Word | None:
        return first_with(tags, self.preceding(word, within, crosses_clauses))

    def in_sentence_of(self, word: Word, tags: str) -> Found:
        return [other for other in self.tagged(tags) if other.sentence == word.sentence]

    def next_is(self, word: Word, tags: str) -> bool:
        return self.after(word, tags, 1) is not None

    def ends_clause(self, word: Word) -> bool:
        return not self.following(word, 1)

    def in_clause_of(self, word: Word, tags: str) -> Found:
        return [other for other in self.tagged(tags) if other.clause == word.clause]


def first_with(tags: str, words: Iterable[Word]) -> Word | None:
    return next((word for word in words if word.has(tags)), None)


def present(*words: Word | None) -> Found:
    return [word for word in words if word]


def _beside(word: Word, others: Found, crosses_clauses: bool) -> Found:
    if crosses_clauses:
        return [other for other in others if other.sentence == word.sentence]
    return [other for other in others if other.clause == word.clause]
