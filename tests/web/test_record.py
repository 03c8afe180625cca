"""The rules of the record, through the pages."""

import re
import shutil
import sys
from datetime import UTC, datetime, timedelta

import pytest

import grader
from tests.support import BUILDINGS, only, write_rows
from tests.web.conftest import hidden_fields


def opened(pages, student):
    """A tab on the student's page, as a function that sends answers from it."""
    link = pages.links[student]
    fields = hidden_fields(pages.read(student), link[link.index("/s/") :])
    return lambda answers: pages.student.post(link, data=fields | answers)


def typed(course, student="s1"):
    course.grade()
    return [row["typed"] for row in course.marks(student).values()][:2]


def test_emptying_a_box_clears_only_an_answer_that_the_page_showed(built, open_pages):
    built.assign(web={"attempts": 5})
    pages = open_pages(built)
    stale = opened(pages, "s1")
    opened(pages, "s1")({"1a": "1", "1b": ""})
    stale({"1a": "", "1b": "2"})
    assert typed(built) == ["1", "2"]
    opened(pages, "s1")({"1a": "", "1b": "2"})
    assert typed(built) == ["", "2"]


def test_saved_answers_are_still_on_the_page_after_a_reissue(course, open_pages):
    course.assign(problems=["building-stories", "coaster-speed"])
    course.build()
    pages, first = open_pages(course), only(course.key()["s1"], "1")
    pages.send("s1", first)
    course.assign(problems=["building-stories", {"use": "coaster-speed", "round": 4}])
    course.build(reissue=True)
    assert f'value="{first["1a"]}"' in pages.read("s1")
    pages.send("s1", only(course.key()["s1"], "2"))
    course.grade()
    assert course.scores()["s1"] == "10"


@pytest.mark.parametrize(
    ("path", "minutes", "is_held"), [("", 1, True), ("", -5, False), ("/practice/1", 1, False)]
)
def test_a_form_sent_after_the_solutions_were_seen_is_held(built, open_pages, path, minutes, is_held):
    built.assign(due="2020-01-01", timezone="UTC")
    open_pages(built).read("s1", path)
    sent = datetime.now(UTC) + timedelta(minutes=minutes)
    built.grade({"Timestamp": f"{sent:%Y-%m-%d %H:%M:%S}", "student": "s1", **built.key()["s1"]})
    assert built.scores()["s1"] == ("" if is_held else "5")


def test_paper_typed_in_after_the_solutions_were_seen_counts(built, open_pages):
    built.assign(due="2020-01-01", timezone="UTC")
    open_pages(built).read("s1")
    write_rows(built / "instructor/responses.csv", [{"student": "s1", **built.key()["s1"]}])
    built.grade()
    assert built.scores()["s1"] == "5"


def test_fixed_solutions_wait_for_the_last_classmate_to_finish(course, open_pages):
    course.own_problem(data=BUILDINGS, parts=["slope"])
    course.assign(web={"attempts": 1, "solutions": "when-finished"})
    course.build()
    pages, shown = open_pages(course), []
    for student in ("s1", "s2", "s3"):
        pages.send(student, {"1a": "9"})
        shown.append("0.065" in pages.read("s1"))
    assert shown == [False, False, True]
    grader.retake(course.path, "s2", pdf=False)
    assert "0.065" not in pages.read("s1")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file be replaced")
def test_a_record_replaced_under_the_server_is_the_one_written_to(built, open_pages):
    pages = open_pages(built)
    pages.read("s1")
    shutil.copy(built / "record.sqlite", built / "synced").replace(built / "record.sqlite")
    assert pages.send("s1", {"1a": "1"}).status_code == 303
    assert typed(built) == ["1", ""]


def test_a_box_left_alone_in_a_stale_tab_does_not_undo_a_correction(built, open_pages):
    built.assign(web={"attempts": 5})
    pages = open_pages(built)
    opened(pages, "s1")({"1a": "1"})
    stale = opened(pages, "s1")
    opened(pages, "s1")({"1a": "2"})
    stale({"1a": "1", "1b": "3"})
    assert typed(built) == ["2", "3"]


def test_the_only_answer_can_be_cleared_but_an_empty_page_is_no_attempt(built, open_pages):
    pages = open_pages(built)
    assert opened(pages, "s1")({"1a": ""}).status_code == 422
    opened(pages, "s1")({"1a": "1"})
    assert opened(pages, "s1")({"1a": ""}).status_code == 303
    assert typed(built) == ["", ""]


def boxes_on(page):
    return re.findall(r'<input id="box-\w+" name="\w+" value="(.*?)"', page)


def test_typing_for_a_replaced_sheet_follows_its_parts_and_never_lands_on_other_numbers(course, open_pages):
    course.assign(problems=[{"use": "building-stories", "parts": ["slope", "intercept"]}])
    course.build()
    send = opened(open_pages(course), "s1")
    course.assign(problems=[{"use": "building-stories", "parts": ["intercept", "slope"]}])
    course.build(reissue=True)
    assert boxes_on(send({"1a": "0.1", "1b": "-20"}).text) == ["-20", "0.1"]
    grader.retake(course.path, "s1", pdf=False)
    assert boxes_on(send({"1a": "0.1", "1b": "-20"}).text) == ["", ""]


def test_a_reissue_opens_only_the_new_problem_to_a_student_who_had_finished(built, open_pages):
    built.assign(web={"attempts": 1, "solutions": "when-finished"})
    pages = open_pages(built)
    pages.send("s1", {"1a": "7777"})
    assert "Answer:" in pages.read("s1")
    built.assign(problems=["building-stories", "coaster-speed"])
    built.build(reissue=True)
    assert "Answer:" not in pages.read("s1")
    assert pages.send("s1", built.key()["s1"]).status_code == 303
    built.grade()
    assert built.scores()["s1"] == "5"


def test_a_record_overwritten_in_place_under_the_server_is_read_afresh(built, open_pages):
    pages = open_pages(built)
    before = (built / "record.sqlite").read_bytes()
    pages.send("s1", {"1a": "1"})
    (built / "record.sqlite").write_bytes(before)
    pages.send("s1", {"1b": "2"})
    assert typed(built) == ["", "2"]
