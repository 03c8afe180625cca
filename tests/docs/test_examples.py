"""The manual's YAML and Python examples run."""

import runpy
import shutil
from contextlib import chdir

import pytest
import yaml

import grader
from grader.resources import BANK
from tests.docs.manual import MANUAL, TUTORIAL_PROBLEM, examples


@pytest.mark.parametrize(
    "text",
    [text for path in MANUAL for text in examples(path.name)],
    ids=lambda text: text.splitlines()[0],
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


def test_the_python_examples_run(tmp_path):
    script = tmp_path / "examples.py"
    script.write_text("\n".join(examples("api.md", "python")), encoding="utf-8")
    with chdir(tmp_path):
        runpy.run_path(str(script))
