"""Linear regression homework with different data for every student, marked as a fair teacher would.

Each name is imported when it is first used, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from grader.errors import InputError

if TYPE_CHECKING:
    from grader.api.browsing import list_problems, preview, schema
    from grader.api.building import build
    from grader.api.checking import check
    from grader.api.demonstration import demo
    from grader.api.grading import grade
    from grader.api.solving import solve
    from grader.api.starting import init

__all__ = [
    "InputError",
    "build",
    "check",
    "demo",
    "grade",
    "init",
    "list_problems",
    "preview",
    "schema",
    "solve",
]

_MODULES = {
    "build": "building",
    "check": "checking",
    "demo": "demonstration",
    "grade": "grading",
    "init": "starting",
    "list_problems": "browsing",
    "preview": "browsing",
    "schema": "browsing",
    "solve": "solving",
}

if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(f"module 'grader' has no attribute '{name}'")
        return getattr(import_module(f"grader.api.{_MODULES[name]}"), name)
