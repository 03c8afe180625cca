"""Marks are stored, and no score moves by itself."""

import json
import shutil
import sqlite3
from contextlib import closing
from decimal import Decimal

import pytest

import grader
from grader.course.assignments.assignment import load_assignment
from grader.course.assignments.edition import Defaults
from grader.course.grading import checking
from grader.course.record import judgements
from grader.course.record.record import open_assignment, open_record
from grader.marking import verdicts
from grader.problems import bank
from grader.topics.catalogue import ASKS, MISTAKES, TABLE
from grader.topics.model.settings import Credit
from tests.support import BUILDINGS, PINNED, pages_of, refusal

# The slope is 24% out, which is near enough for the intercept to follow through in full.
NEAR = {"1a": "0.081", "1b": "-10.422"}


@pytest.fixture
def hw(course):
    course.own_problem(data=BUILDINGS, parts=["slope", "intercept", "r"])
    course.build()
    course.grade({"student": "s1", **NEAR}, {"student": "s2", "1a": "0.066"})
    return course


def test_a_command_marks_only_what_it_touched(two, monkeypatch):
    two.hand_in("s1", "s2")
    checked, real = [], checking.mark_problem
    monkeypatch.setattr(checking, "mark_problem", lambda *given: checked.append(given[2]) or real(*given))
    two.build()
    two.override(student="s1", part="1a", points=0)
    two.override(part="2a", drop=True)
    two.hand_in("s1", "s2")
    assert checked == []
    two.grade({"student": "s3", **two.key()["s3"]})
    assert len(checked) == 2


def test_a_stricter_release_moves_nothing_until_it_is_asked_to(hw, monkeypatch):
    monkeypatch.setattr(verdicts, "NEAR_MISS", verdicts.NEAR_MISS / 2)
    monkeypatch.setattr(judgements, "release", lambda: "later")
    assert hw.override(student="s1", part="1c", points=1).moved == {"s1": ("1", "2")}
    graded = hw.grade()
    assert graded.moved == {}
    assert graded.would_differ == 1
    assert any("--remark" in note for note in graded.notes)
    assert hw.grade(remark=True).moved == {"s1": ("2", "1.5")}
    assert hw.grade().would_differ == 0


def test_a_release_s_new_default_moves_nothing_until_it_is_asked_to(hw, monkeypatch):
    later = Defaults.of_this_release().model_copy(update={"credit": Credit(rounding=Decimal("0.5"))})
    monkeypatch.setattr(Defaults, "of_this_release", lambda: later)
    hw.build()
    graded = hw.grade({"student": "s3", "1a": "0.066"}, name="later.csv")
    assert hw.scores() == {"s1": "1", "s2": "0.75", "s3": "0.75"}
    assert graded.would_differ == 2
    assert hw.grade(remark=True).moved == dict.fromkeys(["s2", "s3"], ("0.75", "0.5"))
    assert hw.grade().moved == {}


def test_the_bank_s_new_points_and_wording_change_nothing_but_the_instructor_s_edit_does(
    built, tmp_path, monkeypatch
):
    built.hand_in("s1")
    edited = shutil.copytree(bank.BANK, tmp_path / "bank") / "building-stories.yaml"
    text = edited.read_text(encoding="utf-8").replace("- ask: slope", "- {ask: slope, points: 3}")
    edited.write_text(text.replace("A planner", "An architect"), encoding="utf-8")
    monkeypatch.setattr(bank, "BANK", edited.parent)
    built.assign(problems=["building-stories", "coaster-speed"])
    built.build(reissue=True, pdf=True)
    assert "A planner" in pages_of(built / "handout/worksheets.pdf")[0]
    graded = built.grade()
    assert (graded.moved, graded.would_differ) == ({}, 1)
    assert built.grade(remark=True).moved == {"s1": ("5", "7")}
    built.assign(problems=[{"use": "building-stories", "points": 2}, "coaster-speed"])
    assert built.grade().moved == {"s1": ("7", "10")}


def test_an_edit_outlasts_the_loss_of_its_file(hw):
    hw.own_problem(data=BUILDINGS, parts=["slope", {"ask": "intercept", "points": 4}, "r"])
    assert hw.grade().moved == {"s1": ("1", "4")}
    (hw / "own.yaml").unlink()
    assert hw.grade().moved == {}


def test_a_fault_in_the_checker_costs_one_problem_a_review_and_stops_nobody(built, monkeypatch):
    real = checking.mark_problem
    monkeypatch.setattr(checking, "mark_problem", lambda *given: 1 / 0 if "13" in given[2] else real(*given))
    graded = built.grade({"student": "s1", "1a": "13"}, {"student": "s2", **built.key()["s2"]})
    assert [(result.score, result.to_review) for result in graded.results.handed_in] == [(0, 1), (5, 0)]


@pytest.mark.parametrize("table", ["marks", "editions", "statements"])
@pytest.mark.parametrize(
    "change", ["json_set(body, '$.new_field', 1)", "json_remove(body, '$.key', '$.seed', '$.title')"]
)
def test_an_unknown_or_missing_field_is_an_error(hw, table, change):
    with closing(sqlite3.connect(hw / "record.sqlite")) as record, record:
        record.execute(f"UPDATE {table} SET body = {change}")
    assert "does not understand" in refusal(hw.grade, pdf=True)


def test_foreign_keys_are_enforced(hw):
    with open_record(hw.path) as record, pytest.raises(sqlite3.IntegrityError):
        record.results.touch([999])


def test_no_stored_name_has_been_removed():
    stored = json.loads((PINNED / "names.json").read_text(encoding="utf-8"))
    assert set(stored["asks"]) <= ASKS.keys()
    assert set(stored["quantities"]) <= TABLE.quantities.keys()
    assert set(stored["mistakes"]) <= MISTAKES.keys()


def test_an_author_s_mistake_is_not_taken_for_ours_of_the_same_name(course):
    mistake = {"name": "lost-sign", "formula": "slope / 2", "feedback": "You halved it."}
    double = {"ask": "number", "text": "Twice the slope?", "formula": "2 * slope", "mistakes": [mistake]}
    course.own_problem(data=BUILDINGS, parts=[double, "r"])
    course.build()
    course.grade({"student": "s1", "1a": "0.033", "1b": "-0.872"})
    assert [row["mistake"] for row in course.marks("s1").values()] == ["lost-sign", "lost-sign"]
    report = (course / "results/report.html").read_text(encoding="utf-8")
    assert report.count("<summary>Lost sign</summary>") == 2


def test_one_record_keeps_two_assignments_apart_and_shares_its_people(hw):
    with open_assignment(hw.path, "quiz", create=True) as quiz:
        quiz.editions.add(load_assignment(hw.path).edition)
        assert [student.id for student in quiz.people.all()] == ["s1", "s2", "s3"]
        assert quiz.sheets.all() == []
        assert quiz.submissions.all() == []
        own_parts = quiz.editions.latest.part_ids["own.yaml"]
    with open_record(hw.path) as homework:
        assert set(homework.editions.latest.part_ids["own.yaml"]).isdisjoint(own_parts)
    assert hw.grade().moved == {}
    assert len(grader.submissions(hw.path, "s1")) == 1


def test_answers_await_review_in_the_order_of_the_sheet(built):
    labels = list(built.key()["s1"])
    built.grade({"student": "s1", **dict.fromkeys(labels, "#NAME?")})
    with open_record(built.path) as record:
        assert [part.label for _, _, part in record.results.to_review()] == labels
