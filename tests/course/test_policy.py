from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from PIL import Image

import grader
from grader.course.submissions.times import read_time
from tests.support import BUILDINGS, GENERATED, pages_of, refusal, rows_of

NEW_YORK = ZoneInfo("America/New_York")
RIGHT, HALF, WRONG = ({"1a": a, "1b": b} for a, b in (("0.065", "0.465"), ("0.065", "9"), ("5", "9")))


@pytest.fixture
def hw(course):
    course.own_problem(data=BUILDINGS, parts=["slope", "intercept"])
    course.write("roster.csv", "student,name,section\ns1,Ann,Lab 10\ns2,Ben,Lab 2\ns3,Cy,Lab 2 and Lab 10\n")
    course.build()
    return course


def at(student, when, answers=RIGHT):
    return {"Timestamp": when, "student": student, **answers}


@pytest.mark.parametrize(
    "text",
    [
        "2026/10/05 6:31:00 PM EST",
        "2026/10/05 6:31PM EDT",
        "2026/10/05 6:31:00\u202fPM GMT-4",
        "2026/10/06 1:31:00 AM GMT+3",
        "2026/10/05 3:31:00 PM PDT",
        "10/5/26 18:31:00",
        "2026-10-05 22:31:00 UTC",
        "2026-10-05T22:31:00Z",
        "5 October 2026  6:31 PM",
    ],
)
def test_times_as_forms_write_them(text):
    moment = read_time(text, NEW_YORK, False)
    assert moment.replace(tzinfo=moment.tzinfo or NEW_YORK) == datetime(2026, 10, 5, 22, 31, tzinfo=UTC)


@pytest.mark.parametrize("text", ["18:31", "soon", "October 5", "2026-10-05 18:31 XYZ"])
def test_times_that_cannot_be_read(text):
    assert read_time(text, NEW_YORK, False) is None


@pytest.mark.parametrize(("keep", "score"), [("last", "0"), ("first", "1"), ("best", "2")])
def test_which_submission_counts_goes_by_time_not_by_row(hw, keep, score):
    hw.assign(keep=keep)
    hw.grade(
        at("s1", "2026-10-03 9:00", WRONG), at("s1", "2026-10-02 9:00"), at("s1", "2026-10-01 9:00", HALF)
    )
    assert hw.scores()["s1"] == score


def test_late_penalties_sections_and_extensions(hw):
    hw.assign(
        due="2026-10-05 23:59", timezone="America/New_York", late_penalty={"per_day": 0.1, "most": 0.25}
    )
    hw.grade(at("s1", "2026-10-06 03:59:30 UTC"), at("s2", "2026-10-07 00:30"), at("s3", "2026-10-20 12:00"))
    assert hw.scores() == {"s1": "2", "s2": "1.6", "s3": "1.5"}
    hw.assign(sections={"lab 2": {"due": "2026-10-06"}}, extensions={"Cy": "2026-10-20"})
    assert hw.grade().moved == {"s2": ("1.6", "1.8"), "s3": ("1.5", "2")}


def test_a_misspelt_extension_or_zone_is_refused(hw):
    hw.assign(due="2026-10-05", timezone="America/New_Yrok")
    assert "America/New_York" in refusal(hw.grade)
    hw.assign(timezone="UTC", extensions={"s9": "2026-10-09"})
    assert "'s9' matches no student" in refusal(hw.grade)


def test_a_date_that_could_be_read_either_way_is_not_guessed(hw):
    hw.assign(due="2026-10-05", timezone="UTC", late_penalty=0.5)
    graded = hw.grade(at("s1", "10/06/2026 9:00"), at("s2", "2026-10-01 9:00"))
    assert len(graded.results.held) == 1
    assert "dates: day-first" in " ".join(graded.notes)
    assert hw.scores() == {"s1": "", "s2": "2", "s3": "0"}
    hw.assign(dates="month-first")
    hw.grade()
    assert hw.scores()["s1"] == "1"
    hw.assign(dates="day-first")  # for some other file: this row's time is settled
    assert hw.grade().moved == {}


def test_another_date_in_the_file_settles_the_order(hw):
    hw.assign(due="2026-10-05", timezone="UTC", late_penalty=0.5)
    hw.grade(at("s1", "10/06/2026 9:00"), at("s2", "25/06/2026 9:00"))
    assert hw.scores()["s1"] == "2"


def test_missing_work_is_zero_only_once_overdue_and_unless_excused(hw):
    hw.assign(due="2020-01-01", timezone="UTC", excused=["s2"], extensions={"s3": "2999-01-01"})
    hw.grade()
    rows = [(row["score"], row["status"]) for row in rows_of(hw / "results/gradebook.csv")]
    assert rows == [("0", "missing"), ("", "excused"), ("", "missing")]


