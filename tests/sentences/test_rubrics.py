"""Each rubric, on sentences whose marks follow from the exam boards' components.

For these trees the slope is 2.717 and the intercept 19.23; r is 0.978, r² 0.956 and s 3.18. The tree of 10 inches has
a residual of 3.60. The slope's interval is 2.24 to 3.19, and its p-value 0.0000011.
"""

from fractions import Fraction

import pytest

from benchmarks.sentences import marked, rates
from tests.sentences.trees import DATA, FIT, TREES, lost, mark
from tests.support import ROOT, marks_for, shared_cases

SLOPE = "For each extra inch of diameter, the predicted height {}."
WEAK = {"x": DATA["x"], "y": [50, 38, 61, 44, 57, 41, 63, 47, 52, 58]}  # r = 0.30, p = 0.40


def test_the_values_in_this_file_are_scipy_s():
    assert [round(value, 3) for value in FIT[:3]] == [2.717, 19.231, 0.978]


@pytest.mark.parametrize(
    ("ask", "typed"),
    [
        ("interpret-slope", SLOPE.format("increases by 2.717 feet")),
        ("interpret-slope", SLOPE.format("incraeses by 2.7 ft")),
        ("interpret-slope", SLOPE.format("goes up 32.6 inches")),
        ("interpret-slope", SLOPE.format("rises by 0,83 m")),
        ("interpret-slope", "a trunk 10 inches wider means about 27 feet taller"),
        ("interpret-slope", "With each inch less of diameter, we expect the height to fall by 2.72 feet."),
        (
            "interpret-intercept",
            "A tree with a diameter of zero is predicted to be 19 ft tall, which makes no sense.",
        ),
        ("interpret-r", "Wider trees are taller, and the dots hug a straight line."),
        ("interpret-r", "diameter vs height: strong, +ve, linear. That is not causation."),
        (
            "interpret-r-squared",
            "Diameter accounts for 0.96 of the variability in height; the other 4% is unexplained.",
        ),
        ("interpret-r-squared", "95.6% of the variation in height is explained by the line."),
        ("interpret-s", "the line is usually off by 3.2 ft"),
        ("interpret-residual", "The line underestimates this tree's height by 3.6 feet."),
        ("interpret-residual", "The predicted height was 3.6 feet lower than the actual height."),
        ("describe-plot", "Height rises with diameter in a linear way, and nothing stands out."),
        ("explain-prediction", "nope, extrapolation"),
        ("explain-prediction", "I wouldn't trust it, the widest tree was only 20 inches."),
        ("explain-causation", "No, correlation ≠ causation."),
        ("explain-causation", "Not really. Older trees might be both wider and taller."),
        ("interpret-interval", "I'm 95% sure the true mean height goes up 2.2 to 3.2 feet per inch."),
        ("conclude-test", "p<.05, reject H0: evidence that the slope of height on diameter isn't 0"),
    ],
)
def test_a_full_answer(ask, typed):
    assert mark(ask, typed).verdict == "correct"


@pytest.mark.parametrize(
    ("ask", "typed", "states", "credit"),
    [
        ("interpret-slope", "Height rises 2.72 feet for each inch.", {"predicted": "missing"}, "3/4"),
        ("interpret-slope", "On average y goes up 2.72 when x goes up by 1.", {"context": "missing"}, "3/4"),
        ("interpret-slope", SLOPE.format("decreases by 2.72 feet"), {"amount": "false"}, "3/4"),
        ("interpret-slope", SLOPE.format("increases by 2.72 inches"), {"amount": "false"}, "3/4"),
        ("interpret-slope", SLOPE.format("increases by 19.23 feet"), {"amount": "false"}, "3/4"),
        ("interpret-slope", "Height always rises exactly 2.72 feet per inch.", {"predicted": "false"}, "3/4"),
        ("interpret-slope", "Each inch causes height to rise about 2.72 feet.", {"context": "false"}, "3/4"),
        (
            "interpret-intercept",
            "At a diameter of 1 inch the predicted height is 19.2 ft.",
            {"at-zero": "false"},
            "3/4",
        ),
        (
            "interpret-r",
            "Diameter and height have a strong positive association.",
            {"linear": "missing"},
            "3/4",
        ),
        (
            "interpret-r",
            "Diameter and height have a weak positive linear link.",
            {"strength": "false"},
            "3/4",
        ),
        (
            "interpret-r-squared",
            "97.8% of the variation in height is explained by diameter.",
            {"amount": "false"},
            "3/4",
        ),
        ("interpret-s", "Heights are typically 3.18 feet from the mean height.", {"error": "false"}, "3/4"),
        ("interpret-residual", "The line overestimates its height by 3.6 feet.", {"side": "false"}, "2/3"),
        (
            "describe-plot",
            "Diameter and height are positively related.",
            dict.fromkeys(("strength", "form", "unusual"), "missing"),
            "1/2",
        ),
        (
            "describe-plot",
            "Diameter and height have a strong, negative, linear link with no outliers.",
            {"direction": "false"},
            "3/4",
        ),
        ("explain-prediction", "No, it would not be reliable.", {"reason": "missing"}, "1/2"),
        ("explain-prediction", "Yes, 45 is within the data.", {"verdict": "false", "reason": "false"}, "0"),
        ("explain-causation", "No, because r is only 0.978.", {"reason": "false"}, "1/2"),
        (
            "interpret-interval",
            "There is a 95% chance that the true slope of height on diameter is from 2.24 to 3.19.",
            {"confident": "false"},
            "3/4",
        ),
        (
            "interpret-interval",
            "We are 95% confident that the sample slope of height on diameter is from 2.24 to 3.19.",
            {"parameter": "false"},
            "3/4",
        ),
        (
            "conclude-test",
            "p < 0.05, so reject H0. This proves that height is linearly related to diameter.",
            {"claim": "false"},
            "3/4",
        ),
    ],
)
def test_a_flawed_answer_loses_just_those_components(ask, typed, states, credit):
    found = mark(ask, typed)
    assert lost(found) == states
    assert found.credit == Fraction(credit)


