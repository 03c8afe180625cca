"""What the manual names exists, and its references are complete."""

import inspect
import re
from typing import get_args

import pytest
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
from grader.topics import sums
from grader.topics.catalogue import ASKS
from grader.topics.model.settings import PRESETS
from grader.topics.transformations import SUIT_LOGS
from tests.docs.manual import MANUAL, PAGES, page
from tests.support import ROOT


def test_the_reference_names_everything():
    sources = (Axis, Cases, Coding, Data, Generate, Predictor, Statistics, Summary, Sums)
    models = (Template, *sources, Entry, *(ask.spec for ask in ASKS.values()))
    keys = {field.alias or name for model in models for name, field in model.model_fields.items()}
    keys -= {"population", "pictures"}  # filled in from files, never written by an author
    names = {*keys, *ASKS, *PRESETS, *get_args(Given), *get_args(Shape), *get_args(Software)}
    reference = page("templates.md")
    assert {name for name in names if f"`{name}`" not in reference} == set()


def test_the_topics_page_lists_the_question_types_that_go_with_logarithms():
    section = page("topics.md").partition("These question types go with a transform")[2].partition("###")[0]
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
