"""Where the bundled problems and templates are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries both folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

BANK = _ROOT / "problem_bank"
TEMPLATES = _ROOT / "templates"
