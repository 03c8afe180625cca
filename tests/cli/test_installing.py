"""Installed away from the checkout, the demo runs."""

import os
import subprocess
import sys
from importlib.util import find_spec
from shutil import which

import pytest

from tests.support import ROOT, pages_of


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *map(str, arguments)], check=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_demo_runs(source, tmp_path):
    """The libraries are this environment's, so that only the build needs the network."""
    if not find_spec("pip"):
        pytest.skip("this Python has no pip")
    if source == "wheel":
        pip("wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        (wanted,) = tmp_path.glob("*.whl")
    elif which("git") and (ROOT / ".git").exists():
        wanted = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this is not a git checkout")
    pip("install", "--no-deps", "--target", tmp_path / "installed", wanted)
    script = "import grader; from grader.cli import main; print(grader.__file__); main()"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    printed = subprocess.check_output([sys.executable, "-c", script, "demo"], cwd=tmp_path, env=environment)
    assert b"installed" in printed.splitlines()[0]
    assert "Ada Example" in pages_of(tmp_path / "grader-demo/results/feedback.pdf")[0]
