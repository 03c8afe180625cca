"""Nothing is lost, and nothing is left half written."""

import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.support import ROOT, refusal, rows_of, run, write_rows

DIE = """
import os, sys, grader
from grader.course.record.sheets import Sheets
from grader.course.record.submissions import Submissions
steps = {"add_sheet": (Sheets, "add"), "add_submission": (Submissions, "add"), "fsync": (os, "fsync")}
owner, name = steps[sys.argv[1]]
real, calls = getattr(owner, name), []
def die(*arguments):
    calls.append(real(*arguments))
    if len(calls) == 2:
        os._exit(9)
    return calls[-1]
setattr(owner, name, die)
getattr(grader, sys.argv[2])(*sys.argv[3:], pdf=False)
"""


def killed_during(step, *command):
    assert subprocess.run([sys.executable, "-c", DIE, step, *map(str, command)], cwd=ROOT).returncode == 9


@pytest.mark.parametrize("step", ["add_sheet", "fsync"])
def test_a_killed_build_changes_nobody_s_numbers(built, step):
    before = built.data()
    built.enrol(*((f"s{n}", "") for n in range(1, 7)))
    killed_during(step, "build", built.path)
    assert built.data() == before
    built.build()
    assert {student: built.data()[student] for student in before} == before
    assert len(built.data()) == 6


@pytest.mark.parametrize("step", ["add_submission", "fsync"])
def test_a_killed_grade_can_be_run_again(built, step):
    rows = [{"student": student, **key} for student, key in built.key().items()]
    built.grade(rows[0])
    killed_during(step, "grade", built.path, write_rows(built / "answers.csv", rows))
    assert len(rows_of(built / "results/marks.csv")) == 5
    graded = built.grade(*rows)
    assert [(result.score, result.attempts) for result in graded.results.students] == [(5, 1)] * 3


def test_two_commands_at_once(built):
    files = [write_rows(built / f"{who}.csv", [{"student": who, **key}]) for who, key in built.key().items()]
    with ThreadPoolExecutor() as pool:
        assert {
            result.returncode for result in pool.map(lambda f: run("grade", built.path, f, "--no-pdf"), files)
        } == {0}
    assert set(built.scores().values()) == {"5"}


@pytest.mark.parametrize(
    ("owner", "name", "code", "advice"),
    [
        (os, "fsync", errno.ENOSPC, "The disk is full"),
        (Path, "replace", errno.EACCES, "open in another program"),
    ],
)
def test_an_output_that_cannot_be_written_stays_as_it_was(built, monkeypatch, owner, name, code, advice):
    def fail(*arguments):
        raise OSError(code, os.strerror(code))

    built.grade()
    files = {path: path.read_bytes() for path in (built / "results").iterdir()}
    with monkeypatch.context() as patch:
        patch.setattr(owner, name, fail)
        assert advice in refusal(built.grade, {"student": "s1", **built.key()["s1"]})
    assert {path: path.read_bytes() for path in (built / "results").iterdir()} == files
    built.grade()
    assert built.scores()["s1"] == "5"
