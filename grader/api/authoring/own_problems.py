"""The problems that a course can use, and writing one's own."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.api.authoring.consequences import Move, SheetChanges, scores_that_would_move, sheet_changes
from grader.api.authoring.drafts import working_copy
from grader.api.browse import BankEntry, entry_for
from grader.api.courses.folders import REMOVED, free_folder
from grader.api.opening import open_gradebook
from grader.course.assignments.assignment import find_problem, load_assignment
from grader.course.assignments.course import ASSIGNMENT_FILE, COURSE_FILE, PROBLEMS, Course
from grader.course.assignments.entries import Use
from grader.course.record.record import is_issued
from grader.digests import digest
from grader.errors import InputError, fault_at
from grader.files.columns import Columns, read_columns
from grader.files.disk import csv_bytes, move, write_bytes, write_text
from grader.files.tables import read_tables
from grader.files.yaml_editing import save_edit
from grader.files.yaml_files import YamlFile, parse_yaml, read_yaml
from grader.problems.bank import bank_names, is_path, refuse_faults, template_in
from grader.problems.problem import Problem
from grader.problems.schema.template import Template
from grader.resources import BANK

_GAP = re.compile(r" {2,}| (?=[-−$£€.]?\d)")  # a wide space, or any before a number


def own_references(course: Course) -> list[str]:
    """The course's own problems, by their paths within it."""
    paths = (
        path
        for folder in (course.path / PROBLEMS, *course.folders())
        for path in sorted(folder.glob("*.y*ml"))
    )
    return [
        p.relative_to(course.path).as_posix() for p in paths if p.name not in (ASSIGNMENT_FILE, COURSE_FILE)
    ]


def own_problems(course: Course) -> Iterator[BankEntry]:
    """The course's own problems. A file with a fault is passed over."""
    for reference in own_references(course):
        with suppress(InputError):
            yield entry_for(reference, template_in(read_yaml(course.path / reference))[0])


def _uses(course: Course, path: Path) -> Iterator[tuple[str, Use]]:
    """Each assignment's title and entry, wherever one names that file."""
    for folder in course.folders():
        with suppress(InputError, LookupError):
            settings = working_copy(folder).load().settings
            for use in (use for entry in settings.problems for use in entry.uses if is_path(use.use)):
                if find_problem(use.use, folder).resolve() == path.resolve():
                    yield settings.title, use


def remove_problem(course: Course, reference: str) -> None:
    """Moves one of the course's own problems to a hidden folder, unless an assignment uses it."""
    if reference not in own_references(course):
        raise InputError.of("unknown-problem", "That problem is gone already.")
    path = course.path / reference
    if use := next(_uses(course, path), None):
        title, _ = use
        raise InputError.of("not-removed", f"{title} uses this problem. Take it out there first.")
    removed = path.parent / REMOVED
    taken = [kept.stem for kept in removed.glob("*")]
    move(path, free_folder(removed, path.stem, taken).with_suffix(".yaml"))


def problem_file(course: Course, reference: str) -> YamlFile:
    """The file of a problem in the bank or in the course. No other path is ever opened."""
    if reference in bank_names():
        return read_yaml(BANK / f"{reference}.yaml")
    if reference not in own_references(course):
        raise InputError.of("unknown-problem", "There is no such problem. It may have been moved or deleted.")
    return read_yaml(course.path / reference)


def pasted_columns(text: str, x: str, y: str, comma: str) -> Columns:
    """The two columns of a pasted table, which `x` and `y` may name. A `comma` may be "thousands" or "decimal"."""
    rows = _cells(text)
    if rows and len(rows) == 2 < min(map(len, rows)):  # as a textbook prints it, with a row for each variable
        rows = list(map(list, zip_longest(*rows, fillvalue="")))
    if rows:
        text = "\n".join("\t".join(row) for row in rows)
    if rows and comma:
        text = re.sub(r"(?<=\d),(?=\d)", "." if comma == "decimal" else "", text)
    with TemporaryDirectory() as scratch:
        return read_columns(write_text(Path(scratch, "table.csv"), text), x or None, y or None)


