import os
import shutil
import subprocess
import sys
from concurrent.futures import wait
from operator import call

import pytest

import grader
from benchmarks.workloads import write_answers
from grader import parallel
from tests.support import GENERATED, refusal, rows_of


@pytest.fixture(params=["fork", "spawn"])
def eager_workers(request, monkeypatch):
    """Workers start for any work, and this process waits for them, so that they are sure to get some."""
    if request.param == "fork" and not parallel.MAY_FORK:
        pytest.skip("this system does not fork")
    real = parallel._Workers.consider

    def consider(self, seconds_left):
        real(self, float("inf"))
        wait(self.started)

    monkeypatch.setattr(parallel._Workers, "consider", consider)
    monkeypatch.setattr(parallel, "MAY_FORK", request.param == "fork")
    monkeypatch.setattr(parallel, "CORES", 2)


def test_results_come_in_order_from_more_than_one_process(eager_workers):
    assert list(parallel.in_processes(abs, range(0, -95, -1), 95)) == list(range(95))
    assert len(set(parallel.in_processes(call, [os.getpid] * 95, 95))) == 2


def test_a_script_with_no_guard_is_not_run_again_by_a_worker(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import time\nfrom grader import parallel\nprint('ran')\n"
        "parallel.MAY_FORK, parallel.CORES = False, 2\n"
        "list(parallel.in_processes(time.sleep, [0.05] * 60, 60, chunk=1))\n",
        encoding="utf-8",
    )
    assert subprocess.check_output([sys.executable, script], text=True).split() == ["ran"]


def test_every_core_marks_as_one_would(course, eager_workers, tmp_path_factory):
    course.enrol(*((f"s{n}", f"Name {n}") for n in range(60)))
    course.build()
    answers = write_answers(course.path)
    alone = shutil.copytree(course.path, tmp_path_factory.mktemp("one") / "core")
    grader.grade(course.path, answers, pdf=False)
    parallel.CORES = 1
    grader.grade(alone, answers, pdf=False)
    marks = rows_of(course / "results/marks.csv")
    assert marks == rows_of(alone / "results/marks.csv")
    assert {"correct", "wrong"} <= {row["verdict"] for row in marks}


def test_every_core_exports_what_one_would(course, eager_workers):
    course.own_problem(**GENERATED, parts=["slope"])
    grader.export(course.path, to="moodle", variants=45)
    shared = (course / "instructor/moodle.xml").read_bytes()
    parallel.CORES = 1
    grader.export(course.path, to="moodle", variants=45)
    assert (course / "instructor/moodle.xml").read_bytes() == shared


def test_every_core_draws_what_one_would_even_where_data_sets_collide(
    course, eager_workers, tmp_path_factory
):
    # So few data sets are possible that two cores often draw the same one.
    x, y = {"range": [1, 4], "decimals": 0}, {"range": [1, 9], "decimals": 0}
    course.own_problem(x=x, y=y, generate={"n": 4, "r": [0.7, 0.99]}, parts=["slope"])
    course.enrol(*((f"s{n}", f"Name {n}") for n in range(70)))
    alone = shutil.copytree(course.path, tmp_path_factory.mktemp("one") / "core")
    course.build()
    parallel.CORES = 1
    grader.build(alone, pdf=False)
    assert rows_of(alone / "instructor/data.csv") == rows_of(course / "instructor/data.csv")
    assert len({tuple(points) for points in map(without_code, course.data().values())}) == 70


def without_code(points):
    return [(x, y) for _, x, y in points]


def test_running_out_of_data_sets_is_a_clear_error_and_records_nothing(course):
    x, y = {"range": [1, 4], "decimals": 0}, {"range": [1, 4], "decimals": 0}
    course.own_problem(
        **GENERATED | {"x": x, "y": y, "generate": {"n": 4, "r": [0.7, 0.99]}}, parts=["slope"]
    )
    course.enrol(*((f"s{n}", f"Name {n}") for n in range(400)))
    assert refusal(course.build).startswith("own")
    assert not (course / "instructor/key.csv").exists()
