"""Reports in which the LMS has cut answers short, translated its headers, or used another layout."""

import csv
import html
import re

import pytest

import grader
from tests.lms.readers import canvas_package, canvas_questions, moodle_questions, without_tags
from tests.support import BUILDINGS, refusal

# From scipy's linregress of BUILDINGS: a slope of 0.0651, with p = 0.0022 and a 95% interval of 0.032 to 0.098.
INTERVAL, P_VALUE = "0.032<b<0.098", "0.001<p<0.005"
WHO = ["Last name", "First name", "ID number", "Completed"]
ANN = ["Ash", "Ann", "s1", "5 October 2026  6:31 PM"]


def sheet_of(course, *parts):
    course.own_problem(data=BUILDINGS, parts=list(parts))
    course.build()
    grader.export(course.path, to="moodle", answer_sheet=True)


def grade_csv(course, *rows):
    with (course / "report.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(rows)
    return grader.grade(course.path, course / "report.csv", pdf=False)


def moodle(course, form, *boxes):
    """Every download but HTML goes through PHP's strip_tags."""
    cell = "; ".join(f"part {number}: {box}" for number, box in enumerate(boxes, start=1))
    if form == "csv":
        return grade_csv(course, [*WHO, "Response 1"], [*ANN, re.sub(r"<(?! )[^>]*(>|$)", "", cell)])
    head, row = (
        "".join(f"<{tag}>{html.escape(text)}</{tag}>" for text in cells)
        for tag, cells in (("th", [*WHO, "Response 1"]), ("td", [*ANN, cell]))
    )
    page = f"<!DOCTYPE html><html><head><title>r</title></head><body><table><tr>{head}</tr><tr>{row}</tr></table>"
    return grader.grade(course.path, course.write("report.html", page), pdf=False)


def verdicts(course):
    return [mark["verdict"] for mark in course.marks("s1").values()]


@pytest.mark.parametrize("keep", ["last", "first"])
def test_a_cut_file_marks_what_survives_until_the_html_download_comes(course, keep):
    course.assign(keep=keep)
    sheet_of(course, "slope", "slope-interval", "intercept", "r")
    typed = ("0.065", INTERVAL, "0.465", "")
    graded = moodle(course, "csv", *typed)
    assert verdicts(course) == ["correct", "review", "review", "review"]
    assert any("HTML table" in note and "Ann" in note for note in graded.notes)
    assert moodle(course, "csv", *typed).new_submissions == 0
    for form in ("html", "csv"):
        assert not any("HTML table" in note for note in moodle(course, form, *typed).notes)
        assert verdicts(course) == ["correct", "correct", "correct", "blank"]


def test_a_cut_file_does_not_undo_the_whole_one(course):
    sheet_of(course, "slope", "slope-interval")
    moodle(course, "html", "0.065", INTERVAL)
    assert moodle(course, "csv", "0.065", INTERVAL).new_submissions == 0
    assert verdicts(course) == ["correct", "correct"]


def test_boxes_after_a_closing_sign_survive(course):
    sheet_of(course, "p-value", "slope", "intercept", "r")
    moodle(course, "csv", "p<0.25", "0.065", "b>0.4", "0.872")
    assert verdicts(course) == ["review", "review", "review", "correct"]


@pytest.mark.parametrize(
    ("part", "typed", "verdict"),
    [
        ("slope-interval", INTERVAL, "review"),
        ("slope-interval", "(0.032, 0.098)", "correct"),
        ("p-value", "<0.01", "review"),
        ("p-value", P_VALUE, "review"),
        ("p-value", "0.0022", "correct"),
        ("p-value", "0.37", "wrong"),
        ("r", "", "blank"),
    ],
)
def test_a_cut_in_the_last_box_leaves_no_trace_but_is_not_marked(course, part, typed, verdict):
    sheet_of(course, "slope", part)
    moodle(course, "csv", "0.065", typed)
    assert verdicts(course) == ["correct", verdict]


CANVAS = {
    "english": (
        ["name", "id", "sis_id", "section", "section_id", "section_sis_id", "submitted"],
        ["n correct"],
    ),
    "german": (
        ["Name", "Kennung", "SIS", "Kurs", "Kurs-Nr.", "Kurs-SIS", "abgegeben", "Versuch"],
        ["n richtig"],
    ),
}
CANVAS_ANN = ["A. Ash", "5012", "s1", "A", "77", "", "2026-10-05 18:31:58 UTC", "1"]


@pytest.mark.parametrize("language", CANVAS)
def test_student_analysis_is_known_by_its_shape_and_a_remnant_is_not_marked(course, language):
    course.assign(due="2026-10-04", timezone="UTC", late_penalty=0.5)
    sheet_of(course, "slope", "slope-interval", "p-value")
    who, totals = CANVAS[language]
    header = [*who, "1: 1a", "0.0", "2: 1b", "0.0", "3: 1c", "0.0", *totals]
    graded = grade_csv(course, header, [*CANVAS_ANN[: len(who)], "0.065", 0, "0.032", 0, "0.01", 0, 0])
    assert (verdicts(course), course.scores()["s1"]) == (["correct", "review", "review"], "0.5")
    assert any("SpeedGrader" in note for note in graded.notes)


def new_quizzes(*questions):
    header = [
        "Name",
        "ID",
        "SISID",
        "SectionIDs",
        "SectionNames",
        "SectionSISIDs",
        "Submitted",
        "ElapsedTime",
    ]
    row = ["Ann Ash", "5012", "s1", "77", "A", "", "2026-10-05 18:31:58 UTC", "00:10:12"]
    for text, typed in questions:
        header += ["ItemID", "ItemType", text, "EarnedPoints", "Status"]
        row += ["311", "rich-fill-blank", typed, "0.0", "Graded"]
    return [*header, "NumberOfCorrect", "OverallScore"], [*row, "0", "0.0"]


def test_new_quizzes_is_read_for_an_answer_sheet_and_refused_by_name_for_problems(course):
    sheet_of(course, "slope", "intercept")
    grade_csv(course, *new_quizzes(("1a", "0.065"), ("1b", "9")))
    assert verdicts(course) == ["correct", "wrong"]
    grader.export(course.path, to="canvas", variants=1)
    ((text, _),) = canvas_questions(canvas_package(course / "instructor/canvas.zip")[0])
    assert "New Quizzes" in refusal(grade_csv, course, *new_quizzes((without_tags(text), "0.065,0.465")))


def test_moodle_shows_the_key_as_the_correct_answer(course):
    course.own_problem(data=BUILDINGS, parts=["slope", "intercept", {"ask": "prediction", "at": 400}])
    grader.export(course.path, to="moodle", variants=1)
    ((_, _, boxes, _),) = moodle_questions(course / "instructor/moodle.xml")
    shown = [next(answer for share, answer, _ in box.options if share == 1) for box in boxes]
    course.build()
    assert shown == [course.key()["s1"]["1a"], course.key()["s1"]["1b"], "0", "not meaningful"]


@pytest.mark.parametrize("is_marked_first", [False, True])
def test_a_roster_added_after_the_export_counts(course, is_marked_first):
    course.own_problem(data=BUILDINGS, parts=["slope"])
    (course / "roster.csv").unlink()
    grader.export(course.path, to="moodle", variants=1)
    ((_, text, _, _),) = moodle_questions(course / "instructor/moodle.xml")
    report = [*WHO, "Question 1", "Response 1"], [*ANN, without_tags(text), "part 1: 0.065"]
    if is_marked_first:
        grade_csv(course, *report)
    course.enrol(("s1", "Ann Ash"), ("s2", "Ben Birch"))
    grade_csv(course, *report)
    assert course.scores() == {"s1": "1", "s2": ""}


def test_decisions_on_a_cut_row_pass_to_the_whole_one(course):
    course.assign(due="2026-10-04", timezone="UTC", late_penalty=0.5)
    sheet_of(course, "slope", "slope-interval")
    moodle(course, "csv", "0.065", INTERVAL)
    course.override(row=1, student="s2")
    course.override(row=1, time="2026-10-03 09:00")
    assert moodle(course, "html", "0.065", INTERVAL).results.held == []
    assert (course.scores()["s1"], course.scores()["s2"]) == ("0", "2")


def test_a_remnant_mended_in_the_file_is_replaced_even_if_the_first_answers_count(course):
    course.assign(keep="first")
    sheet_of(course, "slope-interval")
    who, totals = CANVAS["english"]
    for typed in ("0.032", INTERVAL):
        grade_csv(course, [*who, "1: 1a", "0.0", *totals], [*CANVAS_ANN[: len(who)], typed, 0, 0])
    assert verdicts(course) == ["correct"]


def test_a_canvas_problem_that_has_lost_boxes_goes_to_review_alone(course):
    course.own_problem(data=BUILDINGS, parts=["slope-interval", "slope"])
    course.assign(problems=["own.yaml", {"use": "own.yaml", "parts": ["slope"]}])
    grader.export(course.path, to="canvas", variants=1)
    first, second = canvas_questions(canvas_package(course / "instructor/canvas.zip")[0])
    who, totals = CANVAS["english"]
    header = [*who, f"1: {without_tags(first[0])}", "2.0", f"2: {without_tags(second[0])}", "1.0", *totals]
    grade_csv(course, header, [*CANVAS_ANN[: len(who)], "0.032", 0, "0.065", 1, 1])
    assert verdicts(course) == ["review", "review", "correct"]


def test_a_quiz_that_has_lost_a_box_is_not_taken_for_a_cut_file(course):
    sheet_of(course, "slope", "intercept", "r")
    rows = (
        [*ANN[:3], f"{day} October 2026  6:31 PM", f"part 1: 0.46{day}; part 2: 0.872"] for day in range(1, 6)
    )
    assert len(grade_csv(course, [*WHO, "Response 1"], *rows).results.held) == 5
