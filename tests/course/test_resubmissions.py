"""A blank never erases, the same row is recognised, and answers belong to a problem's numbers."""

import io
from datetime import datetime

import openpyxl
import pytest

import grader
from tests.support import BUILDINGS, GENERATED, only, refusal, write_rows

# On the buildings, 0.075 is a wrong slope, from which the intercept -6.317 follows.
SLIP = {"1a": "0.075", "1b": "-6.317"}
RIGHT = {"1a": "0.065", "1b": "0.465"}


@pytest.fixture
def hw(course):
    course.own_problem(data=BUILDINGS, parts=["slope", "intercept"])
    course.assign(due="2026-10-05", timezone="America/New_York", late_penalty=0.5)
    course.build()
    return course


def on(day, answers):
    return {"Timestamp": f"2026-10-{day:02} 10:00", "student": "s1", **answers}


def verdicts(course):
    return [row["verdict"] for row in course.marks("s1").values()]


def test_a_correction_leaves_the_other_answers_and_their_follow_through(hw):
    hw.grade(on(1, SLIP), on(2, {"1a": "0.065", "1b": ""}))
    assert verdicts(hw) == ["correct", "follow-through"]


def test_an_answer_sent_again_is_judged_beside_the_new_ones(hw):
    hw.grade(on(1, SLIP), on(2, SLIP | {"1a": "0.065"}))
    assert verdicts(hw) == ["correct", "wrong"]


def test_a_slope_made_up_afterwards_earns_no_follow_through(hw):
    hw.grade(on(1, {"1b": "-6.317"}), on(2, {"1a": "0.075"}))
    assert verdicts(hw) == ["wrong", "wrong"]


def test_an_answer_is_as_late_as_its_first_arrival(hw):
    hw.grade(on(1, {"1a": "0.065"}), on(7, {"1a": "9", "1b": "0.465"}), on(8, {"1a": ".0650"}))
    assert hw.scores()["s1"] == "1.5"
    hw.grade({"student": "s1", **RIGHT}, name="typed.csv")
    assert hw.scores()["s1"] == "1.5"
    assert hw.statuses()["s1"] == "late"


def test_editing_one_typed_cell_does_not_bring_back_answers_replaced_since(hw):
    typed = hw / "instructor/responses.csv"
    write_rows(typed, [{"student": "s1", "1a": "9", "1b": "9"}])
    hw.grade()
    hw.grade({"student": "s1", "1b": "0.465"})
    write_rows(typed, [{"student": "s1", "1a": "0.065", "1b": "9"}])
    hw.grade()
    assert hw.scores()["s1"] == "2"


def test_two_files_of_one_name_do_not_take_turns(hw):
    write_rows(hw / "instructor/responses.csv", [{"student": "s1", **SLIP}])
    assert hw.grade({"student": "s1", **RIGHT}, name="responses.csv").new_submissions == 2
    assert hw.grade().new_submissions == 0
    assert hw.scores()["s1"] == "2"


def workbook(*rows):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "again",
    [
        b"Timestamp,Student ID,1a,1b\n10/1/2026 18:31:05,s1,0.060,0.500\n",
        b"Timestamp,Student ID,1a,1b\n01/10/2026 18:31,S1,0.06,0.5\n",
        b"Timestamp;Student ID;1a;1b\n2026-10-01T22:31:05Z;s1;0,06;0,5\n",
        b"Timestamp,Name,Student ID,1b,1a\n1 October 2026 6:31 PM,Ann Ash,s1,.5,.06\n",
        b"student,1a,1b\ns1,0.060,0.500\n",
        workbook(
            ["Timestamp", "Student ID", "1a", "1b"], [datetime(2026, 10, 1, 18, 31, 5), "s1", 0.06, 0.5]
        ),
    ],
    ids=["sheets", "no seconds", "semicolons", "more columns", "no time", "workbook"],
)
def test_a_discarded_row_stays_discarded_however_it_is_saved(hw, again):
    hw.grade({"Timestamp": "2026/10/01 6:31:05 PM EST", "Student ID": "s1", "1a": "0.060", "1b": "0.500"})
    hw.override(row=1, discard=True)
    (hw / "another name").write_bytes(again)
    assert grader.grade(hw.path, hw / "another name", pdf=False).new_submissions == 0


def test_an_edited_copy_of_a_discarded_row_is_held(hw):
    hw.grade(on(1, SLIP))
    hw.override(row=1, discard=True)
    assert "is like row 1" in hw.grade(on(1, RIGHT)).results.held[0].reason


