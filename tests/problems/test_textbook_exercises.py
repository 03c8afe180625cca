"""Exercises in the shape of those in textbooks and exams, set whole and answered as a student would.

The stories and numbers are invented. Each answer was worked out apart from grader.
"""

from dataclasses import dataclass

import pytest
import yaml

from grader.errors import InputError
from grader.marking.checker import mark_problem
from grader.problems.bank import load_template
from grader.problems.drawing.draw import draw
from grader.problems.wording.compose import compose


@dataclass
class Option:
    """The student picks the one option that holds these words."""

    words: str

    def letter_among(self, options):
        (place,) = [place for place, text in enumerate(options) if self.words in text]
        return "ABCDEFGHIJ"[place]


@pytest.fixture
def sit(course):
    """Builds an assignment of one template, and returns the marks for one student's answers."""

    def marks(source, *answers):
        course.own_problem(**yaml.safe_load(source))
        course.build()
        template = load_template(str(course / "own.yaml"))
        variant = draw(template, "student").variant
        typed = [
            answer.letter_among(question.fields.options) if isinstance(answer, Option) else answer
            for answer, question in zip(answers, compose(template, variant).questions, strict=True)
        ]
        return mark_problem(template, variant, typed)

    return marks


def lost(marks):
    """The parts without full credit."""
    return {"abcdefghijklmnop"[place]: mark.feedback for place, mark in enumerate(marks) if mark.credit < 1}


def test_a_trend_over_years_from_the_plot_to_outliers(sit):
    source = """
        preset: openstax
        text: A forester has measured one oak in nine different years.
        x: {name: year}
        y: {name: girth, unit: inches}
        data:
          x: [1935, 1945, 1955, 1962, 1970, 1978, 1986, 1995, 2008]
          y: [41.2, 44.9, 48.8, 49.1, 52.6, 55.9, 56.4, 59.8, 62.3]
        given: [table, grid]
        round: 4
        parts: [explanatory, draw-line, equation, r, significance, {ask: prediction, at: 1950, round: 1},
                outliers-2s, {ask: prediction, at: 1850}, interpret-slope]
    """
    marks = sit(
        source,
        "year",
        "(1935, 42), (2008, 63)",
        "ŷ = -519.4274 + 0.2902x",
        "r = .9929",
        "yes",
        "46.5 inches",
        "no outliers",
        "not meaningful, 1850 is outside the data",
        "For each additional year, the predicted girth increases by 0.2902 inches.",
    )
    assert lost(marks) == {}


def test_the_largest_residual_and_whether_a_line_suits(sit):
    source = """
        preset: openstax
        text: A warden counts the swallows in 13 barns.
        x: {name: share of nests reused, unit: "%"}
        y: {name: number of new nests, unit: nests}
        data:
          x: [72, 64, 80, 50, 74, 61, 53, 44, 60, 47, 58, 45, 39]
          y: [6, 7, 9, 12, 13, 15, 16, 17, 18, 19, 19, 21, 22]
        given: [table, plot]
        parts:
          - equation
          - largest-residual
          - {ask: residual, at: 64}
          - outliers-2s
          - {ask: outlier-slope, answer: same}
          - {ask: linearity, answer: straight}
          - {ask: residual-plot, answer: straight}
          - {ask: prediction, at: 70}
    """
    choices = [Option("none"), Option("about as steep"), Option("scatter evenly"), Option("Even scatter")]
    assert lost(sit(source, "y = 32.802 - 0.311x", Option("(64, 7)"), "-5.898", *choices, "11")) == {}


