"""A folder that the first release made, and what that release printed from it. `make.py` says what is in it."""

import pytest

import grader
from grader.web.app import create_app
from tests.support import PINNED, marks_in, pinned_folder, rows_of, write_rows


@pytest.fixture
def folder(tmp_path):
    return pinned_folder(tmp_path)


def expected(name):
    return rows_of(PINNED / "expected" / name)


def test_it_has_the_same_marks(folder):
    graded = grader.grade(folder, pdf=False)
    assert marks_in(folder / "results/marks.csv") == marks_in(PINNED / "expected/marks.csv")
    assert rows_of(folder / "results/gradebook.csv") == expected("gradebook.csv")
    assert graded.moved == {}
    assert [held.number for held in graded.results.held] == [6]


def test_it_has_the_same_numbers_codes_and_links(folder):
    assert grader.build(folder, pdf=False).new == []
    assert rows_of(folder / "instructor/key.csv") == expected("key-of-versions.csv")
    assert grader.build(folder, roster=folder / "roster.csv", pdf=False).new == []
    for name in ("key.csv", "data.csv", "links.csv"):
        assert rows_of(folder / "instructor" / name) == expected(name)


def test_its_files_are_known_when_they_are_read_again(folder):
    files = [folder / f"{name}.csv" for name in ("form", "mapped", "retake", "moodle", "versions")]
    assert grader.grade(folder, *files, pdf=False).new_submissions == 0


def test_its_decisions_stand_and_can_be_undone(folder):
    *made_then, retake, release = (decisions := grader.decisions(folder))
    assert made_then == [1, 2, 3, 4, 5, 6, 7, 8, 11, 12, 13, 14, 15]
    assert str(decisions[retake]) == "Ed Example (s05): given a retake"
    assert str(decisions[release]) == "the solutions: released"
    assert grader.override(folder, undo_number=2).moved == {"s03": ("3", "2")}
    assert grader.override(folder, undo_number=7).moved["s01"] == ("9", "10")


def test_a_page_printed_then_still_scans(folder):
    graded = grader.scan(folder, PINNED / "printed-page.jpg")
    (kit,) = (result for result in graded.results.students if result.student.id == "s11")
    assert kit.parts[0].mark.verdict == "correct"


def test_its_links_open_what_each_student_could_see(folder):
    grader.build(folder, pdf=False)
    links = {row["student"]: row["link"] for row in expected("links.csv")}
    client = create_app(folder).test_client()
    assert "Your score is <b>8 of 9</b>" in client.get(links["s04"]).text
    assert "Answer:" in client.get(links["s04"]).text  # the solutions were released
    assert "Answer:" not in client.get(links["s05"]).text  # but not those of the later retake


def test_marks_that_it_reported_stand_until_they_are_marked_again(folder):
    rows = expected("marks.csv")
    # As if that release had been kinder to one answer than this one is.
    kinder = next(row for row in rows if row["verdict"] == "wrong" and row["out_of"] == "1")
    kinder |= {"verdict": "correct", "points": "1", "mistake": "", "feedback": "Correct."}
    (folder / "results").mkdir()
    write_rows(folder / "results/marks.csv", rows)
    assert grader.grade(folder, pdf=False).would_differ == 1
    assert kinder in rows_of(folder / "results/marks.csv")
    assert list(grader.grade(folder, pdf=False, remark=True).moved) == [kinder["student"]]
    assert marks_in(folder / "results/marks.csv") == marks_in(PINNED / "expected/marks.csv")


@pytest.mark.parametrize("content", [b"", b"\0\1junk", b"student,part\ns01,1a\n"])
def test_a_damaged_file_of_marks_does_not_stop_the_upgrade(folder, content):
    (folder / "results").mkdir()
    (folder / "results/marks.csv").write_bytes(content)
    assert grader.grade(folder, pdf=False).moved == {}
