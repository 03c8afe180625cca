import numpy as np
import pytest
from scipy import stats

from grader.problems.bank import load_template
from grader.problems.drawing.draw import draw
from grader.topics.catalogue import ASKS
from tests.support import GENERATED, template_of

PARTS = ["slope", {"ask": "prediction", "at": "inside"}, {"ask": "prediction", "at": "outside"}]


def variants(count, **keys):
    template = template_of(**GENERATED | {"parts": PARTS} | keys)
    return [draw(template, str(seed)).variant for seed in range(count)]


@pytest.mark.parametrize("band", [("0.80", "0.82"), ("-0.97", "-0.9"), ("0.5", "0.8")])
def test_the_printed_data_meets_the_bands(band):
    for variant in variants(40, generate={"n": [8, 10], "r": band}):
        xs, ys = np.array(variant.numbers.points, dtype=float).T
        r, n = stats.pearsonr(xs, ys).statistic, len(xs)
        t = stats.t.isf(0.025, n - 2)
        assert float(band[0]) <= r <= float(band[1])
        assert abs(abs(r) - t / (t * t + n - 2) ** 0.5) >= 0.02
        assert 8 <= n <= 10
        assert all(480 <= x <= 880 and x == round(x) for x in xs)
        assert all(25 <= y <= 70 and y == round(y) for y in ys)
        inside, outside = (float(part.facts["at"]) for part in variant.parts[1:])
        assert xs.min() + 10 < inside < xs.max() - 10
        assert not xs.min() - 10 < outside < xs.max() + 10


def test_a_seed_decides_the_variant():
    first, second = variants(2)
    assert [first, second] == variants(2)
    assert first.numbers.points != second.numbers.points


def test_data_already_taken_is_drawn_again():
    template = template_of(**GENERATED, parts=PARTS)
    first = draw(template, "same").variant.numbers
    assert draw(template, "same", {first.identity}).variant.numbers.points != first.points


def test_shuffled_predictions_give_nothing_away_by_position():
    last_is_outside = [bool(variant.parts[2].refusal) for variant in variants(100, shuffle_predictions=True)]
    assert 35 < sum(last_is_outside) < 65


def test_the_key_follows_from_a_summary_as_printed():
    for variant in variants(10, given=["summary"]):
        printed = variant.numbers.printed
        assert (printed["r"] * 1000).denominator == 1
        assert variant.parts[0].targets[0].exact == printed["r"] * printed["sd_y"] / printed["sd_x"]


def test_no_key_sits_on_a_tie():
    drawn = variants(60, generate={"n": 8}, parts=[{"ask": "mean-x", "round": 2}])
    assert all(sum(x for x, _ in variant.numbers.points) % 2 == 0 for variant in drawn)


def test_asking_for_a_p_value_leaves_the_samples_as_they_were():
    def samples(*parts):
        template = load_template("penguin-slope-interval")
        asked = [ASKS[ask].spec(ask=ask) for ask in parts]
        template = template.model_copy(update={"parts": tuple(asked), "given": ("table",)})
        return [draw(template, str(seed)).variant.numbers.points for seed in range(30)]

    assert samples("r", "p-value") == samples("r")
