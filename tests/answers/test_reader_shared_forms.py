"""The reader against a collection of typed answers that is kept outside the repository."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from grader.answers.parsing.reader import read_line, read_number
from grader.answers.readings import Doubtful, NotMeaningful, Numbers, Vocabulary
from grader.solver.exact import as_fraction

CASES = Path(__file__).resolve().parents[3] / "shared" / "cases" / "typed_answers.json"


def meaning(reading):
    if isinstance(reading, Numbers):
        return [as_fraction(entry[0].value) for entry in reading.entries]
    return {Doubtful: "review", NotMeaningful: "not meaningful"}.get(type(reading))


def expected(means):
    if isinstance(means, dict):
        return [Fraction(means["slope"]), Fraction(means["intercept"])]
    return means if means in ("review", "not meaningful") else [Fraction(means)]


@pytest.mark.skipif(not CASES.exists(), reason="../shared/cases/typed_answers.json is absent")
@pytest.mark.parametrize("words", [Vocabulary(), Vocabulary("height", "top speed", "feet", "mph")])
def test_no_collected_form_is_misread(words):
    misread = {}
    for case in json.loads(CASES.read_text(encoding="utf-8")):
        reading = (read_line if case["kind"] == "equation" else read_number)(case["typed"], words)
        if meaning(reading) != expected(case["means"]):
            misread[case["typed"]] = reading
    assert misread == {}
