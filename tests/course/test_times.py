"""When a row was handed in: which column says so, and how it is read."""

from datetime import UTC, datetime

import pytest

from grader.course.grading import gradebook
from grader.course.submissions.times import day_comes_first, read_time
from tests.support import BUILDINGS

RIGHT = {"1a": "0.065", "1b": "0.465"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sonntag, 3. Januar 2027 um 09:15:00", "2027-01-03T09:15"),
        ("3. Januar 2027, 09:15 MEZ", "2027-01-03T09:15+01:00"),
        ("3. März 2027  09:15", "2027-03-03T09:15"),
        ("3. Okt. 2026, 21:15 Uhr", "2026-10-03T21:15"),
        ("mardi 1er décembre 2026 à 9h15", "2026-12-01T09:15"),
        ("mar. 5 janv. 2027 09:15", "2027-01-05T09:15"),
        ("mar, 2 mar 2027 09:15", "2027-03-02T09:15"),
        ("3 de enero de 2027 a las 9:15 p. m.", "2027-01-03T21:15"),
        ("2027/01/03 9:15:00 p. m. GMT+1", "2027-01-03T21:15+01:00"),
        ("domenica 3 gennaio 2027 alle ore 09:15", "2027-01-03T09:15"),
        ("segunda-feira, 4 de janeiro de 2027 às 09:15", "2027-01-04T09:15"),
        ("3 maart 2027 om 09:15", "2027-03-03T09:15"),
        ("3 listopada 2026 09:15", "2026-11-03T09:15"),
        ("3. listopada 2026. 09:15", "2026-10-03T09:15"),
        ("3. října 2026 9:15", "2026-10-03T09:15"),
        ("3 января 2027 г., 09:15", "2027-01-03T09:15"),
        ("3 maj 2027 kl. 09.15", "2027-05-03T09:15"),
        ("3. tammikuuta 2027 klo 9.15", "2027-01-03T09:15"),
        ("3 Ιανουαρίου 2027 9:15 μ.μ.", "2027-01-03T21:15"),
        ("3 Şubat 2027 09:15", "2027-02-03T09:15"),
        ("Montag, 04.01.2027 09:15", "2027-01-04T09:15"),
        ("4. 1. 2027 9:15", "2027-01-04T09:15"),
        ("28 July 2026 9:15", "2026-07-28T09:15"),
        ("1798761600", "2027-01-01T00:00+00:00"),
    ],
)
def test_times_in_many_languages(text, expected):
    assert read_time(text, UTC, True) == datetime.fromisoformat(expected)


@pytest.mark.parametrize(
    "text",
    ["3. Januar 09:15", "Januar 2027", "3. Januar 2027 9:15 nachm.", "9:15", "gestern", "19-12-2026 10-45"],
)
def test_what_is_not_a_whole_time_is_not_read(text):
    assert read_time(text, UTC, True) is None


def test_a_file_with_dates_of_both_kinds_settles_nothing():
    assert (day_comes_first(["13/1/2027"]), day_comes_first(["13/1/2027", "1/13/2027"])) == (True, None)


@pytest.fixture
def hw(course):
    course.own_problem(data=BUILDINGS, parts=["slope", "intercept"])
    course.assign(due="2026-12-20 17:00", timezone="America/New_York", late_penalty=0.5)
    course.build()
    return course


@pytest.mark.parametrize(
    ("columns", "score"),
    [
        ({"Tijdstempel": "2026-12-25 10:00"}, "1"),
        ({"Hora de envío": "25 de diciembre de 2026, 10:00"}, "1"),
        ({"B": "2026-12-21 10:00", "A": "2026-12-19 10:00"}, "1"),
        ({"Date": "2026-12-20", "Time": "17:30"}, "1"),
        ({"Date": "2026-12-20", "Time": "16:30"}, "2"),
        ({"Time": "11 mins", "Eingang": "2026-12-25 10:00"}, "1"),
        ({"Submit Date (UTC)": "2026-12-20 21:30"}, "2"),
        ({"Submit Date (UTC)": "2026-12-20 22:30"}, "1"),
        ({"Graded on": "2026-12-25 10:00"}, "2"),
        ({"提出": "2026年12月25日 10:00"}, ""),
        ({"Turned in": "Mar 6 at 10:00am"}, ""),
        ({"Timestamp": "27/01/06 10:00"}, ""),
        ({"Eingang": "46381.4167"}, "1"),
        ({"Submission date": "yesterday"}, ""),
        ({"Timestamp": "2026-12-20"}, ""),
        ({"Timestamp": "2026-12-19"}, "2"),
    ],
)
def test_the_time_is_known_by_its_contents(hw, columns, score):
    held = hw.grade({"student": "s1", **columns, **RIGHT}).results.held
    assert (hw.scores()["s1"], len(held)) == (score, not score)


def test_a_column_of_dates_can_be_passed_over(hw):
    hw.grade({"student": "s1", "Seen": "2026-12-25 10:00", **RIGHT}, columns={"Seen": "ignore"})
    assert hw.scores()["s1"] == "2"


def test_a_day_with_no_time_is_settled_by_a_decision(hw):
    (held,) = hw.grade({"student": "s1", "Timestamp": "2026-12-20", **RIGHT}).results.held
    hw.override(row=held.number, time="2026-12-20 09:00")
    assert (hw.grade().results.held, hw.scores()["s1"]) == ([], "2")


@pytest.mark.parametrize("order", [1, -1])
def test_each_row_of_a_long_file_has_its_own_time(hw, order):
    rows = [
        {"student": "s1", "part": part, "answer": RIGHT[part], "time": time}
        for part, time in (("1a", "2026-12-19 10:00"), ("1b", "2026-12-21 10:00"))
    ]
    hw.grade(*rows[::order])
    assert (hw.scores()["s1"], hw.grade(*rows[::order]).new_submissions) == ("1.5", 0)


def test_the_computer_s_zone_is_recorded_and_outlasts_a_move(course, monkeypatch):
    course.own_problem(data=BUILDINGS, parts=["slope", "intercept"])
    course.assign(due="2026-12-20 17:00", late_penalty=0.5)
    monkeypatch.setattr(gradebook, "own_zone", lambda: "America/Los_Angeles")
    assert any("America/Los_Angeles" in note for note in course.build().notes)
    monkeypatch.setattr(gradebook, "own_zone", lambda: "Asia/Tokyo")
    times = {"s1": "2026-12-21 00:30 UTC", "s2": "2026-12-21 01:30 UTC"}
    course.grade(*({"student": who, "time": time, **RIGHT} for who, time in times.items()))
    assert [course.scores()[who] for who in times] == ["2", "1"]


def test_a_correction_that_moves_no_settled_time_says_how_to_move_it(hw):
    hw.assign(dates="month-first")
    hw.grade(row := {"student": "s1", "time": "1/12/2026 10:00", **RIGHT})
    hw.assign(dates="day-first")
    assert any('--row 1 --time "2026-12-01 10:00:00"' in note for note in hw.grade(row).notes)
    assert any("--row 1 --discard" in note for note in hw.grade(row | {"time": "25/12/2026 10:00"}).notes)
    assert any("has no times" in note for note in hw.grade({"student": "s2", **RIGHT}).notes)


def test_a_later_edit_on_a_form_is_pointed_out(hw):
    times = {"Completion time": "2026-12-19 10:00", "Last modified time": "2026-12-25 10:00"}
    notes = hw.grade({"student": "s1", **times, **RIGHT}).notes
    assert (hw.scores()["s1"], any("line 2 was changed" in note for note in notes)) == ("2", True)
