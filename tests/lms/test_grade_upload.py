import pytest

import grader
from tests.support import BUILDINGS, refusal

# Each @ is a cell of the column to fill, for Ann, Ben and Cy.
EXPORTS = {
    "canvas": (
        "\ufeffStudent;ID;SIS User ID;SIS Login ID;Section;Quiz (7);Homework 1 (8)\r\n"
        "    Points Possible;;;;;5,00;10,00\r\n"
        '"Ash; Ann";1;s1;a;"two\r\nlines";4,50;@\r\nBirch, Ben;2;s2;b;A;EX;@\r\n\r\nCedar, Cy;3;s3;c;A;;@\r\n',
        "utf-8",
        ["8,75", "3", "EX"],
    ),
    "moodle": (
        '"First name","Last name","ID number","Assignment: Homework 1 (Real)","Feedback: Homework 1"\n'
        'Ann,Ash,s1,@,"Très bien"\nBen,Birch,s2,@,\nCy,Cedar,s3,@,',
        "cp1252",
        ["1.75", "3", "3"],
    ),
    "blackboard": (
        '\ufeff"Last Name"\t"First Name"\t"Username"\t"Homework 1 [Total Pts: 4 Score] |88"\n'
        '"Ash"\t"Ann"\t"s1"\t"@"\n"Birch"\t"Ben"\t"s2"\t"@"\n"Cedar"\t"Cy"\t"s3"\t"@"\n',
        "utf-16-le",
        ["3.5", "3", "3"],
    ),
    "brightspace": (
        "OrgDefinedId,Homework 1 Points Grade <Numeric MaxPoints:2>,End-of-Line Indicator\n#s1,@,#\n#s2,@,#\n#s3,@,#\n",
        "utf-8",
        ["1.75", "3", "3"],
    ),
}


@pytest.fixture
def hw(course):
    course.own_problem(data=BUILDINGS, parts=["slope", "r"])
    course.assign(excused=["s3"])
    course.build()
    course.grade(
        {"student": "s1", "1a": "0.065", "1b": "0.873"}, {"student": "s2", "1a": "0.065", "1b": "steep"}
    )
    return course


@pytest.mark.parametrize("lms", EXPORTS)
def test_one_column_is_filled_and_every_other_byte_stays(hw, lms):
    text, encoding, cells = EXPORTS[lms]
    (hw / "export.csv").write_bytes(text.replace("@", "3").encode(encoding))
    outcome = grader.fill(hw.path, hw / "export.csv", out_of=2 if lms == "moodle" else None)
    assert (hw / "results/upload-export.csv").read_bytes() == text.replace("@", "{}").format(*cells).encode(
        encoding
    )
    assert any("await review" in note and "Ben" in note for note in outcome.notes)


def test_a_provisional_score_is_announced(hw):
    hw.write("export.csv", "student,name,HW\ns2,Ben Birch\n")
    outcome = grader.fill(hw.path, hw / "export.csv", into="HW", out_of=2, provisional=True)
    assert (hw / "results/upload-export.csv").read_text(
        encoding="utf-8"
    ) == "student,name,HW\ns2,Ben Birch,1\n"
    assert any("count as zero for: Ben" in note for note in outcome.notes)
    assert any("Not in this export" in note and "Ann" in note for note in outcome.notes)


def test_the_column_is_never_guessed(hw):
    hw.write("export.csv", "student,name,Homework 10,Homework 11\ns1,Ann Ash,,\n")
    assert "The columns are: Homework 10; Homework 11" in refusal(grader.fill, hw.path, hw / "export.csv")


def filled(hw, text, **options):
    """The last cell of each line."""
    grader.fill(hw.path, hw.write("export.csv", text), **options)
    lines = (hw / "results/upload-export.csv").read_text(encoding="utf-8").splitlines()
    return [line.rpartition(";")[2] for line in lines[1:]]


def test_an_unknown_maximum_is_asked_for_once(hw):
    text = "ID number;Quiz: Other (Real);Assignment: Homework 1 (Real)\ns1;-;-\n"
    assert "--out-of" in refusal(filled, hw, text)
    assert not (hw / "results/upload-export.csv").exists()
    assert filled(hw, text, out_of=40) == filled(hw, text) == ["35"]
    assert "--out-of" in refusal(filled, hw, text, into="Other")


@pytest.mark.parametrize(
    ("points", "cell"), [("2,000.00", "1750"), ("2.000,00", "1750"), ("2 000,00", "1750"), ("1,00", "0,88")]
)
@pytest.mark.parametrize("row", [";Points Possible", "Points Possible;"])
def test_the_maximum_is_found_wherever_it_stands(hw, row, points, cell):
    assert filled(hw, f"SIS User ID;Student;Homework 1 (8)\ns1;Ann Ash;\n{row};{points}\n") == [cell, points]


@pytest.mark.parametrize("points", ["2,000", "0.00", "(read only)", ""])
def test_a_doubtful_maximum_is_not_used(hw, points):
    text = f"Student;SIS User ID;Homework 1 (8)\nPoints Possible;;{points}\nAnn Ash;s1;\n"
    assert "--out-of" in refusal(filled, hw, text)


def test_percentages_and_titles_that_sound_like_identities(hw):
    assert filled(hw, "ID number;Assignment: Homework 1 (Percentage)\ns1;-\n") == ["87.5"]
    for title in ("Slopes version 2", "Email your instructor"):
        assert filled(hw, f"student;{title}\ns1;\n", into=title, out_of=4) == ["3.5"]


@pytest.mark.parametrize(
    ("lines", "cells"),
    [
        (["s77;Ann Ash", "s1;Ann Ash"], ["", "1.75"]),
        (["s77;Ann Ash"], [""]),
        (["s1;Ben Birch"], ["1.75"]),
        ([";Ann Ash", "s1;Ann Ash"], ["", "1.75"]),
        ([";Ann Ash", ";Ann Ash"], ["", ""]),
        ([";Ann Ash"], ["1.75"]),
    ],
)
def test_an_id_outranks_a_name(hw, lines, cells):
    assert (
        filled(hw, "ID number;Name;Homework 1\n" + "".join(f"{line};\n" for line in lines), out_of=2) == cells
    )


def test_an_excusal_in_the_lms_stays_and_a_replaced_grade_is_listed(hw):
    assert filled(hw, "student;Homework 1\ns1;EX\n", out_of=2) == ["EX"]
    notes = grader.fill(hw.path, hw.write("export.csv", "student;Homework 1\ns1;2\n")).notes
    assert "Replaces another grade: Ann Ash (s1) had 2." in notes
