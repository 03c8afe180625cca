"""Finding and loading templates, by their name in the bank or by path."""

from pathlib import Path

from grader.errors import InputError, did_you_mean
from grader.files.columns import read_columns
from grader.files.yaml_files import YamlFile, read_yaml
from grader.problems.problem import Problem
from grader.problems.schema.faults import find_faults
from grader.problems.schema.sources import MAX_POPULATION, Population
from grader.problems.schema.template import Template
from grader.resources import BANK
from grader.topics.model.settings import Settings

SUFFIXES = (".yaml", ".yml")


class MissingData(InputError):
    """The file that a template samples from is not there."""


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
    path, template = file.path, file.validate(Template)
    assert path is not None
    if not (generate := template.generate) or not generate.file:
        return template, file
    try:
        table = read_columns(
            path.parent / generate.file, template.x.column or None, template.y.column or None
        )
    except InputError as error:
        kind = InputError if (path.parent / generate.file).exists() else MissingData
        raise kind(file.fault(("generate", "from"), "bad-data", str(error))) from None
    if len(table.xs) > MAX_POPULATION:
        raise InputError(
            file.fault(("generate", "from"), "over-limit", f"is over the limit of {MAX_POPULATION:,} rows")
        )
    file.notes += table.notes
    filled = generate.model_copy(update={"population": Population(x=tuple(table.xs), y=tuple(table.ys))})
    axes = {
        letter: axis.model_copy(update={"name": axis.name or heading})
        for letter, axis, heading in (("x", template.x, table.x_name), ("y", template.y, table.y_name))
    }
    return template.model_copy(update={"generate": filled, **axes}), file


def refuse_faults(template: Template, file: YamlFile) -> None:
    if faults := find_faults(template):
        raise InputError(*map(file.located, faults))


def load_template(reference: str, folder: Path = Path()) -> Template:
    """A template on its own, outside any assignment."""
    return load_with_notes(reference, folder)[0]


def load_with_notes(reference: str, folder: Path = Path()) -> tuple[Template, list[str]]:
    """With any notes on how its files were read."""
    try:
        template, file = read_template(locate(reference, folder))
    except LookupError as error:
        raise InputError.of("unknown-problem", str(error)) from None
    template = Problem.of(reference, template, Settings()).template
    refuse_faults(template, file)
    return template, file.notes
