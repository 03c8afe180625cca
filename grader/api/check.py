"""`check`: stress templates."""

from os import PathLike

from grader.errors import InputError
from grader.marking.audit import Audit, audit
from grader.problems.bank import bank_names, load_template
from grader.progress import Progress, silent


def check(*templates: str | PathLike[str], variants: int = 300, progress: Progress = silent) -> list[Audit]:
    """One report for each template, or for each in the bank. A template passes if its report has no errors."""
    names = [str(template) for template in templates] or bank_names()
    return [_checked(name, variants) for name in progress(names, len(names), "Checking")]


def _checked(name: str, variants: int) -> Audit:
    try:
        return audit(name, load_template(name), variants)
    except InputError as error:
        return Audit(name, errors=list(error.faults))
