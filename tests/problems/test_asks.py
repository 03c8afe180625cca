import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from grader.marking.checker import mark_problem
from grader.problems.drawing.draw import draw
from grader.problems.wording.compose import compose
from grader.topics.catalogue import ASKS
from tests.support import BUILDINGS, GENERATED, marks_for, template_of

IN_TEST_AGAINST_SCIPY = {
    *("sxx", "sxy", "syy", "spearman", "leverage", "slope-with-point", "r-with-point"),
    *("df", "critical-r", "critical-t", "t-star", "sst", "ssr", "mse", "f", "adjusted-r-squared"),
    *("decoded-slope", "decoded-intercept", "decoded-r"),
    *("exponential-model", "power-model", "multiple-prediction"),
}
ELSEWHERE = IN_TEST_AGAINST_SCIPY | {"derived-value"}  # which is among the textbook exercises
NUMERIC = [name for name, ask in ASKS.items() if ask.quantities and name not in ELSEWHERE]


def expected(ask, xs, ys, facts):
    fit, reverse = sm.OLS(ys, sm.add_constant(xs)).fit(), stats.linregress(ys, xs)
    at = facts.get("at", 0)
    predicted = fit.get_prediction([1, at])
    rest = xs != facts.get("outlier_x")
    if "outlier_x" in facts:
        assert xs[np.abs(fit.get_influence().resid_studentized_external).argmax()] == facts["outlier_x"]

    def squares(line):
        return ((ys - facts.get(f"slope_{line}", 0) * xs - facts.get(f"intercept_{line}", 0)) ** 2).sum()

    return {
        "sum-x": xs.sum(),
        "sum-y": ys.sum(),
        "sum-xy": xs @ ys,
        "sum-x2": xs @ xs,
        "sum-y2": ys @ ys,
        "mean-x": xs.mean(),
        "mean-y": ys.mean(),
        "sd-x": xs.std(ddof=1),
        "sd-y": ys.std(ddof=1),
        "r": reverse.rvalue,
        "r-squared": fit.rsquared,
        "slope": fit.params[1],
        "intercept": fit.params[0],
        "equation": fit.params[::-1],
        "prediction": predicted.predicted_mean,
        "estimate": predicted.predicted_mean,
        "draw-line": [fit.predict([1, facts.get(end, 0)]) for end in ("left_x", "right_x")],
        "residual": facts.get("observed", 0) - predicted.predicted_mean,
        "sse": fit.ssr,
        "sse-1": squares(1),
        "sse-2": squares(2),
        "reverse-slope": reverse.slope,
        "reverse-intercept": reverse.intercept,
        "reverse-prediction": reverse.intercept + reverse.slope * at,
        "slope-without-outlier": stats.linregress(xs[rest], ys[rest]).slope,
        "r-without-outlier": stats.linregress(xs[rest], ys[rest]).rvalue,
        "residual-sd": fit.scale**0.5,
        "slope-se": fit.bse[1],
        "t": fit.tvalues[1],
        "p-value": fit.pvalues[1],
        "slope-interval": fit.conf_int(0.05)[1],
        "mean-interval": predicted.conf_int(alpha=0.05)[0],
        "prediction-interval": predicted.conf_int(obs=True, alpha=0.05)[0],
    }[ask]


@pytest.mark.parametrize("ask", NUMERIC)
def test_every_numeric_ask_agrees_with_statsmodels(ask):
    template = template_of(
        **GENERATED | {"generate": {"n": [8, 14], "r": [-0.9, -0.75]}}, round=5, parts=[ask]
    )
    for seed in range(6):
        variant = draw(template, str(seed)).variant
        (part,) = variant.parts
        xs, ys = np.array(variant.numbers.points, dtype=float).T
        facts = {name: float(value) for name, value in (variant.numbers.variables | part.facts).items()}
        right = np.ravel(expected(ask, xs, ys, facts))
        assert [float(target.exact) for target in part.targets] == pytest.approx(right, rel=1e-8)
        # What software gives earns full marks.
        form = {"line": "y = {:.9f}x + {:.9f}", "interval": "({:.9f}, {:.9f})"}.get(
            part.answer.name, "{:.9f}"
        )
        if ask == "draw-line":
            form = f"({facts['left_x']}, {{:.9f}}), ({facts['right_x']}, {{:.9f}})"
        assert mark_problem(template, variant, [form.format(*right)])[0].verdict == "correct"


def test_software_output_agrees_with_statsmodels_and_withholds_what_is_asked():
    fit = sm.OLS(BUILDINGS["y"], sm.add_constant(BUILDINGS["x"])).fit()
    template = template_of(data=BUILDINGS, given=["output"], parts=["t"])
    variant = draw(template, "").variant
    (output,) = compose(template, variant).output
    constant, slope = output.rows
    printed = [float(cell) for cell in (*constant[1:], *slope[1:3], slope[4])]
    wanted = [
        fit.params[0],
        fit.bse[0],
        fit.tvalues[0],
        fit.pvalues[0],
        fit.params[1],
        fit.bse[1],
        fit.pvalues[1],
    ]
    assert printed == pytest.approx(wanted, abs=0.005)
    assert slope[3] == "?"
    assert output.notes == (f"S = {fit.scale**0.5:.3f}, R-sq = {100 * fit.rsquared:.1f}%",)
    assert float(variant.parts[0].targets[0].exact) == pytest.approx(printed[4] / printed[5])


