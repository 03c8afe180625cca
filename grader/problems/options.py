"""Dealing a choice's options to one student."""

from dataclasses import replace
from random import Random

from grader.problems.asks import ASKS
from grader.problems.choice import Evidence
from grader.problems.template import PartSpec
from grader.problems.variant import Option, Part, Variant
from grader.solver.exact import Number

RIGHT = "right"


def deal(part: Part, spec: PartSpec, variant: Variant, rng: Random) -> Part:
    if choice := ASKS[spec.ask].choice:
        exact = variant.routes.key("exact").fork(part.facts)
        right = choice.decide(Evidence(exact, variant.numbers.points, Number(spec.alpha)))
        wrong = [Option(key, o.unless, o.misconception) for key, o in choice.options.items() if key != right]
    else:
        right = RIGHT
        wrong = [Option(str(index), distractor.feedback) for index, distractor in enumerate(spec.wrong)]
    options = rng.sample([Option(right), *wrong], len(wrong) + 1)
    return replace(part, options=tuple(options), correct=options.index(Option(right)))


def option_text(spec: PartSpec, option: Option) -> str:
    if choice := ASKS[spec.ask].choice:
        return choice.options[option.key].text
    return spec.correct if option.key == RIGHT else spec.wrong[int(option.key)].text