def test_grade_always_reads_the_typed_sheet_and_nothing_else_does(hw):
    hw.grade({"student": "s2", "1a": "steep"})
    write_rows(hw / "instructor/responses.csv", [{"student": "s1", **RIGHT}])
    hw.override(student="s2", part="1b", points=1)
    grader.settle(hw.path, grader.review(hw.path)[0], credit=0)
    hw.build()
    assert grader.submissions(hw.path, "s1") == []
    hw.grade({"student": "s3", **RIGHT})
    assert hw.scores() == {"s1": "2", "s2": "1", "s3": "2"}


def test_nothing_is_recorded_if_any_file_is_refused(hw):
    good = write_rows(hw / "good.csv", [{"Who": "s1", **RIGHT}])
    assert "no such file" in refusal(
        grader.grade, hw.path, good, hw / "absent.csv", columns={"Who": "student"}
    )
    assert grader.submissions(hw.path, "s1") == []


def test_a_reissue_keeps_the_answers_and_decisions_of_a_problem_that_it_keeps(two):
    old = two.key()["s1"]
    two.grade({"student": "s1", **old, "1b": "7777"})
    two.override(student="s1", part="1b", points="0.5")
    two.assign(problems=[{"use": "coaster-speed", "round": 4}, "building-stories"])
    two.build(reissue=True)
    assert two.grade().moved == {}
    two.grade({"student": "s1", **only(two.key()["s1"], "1")}, name="new.csv")
    assert two.marks("s1")["2a"]["typed"] == old["1a"]
    assert two.scores()["s1"] == "9.5"


def test_a_changed_problem_counts_as_it_was_until_the_new_one_is_answered(two):
    two.hand_in("s1")
    two.assign(problems=["building-stories", {"use": "coaster-speed", "round": 4}])
    code = two.build(reissue=True).codes["s1"]
    two.grade({"student": "s1", "code": code, "1a": "7777"}, pdf=True)
    assert two.scores()["s1"] == "9"


def test_reordered_and_removed_parts_keep_their_numbers_answers_and_decisions(course):
    course.own_problem(**GENERATED, parts=["slope", "mean-x", "r", "mean-y"])
    course.build()
    old = course.key()["s1"]
    course.grade({"student": "s1", "1a": old["1a"], "1c": "7777"})
    course.override(part="1b", drop=True)
    course.override(student="s1", part="1c", points="0.25")
    course.own_problem(**GENERATED, parts=["r", "slope", "mean-x"])
    assert "--reissue" in refusal(course.build)
    code = course.build(reissue=True).codes["s1"]
    assert list(course.key()["s1"].values()) == [old["1c"], old["1a"], old["1b"]]
    course.grade({"student": "s1", "code": code, "1c": old["1b"]}, name="new.csv")
    assert [(row["points"], row["out_of"]) for row in course.marks("s1").values()] == [
        ("0.25", "1"),
        ("1", "1"),
        ("0", "0"),
    ]


def test_swapping_two_written_questions_is_not_taken_for_a_change_of_wording(course):
    parts = [{"ask": "text", "text": text, "answer": "Yes."} for text in ("Why?", "How?")]
    course.own_problem(data=BUILDINGS, parts=parts)
    course.build()
    course.own_problem(data=BUILDINGS, parts=parts[::-1])
    assert "their order has changed" in refusal(course.build)


def test_a_reissue_leaves_a_retake_a_retake(two):
    two.assign(due="2020-01-01", timezone="UTC", late_penalty=0.5)
    grader.retake(two.path, "s1", pdf=False)
    two.assign(problems=["building-stories"])
    two.build(reissue=True)
    two.grade(on(1, two.key()["s1"]))
    assert two.scores()["s1"] == "5"


def test_an_equation_typed_again_with_other_spaces_is_not_late(course):
    course.own_problem(data=BUILDINGS, parts=["equation"])
    course.assign(due="2026-10-05", timezone="UTC", late_penalty=0.5)
    course.build()
    course.grade(on(1, {"1a": "y = 0.065x + 0.465"}), on(8, {"1a": "Y=.065x+.4650"}))
    assert course.scores()["s1"] == "1"


def test_under_keep_first_a_half_typed_row_can_be_finished(hw):
    hw.assign(keep="first")
    hw.grade({"student": "s1", "1a": "0.065", "1b": ""}, {"student": "s2", "1a": "0.065", "1b": ""})
    hw.grade({"student": "s1", **RIGHT})
    notes = hw.grade({"student": "s2", **RIGHT}, name="second try.csv").notes
    assert (hw.scores()["s1"], hw.scores()["s2"]) == ("2", "1")
    assert any("'keep: first' passes over" in note for note in notes)


def test_blanking_a_typed_cell_names_every_row_that_holds_its_answer(hw):
    hw.grade({"student": "s1", "1a": "9", "1b": ""})
    hw.grade({"student": "s1", "1a": "9", "1b": "0.465"})
    note = hw.grade({"student": "s1", "1a": "", "1b": "0.465"}).notes[-1]
    assert "--row 1 --discard and grader override --row 2 --discard" in note
