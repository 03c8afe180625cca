"""A person is permanent."""

import shutil

import pytest

import grader
from tests.support import CLASS, refusal, rows_of

HEADER = "student,name,email\n"
ANN = "10243,Ann Ash,ann@example.edu"


def with_ann(course, line, header=HEADER, **options):
    course.write("roster.csv", f"{header}{line}\n20000,Ben Birch,ben@example.edu\n")
    return course.build(**options)


@pytest.mark.parametrize(
    ("before", "after", "goes_by"),
    [
        (ANN, "77777,Ann Ash,ann@example.edu", "77777"),
        (ANN, "10243,Ann Oak,ann@example.edu", "10243"),
        (ANN, "10243,Ann Ash,a.ash@example.com", "10243"),
        (ANN, ",Ann Oak,ANN@example.edu", "10243"),
        (ANN, ',"Ash, Ann",', "10243"),
        ("10243,Ann Ash,", "10234,Ann Ash,", "10234"),
        ("10243,Ann Ahs,", "10243,Ann Ash,", "10243"),
        ("10243,Ann Ash,", "10243,Ann Marie Ash,", "10243"),
        ("10243,Ann Ash,", ",Ann Ash,ann@example.edu", "10243"),
        (",Ann Ash,", "10243,Ann Ash,", "10243"),
        ("Ann Ash,,", "10243,Ann Ash,", "10243"),
    ],
)
def test_the_same_person_keeps_their_numbers_and_work(course, before, after, goes_by):
    (first, _) = with_ann(course, before).codes
    key = course.key()[first]
    course.hand_in(first)
    assert with_ann(course, after).new == []
    assert course.key()[goes_by] == key
    course.grade()
    assert course.scores() == {goes_by: "5", "20000": ""}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("10243,Ann Ash,", "10243,Zoe Zane,"),
        ("10243,Ann Ash,", "10243,Bob Ash,"),
        ("10243,Ann Ash,", "77777,Ann Ash,"),
        (ANN, "77777,Ann Ash,other@example.edu"),
        (ANN, "77777,Zoe Zane,ann@example.edu"),
        (",Ann Ahs,", ",Ann Ash,"),
        ("10243,,", "10234,,"),
    ],
)
@pytest.mark.parametrize("answer", ["same", "different"])
def test_an_unclear_line_stops_the_build_until_it_is_answered(course, before, after, answer):
    with_ann(course, before)
    key = course.key()
    assert "not clear who is who" in refusal(with_ann, course, after)
    assert course.key() == key
    who = after.strip(",").partition(",")[0]
    assert with_ann(course, after, **{answer: [who]}).new == ([] if answer == "same" else [who])
    assert with_ann(course, after, **{answer: [who]}).new == []
    assert with_ann(course, after).new == []


def test_an_id_under_another_name_and_address_is_another_person(course):
    course.assign(web={"address": "https://stats.example.edu"})
    with_ann(course, ANN)
    link = rows_of(course / "instructor/links.csv")[0]["link"]
    course.hand_in("10243")
    assert with_ann(course, "10243,Zoe Zane,zoe@example.edu").new == ["10243"]
    course.grade()
    assert course.scores() == {"10243": "", "20000": "", "10243 (former)": "5"}
    assert rows_of(course / "instructor/links.csv")[0]["link"] != link


def test_the_id_on_a_printed_sheet_still_matches_once_it_has_been_corrected(course):
    with_ann(course, ANN)
    with_ann(course, "77777,Ann Ash,ann@example.edu")
    course.grade({"student": "10243", **course.key()["77777"]})
    assert course.scores()["77777"] == "5"


def test_swapped_ids_follow_their_people_and_a_row_under_the_old_one_is_held(two):
    before = two.key()
    two.write("roster.csv", CLASS.replace("s1", "sX").replace("s2", "s1").replace("sX", "s2"))
    assert two.build().new == []
    assert two.key()["s2"] == before["s1"]
    (held,) = two.grade({"student": "s1", **before["s1"]}).results.held
    assert "fit the numbers of Ann Ash (s2)" in held.reason