@pytest.mark.parametrize(
    ("ask", "typed", "known"),
    [
        ("interpret-slope", SLOPE.format("mushrooms by 2.72 feet"), ["per-unit", "context", "predicted"]),
        ("interpret-slope", "Height ostensibly rises 2.72 feet per inch.", ["amount", "per-unit", "context"]),
        (
            "interpret-slope",
            SLOPE.format("does not increase by 2.72 feet"),
            ["amount", "per-unit", "context", "predicted"],
        ),
        (
            "interpret-slope",
            SLOPE.format("increases or decreases by 2.72 feet"),
            ["per-unit", "context", "predicted"],
        ),
        ("interpret-slope", SLOPE.format("increases by 3 feet"), ["per-unit", "context", "predicted"]),
        ("interpret-slope", "slope predicted average increase height diameter 2.72", []),
        (
            "interpret-r",
            "Diameter and height have a strong, weak, positive and linear link.",
            ["direction", "linear", "context"],
        ),
        (
            "interpret-r",
            "Diameter and height have a positive linear link, on a strong farm.",
            ["direction", "strength", "linear", "context"],
        ),
        ("interpret-r", "strong " * 400, []),
    ],
)
def test_a_doubtful_answer_goes_to_review_with_what_is_known_ticked(ask, typed, known):
    found = mark(ask, typed)
    assert found.verdict == "review"
    assert found.credit == 0
    assert [component.name for component in found.components if component.state == "earned"] == known


@pytest.mark.parametrize(
    ("ask", "typed"),
    [
        ("interpret-slope", "predicted average increase per unit diameter height"),
        ("interpret-slope", "predicted, increase, height, diameter"),
        (
            "interpret-slope",
            "slope predicted height increase 2.72 feet for each inch diameter average context",
        ),
        ("interpret-r", "strong positive linear diameter height"),
        ("interpret-r-squared", "variation explained 95.6% height diameter line"),
        ("conclude-test", "p-value alpha reject evidence linear diameter height"),
    ],
)
def test_a_list_of_key_words_earns_nothing(ask, typed):
    assert mark(ask, typed).credit == 0


@pytest.mark.parametrize(
    ("ask", "typed"),
    [
        (
            "interpret-intercept",
            "At a diameter of 0 the predicted height is 19.2 feet, so no tree can ever be less.",
        ),
        (
            "interpret-residual",
            "Its height is 3.6 feet above the prediction, so every such tree will be too.",
        ),
        ("interpret-s", "For each extra inch, the typical error in the predicted height grows by 3.18 feet."),
        ("explain-causation", "No, correlation is not causation unless r is 1."),
        ("explain-prediction", "No, it is extrapolation, and the line predicts a negative height."),
    ],
)
def test_a_full_answer_with_a_further_claim_goes_to_review(ask, typed):
    assert mark(ask, typed).verdict == "review"


def test_a_unit_does_not_vouch_for_another_variable_s_name():
    assert (
        mark("interpret-slope", "For each inch of rain, the predicted crop rises 2.72 feet.").verdict
        == "review"
    )


def test_mixed_units_are_one_value():
    assert (
        mark("interpret-intercept", "At a diameter of 0 the predicted height is 19 feet 3 inches.").credit
        == 1
    )


def test_the_feedback_quotes_what_earned_each_component_and_says_what_is_missing():
    feedback = mark("interpret-slope", "Height rises 2.72 feet for each inch.").feedback
    assert "“rises 2.72 feet”" in feedback
    assert "“each inch”" in feedback
    assert "Say “predicted” or “on average”" in feedback


