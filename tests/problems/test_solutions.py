import re
from decimal import ROUND_HALF_UP, Context, Decimal

import pytest
import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from grader.problems.bank import bank_names, load_template
from grader.problems.drawing.draw import draw
from grader.problems.wording.solution import worked_solution
from grader.solver.formula import Formula
from grader.solver.latex import in_numbers, in_symbols
from grader.text.plain_text import plain_text
from tests.support import BUILDINGS, COASTERS, template_of


def lines_of(template, seed=""):
    worked = worked_solution(template, draw(template, seed).variant)
    return [plain_text(line) for part in worked.parts for line in part.lines]


def test_the_buildings_lesson_carries_the_digits_that_it_needs():
    lines = lines_of(
        template_of(data=BUILDINGS, parts=["slope", "intercept", {"ask": "prediction", "at": 800}])
    )
    assert lines[1].endswith("= (9 × 286054 − 6158 × 405)/(9 × 4350854 − 6158²) ≈ 0.065088 ≈ 0.065")
    assert lines[2].endswith("= 405/9 − 0.065088 × 6158/9 ≈ 0.465")
    assert lines[-1].endswith("= 0.065 × 800 + 0.465 = 52.465")


def test_the_coasters_lesson_in_its_own_notation():
    parts = [{"ask": "slope", "round": 2}, "intercept", {"ask": "prediction", "at": 150, "round": 1}]
    lines = lines_of(template_of(summary=COASTERS, notation="beta", carry="rounded-steps", parts=parts))
    assert lines[1].startswith("β0 = ")
    assert lines[1].endswith("= 55.4 − 0.24 × 123.7 = 25.712")
    assert lines[2] == "ŷ = β0 + β1x = 25.712 + 0.24 × 150 = 61.712 ≈ 61.7".replace("ŷ", "y\u0302")


def on_a_calculator(keys):
    text = keys.translate(str.maketrans({"×": "*", "−": "-", "²": "**2", "³": "**3", "^": "**"}))
    text = re.sub(r"√([\d.]+)", r"√(\1)", text).replace("√", "sqrt")
    return Decimal(str(sympy.sympify(re.sub(r"\|([^|]+)\|", r"Abs(\1)", text), rational=True).evalf(40)))


@pytest.mark.parametrize("carry", ["rounded-equation", "rounded-steps", "exact"])
def test_every_line_in_the_bank_reproduces_on_a_calculator(carry):
    checked = 0
    for name in bank_names():
        template = load_template(name)
        parts = tuple(part.model_copy(update={"carry": carry}) for part in template.parts)
        for line in lines_of(template.model_copy(update={"parts": parts}), carry):
            sides = re.split(" [=≈] ", line)
            numeric = [side for side in sides[1:] if re.fullmatch(r"[\d.()+−×/²³^√| ]+", side)]
            if len(numeric) > 1 and not line.endswith("."):
                value = Context(prec=25).plus(on_a_calculator(numeric[0]))
                for result in (Decimal(text.replace("−", "-")) for text in numeric[1:]):
                    assert value.quantize(result, ROUND_HALF_UP) == result, (name, line)
                checked += 1
    assert checked > 20


def formulas():
    leaves = st.sampled_from(["slope", "intercept", "sum_x", "n", "2", "1", "0.5", "100"])

    def joined(inner):
        two = st.tuples(inner, st.sampled_from("+-*/"), inner).map(lambda p: "({} {} {})".format(*p))
        one = st.tuples(st.sampled_from(["(-{})", "({})^2", "abs({})"]), inner).map(
            lambda p: p[0].format(p[1])
        )
        return two | one

    return st.recursive(leaves, joined, max_leaves=6)


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(formulas())
def test_an_author_s_formula_is_printed_with_the_value_that_it_has(text):
    assume(text.count("abs") < 2 and text.count("^") < 3)
    numbers = {"slope": "-1.5", "intercept": "7", "sum_x": "-3", "n": "11"}
    meant = sympy.sympify(text.replace("^", "**"), rational=True).subs(
        {k: sympy.Rational(v) for k, v in numbers.items()}
    )
    assume(meant.is_finite)
    printed = plain_text(f"${in_numbers(Formula(text), numbers, [])}$")
    assert float(on_a_calculator(printed)) == pytest.approx(float(meant)), printed


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("a*9/5/2", "((a × 9)/5)/2"),
        ("a/(1/b)", "a/(1/b)"),
        ("2.2*a - (b - a)", "2.2a − (b − a)"),
        ("4*(1/a)", "4 × 1/a"),
        ("a - -b", "a − (−b)"),
        ("-(a + b)^2", "−(a + b)²"),
    ],
)
def test_a_formula_keeps_the_shape_that_it_was_written_in(text, printed):
    assert plain_text(f"${in_symbols(Formula(text), str, frozenset())}$") == printed
