"""Written answers in a class: review by rubric, imported points, reports and what students see."""

import csv
import io
import re

import numpy as np
import pytest
from bs4 import BeautifulSoup

import grader
from benchmarks.handwriting import Pen, blank_pages, photocopied, save_pdf
from tests.sentences.trees import TREES
from tests.support import GENERATED, pages_of, refusal, run, write_rows
from tests.web.conftest import Pages
from tests.web.visitor import upload

ODD = "For each extra foot of height, the predicted stories mushroom by {}."
BARE = "The stories go up by {} for each foot of height."
RUBRIC = [{"text": "Names a third variable", "points": 2}, "Says how it acts"]
OWN = {"ask": "text", "text": "Why?", "answer": "Wealth.", "rubric": RUBRIC}


@pytest.fixture
def hw(course):
    course.own_problem(**GENERATED, parts=["slope", "interpret-slope", OWN])
    course.assign(web={"open": True})
    course.build()
    return course


def hand_in(hw, sentence, students=("s1", "s2", "s3"), **more):
    key = hw.key()
    return hw.grade(
        *({"student": s, "1a": key[s]["1a"], "1b": sentence.format(key[s]["1a"]), **more} for s in students)
    )


def test_answers_that_differ_only_in_each_student_s_numbers_are_one_decision(hw):
    hand_in(hw, ODD)
    (doubt,) = grader.review(hw.path)
    assert len({part.typed for _, part in doubt.group.answers}) == 3
    grader.settle(hw.path, doubt, earned=["amount", "per-unit", "context"], comment="Plainer, please.")
    hw.grade()
    assert hw.scores() == dict.fromkeys(("s1", "s2", "s3"), "1.75")
    assert "Plainer, please." in hw.marks("s2")["1b"]["feedback"]


def test_a_number_that_is_right_for_only_one_student_parts_them(hw):
    hand_in(hw, ODD.format(hw.key()["s1"]["1a"]))
    assert [len(doubt.group.answers) for doubt in grader.review(hw.path)] == [1, 1, 1]


def test_the_same_words_are_apart_where_the_right_answer_differs(course):
    course.own_problem(**GENERATED, parts=[{"ask": "explain-prediction", "at": "either"}])
    course.enrol(*((f"s{number}", f"Student {number}") for number in range(12)))
    course.build()
    course.grade(*({"student": student, "1a": "Assuredly"} for student in course.key()))
    groups = [{part.key[:2] for _, part in doubt.group.answers} for doubt in grader.review(course.path)]
    assert sorted(map(sorted, groups)) == [["No"], ["Ye"]]


def test_the_browser_ticks_reuses_a_comment_undoes_and_looks_over_the_settled(hw):
    hand_in(hw, ODD, **{"1c": "<b>Money</b>"})
    pages = Pages(hw)
    tab = pages.at("review")
    assert "each extra foot of height" in tab.words("mark")
    tab = tab.press("Save the ticks", {"earned": ["per-unit", "context", "predicted"], "comment": "See me."})
    assert "<b>Money</b>" in tab.words(".prose")
    tab = tab.press("Save the ticks", {"earned": "Names a third variable"})
    hw.grade()
    assert hw.scores()["s1"] == "3.75"
    assert "No answer awaits" not in tab.press("Undo the last decision").words()
    settled = pages.at("review?settled=1")
    assert "0.75 of 1" in settled.words()
    assert "marked by you" in settled.words()
    assert "See me." in settled.words(".reused")
    stale = pages.at("review?settled=1")
    settled.press("All correct")
    assert "nothing was decided" in stale.press("All wrong").refusal
    hw.grade()
    assert hw.marks("s3")["1b"]["points"] == "1"


def test_the_terminal_has_one_key_for_each_component(hw):
    hand_in(hw, ODD, **{"1c": "Money"})
    shown = run("review", hw.path, input="14mSee me.\n\n2\n").stdout
    assert "[each extra foot" in shown
    assert (hw.marks("s1")["1b"]["points"], hw.marks("s1")["1c"]["points"]) == ("0.75", "1")
    assert "Predicted, or on average: missing" in hw.marks("s1")["1b"]["feedback"]
    run("review", hw.path, "--settled", input="sm1\ncq")
    assert hw.marks("s2")["1c"]["points"] == "3"


def test_something_false_rules_out_full_credit_though_there_are_components_to_spare(course):
    course.own_problem(**TREES, parts=["describe-plot"])
    course.build()
    course.grade(
        {"student": "s1", "1a": "Height and diameter: strong, positive and linear, with two outliers."}
    )
    (doubt,), three = grader.review(course.path), ["context", "direction", "strength", "form"]
    for has_false, score in ((False, "1"), (True, "0.75")):
        grader.settle(course.path, doubt, earned=three, has_false=has_false)
        course.grade()
        assert course.scores()["s1"] == score
    assert "Did you mean 'form'" in refusal(grader.settle, course.path, doubt, earned=["from"])


