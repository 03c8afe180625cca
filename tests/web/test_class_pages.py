"""The roster, each student's own page, and the gradebook."""

import io

import openpyxl
import pytest

import grader
from tests.support import right_on, rows_of
from tests.web.visitor import Instructor, upload


@pytest.fixture
def teacher(term):
    term.hw = term.add("hw1")
    term.hw.grade(right_on(term.hw, "s1", 5), right_on(term.hw, "s2", 2))
    return Instructor(term.path)


def look_over(teacher, text, name="class.csv"):
    return teacher.open("/c/stats/students").press("Look it over", {"roster": upload(text, name)})


def roster(term):
    return [(row["student"], row["name"]) for row in rows_of(term / "roster.csv")]


CHANGED = "student,name,email\nz1,Ann Ash,ann@example.edu\ns2,Ben Birch,ben@example.edu\ns4,Di Dogwood,\n"


@pytest.mark.parametrize(
    ("gone", "expected"), [("keep", ["z1", "s2", "s3", "s4"]), ("drop", ["z1", "s2", "s4"])]
)
def test_an_upload_shows_who_is_new_changed_or_gone_before_anything_changes(term, teacher, gone, expected):
    tab = look_over(teacher, CHANGED)
    assert tab.words(".tiles") == "1 new 1 changed 1 not in this file 1 as before"
    assert list(term.gradebook()) == ["s1", "s2", "s3"]
    tab.press("Confirm", {"gone": gone})
    assert [student for student, _ in roster(term)] == expected
    assert term.percents()["z1"] == "100"
    assert term.hw.build().new == ["s4"]


def test_who_is_who_is_asked_on_the_page(term, teacher):
    tab = look_over(teacher, "student,name\ns1,Ann Oak\n")
    assert "the same person as Ann Ash" in tab.words()
    tab.press("Go on", {"who:s1": "=s1"}).press("Confirm")
    assert term.gradebook()["s1"] == {"student": "s1", "name": "Ann Oak", "Hw1": "5", "percent": "100"}
    look_over(teacher, "student,name\ns2,Zoe Zane\n").press("Go on", {"who:s2": "new"}).press("Confirm")
    assert term.gradebook()["s2"]["Hw1"] == ""


def test_a_refused_roster_is_kept_while_its_columns_are_explained(term, teacher):
    tab = look_over(teacher, "Kenn,Nr,Wer\n11,5,Di Dogwood\n12,6,Ed Elm\n")
    assert "--column" not in tab.refusal != ""
    tab.press("Read it again", {"column:Kenn": "id", "column:Wer": "name"}).press("Confirm")
    assert roster(term)[-2:] == [("11", "Di Dogwood"), ("12", "Ed Elm")]
    assert "Choose a roster" in teacher.open("/c/stats/students").press("Look it over").refusal


def test_a_review_of_a_class_that_has_since_changed_is_shown_again(term, teacher):
    tab = look_over(teacher, CHANGED)
    teacher.open("/c/stats/students").press("Add", {"name": "Ed Elm"})
    again = tab.press("Confirm", {"gone": "drop"})
    assert "Check it again" in again.refusal
    assert "Ed Elm" in again.words()
    assert ("", "Ed Elm") in roster(term)


def test_a_roster_edited_by_hand_is_never_overwritten_unseen(term, teacher):
    (term / "roster.csv").write_text(CHANGED, encoding="utf-8")
    tab = teacher.open("/c/stats/students")
    assert "has been edited" in tab.press("Add", {"name": "Ed Elm"}).refusal
    tab.follow("Look them over").press("Confirm").press("Add", {"name": "Ed Elm"})
    assert [name for _, name in roster(term)] == ["Ann Ash", "Ben Birch", "Di Dogwood", "Ed Elm"]
    assert [path.read_text(encoding="utf-8") for path in (term / "uploads").glob("roster before*")] == [
        CHANGED
    ]


