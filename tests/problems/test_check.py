import jsonschema
import pytest
import yaml

import grader
from grader.problems.bank import bank_names
from grader.resources import BANK
from tests.support import GENERATED, pages_of, run


@pytest.fixture
def checked(tmp_path):
    def check(**keys):
        (tmp_path / "own.yaml").write_text(yaml.safe_dump(GENERATED | keys), encoding="utf-8")
        return grader.check(tmp_path / "own.yaml", variants=60)[0]

    return check


def test_a_position_that_gives_not_meaningful_away(checked):
    parts = [{"ask": "prediction", "at": "inside"}, {"ask": "prediction", "at": "outside"}]
    assert "Part (b) can be guessed" in checked(parts=parts).warnings[0]
    assert checked(parts=parts, shuffle_predictions=True).warnings == []


def test_mistakes_that_cannot_be_told_apart_come_with_a_remedy(checked):
    found = checked(y={"range": [1, 4], "decimals": 1}, generate={"r": [-0.97, -0.9]}, parts=["slope"])
    assert any("ask for 5 places" in warning for warning in found.warnings)


def test_rounding_that_moves_a_prediction_in_calendar_years(checked):
    found = checked(x={"range": [1990, 2020]}, round=2, parts=["prediction"])
    assert any("rounding moves the key's prediction" in warning for warning in found.warnings)


def test_too_few_data_sets_is_an_error(checked, tmp_path):
    found = checked(
        x={"range": [1, 3]}, y={"range": [1, 4]}, generate={"n": 3, "r": [0.3, 0.9]}, parts=["sum-x"]
    )
    assert "too few different data sets" in found.errors[0]
    assert run("check", tmp_path / "own.yaml").returncode == 1


def test_preview(tmp_path):
    outcome = grader.preview("coaster-speed", out=tmp_path / "preview.pdf")
    assert "Answer: Not meaningful" in outcome.summary
    worksheet, solution = pages_of(tmp_path / "preview.pdf")
    assert ("Answer" in worksheet, "Answer" in solution) == (False, True)


def test_the_schema_accepts_the_bank_and_refuses_a_misspelling():
    validator = jsonschema.Draft202012Validator(grader.schema())
    for name in bank_names():
        validator.validate(yaml.safe_load((BANK / f"{name}.yaml").read_text(encoding="utf-8")))
    assert not validator.is_valid({"parts": [{"ask": "slop"}]})
    assert not validator.is_valid({"parts": ["slope"], "titel": "T"})
    entries = ["a", {"use": "b", "round": {"figures": 3}}, {"pick": 1, "from": ["c", "d"]}]
    jsonschema.validate({"title": "T", "seed": 4, "problems": entries}, grader.schema("assignment"))
