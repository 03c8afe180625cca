"""Doubtful work is held: it changes no score, and nobody who may own it gets a zero."""

import pytest

import grader
from tests.support import only, refusal

ANN = {"Timestamp": "2026-10-01 10:00", "Email Address": "ann@example.edu", "Student ID": "s1"}
LATER = {"Timestamp": "2026-10-01 11:00"}


@pytest.mark.parametrize(
    "who",
    [
        {"Student ID": "s1"},
        {"Email Address": "ann@example.edu"},
        {"Email Address": "ben@example.edu", "Student ID": "s1"},
        {"Email Address": "ben@example.com", "Student ID": "s1"},
    ],
)
def test_a_classmate_s_row_never_replaces_a_student_s_work(two, who):
    two.assign(due="2026-10-05", timezone="UTC")
    key = two.key()
    (held,) = two.grade(ANN | key["s1"], LATER | who | key["s2"]).results.held
    assert two.scores() == {"s1": "10", "s2": "", "s3": "0"}
    assert two.statuses()["s2"] == "held"
    assert two.override(row=held.number, student="s2").moved == {"s2": ("", "10")}
    assert two.override(undo_number=1).moved == {"s2": ("10", "")}


def test_a_classmate_s_correction_of_one_answer_is_held_too(two):
    key = two.key()
    two.grade(ANN | key["s1"], LATER | {"Student ID": "s1", "1a": key["s2"]["1a"]})
    assert two.scores()["s1"] == "10"


def test_a_student_s_own_worse_attempt_is_not_held(two):
    graded = two.grade(ANN | two.key()["s1"], ANN | LATER | {"1a": "7777", "2a": "7777"})
    assert graded.results.held == []
    assert two.scores()["s1"] == "8"


@pytest.mark.parametrize(
    "who", [{"student": "s1", "name": "Zoe Zane"}, {"student": "s77", "name": "Ann Ash"}]
)
def test_an_identifier_that_is_not_the_student_s_holds_a_row_unless_the_numbers_vouch_for_it(two, who):
    assert "which is not theirs" in two.grade(who | {"1a": "7777"}).results.held[0].reason
    two.grade(who | two.key()["s1"], name="second.csv")
    assert two.scores()["s1"] == "10"


def test_an_unknown_address_may_hand_in_first_work_but_not_replace_it(two):
    home = ANN | {"Email Address": "ann@example.com"}
    (held,) = two.grade(home | {"1a": "7777"}, home | LATER | {"1a": "8888"}).results.held
    assert held.number == 2


def test_with_versions_another_letter_does_not_replace_work(course):
    course.build(versions=2)
    key = course.key()
    rows = [{"student": "s1", "version": letter, **key[letter]} for letter in "AB"]
    assert "answers version B" in course.grade(*rows).results.held[0].reason


def test_a_row_for_the_old_sheet_is_held_after_a_retake(two):
    old = two.key()["s1"]
    two.grade({"student": "s1", "1a": "7777"})
    grader.retake(two.path, "s1", pdf=False)
    (held,) = two.grade({"student": "s1", **old}, name="copied from the solutions.csv").results.held
    assert two.scores()["s1"] == "0"
    assert two.override(row=held.number, student="s1").moved == {"s1": ("0", "10")}


def test_a_retake_may_come_a_problem_at_a_time(two):
    two.hand_in("s1")
    grader.retake(two.path, "s1", pdf=False)
    key = two.key()["s1"]
    two.grade({"student": "s1", **only(key, "1")}, name="first.csv")
    assert two.scores()["s1"] == "5"
    two.grade({"student": "s1", **only(key, "2")}, name="second.csv")
    assert two.scores()["s1"] == "10"


def test_undoing_a_retake_brings_back_the_old_sheet_and_holds_work_on_the_new(two):
    old = two.key()
    two.hand_in("s1")
    grader.retake(two.path, "s1", pdf=False)
    two.grade({"student": "s1", **only(two.key()["s1"], "1")})
    graded = two.override(undo_number=1)
    assert graded.moved == {"s1": ("5", "10")}
    assert "took back" in graded.results.held[0].reason
    assert two.key() == old


