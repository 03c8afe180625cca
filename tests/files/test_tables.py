"""Text, workbooks and their limits."""

from itertools import combinations

import openpyxl
import pytest

import grader
from grader.course.roster.reading import read_roster
from grader.files import workbooks
from grader.files.tables import read_tables
from tests.support import BUILDINGS, refusal

NAMES = [
    "José Núñez",
    "Zoë Ash",
    "Søren Kjær",
    "Šárka Žák",
    "Siobhán O’Neill",
    "Émile Œuvray",
    "Jürgen Weiß",
    "Ñ",
]


def workbook(path, hidden=(), **tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_western_names_stay_right_and_only_a_guess_is_announced(tmp_path, encoding):
    for names in [*combinations(NAMES, 1), *combinations(NAMES, 2)]:
        (tmp_path / "r.csv").write_bytes("\r\n".join(["name", *names]).encode(encoding))
        roster = read_roster(tmp_path / "r.csv")
        assert tuple(student.name for student in roster.students) == names
        assert any("1252" in note and "CSV UTF-8" in note for note in roster.notes) == (encoding == "cp1252")


def test_an_accent_far_into_a_file_is_seen(tmp_path):
    (tmp_path / "r.csv").write_bytes(("a,b\n" * 100_000 + "é,x\n").encode("cp1252"))
    assert read_tables(tmp_path / "r.csv")[0].rows[-1].cells == ["é", "x"]


def test_every_reader_says_how_it_read_another_encoding(course):
    (course / "d.csv").write_bytes("item,x,y\rcrème,1,2\rb,2,5\rc,3,5\rd,4,9\r".encode("mac_roman"))
    solved = grader.solve(course / "d.csv", x="x", y="y")
    assert (solved.equation, "UTF-8" in solved.notes[0]) == ("y = 2.100x + 0.000", True)
    (course / "roster.csv").write_bytes("student;name\ns1;Иван Петров\n".encode("cp1251"))
    (course / "assignment.yaml").write_bytes("title: Été\nseed: 1\nproblems: [five-sums]\n".encode("cp1252"))
    notes = course.build().notes
    assert all(any(name in note and "UTF-8" in note for note in notes) for name in ("roster", "assignment"))
    (course / "a.csv").write_bytes("student,1a\ns1,5 °C\n".encode("cp1252"))
    assert any(
        "a.csv" in note and "UTF-8" in note for note in grader.grade(course.path, course / "a.csv").notes
    )


def test_a_roster_is_every_visible_tab(tmp_path):
    head, ann, ben = ["student", "name"], ["s1", "Ann Ash"], ["s2", "Ben Birch"]
    tabs = {"Old": [head, ["s9", "Gone Away"]], "Day": [head, ann], "Notes": [["Room 4"]]}
    tabs |= {"Evening": [["Name", "Student ID"], ben[::-1]], "All": [head, ann, ben]}
    roster = read_roster(workbook(tmp_path / "r.xlsx", hidden=["Old"], **tabs))
    assert [student.id for student in roster.students] == ["s1", "s2"]
    assert "tab 'Notes' was not read" in roster.notes[0]
    clash = workbook(tmp_path / "r.xlsx", Day=[head, ann], Evening=[head, ["s1", "Cy Cedar"]])
    assert "tab 'Evening', line 2: duplicate student 's1', who is on tab 'Day'" in refusal(read_roster, clash)
    assert "the error #N/A" in refusal(
        read_roster, workbook(tmp_path / "r.xlsx", Day=[head, ["#N/A", "Ann"]])
    )


@pytest.mark.parametrize("error", ["#N/A", "#NAME?", "#DIV/0!"])
def test_an_error_cell_goes_to_review_and_a_hidden_tab_counts_for_nothing(course, error):
    course.own_problem(data=BUILDINGS, parts=["slope", {"ask": "prediction", "at": 400}])
    course.build()
    head = ["student", "1a", "1b"]
    file = workbook(course / "a.xlsx", ["old"], new=[head, ["s1", 0.065, error]], old=[head, ["s1", 9, 9]])
    grader.grade(course.path, file, pdf=False)
    course.grade({"student": "s2", "1a": "0.065", "1b": error})
    for student in ("s1", "s2"):
        assert [mark["verdict"] for mark in course.marks(student).values()] == ["correct", "review"]


def test_a_far_cell_is_refused_before_the_workbook_is_opened(tmp_path, monkeypatch):
    book = openpyxl.Workbook()
    book.active["A1"] = "student"
    book.active["XFD1048576"].font = openpyxl.styles.Font(bold=True)
    book.save(tmp_path / "styled.xlsx")
    assert len(read_tables(tmp_path / "styled.xlsx")[0].rows) == 1
    book.active["CA1048576"] = "x"
    book.save(tmp_path / "far.xlsx")
    monkeypatch.delattr(workbooks, "CalamineWorkbook")
    assert "row 1,048,576 and column 79" in refusal(read_tables, tmp_path / "far.xlsx")


def test_columns_are_limited(tmp_path):
    (tmp_path / "wide.csv").write_text("student," + ",".join(map(str, range(16_384))), encoding="utf-8")
    assert "limit of 16,384 columns" in refusal(read_tables, tmp_path / "wide.csv")


def test_a_problem_file_in_another_encoding_is_pointed_out(tmp_path):
    problem = tmp_path / "own.yaml"
    problem.write_bytes(f"title: Été\ndata: {BUILDINGS}\nparts: [slope]\n".encode("cp1252"))
    assert "UTF-8" in grader.preview(problem, pdf=False).notes[0]
    assert "UTF-8" in grader.check(problem, variants=1)[0].warnings[-1]


def test_semicolons_in_a_cell_of_several_lines_are_not_delimiters(tmp_path):
    (tmp_path / "r.csv").write_text(
        'name,"Set A.\nx: a; y: b\nn = 22; so\nr; s",4\nAnn,"1,2",4\n', encoding="utf-8"
    )
    assert read_tables(tmp_path / "r.csv")[0].rows[-1].cells == ["Ann", "1,2", "4"]
