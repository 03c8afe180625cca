"""Which columns say who a student is, and remembering what the instructor has said of them."""

import pytest

from grader.course.roster.reading import read_roster
from tests.support import BUILDINGS, refusal


def roster_of(tmp_path, text):
    (tmp_path / "r.csv").write_text(text, encoding="utf-8")
    return read_roster(tmp_path / "r.csv")


@pytest.mark.parametrize(
    "title",
    ["Email your instructor (502)", "Email etiquette", "Your name in lights", "Login quiz", "Your ID card"],
)
def test_a_column_of_marks_is_nobody_s_identity(tmp_path, title):
    roster = roster_of(tmp_path, f"{title},name\n1.00,Ann Ash\n1.00,Ben Birch\n")
    assert [(student.id, student.identifiers) for student in roster.students] == [
        ("Ann Ash", {}),
        ("Ben Birch", {}),
    ]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("id,prénom,nom\n1,Ann,Alpha", "Ann Alpha"),
        ("id,Vorname,Name\n1,Ann Marie,Alpha", "Ann Marie Alpha"),
        ("id,Apellido paterno,Apellido materno,Nombre\n1,García,López,Ana", "Ana García López"),
        ("id,Name,Name\n1,Anna,Rossi", "Anna Rossi"),
        ("id,Cognome,Nome\n1,Rossi,Anna", "Anna Rossi"),
        ("id,name,first name\n1,Ann Alpha,Ann", "Ann Alpha"),
    ],
)
def test_a_name_is_put_together(tmp_path, text, name):
    roster = roster_of(tmp_path, text)
    assert (roster.students[0].name, roster.notes) == (name, [])


@pytest.mark.parametrize(
    ("text", "is_noted"),
    [
        ("id,name,Vezetéknév\n1,Ann,Alpha\n2,Bo,Beta", True),
        ("id,first,Middle name,last\n1,Ann,Marie,Alpha", True),
        ("id,name,Major\n1,Ann Alpha,Biology\n2,Bo Beta,Law", False),
        ("id,name,Course name\n1,Ann,Statistics\n2,Bo,Statistics", False),
    ],
)
def test_a_column_that_may_be_part_of_a_name_is_pointed_out(tmp_path, text, is_noted):
    assert any("may be part of a name" in note for note in roster_of(tmp_path, text).notes) == is_noted


@pytest.fixture
def hw(course):
    course.own_problem(data=BUILDINGS, parts=["slope", "intercept"])
    course.build()
    return course


def test_a_mapping_follows_the_headers_and_not_the_file_s_name(hw):
    hw.grade({"Who": "s1", "Value": "0.065"}, name="a.csv", columns={"Who": "student", "Value": "1a"})
    hw.grade({"Who": "s2", "Value": "0.065", "1b": "0.465"}, name="a (1).csv")
    assert hw.scores() == {"s1": "1", "s2": "2", "s3": ""}
    assert "no header row" in refusal(hw.grade, {"student": "s3", "Value": "0.465"}, name="a.csv")


def test_two_forms_with_the_same_headers_are_not_confused(hw):
    hw.grade({"student": "s1", "Value": "0.065"}, name="a.csv", columns={"Value": "1a"})
    hw.grade({"student": "s1", "Value": "0.465"}, name="b.csv", columns={"Value": "1b"})
    hw.grade({"student": "s2", "Value": "0.065"}, name="a.csv")
    assert hw.scores() == {"s1": "2", "s2": "1", "s3": ""}
    assert "has meant both" in refusal(hw.grade, {"student": "s3", "Value": "0.065"}, name="c.csv")


def test_a_student_column_beside_an_address_holds_ids_or_names(tmp_path):
    (numbered,) = roster_of(tmp_path, "student,email\n0071,a@example.edu\n").students
    (named,) = roster_of(tmp_path, "student,email\n---,---\nAnn Ash,a@example.edu\n").students
    assert [(numbered.id, numbered.name), (named.id, named.name)] == [
        ("0071", ""),
        ("a@example.edu", "Ann Ash"),
    ]


def test_a_corrected_mapping_takes_the_place_of_the_first_reading(hw):
    hw.assign(due="2026-12-20", timezone="UTC", late_penalty=0.5)
    row = {"student": "s1", "Value": "0.065", "T1": "2026-12-19 10:00", "T2": "2026-12-25 10:00"}
    for columns, score in [
        ({"Value": "1b", "T1": "time"}, "0"),
        ({"Value": "1a"}, "1"),
        ({"T1": "ignore", "T2": "time"}, "0.5"),
        ({"T2": "ignore"}, "1"),
        ({"T2": "time"}, "0.5"),
    ]:
        hw.grade(row, columns=columns)
        assert hw.scores()["s1"] == score
    assert (hw.grade(row).new_submissions, hw.marks("s1")["1b"]["verdict"]) == (0, "blank")
