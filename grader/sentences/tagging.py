"""From what was typed to tagged words, with their spelling mended and their negations scoped."""

import re
from collections.abc import Iterator
from itertools import islice

from grader.sentences.naming import Naming
from grader.sentences.numbers import SIZES, SPELLED, with_amounts
from grader.sentences.tokens import Token, tokens_of
from grader.sentences.vocabulary.dictionary import LONGEST_PHRASE, english
from grader.sentences.vocabulary.keywords import ABBREVIATIONS
from grader.sentences.vocabulary.measures import CURRENCY_SIGNS
from grader.sentences.words import Found, Word, Words, first_with

LONGEST, MOST_TOKENS, MOST_NUMBERS = 2000, 150, 16
NEGATED_WORDS = 7  # how far a "not" reaches
_STOPS, _PAUSES = set(".;!?\n"), set(",:()[]{}-")
_ABBREVIATIONS = set(ABBREVIATIONS.split())
_DIRECTIONS = {"UP", "DOWN", "HIGH", "LOW", "CHANGE"}
_NO_MEANING = {"PLAIN", "GRAMMAR", "EVERYDAY", "STORY", "FOREIGN"}
_STARTS_NUMBER = re.compile(rf"[{CURRENCY_SIGNS}]?\.?\d")


def tagged(typed: str, naming: Naming) -> Words | None:
    """An answer's tagged words, or None if it is empty, is too long or has too many numbers."""
    tokens = list(islice(tokens_of(typed), MOST_TOKENS + 1)) if len(typed) <= LONGEST else []
    if (
        not 0 < len(tokens) <= MOST_TOKENS
        or sum(token.is_number or token.text in SPELLED for token in tokens) > MOST_NUMBERS
    ):
        return None
    words = list(_without_punctuation(list(_phrases(tokens, naming)), typed))
    words = _with_comparatives(with_amounts(words, naming))
    _choose_senses(words)
    _scope_negations(words)
    return Words(words)


def _phrases(tokens: list[Token], naming: Naming) -> Iterator[Word]:
    """The longest phrase that is known wins. A hyphen inside one is passed over."""
    tokens = [token for index, token in enumerate(tokens) if not _is_hyphen(tokens, index)]
    texts, index = [token.text if token.is_number else _respelled(token.text, naming) for token in tokens], 0
    starts = (english().starts, naming.dictionary.starts, naming.unit_starts)
    while index < len(tokens):
        may_start_phrase = any(texts[index] in known for known in starts)
        length = min(LONGEST_PHRASE, len(tokens) - index) if may_start_phrase else 1
        while length > 1 and not _is_known(" ".join(texts[index : index + length]), naming):
            length -= 1
        text, first = " ".join(texts[index : index + length]), tokens[index]
        tags = {"NUMBER"} if first.is_number and length == 1 else _tags_of(text, naming)
        yield Word(text, first.start, tokens[index + length - 1].end, tags)
        index += length


def _is_hyphen(tokens: list[Token], index: int) -> bool:
    if tokens[index].text != "-" or not 0 < index < len(tokens) - 1:
        return False
    before, dash, after = tokens[index - 1 : index + 2]
    return before.end == dash.start and dash.end == after.start and before.text[-1].isalnum()


def _is_known(text: str, naming: Naming) -> bool:
    return text in english().tags or text in naming.dictionary.tags or text in naming.measures


def _respelled(text: str, naming: Naming) -> str:
    """A slip is mended only where all the words that it could be for have a meaning in common."""
    is_sound = _is_known(text, naming) or text in english().pieces or text in naming.story.tags
    if is_sound or not text.isalpha() or text in SPELLED or text in SIZES:
        return text
    near = sorted([*naming.dictionary.near(text), *naming.story.near(text), *english().near(text)])
    nearest = [spelling for distance, spelling in near if distance == near[0][0]]
    meanings = {word: set(filter(str.isupper, _tags_of(word, naming))) - _NO_MEANING for word in nearest}
    if not (telling := [word for word in nearest if meanings[word]]):
        return nearest[0] if nearest and near[0][0] == 1 else text
    is_clear = set.intersection(*(meanings[word] for word in telling))
    return telling[0] if is_clear and not {"UP", "DOWN"} <= set().union(*meanings.values()) else text


