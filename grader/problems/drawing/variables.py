"""A template's own variables: wording and numbers that differ from student to student."""

import re
from collections.abc import Sequence
from random import Random

from grader.problems.schema.template import Template
from grader.solver.exact import Number

_NUMBER = re.compile(r"-?\d{1,15}(\.\d{1,15})?")


def is_numeric(entries: Sequence[object]) -> bool:
    return all(isinstance(entry, str) and _NUMBER.fullmatch(entry) for entry in entries)


def draw_numbers(template: Template, rng: Random) -> dict[str, Number]:
    variables = template.variables.items()
    return {name: Number(str(rng.choice(entries))) for name, entries in variables if is_numeric(entries)}


def draw_words(template: Template, seed: str) -> dict[str, object]:
    """From the seed alone, so that words can be edited after the numbers are recorded."""
    variables = template.variables.items()
    return {
        name: Random(f"{seed}/{name}").choice(entries)
        for name, entries in variables
        if not is_numeric(entries)
    }
