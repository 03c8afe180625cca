"""Stating once, at the top of a sheet, each rule that several of its problems have."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z])")
_HEDGE = " unless a part says otherwise"


def _sentences(rules: Sequence[str]) -> list[str]:
    """A rule for only some parts, which starts "In (a)", stays whole."""
    return [
        sentence
        for rule in rules
        for sentence in ([rule] if rule.startswith("In (") else _SENTENCE_END.split(rule))
    ]


def share_rules(rules: Sequence[Sequence[str]]) -> tuple[list[str], list[list[str]]]:
    """Splits the problems' rules into those for the top of the sheet, and those left to each problem."""
    each = [_sentences(own) for own in rules]
    # The rule on rounding is the same with its hedge as without.
    longest = {sentence.replace(_HEDGE, ""): sentence for sentence in sorted(chain(*each), key=len)}
    problems: dict[str, list[int]] = defaultdict(list)
    for number, sentences in enumerate(each, start=1):
        for sentence in sentences:
            if not sentence.startswith("In ("):
                problems[sentence.replace(_HEDGE, "")].append(number)
    scopes: dict[tuple[int, ...], list[str]] = defaultdict(list)
    for sentence, numbers in problems.items():
        if len(numbers) > 1:
            scopes[tuple(numbers)].append(longest[sentence])
    shared = [
        ("" if len(numbers) == len(each) else f"**In {_listed(numbers)}:** ") + " ".join(sentences)
        for numbers, sentences in sorted(scopes.items(), key=lambda scope: -len(scope[0]))
    ]
    return shared, [
        [s for s in sentences if len(problems.get(s.replace(_HEDGE, ""), ())) < 2] for sentences in each
    ]


def _listed(numbers: Sequence[int]) -> str:
    return f"problems {', '.join(map(str, numbers[:-1]))} and {numbers[-1]}"
