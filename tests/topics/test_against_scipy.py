"""Exact keys and right options, against SciPy, statsmodels and NumPy on seeded data."""

import re

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from grader.problems.bank import load_template
from grader.problems.drawing import predictors
from grader.problems.drawing.draw import draw
from grader.problems.wording.compose import compose
from tests.support import GENERATED, template_of

SEEDS = [str(seed) for seed in range(5)]
LOGS = {10: np.log10, "e": np.log}
POWERS = {10: lambda power: 10**power, "e": np.exp}


class Drawn:
    """One variant, in floats."""

    def __init__(self, template, seed):
        self.template, self.variant = template, draw(template, seed).variant
        self.xs, self.ys = (np.array(self.variant.numbers.columns[name], dtype=float) for name in "xy")
        self.n = len(self.xs)
        self.facts = {name: float(value) for part in self.variant.parts for name, value in part.facts.items()}
        self.keys = [float(target.exact) for part in self.variant.parts for target in part.targets]

    @property
    def fit(self):
        return sm.OLS(self.ys, sm.add_constant(self.xs)).fit()

    @property
    def statement(self):
        return compose(self.template, self.variant)

    def right_option(self, position=0):
        return self.statement.questions[position].fields.options[self.variant.parts[position].correct]


def variants(seeds=SEEDS, **keys):
    template = template_of(**GENERATED | {"round": 5} | keys)
    return [Drawn(template, str(seed)) for seed in seeds]


def from_bank(name, count):
    template = load_template(name)
    return [Drawn(template, str(seed)) for seed in range(count)]


def near(values):
    return pytest.approx(list(values), rel=1e-8)


@pytest.mark.parametrize("given", ["table", "sums"])
def test_corrected_sums(given):
    for case in variants(given=given, parts=["sxx", "sxy", "syy"]):
        matrix = np.cov(case.xs, case.ys) * (case.n - 1)
        assert case.keys == near([matrix[0, 0], matrix[0, 1], matrix[1, 1]])


def test_rank_correlation_with_and_without_ties():
    has_ties = set()
    for case in variants(range(20), parts=["spearman"]):
        has_ties.add(len(set(case.xs)) + len(set(case.ys)) < 2 * case.n)
        assert case.keys == near([stats.spearmanr(case.xs, case.ys).statistic])
    assert has_ties == {True, False}


def test_leverage():
    for case in variants(parts=["leverage"]):
        row = list(case.xs).index(case.facts["at"])
        assert case.keys == near([case.fit.get_influence().hat_matrix_diag[row]])


@pytest.mark.parametrize("given", ["table", "sums"])
@pytest.mark.parametrize("point", [{}, {"point": [1200, 30]}])
def test_slope_and_r_with_an_added_point(given, point):
    parts = [{"ask": ask, **point} for ask in ("slope-with-point", "r-with-point")]
    for case in variants(given=given, parts=parts):
        fit = stats.linregress([*case.xs, case.facts["added_x"]], [*case.ys, case.facts["added_y"]])
        assert case.keys == near([fit.slope, fit.rvalue])


@pytest.mark.parametrize(("tail", "tails"), [("both", 2), ("less", 1), ("greater", 1)])
@pytest.mark.parametrize("alpha", [0.01, 0.05, 0.1])
def test_degrees_of_freedom_and_critical_values(tail, tails, alpha):
    parts = ["df", "critical-t", "critical-r", {"ask": "t-star", "confidence": 0.9}]
    for case in variants(SEEDS[:3], generate={"n": [5, 40]}, tail=tail, alpha=alpha, parts=parts):
        df = case.n - 2
        null_distribution_of_r = stats.beta(df / 2, df / 2, loc=-1, scale=2)
        critical = [stats.t.isf(alpha / tails, df), null_distribution_of_r.isf(alpha / tails)]
        assert case.keys == near([df, *critical, stats.t.interval(0.9, df)[1]])


@pytest.mark.parametrize("tail", ["less", "greater"])
@pytest.mark.parametrize("band", [[0.2, 0.7], [-0.7, -0.2]])
@pytest.mark.parametrize(("given", "error"), [("table", 1e-9), ("output", 2.5e-3)])
def test_one_sided_p_value_with_the_sample_for_and_against(tail, band, given, error):
    for case in variants(generate={"r": band}, given=given, tail=tail, parts=["p-value"]):
        p = stats.linregress(case.xs, case.ys, alternative=tail).pvalue
        assert case.keys == pytest.approx([p], abs=error)


