"""Several assignments in one course, through the commands."""

import shutil
import zipfile
from fractions import Fraction
from pathlib import Path
from random import Random

import pypdfium2
import pytest
import yaml

import grader
from grader.api import pacing
from grader.course.assignments.course import Course
from grader.course.record import database
from grader.course.record.record import open_course
from grader.course.record.renaming import assignment_in
from tests.support import BUILDINGS, pages_of, pinned_folder, refusal, right_on, rows_of, run

PAST = {"due": "2020-01-01", "timezone": "UTC"}


@pytest.fixture
def three(term):
    """Out of 5 each, Ann has 5, 1 and 4; Ben has 2, 3 and nothing; and Cy has handed in nothing."""
    for name, ann, ben in (("hw1", 5, 2), ("hw2", 1, 3), ("hw10", 4, 0)):
        hw = term.add(name)
        hw.grade(right_on(hw, "s1", ann), *([right_on(hw, "s2", ben)] if ben else []))
        setattr(term, name, hw)
    return term


def test_the_commands_start_a_course_and_an_assignment_in_it(tmp_path):
    for arguments in (
        ["init", "C", "--course"],
        ["init", "C/hw1"],
        ["build", "C/hw1", "--no-pdf"],
        ["gradebook", "C"],
    ):
        assert run(*(str(tmp_path / a) if a[0] == "C" else a for a in arguments)).returncode == 0
    assert list(rows_of(tmp_path / "C/results/gradebook.csv")[0]) == ["student", "name", "hw1", "percent"]
    assert (tmp_path / "C/record.sqlite").is_file()
    assert {"record.sqlite", "roster.csv"}.isdisjoint(path.name for path in (tmp_path / "C/hw1").iterdir())


def test_an_assignment_is_found_from_inside_its_own_folder(term, monkeypatch):
    hw = term.add("hw1")
    monkeypatch.chdir(hw.path)
    assert grader.build(".", pdf=False).new == []


def test_the_gradebook_has_a_column_for_each_assignment_in_natural_order(three):
    assert list(three.gradebook()["s1"].items())[2:] == [
        ("Hw1", "5"),
        ("Hw2", "1"),
        ("Hw10", "4"),
        ("percent", "66.67"),
    ]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, {"s1": "66.67", "s2": "50", "s3": ""}),
        ({"weights": {"hw1": 1, "hw2": 1, "Hw10": 2}}, {"s1": "70", "s2": "50", "s3": ""}),
        ({"weights": {"hw2": 0}}, {"s1": "90", "s2": "40", "s3": ""}),
        ({"drop_lowest": 1}, {"s1": "90", "s2": "60", "s3": ""}),
        ({"drop_lowest": 9}, {"s1": "100", "s2": "60", "s3": ""}),
        ({"drop_lowest": 1, "never_drop": ["hw2"]}, {"s1": "60", "s2": "60", "s3": ""}),
    ],
)
def test_weights_and_dropped_scores(three, settings, expected):
    three.set(**settings)
    assert three.percents() == expected


def test_missing_work_is_a_zero_only_when_overdue_and_not_excused(three):
    three.hw10.assign(**PAST)
    assert three.percents() == {"s1": "66.67", "s2": "33.33", "s3": "0"}
    three.hw10.override(student="s2", excuse=True)
    assert three.percents()["s2"] == "50"
    assert three.gradebook()["s2"]["Hw10"] == "excused"


def test_nobody_who_may_own_held_work_gets_a_zero(three):
    three.hw10.assign(**PAST)
    three.hw10.grade({"student": "nobody", "1a": "1"}, name="late.csv")
    assert three.percents()["s2"] == "50"


def test_percents_agree_with_plain_arithmetic_on_random_courses(three):
    rng, shares = Random(5), {"hw1": Fraction(5, 5), "hw2": Fraction(1, 5), "hw10": Fraction(4, 5)}
    for _ in range(15):
        weights, drop = {name: rng.randint(1, 9) for name in shares}, rng.randint(0, 2)
        three.set(weights=weights, drop_lowest=drop)
        kept = sorted(shares, key=shares.get)[drop:]
        expected = (
            100 * sum(weights[name] * shares[name] for name in kept) / sum(weights[name] for name in kept)
        )
        assert float(three.percents()["s1"]) == pytest.approx(float(expected), abs=0.005001)


