"""Refusals and notes in the pages' own terms: their controls in place of commands and options, and no folder's path."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from grader.errors import Fault, InputError, Note, Place

_SAY_BELOW = "Say below what each column holds."
_UPLOAD_AGAIN = "upload it again with “Say what its columns hold”."
_WHOSE = "Name the student whose sheet you are looking at."
# By the fault's code. A remedy that has no words here names a command, and is left out.
REMEDIES = {
    **dict.fromkeys(["ambiguous-column", "no-header", "repeated-column", "unknown-column"], _SAY_BELOW),
    **dict.fromkeys(["whose-part", "whose-option", "whose-numbers"], _WHOSE),
    "repeated-student": "If a column has IDs, say so below.",
    "no-times": f"If it has, {_UPLOAD_AGAIN}",
    "time-column": f"If it is not, {_UPLOAD_AGAIN}",
    "unread-name": _SAY_BELOW,
    "earlier-row": "If the earlier work was a slip, set it aside on the student's page.",
    "other-date": "To change that, give its time on the student's page.",
    "edited-later": "If the later time should count, give it on the student's page.",
    "would-replace": "If that is right, tick “Replace work that they already have”.",
    "who-is-who": "Say who is who on the Students page.",
    "needs-reissue": "Look over the changes first, under Edit.",
    "no-roster": "Add your students, or make shared versions.",
    "not-built": "Make the worksheets first.",
    "not-written": "and try again.",
    "stale-upload": "Fill it in again.",
    "stale-pdf": "Make it again when you need it.",
    "stale-docx": "Make it again when you need it.",
    "conflicted-copy": "Upload it under Collect, and then move it out of the folder.",
    "would-differ": "To apply that, use “Mark everything again” under Decisions.",
    "provisional": "To fill them in now, tick “Include scores that may still change”.",
    "which-column": "Make the assignment in the LMS before you export.",
    "shared-column": "Choose a different column for each.",
    "out-of-unknown": "Look up its maximum grade in your LMS, and give it once, in the box “Out of”.",
    "too-long-for-canvas": "Give it fewer points or parts, or print it and make a quiz of boxes only.",
    "which-problem": "Choose the problem.",
    "old-part": "Mark it on each student's page.",
    "for-the-class": "Leave the student's name out, or mark it on their own page.",
    "no-time-zone": "Choose a time zone in the settings.",
    "bank-changed": "This assignment keeps the one that it was handed out with.",
    "ambiguous-comma": "Say below what a comma means in it.",
    "not-workable": "Give them more, such as the table.",
    "guessable": "Widen the ranges, or ask for more places.",
    "guessable-refusal": "Tick both predictions, inside and outside the data, and mix their order.",
    "guessable-p-value": "Make the correlation weaker.",
    "key-drifts": "Ask for more decimal places, or count x from a nearer zero (years since 2000, say).",
}


_BESIDE_A_FIELD = {
    "missing-key": "Fill this in.",
    "not-workable": "That question cannot be answered from what the students are given.",
}


def for_the_page(said: InputError | str, folders: Iterable[Path | None]) -> str:
    if isinstance(said, InputError):
        text = "\n".join(map(_reworded, said.details))
    else:
        text = _reworded(said.fault) if isinstance(said, Note) else said
    for folder in filter(None, folders):
        text = text.replace(f"{folder}{os.sep}uploads{os.sep}", "").replace(f"{folder}{os.sep}", "")
        text = text.replace(str(folder), folder.name)
    return text


def _reworded(fault: Fault) -> str:
    return str(replace(fault, remedy=REMEDIES.get(fault.code, "") if fault.remedy else ""))


def beside_a_field(fault: Fault) -> str:
    """The field says where the fault is, so the sentence need not."""
    message = _BESIDE_A_FIELD.get(fault.code, fault.message)
    sentence = message[:1].upper() + message[1:] + "." * (not message.endswith((".", "?")))
    return _reworded(replace(fault, message=sentence, place=Place()))