def test_an_edit_to_a_rubric_or_the_hedge_applies_without_new_numbers(hw):
    hand_in(hw, BARE, **{"1c": "Money"})
    grader.settle(hw.path, grader.review(hw.path)[0], earned=["Says how it acts"])
    data, heavier = hw.data(), [RUBRIC[0], {"text": "Says how it acts", "points": 4}]
    hw.own_problem(**GENERATED, parts=["slope", "interpret-slope", OWN | {"rubric": heavier}])
    hw.assign(hedge="optional")
    assert hw.grade().moved["s1"] == ("1.75", "6")
    assert hw.data() == data


def test_a_name_added_to_a_variable_settles_the_answers_that_use_it(hw):
    hand_in(hw, "We expect {} more decks for each foot of height.")
    assert len(grader.review(hw.path)) == 1
    hw.own_problem(
        **GENERATED | {"y": GENERATED["y"] | {"also": ["decks"]}}, parts=["slope", "interpret-slope", OWN]
    )
    hw.grade()
    assert hw.scores()["s1"] == "2"


def test_the_report_ranks_missing_components(hw):
    hand_in(hw, BARE, students=("s1", "s2"))
    hand_in(hw, "On average y goes up by {} when x goes up by 1.", students=("s3",))
    report = (hw / "results/report.html").read_text(encoding="utf-8")
    assert report.index("Sentence on the slope: Predicted") < report.index(
        "Sentence on the slope: Both variables"
    )
    assert hw.marks("s1")["1b"]["mistake"] == "interpret-slope/predicted"
    assert "Sentence on the slope: Predicted" in Pages(hw).open("/c/hw/mistakes").words()


def test_the_feedback_shows_each_component_and_the_model_answer(hw):
    hand_in(hw, BARE)
    hw.grade(pdf=True)
    text = " ".join(" ".join(pages_of(hw / "results/feedback.pdf")).split())
    assert "Predicted, or on average: Say" in text
    assert "is predicted to increase by" in text


def test_online_a_student_is_told_what_is_missing_but_not_the_answer(hw):
    pages, slope = Pages(hw), hw.key()["s1"]["1a"]
    pages.send("s1", {"1b": BARE.format("9.9")})
    page = pages.read("s1")
    assert "Say “predicted” or “on average”" in page
    assert "Check the slope&#39;s value" in page
    assert slope not in page
    assert "is predicted to" not in page
    hw.assign(web={"open": True, "hints": False})
    assert "Say “predicted”" not in pages.read("s1")


def test_practice_marks_a_sentence_and_keeps_back_its_model_answer(hw):
    pages = Pages(hw)
    page = pages.student.post(pages.links["s1"] + "/practice/1/5", data={"1b": BARE.format("9.9")}).text
    assert "Say “predicted” or “on average”" in page
    assert "is predicted to" not in page
    assert "Why?" not in page


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [("Reject H0, since p<0.05, so they are linearly related", "review"), ("Reject H0.", "partial")],
)
def test_a_sentence_that_an_lms_may_have_cut_short_is_not_marked_down(course, typed, verdict):
    course.own_problem(**TREES, parts=["conclude-test"])
    course.build()
    grader.export(course.path, to="moodle", answer_sheet=True)
    row = {"ID number": "s1", "Response 1": re.sub("<.*", "", f"part 1: {typed}")}
    course.grade(row)
    assert course.marks("s1")["1a"]["verdict"] == verdict


def test_on_paper_the_ink_is_beside_the_rubric_with_nothing_to_confirm_first(course):
    course.own_problem(**TREES, parts=["interpret-slope"])
    course.build(pdf=True)
    (_, spots, picture), rng = next(blank_pages(course.path)), np.random.default_rng(4)
    Pen(picture, rng).write("272172", spots["1a"][0])
    grader.scan(course.path, save_pdf([photocopied(picture, rng)], course / "scan.pdf"))
    pages = Pages(course)
    assert "Nothing on paper is waiting" in pages.at("paper").words()
    tab = pages.at("review")
    assert "/1a.jpg" in tab.response.text
    tab.press("Save the ticks", {"earned": "amount"})
    course.grade()
    assert course.scores()["s1"] == "0.25"


@pytest.mark.parametrize(
    ("rows", "part"),
    [
        ([{"Student ID": "s1", "1c": "2.5"}, {"Student ID": "s2", "1c": ""}], ""),
        ([{"Name": "Ash, Ann", "Score": "2,5"}], "1c"),
        ([{"Email": "", "student": "S1", "part": "1(c)", "points": "2.50", "comment": "Good"}], ""),
    ],
)
def test_points_are_imported_from_a_table(hw, rows, part):
    hand_in(hw, BARE, **{"1c": "Money"})
    table = write_rows(hw / "points.csv", rows)
    assert "Gave points to 1 answer" in grader.import_points(hw.path, table, part=part).summary
    assert [hw.marks(student)["1c"]["verdict"] for student in ("s1", "s2")] == ["partial", "review"]
    assert hw.marks("s1")["1c"]["points"] == "2.5"
    assert "had those points already" in run("import-points", hw.path, table, "--part", part).stdout


