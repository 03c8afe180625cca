import json
import subprocess
import sys

import grader
from tests.support import ROOT, refusal, rows_of, run


def test_demo(tmp_path):
    result = run("demo", tmp_path / "demo")
    assert (result.returncode, result.stderr) == (0, "")
    assert "Next: Open" in result.stdout
    assert (tmp_path / "demo/handout/worksheets.pdf").read_bytes().startswith(b"%PDF")
    verdicts = {row["verdict"] for row in rows_of(tmp_path / "demo/results/marks.csv")}
    assert {"correct", "wrong", "rounding", "blank"} <= verdicts


def test_the_demo_shows_what_it_says_that_it_does(tmp_path):
    first, second, third, *_ = grader.demo(tmp_path / "demo", pdf=False).results.students
    assert [part.mark.verdict for part in first.parts[:2]] == ["wrong", "follow-through"]
    assert "row-left-out" in [part.mark.mistake for part in second.parts]
    sentence = next(part for part in third.parts if part.part.ask == "interpret-slope")
    assert [component.state for component in sentence.mark.components].count("earned") == 3


def test_demo_and_init_leave_other_work_alone(course):
    before = (course / "assignment.yaml").read_bytes()
    assert "left as it is" in refusal(grader.demo, course.path)
    assert "left as it is" in refusal(grader.init, course.path)
    assert (course / "assignment.yaml").read_bytes() == before


def test_init_build_grade(tmp_path):
    folder = tmp_path / "my hw"
    for arguments in (["init"], ["build", "--no-pdf"], ["grade", "--no-pdf"]):
        result = run(*arguments, folder)
        assert (result.returncode, result.stderr) == (0, "")
        assert "Wrote:" in result.stdout
        assert result.stdout.splitlines()[-1].startswith("Next: ")
    assert [row["score"] for row in rows_of(folder / "results/gradebook.csv")] == ["", "", ""]


def test_list():
    assert "building-stories" in run("list").stdout


def test_solve(tmp_path):
    (tmp_path / "data.csv").write_text("x,y\n1,3\n2,5\n3,7\n4,10\n", encoding="utf-8")
    found = json.loads(run("solve", tmp_path / "data.csv", "--at", "2.5", "--at", "-9", "--json").stdout)
    assert (found["slope"]["exact"], found["intercept"]["rounded"]) == ("2.3", "0.500")
    assert [prediction["answer"] for prediction in found["predictions"]] == ["6.250", "not meaningful"]
    assert "y = 2.300x + 0.500" in run("solve", tmp_path / "data.csv").stdout


def test_exit_statuses(tmp_path):
    refused = run("build", tmp_path)
    assert (refused.returncode, "Traceback" in refused.stderr) == (1, False)
    assert "has no assignment.yaml" in refused.stderr
    assert run("build").returncode == 2


def test_help_imports_nothing_heavy():
    script = "import sys, grader.cli; print({'sympy', 'pydantic', 'typst', 'jinja2'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True, cwd=ROOT).strip() == "set()"