def test_a_misspelt_weight_is_refused(three):
    three.set(weights={"hw 1": 2})
    assert "'hw 1' is not an assignment of this course. Did you mean 'hw1'?" in refusal(three.gradebook)


def test_an_adjustment_replaces_the_last_and_reaches_the_student(three):
    three.hw2.override(student="s1", adjust=3)
    three.hw2.override(student="s1", adjust="1.5", comment="For the extra sheet.")
    three.hw2.override(student="s2", adjust=-9)
    three.hw2.override(student="s3", adjust=2)
    assert [row["Hw2"] for row in three.gradebook().values()] == ["2.5", "0", "2"]
    three.hw2.grade(pdf=True)
    assert "adjusted the total by +1.5: For the extra sheet." in " ".join(
        pages_of(three / "hw2/results/feedback.pdf")[0].split()
    )


def test_a_changed_score_removes_the_course_s_stale_files(three):
    three.gradebook()
    export = three.hw1.write("lms.csv", "student,name,Hw1\ns1,Ann Ash,\n")
    grader.fill(three.path, export, out_of=5)
    three.hw2.override(student="s1", adjust=1)
    assert list((three / "results").iterdir()) == []


def test_assignments_take_the_course_s_settings_unless_they_have_their_own(term):
    term.set(late_penalty=0.5, timezone="UTC", notation="beta")
    for name, own, score in (("hw1", {}, "2.5"), ("hw2", {"late_penalty": 0.2, "preset": "ap"}, "1.6")):
        hw = term.add(name, due="2020-01-01", **own)
        hw.grade(right_on(hw, "s1", 5 if name == "hw1" else 2) | {"time": "2020-02-01 09:00"})
        assert hw.scores()["s1"] == score
    hw.build(pdf=True)
    assert "Stats" in pages_of(hw / "handout/worksheets.pdf")[0]
    assert (
        "x" not in hw.key()["s1"]["1c"].partition(" + ")[0].partition(" - ")[0][4:]
    )  # a + bx, not the course's


def test_a_fault_in_the_course_s_file_is_placed_there(term):
    term.set(late_penality=0.5)
    assert "course.yaml, line 1: late_penality: unknown key. Did you mean 'late_penalty'?" in refusal(
        term.add, "hw1"
    )


def test_a_problem_is_found_in_the_course_s_folder(term):
    (term / "problems").mkdir()
    (term / "problems/own.yaml").write_text(
        yaml.safe_dump({"data": BUILDINGS, "parts": ["slope"]}), encoding="utf-8"
    )
    for name, reference in (("hw1", "problems/own.yaml"), ("hw2", "../problems/own.yaml")):
        assert term.add(name, problems=[reference]).key()["s1"] == {"1a": "0.065"}


def test_a_corrected_id_and_a_merge_hold_in_every_assignment(three):
    (three / "roster.csv").write_text(
        "student,name,email\nz9,Ann Ash,ann@example.edu\ns2,Ben Birch,\ns3,Cy Cedar,\n"
    )
    three.hw1.build()
    three.hw1.override(student="s3", merge="s2")
    assert three.percents() == {"z9": "66.67", "s3": "50"}
    three.hw10.override(undo_number=1)
    assert three.percents() == {"z9": "66.67", "s2": "50", "s3": ""}


def test_a_renamed_folder_keeps_its_work(three):
    three.set(weights={"hw2": 3})
    (three / "hw2").rename(three / "week2")
    assert three.percents()["s2"] == "55"
    assert grader.build(three / "week2", pdf=False).new == []


def test_a_folder_copied_with_its_seed_gets_other_numbers(three):
    (three / "again").mkdir()
    shutil.copy(three / "hw1/assignment.yaml", three / "again")
    grader.build(three / "again", pdf=False)
    before, after = (
        {(r["student"], r["x"], r["y"]) for r in rows_of(three / f"{name}/instructor/data.csv")}
        for name in ("hw1", "again")
    )
    assert len(before & after) < len(before) / 2
    assert list(three.gradebook()["s1"])[2:4] == ["Hw1 (again)", "Hw1 (hw1)"]


