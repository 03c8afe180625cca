"""Helpers that drive the product as a user would, through files."""

import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest
import yaml

import grader
from grader.marking.checker import mark_problem
from grader.problems.drawing.draw import draw
from grader.problems.problem import Problem
from grader.problems.schema.faults import find_faults
from grader.problems.schema.template import Template
from grader.topics.model.settings import Settings

ROOT = Path(__file__).parent.parent
PINNED = ROOT / "tests" / "format_1"

BUILDINGS = {
    "x": [869, 820, 771, 696, 692, 676, 656, 492, 486],
    "y": [60, 50, 50, 52, 40, 47, 41, 39, 26],
}
SMALL = {"x": [2, 4, 6, 8, 10], "y": [3, 9, 8, 15, 14]}
COASTERS = {"mean_x": "123.7", "sd_x": "67.8", "mean_y": "55.4", "sd_y": "18.7", "r": "0.88"}
GENERATED = {
    "x": {"name": "height", "unit": "feet", "range": [480, 880], "decimals": 0},
    "y": {"name": "stories", "range": [25, 70], "decimals": 0},
    "generate": {"n": [8, 10], "r": ["0.8", "0.97"]},
}
CLASS = "student,name,email\ns1,Ann Ash,ann@example.edu\ns2,Ben Birch,ben@example.edu\ns3,Cy Cedar,cy@example.edu\n"


def only(answers, start):
    """The answers whose labels begin like this."""
    return {label: text for label, text in answers.items() if label.startswith(start)}


def shared_cases(name):
    path = ROOT.parent / "shared" / "cases" / name
    if not path.is_file():
        pytest.skip(f"the reference cases in ../shared/cases/{name} are not here")
    return json.loads(path.read_text(encoding="utf-8"))


def pinned_folder(parent):
    """A copy of the folder that the first release made."""
    return shutil.copytree(PINNED / "hw", parent / "hw")


def template_of(**keys):
    template = Problem.of("test", Template.model_validate(keys), Settings()).template
    assert find_faults(template) == []
    return template


def marks_for(typed, **keys):
    template = template_of(**keys)
    return mark_problem(template, draw(template, "seed").variant, typed)


def verdicts_for(typed, **keys):
    return [mark.verdict for mark in marks_for(typed, **keys)]


def rows_of(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def marks_in(path):
    """Without the checker's own sentences, which a release may reword."""
    rows = rows_of(path)
    return [row if "instructor" in row["feedback"] else row | {"feedback": ""} for row in rows]


def write_rows(path, rows):
    with Path(path).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(key for row in rows for key in row)))
        writer.writeheader()
        writer.writerows(rows)
    return path


def pages_of(path):
    return [page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(Path(path).read_bytes())]


def run(*arguments, **options):
    command = [sys.executable, "-X", "utf8", "-m", "grader", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", cwd=ROOT, **options)


def refusal(action, *arguments, **options):
    with pytest.raises(grader.InputError) as caught:
        action(*arguments, **options)
    return str(caught.value)


class Course:
    """An assignment's folder."""

    def __init__(self, path):
        self.path = path
        path.mkdir(exist_ok=True)
        self.settings = {"title": "Homework 1", "seed": 7, "problems": ["building-stories"]}
        self.assign()
        self.enrol(("s1", "Ann Ash"), ("s2", "Ben Birch"), ("s3", "Cy Cedar"))

    def __truediv__(self, name):
        return self.path / name

    def write(self, name, text):
        (self.path / name).write_text(text, encoding="utf-8")
        return self.path / name

    def assign(self, **settings):
        self.settings |= settings
        self.write("assignment.yaml", yaml.safe_dump(self.settings, sort_keys=False))

    def own_problem(self, **keys):
        self.write("own.yaml", yaml.safe_dump(keys, sort_keys=False))
        self.assign(problems=["own.yaml"])

    def enrol(self, *students):
        write_rows(self / "roster.csv", [{"student": id_, "name": name} for id_, name in students])

    def build(self, **options):
        return grader.build(self.path, **{"pdf": False} | options)

    def key(self):
        """Each student's answers, by part."""
        found = {}
        for row in rows_of(self / "instructor/key.csv"):
            found.setdefault(row["student"], {})[row["part"]] = row["answer"]
        return found

    def data(self):
        found = {}
        for row in rows_of(self / "instructor/data.csv"):
            found.setdefault(row["student"], []).append((row["problem"], row["x"], row["y"]))
        return found

    def grade(self, *rows, name="answers.csv", **options):
        files = [write_rows(self / name, rows)] if rows else []
        return grader.grade(self.path, *files, **{"pdf": False} | options)

    def scores(self):
        return {row["student"]: row["score"] for row in rows_of(self / "results/gradebook.csv")}

    def statuses(self):
        return {row["student"]: row["status"] for row in rows_of(self / "results/gradebook.csv")}

    def override(self, **options):
        return grader.override(self.path, **options)

    def hand_in(self, *students):
        """Right answers from each."""
        return self.grade(*({"student": who, **self.key()[who]} for who in students), name="right.csv")

    def marks(self, student):
        return {row["part"]: row for row in rows_of(self / "results/marks.csv") if row["student"] == student}


class Term:
    """A course's folder, with three students."""

    def __init__(self, path):
        self.path = path
        grader.init(path, course=True)
        (path / "roster.csv").write_text(CLASS, encoding="utf-8")

    def __truediv__(self, name):
        return self.path / name

    def set(self, **settings):
        (self / "course.yaml").write_text(yaml.safe_dump({"title": "Stats", **settings}), encoding="utf-8")

    def add(self, name, build=True, **settings):
        assignment = Course(self / name)
        (assignment / "roster.csv").unlink()
        assignment.assign(**{"title": name.capitalize(), "seed": name} | settings)
        if build:
            assignment.build()
        return assignment

    def gradebook(self):
        grader.gradebook(self.path)
        return {row["student"]: row for row in rows_of(self / "results/gradebook.csv")}

    def percents(self):
        return {student: row["percent"] for student, row in self.gradebook().items()}


def right_on(assignment, student, parts):
    """A row with right answers to that many parts, and nothing for the rest."""
    return {"student": student, **dict(list(assignment.key()[student].items())[:parts])}
