import pytest

import grader
from tests.support import BUILDINGS, refusal, rows_of, run


@pytest.fixture
def hw(course):
    course.own_problem(data=BUILDINGS, parts=["slope", {"ask": "intercept", "points": 2}])
    course.build()
    course.grade(
        {"student": "s1", "1a": "steep", "1b": "0.465"},
        {"student": "s2", "1a": "STEEP ", "1b": "7"},
        {"student": "s3", "1a": "0.075 or 0.076", "1b": "-6.317"},
    )
    return course


def test_review_groups_identical_answers_and_takes_one_key_each(hw):
    assert [len(doubt.group.answers) for doubt in grader.review(hw.path)] == [2, 1]
    result = run("review", hw.path, input="cuwr0.075\n")
    assert (result.returncode, "Key    0.065" in result.stdout) == (0, True)
    assert hw.scores() == {"s1": "2", "s2": "0", "s3": "2"}
    assert hw.marks("s3")["1b"]["verdict"] == "follow-through"
    assert grader.review(hw.path) == []


def test_a_decision_survives_regrading_and_can_be_undone(hw):
    graded = grader.override(hw.path, student="Ben Birch", part="1(b)", points="1.5", comment="Good working.")
    assert graded.moved == {"s2": ("0", "1.5")}
    hw.build()
    hw.grade()
    assert "Good working." in hw.marks("s2")["1b"]["feedback"]
    (number,) = grader.decisions(hw.path)
    assert grader.override(hw.path, undo_number=number).moved == {"s2": ("1.5", "0")}
    assert grader.decisions(hw.path) == {}


def test_a_decision_does_not_carry_over_to_a_different_answer(hw):
    grader.override(hw.path, student="s2", part="1b", points=0)
    graded = hw.grade({"student": "s2", "1b": "0.465"}, name="later.csv")
    assert hw.scores()["s2"] == "2"
    assert any("no longer applies" in note for note in graded.notes)


@pytest.mark.parametrize(
    ("action", "moved", "out_of"),
    [
        ({"drop": True}, {"s1": ("2", "0")}, 1),
        ({"credit": True}, {"s2": ("0", "2"), "s3": ("0", "2")}, 3),
        ({"accept": "7.00"}, {"s2": ("0", "2")}, 3),
    ],
)
def test_decisions_for_the_whole_class(hw, action, moved, out_of):
    graded = grader.override(hw.path, part="1b", **action)
    assert graded.moved == moved
    assert {result.out_of for result in graded.results.students} == {out_of}


def test_an_accepted_option_is_the_same_option_whatever_its_letter(course):
    choice = {"ask": "choice", "text": "Which?", "correct": "Red", "wrong": ["Green", "Blue"]}
    course.own_problem(data=BUILDINGS, parts=[choice])
    course.build()
    course.grade({"student": "s1", "1a": "green"}, {"student": "s2", "1a": "blue"})
    assert "shuffled" in refusal(grader.override, course.path, part="1a", accept="B")
    assert grader.override(course.path, part="1a", accept="Green").moved == {"s1": ("0", "1")}


def test_points_for_work_on_paper_need_no_typed_answers(built):
    grader.override(built.path, student="s1", part="1a", points=1)
    assert built.scores() == {"s1": "1", "s2": "", "s3": ""}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"student": "s1", "part": "1b", "points": 3}, "worth 2"),
        ({"student": "s9", "part": "1b", "points": 1}, "matches no student"),
        ({"part": "4z", "drop": True}, "The parts are 1a, 1b"),
        ({"part": "1a"}, "Give one of"),
        ({"undo_number": 9}, "No decision 9"),
    ],
)
def test_impossible_decisions(hw, options, cause):
    assert cause in refusal(grader.override, hw.path, **options)


def test_a_dropped_part_does_not_move_to_another_question_on_reissue(hw):
    grader.override(hw.path, part="1a", drop=True)
    hw.own_problem(data=BUILDINGS, parts=["r", "slope"])
    hw.build(reissue=True)
    hw.grade({"student": "s1", **hw.key()["s1"]}, name="new.csv")
    assert hw.scores()["s1"] == "2"


def test_dropping_a_shuffled_prediction_drops_the_same_question_for_everyone(course):
    parts = [{"ask": "prediction", "at": 650}, {"ask": "prediction", "at": 400, "points": 2}]
    course.own_problem(data=BUILDINGS, parts=parts, shuffle_predictions=True)
    course.enrol(*((f"s{n}", f"Name {n}") for n in range(12)))
    course.build()
    assert "--student" in refusal(grader.override, course.path, part="1a", drop=True)
    assert grader.decisions(course.path) == {}
    outside = next(label for label, answer in course.key()["s0"].items() if "meaningful" in answer)
    graded = grader.override(course.path, part=outside, drop=True, student="s0")
    assert {result.out_of for result in graded.results.students} == {1}


def test_review_never_groups_students_whose_keys_differ(built):
    built.grade(*({"student": student, "1a": "0.07 or 0.08"} for student in ("s1", "s2")))
    assert built.key()["s1"]["1a"] != built.key()["s2"]["1a"]
    assert [len(doubt.group.answers) for doubt in grader.review(built.path)] == [1, 1]


def test_an_accepted_number_reaches_only_those_with_the_same_numbers(course):
    course.build(versions=2)
    rows = [("s1", "A"), ("s2", "A"), ("s3", "B")]
    course.grade(*({"student": who, "version": letter, "1a": "0.5"} for who, letter in rows))
    assert "Add --student" in refusal(course.override, part="1a", accept="0.5")
    assert set(course.override(part="1a", accept="0.5", student="s1").moved) == {"s1", "s2"}


@pytest.mark.parametrize(
    ("options", "score", "listed"),
    [
        ({"withdraw": True}, "0", "Ann Ash (s1): all work so far withdrawn"),
        ({"extension": "2026-10-09"}, "2", "Ann Ash (s1): extension until 2026-10-09 23:59"),
        ({"excuse": True}, "1", "Ann Ash (s1): excused"),
        ({"row": 1, "discard": True}, "0", "Ann Ash (s1), row 1: set aside"),
        ({"row": 1, "student": "s2"}, "0", "row 1: assigned to Ben Birch (s2), from Ann Ash (s1)"),
        (
            {"row": 1, "time": "2026-10-04 12:00", "student": ""},
            "2",
            "Ann Ash (s1), row 1: handed in 2026-10-04 12:00",
        ),
    ],
)
def test_each_change_is_a_decision_that_names_the_student_and_can_be_undone(course, options, score, listed):
    course.own_problem(data=BUILDINGS, parts=["slope", "intercept"])
    course.assign(due="2026-10-05", timezone="UTC", late_penalty=0.5)
    course.build()
    course.grade({"Timestamp": "2026-10-08 10:00", "student": "s1", "1a": "0.065", "1b": "0.465"})
    before = rows_of(course / "results/gradebook.csv")
    course.override(**{"student": "s1"} | options)
    assert course.scores()["s1"] == score
    assert [str(decision) for decision in grader.decisions(course.path, student="s1").values()] == [listed]
    course.override(undo_number=1)
    assert rows_of(course / "results/gradebook.csv") == before


def test_a_student_s_rows_and_decisions_are_listed_by_the_command(hw):
    hw.override(student="s2", part="1b", points=1)
    hw.override(student="s3", part="1b", points=1)
    listed = run("override", hw.path, "--list", "--student", "Ben Birch").stdout
    assert "row 2, answers.csv, line 3 (s2): counts." in listed
    assert "Ben Birch (s2), 1b: 50% of the points" in listed
    assert "Cy" not in listed
