"""Over every bank problem's variables: the model answer is right, and no corruption of it is."""

import re
from functools import cache
from random import Random

import pytest

from grader.marking.checker import mark_problem
from grader.problems.bank import bank_names, load_template
from grader.problems.drawing.draw import draw
from grader.problems.key import key
from grader.problems.problem import Problem
from grader.problems.schema.template import Template
from grader.problems.wording.names import variables
from grader.topics.interpretation import ASKS
from grader.topics.model.settings import Settings
from tests.sentences.trees import mark

SEEDS = range(2)
OPPOSITES = {
    "increase by": "decrease by",
    "positive": "negative",
    " above": " below",
    "strong": "weak",
    "so we reject": "so we fail to reject",
    "No:": "Yes:",
    "No.": "Yes.",
}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}


@cache
def problems(ask):
    found = []
    for name in bank_names():
        source = load_template(name)
        if source.transform or not source.has_points or "exponential" in source.generate.shape:
            continue
        keys = source.model_dump(mode="json", by_alias=True, include={"text", "x", "y", "generate", "round"})
        part = {"ask": ask} | ({"at": "either"} if ask == "explain-prediction" else {})
        template = Problem.of(
            name, Template.model_validate(keys | {"parts": [part], "text": ""}), Settings()
        ).template
        for seed in SEEDS:
            variant = draw(template, str(seed)).variant
            found.append((template, variant, key(template, variant, variant.parts[0]).answer))
    return found


def earning_full_credit(ask, corrupt):
    """The corrupted model answers that do."""
    corrupted = (
        (template, variant, model, corrupt(model, template)) for template, variant, model in problems(ask)
    )
    tried = [(template, variant, typed) for template, variant, model, typed in corrupted if typed != model]
    assert tried
    return [
        typed for template, variant, typed in tried if mark_problem(template, variant, [typed])[0].credit == 1
    ]


@pytest.mark.parametrize("ask", ASKS)
def test_the_model_answer_is_correct(ask):
    marks = (
        (model, mark_problem(template, variant, [model])[0]) for template, variant, model in problems(ask)
    )
    assert [(model, found.feedback) for model, found in marks if found.verdict != "correct"] == []


@pytest.mark.parametrize("ask", ASKS)
@pytest.mark.parametrize("dropped", [",", r",|\bthe "])
def test_it_is_never_marked_down_for_want_of_commas_or_articles(ask, dropped):
    bare = ((template, variant, re.sub(dropped, "", model)) for template, variant, model in problems(ask))
    marks = ((typed, mark_problem(template, variant, [typed])[0]) for template, variant, typed in bare)
    assert [typed for typed, found in marks if found.verdict not in ("correct", "review")] == []


@pytest.mark.parametrize(
    ("ask", "form"),
    [
        ("interpret-slope", "For each {x.singular} of {x} {y} is predicted to {verb} by {size}"),
        ("interpret-intercept", "When {x} is 0 the {y} is about {value}"),
        ("interpret-intercept", "If {x} is zero {y} is expected to be {value}"),
    ],
)
def test_one_name_may_run_into_the_next(ask, form):
    for template, variant, model in problems(ask):
        (x, y), value = variables(template), re.findall(r"−?\d[\d.]*\d", model.rpartition("predicted")[2])[0]
        typed = form.format(x=x, y=y, verb="fall" if "decrease" in model else "rise", size=value, value=value)
        if x.unit or ask != "interpret-slope":
            assert mark_problem(template, variant, [typed])[0].verdict in ("correct", "review"), typed


@pytest.mark.parametrize("ask", ASKS)
def test_its_words_in_any_order_seldom_are(ask):
    def shuffled(model, _):
        words = model.split()
        return " ".join(Random(model).sample(words, len(words)))

    assert len(earning_full_credit(ask, shuffled)) < len(problems(ask)) / 3


@pytest.mark.parametrize("ask", ASKS)
def test_its_key_words_alone_are_not(ask):
    def listed(model, _):
        return ", ".join(word.strip(".,:") for word in model.split() if len(word) > 4 or word[0].isdigit())

    assert earning_full_credit(ask, listed) == []


@pytest.mark.parametrize("ask", ASKS)
@pytest.mark.parametrize(
    "form", ["It is not true that {}", "{} Just kidding.", "I don't think that {}", "{} Not."]
)
def test_its_denial_is_not(ask, form):
    assert earning_full_credit(ask, lambda model, _: form.format(model[0].lower() + model[1:])) == []


@pytest.mark.parametrize(
    "ask", sorted(set(ASKS) - {f"interpret-{name}" for name in ("intercept", "r-squared", "s", "interval")})
)
def test_its_opposite_is_not(ask):
    def opposite(model, _):
        return re.sub("|".join(map(re.escape, OPPOSITES)), lambda found: OPPOSITES[found[0]], model, count=1)

    assert earning_full_credit(ask, opposite) == []


@pytest.mark.parametrize("name", ["slope", "intercept", "r-squared", "s", "residual", "interval"])
def test_another_value_is_not(name):
    def larger(model, _):
        *_, last = re.finditer(r"\d+\.\d+|\d\d+", model)
        return f"{model[: last.start()]}{float(last[0]) * 1.37:.4f}{model[last.end() :]}"

    assert earning_full_credit(f"interpret-{name}", larger) == []


@pytest.mark.parametrize("name", ["slope", "intercept", "r-squared", "interval"])
def test_the_variables_swapped_are_not(name):
    def swapped(model, template):
        names = {
            f"the {template.x.name}": f"the {template.y.name}",
            f"the {template.y.name}": f"the {template.x.name}",
        }
        return re.sub(
            "|".join(map(re.escape, sorted(names, key=len, reverse=True))),
            lambda found: names[found[0]],
            model,
        )

    assert earning_full_credit(f"interpret-{name}", swapped) == []


@pytest.mark.parametrize("ask", ASKS)
def test_nonsense_is_never_an_error_or_correct(ask):
    rng = Random(ask)
    pieces = [
        *"0123456789.,-$%/()<=±≠e^× \n\0²'é成😀\ud800",
        " not ",
        " per ",
        " thousand ",
        " feet ",
        " and a half ",
        "1e99",
    ]
    for length in (1, 3, 10, 40, 2500) * 12:
        typed = "".join(rng.choices(pieces, k=length))
        assert mark(ask, typed).credit < 1, typed