def test_worksheets_print_in_section_order_with_their_own_dates(hw):
    hw.assign(
        due="2026-10-05", timezone="UTC", sections={"Lab 10": {"due": "2026-10-07 12:00"}}, double_sided=False
    )
    hw.build(pdf=True)
    pages = pages_of(hw / "handout/worksheets.pdf")
    assert all(name in page for name, page in zip(["Ben", "Cy", "Ann"], pages, strict=True))
    assert ["Due 2026-10-07 12:00" in page for page in pages] == [False, True, True]


@pytest.mark.parametrize("keep", ["last", "first"])
def test_a_retake_has_fresh_numbers_and_the_same_column(course, keep):
    course.assign(keep=keep)
    course.build(pdf=True)
    before = course.key()
    course.grade({"student": "s1", "1a": "9"}, {"student": "s2", **before["s2"]})
    grader.retake(course.path, "Ann Ash")
    after = course.key()
    assert (after["s1"] != before["s1"], after["s2"] == before["s2"]) == (True, True)
    assert len(pages_of(course / "handout/new-worksheets.pdf")) == 2
    course.grade()
    assert course.scores()["s1"] == "0"
    course.grade({"student": "s1", **after["s1"]}, name="retake.csv")
    assert course.scores() == {"s1": "5", "s2": "5", "s3": ""}


def test_reusing_last_term(course, tmp_path):
    course.own_problem(**GENERATED, parts=["slope"])
    course.assign(due="2020-01-01", timezone="UTC", extensions={"s1": "2020-02-02"}, keep="best")
    course.write("assignment.yaml", "# My note\n" + (course / "assignment.yaml").read_text(encoding="utf-8"))
    course.build()
    grader.init(tmp_path / "next", reuse=course.path)
    text = (tmp_path / "next/assignment.yaml").read_text(encoding="utf-8")
    assert all(kept in text for kept in ("# My note", "keep: best"))
    assert not any(gone in text for gone in ("2020", "s1", "seed: 7\n"))
    assert "Ann" not in (tmp_path / "next/roster.csv").read_text(encoding="utf-8")
    assert len(grader.build(tmp_path / "next", pdf=False).new) == 3


def test_only_what_is_new_in_a_late_submission_is_late(hw):
    hw.assign(due="2026-10-05", timezone="UTC", late_penalty=0.5)
    hw.grade(*(at(who, "2026-10-01 9:00", early) for who, early in (("s1", RIGHT), ("s2", HALF))))
    hw.grade(at("s1", "2026-10-09 9:00"), at("s2", "2026-10-09 9:00"))
    assert hw.scores() == {"s1": "2", "s2": "1.5", "s3": "0"}


def test_the_best_attempt_is_not_chosen_while_another_could_beat_it(hw):
    hw.assign(keep="best")
    graded = hw.grade(
        at("s1", "2026-10-01 9:00", HALF), at("s1", "2026-10-02 9:00", {"1a": "1 or 2", "1b": "low"})
    )
    assert graded.results.students[0].to_review == 2


def test_a_retake_does_not_inherit_an_extension_that_has_ended(built):
    built.assign(due="2020-01-01", timezone="UTC", late_penalty=0.5, extensions={"s1": "2020-01-05"})
    grader.retake(built.path, "s1", pdf=False)
    built.grade(at("s1", "2026-10-09 9:00", built.key()["s1"]))
    assert built.scores()["s1"] == "5"


def test_the_same_answers_at_a_later_time_are_a_new_submission(hw):
    rows = [at("s1", "2026-10-01 9:00"), at("s1", "2026-10-02 9:00", WRONG)]
    hw.grade(*rows)
    assert hw.grade(*rows, at("s1", "2026-10-03 9:00")).new_submissions == 1
    assert hw.scores()["s1"] == "2"


def test_a_copy_has_the_data_and_the_pictures_that_its_own_problems_read(course, tmp_path):
    course.write("points.csv", "x,y\n1,2\n2,5\n3,5\n4,9\n")
    Image.new("RGB", (20, 10), "red").save(course / "rig.png")
    course.own_problem(text="![The rig](rig.png)", data={"from": "points.csv"}, parts=["slope"])
    grader.init(tmp_path / "next", reuse=course.path)
    for name in ("own.yaml", "points.csv", "rig.png"):
        assert (tmp_path / "next" / name).read_bytes() == (course / name).read_bytes()
