"""What PyInstaller packs: the installed grader, with its data and its libraries'."""

import sys
from importlib.util import find_spec

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from grader.resources import BANK, TEMPLATES

analysis = Analysis(
    [find_spec("grader.cli.application").origin],
    hiddenimports=[*collect_submodules("grader"), *collect_submodules("chardet")],  # both import by name
    datas=[
        (BANK, "grader/problem_bank"),
        (TEMPLATES, "grader/templates"),
        *collect_data_files("grader", includes=["**/*.sql", "**/*.onnx", "**/*.lark"]),
        *collect_data_files("rapidocr", includes=["models/*_rec_*.onnx"]),  # the only part of it that is used
        *(file for name in ("chardet", "latex2mathml", "tzdata") for file in collect_data_files(name)),
        *copy_metadata("regression-grader", recursive=True),  # some libraries look up their own version
    ],
    # Libraries that others would bring in if they happened to be installed.
    excludes=["IPython", "matplotlib", "mypy", "pandas", "pytest", "rapidocr", "scipy", "tkinter", "torch"],
    module_collection_mode={"grader": "pyz+py"},  # a release is known by a digest of its source
)
modules = PYZ(analysis.pure)
# On Windows, a program either has a console or has none.
programs = [
    EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=has_console)
    for name, has_console in (("grader", False), ("grader-terminal", True))[: 2 if sys.platform == "win32" else 1]
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="grader")
if sys.platform == "darwin":
    BUNDLE(folder, name="grader.app", bundle_identifier="regression-grader", info_plist={"LSUIElement": True})