def test_a_test_of_the_slope_from_hypotheses_to_a_written_conclusion(sit):
    source = """
        preset: openstax
        text: A survey of ten towns compares tea drinking with visits to the dentist.
        x: {name: tea consumption, unit: kilograms}
        y: {name: number of visits, unit: visits}
        data:
          x: [1.8, 2.6, 3.1, 3.4, 4.0, 4.7, 5.5, 6.1, 7.2, 8.0]
          y: [212, 190, 205, 168, 181, 150, 171, 139, 146, 118]
        parts: [equation, r, r-hypotheses, df, t, p-value, conclude-test]
    """
    conclusion = (
        "Since the p-value is less than 0.05, we reject the null hypothesis. There is convincing evidence "
        "of a linear relationship between tea consumption and the number of visits."
    )
    hypotheses = Option(r"$\rho = 0$, and $H_a$: $\rho \neq 0$")
    answers = ["y = 230.296 - 13.426x", "-0.910", hypotheses, "8", "t = -6.197", "p < 0.001", conclusion]
    assert lost(sit(source, *answers)) == {}


RICE = """
    text: A shop sells rice in five sizes of bag.
    x: {name: size, unit: pounds}
    y: {name: price per pound, unit: dollars, decimals: 2}
    data: {x: [2, 5, 10, 25, 40], y: [3.13, 5.9, 9.84, 19.5, 30.15]}
    derived: {from: price, unit: dollars, formula: y / x}
    round: 4
    parts: [{ask: derived-value, at: 10}, equation, r]
"""


def test_a_line_fitted_to_a_derived_column(sit):
    assert lost(sit(RICE, "$0.98", "y = -0.0178x + 1.3433", "-0.8364")) == {}


def test_a_derived_column_may_be_kept_unrounded(sit):
    assert lost(sit(RICE, "0.984", "y = -0.0176x + 1.3416", "-0.8374")) == {}


def test_the_measurement_is_not_taken_for_the_derived_column(sit):
    assert list(lost(sit(RICE, "9.84", "y = 0.6971x + 2.2716", "0.9993"))) == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (("y / x", "y / (x - 5)"), "dividing by zero"),
        (("y / x", "price / x"), "not 'price'"),
        (("y / x", "y /"), "cannot be read"),
        (("y / x", "y / 100000"), "the same y"),
        (("equation,", "residual,"), "would print a value"),
    ],
)
def test_a_derived_column_that_cannot_be_set(sit, change, cause):
    with pytest.raises(InputError, match=cause):
        sit(RICE.replace(*change))


def test_a_one_sided_test_from_printed_output(sit):
    source = """
        preset: openintro
        text: Eighteen volunteers drink coffee, and then their pulse is taken.
        x: {name: coffee drunk, unit: cups}
        y: {name: rise in pulse, unit: beats}
        statistics: {n: 18, intercept: 1.35, se_intercept: 0.92, slope: 0.42, se_slope: 0.175, r: 0.514}
        given: output
        software: r
        tail: greater
        parts: [equation, interpret-slope, hypotheses, t, p-value, slope-test, r-squared, interpret-r-squared]
    """
    marks = sit(
        source,
        "rise in pulse = 1.35 + 0.42 * coffee drunk",
        "For each additional cup of coffee drunk, the predicted rise in pulse increases by 0.42 beats.",
        Option(r"$\beta = 0$, and $H_a$: $\beta > 0$"),
        "2.4",
        "0.0145",
        "reject",
        "26.4%",
        "About 26.4% of the variation in the rise in pulse is explained by the coffee drunk.",
    )
    assert lost(marks) == {}


def test_describing_a_plot_beside_its_output(sit):
    source = """
        x: {name: tea consumption, unit: kilograms}
        y: {name: number of visits, unit: visits}
        data:
          x: [1.8, 2.6, 3.1, 3.4, 4.0, 4.7, 5.5, 6.1, 7.2, 8.0]
          y: [212, 190, 205, 168, 181, 150, 171, 139, 146, 118]
        given: [plot, output]
        parts: [describe-plot, r]
    """
    words = (
        "There is a strong, negative, linear association between tea consumption and the number of visits."
    )
    assert lost(sit(source, f"{words} There are no outliers.", "-0.910")) == {}


BEANS = """
    preset: edexcel
    text: A grower measures eight bean plants.
    x: {name: time since sowing, letter: t, unit: days}
    y: {name: height, letter: h, unit: centimeters}
    sums: {n: 8, x: 120, y: 86, xy: 1561, x2: 2340, y2: 1066.5, x_range: [3, 28]}
    parts: [sxx, sxy, equation, r, {ask: prediction, at: 20, round: 1}]
"""