@pytest.mark.parametrize("where", ["part", "problem"])
def test_the_hedge_can_be_optional(where):
    settings = {"part": {"hedge": "optional"}} if where == "part" else {"hedge": "optional"}
    assert mark("interpret-slope", "Height rises 2.72 feet for each inch.", **settings).verdict == "correct"
    assert mark("interpret-slope", "Height falls 2.72 feet for each inch.", **settings).credit == Fraction(
        2, 3
    )


def test_a_variable_s_other_names():
    typed = "There is a strong positive linear link between DBH and height."
    assert mark("interpret-r", typed).verdict == "review"
    assert mark("interpret-r", typed, x=TREES["x"] | {"also": ["DBH"]}).verdict == "correct"


def test_variables_with_no_names_go_by_their_letters():
    assert (
        mark("interpret-slope", "On average y goes up 2.72 when x goes up by 1.", x={}, y={}).verdict
        == "correct"
    )


@pytest.mark.parametrize(
    ("r", "fair"),
    [
        ("0.95", ["strong"]),
        ("0.85", ["strong", "moderate", "moderately strong"]),
        ("0.75", ["strong", "moderate", "moderately strong"]),
        ("0.55", ["moderate", "weak", "moderately strong"]),
        ("0.2", ["weak"]),
    ],
)
def test_near_a_boundary_either_strength_is_right(r, fair):
    summary = {"mean_x": 11, "sd_x": 5, "mean_y": 50, "sd_y": 14, "r": r}

    def is_credited(word):
        typed = f"Diameter and height have a {word} positive linear relationship."
        return mark("interpret-r", typed, data=None, summary=summary).credit == 1

    assert set(filter(is_credited, ["strong", "moderately strong", "moderate", "weak"])) == set(fair)


def test_a_test_that_is_not_significant():
    start = "p = 0.40 > 0.05, so we "
    claim = "a linear relationship between diameter and height."
    assert (
        mark(
            "conclude-test", f"{start}fail to reject. There is not enough evidence of {claim}", data=WEAK
        ).credit
        == 1
    )
    assert lost(mark("conclude-test", f"{start}accept H0. There is not {claim}", data=WEAK)) == {
        "claim": "false"
    }


def test_a_weak_correlation_forbids_a_prediction_only_where_the_sheet_says_so():
    inside, yes, no = {"at": 11}, "Yes, 11 is within the data.", "No, the correlation is not significant."
    assert [mark("explain-prediction", typed, inside, data=WEAK).verdict for typed in (yes, no)] == [
        "correct"
    ] * 2
    parts = [{"ask": "prediction", "at": 8}, {"ask": "explain-prediction", **inside}]
    ruled = [marks_for(["", typed], **TREES | {"data": WEAK}, parts=parts)[1].verdict for typed in (yes, no)]
    assert ruled == ["review", "correct"]


@pytest.mark.parametrize(
    ("slope", "typed", "verdict"),
    [
        ("0.352", "increases by 0.352 feet", "follow-through"),
        ("-2.717", "decreases by 2.717 feet", "follow-through"),
        ("0.352", "increases by 2.717 feet", "correct"),
        ("2.717", "increases by 0.352 feet", "partial"),
        ("", "increases by 0.352 feet", "partial"),
        ("0.352 or 0.4", "increases by 0.352 feet", "review"),
    ],
)
def test_values_follow_through_from_the_student_s_own_answers(slope, typed, verdict):
    _, found = marks_for([slope, SLOPE.format(typed)], **TREES, parts=["slope", "interpret-slope"])
    assert found.verdict == verdict


def test_a_value_follows_through_from_an_answer_that_it_is_worked_from():
    typed = ["0.8", "64% of the variation in height is explained by diameter."]
    parts = ["r", "interpret-r-squared"]
    assert marks_for(typed, **TREES, parts=parts)[1].credit == 1
    assert marks_for(typed, **TREES, parts=parts, credit={"follow-through": "0.5"})[1].credit == Fraction(
        7, 8
    )


@pytest.mark.parametrize("typed", ["", "idk", "?"])
def test_no_answer_is_blank(typed):
    assert mark("interpret-slope", typed).verdict == "blank"


def test_the_reference_sentences():
    shared_cases("sentences.json")
    settled, marked_down, given_full = rates(list(marked(ROOT.parent / "shared/cases/sentences.json")))
    assert settled >= 0.9
    assert marked_down == given_full == 0


@pytest.mark.parametrize("remark", [", so the relationship is weak", ". The line fits perfectly"])
def test_a_remark_on_the_fit_does_not_ride_on_a_right_slope(remark):
    typed = SLOPE.format(f"increases by 2.717 feet{remark}")
    assert marks_for([typed], **TREES, parts=["interpret-slope"])[0].verdict == "review"
