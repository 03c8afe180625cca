"""Rosters and responses as instructors have them."""

import io
import zipfile
from datetime import datetime

import openpyxl
import pytest

import grader
from grader.course.roster.headers import part_label
from grader.course.roster.reading import read_roster
from grader.files import tables
from tests.support import BUILDINGS, refusal

ROSTERS = {
    "canvas": "Student,ID,SIS User ID,SIS Login ID,Section,HW 1 (77)\n,,,,,Manual Posting\n"
    '    Points Possible,,,,,10.00\n"Ash, Zoë",11,0071,zash,A,\n"Birch, Ben",12,0072,bbirch,B,\n'
    '"Student, Test",19,,3fa9c1,A,\n',
    "moodle": "First name,Last name,ID number,Institution,Department,Email address,Course total (Real)\n"
    "Zoë,Ash,0071,,,zash@example.edu,-\nBen,Birch,0072,,,bbirch@example.edu,-\n",
    "blackboard": '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Last Access"\n'
    '"Ash"\t"Zoë"\t"zash"\t"0071"\t""\n"Birch"\t"Ben"\t"bbirch"\t"0072"\t""\n"T"\t"T"\t"t_previewuser"\t""\t""\n',
    "brightspace": "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n"
    "#0071,#zash,Ash,Zoë,#\n#0072,#bbirch,Birch,Ben,#\n",
    "titled": "Class list, autumn\n\n STUDENT ; Name \n0071 ;Zoë Ash\n;\n0072; Ben  Birch\n",
    "headless": "0071,Zoë Ash\n0072,Ben Birch\n",
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("kind", ROSTERS)
def test_rosters(tmp_path, kind, encoding):
    (tmp_path / "roster.xls").write_bytes(ROSTERS[kind].encode(encoding))
    students = read_roster(tmp_path / "roster.xls").students
    assert [student.id for student in students] == ["0071", "0072"]
    assert sorted(students[0].name.replace(",", "").split()) == ["Ash", "Zoë"]


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("Zoë Ash\nBirch, Ben\n", ["Zoë Ash", "Birch, Ben"]),
        (
            "Last Name,First Name,Email Address,HW\nDate,,,5 Oct\nPoints,,,10\nAsh,Zoë,z@example.edu,\n",
            ["z@example.edu"],
        ),
    ],
)
def test_rosters_without_numbers(tmp_path, text, ids):
    (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
    assert [student.id for student in read_roster(tmp_path / "roster.csv").students] == ids


@pytest.mark.parametrize(
    "header", ["1a", "1A ", "1(a)", "1 (a)", "Q1a. Find the slope", "Question 1, part a", "1.a"]
)
def test_part_labels(header):
    assert part_label(header) == "1a"


@pytest.mark.parametrize("header", ["1. A planner lists heights", "1st name", "Points - 1a", "2024 score"])
def test_headers_that_are_not_parts(header):
    assert part_label(header) is None


@pytest.fixture
def hw(course):
    course.own_problem(data=BUILDINGS, parts=["slope", "intercept"])
    course.write(
        "roster.csv",
        "student,name,email,login\n0071,Zoë Ash,zash@example.edu,zash\n0072,Ben Birch,bb@example.edu,bb\n"
        "0073,Ben Birch,bb2@example.edu,bb2\n",
    )
    course.codes = course.build().codes
    return course


def graded(hw, text, name="answers.csv", encoding="utf-8", **options):
    (hw / name).write_bytes(text.encode(encoding) if isinstance(text, str) else text)
    return grader.grade(hw.path, hw / name, pdf=False, **options)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "student;1a;1b\n71;0,065;0,465\n",
        "Homework 1\n\nSTUDENT\t1(A)\t1(B)\n\n ZASH \t 0.065\t0.465 \n",
        'Name,Q1a. Slope?,Q1b. Intercept?\n"ash, zoë",0.065,0.465\n',
        "student,part,answer\n0071,1b,0.465\n0071,1a,0.065\n",
        "Timestamp,Username,Total score,1a,1a [Score],1a [Feedback],1b,1b [Score]\n"
        "2026/10/05 6:31:58 PM EST,ZAsh@Example.edu,0.00 / 2,0.065,-- / 1,,0.465,-- / 1\n",
        "ID,Start time,Completion time,Email,Name,Your student ID,1a,Points - 1a,1b\n"
        "72,10/5/26 18:30:00,10/5/26 18:31:58,anonymous,,0071,0.065,,0.465\n",
    ],
)
def test_responses_as_people_save_them(hw, text, encoding):
    graded(hw, text, encoding=encoding)
    assert hw.scores() == {"0071": "2", "0072": "", "0073": ""}


def test_a_workbook_a_zip_and_a_student_s_yaml(hw):
    book, saved, zipped = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in [["Timestamp", "student", "1a", "1b"], [datetime(2026, 10, 5, 18), 71, 0.065, 0.465]]:
        sheet.append(row)
    book.save(saved)
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.writestr("Form.csv", "student,1a,1b\nbb,0.065,9\n")
    graded(hw, saved.getvalue(), "answers.xlsx")
    graded(hw, zipped.getvalue(), "answers.csv.zip")
    graded(hw, "student: 0073\nanswers:\n  1a: .065\n  1(b): 0.465\n", "mine.yaml")
    assert hw.scores() == {"0071": "2", "0072": "1", "0073": "2"}