def test_corrected_sums_and_a_line_in_the_exercise_s_own_letters(sit):
    assert lost(sit(BEANS, "Stt = 540", "Sth = 271", "h = 3.22 + 0.502t", "0.979", "13.3 cm")) == {}


def test_a_wrong_sxy_is_charged_once(sit):
    assert list(lost(sit(BEANS, "540", "250", "h = 3.805 + 0.463t", "0.903", "13.1"))) == ["b"]


def test_corrected_sums_as_givens_for_coded_data(sit):
    source = """
        preset: edexcel
        x: {coding: {letter: m, minus: 100, over: 10}}
        y: {coding: {letter: c, minus: 50, over: 2}}
        statistics: {n: 10, sum_x: 45, sum_y: 80, sxx: 82.5, sxy: 99, syy: 150}
        round: {figures: 3}
        parts: [equation, r, decoded-slope, decoded-intercept, decoded-r]
    """
    assert lost(sit(source, "y = 2.6 + 1.2x", "0.890", "0.24", "31.2", "0.890")) == {}


def test_a_printed_equation_and_a_range(sit):
    source = """
        preset: edexcel
        text: A candle's height is measured as it burns.
        x: {name: time, letter: t, unit: hours}
        y: {name: height, letter: h, unit: centimeters}
        statistics: {intercept: 24.6, slope: -1.35, x_range: [1, 9]}
        parts:
          - direction
          - slope-units
          - interpret-slope
          - {ask: number, text: Estimate the fall in height over 4 hours., formula: -4 * slope}
          - {ask: explain-prediction, at: 16}
    """
    marks = sit(
        source,
        "negative",
        Option("entimeters per hour"),
        "The height falls by 1.35 cm per hour on average.",
        "5.4",
        "It is unreliable, because 16 hours is outside the range of the data.",
    )
    assert lost(marks) == {}


def test_a_one_tailed_test_from_r_and_n_alone(sit):
    source = """
        text: A teacher thinks that pupils who read more spell better.
        statistics: {n: 18, r: 0.437}
        tail: greater
        parts: [r-hypotheses, critical-r, significance]
    """
    assert lost(sit(source, Option(r"$\rho = 0$, and $H_a$: $\rho > 0$"), "0.4000", "significant")) == {}


def test_reading_output_with_s_and_the_slope_s_standard_error(sit):
    source = """
        preset: ap
        text: A cook times how long 14 roasts take.
        x: {name: weight, unit: pounds}
        y: {name: cooking time, unit: minutes}
        statistics: {n: 14, intercept: 21.4, se_intercept: 4.87, slope: 17.25, se_slope: 0.912,
                     residual_sd: 6.31, r_squared: 0.968}
        given: output
        parts:
          - equation
          - define-variables
          - residual-sd
          - interpret-s
          - slope-se
          - slope-se-meaning
          - slope-interval
    """
    marks = sit(
        source,
        "predicted cooking time = 21.4 + 17.25(weight)",
        Option("is the predicted value of the cooking time"),
        "s = 6.31",
        "The actual cooking time is typically about 6.31 minutes away from the time predicted by the line.",
        "0.912",
        Option("from a sample of this size"),
        "17.25 ± 1.987",
    )
    assert lost(marks) == {}


def test_the_variation_and_a_prediction_interval(sit):
    source = """
        preset: triola
        data: {x: [12, 15, 17, 20, 22, 25, 28, 31], y: [33, 41, 40, 52, 50, 61, 60, 72]}
        parts: [ssr, sse, sst, r-squared, residual-sd, {ask: prediction-interval, at: 24, round: 1}]
    """
    assert lost(sit(source, "1110.653", "58.222", "1168.875", "0.950", "3.115", "48.2 < y < 64.6")) == {}