def test_one_student_is_added_by_name_once_and_gets_a_sheet_when_asked(term, teacher):
    tab = teacher.open("/c/stats/students")
    assert "Added Di Dogwood" in tab.press("Add", {"name": " Di  Dogwood"}).said
    assert "in the class already" in tab.press("Add", {"name": "di dogwood"}).refusal
    assert "in the class already" in tab.press("Add", {"name": "Other", "id": "s1"}).refusal
    assert "Type the student's name" in tab.press("Add", {"name": " "}).refusal
    overview = teacher.open("/c/stats/a/hw1/")
    assert "No sheet yet for Di Dogwood" in overview.words()
    assert "1 new, and 3 with the same numbers" in overview.press("Make their sheets").said


def test_a_roster_after_versions_leaves_the_sheets_alone(term):
    (term / "roster.csv").unlink()
    hw = term.add("hw1", build=False)
    teacher = Instructor(term.path)
    teacher.open("/c/stats/a/hw1/").press("Make the worksheets")
    printed = hw.key()["B"]
    look_over(teacher, CHANGED).press("Confirm")
    hw.build()
    tab = teacher.open("/c/stats/a/hw1/key-in").press("Go on", {"student": "Ben Birch"})
    assert "Ben Birch has 5 of 5" in tab.press("Save", {"version": "b", **printed}).said
    overview = teacher.open("/c/stats/a/hw1/")
    assert "1 to 26 versions" in overview.press("Make those sheets", {"versions": ""}).refusal
    assert "Built 3 worksheets" in overview.press("Make those sheets", {"sheets": "named"}).said
    assert term.gradebook()["s2"]["Hw1"] == "5"


def test_details_are_edited_without_losing_work_or_another_tab_s_edit(term, teacher):
    tab = teacher.open("/c/stats/students/1")
    tab.press("Save", {"name": "Ann Oak", "id": "007", "section": "Day"})
    assert tab.press("Save", {"email": "a@example.edu"}).value("name") == "Ann Oak"
    assert "changed elsewhere, to “Ann Oak”" in tab.press("Save", {"name": "Ann Elm"}).refusal
    assert "Type the student's name" in tab.reloaded().press("Save", {"name": ""}).refusal
    assert "in the class already" in tab.reloaded().press("Save", {"id": "s2"}).refusal
    assert term.gradebook()["007"]["Hw1"] == "5"
    assert term.hw.build().new == []


def test_a_student_taken_off_the_roster_keeps_their_work_and_can_come_back(term, teacher):
    tab = teacher.open("/c/stats/students/1")
    link = tab.words("code")
    tab = tab.press("Take them off")
    assert teacher.app.test_client().get(link).status_code == 404
    assert term.percents()["s1"] == "100"
    tab.press("Put them on it")
    assert teacher.app.test_client().get(link).status_code == 200


def test_two_are_merged_and_parted_again(term, teacher):
    tab = teacher.open("/c/stats/students/3")
    assert "Did you mean Ben Birch?" in tab.press("Merge the two", {"other": "Ben Burch"}).refusal
    merged = tab.press("Merge the two", {"other": "Ben Birch"})
    assert term.percents() == {"s1": "100", "s3": "40"}
    assert "one person already" in tab.press("Merge the two", {"other": "Ben Birch"}).refusal
    merged.press("Undo the merge")
    assert term.percents() == {"s1": "100", "s2": "40", "s3": ""}
    assert "undone already" in merged.press("Undo the merge").refusal


def test_one_link_opens_the_whole_course_and_can_be_replaced_once(term, teacher):
    term.add("hw2")
    term.add("quiz", web={"open": False})
    term.add("hw3", build=False)
    tab, student = teacher.open("/c/stats/students/1"), teacher.app.test_client()
    old = tab.words("code")
    listed = student.get(old).text
    assert [title in listed for title in ("Hw1", "Hw2", "Quiz", "Hw3")] == [True, True, False, False]
    assert [student.get(f"{old}/a/{name}").status_code for name in ("hw2", "quiz", "hw3", "x")] == [
        200,
        404,
        404,
        404,
    ]
    new, again = (tab.press("Replace the link").words("code") for _ in range(2))
    assert new == again
    assert [student.get(link).status_code for link in (old, new)] == [404, 200]
    assert new in tab.follow("Students").follow("Download the links").response.text


