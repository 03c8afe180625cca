"""A refusal in the pages' own terms: their controls in place of commands and options, and no folder's path."""

import os
from dataclasses import replace
from pathlib import Path

from grader.errors import Fault, InputError

# By the fault's code. Each may quote the fault's values.
REMEDIES = {
    "ambiguous-column": 'Say which, with a line like "{mapping}".',
    "no-header": 'Or say what your columns hold, each with a line like "{mapping}".',
    "repeated-column": 'Rename one, or pass it over with the line "{mapping}".',
    "unknown-column": 'Say what it holds, with the line "{mapping}" or the line "{ignoring}".',
    "repeated-student": 'If a column has IDs, say so with the line "HEADER=id".',
    "who-is-who": (
        'Build again, choosing the same file, with "{same}" under “the same person” to keep their sheet and work, '
        "or \"{different}\" under “a new person”. Give one for each line, or '{everyone}' for the rest."
    ),
    "needs-reissue": "Undo them, or build again accepting the edits. The old sheets will still be marked.",
    "no-roster": "Upload one, or build shared versions.",
    "not-built": "Build the worksheets first.",
    "which-column": "Make the assignment in the LMS before you export, and type its column's name.",
    "out-of-unknown": "Look up its maximum grade in your LMS, and give it once, in the box 'Out of'.",
    "too-long-for-canvas": "Give it fewer points or parts, or print it and export an answer sheet.",
}


def for_the_page(error: InputError, folder: Path) -> str:
    text = "\n".join(str(_reworded(fault)) for fault in error.details)
    return text.replace(f"{folder}{os.sep}", "").replace(f"uploads{os.sep}", "")


def _reworded(fault: Fault) -> Fault:
    if fault.remedy and fault.code in REMEDIES:
        return replace(fault, remedy=REMEDIES[fault.code].format_map(fault.values))
    return fault