def _tags_of(text: str, naming: Naming) -> set[str]:
    general, own, of_story = set(english()[text]), set(naming.dictionary[text]), naming.story[text]
    if not own and text.isalpha() and (not general or "EVERYDAY" in general):
        own = naming.by_likeness(text, is_known=bool(general or of_story))
    if not (own or general or of_story or text in naming.measures):
        own = naming.as_short_unit(text)
    if own & {"OWN", *_DIRECTIONS}:  # "faster" is less time, and a "loss" may be what is measured
        general -= _DIRECTIONS
    if "OWN" in own and " " in text:
        general = set()
    tags = general | own | of_story
    tags |= {"MEASURE"} if text in naming.measures else set()
    tags |= {"NUMBER", "SPELLED"} if text in SPELLED else set()
    tags |= {"SIZE"} if text in SIZES else set()
    tags = tags or {"UNKNOWN"}
    # A word that belongs to neither statistics nor grammar may be a student's own name for anything.
    is_foreign = {"EVERYDAY", "STORY", "UNKNOWN"}.issuperset(tag for tag in tags if tag.isupper())
    return {text, *tags, *(["FOREIGN"] if is_foreign else [])}


def _without_punctuation(words: Found, typed: str) -> Iterator[Word]:
    """Drops the punctuation, after using it to number each word's sentence and clause."""
    sentence = clause = 0
    for last, word in zip([None, *words], words, strict=False):
        rest = typed[word.end : word.end + 4]
        if word.text == "." and last and _is_abbreviated(last, rest):
            last.tags -= {"NOT", "NO"}  # "no. of eggs"
            continue
        is_pause = word.text in _PAUSES and not (word.text == "-" and _STARTS_NUMBER.match(rest))
        sentence += word.text in _STOPS
        clause += word.text in _STOPS or is_pause or word.has("BUT|SO|BECAUSE!then")
        if word.text not in _STOPS and not is_pause:
            word.sentence, word.clause = sentence, clause
            yield word


def _is_abbreviated(word: Word, rest: str) -> bool:
    if word.text == "no":
        return rest == " of "
    return word.text in _ABBREVIATIONS and not rest.strip()[:1].isupper()


def _with_comparatives(words: Found) -> Found:
    """A learner's "more low" is "lower", and "less expensive" is "cheaper"."""
    kept: Found = []
    for word in words:
        if (
            kept
            and kept[-1].has("more|less")
            and word.has("HIGH|LOW|UP|DOWN")
            and kept[-1].clause == word.clause
        ):
            degree = kept.pop()
            is_up = word.has("HIGH|UP") == degree.has("more")
            word.tags = word.tags - _DIRECTIONS | {"UP" if is_up else "DOWN", "COMPARED"}
            word.start = degree.start
        kept.append(word)
    return kept


def _choose_senses(words: Found) -> None:
    """Retags the few words whose neighbors tell which of two things they mean."""
    for index, word in enumerate(words):
        before, after = words[max(index - 5, 0) : index], words[index + 1 : index + 2]
        if word.text == "then" and first_with("UP|DOWN|CHANGE", before) and not first_with("WHEN", before):
            word.tags = {"THAN", "than"}
        elif word.text == "mean" and first_with("NOT|MIGHT|to|would|will|can|that|this|which", before[-1:]):
            word.tags.discard("TYPICAL")
        elif word.has("week|wk") and not first_with("POSITIVE|NEGATIVE|LINEAR|RELATION", after):
            word.tags.discard("WEAK")
        elif word.text == "far from" and first_with(
            "LINEAR|STRONG|WEAK|SOUND|SIGNIFICANT|PERFECT|being", after
        ):
            word.tags = {"NOT"}


def _scope_negations(words: Found) -> None:
    for index, negator in enumerate(words):
        if negator.has("NOT"):
            for place, word in enumerate(words[index + 1 : index + 1 + NEGATED_WORDS], start=index + 1):
                if word.clause != negator.clause or word.has("and|with|w/|when|where|if|NOT|/"):
                    break
                word.negator = negator
                if word.has("OUTLIER") and not first_with("or|nor|as|OUTLIER", words[place + 1 : place + 2]):
                    break
