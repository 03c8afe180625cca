"""Output files are derived: written only when their inputs change, and never left stale."""

import shutil

import pytest

import grader
from grader.documents.pdf import batches
from grader.documents.pdf.typesetter import Typesetter
from tests.support import CLASS, Course, pages_of, refusal


@pytest.fixture
def typeset(monkeypatch):
    """The layout of each sheet that goes to the typesetter, in a class large enough to be set in batches."""
    layouts, real = [], Typesetter._compiled

    def counting(self, layout, source):
        layouts.extend([layout] * source.count(f"\n#{layout}(".encode()))
        return real(self, layout, source)

    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 1)
    monkeypatch.setattr(Typesetter, "_compiled", counting)
    return layouts


def times_of(course):
    files = (path for name in ("handout", "instructor", "results") for path in (course / name).rglob("*.*"))
    return {path: path.stat().st_mtime_ns for path in files}


def names_in(path):
    return [name for name in ("Ann", "Ben", "Cy", "Di") if any(name in page for page in pages_of(path))]


def test_commands_that_change_nothing_write_nothing(course):
    course.build(pdf=True, per_student=True)
    course.grade({"student": "s1", "1a": "1"}, pdf=True, per_student=True)
    before = times_of(course)
    for pdf in (True, False):
        course.build(pdf=pdf)
        course.grade(pdf=pdf)
    assert times_of(course) == before


def test_a_late_student_costs_one_sheet(course, typeset):
    course.build(pdf=True)
    typeset.clear()
    course.enrol(("s1", "Ann Ash"), ("s4", "Di Dogwood"), ("s2", "Ben Birch"), ("s3", "Cy Cedar"))
    course.build(pdf=True)
    assert sorted(typeset) == [
        "key",
        "solution",
        "worksheet",
        "worksheet",
    ]  # the second for new-worksheets.pdf
    pages = pages_of(course / "handout/worksheets.pdf")[::2]
    assert all(name in page for name, page in zip(["Ann", "Di", "Ben", "Cy"], pages, strict=True))


def test_an_override_costs_one_student_s_feedback(built, typeset):
    built.grade(*({"student": who, "1a": "7777"} for who in ("s1", "s2", "s3")), pdf=True)
    typeset.clear()
    built.override(student="s2", part="1a", points=1, comment="Well argued.")
    assert not (built / "results/feedback.pdf").exists()
    built.grade(pdf=True)
    assert typeset == ["feedback"]
    assert "Well argued." in "".join(pages_of(built / "results/feedback.pdf"))


def test_a_lost_or_altered_output_is_made_again_even_without_the_cache(course, typeset):
    course.build(pdf=True)
    key = course.key()
    shutil.rmtree(course / ".cache")
    (course / "handout/worksheets.pdf").unlink()
    course.write("instructor/key.csv", "student,part,answer\n")
    course.build(pdf=True)
    assert course.key() == key
    assert names_in(course / "handout/worksheets.pdf") == ["Ann", "Ben", "Cy"]


@pytest.mark.parametrize("was_printed", [True, False])
def test_retakes_gather_in_one_file_until_they_are_handed_in(course, was_printed):
    course.build(pdf=was_printed)
    for student in ("s1", "s2", "s3"):
        assert "new-worksheets.pdf" in grader.retake(course.path, student).next_step
    assert names_in(course / "handout/new-worksheets.pdf") == ["Ann", "Ben", "Cy"]
    course.hand_in("s2")
    course.build(pdf=True)
    assert names_in(course / "handout/new-worksheets.pdf") == ["Ann", "Cy"]


def test_after_a_reissue_the_whole_class_is_to_be_printed(course):
    course.build(pdf=True)
    grader.retake(course.path, "s1")
    course.assign(seed=8)
    assert "Print the worksheets" in course.build(pdf=True, reissue=True).next_step
    assert not (course / "handout/new-worksheets.pdf").exists()


def test_a_build_without_pdfs_leaves_none_that_lacks_a_student(course):
    course.build(pdf=True)
    course.enrol(("s1", "Ann Ash"), ("s4", "Di Dogwood"))
    assert any("out of date" in note for note in course.build().notes)
    assert list(course.path.glob("[hi]*/*.pdf")) == []


@pytest.mark.parametrize("change", ["override", "settle", "grade", "edit"])
def test_a_filled_gradebook_does_not_outlive_its_scores(built, change):
    built.grade({"student": "s1", "1a": "steep", "1b": built.key()["s1"]["1b"]})
    grader.fill(built.path, built.write("lms.csv", "student,name,Homework 1\ns1,Ann Ash,\n"), out_of=5)
    built.grade()
    assert (built / "results/upload-lms.csv").exists()
    {
        "override": lambda: built.override(part="1c", credit=True),
        "settle": lambda: grader.settle(built.path, grader.review(built.path)[0], credit=1),
        "grade": lambda: built.hand_in("s1"),
        "edit": lambda: (built.assign(problems=[{"use": "building-stories", "points": 2}]), built.build()),
    }[change]()
    assert not (built / "results/upload-lms.csv").exists()


