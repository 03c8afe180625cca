"""Putting a variant into words."""

from grader.answers.fields import Wording
from grader.problems.schema.template import Template
from grader.problems.variant import Part, Variant
from grader.problems.wording import exhibits
from grader.problems.wording.figures import pictures, plots
from grader.problems.wording.names import Names, own_words, part_names, problem_names
from grader.problems.wording.printouts import printouts
from grader.problems.wording.rules import rules
from grader.problems.wording.statement import Question, Statement
from grader.solver.exact import in_full
from grader.text.markup import PICTURE
from grader.text.wording import escape, render
from grader.topics.catalogue import ASKS, TABLE, choice_of


def compose(template: Template, variant: Variant) -> Statement:
    names, numbers = problem_names(template, variant), variant.numbers
    return Statement(
        title=render(template.title, names),
        text=render(
            PICTURE.sub(lambda found: "" if found["file"] in template.pictures else found[0], template.text),
            names,
        ),
        table=exhibits.data_table(template, numbers) if numbers.tabled else None,
        facts=exhibits.facts(template, numbers),
        plots=plots(template, numbers),
        rules=rules(template, variant),
        questions=compose_questions(template, variant, names),
        output=printouts(template, numbers),
        source=template.source.strip(),
        pictures=pictures(template),
    )


def compose_questions(template: Template, variant: Variant, names: Names) -> tuple[Question, ...]:
    return tuple(_question(template, variant, part, names) for part in variant.parts)


def _question(template: Template, variant: Variant, part: Part, problem: Names) -> Question:
    spec, ask = template.parts[part.index], ASKS[part.ask]
    names = part_names(problem, template, variant, part)
    essentials = (sentence for name, sentence in ask.essentials.items() if name not in spec.text)
    prompt, *added = (own_words(template, spec, text) for text in (ask.prompt, *essentials))
    sentences = [render(text, names) for text in (spec.text or prompt, *added)]
    if spec.round is None:
        sentences.append(ask.rounding_note)
    elif spec.round != template.round and ask.answer.has_numbers:
        sentences.append(f"Round to {spec.round}.")
    return Question(
        " ".join(filter(None, sentences)), ask.answer.fields(wording_of(template, variant, part, names))
    )


def wording_of(template: Template, variant: Variant, part: Part, names: Names) -> Wording:
    """`names` are the part's own. Nothing here gives away the answer."""
    spec, ask = template.parts[part.index], ASKS[part.ask]
    notation, choice = template.notation_of(spec), choice_of(spec)
    texts = [choice.options[option.key].text for option in part.options] if choice else []
    options = tuple(render(own_words(template, spec, text) if ask.choice else text, names) for text in texts)
    return Wording(
        notation,
        symbol=notation.symbol(TABLE[ask.quantities[0]].symbol) if ask.quantities else "",
        unit=escape(template.unit_of(part.index)),
        ticks=variant.prediction_rules(spec).ticks() if ask.predicts else (),
        options=options,
        guides=tuple(map(in_full, part.guides)),
    )