def test_a_bad_row_of_points_is_named_and_stops_no_other(hw):
    hand_in(hw, BARE, **{"1c": "Money"})
    cells = [
        ("s1", "1c", "1"),
        ("s9", "1c", "1"),
        ("s2", "1c", "4"),
        ("s2", "1b", "good"),
        ("s2", "1a", "0"),
        ("s3", "1c", "1"),
        ("s3", "1c", "2"),
    ]
    table = write_rows(
        hw / "points.csv", [dict(zip(("student", "part", "points"), row, strict=True)) for row in cells]
    )
    notes = "\n".join(grader.import_points(hw.path, table).notes)
    for said in (
        "Line 3: 's9' matches no",
        "Line 4: Part 1c is worth 3",
        "Line 5: 'good'",
        "Line 6: Part 1a is not",
        "Line 8: another row",
    ):
        assert said in notes
    assert hw.scores() == {"s1": "2.75", "s2": "1.75", "s3": "1.75"}
    assert "which part" in refusal(
        grader.import_points, hw.path, write_rows(table, [{"student": "s1", "points": 1}])
    )


def test_the_page_s_table_is_filled_in_and_brought_back(hw):
    hand_in(hw, BARE, **{"1c": "=Money, I think"})
    pages = Pages(hw)
    rows = list(csv.DictReader(io.StringIO(pages.at("review/points.csv").response.data.decode("utf-8-sig"))))
    hand_in(hw, BARE, students=("s3",), **{"1c": "Something new"})
    filled = write_rows(hw / "filled.csv", [row | {"points": "3"} for row in rows]).read_bytes()
    assert (
        "who each student is"
        in pages.at("review").press("Give those points", {"table": upload("a,b\n1,2", "t.csv")}).refusal
    )
    tab = pages.at("review").press("Give those points", {"table": upload(filled, "t.csv")})
    assert "Gave points to 2 answers. Left out 1 entry." in tab.said
    tab.press("Undo the last decision")
    assert sum(len(doubt.group.answers) for doubt in grader.review(hw.path)) == 3


def test_the_results_own_marks_are_not_imported_and_an_import_is_undone_whole(hw):
    hand_in(hw, BARE, **{"1c": "Money"})
    assert "given already" in refusal(grader.import_points, hw.path, hw / "results/marks.csv")
    table = write_rows(
        hw / "points.csv", [{"name": name, "1c": 3} for name in ("Ann Ash", "Ben Birch", "Cy Ceder")]
    )
    assert "answered in words" in refusal(grader.import_points, hw.path, table, part="1z")
    notes = "\n".join(grader.import_points(hw.path, table).notes)
    assert "Is it Cy Cedar" in notes
    assert (
        "Undid 2 decisions" in run("override", hw.path, "--undo", re.search(r"--undo (\S+)", notes)[1]).stdout
    )
    assert set(hw.scores().values()) == {"1.75"}


def test_a_reworded_component_keeps_its_tick(hw):
    hand_in(hw, BARE, **{"1c": "Money"})
    grader.settle(hw.path, grader.review(hw.path)[0], earned=["Names a third variable"])
    reworded = [{"text": "Names a lurking variable", "points": 4}, RUBRIC[1]]
    hw.own_problem(**GENERATED, parts=["slope", "interpret-slope", OWN | {"rubric": reworded}])
    hw.grade()
    assert hw.marks("s1")["1c"]["points"] == "4"


def test_another_name_may_not_be_the_other_variable_s(course):
    course.own_problem(**TREES | {"x": TREES["x"] | {"also": ["Height"]}}, parts=["interpret-r"])
    assert "names the other variable" in refusal(course.build)


def test_a_student_who_can_still_answer_is_not_told_yes_or_no_nor_the_author_s_rubric(course):
    course.own_problem(**TREES, parts=["explain-causation", OWN])
    course.assign(web={"open": True})
    course.build()
    pages, shown = Pages(course), []
    for student, verdict in (("s1", "Yes"), ("s2", "No")):
        pages.send(student, {"1a": verdict, "1b": "Money"})
    grader.settle(course.path, grader.review(course.path)[0], earned=["Says how it acts"])
    for student in ("s1", "s2"):
        page = BeautifulSoup(pages.read(student), "html.parser")
        shown.append([found.get_text() for found in page.select(".of-sent")])
    assert shown[0] == shown[1]
    assert "Give a reason" in shown[0][0]
    assert "Says how it acts" in shown[0][1]
    assert "Names a third" not in shown[0][1]
