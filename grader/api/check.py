"""`check`: stress templates."""

from functools import partial
from os import PathLike

from grader.errors import InputError
from grader.marking.audit import Audit, audit
from grader.parallel import in_processes
from grader.problems.bank import bank_names, load_with_notes
from grader.progress import Progress, silent

VARIANTS, VARIANTS_FOR_THE_BANK = 300, 100


def check(
    *templates: str | PathLike[str], variants: int | None = None, progress: Progress = silent
) -> list[Audit]:
    """One report for each template, or for each in the bank. A template passes if its report has no errors."""
    names = [str(template) for template in templates] or bank_names()
    count = variants or (VARIANTS if templates else VARIANTS_FOR_THE_BANK)
    reports = in_processes(partial(_checked, variants=count), names, len(names), chunk=1)
    return list(progress(reports, len(names), "Checking"))


def _checked(name: str, variants: int) -> Audit:
    try:
        template, notes = load_with_notes(name)
        report = audit(name, template, variants)
    except InputError as error:
        return Audit(name, errors=list(error.faults))
    report.warnings += notes
    return report
