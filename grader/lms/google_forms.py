"""An Apps Script that makes a Google Form for the answers to printed worksheets."""

import json
from collections.abc import Collection, Sequence
from string import Template

from grader.lms.bank import CODE_PROMPT
from grader.resources import TEMPLATES


def answer_form(title: str, labels: Sequence[str], in_words: Collection[str], asks_id: bool) -> bytes:
    """A box for each of `labels`. With `asks_id`, students also say who they are."""
    who = ["Your name", "Your student ID"] if asks_id else []
    required = [*who, *([CODE_PROMPT] if "code" in labels else [])]
    form = {"title": f"{title}: answers", "required": required, "parts": [x for x in labels if x != "code"]}
    form["paragraphs"] = list(in_words)
    script = Template((TEMPLATES / "lms" / "google_form.js").read_text(encoding="utf-8"))
    return script.substitute(form=json.dumps(form, indent=2)).encode()
