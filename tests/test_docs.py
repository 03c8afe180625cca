"""The manual's examples run, what it names exists, and its references are complete."""

import inspect
import re
import runpy
import shutil
from contextlib import chdir
from typing import get_args

import pytest
import yaml
from typer.main import get_command

import grader
from grader.cli import app
from grader.course.assignments.assignment import AssignmentFile
from grader.course.assignments.entries import Entry
from grader.course.assignments.policy import LatePenalty, Web
from grader.problems.schema.sources import (
    Axis,
    Cases,
    Coding,
    Data,
    Generate,
    Predictor,
    Shape,
    Statistics,
    Summary,
    Sums,
)
from grader.problems.schema.template import Given, Software, Template
from grader.resources import BANK
from grader.topics import sums
from grader.topics.catalogue import ASKS
from grader.topics.model.settings import PRESETS
from grader.topics.transformations import SUIT_LOGS
from tests.support import ROOT

MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def examples(name, language="yaml"):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), flags=re.DOTALL | re.MULTILINE)


TUTORIAL_PROBLEM = examples("authoring.md")[0]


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


def test_the_reference_names_everything():
    sources = (Axis, Cases, Coding, Data, Generate, Predictor, Statistics, Summary, Sums)
    models = (Template, *sources, Entry, *(ask.spec for ask in ASKS.values()))
    keys = {field.alias or name for model in models for name, field in model.model_fields.items()}
    keys -= {"population", "pictures"}  # filled in from files, never written by an author
    names = {*keys, *ASKS, *PRESETS, *get_args(Given), *get_args(Shape), *get_args(Software)}
    reference = page("templates.md")
    assert {name for name in names if f"`{name}`" not in reference} == set()


def test_the_topics_page_lists_the_asks_that_go_with_logarithms():
    section = page("topics.md").partition("These asks go with a transform")[2].partition("###")[0]
    listed = {*re.findall(r"`([\w-]+)`", section), *sums.TOPIC.asks, "exponential-model", "power-model"}
    assert listed == SUIT_LOGS


def test_the_readme_counts_the_bank():
    bank = grader.list_problems()
    counts = f"{len(bank)} problems, {sum(bool(entry.source) for entry in bank)} of them on real data"
    assert counts in " ".join((ROOT / "README.md").read_text(encoding="utf-8").split())


def test_the_manual_names_every_setting_of_an_assignment():
    keys = {key for model in (AssignmentFile, LatePenalty, Web) for key in model.model_fields}
    manual = "".join(page(path.name) for path in MANUAL)
    assert {key for key in keys if f"`{key}`" not in manual} == set()


def test_the_python_examples_run(tmp_path):
    script = tmp_path / "examples.py"
    script.write_text("\n".join(examples("api.md", "python")), encoding="utf-8")
    with chdir(tmp_path):
        runpy.run_path(str(script))


def test_the_api_page_lists_every_function_with_options_that_exist():
    rows = dict(re.findall(r"^\| `(\w+)\(.*?\)` \|(.*?)\|", page("api.md"), flags=re.MULTILINE))
    assert set(rows) == set(grader.__all__) - {"InputError"}
    for name, options in rows.items():
        parameters = inspect.signature(getattr(grader, name)).parameters
        assert set(re.findall(r"`(\w+)`", options)) <= set(parameters), name


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_relative_links_lead_somewhere(path):
    broken = []
    text = re.sub(r"`!\[.*?`", "", path.read_text(encoding="utf-8"))  # how a template names a picture
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", text):
        name, _, anchor = link.partition("#")
        target = path.parent / (name or path.name)
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_commands_and_their_options_exist(path):
    options = {
        name: {"--help", *(option for parameter in command.params for option in parameter.opts)}
        for name, command in get_command(app).commands.items()
    }
    text = path.read_text(encoding="utf-8")
    for name, rest in re.findall(r"(?:^|`|&& |-m )grader ([a-z][a-z-]*)([^`\n]*)", text, flags=re.MULTILINE):
        assert name in options
        assert set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", rest)) <= options[name], name + rest
    if path.name != "figures.md":  # whose benchmarks have options of their own
        assert set(re.findall(r"`(--[a-z-]+)", text)) <= set().union(*options.values())
