"""The examples in the authoring pages run, and the reference is complete."""

import re
import shutil
from typing import get_args

import pytest
import yaml

import grader
from grader.classroom.entries import Entry
from grader.problems.asks import ASKS
from grader.problems.settings import PRESETS
from grader.problems.template import Axis, Generate, Given, PartSpec, Shape, Summary, Sums, Template
from grader.resources import BANK
from tests.support import ROOT


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def examples(name):
    return re.findall(r"^```yaml\n(.*?)^```", page(name), flags=re.DOTALL | re.MULTILINE)


TUTORIAL_PROBLEM = examples("authoring.md")[0]


@pytest.mark.parametrize(
    "text", examples("authoring.md") + examples("templates.md"), ids=lambda text: text.splitlines()[0]
)
def test_an_example_checks_and_builds(course, text):
    shutil.copytree(BANK / "data", course / "data")
    course.write("kettle.yaml", TUTORIAL_PROBLEM)
    if "problems" in yaml.safe_load(text):
        course.write("assignment.yaml", text)
    else:
        (found,) = grader.check(course.write("own.yaml", text), variants=50)
        assert found.errors + found.warnings == []
        course.assign(problems=["own.yaml"])
    course.build()
    assert len(course.key()) == 3


def test_the_tutorial_problem_takes_fifteen_lines():
    assert len(TUTORIAL_PROBLEM.splitlines()) <= 15


def test_the_reference_names_everything():
    models = (Template, Axis, Generate, Sums, Summary, PartSpec, Entry)
    keys = {field.alias or name for model in models for name, field in model.model_fields.items()}
    keys.remove("population")  # filled in from a file, never written by an author
    names = {*keys, *ASKS, *PRESETS, *get_args(Given), *get_args(Shape)}
    reference = page("templates.md")
    assert {name for name in names if f"`{name}`" not in reference} == set()