def test_a_folder_with_a_record_of_its_own_stays_apart(term):
    lone = pinned_folder(term.path)
    grader.grade(lone, pdf=False)
    assert list(term.gradebook()) == []
    grader.gradebook(lone)
    assert len(rows_of(lone / "results/course-gradebook.csv")) == len(rows_of(lone / "results/gradebook.csv"))


CANVAS = (
    "Student,ID,SIS User ID,Hw1 (101),Essay (7),Hw2 (102),Third (9)\r\n"
    "    Points Possible,,,10,3,5,50\r\n"
    '"Ash, Ann",11,s1,,2,,\r\n'
    '"Birch, Ben",12,s2,,3,,\r\n'
)


def test_fill_on_a_course_fills_every_column_in_one_file(three):
    (export := three / "canvas.csv").write_bytes(CANVAS.encode())
    outcome = grader.fill(three.path, export)
    assert "hw10: no one column has its title" in outcome.notes[0]
    expected = CANVAS.replace("s1,,2,,", "s1,10,2,1,").replace("s2,,3,,", "s2,4,3,3,")
    assert (three / "results/upload-canvas.csv").read_bytes() == expected.encode()
    grader.fill(three / "hw10", export, into="Third")
    grader.fill(three.path, export)
    assert "s1,10,2,1,40" in (three / "results/upload-canvas.csv").read_text(encoding="utf-8")


def test_two_assignments_never_go_into_one_column(three):
    three.hw2.assign(title="Hw1")
    (export := three / "canvas.csv").write_bytes(CANVAS.encode())
    assert "would both go under 'Hw1 (101)'" in refusal(grader.fill, three.path, export)
    assert not (three / "results").exists()


def test_a_copy_for_a_new_term_has_new_numbers_and_no_students_or_dates(three, tmp_path):
    (three / "problems").mkdir()
    (three / "problems/own.yaml").write_text(
        "data: {x: [1, 2, 3], y: [2, 4, 7]}\nparts: [slope]\n", encoding="utf-8"
    )
    three.add("own", problems=["problems/own.yaml"], extensions={"s1": "2030-01-01"}, **PAST)
    three.set(weights={"hw1": 3})
    grader.init(new := tmp_path / "spring", course=True, reuse=three.path)
    settings = yaml.safe_load((new / "own/assignment.yaml").read_text(encoding="utf-8"))
    assert {"due", "extensions"}.isdisjoint(settings)
    assert settings["seed"] != "own"
    assert not (new / "record.sqlite").exists()
    assert not (new / "own/problems").exists()
    assert "hw1: 3" in (new / "course.yaml").read_text(encoding="utf-8")
    grader.build(new / "own", pdf=False)
    assert rows_of(new / "own/instructor/key.csv")[0]["answer"] == "2.500"


def test_a_backup_restores_every_score_and_sheet(three, tmp_path):
    three.hw1.build(pdf=True)
    grader.backup(three.path, tmp_path / "term.zip")
    grader.restore(tmp_path / "term.zip", new := tmp_path / "elsewhere")
    grader.gradebook(new)
    assert rows_of(new / "results/gradebook.csv") == list(three.gradebook().values())
    assert grader.build(new / "hw1").new == []
    assert pages_of(new / "hw1/handout/worksheets.pdf") == pages_of(three / "hw1/handout/worksheets.pdf")


def test_restoring_over_a_course_needs_asking_and_can_itself_be_undone(three):
    (first,) = grader.backup(three.path).written
    three.hw2.override(student="s1", adjust=4)
    assert "holds other work" in refusal(grader.restore, first, three.path)
    (kept,) = grader.restore(first, three.path, replace=True).written
    assert three.gradebook()["s1"]["Hw2"] == "1"
    grader.restore(kept, three.path, replace=True)
    assert three.gradebook()["s1"]["Hw2"] == "5"