def blocked(path):
    """A folder in a file's place cannot be written over, as a file that is open in Excel cannot."""
    path.unlink()
    path.mkdir()
    return path


def test_a_decision_whose_files_fail_says_that_it_is_recorded_and_is_not_made_twice(built):
    built.grade({"student": "s1", "1a": "7777"})
    gradebook = blocked(built / "results/gradebook.csv")
    message = refusal(built.override, part="1a", credit=True)
    assert "Decision 1" in message
    assert "That is recorded" in message
    gradebook.rmdir()
    assert "Score moved: s1, from 0 to 1." in built.override(part="1a", credit=True).notes
    assert list(grader.decisions(built.path)) == [1]


def test_a_retake_whose_files_fail_is_not_given_twice(built):
    key = blocked(built / "instructor/key.csv")
    assert "That is recorded" in refusal(grader.retake, built.path, "s1", pdf=False)
    key.rmdir()
    grader.retake(built.path, "s1", pdf=False)
    assert list(grader.decisions(built.path)) == [1]


def test_a_conflicted_copy_is_named_and_its_work_can_be_taken_in(two, tmp_path):
    two.hand_in("s1")
    laptop = shutil.copytree(two.path, tmp_path / "laptop")
    two.write("more.csv", f"student,1a\ns2,{two.key()['s2']['1a']}\n")
    grader.grade(laptop, two / "more.csv", pdf=False)
    grader.override(laptop, part="2a", drop=True)
    copy = shutil.copy(laptop / "record.sqlite", two / "record-LAPTOP.sqlite")
    for outcome in (two.grade(), two.build()):
        assert any("record-LAPTOP.sqlite looks like a conflicted copy" in note for note in outcome.notes)
    graded = grader.grade(two.path, copy, pdf=False)
    assert two.scores() == {"s1": "10", "s2": "1", "s3": ""}
    assert any("make it again here: 2a" in note for note in graded.notes)
    assert grader.grade(two.path, copy, two / "more.csv", pdf=False).new_submissions == 0


def test_a_conflicted_copy_s_retake_comes_with_its_work_and_its_rows_have_our_numbers(two, tmp_path):
    laptop = Course(tmp_path / "laptop")
    shutil.copytree(two.path, laptop.path, dirs_exist_ok=True)
    two.hand_in("s1", "s3")
    laptop.hand_in("s2", "s3")
    laptop.override(row=1, discard=True)
    grader.retake(laptop.path, "s3", pdf=False)
    laptop.grade({"student": "s3", **laptop.key()["s3"], "1a": ""})
    graded = grader.grade(two.path, laptop / "record.sqlite", pdf=False)
    assert two.scores() == {"s1": "10", "s2": "", "s3": "9"}
    assert [note for note in graded.notes if "make it again" in note] == [
        "Only in record.sqlite, so make it again here: Ben Birch (s2), row 3: set aside."
    ]


def test_a_new_tolerance_reprints_the_key_but_not_the_worksheets(course, typeset):
    course.build(pdf=True)
    typeset.clear()
    course.assign(tolerance={"relative": 0.01})
    course.build(pdf=True)
    assert "key" in typeset
    assert "worksheet" not in typeset


def test_a_build_leaves_no_old_id_in_the_results_and_no_old_problems_in_an_export(two):
    two.hand_in("s1")
    grader.export(two.path, to="moodle", answer_sheet=True)
    two.write("roster.csv", CLASS.replace("s1", "s7"))
    two.assign(seed=8)
    two.build(reissue=True)
    assert two.scores() == {"s7": "10", "s2": "", "s3": ""}
    assert not (two / "instructor/moodle-answer-sheet.xml").exists()


def test_feedback_that_would_give_away_an_open_version_comes_with_a_date(course):
    course.assign(due="2020-01-01", timezone="UTC", extensions={"s2": "2999-01-01"})
    course.build(versions=1)
    assert "Keep it until 2999-01-01" in course.grade({"student": "s1", "1a": "1"}, pdf=True).notes[-1]


def test_a_gradebook_that_has_been_typed_in_is_kept(course):
    course.build()
    course.hand_in("s1")
    gradebook = course / "results/gradebook.csv"
    gradebook.write_bytes(gradebook.read_bytes() + b"Ask Ben about his grandmother\r\n")
    notes = course.hand_in("s1", "s2").notes
    assert any("gradebook-edited-1.csv" in note for note in notes)
    assert b"grandmother" in (course / "results/gradebook-edited-1.csv").read_bytes()
    course.hand_in("s1", "s2", "s3")
    assert len(list(course.path.glob("results/*edited*"))) == 1