def _cells(text: str) -> list[list[str]] | None:
    """Splits a pasted table at its tabs or spaces. None where it needs the reader of files."""
    lines = text.splitlines()
    if "\t" in text:
        return [line.split("\t") for line in lines]
    if re.search(r"[,;] |;", text) or all(len(line.split()) < 2 for line in lines[1:]):
        return None
    first, *rest = (_GAP.split(line.strip()) for line in lines)
    return [first if len(first) > 1 else lines[0].split(), *rest]


def as_pasted(upload: Path) -> str:
    """An uploaded table, as it would be if it were copied from a spreadsheet."""
    table = max(read_tables(upload), key=lambda table: len(table.rows))
    return "\n".join("\t".join(" ".join(cell.split()) for cell in row.cells) for row in table.rows)


@dataclass(frozen=True)
class Population:
    """A table from which each student gets some rows. Its file is named for its contents, so it is never rewritten."""

    columns: Columns

    @property
    def content(self) -> bytes:
        rows = zip(self.columns.xs, self.columns.ys, strict=True)
        return csv_bytes(("x", "y"), ((f"{x:f}", f"{y:f}") for x, y in rows))

    @property
    def reference(self) -> str:
        return f"data/{digest(self.content)[:10]}.csv"


@dataclass(frozen=True)
class ProblemDraft:
    course: Course
    text: str
    population: Population | None = None  # if it is new
    original: YamlFile | None = None  # the course's own file that this is an edit of

    def template(self) -> Template:
        """The problem under the course's settings. Raises InputError with each fault at its keys."""
        with TemporaryDirectory() as scratch:
            path = (
                Path(scratch, "problem.yaml") if self.population or not self.original else self.original.path
            )
            assert path is not None
            self._write_population(path)
            template, file = template_in(parse_yaml(self.text, path))
        template = Problem.of("", template, self.course.settings).template
        refuse_faults(template, file)
        return template

    def consequences(self) -> Iterator[tuple[str, SheetChanges, list[Move]]]:
        """The title, sheet changes and moved scores of each handed-out assignment that the edit would change."""
        if not (self.original and self.original.path):
            return
        self._write_population(self.original.path)
        draft = parse_yaml(self.text, self.original.path)
        for folder in filter(is_issued, self.course.folders()):
            with open_gradebook(folder) as book:
                before, issued = book.assignment, book.edition
            after = load_assignment(folder, issued, to_draw=False, drafts=[draft])
            if after.digest != before.digest:
                yield (
                    before.settings.title,
                    sheet_changes(issued, after.edition),
                    scores_that_would_move(after),
                )

    def overridden_in(self) -> Iterator[str]:
        """The titles of the assignments that have their own parts, story or rounding for this problem."""
        if self.original is None or self.original.path is None:
            return
        for title, use in _uses(self.course, self.original.path):
            if use.model_fields_set & {"parts", "text", "title", "round"}:
                yield title

    def save(self) -> str:
        """Returns the problem's reference."""
        title, folder = self.template().title, self.course.path / PROBLEMS
        path = self.original.path if self.original else None
        if path is None:
            known = {path.stem: path for path in folder.glob("*.yaml")}
            # A second click finds the file that the first one wrote.
            twins = (path for path in known.values() if path.read_bytes() == self.text.encode())
            path = next(twins, None)
        if path is None:
            if any(entry.title == title for entry in own_problems(self.course)):
                why = "You have a problem with this title already. Give this one another, or edit that one"
                raise InputError(fault_at(("title",), "already-there", why))
            path = free_folder(folder, title, known).with_suffix(".yaml")
        self._write_population(path)
        if self.original:
            save_edit(self.original, self.text)
        else:
            write_text(path, self.text)
        return path.relative_to(self.course.path).as_posix()

    def _write_population(self, problem: Path) -> None:
        if self.population:
            write_bytes(problem.parent / self.population.reference, self.population.content)
