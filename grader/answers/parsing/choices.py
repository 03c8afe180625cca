"""Reads which option of a choice an answer names."""

import re
from collections.abc import Sequence
from itertools import dropwhile

from rapidfuzz.distance import OSA

from grader.answers.parsing.tidying import tidy
from grader.answers.parsing.unreadable import Unreadable
from grader.answers.readings import Chosen

NO_OPTION = "Your answer does not clearly name one of the options."

Words = list[str]

_LEAD_IN = re.compile(
    r"(?:i (?:think|choose|chose|pick) )?"
    r"(?:(?:the |my )?(?:correct )?(?:answer|ans)\b(?: is)? ?[:=]? ?|it'?s |it is )?"
    r"(?:(?:option|choice|letter):? )?"
)
_LETTER = re.compile(
    r"""[(\['"]? (?P<letter>[a-z])
    (?: [ ]? (?P<marks>[)\].:,'"!-]+) (?![\w])  # "(b) positive"
      | (?P<tight_mark>[).])                    # "b)positive"
      | (?=\s) | $
    ) \s* (?P<rest>.*)""",
    re.VERBOSE | re.DOTALL,
)
_WORD = re.compile(r"(?:(?<!\w)-)?\d*\.?\d+|[^\W\d]+|[<>≤≥≠=+]")
_REASON = re.compile(r"[,;:(\n]|\. | - |\b(?:because|since|as)\b")
_HEDGE = re.compile(r"\b(?:or|but|maybe|actually|wait|either|both|unless)\b")
_NEGATION = re.compile(r"\b(?:no|not|cannot|never|isnt|cant|doesnt|dont)\b|n't")
_ARTICLE = re.compile(r"\b(?:an?|the) (?!is\b|or\b|and\b)(?=\w)")
_EMPTY = {"there", "is", "it", "this", "are", "of", "for", "as", "in", "we", "i"}
# As in "reject, since p < 0.05" and "p > 0.05, so fail to reject".
_COMPARISON = re.compile(
    r"""(?: \b(?:because|since|as)[ ] )? (?:the[ ])? \bp (?:[- ]value)? (?: [ ]?=[ ]?[\d.]+ )?
    [ ]? (?: [<>≤≥] | is[ ](?:less|greater|more)[ ]than ) [ ]? (?: [\d.]+ | alpha | α ) (?: ,?[ ]so\b )?""",
    re.VERBOSE,
)
_NOUNS = {"correlation", "association", "relationship", "null", "hypothesis", "trend", "shape"}
_SHORT = {"y": "yes", "n": "no", "t": "true", "f": "false", "yeah": "yes", "yep": "yes", "nope": "no"}


def choice_in(text: str, options: Sequence[str], short_forms: Sequence[Sequence[str]] = ()) -> Chosen:
    texts = [tidy(option) for option in options]
    try:
        return _by_letter_or_words(text, texts)
    except Unreadable:
        if (index := _by_short_form(text, short_forms, texts)) is None:
            raise
        return Chosen(index)


def _by_short_form(text: str, short_forms: Sequence[Sequence[str]], options: list[str]) -> int | None:
    """The option that a stock phrase stands for, such as "fail to reject" or "B, fail to reject H0"."""
    text = _LEAD_IN.sub("", text, count=1)
    letter = _LETTER.fullmatch(text)
    # As in "a positive correlation".
    starts_with_article = text.startswith("a ") and _NOUNS.intersection(_words(text))
    lettered = None
    if letter and not starts_with_article and _index_of(letter) < len(options):
        lettered, text = _index_of(letter), letter["rest"]
    text = _COMPARISON.sub(" ", text)
    clauses = [said for said in map(_substance, re.split(r"[,;]|\bso\b", text)) if said]
    meant = [list(map(_substance, forms)) for forms in short_forms]
    found = [
        index
        for index, forms in enumerate(meant)
        if _substance(text) in forms or (clauses and all(clause in forms for clause in clauses))
    ]
    return found[0] if len(found) == 1 and lettered in (None, found[0]) else None


def _index_of(letter: re.Match[str]) -> int:
    return ord(letter["letter"]) - ord("a")


def _substance(text: str) -> Words:
    """The words that tell options apart: "fail to reject the null hypothesis" gives "not" and "reject"."""
    spelt = re.sub(r"\b(?:don'?t|can'?t|cannot|can not|do not|fail(?:s|ed)? to)\b", "not", text)
    return [
        word
        for word in _words(re.sub(r"\b(?:h_?[0o]|statistically)\b", "", spelt))
        if word not in _EMPTY | _NOUNS
    ]


