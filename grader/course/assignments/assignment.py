"""The format of assignment.yaml, and loading it with the templates that it names."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, WithJsonSchema

from grader.course.assignments.course import ASSIGNMENT_FILE, COURSE_FILE, Course
from grader.course.assignments.edition import Defaults, Edition, Pool
from grader.course.assignments.edits import MARKING_KEYS, changes_between, with_marking_of
from grader.course.assignments.entries import Entries, Use
from grader.course.assignments.policy import Layout, Policy
from grader.digests import digest
from grader.errors import Fault, InputError, KeyPath, Note, Place
from grader.files.yaml_files import YamlFile, read_yaml
from grader.problems.bank import MissingData, is_path, locate, template_in
from grader.problems.problem import Problem
from grader.problems.schema.faults import find_faults
from grader.problems.schema.template import Template
from grader.topics.model.settings import Settings, inherit
from grader.topics.model.values import Text


class AssignmentFile(Settings, Policy, Layout):
    title: Text
    course: Text = ""
    seed: Annotated[str, Field(min_length=1, max_length=100), WithJsonSchema({"type": ["integer", "string"]})]
    problems: Entries


# What is taken from the bank and the defaults as they are now, in place of those that were issued.
Update = Literal["nothing", "marking", "numbers"]


@dataclass(frozen=True)
class Assignment:
    folder: Path
    settings: AssignmentFile
    edition: Edition
    notes: tuple[str, ...]
    files: tuple[Path, ...]  # all that it was read from

    @cached_property
    def digest(self) -> str:
        return digest(self.settings, self.edition)


def load_assignment(
    folder: Path,
    issued: Edition | None = None,
    *,
    to_draw: bool = True,
    update: Update = "nothing",
    drafts: Sequence[YamlFile] = (),
) -> Assignment:
    """Raises InputError with the faults of every file at once.

    The templates that were `issued` stand in for the bank's, and for any of the instructor's that have vanished.
    Any `drafts` stand in for the files at their paths.
    """
    file, course = _read_or_draft(folder / ASSIGNMENT_FILE, drafts), Course.of(folder)
    loader, keys = _Loader(folder, file, issued, to_draw, update, drafts), course.with_defaults(file.data)
    loader.files += [course.path / COURSE_FILE] if course.has_file else []
    try:
        settings = file.validate(AssignmentFile, keys)
    except InputError as error:
        # The templates are still checked, so that one run shows every fault.
        loader.faults += error.details
        listed = file.data.get("problems")
        for index, entry in enumerate(listed if isinstance(listed, list) else []):
            if isinstance(entry, str):
                loader.load(index, Use(use=entry), Settings())
        raise InputError(*loader.faults) from None
    pools = []
    for index, entry in enumerate(settings.problems):
        problems = (loader.load(index, use, settings) for use in entry.uses)
        pools.append(Pool(entry.pick or 1, tuple(filter(None, problems))))
    if loader.faults:
        raise InputError(*dict.fromkeys(loader.faults))
    edition = Edition(settings.seed, tuple(pools), loader.templates, loader.defaults)
    return Assignment(folder, settings, edition, tuple(dict.fromkeys(loader.notes)), tuple(loader.files))


def _seen_from(entry: KeyPath, reference: str, fault: Fault) -> Fault:
    """A problem's fault, reported at the assignment's entry for that problem."""
    return Fault(fault.code, f"{reference}: {replace(fault, remedy='')}", Place(keys=entry), fault.remedy)


def find_problem(reference: str, folder: Path) -> Path:
    """A file is looked for from the assignment's folder, and then from its course's."""
    try:
        return locate(reference, folder)
    except LookupError:
        course = Course.of(folder).path
        if not (is_path(reference) and (course / reference.replace("\\", "/")).is_file()):
            raise
        return locate(reference, course)


def _read_or_draft(path: Path, drafts: Sequence[YamlFile]) -> YamlFile:
    matching = (draft for draft in drafts if draft.path and draft.path.resolve() == path.resolve())
    return next(matching, None) or read_yaml(path)


class _Loader:
    def __init__(
        self,
        folder: Path,
        file: YamlFile,
        issued: Edition | None,
        to_draw: bool,
        update: Update,
        drafts: Sequence[YamlFile],
    ) -> None:
        self.drafts = drafts
        self.folder, self.file, self.issued, self.to_draw, self.update = folder, file, issued, to_draw, update
        self.defaults = issued.defaults if issued else Defaults.of_this_release()
        if update == "marking":
            latest = Defaults.of_this_release()
            self.defaults = self.defaults.model_copy(
                update={key: getattr(latest, key) for key in MARKING_KEYS & Defaults.model_fields.keys()}
            )
        self.faults: list[Fault] = []
        self.notes = list(file.notes)
        self.files = [folder / ASSIGNMENT_FILE]
        self.templates: dict[str, Template] = {}
        self.uses: Counter[str] = Counter()

    def load(self, index: int, use: Use, course: Settings) -> Problem | None:
        reference = use.use
        self.uses[reference] += 1
        name = reference if self.uses[reference] == 1 else f"{reference} ({self.uses[reference]})"
        try:
            template, file = self._template(index, reference)
            self.templates[reference] = template
            problem = Problem.of(
                name, self._with_points(use.applied_to(template)), inherit(course, self.defaults)
            )
            faults = find_faults(problem.template) if self.to_draw and not self._was_issued(problem) else []
            if faults and file and use.model_fields_set == {"use"} and is_path(reference):
                raise InputError(*map(file.located, faults))
            if faults:
                where = ("problems", index)
                raise InputError(
                    *(self.file.located(_seen_from(where, reference, fault)) for fault in faults)
                )
        except InputError as error:
            self.faults += error.details
            return None
        return problem

    def _with_points(self, template: Template) -> Template:
        usual = {"points": self.defaults.points}
        parts = (
            part if "points" in part.model_fields_set else part.model_copy(update=usual)
            for part in template.parts
        )
        return template.model_copy(update={"parts": tuple(parts)})

    def _was_issued(self, problem: Problem) -> bool:
        """Whether this very problem was handed out. It is not checked again, lest a newly reserved name refuse it."""
        issued = self.issued.by_name.get(problem.name) if self.issued else None
        return issued is not None and issued.model_dump() == problem.template.model_dump()

    def _template(self, index: int, reference: str) -> tuple[Template, YamlFile | None]:
        issued = self.issued.templates.get(reference) if self.issued else None
        try:
            template, file = self._read(reference)
        except (LookupError, MissingData) as error:
            if issued is None and isinstance(error, MissingData):
                raise
            if issued is None:
                raise InputError(
                    self.file.fault(("problems", index), "unknown-problem", str(error))
                ) from None
            self.notes.append(f"{reference} or its data is gone, so the recorded copy is used.")
            self.files.append(self.folder)  # which changes when a file comes back
            return issued, None
        if issued is None or is_path(reference):
            return template, file
        if changes_between(issued, template):
            if self.update == "numbers":
                return template, file
            self.notes.append(
                Note.of(
                    "bank-changed",
                    f"The bank's {reference} has changed.",
                    "The recorded copy is used until --reissue.",
                )
            )
        return with_marking_of(issued, template) if self.update == "marking" else issued, None

    def _read(self, reference: str) -> tuple[Template, YamlFile]:
        self.files.append(path := find_problem(reference, self.folder))
        template, file = template_in(_read_or_draft(path, self.drafts))
        self.notes += file.notes
        self.files += [path.parent / name for name in template.files_read]
        return template, file
