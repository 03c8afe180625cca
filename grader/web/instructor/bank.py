"""Browsing the problems: the course's own, and the bank's."""

from collections import Counter
from functools import lru_cache
from pathlib import Path

from flask import Response, request

from grader.api.authoring.outline import short_words
from grader.api.authoring.own_problems import own_problems, problem_file
from grader.api.authoring.previews import picture_of
from grader.api.browse import list_problems, sample_of
from grader.api.courses.overview import title_in
from grader.course.assignments.course import ASSIGNMENT_FILE
from grader.course.model.sheets import Exercise
from grader.files.yaml_files import parse_yaml
from grader.problems.bank import refuse_faults, template_in
from grader.problems.problem import Problem
from grader.problems.wording.solution import worked_solution
from grader.topics.model.settings import Settings
from grader.web.instructor.course import next_title
from grader.web.instructor.frame import course, guarded
from grader.web.site import folder_named, page

pages = guarded("bank", "course")
FEWEST_IN_TOPIC = 2  # problems, for it to be offered as a filter


@pages.get("/problems")
def cards() -> str:
    """With `to`, the ticked problems are added to that assignment. Otherwise they start a new one."""
    own = list(own_problems(course()))
    target = folder_named(course(), request.args.get("to", ""))
    topics = Counter(topic for entry in (*own, *list_problems()) for topic in entry.topics)
    return page(
        "instructor/bank",
        own=own,
        bank=list_problems(),
        topics=sorted(topic for topic, uses in topics.items() if uses >= FEWEST_IN_TOPIC),
        short_words=short_words,
        target=target,
        title=title_in(target / ASSIGNMENT_FILE) if target else request.args.get("title") or next_title(),
    )


def _sample(path: Path, text: str, settings: Settings, seed: int) -> Exercise:
    template, file = template_in(parse_yaml(text, path))
    template = Problem.of("", template, settings).template
    refuse_faults(template, file)
    return sample_of(template.title, template, str(seed))


@lru_cache(maxsize=256)
def _picture(path: Path, text: str) -> str:
    return picture_of(_sample(path, text, Settings(), 1))


@pages.get("/problems/picture.svg")
def picture() -> Response:
    file = problem_file(course(), request.args.get("problem", ""))
    return Response(_picture(file.path, file.text), mimetype="image/svg+xml")


@pages.get("/problems/sample")
def sample() -> str:
    reference, seed = request.args.get("problem", ""), request.args.get("seed", 1, type=int)
    file = problem_file(course(), reference)
    assert file.path is not None
    exercise = _sample(file.path, file.text, course().settings, seed)
    worked = worked_solution(exercise.template, exercise.variant)
    return page("instructor/sample", exercise=exercise, worked=worked, seed=seed, reference=reference)
