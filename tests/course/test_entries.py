"""Pools, overrides, presets and samples in an assignment."""

from tests.support import GENERATED, pages_of, refusal, rows_of


def asks_of(course):
    found = {}
    for row in rows_of(course / "instructor/key.csv"):
        found.setdefault(row["student"], []).append(row["ask"])
    return found


def test_an_override_chooses_parts_and_settings_without_a_copy(course):
    entry = {"use": "building-stories", "round": 4, "points": 2, "generate": {"n": 6}}
    course.assign(problems=[entry | {"parts": ["slope", "prediction", {"ask": "r", "points": 5}]}])
    course.build()
    assert asks_of(course)["s1"] == ["slope", "prediction", "prediction", "r"]
    assert (len(course.data()["s1"]), len(course.key()["s1"]["1a"])) == (6, len("0.0651"))
    course.grade({"student": "s1", **course.key()["s1"]})
    assert course.scores()["s1"] == "11"


def test_a_fault_in_an_override_points_at_the_assignment(course):
    course.assign(problems=[{"use": "coaster-speed", "parts": ["sum-x"]}])
    assert "assignment.yaml, line 4: problems[1]: coaster-speed: parts[1].ask" in refusal(course.build)


def test_each_student_gets_k_from_a_pool_and_versions_get_the_same(course):
    pool = [{"use": "building-stories", "parts": [ask]} for ask in ("slope", "r", "mean-x")]
    course.assign(problems=[{"pick": 2, "from": pool}])
    course.enrol(*((f"s{n}", "") for n in range(20)))
    course.build()
    assert {tuple(asks) for asks in asks_of(course).values()} == {
        ("slope", "r"),
        ("slope", "mean-x"),
        ("r", "mean-x"),
    }
    course.grade(*({"student": student, **key} for student, key in course.key().items()))
    assert set(course.scores().values()) == {"2"}
    course.build(versions=5)
    assert len({tuple(asks) for asks in asks_of(course).values()}) == 1


def test_a_preset_sets_the_rules_and_a_stated_setting_beats_it(course):
    course.assign(preset="ap", notation="beta")
    course.build(pdf=True)
    key = course.key()["s1"]
    assert sum(answer.endswith("extrapolation") for answer in key.values()) == 1
    assert key["1c"].endswith("x")
    assert "𝛽" in pages_of(course / "handout/worksheets.pdf")[0]
    course.grade({"student": "s1", **key})
    assert course.scores()["s1"] == "5"


def test_each_student_gets_a_sample_of_the_instructor_s_file(course):
    rows = [(str(n), str(3 * n + n * n % 7)) for n in range(1, 31)]
    course.write("data.csv", "id,dose,growth\n" + "".join(f"{i},{x},{y}\n" for i, (x, y) in enumerate(rows)))
    generate = {"from": "data.csv", "n": 8}
    course.own_problem(x={"column": "dose"}, y={"column": "growth"}, generate=generate, parts=["slope"])
    course.build()
    samples = [frozenset((x, y) for _, x, y in points) for points in course.data().values()]
    assert len(set(samples)) == 3
    assert all(len(sample) == 8 and sample < set(rows) for sample in samples)
    (course / "data.csv").unlink()
    course.grade({"student": "s1", **course.key()["s1"]})
    assert course.scores()["s1"] == "1"


def test_wording_varies_but_stays_put_for_each_student(course):
    course.own_problem(
        **GENERATED, text="In {{ town }}.", variables={"town": ["Ayr", "Bath"]}, parts=["slope"]
    )
    course.enrol(*((f"s{n}", "") for n in range(8)))
    course.build(pdf=True)
    pages = pages_of(course / "handout/worksheets.pdf")
    assert {"In Ayr." in page for page in pages[::2]} == {True, False}
    course.build(pdf=True)
    assert pages_of(course / "handout/worksheets.pdf") == pages
