"""The bank and the ready-made assignments."""

import re
from collections import defaultdict
from typing import get_args

import pytest

import grader
from grader.api.init import lessons
from grader.course.assignments.assignment import load_assignment
from grader.problems.bank import bank_names, read_template
from grader.problems.schema.sources import Shape
from grader.problems.schema.template import Given
from grader.resources import BANK
from grader.topics.model.settings import PRESETS
from tests.support import rows_of

COURSE_SETTINGS = {"preset", "notation", "carry", "when_outside", "when_not_significant"}
SIMULATED = "Simulated data"
ANNOUNCEMENT = re.compile(
    r"imagin|fiction|invent|made.up|hypothetical|simulat|generated|suppose", re.IGNORECASE
)


def is_real(template):
    return bool(template.generate and template.generate.file)


@pytest.fixture(scope="module")
def bank():
    return [read_template(BANK / f"{name}.yaml")[0] for name in bank_names()]


@pytest.mark.parametrize("name", bank_names())
def test_a_quick_check_passes(name):
    (found,) = grader.check(name, variants=15)
    assert found.errors + found.warnings == []


def test_the_bank_uses_every_given_and_shape(bank):
    assert {given for template in bank for given in template.shown} == set(get_args(Given))
    assert {shape for template in bank if template.generate for shape in template.generate.shape} == set(
        get_args(Shape)
    )


def test_templates_are_tagged_and_leave_settings_to_the_course(bank):
    for template in bank:
        assert {"topics", "level"} <= template.model_fields_set, template.title
        assert not COURSE_SETTINGS & template.model_fields_set, template.title


def test_real_data_is_credited_and_the_rest_is_called_simulated(bank):
    credits = (BANK / "data" / "README.md").read_text(encoding="utf-8")
    for template in bank:
        assert template.source, template.title
        assert (template.source == SIMULATED) == (not is_real(template)), template.title
        assert ("real data" in template.topics) == is_real(template), template.title
    for file in (BANK / "data").glob("*.csv"):
        assert f"`{file.name}`" in credits


def test_at_least_twenty_of_sixty_problems_use_real_data(bank):
    assert len(bank) >= 60
    assert sum(map(is_real, bank)) >= 20


def test_no_story_announces_that_it_is_made_up(bank):
    for template in bank:
        assert not ANNOUNCEMENT.search(f"{template.title} {template.text}"), template.title


@pytest.mark.parametrize("preset", PRESETS)
def test_the_whole_bank_builds_under_a_preset(course, preset):
    course.enrol(("s1", "Ann Ash"))
    course.assign(preset=preset, problems=bank_names())
    course.build()
    assert all(course.key()["s1"].values())


@pytest.mark.parametrize("lesson", lessons())
def test_a_lesson_builds_with_equal_points_for_everyone(tmp_path, lesson):
    grader.init(tmp_path, lesson=lesson, seed=1)
    grader.build(tmp_path, pdf=False)
    parts = defaultdict(list)
    for row in rows_of(tmp_path / "instructor/key.csv"):
        parts[row["student"]].append(row["part"])
    first, *others = parts.values()
    assert others == [first, first]
    for pool in load_assignment(tmp_path).edition.pools:
        assert len({sum(part.points for part in problem.template.parts) for problem in pool.problems}) == 1