def test_answers_sent_online_go_to_the_assignment_in_the_address(term, teacher):
    other = term.add("hw2")
    link, code = (
        teacher.open("/c/stats/students/3").words("code"),
        rows_of(other / "instructor/key.csv")[-1]["code"],
    )
    sent = teacher.app.test_client().post(f"{link}/a/hw2", data={"code": code, **other.key()["s3"]})
    assert sent.location == f"{link}/a/hw2"
    assert [term.gradebook()["s3"][title] for title in ("Hw1", "Hw2")] == ["", "5"]


def test_large_print_is_offered_on_the_assignment_s_page(term, teacher):
    term.hw.build(pdf=True)
    tab = teacher.open("/c/stats/students/2").press("Use large print")
    overview = teacher.open("/c/stats/a/hw1/").press("Make the PDFs")
    assert overview.follow("Large-print sheets").response.data.startswith(b"%PDF")
    assert "ordinary print" in tab.press("Use ordinary print").said


def names_in(tab):
    return [cell.get_text() for cell in tab.html.select("tbody th a")]


def test_the_gradebook_sorts_searches_and_opens_a_cell(teacher):
    tab = teacher.open("/c/stats/gradebook")
    assert names_in(rising := tab.follow("Percent")) == ["Ben Birch", "Ann Ash", "Cy Cedar"]
    assert names_in(rising.follow("Percent")) == ["Ann Ash", "Ben Birch", "Cy Cedar"]
    assert names_in(tab.follow("Hw1"))[0] == "Ben Birch"
    assert names_in(tab.follow("Student").follow("Student"))[0] == "Cy Cedar"
    assert names_in(tab.press("Show", {"q": "BIR"})) == ["Ben Birch"]
    assert "Ben Birch Handed in: 2 of 5" in tab.follow("2/5").words()


def test_a_large_class_is_listed_a_page_at_a_time(term):
    (term / "roster.csv").write_text(
        "name\n" + "".join(f"Student {n}\n" for n in range(130)), encoding="utf-8"
    )
    term.add("hw1", build=False).build(versions=1)
    tab = Instructor(term.path).open("/c/stats/gradebook")
    assert names_in(tab) + names_in(tab.follow("Next")) == [f"Student {n}" for n in range(130)]


def test_raw_score_penalty_and_adjustment_are_shown_and_downloaded(term, teacher):
    late = term.add("hw2", due="2020-01-01", timezone="UTC", late_penalty=0.2, title="=1+1")
    late.grade(right_on(late, "s1", 5) | {"time": "2020-02-01 09:00"})
    page = teacher.open("/c/stats/a/hw2/students/1")
    page.press("Adjust", {"points": "0.5", "comment": "Neat."})
    assert "has changed since" in page.press("Adjust", {"points": "3"}).refusal
    assert "should be a number" in page.reloaded().press("Replace the adjustment", {"points": "two"}).refusal
    tab = teacher.open("/c/stats/gradebook")
    assert "4.5/5 raw 5, late −1 adjusted +0.5" in tab.words()
    book = openpyxl.load_workbook(io.BytesIO(tab.follow("Download for Excel").response.data))
    assert [cell.value for cell in book["Gradebook"][2]] == ["s1", "Ann Ash", 5, 4.5, 95]
    assert [cell.value for cell in book["Details"][3]][4:] == [5, 1, 0.5, 4.5, 5, "late"]
    assert book["Gradebook"]["D1"].data_type == "s"
    assert "'=1+1" in tab.follow("Download as CSV").response.text


