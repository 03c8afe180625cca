"""Reading the manual."""

import re

from tests.support import ROOT

MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def examples(name, language="yaml"):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), flags=re.DOTALL | re.MULTILINE)


TUTORIAL_PROBLEM = examples("authoring.md")[0]
