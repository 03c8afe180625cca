"""The faults of a template that no single key shows."""

from random import Random

from grader.errors import Fault, KeyPath, fault_at
from grader.problems.drawing.candidate import given_numbers
from grader.problems.drawing.draw import draw
from grader.problems.drawing.given import as_points
from grader.problems.schema.part_faults import Faults, naming_faults, part_faults
from grader.problems.schema.source_faults import source_faults
from grader.problems.schema.template import Template
from grader.problems.variant import Variant
from grader.problems.wording.names import Names, answer_names, part_names, problem_names
from grader.solver.exact import Number
from grader.text.markup import PICTURE, check_markup
from grader.text.wording import render
from grader.topics.model.unfair import Unfair

# Any points will do to see which quantities a template shows.
_STAND_IN = tuple((Number(x), Number(y)) for x, y in ((1, 1), (2, 3), (4, 4), (5, 7)))


def find_faults(template: Template) -> list[Fault]:
    """Each stage needs the one before it to be sound."""
    if faults := [
        *source_faults(template),
        *naming_faults(template),
        *_also_faults(template),
        *_letter_faults(template),
    ]:
        return faults
    try:
        points = as_points(template.data.x, template.data.y) if template.data else _STAND_IN
        numbers = given_numbers(template, points if template.has_points else (), Random(0))
    except Unfair as obstacle:
        return [obstacle.fault]
    if not template.parts:
        return [fault_at(("parts",), "missing-key", "is empty. Add a part, such as '- ask: slope'")]
    faults = []
    for index in range(len(template.parts)):
        faults += [fault.under("parts", index) for fault in part_faults(template, index, numbers)]
    if faults:
        return faults
    try:
        variant = draw(template, "trial").variant
    except Unfair as obstacle:
        return [obstacle.fault]
    return list(_text_faults(template, variant))


def _also_faults(template: Template) -> Faults:
    for letter, own, other in (("x", template.x, template.y), ("y", template.y, template.x)):
        taken = {name.casefold() for name in (other.name, *other.also)}
        for name in (name for name in own.also if name.casefold() in taken):
            yield fault_at((letter, "also"), "name-taken", f"'{name}' names the other variable. Remove it")


def _letter_faults(template: Template) -> Faults:
    notation = template.notation_of(template)
    for name, letter, other in (
        ("x", template.x.letter, ("y", notation.y)),
        ("y", template.y.letter, ("x",)),
    ):
        if letter and letter.lower() in (*map(str.lower, other), notation.slope, notation.intercept):
            why = f"'{letter}' already means something else. Choose another letter, or another notation"
            yield fault_at((name, "letter"), "name-taken", why)


def _text_faults(template: Template, variant: Variant) -> Faults:
    names = problem_names(template, variant)
    texts: list[tuple[KeyPath, str, Names]] = [
        ((key,), getattr(template, key), names) for key in ("title", "text")
    ]
    for part in variant.parts:
        spec, where = template.parts[part.index], ("parts", part.index)
        shown = part_names(names, template, variant, part)
        known = answer_names(shown, template, variant, part)
        texts += [
            ((*where, *keys), text, shown) for keys, text in ((("text",), spec.text), *spec.option_texts())
        ]
        texts += [
            ((*where, "answer"), spec.model_answer, known),
            ((*where, "solution"), spec.solution, known),
        ]
    texts.append((("source",), template.source, {}))
    for keys, text, values in texts:
        if keys != ("text",) and (found := PICTURE.search(text)):
            yield fault_at(
                keys,
                "bad-text",
                f"a picture can only be in the problem's own text. Move {found['file']} there",
            )
        try:
            check_markup(render(text, values))
        except ValueError as error:
            yield fault_at(keys, "bad-text", str(error))
