"""Finding and loading templates, by their name in the bank or by path."""

from pathlib import Path

from grader.errors import InputError, did_you_mean
from grader.files.yaml_files import YamlFile, read_yaml
from grader.problems.faults import find_faults
from grader.problems.problem import Problem
from grader.problems.settings import Settings
from grader.problems.template import Template
from grader.resources import BANK

SUFFIXES = (".yaml", ".yml")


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
    file = read_yaml(path)
    return file.validate(Template), file


def refuse_faults(template: Template, file: YamlFile) -> None:
    if faults := find_faults(template):
        raise InputError(*(file.fault(keys, fault) for keys, fault in faults))


def load_template(reference: str, folder: Path = Path()) -> Template:
    """A template on its own, outside any assignment."""
    try:
        template, file = read_template(locate(reference, folder))
    except LookupError as error:
        raise InputError(str(error)) from None
    template = Problem.of(reference, template, Settings()).template
    refuse_faults(template, file)
    return template
