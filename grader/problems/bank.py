"""Finding and loading templates, by their name in the bank or by path."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from grader.errors import InputError, KeyPath, did_you_mean
from grader.files.columns import read_columns
from grader.files.pictures import read_picture
from grader.files.yaml_files import YamlFile, read_yaml
from grader.problems.problem import Problem
from grader.problems.schema.faults import find_faults
from grader.problems.schema.sources import MAX_POPULATION, MOST_LABEL_LETTERS, Data, Population
from grader.problems.schema.template import Template
from grader.resources import BANK
from grader.text.markup import picture_names
from grader.topics.model.settings import Settings
from grader.topics.model.values import MAX_POINTS

T = TypeVar("T")

SUFFIXES = (".yaml", ".yml")


class MissingData(InputError):
    """A file that a template reads is not there."""


def bank_names() -> list[str]:
    return sorted(path.stem for path in BANK.glob("*.yaml"))


def is_path(reference: str) -> bool:
    return reference.lower().endswith(SUFFIXES) or "/" in reference or "\\" in reference


def locate(reference: str, folder: Path) -> Path:
    """Raises LookupError with a message for the user."""
    if not is_path(reference):
        if reference in bank_names():
            return BANK / f"{reference}.yaml"
        own = [path.name for path in folder.glob("*.yaml") if path.stem == reference]
        advice = did_you_mean(reference, own or bank_names())
        raise LookupError(f"'{reference}' is not in the bank, which 'grader list' shows. {advice}")
    path = folder / reference.replace("\\", "/")
    if not path.is_file():
        raise LookupError(f"there is no file {path}. Check its name and its folder.")
    return path


def read_template(path: Path) -> tuple[Template, YamlFile]:
    """The template with each key checked. `refuse_faults` checks it as a whole."""
    return template_in(read_yaml(path))


def template_in(file: YamlFile) -> tuple[Template, YamlFile]:
    """The file's template, holding the data and pictures that it names, so that they are recorded with it."""
    template = file.validate(Template)
    changes = _from_table(template, file)
    if names := picture_names(template.text):
        changes["pictures"] = {name: _read_beside(file, ("text",), name, read_picture) for name in names}
    return template.model_copy(update=changes) if changes else template, file


def _read_beside(file: YamlFile, keys: KeyPath, name: str, read: Callable[[Path], T]) -> T:
    assert file.path is not None
    path = file.path.parent / name
    try:
        return read(path)
    except InputError as error:
        kind = InputError if path.exists() else MissingData
        raise kind(file.fault(keys, "bad-data", str(error))) from None


def _from_table(template: Template, file: YamlFile) -> dict[str, object]:
    key, source = ("data", template.data) if template.data else ("generate", template.generate)
    cases, keys = template.cases, (key, "from")
    if not (source and source.file):
        return {}
    if isinstance(source, Data) and (source.x or source.y):
        raise InputError(file.fault(keys, "bad-data", "give the values or a file, not both"))
    headings = (template.x.column or None, template.y.column or None, (cases and cases.column) or None)
    table = _read_beside(file, keys, source.file, lambda path: read_columns(path, *headings))
    limit = MAX_POINTS if isinstance(source, Data) else MAX_POPULATION
    if len(table.xs) > limit:
        raise InputError(file.fault(keys, "over-limit", f"is over the limit of {limit:,} rows"))
    file.notes += table.notes
    values = {"x": tuple(table.xs), "y": tuple(table.ys)}
    changes: dict[str, object] = {
        key: source.model_copy(
            update=values if isinstance(source, Data) else {"population": Population(**values)}
        ),
        "x": template.x.model_copy(update={"name": template.x.name or table.x_name}),
        "y": template.y.model_copy(update={"name": template.y.name or table.y_name}),
    }
    if cases and cases.column:
        labels = tuple(label[:MOST_LABEL_LETTERS] for label in table.labels)
        changes["cases"] = cases.model_copy(update={"name": cases.name or cases.column, "labels": labels})
    return changes


def refuse_faults(template: Template, file: YamlFile) -> None:
    if faults := find_faults(template):
        raise InputError(*map(file.located, faults))


def load_template(reference: str, folder: Path = Path()) -> Template:
    """A template on its own, outside any assignment."""
    return load_with_notes(reference, folder)[0]


def load_with_notes(reference: str, folder: Path = Path()) -> tuple[Template, list[str]]:
    """As `load_template`, with any notes on how the template's files were read."""
    try:
        template, file = read_template(locate(reference, folder))
    except LookupError as error:
        raise InputError.of("unknown-problem", str(error)) from None
    template = Problem.of(reference, template, Settings()).template
    refuse_faults(template, file)
    return template, file.notes
