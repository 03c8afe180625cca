"""Linear regression homework with different data for every student, marked as a fair teacher would.

Each name is imported when it is first used, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from grader.errors import InputError as InputError

if TYPE_CHECKING:
    from grader.api.browse import list_problems as list_problems
    from grader.api.browse import preview as preview
    from grader.api.browse import schema as schema
    from grader.api.build import build as build
    from grader.api.check import check as check
    from grader.api.courses.backups import backup as backup
    from grader.api.courses.backups import restore as restore
    from grader.api.courses.gradebook import gradebook as gradebook
    from grader.api.decisions import decisions as decisions
    from grader.api.decisions import submissions as submissions
    from grader.api.decisions import undo as undo
    from grader.api.demo import demo as demo
    from grader.api.export import export as export
    from grader.api.fill import fill as fill
    from grader.api.grade import grade as grade
    from grader.api.import_points import import_points as import_points
    from grader.api.init import init as init
    from grader.api.override import override as override
    from grader.api.paper.scan import confirm as confirm
    from grader.api.paper.scan import scan as scan
    from grader.api.paper.scanned_pages import assign_page as assign_page
    from grader.api.retake import retake as retake
    from grader.api.review import review as review
    from grader.api.review import settle as settle
    from grader.api.solve import solve as solve
    from grader.web.server import open_courses as open_courses
    from grader.web.server import serve as serve
else:
    _MODULES = {
        "api.browse": ["list_problems", "preview", "schema"],
        "api.build": ["build"],
        "api.decisions": ["decisions", "submissions", "undo"],
        "api.check": ["check"],
        "api.review": ["review", "settle"],
        "api.retake": ["retake"],
        "api.demo": ["demo"],
        "api.export": ["export"],
        "api.grade": ["grade"],
        "api.override": ["override"],
        "api.paper.scan": ["confirm", "scan"],
        "api.paper.scanned_pages": ["assign_page"],
        "api.solve": ["solve"],
        "api.init": ["init"],
        "api.import_points": ["import_points"],
        "api.fill": ["fill"],
        "api.courses.backups": ["backup", "restore"],
        "api.courses.gradebook": ["gradebook"],
        "web.server": ["open_courses", "serve"],
    }
    __all__ = ["InputError", *(name for names in _MODULES.values() for name in names)]

    def __getattr__(name):
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"grader.{module}"), name)
        raise AttributeError(f"module 'grader' has no attribute '{name}'")

    def __dir__():
        return __all__
