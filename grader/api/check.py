"""`check`: stress templates."""

from os import PathLike

from grader.errors import InputError
from grader.marking.audit import Audit, audit
from grader.problems.bank import bank_names, load_with_notes
from grader.progress import Progress, silent


def check(*templates: str | PathLike[str], variants: int = 300, progress: Progress = silent) -> list[Audit]:
    """One report for each template, or for each in the bank. A template passes if its report has no errors."""
    names = [str(template) for template in templates] or bank_names()
    return [_checked(name, variants) for name in progress(names, len(names), "Checking")]


def _checked(name: str, variants: int) -> Audit:
    try:
        template, notes = load_with_notes(name)
        report = audit(name, template, variants)
    except InputError as error:
        return Audit(name, errors=list(error.faults))
    report.warnings += notes
    return report