def test_weights_are_set_on_the_page(term, teacher):
    other = term.add("hw2")
    other.grade(right_on(other, "s1", 1))
    tab = teacher.open("/c/stats/settings")
    assert "greater than or equal to 0" in tab.press("Save", {"weights.hw2": "-1"}).fault("weights.hw2")
    assert "40.0%" in tab.press("Save, and see", {"weights.hw2": "3"}).words("tbody tr:first-child")
    assert "100.0%" in tab.reloaded().press("Save, and see", {"drop_lowest": "1"}).words(
        "tbody tr:first-child"
    )
    assert "20.0%" in tab.reloaded().press("Save, and see", {"never_drop.hw2": "y"}).words(
        "tbody tr:first-child"
    )


def test_a_fault_in_one_assignment_hides_no_score(term, teacher):
    term.hw.write("assignment.yaml", "title: [")
    assert "5/5" in teacher.open("/c/stats/gradebook").words()
    assert "have a fault" in teacher.open("/c/stats/").words()
    assert "not valid YAML" in teacher.open("/c/stats/a/hw1/").refusal


def test_mistakes_that_persist_are_shown_for_the_class_and_the_student(term):
    for name, students in (("hw1", ("s1", "s2")), ("hw2", ("s1",))):
        hw = term.add(name)
        hw.grade(*({"student": who, "1a": f"-{hw.key()[who]['1a']}"} for who in students))
    tab = Instructor(term.path).open("/c/stats/mistakes")
    assert [cell.get_text() for cell in tab.html.select("td.number")] == ["1", "2", "1"]
    assert "Lost sign persists in Hw1, Hw2" in tab.follow("Ann Ash").words()
    assert "persists" not in tab.instructor.open("/c/stats/students/2").words()


def test_an_export_comes_back_filled_under_its_own_name(term, teacher):
    export = "student,name,Week 1\ns1,Ann Ash,\n"
    tab = teacher.open("/c/stats/gradebook")
    assert (
        "not a gradebook export"
        in tab.press("Match its columns", {"export": upload("a\n1\n", "x.csv")}).refusal
    )
    tab = tab.press("Match its columns", {"export": upload(export, "成绩.csv")})
    assert "Choose a column" in tab.press("Fill it in").refusal
    assert "in the box “Out of”" in tab.press("Fill it in", {"column:hw1": "Week 1"}).refusal
    filled = tab.press("Fill it in", {"column:hw1": "Week 1", "out-of:hw1": "20"})
    response = filled.follow("Download").response
    assert response.text == "student,name,Week 1\ns1,Ann Ash,20\n"
    assert response.headers["Content-Disposition"].endswith("upload-%E6%88%90%E7%BB%A9.csv")
    assert tab.reloaded().value("column:hw1") == "Week 1"
    grader.override(term.hw.path, student="s1", adjust=-1)
    assert filled.follow("Download").status == 404


def test_an_export_that_leaves_an_assignment_out_can_be_downloaded(term, teacher):
    term.add("hw2")
    teacher.open("/c/stats/a/hw2/students/1").press("Adjust", {"points": "1"})
    tab = teacher.open("/c/stats/gradebook").press(
        "Match its", {"export": upload("student,Hw1\ns1,\n", "lms.csv")}
    )
    assert "s1,10" in tab.press("Fill it in", {"out-of:hw1": "10"}).follow("Download").response.text


def test_a_merge_keeps_the_roster_s_details_whichever_page_it_is_made_on(term, teacher):
    teacher.open("/c/stats/students").press("Add", {"name": "Benjamin Birch"})
    teacher.open("/c/stats/students/4").press("Merge the two", {"other": "Ben Birch"})
    assert term.gradebook()["s2"]["name"] == "Ben Birch"
    teacher.open("/c/stats/students/2").press("Take them off")
    assert [student for student, _ in roster(term)] == ["s1", "s3"]


def test_a_latecomer_has_no_zero_until_they_have_a_sheet(term, teacher):
    term.hw.assign(due="2020-01-01", timezone="UTC")
    teacher.open("/c/stats/students").press("Add", {"name": "Di Dogwood"})
    assert term.percents() == {"s1": "100", "s2": "40", "s3": "0", "Di Dogwood": ""}