def test_analysis_of_variance():
    for case in variants(parts=["sst", "ssr", "mse", "f", "adjusted-r-squared"]):
        fit = case.fit
        assert case.keys == near([fit.centered_tss, fit.ess, fit.mse_resid, fit.fvalue, fit.rsquared_adj])


def test_analysis_of_variance_from_its_printed_table():
    for case in from_bank("oven-energy-anova", 5):
        fit = case.fit
        expected = [fit.df_resid, fit.ess, fit.mse_resid, fit.fvalue, fit.rsquared]
        assert case.keys == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize("transform", ["log-x", "log-y", "log-both"])
@pytest.mark.parametrize("base", [10, "e"])
def test_the_line_and_the_prediction_under_a_transform(transform, base):
    log_x = LOGS[base] if transform != "log-y" else np.asarray
    log_y, undo = (LOGS[base], POWERS[base]) if transform != "log-x" else (np.asarray, float)
    for case in variants(transform=transform, log=base, parts=["slope", "intercept", "r", "prediction"]):
        fit = stats.linregress(log_x(case.xs), log_y(case.ys))
        prediction = undo(fit.intercept + fit.slope * log_x(case.facts["at"]))
        assert case.keys == near([fit.slope, fit.intercept, fit.rvalue, prediction])


@pytest.mark.parametrize("base", [10, "e"])
def test_the_models_are_the_same_in_either_base(base):
    for case in variants(transform="log-y", log=base, parts=["exponential-model"]):
        rate, constant = np.polyfit(case.xs, np.log(case.ys), 1)
        assert case.keys == near(np.exp([constant, rate]))
    for case in variants(transform="log-both", log=base, parts=["power-model"]):
        power, constant = np.polyfit(np.log(case.xs), np.log(case.ys), 1)
        assert case.keys == near([np.exp(constant), power])


def test_decoding_gives_the_line_of_the_original_variables():
    x = GENERATED["x"] | {"coding": {"minus": 300, "over": 20}}
    y = GENERATED["y"] | {"coding": {"minus": -15, "over": 0.4}}
    for case in variants(x=x, y=y, parts=["decoded-slope", "decoded-intercept", "decoded-r"]):
        fit = stats.linregress(20 * case.xs + 300, 0.4 * case.ys - 15)
        assert case.keys == near([fit.slope, fit.intercept, fit.rvalue])


@pytest.mark.parametrize("count", [1, 2, 4])
@pytest.mark.parametrize("centre", [0, 2000])
def test_least_squares_on_several_predictors(count, centre):
    rng = np.random.default_rng(count)
    rows = sm.add_constant(rng.normal(centre, 10, (25, count)))
    ys = rows @ rng.normal(0, 3, count + 1) + rng.normal(0, 5, 25)
    fit = sm.OLS(ys, rows).fit()
    coefficients, errors, s, r_squared = predictors.least_squares(rows.tolist(), ys.tolist())
    assert coefficients == pytest.approx(fit.params, rel=1e-6)
    assert errors == pytest.approx(fit.bse, rel=1e-6)
    assert [s, r_squared] == near([fit.scale**0.5, fit.rsquared])


def test_output_prediction_and_adjusted_r_squared_on_several_predictors(monkeypatch):
    fits, least_squares = [], predictors.least_squares

    def recording(rows, ys):
        fits.append(sm.OLS(ys, np.array(rows)).fit())
        return least_squares(rows, ys)

    monkeypatch.setattr(predictors, "least_squares", recording)
    template = load_template("apartment-rents")
    for seed in SEEDS:
        case = Drawn(template, seed)
        fit = fits[-1]
        coefficients, errors, ts, _ = np.array(
            [row[1:] for row in case.statement.output[1].rows], dtype=float
        ).T
        assert coefficients == pytest.approx(fit.params, abs=0.005)
        assert errors == pytest.approx(fit.bse, rel=1e-5)
        assert ts == pytest.approx(fit.tvalues, rel=1e-3)
        at = [1, *(case.facts[f"at_{number}"] for number in "123")]
        assert case.keys == pytest.approx([coefficients @ at, fit.rsquared_adj], abs=1e-6)