def test_the_best_predicted_value_without_a_significant_correlation(sit):
    source = """
        preset: triola
        critical_values: look-up
        data: {x: [3, 5, 6, 8, 9, 11, 12], y: [20, 14, 23, 16, 25, 15, 22]}
        parts: [r, critical-r, significance, equation, {ask: prediction, at: 7, round: 1}]
    """
    assert lost(sit(source, "0.102", "0.754", "no", "y = 18.243 + 0.135x", "19.3")) == {}


def test_a_line_from_summary_statistics_and_a_new_case_s_residual(sit):
    source = """
        preset: openintro
        x: {name: arm span, unit: centimeters}
        y: {name: height, unit: centimeters}
        summary: {mean_x: 107, sd_x: 10, mean_y: 171, sd_y: 9, r: 0.68}
        parts:
          - equation
          - r-squared
          - {ask: prediction, at: 100}
          - {ask: residual, at: 100, observed: 160}
          - {ask: residual-meaning, at: 100, observed: 160}
    """
    answers = [
        "height = 105.516 + 0.612 × arm span",
        "0.4624",
        "166.716 cm",
        "-6.716",
        Option("too high, so the residual is negative"),
    ]
    assert lost(sit(source, *answers)) == {}


def test_several_predictors_from_printed_output(sit):
    source = """
        preset: openintro
        y: {name: weight, unit: grams}
        predictors:
          - {name: age, unit: days, range: [2, 20], coefficient: 4.4, se: 0.31}
          - {name: feed, levels: [a chick on grain, a chick on mash], coefficient: -12.5, se: 3.2}
        statistics: {n: 43, intercept: 38.2, se_intercept: 5.1, r_squared: 0.84}
        parts:
          - adjusted-r-squared
          - {ask: number, text: Predict the weight at 10 days on mash.,
             formula: intercept + 10 * coefficient_1 + coefficient_2}
    """
    assert lost(sit(source, "0.832", "69.7")) == {}


GROWTH = """
    preset: edexcel
    x: {name: time, unit: weeks}
    y: {name: number of beetles, unit: beetles}
    data: {x: [1, 2, 3, 4, 5, 6], y: [13, 19, 27, 40, 58, 83]}
    transform: log-y
    round: 2
    parts: [equation, exponential-model, {ask: prediction, at: 4.5, round: 0}]
"""


def test_an_exponential_model_from_a_line_of_logarithms(sit):
    assert lost(sit(GROWTH, "log y = 0.16x + 0.95", "y = 8.98(1.45)^x", "48")) == {}


def test_an_exponential_model_from_the_rounded_line(sit):
    assert lost(sit(GROWTH, "log(y) = 0.95 + 0.16x", "y = 8.91 × 1.45^x", "47 beetles")) == {}


def test_a_power_model_by_natural_logarithms(sit):
    source = """
        preset: practice-of-statistics
        data: {x: [2, 5, 9, 14, 22, 35], y: [4.1, 8.3, 12.5, 18.1, 24.6, 35.9]}
        transform: log-both
        log: e
        parts: [equation, power-model, {ask: prediction, at: 12, round: 1}]
    """
    assert lost(sit(source, "ln(y) = 0.890 + 0.754 ln(x)", "y = 2.435x^0.754", "15.9")) == {}


def test_both_regression_lines_to_three_figures(sit):
    source = """
        preset: ib
        data: {x: [4, 7, 9, 12, 15, 17, 20], y: [21, 30, 31, 44, 47, 58, 62]}
        round: {figures: 3}
        parts: [r, strength, equation, mean-x, mean-y, {ask: prediction, at: 10}, {ask: reverse-prediction, at: 50}]
    """
    assert lost(sit(source, "0.988", "strong", "y = 2.63x + 10.3", "12", "41.9", "36.6", "15.0")) == {}


def test_rank_correlation_with_a_tie(sit):
    source = """
        preset: ib
        cases: {name: Diver, labels: [A, B, C, D, E, F, G, H]}
        data: {x: [8, 6, 9, 4, 7, 5, 3, 6], y: [71, 64, 80, 52, 60, 66, 45, 58]}
        parts: [spearman]
    """
    assert lost(sit(source, "rs = 0.814")) == {}