def _by_letter_or_words(text: str, texts: list[str]) -> Chosen:
    typed = _WORD.findall(text)
    whole = [index for index, option in enumerate(texts) if _WORD.findall(option) == typed]
    if len(whole) == 1 and len("".join(typed)) > 1:
        return Chosen(whole[0])
    text = _LEAD_IN.sub("", text, count=1)
    letter = _LETTER.fullmatch(text)
    if letter and (index := _index_of(letter)) < len(texts):
        punctuated = bool(letter["marks"] or letter["tight_mark"])
        return Chosen(_lettered(index, letter["rest"], punctuated, texts))
    return Chosen(_named(text, texts))


def _lettered(index: int, rest: str, punctuated: bool, options: list[str]) -> int:
    letter = chr(ord("a") + index)
    if any(option == letter for other, option in enumerate(options) if other != index):
        raise Unreadable(NO_OPTION)
    words = _WORD.findall(rest)
    if not words and not rest.strip(" .!?)"):
        return index
    if words[:1] in (["because"], ["since"]):
        _check_reason(rest, index, options)
        return index
    may_be_article = letter == "a" and not punctuated
    if index in _starting_with(_words(rest), options) and not may_be_article:
        return index
    named = _named(rest, options)
    is_noun_phrase = len(words) > 1 and words[0] not in {"yes", "no", "not", "a", "an", "the", *_EMPTY}
    if named == index or (may_be_article and (is_noun_phrase or options[named].startswith("a "))):
        return named
    raise Unreadable("The letter in your answer belongs to one option and its words to another.")


def _named(text: str, options: list[str]) -> int:
    """The option that the text is, or starts; a reason may follow."""
    found = _starting_with(_words(text), options)
    if not found and (reason := _REASON.search(text, 1)):
        found = _starting_with(_words(text[: reason.start()]), options)
        if len(found) == 1:
            _check_reason(text[reason.end() :], found[0], options)
    if len(found) != 1:
        raise Unreadable(NO_OPTION)
    return found[0]


def _check_reason(reason: str, index: int, options: list[str]) -> None:
    """A reason must not hedge, point at another option, or negate what the option says."""
    words, own = _words(reason), _words(options[index])
    letters = {chr(ord("a") + other) for other in range(len(options)) if other != index}
    rivals = {word for option in options for word in _words(option)} - {*own} - _EMPTY
    negates = _NEGATION.search(reason) and not _NEGATION.search(options[index])
    said = " ".join(words)
    quotes_a_rival = said not in " ".join(own) and any(said in " ".join(_words(each)) for each in options)
    if _HEDGE.search(reason) or negates or quotes_a_rival or (rivals | letters) & {*words}:
        raise Unreadable(NO_OPTION)


def _words(text: str) -> Words:
    return _WORD.findall(_ARTICLE.sub("", text))


def _starting_with(typed: Words, options: list[str]) -> list[int]:
    """The options that match best: whole, else by their first words, else cut short or with a slip."""
    if not {*typed} - _EMPTY:
        return []
    if len(typed) == 1:
        typed = [_SHORT.get(typed[0], typed[0])]
    spelt = [_words(option) for option in options]
    for matches in (list.__eq__, _starts, _starts_in_substance, _nearly_starts):
        if found := [index for index, option in enumerate(spelt) if matches(typed, option)]:
            return found
    # "Not significant" is enough for "No, it is not significant".
    rests = [option[1:] if option[:1] in (["yes"], ["no"]) else [] for option in spelt]
    typed = typed[1:] if typed[0] in ("r", "correlation") else typed
    bare = _without_opening(typed)
    return [index for index, rest in enumerate(rests) if bare and bare == _without_opening(rest)]


def _without_opening(words: Words) -> Words:
    """Drops empty words, such as "there is", from the start."""
    return list(dropwhile(_EMPTY.__contains__, words))


def _starts(typed: Words, option: Words) -> bool:
    return option[: len(typed)] == typed


def _starts_in_substance(typed: Words, option: Words) -> bool:
    """Whether the option starts with what was typed, apart from an opening such as "there is"."""
    return _starts(_without_opening(typed), _without_opening(option))


def _nearly_starts(typed: Words, option: Words) -> bool:
    return len(typed) <= len(option) and all(map(_nearly, typed, option))


def _nearly(word: str, proper: str) -> bool:
    if word == proper or not word.isalpha():
        return word == proper
    cut_short = len(word) >= 3 and proper.startswith(word)
    return cut_short or (len(proper) >= 6 and word[0] == proper[0] and OSA.distance(word, proper) == 1)