@pytest.mark.parametrize(
    ("formula", "function"),
    [
        ("log(mean_x)", lambda x, y: np.log10(x)),
        ("ln(mean_x / mean_y)", lambda x, y: np.log(x / y)),
        ("exp(-mean_y / 30)", lambda x, y: np.exp(-y / 30)),
        ("mean_x^0.37", lambda x, y: x**0.37),
        ("mean_y^(-1/3)", lambda x, y: y ** (-1 / 3)),
        ("1.05^mean_y", lambda x, y: 1.05**y),
    ],
)
def test_logarithms_and_real_powers_in_an_author_s_formula(formula, function):
    for case in variants(parts=[{"ask": "number", "text": "Find it.", "formula": formula}]):
        assert case.keys == near([function(case.xs.mean(), case.ys.mean())])


def point_in(text):
    return tuple(map(float, re.search(r"\((\S+), (\S+?)\)", text).groups()))


def test_the_largest_residual():
    for case in variants(range(20), parts=["largest-residual"]):
        row = np.abs(case.fit.resid).argmax()
        assert point_in(case.right_option()) == (case.xs[row], case.ys[row])


def test_outliers_by_the_2s_rule():
    counts = set()
    generate = {"n": [10, 45], "shape": ["straight", "outlier"], "r": [0.7, 0.95]}
    for case in variants(range(30), generate=generate, parts=["outliers-2s"]):
        count = min(sum(np.abs(case.fit.resid) > 2 * case.fit.scale**0.5), 2)
        counts.add(count)
        assert ["none", "exactly one", "more than one"][count] in case.right_option()
    assert counts == {0, 1, 2}


def test_leverage_and_influence():
    answers = set()
    for case in from_bank("library-visits", 20):
        row = np.argmax(case.xs == point_in(case.statement.questions[0].prompt)[0])
        influence, answer = case.fit.get_influence(), case.right_option()
        assert ("high leverage" in answer) == (influence.hat_matrix_diag[row] > 4 / case.n)
        assert ("a lot" in answer) == (influence.cooks_distance[0][row] > 1)
        answers.add(answer)
    assert len(answers) > 1


def plots_of(case):
    return {plot.title: np.array(plot.points).T for plot in case.statement.plots}


def test_each_plot_is_matched_to_its_correlation():
    for case in from_bank("four-scatter-plots", 4):
        plots = plots_of(case)
        for position in range(4):
            r = stats.pearsonr(*plots[f"Plot {position + 1}"]).statistic
            assert float(case.right_option(position).strip("$r= ")) == pytest.approx(r, abs=0.005)


def test_each_plot_is_matched_to_its_residuals():
    for case in from_bank("plots-and-residual-plots", 4):
        plots = plots_of(case)
        for position in range(3):
            xs, ys = plots[f"Scatter plot {position + 1}"]
            residuals = ys - np.polyval(np.polyfit(xs, ys, 1), xs)
            assert plots[case.right_option(position)] == pytest.approx(np.array([xs, residuals]), abs=1e-8)


@pytest.mark.parametrize("tail", ["less", "greater"])
@pytest.mark.parametrize(("ask", "yes"), [("significance", "Yes"), ("slope-test", "Reject")])
def test_one_sided_conclusions(tail, ask, yes):
    sizes = [[0.2, 0.45], [0.56, 0.62], [0.8, 0.9]]  # the second is significant only on one side
    for band in [*sizes, *([-high, -low] for low, high in sizes)]:
        for case in variants(SEEDS[:3], generate={"n": 10, "r": band}, tail=tail, parts=[ask]):
            is_significant = stats.pearsonr(case.xs, case.ys, alternative=tail).pvalue < 0.05
            assert case.right_option().startswith(yes) == is_significant


def test_degrees_of_freedom_in_an_author_s_formula_on_several_predictors():
    predictor = {"range": [1, 9], "coefficient": 2, "se": 1}
    template = template_of(
        predictors=[{"name": name, **predictor} for name in ("age", "feed")],
        statistics={"n": 43, "intercept": 38, "se_intercept": 5},
        parts=[{"ask": "number", "text": "Find the residuals' degrees of freedom.", "formula": "df"}],
    )
    assert Drawn(template, "").keys == [40]