def test_a_link_that_was_replaced_stays_dead_after_a_restore(three):
    three.set(web={"address": "https://stats.example.edu"})

    def link():
        three.hw1.build()
        return rows_of(three / "instructor/links.csv")[0]["link"]

    old, (backup,) = link(), grader.backup(three.path).written
    three.hw1.override(student="s1", new_link=True)
    new = link()
    grader.restore(backup, three.path, replace=True)
    assert link() == new != old


def test_a_damaged_record_is_set_aside_by_a_restore(three):
    (first,) = grader.backup(three.path).written
    (three / "record.sqlite").write_bytes(b"not a record" * 100)
    grader.restore(first, three.path, replace=True)
    assert three.gradebook()["s1"]["Hw1"] == "5"
    assert [path.read_bytes()[:12] for path in (three / "backups").rglob("record.sqlite")] == [
        b"not a record"
    ]


@pytest.mark.parametrize("damage", ["text", "cut short", "other zip", "bad record"])
def test_a_bad_backup_changes_nothing(three, tmp_path, damage):
    (good,), bad = grader.backup(three.path).written, tmp_path / "bad.zip"
    bad.write_bytes(good.read_bytes()[:2000] if damage == "cut short" else b"student,name\n")
    if damage in ("other zip", "bad record"):
        with zipfile.ZipFile(bad, "w") as archive:
            archive.writestr("course.yaml", "title: Other")
            archive.writestr("record.sqlite" if damage == "bad record" else "notes.txt", "words" * 100)
    refusal(grader.restore, bad, three.path, replace=True)
    refusal(grader.restore, bad, tmp_path / "new")
    assert three.gradebook()["s1"]["Hw1"] == "5"
    assert not (tmp_path / "new").exists()


def height_of_story(path):
    text = pypdfium2.PdfDocument(path.read_bytes())[0].get_textpage()
    _, bottom, _, top = text.get_charbox(text.search("planner").get_next()[0])
    return top - bottom


def test_large_print_is_a_second_copy_of_one_student_s_sheet(term):
    hw = term.add("hw1")
    hw.override(student="s2", large_print=True)
    hw.build(pdf=True)
    assert all("Ben Birch" in page for page in pages_of(hw / "handout/large-print.pdf") if page.strip())
    large, ordinary = (height_of_story(hw / f"handout/{name}.pdf") for name in ("large-print", "worksheets"))
    assert large / ordinary == pytest.approx(18 / 10.5, rel=0.02)
    hw.override(undo_number=1)
    hw.build(pdf=True)
    assert not (hw / "handout/large-print.pdf").exists()


def test_a_dropped_part_is_not_in_the_report_s_statistics(built):
    built.hand_in("s1", "s2")
    built.override(part="1a", drop=True)
    report = (built / "results/report.html").read_text(encoding="utf-8")
    statistics = report.partition('id="parts"')[2].partition("</section>")[0]
    assert "<td>1b</td>" in statistics
    assert "<td>1a</td>" not in statistics


def scores_by_title(term, student="s1"):
    return {
        title: score for title, score in term.gradebook()[student].items() if title.startswith(("Hw", "New"))
    }


@pytest.mark.parametrize(
    "renames",
    [
        [("hw2", "hw3"), ("hw1", "hw2")],
        [("hw1", "spare"), ("hw2", "hw1"), ("spare", "hw2")],
        [("hw1", "HW1")],
    ],
)
def test_renumbered_folders_keep_their_own_work(three, renames):
    for old, new in renames:
        (three / old).rename(three / new)
    assert scores_by_title(three) == {"Hw1": "5", "Hw2": "1", "Hw10": "4"}


def test_a_new_assignment_in_a_renamed_one_s_place_starts_empty(three):
    (three / "hw2").rename(three / "hw3")
    three.add("hw2", seed=99, title="New")
    assert scores_by_title(three) == {"Hw1": "5", "New": "", "Hw2": "1", "Hw10": "4"}


def test_a_folder_that_takes_a_deleted_one_s_name_brings_its_own_work(three):
    shutil.rmtree(three / "hw2")
    (three / "hw10").rename(three / "hw2")
    assert scores_by_title(three) == {"Hw1": "5", "Hw10": "4"}


