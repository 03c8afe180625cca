"""Linear regression homework with different data for every student, marked as a fair teacher would.

Each name is imported when it is first used, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from grader.errors import InputError as InputError

if TYPE_CHECKING:
    from grader.api.browsing import list_problems as list_problems
    from grader.api.browsing import preview as preview
    from grader.api.browsing import schema as schema
    from grader.api.building import build as build
    from grader.api.building import retake as retake
    from grader.api.checking import check as check
    from grader.api.deciding import decisions as decisions
    from grader.api.deciding import review as review
    from grader.api.deciding import settle as settle
    from grader.api.deciding import undo as undo
    from grader.api.demonstration import demo as demo
    from grader.api.exporting import export as export
    from grader.api.grading import grade as grade
    from grader.api.overriding import override as override
    from grader.api.scanning import assign_page as assign_page
    from grader.api.scanning import confirm as confirm
    from grader.api.scanning import scan as scan
    from grader.api.solving import solve as solve
    from grader.api.starting import init as init
    from grader.api.uploading import fill as fill
    from grader.web.server import serve as serve
else:
    _MODULES = {
        "api.browsing": ["list_problems", "preview", "schema"],
        "api.building": ["build", "retake"],
        "api.checking": ["check"],
        "api.deciding": ["decisions", "review", "settle", "undo"],
        "api.demonstration": ["demo"],
        "api.exporting": ["export"],
        "api.grading": ["grade"],
        "api.overriding": ["override"],
        "api.scanning": ["assign_page", "confirm", "scan"],
        "api.solving": ["solve"],
        "api.starting": ["init"],
        "api.uploading": ["fill"],
        "web.server": ["serve"],
    }
    __all__ = ["InputError", *(name for names in _MODULES.values() for name in names)]

    def __getattr__(name):
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"grader.{module}"), name)
        raise AttributeError(f"module 'grader' has no attribute '{name}'")

    def __dir__():
        return __all__
