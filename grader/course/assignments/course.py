"""A course's folder, and the format of course.yaml. A lone assignment's folder is a course of one."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field

from grader.course.assignments.policy import Layout, Rules
from grader.errors import InputError
from grader.files.yaml_files import YamlFile, read_yaml
from grader.topics.model.settings import PRESETS, Settings
from grader.topics.model.values import DecimalValue, Text, listed

COURSE_FILE, ASSIGNMENT_FILE, RECORD_FILE = "course.yaml", "assignment.yaml", "record.sqlite"
LONE = "."  # the name of an assignment that is in the course's own folder
PROBLEMS, UPLOADS = "problems", "uploads"
SAMPLE = ".sample"  # where the sample course goes, if the served folder is itself to be a course
# What a course keeps beside its assignments.
OWN_FOLDERS = (PROBLEMS, "instructor", "results", "handout", UPLOADS, "backups")

Names = Annotated[tuple[str, ...], BeforeValidator(listed, json_schema_input_type=str | list[str])]


class CourseDefaults(Settings, Rules, Layout):
    """What each assignment takes from its course, unless its own file says otherwise."""


class CourseFile(CourseDefaults):
    title: Text = ""
    sections: Names = ()
    weights: dict[str, Annotated[DecimalValue, Field(ge=0, le=1_000_000)]] = Field(default_factory=dict)
    drop_lowest: Annotated[int, Field(ge=0, le=100)] = 0
    never_drop: Names = ()


@dataclass(frozen=True)
class Course:
    path: Path

    @classmethod
    def of(cls, folder: Path) -> Self:
        """The course that the folder is, or is an assignment in. A folder with a record of its own stays apart."""
        parent = _named(folder).parent
        stands_alone = (folder / COURSE_FILE).is_file() or (folder / RECORD_FILE).is_file()
        return cls(parent if not stands_alone and (parent / COURSE_FILE).is_file() else folder)

    @classmethod
    def existing(cls, folder: Path) -> Self:
        course = cls.of(folder)
        if not (course.has_file or (folder / ASSIGNMENT_FILE).is_file()):
            remedy = "Check the folder, or start one with 'grader init DIR --course'."
            raise InputError.at(folder, "no-course", f"has no {COURSE_FILE} or {ASSIGNMENT_FILE}.", remedy)
        return course

    @property
    def has_file(self) -> bool:
        return (self.path / COURSE_FILE).is_file()

    @cached_property
    def file(self) -> YamlFile:
        return read_yaml(self.path / COURSE_FILE) if self.has_file else YamlFile(None, {})

    @cached_property
    def settings(self) -> CourseFile:
        return self.file.validate(CourseFile)

    @property
    def gradebook_file(self) -> Path:
        """The course's gradebook. It has a longer name where an assignment in the same folder writes gradebook.csv."""
        is_taken = (self.path / ASSIGNMENT_FILE).is_file()
        return self.path / "results" / ("course-gradebook.csv" if is_taken else "gradebook.csv")

    def name_of(self, folder: Path) -> str:
        return LONE if folder == self.path else _named(folder).name

    def folders(self, named: str | None = None) -> list[Path]:
        """The folders of the course's assignments, with hw2 before hw10; or only the one that is `named`."""
        names = [LONE, *(path.name for path in self.path.glob("[!.]*"))]
        found = (self.path / name for name in names if named in (None, name))
        own = (
            folder for folder in found if (folder / ASSIGNMENT_FILE).is_file() and Course.of(folder) == self
        )
        return sorted(own, key=lambda folder: (folder != self.path, _by_name(folder)))

    def with_defaults(self, assignment: dict[str, Any]) -> dict[str, Any]:
        """An assignment's keys, over those that it takes from the course."""
        defaults = {key: value for key, value in self.file.data.items() if key in CourseDefaults.model_fields}
        defaults = PRESETS.get(self.settings.preset or "", {}) | defaults
        outranked = {"preset", *PRESETS.get(str(assignment.get("preset")), {})}
        merged = {key: value for key, value in defaults.items() if key not in outranked} | assignment
        for key in ("web", "credit"):
            if isinstance(defaults.get(key), dict) and isinstance(assignment.get(key), dict):
                merged[key] = defaults[key] | assignment[key]
        return {"course": self.settings.title} | merged if self.settings.title else merged


def in_natural_order(text: str) -> str:
    """A sort key that puts section 2 before section 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(10), text.casefold())


def _by_name(folder: Path) -> str:
    return in_natural_order(folder.name)


def _named(folder: Path) -> Path:
    return folder.resolve() if folder.name in ("", "..") else folder


def is_course_folder(path: Path) -> bool:
    """Whether the folder holds a course or an assignment."""
    return (path / COURSE_FILE).is_file() or (path / ASSIGNMENT_FILE).is_file()
