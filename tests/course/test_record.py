"""What was handed out is what is marked."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from grader.problems import bank
from tests.support import BUILDINGS, GENERATED, pages_of, refusal, rows_of, write_rows

PARTS = ["slope", "intercept"]


@pytest.fixture
def own(course):
    course.own_problem(**GENERATED, text="First wording.", parts=PARTS)
    course.build()
    return course


def test_the_key_earns_full_marks_and_everyone_has_their_own_data(built):
    built.grade(*({"student": student, **key} for student, key in built.key().items() if student != "s3"))
    assert built.scores() == {"s1": "5", "s2": "5", "s3": ""}
    assert len({tuple(points) for points in built.data().values()}) == 3


def test_a_reordered_roster_and_a_late_enrolment_change_nobody_s_numbers(course):
    course.build(pdf=True)
    before = course.data()
    course.enrol(("s4", "Di Dogwood"), ("s3", "Cy Cedar"), ("s2", "Ben Birch"), ("s1", "Ann Ash"))
    assert course.build(pdf=True).new == ["s4"]
    assert {student: course.data()[student] for student in before} == before
    assert all("Di Dogwood" in page for page in pages_of(course / "handout/new-worksheets.pdf"))


def test_an_id_that_lost_its_zeros_is_the_same_student(course):
    course.enrol(("00731", "Ann Ash"))
    course.build()
    course.enrol(("731", "Ann Ash"))
    assert course.build().new == []
    course.grade({"student": "731", **course.key()["00731"]})
    assert course.scores() == {"00731": "5"}


def test_a_student_who_leaves_the_roster_is_still_marked(built):
    key = built.key()["s2"]
    built.enrol(("s1", "Ann Ash"))
    built.build()
    built.grade({"student": "s2", **key})
    assert built.scores() == {"s1": "", "s2": "5"}


def test_points_apply_at_the_next_grade_which_says_whose_score_moved(own):
    own.grade({"student": "s1", **own.key()["s1"]})
    own.own_problem(**GENERATED, parts=[{"ask": "slope", "points": 4}, "intercept"])
    assert own.grade().moved == {"s1": ("2", "5")}
    assert own.build().new == []


def test_wording_applies_at_the_next_build_and_the_numbers_stay(own):
    before = own.key()
    own.own_problem(**GENERATED, text="Second wording.", given=["table", "plot"], parts=PARTS)
    own.build(pdf=True)
    assert own.key() == before
    assert "Second wording." in pages_of(own / "handout/worksheets.pdf")[0]


@pytest.mark.parametrize(
    ("edit", "named"),
    [
        ({"round": 4}, "round: 3 is now 4"),
        ({"generate": {"n": 12}}, "generate.n"),
        ({"parts": ["r"]}, "parts"),
    ],
)
def test_any_other_edit_is_named_and_does_not_change_the_marks(own, edit, named):
    key = own.key()
    own.own_problem(**GENERATED | {"parts": PARTS} | edit)
    message = refusal(own.build)
    assert named in message
    assert "--reissue" in message
    own.grade({"student": "s1", **key["s1"]})
    assert own.scores()["s1"] == "2"


def test_old_sheets_stay_markable_after_a_reissue(course):
    old_codes, old = course.build().codes, course.key()
    course.assign(seed=8)
    course.build(reissue=True)
    new = course.key()
    assert new != old
    course.grade(
        {"student": "s1", **old["s1"], "code": old_codes["s1"]},
        {"student": "s2", **old["s2"]},
        {"student": "s3", **new["s3"]},
    )
    assert course.scores() == {"s1": "5", "s2": "5", "s3": "5"}


def test_a_reissue_keeps_the_problems_that_did_not_change(built):
    before = built.data()["s1"]
    built.assign(problems=["building-stories", "used-car-price"])
    built.build(reissue=True)
    assert built.data()["s1"][: len(before)] == before


@pytest.mark.parametrize("name", ["extra", "count", "level"])
def test_new_values_for_a_variable_need_a_reissue_whatever_its_name(course, name):
    course.own_problem(**GENERATED, variables={name: [3, 4]}, parts=PARTS)
    course.build()
    course.own_problem(**GENERATED, variables={name: [30, 40]}, parts=PARTS)
    assert f"variables.{name}" in refusal(course.build)


def test_an_edited_bank_or_a_lost_template_changes_nothing(course, tmp_path, monkeypatch):
    course.own_problem(**GENERATED, parts=PARTS)
    course.assign(problems=["building-stories", "own.yaml"])
    course.build()
    key = course.key()
    edited = shutil.copytree(bank.BANK, tmp_path / "bank") / "building-stories.yaml"
    edited.write_text(edited.read_text(encoding="utf-8").replace("880", "990"), encoding="utf-8")
    monkeypatch.setattr(bank, "BANK", edited.parent)
    (course / "own.yaml").unlink()
    assert course.build().new == []
    course.grade({"student": "s1", **key["s1"]})
    assert (course.key(), course.scores()["s1"]) == (key, "7")


def test_building_again_never_overwrites_typed_answers(built):
    sheet = built / "instructor/responses.csv"
    rows = rows_of(sheet)
    write_rows(sheet, [rows[0] | built.key()["s1"], *rows[1:]])
    built.build()
    built.grade()
    assert built.scores() == {"s1": "5", "s2": "", "s3": ""}


def test_a_row_that_matches_nobody_is_kept_and_marked_once_it_does(built):
    graded = built.grade({"student": "s1", **built.key()["s1"]}, {"student": "s9", "1a": "0.07"})
    assert built.scores()["s1"] == "5"
    assert any("answers.csv, line 3 (s9): matches no student" in note for note in graded.notes)
    (built / "answers.csv").unlink()
    built.enrol(("s9", "Ivy Ironwood"))
    built.build()
    assert built.grade().results.held == []
    assert built.marks("s9")["1a"]["typed"] == "0.07"


def test_duplicate_students_are_refused(course):
    course.enrol(("s1", "Ann"), ("s2", "Ben"), ("S1", "Cy"))
    assert "roster.csv, line 4: duplicate student 'S1', who is on line 2" in refusal(course.build)


def test_shared_versions_need_no_roster_and_take_the_same_work(course):
    (course / "roster.csv").unlink()
    course.assign(problems=["building-stories", "sleep-and-reaction"])
    course.build(versions=6)
    key = course.key()
    assert list(key) == list("ABCDEF")
    assert len({len(points) for points in course.data().values()}) == 1
    assert len({list(answers.values()).count("not meaningful") for answers in key.values()}) == 1
    graded = course.grade({"student": "Ann", "version": "b", **key["B"]}, {"student": "Ben", **key["A"]})
    assert course.scores() == {"Ann": "11"}
    assert "needs its version" in str(graded.results.held[0])


def test_submissions_cannot_be_changed(built):
    built.grade({"student": "s1", "1a": "1"})
    with closing(sqlite3.connect(built / "record.sqlite")) as record, pytest.raises(sqlite3.IntegrityError):
        record.execute("DELETE FROM submissions")


def test_a_newer_or_damaged_record_is_refused_untouched(built):
    with closing(sqlite3.connect(built / "record.sqlite")) as record:
        record.execute("PRAGMA user_version = 99")
    assert "Upgrade grader" in refusal(built.grade)
    built.write("record.sqlite", "not a database " * 100)
    assert "damaged" in refusal(built.build)
    assert (built / "record.sqlite").read_text(encoding="utf-8") == "not a database " * 100


def test_a_tolerance_set_after_building_applies(course):
    course.own_problem(data=BUILDINGS, parts=["slope"])
    course.build()
    course.grade({"student": "s1", "1a": "0.069"})
    course.assign(tolerance={"absolute": 0.005})
    assert course.grade().moved == {"s1": ("0", "1")}
