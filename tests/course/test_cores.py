import shutil

import grader
from grader import parallel
from tests.support import GENERATED, refusal, rows_of


def test_every_core_draws_what_one_would_even_where_data_sets_collide(course, monkeypatch, tmp_path_factory):
    # So few data sets are possible that two cores often draw the same one.
    x, y = {"range": [1, 4], "decimals": 0}, {"range": [1, 9], "decimals": 0}
    course.own_problem(x=x, y=y, generate={"n": 4, "r": [0.7, 0.99]}, parts=["slope"])
    course.enrol(*((f"s{n}", f"Name {n}") for n in range(70)))
    alone = shutil.copytree(course.path, tmp_path_factory.mktemp("one") / "core")
    monkeypatch.setattr(parallel, "CORES", 2)
    course.build()
    monkeypatch.setattr(parallel, "CORES", 1)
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
