"""Builds a self-contained application for the system that this runs on, in dist/.

python -m pip install ".[package]"
python tools/package.py
"""

import shutil
import sys
from pathlib import Path
from platform import machine
from tempfile import TemporaryDirectory

import PyInstaller.__main__

TOOLS = Path(__file__).resolve().parent
DIST = TOOLS.parent / "dist"
# Each system's name, and the kind of archive that keeps its links and permissions.
SYSTEMS = {"win32": ("windows", "zip"), "darwin": ("mac", "gztar"), "linux": ("linux", "gztar")}


def main():
    with TemporaryDirectory() as scratch:
        options = ["--noconfirm", "--log-level", "WARN", "--distpath", str(DIST), "--workpath", scratch]
        PyInstaller.__main__.run([*options, str(TOOLS / "grader.spec")])
    (system, kind), built = SYSTEMS[sys.platform], "grader.app" if sys.platform == "darwin" else "grader"
    print("Wrote", shutil.make_archive(str(DIST / f"grader-{system}-{machine().lower()}"), kind, DIST, built))


if __name__ == "__main__":
    main()