def test_a_row_that_could_be_anyone_s_keeps_every_zero_back(two):
    two.assign(due="2026-10-05", timezone="UTC")
    two.grade({"student": "nobody", "1a": "1"})
    assert set(two.scores().values()) == {""}
    two.write("lms.csv", "student,name,Homework 1\ns1,Ann Ash,\n")
    assert "Filled in 0 scores" in grader.fill(two.path, two / "lms.csv", out_of=10).summary
    assert "Filled in 1 score" in grader.fill(two.path, two / "lms.csv", out_of=10, provisional=True).summary
    two.override(row=1, discard=True)
    assert set(two.scores().values()) == {"0"}


def test_whose_a_row_is_stays_settled_when_the_roster_changes(course):
    course.build()
    course.grade({"name": "Ann Ash", **course.key()["s1"]})
    course.enrol(("s1", "Ann Ash"), ("s4", "Ann Ash"))
    course.build()
    course.grade()
    assert course.scores() == {"s1": "5", "s4": ""}


def test_a_time_that_cannot_be_read_holds_only_its_row_until_it_is_given(two):
    two.assign(due="2026-10-05", timezone="UTC", late_penalty=0.5)
    key = two.key()
    two.grade(ANN | key["s1"] | {"Timestamp": "19-12-2026 10-45"}, LATER | {"Student ID": "s2"} | key["s2"])
    assert two.scores() == {"s1": "", "s2": "10", "s3": "0"}
    assert two.override(row=1, time="2026-12-19 10:45").moved == {"s1": ("", "5")}


def test_a_deadline_set_afterwards_holds_a_date_that_has_come_to_matter(two):
    two.grade(ANN | two.key()["s1"] | {"Timestamp": "10/06/2026 9:00"})
    assert two.scores()["s1"] == "10"
    two.assign(due="2026-10-05", timezone="UTC", late_penalty=0.5)
    assert "dates: day-first" in " ".join(two.grade().notes)


def test_one_bad_line_of_a_row_for_each_answer_stops_nobody(two):
    rows = [("s1", "1a", two.key()["s1"]["1a"]), ("s2", "slope", "1")]
    graded = two.grade(*({"student": who, "part": part, "answer": text} for who, part, text in rows))
    assert two.scores()["s1"] == "1"
    assert "'slope' for its part" in graded.results.held[0].reason


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"row": 9, "discard": True}, "There is no row 9"),
        ({"row": 1}, "Give one of --student, --discard and --time"),
        ({"row": 1, "discard": True, "student": "s2"}, "is not Ben Birch (s2)'s"),
        ({"row": 1, "time": "soon"}, "'soon' is not a date"),
        ({"student": "s2", "withdraw": True}, "has no work that counts"),
        ({"student": "s1", "merge": "Ann Ash"}, "are one person already"),
        ({"new_link": True}, "Say which student"),
    ],
)
def test_a_decision_that_makes_no_sense_records_nothing(two, options, cause):
    two.hand_in("s1")
    assert cause in refusal(two.override, **options)
    assert grader.decisions(two.path) == {}


def test_a_classmate_s_row_is_held_even_if_it_is_read_before_the_student_s_own(two):
    key = two.key()
    (held,) = two.grade(LATER | {"Student ID": "s1"} | key["s2"], ANN | key["s1"]).results.held
    assert held.number == 1
    assert two.scores()["s1"] == "10"


def test_a_weak_classmate_s_row_is_held_too(two):
    key = two.key()
    weak = dict.fromkeys(key["s2"], "7777") | {label: key["s2"][label] for label in ("1a", "1b")}
    two.grade(ANN | key["s1"], LATER | {"Student ID": "s1"} | weak)
    assert two.scores()["s1"] == "10"
