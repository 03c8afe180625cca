"""The rules of the record, through the pages."""

import io
import re
import shutil
from datetime import UTC, datetime, timedelta

import pytest

import grader
from tests.support import BUILDINGS, only, write_rows
from tests.web.conftest import hidden_fields


def opened(pages, student):
    """A tab on the student's page, as a function that sends answers from it."""
    link = pages.links[student]
    fields = hidden_fields(pages.read(student), link[link.index("/s/") :])
    return lambda answers: pages.client.post(link, data=fields | answers)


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


def test_a_record_replaced_under_the_server_is_the_one_written_to(built, open_pages):
    pages = open_pages(built)
    pages.read("s1")
    shutil.copy(built / "record.sqlite", built / "synced").replace(built / "record.sqlite")
    assert pages.send("s1", {"1a": "1"}).status_code == 303
    assert typed(built) == ["1", ""]


def test_a_replaced_link_stops_working_until_that_is_undone(built, open_pages):
    pages = open_pages(built)
    old = pages.links["s1"]
    pages.act("/override", student="s1", what="new-link")
    new = re.search("<code>(.*?)</code>", pages.teacher.get("/student?id=s1").text)[1]
    assert [pages.client.get(link).status_code for link in (old, new)] == [404, 200]
    pages.act("/override", undo="1")
    assert [pages.client.get(link).status_code for link in (old, new)] == [200, 404]


def test_downloads_and_uploads_do_not_read_the_typed_sheet(built, open_pages):
    write_rows(built / "instructor/responses.csv", [{"student": "s1", "1a": "0."}])
    pages = open_pages(built)
    assert pages.teacher.get("/files/results/gradebook.csv").status_code == 200
    pages.act("/responses", responses=(io.BytesIO(b"student,1a\ns2,1\n"), "form.csv"))
    assert grader.submissions(built.path, "s1") == []


def test_a_second_click_records_nothing_more(built, open_pages):
    pages = open_pages(built)
    retake = hidden_fields(pages.teacher.get("/student?id=s1").text, "/student") | {"retake": ""}
    for _ in range(2):
        pages.act("/student", **retake)
        pages.act("/key-in", student="s2", **{"1a": "1"})
        pages.act("/override", part="1a", what="drop")
    assert [decision.action for decision in grader.decisions(built.path).values()] == ["retake", "drop"]
    assert len(grader.submissions(built.path, "s2")) == 1


def test_an_extension_is_a_decision_in_the_browser_s_zone_and_can_be_taken_away(built, open_pages):
    pages = open_pages(built)
    pages.act("/student", student="s1", extension="2999-01-02T17:00", timezone="Asia/Tokyo")
    assert "due 2999-01-02 17:00 JST" in pages.read("s1")
    pages.act("/student", student="s1", extension="", **{"was-extension": "2999-01-02T17:00"})
    assert "due 2999" not in pages.read("s1")
    assert len(grader.decisions(built.path)) == 2


def test_paper_keyed_in_under_the_wrong_student_can_be_set_aside(built, open_pages):
    pages = open_pages(built)
    pages.act("/key-in", student="s1", **built.key()["s2"])
    assert "Set aside row 1" in pages.teacher.get("/student?id=s1").text
    pages.act("/override", row="1", what="discard")
    assert built.scores()["s1"] == ""


def test_an_uploaded_roster_s_question_can_be_answered_on_the_page(built, open_pages):
    pages, key = open_pages(built), built.key()["s1"]

    def upload(**answers):
        return pages.act("/build", roster=(io.BytesIO(b"student,name\ns1,Ann Oak\n"), "class.csv"), **answers)

    assert "Is Ann Oak (s1) the same person as Ann Ash (s1)?" in upload().text
    assert "0 new" in upload(same="s1").text
    assert built.key()["s1"] == key


def test_a_box_left_alone_in_a_stale_tab_does_not_undo_a_correction(built, open_pages):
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


def test_a_row_held_for_its_date_is_settled_by_its_time_and_not_by_its_owner(built, open_pages):
    built.assign(due="2026-03-01", timezone="UTC", late_penalty=0.5)
    built.grade({"Timestamp": "2/3/2026 10:00", "student": "s1", **built.key()["s1"]})
    assert len(built.override(row=1, student="s1").results.held) == 1
    open_pages(built).submit("/", "/override", time="2026-03-02T10:00")
    assert built.scores()["s1"] == "2.5"


def test_a_stale_page_changes_only_what_was_touched_and_only_for_whom_it_showed(built, open_pages):
    built.assign(timezone="UTC")
    pages = open_pages(built)
    form = hidden_fields(pages.teacher.get("/student?id=s1").text, "/student")
    pages.act("/student", **form, extension="2999-01-01T17:00")
    pages.act("/student", **form, extension="", excused="on")
    assert [decision.action for decision in grader.decisions(built.path).values()] == ["extension", "excuse"]
    built.enrol(("s1", "Zoe Zane"))
    built.build(different=["s1"])
    assert "is another student now" in pages.act("/student", **form, excused="on").text
    form = hidden_fields(pages.teacher.get("/decisions").text, "/override")
    built.assign(seed=8)
    built.build(reissue=True)
    assert "have been reissued" in pages.act("/override", **form, part="1a", what="drop").text


def test_a_refusal_is_worded_for_the_page(built, open_pages):
    upload = (io.BytesIO(b"Who,Slope\ns1,3\n"), "form.csv")
    page = open_pages(built).act("/responses", responses=upload).text
    assert "form.csv: no header row" in page
    assert "each with a line like" in page
    assert "--column" not in page
    assert str(built.path) not in page.partition("no header row")[0][-200:]