def test_a_namesake_who_joins_is_a_new_person(two):
    two.write("roster.csv", CLASS + "s4,Ann Ash,ann2@example.edu\n")
    assert two.build().new == ["s4"]


def test_someone_who_comes_back_has_their_own_sheet(two):
    key = two.key()
    two.enrol(("s1", "Ann Ash"))
    two.build()
    two.write("roster.csv", CLASS)
    assert two.build().new == []
    assert two.key() == key


def test_the_real_class_replaces_the_sample_without_a_question(tmp_path):
    grader.init(tmp_path / "hw")
    grader.build(tmp_path / "hw", pdf=False)
    (tmp_path / "hw/roster.csv").write_text("student,name\ns001,Ann Ash\n", encoding="utf-8")
    assert grader.build(tmp_path / "hw", pdf=False).new == ["s001"]


def test_merging_two_people_joins_their_work_and_can_be_undone(two):
    first = two.key()["s1"]
    two.hand_in("s1")
    two.write("roster.csv", CLASS.replace("s1,Ann Ash,ann@", "s9,Annie Oak,annie@"))
    two.build()
    two.grade()
    before = two.scores()
    two.override(student="s9", merge="s1")
    assert two.scores() == {"s9": "10", "s2": "", "s3": ""}
    assert two.build().new == []
    assert two.key()["s9"] == first
    two.override(undo_number=1)
    assert two.scores() == before


def test_the_roster_s_mapping_is_remembered(course):
    course.write("roster.csv", "Matrikel,Name\n1001,Ann Ash\n")
    course.build(columns={"Matrikel": "student"})
    course.write("roster.csv", "Matrikel,Name\n1001,Ann Ash\n1002,Ben Birch\n")
    assert course.build().new == ["1002"]


def test_a_copied_folder_reads_its_own_roster(course, tmp_path):
    (course / "roster.csv").rename(course / "class.csv")
    course.build(roster=course / "class.csv")
    copy = shutil.copytree(course.path, tmp_path / "spring")
    (copy / "class.csv").write_text("student,name\nt1,Zoe Zane\n", encoding="utf-8")
    assert grader.build(copy, pdf=False).new == ["t1"]


@pytest.mark.parametrize("told", [{"same": ["all"]}, {"same": ["2=1", "3=2", "4=3"], "different": ["1"]}])
def test_a_renumbered_roster_keeps_everyone_s_work_however_often_it_is_answered(course, told):
    names = ["Ann Ash", "Ben Birch", "Cy Cedar"]
    course.enrol(*zip("123", names, strict=True))
    course.build()
    course.hand_in("1")
    course.enrol(*zip("1234", ["Aaron New", *names], strict=True))
    assert '--same "2=1"' in refusal(course.build)
    assert course.build(**told).new == ["1"]
    assert course.build(**told).new == []
    course.grade()
    assert course.scores() == {"1": "", "2": "5", "3": "", "4": ""}


def test_undoing_a_merge_gives_each_the_work_that_came_meanwhile(two):
    key = two.key()
    two.hand_in("s1")
    two.override(student="s1", merge="s2")
    two.grade({"email": "ben@example.edu", **key["s2"], "1a": ""})
    grader.undo(two.path, [1])
    assert two.key() == key
    two.grade()
    assert two.scores() == {"s1": "10", "s2": "9", "s3": ""}


def test_an_excusal_in_the_file_stays_with_its_person_when_ids_are_swapped(two):
    two.assign(excused=["s1"])
    two.grade()
    two.write("roster.csv", CLASS.replace("s1", "sX").replace("s2", "s1").replace("sX", "s2"))
    assert any("'s1' still means Ann Ash (s2)" in note for note in two.build().notes)
    two.grade()
    assert two.statuses() == {"s2": "excused", "s1": "missing", "s3": "missing"}