def test_a_code_alone_finds_the_student(hw):
    graded(hw, f"code,1a,1b\n{hw.codes['0072'].lower().replace('-', ' ')},0.065,0.465\n")
    assert hw.scores()["0072"] == "2"


def test_an_ambiguous_row_is_reported_and_can_be_assigned(hw):
    held = graded(hw, "student,name,1a,1b\n,Ben Birch,0.065,0.465\n0072,Zoë Ash,1,1\n").results.held
    assert "could be Ben Birch (0072) or Ben Birch (0073)" in str(held[0])
    assert "could be Zoë Ash (0071) or Ben Birch (0072)" in str(held[1])
    assert set(hw.scores().values()) == {""}
    grader.override(hw.path, row=held[0].number, student="bb2")
    assert grader.override(hw.path, row=held[1].number, discard=True).results.held == []
    assert hw.scores()["0073"] == "2"


def test_a_row_that_was_not_signed_in_is_pointed_out_where_it_replaces_work(hw):
    graded(hw, "Timestamp,Email Address,1a,1b\n2026-10-05 10:00,zash@example.edu,0.065,0.465\n")
    notes = graded(hw, "student,1a,1b\n0071,5,5\n", "typed.csv").notes
    assert any("replaces earlier work" in note and "typed.csv, line 2" in note for note in notes)


def test_a_column_that_may_hold_a_missing_part_must_be_mapped(hw):
    text = "student,1a,Intercept\n0071,0.065,0.465\n"
    assert '--column "Intercept=1b"' in refusal(graded, hw, text)
    graded(hw, text, columns={"intercept": "1b"})
    assert graded(hw, text).new_submissions == 0  # the mapping is remembered
    assert hw.scores()["0071"] == "2"


def test_a_row_whose_cells_have_slipped_is_held_until_it_is_mended(hw):
    assert "more cells than the header" in str(
        graded(hw, "student,1a,1b\n0071,0,065,0,465\n").results.held[0]
    )
    assert graded(hw, "student,1a,1b\n0071,0.065,0.465\n").results.held == []


def test_importing_twice_changes_nothing_and_an_edited_row_is_new(hw):
    right, wrong = "student,1a,1b\n0071,0.065,0.465\n", "student,1a,1b\n0071,0.065,9\n"
    for text, name, new, score in [
        (right, "a.csv", 1, "2"),
        (right, "a.csv", 0, "2"),
        (wrong, "a.csv", 1, "1"),
        (right, "old copy.csv", 0, "1"),
        (right, "a.csv", 1, "2"),
    ]:
        assert (graded(hw, text, name).new_submissions, hw.scores()["0071"]) == (new, score)


def test_a_file_with_one_column_corrects_only_that_part(hw):
    graded(hw, "student,1a,1b\n0071,0.065,9\n")
    graded(hw, "student,1b\n0071,0.465\n", "correction.csv")
    assert hw.scores()["0071"] == "2"


def test_limits(hw, monkeypatch):
    monkeypatch.setattr(tables, "MAX_ROWS", 10)
    assert "limit of 10 rows" in refusal(graded, hw, "student,1a\n" + "a,1\n" * 11)
    with (hw / "huge.csv").open("wb") as file:
        file.truncate(tables.MAX_BYTES + 1)
    assert "limit of 50 MB" in refusal(grader.grade, hw.path, hw / "huge.csv")


def test_an_outsider_s_address_does_not_pass_for_a_login(course):
    course.write("roster.csv", "student,name,login\n1,Ann Ash,ann\n")
    course.build()
    text = (
        "Timestamp,Email Address,Your name,1a\n2026-10-05,ann@example.edu,Ann "
        "Ash,1\n2026-10-06,ann@example.com,Ann Oak,2\n"
    )
    assert "another name" in str(graded(course, text).results.held[0])
    assert course.marks("1")["1a"]["typed"] == "1"


def test_answers_moved_to_another_row_are_pointed_out(hw):
    graded(hw, "student,1a,1b\n0071,0.065,0.465\n0072,,\n")
    assert any(
        "--row 1 --discard" in note for note in graded(hw, "student,1a,1b\n0071,,\n0072,0.065,0.465\n").notes
    )


def test_the_key_is_not_taken_for_responses(hw):
    assert "is the key" in refusal(grader.grade, hw.path, hw / "instructor/key.csv")


def test_a_list_of_names_can_give_way_to_the_lms_s_roster(course):
    course.write("roster.csv", "Zoë Ash\nBen Birch\n")
    course.build()
    course.write("roster.csv", ROSTERS["canvas"])
    assert course.build().new == []


def test_with_versions_a_slip_in_the_letter_or_the_name_is_pointed_out(course):
    course.build(versions=2)
    key = course.key()["A"]
    result = course.grade(
        {"student": "s1", "version": "B", **key}, {"student": "Ben Birc", "version": "A", **key}
    )
    assert any("the answers fit A" in note for note in result.notes)
    assert "close to Ben Birch" in str(result.results.held[0])
