"""Dealing a choice's options to one student."""

from dataclasses import replace
from random import Random
from typing import cast

from grader.answers.expected import Option
from grader.errors import KeyPath
from grader.problems.evidence import evidence_of
from grader.problems.schema.template import Template
from grader.problems.variant import Part, Variant
from grader.topics.catalogue import ASKS
from grader.topics.model.choice import Choice, Evidence, Unclear
from grader.topics.model.specs import JudgementSpec, PartSpec
from grader.topics.model.unfair import Unfair


def deal(part: Part, choice: Choice, template: Template, variant: Variant, rng: Random) -> Part:
    spec = template.parts[part.index]
    right = _right_option(choice, evidence_of(template, variant, part), spec, ("parts", part.index))
    wrong = [_wrong(template, spec, key) for key in choice.options if key != right]
    options = rng.sample([Option(right), *wrong], len(wrong) + 1)
    if choice.is_ordered:
        options.sort(key=lambda option: list(choice.options).index(option.key))
    return replace(part, options=tuple(options), correct=options.index(Option(right)))


def with_stated_answers(template: Template, variant: Variant) -> Variant:
    """The variant with the answers that its author states now. The options stay in their printed order."""

    def restated(part: Part) -> Part:
        spec, choice = template.parts[part.index], ASKS[part.ask].choice
        if not (choice and choice.is_opinion and (right := choice.outcome_named(spec.stated_option))):
            return part
        options = tuple(
            Option(right) if o.key == right else _wrong(template, spec, o.key) for o in part.options
        )
        return replace(part, options=options, correct=options.index(Option(right)))

    if not (template.is_fixed and any(spec.stated_option for spec in template.parts)):
        return variant
    return replace(variant, parts=tuple(map(restated, variant.parts)))


def _wrong(template: Template, spec: PartSpec, key: str) -> Option:
    if own := spec.own_choice:
        return Option(key, own.options[key].unless)
    option = cast(Choice, ASKS[spec.ask].choice).options[key]
    return Option(key, template.notation_of(spec).in_words(option.unless), option.misconception)


def _right_option(choice: Choice, evidence: Evidence, spec: PartSpec, keys: KeyPath) -> str:
    """An author's word settles an opinion, or a near thing. It cannot overrule arithmetic."""
    stated = choice.outcome_named(spec.stated_option)
    if stated and choice.is_opinion:
        return stated
    try:
        found = choice.decide(evidence)
    except Unclear as unclear:
        if not (stated and unclear.leaning):
            raise _no_plain_answer(unclear, choice, evidence, spec, keys) from None
        found = unclear.leaning
    if stated and stated != found:
        raise Unfair(
            (*keys, "answer"), f"these numbers give '{found}', not '{stated}'. Check it, or remove it"
        )
    return found


def _no_plain_answer(
    unclear: Unclear, choice: Choice, evidence: Evidence, spec: PartSpec, keys: KeyPath
) -> Unfair:
    remedy = "Change the data, or write your own choice"
    if evidence.is_fixed and isinstance(spec, JudgementSpec) and (choice.is_opinion or unclear.leaning):
        outcomes = choice.outcomes if choice.is_opinion else [unclear.leaning]
        remedy = (
            f"State it yourself, as {' or '.join(f'{{ask: {spec.ask}, answer: {key}}}' for key in outcomes)}"
        )
    return Unfair(keys, f"{unclear.why}, so the question has no plain answer. {remedy}")