def test_weights_that_renumbering_has_left_unclear_are_refused(three):
    three.set(weights={"hw1": 1, "hw2": 3})
    (three / "hw2").rename(three / "hw3")
    (three / "hw1").rename(three / "hw2")
    assert "hw1" in refusal(grader.gradebook, three.path)


def test_a_restore_that_cannot_move_a_file_changes_nothing(three, monkeypatch):
    (first,) = grader.backup(three.path).written
    three.hw2.override(student="s1", adjust=4)
    rename, moved = Path.rename, []

    def busy_at_the_third(path, target):
        moved.append(path)
        if len(moved) == 3:
            raise PermissionError
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", busy_at_the_third)
    assert "open in another program" in refusal(grader.restore, first, three.path, replace=True)
    assert scores_by_title(three) == {"Hw1": "5", "Hw2": "5", "Hw10": "4"}


def test_a_restore_keeps_the_instructor_s_own_files_in_its_backup(three):
    three.hw1.build(pdf=True)
    (first,) = grader.backup(three.path).written
    own = ["hw1/instructor/notes.pdf", "hw1/uploads/scans.pdf"]
    for name in own:
        (three / name).parent.mkdir(exist_ok=True)
        (three / name).write_bytes(b"mine")
    (kept,) = grader.restore(first, three.path, replace=True).written
    assert [name for name in zipfile.ZipFile(kept).namelist() if name.endswith(".pdf")] == own


def large_class(term):
    (term / "roster.csv").write_text("student\n" + "".join(f"s{n}\n" for n in range(20)), encoding="utf-8")


@pytest.mark.parametrize("meanwhile", ["marks", "builds"])
def test_the_record_can_be_written_to_while_a_class_is_drawn(term, tmp_path, monkeypatch, meanwhile):
    monkeypatch.setattr(database, "WAIT_SECONDS", 1)
    large_class(term)
    old, new, other = term.add("old"), term.add("new", build=False), term.add("other", build=False)
    undisturbed = shutil.copytree(term.path, tmp_path / "twin") / "new"
    interruptions = [other.build if meanwhile == "builds" else lambda: old.hand_in("s1")]

    def progress(items, total, description):
        if description == "Drawing" and interruptions:
            interruptions.pop()()
        return items

    assert len(new.build(progress=progress).new) == 20
    grader.build(undisturbed, pdf=False)
    assert not interruptions
    assert rows_of(new / "instructor/key.csv") == rows_of(undisturbed / "instructor/key.csv")


def test_a_class_that_cannot_all_be_drawn_records_nothing(term):
    large_class(term)
    hw = term.add("hw1", build=False)

    def stopped(items, total, description):
        if description == "Drawing":
            raise KeyboardInterrupt
        return items

    with pytest.raises(KeyboardInterrupt):
        hw.build(progress=stopped)
    hw.assign(seed=2)  # which would need a reissue
    assert len(hw.build().new) == 20


def test_printing_waits_while_answers_keep_coming(three, monkeypatch):
    rush, waits = ["1", "2", "3"], []

    def answer():
        if rush:
            three.hw2.override(student="s1", adjust=rush.pop())

    def progress(items, total, description):
        answer()
        return items

    monkeypatch.setattr(pacing.time, "sleep", lambda seconds: (waits.append(seconds), answer()))
    three.hw1.build(pdf=True, progress=progress)
    assert waits == [pacing.LULL] * 3


def test_a_folder_reached_by_another_spelling_is_the_same_assignment(three):
    """A link stands in for a disk that takes HW2 for hw2."""
    if not (three / "HW2").exists():
        (three / "HW2").symlink_to("hw2")
    with open_course(Course(three.path)) as record, pytest.MonkeyPatch.context() as patch:
        patch.setattr(Course, "folders", lambda course: [three / name for name in ("hw1", "hw2", "hw10")])
        keys = [assignment_in(record.connection, Course(three.path), name, True) for name in ("hw2", "HW2")]
    assert keys[0] == keys[1]