def right_options(count, **keys):
    template = template_of(**GENERATED | keys)
    for seed in range(count):
        variant = draw(template, str(seed)).variant
        part, (question, *_) = variant.parts[0], compose(template, variant).questions
        yield variant, part, question.fields.options[part.correct]


def test_significance_agrees_with_scipy_and_goes_both_ways():
    found = []
    for variant, _, text in right_options(100, generate={"significant": "either"}, parts=["significance"]):
        found.append(stats.pearsonr(*np.array(variant.numbers.points, dtype=float).T).pvalue < 0.05)
        assert text.startswith("Yes" if found[-1] else "No")
    assert 33 < sum(found) < 67


def test_curves_are_told_from_lines_as_a_test_of_the_square_tells_them():
    generate = {"n": 14, "shape": ["straight", "curved"], "r": [0.85, 0.93]}
    for variant, _, text in right_options(20, generate=generate, parts=["linearity"]):
        xs, ys = np.array(variant.numbers.points, dtype=float).T
        p = sm.OLS(ys, np.column_stack([xs**0, xs, xs**2])).fit().pvalues[2]
        assert p < 0.001 if text.startswith("No") else p > 0.1


def test_options_are_shuffled_and_do_not_give_the_slope_away():
    drawn = list(right_options(40, parts=["slope-meaning", "slope"]))
    assert len({part.correct for _, part, _ in drawn}) == 5
    assert all(text.endswith("by the slope.") for _, _, text in drawn)


def test_a_misconception_is_named():
    template = template_of(data=BUILDINGS, given=["equation"], parts=["slope-meaning"])
    variant = draw(template, "").variant
    marks = [mark_problem(template, variant, [letter])[0] for letter in "ABCDE"]
    assert sorted(mark.mistake for mark in marks) == [
        "",
        "causal",
        "deterministic",
        "variables-reversed",
        "wrong-units",
    ]
    assert [mark.verdict == "correct" for mark in marks] == [not mark.mistake for mark in marks]


@pytest.mark.parametrize(("typed", "verdict"), [("52.5", "correct"), ("54", "correct"), ("55", "wrong")])
def test_an_estimate_is_accepted_as_nearly_as_it_can_be_read(typed, verdict):
    assert marks_for([typed], data=BUILDINGS, parts=[{"ask": "estimate", "at": 800}])[0].verdict == verdict


OWN = {
    "ask": "number",
    "text": "How many more stories go with {{ more }} more feet?",
    "formula": "slope * more",
    "mistakes": [
        {"formula": "slope * more + intercept", "feedback": "The intercept cancels.", "name": "kept"}
    ],
}


@pytest.mark.parametrize(
    ("typed", "verdict", "mistake"),
    [
        (["0.065", "6.509"], "correct", ""),
        (["0.065", "6.5"], "correct", ""),
        (["0.075", "7.5"], "follow-through", ""),
        (["0.065", "6.965"], "wrong", "kept"),
    ],
)
def test_an_author_s_number_gets_routes_follow_through_and_mistakes(typed, verdict, mistake):
    mark = marks_for(typed, data=BUILDINGS, variables={"more": ["100"]}, parts=["slope", OWN])[1]
    assert (mark.verdict, mark.mistake) == (verdict, mistake)


def test_an_author_s_choice_and_free_text():
    choice = {
        "ask": "choice",
        "text": "Which?",
        "correct": "Height",
        "wrong": [{"text": "Stories", "feedback": "No."}],
    }
    parts = [choice, choice, {"ask": "text", "text": "Why?", "answer": "Because."}]
    marks = marks_for(["height", "stories", "It just is."], data=BUILDINGS, parts=parts)
    assert [mark.verdict for mark in marks] == ["correct", "wrong", "review"]
    assert marks[1].feedback == "No."


def test_bands_on_slope_and_intercept_hold_in_evenly_spaced_years():
    x = {"range": [2000, 2024], "step": 2}
    generate = {"n": 7, "spacing": "even", "slope": ["-2.5", "-1.5"], "intercept": [3500, 4500]}
    template = template_of(**GENERATED | {"x": x, "generate": generate}, parts=["slope"])
    for seed in range(15):
        xs, ys = np.array(draw(template, str(seed)).variant.numbers.points, dtype=float).T
        fit = stats.linregress(xs, ys)
        assert set(np.diff(xs)) == {2}
        assert -2.5 <= fit.slope <= -1.5
        assert 3500 <= fit.intercept <= 4500


def test_an_interval_for_the_mean_belongs_to_its_own_x_and_names_its_mistakes():
    fit = sm.OLS(BUILDINGS["y"], sm.add_constant(BUILDINGS["x"])).fit()
    predicted = fit.get_prediction([1, 800])
    parts = [{"ask": "mean-interval", "at": at} for at in (800, 600)]
    centre, error = predicted.predicted_mean[0], predicted.se_mean[0]
    margin = round(stats.t.isf(0.025, 7), 3) * predicted.se_obs[0]  # with t* as printed
    for_one_case = f"({centre - margin:.3f}, {centre + margin:.3f})"
    first, second = marks_for([for_one_case] * 2, data=BUILDINGS, parts=parts)
    assert (first.mistake, second.verdict) == ("interval-for-one-case", "wrong")
    (mark,) = marks_for([f"{centre:.3f} ± {error:.3f}"], data=BUILDINGS, parts=parts[:1])
    assert mark.mistake == "margin-without-t"
