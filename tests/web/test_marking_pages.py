"""Collecting and marking work on the instructor's pages."""

import pytest

import grader
from benchmarks.handwriting import blank_pages, save_pdf
from tests.support import right_on, write_rows
from tests.web.visitor import Instructor, upload


def keyed(pages, name, answers):
    return pages.at("key-in").press("Go on", {"student": name}).press("Save", answers)


def sent(pages, text, button="Upload and mark"):
    return pages.at().press(button, {"responses": upload(text, "form.csv")})


def score(course, student="s1"):
    course.grade()
    return course.scores().get(student)


def test_key_in_shows_earlier_answers_and_the_score(built, open_pages):
    pages, key = open_pages(built), built.key()["s1"]
    assert (
        "Ann Ash has 1 of 5" in keyed(pages, "Ann Ash", {"1a": key["1a"], "1b": "9999", "1c": "y = 9x"}).said
    )
    tab = pages.at("key-in").follow("Edit the answers of Ann Ash")
    assert tab.value("1b") == "9999"
    assert "They have 1 of 5" in tab.words()
    for _ in range(2):
        assert "Ann Ash has 2 of 5" in tab.press("Save", {"1b": key["1b"], "1c": ""}).said
    assert len(grader.submissions(built.path, "s1")) == 2
    assert tab.reloaded().value("1c") == ""
    assert "at least one answer" in keyed(pages, "Ben Birch", {}).refusal


def test_key_in_never_overwrites_an_answer_that_came_meanwhile(built, open_pages):
    pages = open_pages(built)
    tab = pages.at("key-in/1")
    pages.send("s1", {"1a": "1", "1b": "2"})
    refused = tab.press("Save", {"1a": "3", "1d": "4"})
    assert "This has become “1”" in refused.words()
    assert refused.value("1d") == "4"
    refused.press("Save")
    assert [tab.reloaded().value(label) for label in ("1a", "1b", "1d")] == ["3", "2", "4"]


def test_paper_keyed_under_the_wrong_student_is_withdrawn_or_moved(built, open_pages):
    pages = open_pages(built)
    keyed(pages, "Ann Ash", built.key()["s3"]).press("Withdraw Ann Ash")
    assert score(built) == ""
    tab = keyed(pages, "Ann Ash", built.key()["s2"]).follow("Wrong student")
    assert "Say which student" in tab.press("Count it as theirs", nth=1).refusal
    assert (
        "Ben Birch, from none to 5" in tab.press("Count it as theirs", {"student": "Ben Birch"}, nth=1).said
    )
    assert score(built) == ""


def test_a_mistyped_name_makes_no_student_unless_that_is_asked_for(course, open_pages):
    course.build(versions=2)
    pages = open_pages(course)
    for typed in ("Ann Ahs", "Ann"):
        assert (
            pages.at("key-in").press("Go on", {"student": typed}).follow("It is Ann Ash").words("h1")
            == "Ann Ash"
        )
    sent(pages, "student,version,1a\nAnn Ashh,A,1\n")
    assert (
        "Nobody in the class is called “Zed”"
        in pages.at().press("Count it as theirs", {"student": "Zed"}).refusal
    )
    assert "assigned to Ann Ash" in pages.at().press("It is Ann Ash's").said
    tab = pages.at("key-in").press("Go on", {"student": "Zoe Zane"}).follow("Add Zoe Zane")
    assert score(course, "Zoe Zane") is None
    assert "Say which version" in tab.press("Save", course.key()["B"]).refusal
    saved = tab.press("Save", {"version": "B", **course.key()["B"]})
    assert score(course, "Zoe Zane") == "5"
    saved.press("Withdraw Zoe Zane")
    assert score(course, "Zoe Zane") is None
    assert "Zoe" not in pages.open("/c/hw/students").words()


def test_a_form_opened_before_a_restart_is_still_taken(built, open_pages):
    before = open_pages(built)
    tab = before.at("key-in/1")
    tab.instructor = after = Instructor(built.path)
    after.client.set_cookie("grader-", before.client.get_cookie("grader-").value)
    assert "Ann Ash has 5 of 5" in tab.press("Save", built.key()["s1"]).said


@pytest.mark.parametrize(
    ("button", "expected"),
    [("The month: it is January 3, 2027", "5"), ("The day: it is March 1, 2027", "2.5")],
)
def test_the_page_asks_which_comes_first_in_a_date_and_the_rest_works(built, open_pages, button, expected):
    built.grade({"Timestamp": "1/3/2027 10:00", "student": "s1", **built.key()["s1"]})
    built.assign(due="2027-02-01", timezone="UTC", late_penalty=0.5)
    pages = open_pages(built)
    assert "Ben Birch has 5 of 5" in keyed(pages, "Ben Birch", built.key()["s2"]).said
    for tab in (pages.at(), pages.at("review"), pages.open("/c/hw/gradebook")):
        assert tab.status == 200
        assert "yaml" not in tab.words()
    pages.at().press("The day").press("Ask me again")
    assert score(built) == ""
    assert f"Ann Ash, from none to {expected}" in pages.at().press(button).said
    assert score(built) == expected


def test_a_row_held_for_its_time_is_given_one(built, open_pages):
    built.assign(due="2026-03-01", timezone="UTC", late_penalty=0.5)
    built.grade({"Timestamp": "whenever", "student": "s1", **built.key()["s1"]})
    tab = open_pages(built).at()
    assert "Say when" in tab.press("Save the time").refusal
    tab.press("Save the time", {"time": "2026-03-02T10:00"})
    assert score(built) == "2.5"


def test_odd_columns_are_explained_on_a_page_with_the_file_kept(built, open_pages):
    pages, text = open_pages(built), f"Who,Slope\ns1,{built.key()['s1']['1a']}\n"
    tab = sent(pages, text)
    assert tab.refusal.startswith("form.csv: no header row")
    assert "--column" not in tab.words()
    assert "no header row" in tab.press("Mark the answers").refusal
    assert "Marked 1 of 3" in tab.press("Mark the answers", {"column:Who": "id", "column:Slope": "1a"}).said
    assert "Slope" in sent(pages, text, "Say what its columns hold").words()
    assert "Choose a file" in pages.at().press("Upload and mark").refusal


def test_downloads_and_uploads_do_not_read_the_typed_sheet(built, open_pages):
    write_rows(built / "instructor/responses.csv", [{"student": "s1", "1a": "0."}])
    tab = sent(open_pages(built), "student,1a\ns2,1\n")
    assert "s2,Ben Birch,0" in tab.follow("Scores").response.text
    assert grader.submissions(built.path, "s1") == []


def test_a_double_click_gives_one_retake_with_the_extension_beside_it(built, open_pages):
    pages = open_pages(built)
    tab = pages.at("students/1")
    for _ in range(2):
        shown = tab.press(
            "Save, and give a retake", {"extension": "2999-01-02T17:00", "timezone": "Asia/Tokyo"}
        )
    assert [decision.action for decision in grader.decisions(built.path).values()] == ["extension", "retake"]
    assert "due Wed Jan 2, 2999, 17:00 JST" in pages.read("s1")
    assert "Ann Ash missing, has a retake to do" in pages.at().words()
    assert shown.follow("Print it").response.data.startswith(b"%PDF")
    assert "retake that is not handed in" not in shown.press("Take it back").words()


def test_a_stale_page_changes_only_what_was_touched(built, open_pages):
    built.assign(timezone="UTC")
    pages = open_pages(built)
    tab, for_class = pages.at("students/1"), pages.at("decisions")
    tab.press("Save", {"extension": "2999-01-01T17:00"})
    tab.press("Save", {"excused": "on"})
    assert (
        "changed elsewhere, to 2999-01-01 17:00"
        in tab.press("Save", {"extension": "2998-01-01T17:00"}).refusal
    )
    assert "not a date" in tab.reloaded().press("Save", {"extension": "soon"}).refusal
    assert [decision.action for decision in grader.decisions(built.path).values()] == ["extension", "excuse"]
    tab.reloaded().press("Save", {"extension": ""})
    assert "due 2999" not in pages.read("s1")
    built.assign(seed=8)
    built.build(reissue=True)
    assert "have been reissued" in for_class.press("Decide", {"what": "drop"}).refusal


def test_a_mark_is_changed_only_on_the_answer_that_was_shown(built, open_pages):
    pages = open_pages(built)
    pages.send("s1", {"1a": "7"})
    tab = pages.at("students/1")
    assert "give from 0 to that" in tab.press("Change the mark", {"points": "3"}).refusal
    assert "Ann Ash, from 0 to 0.25" in tab.press("Change the mark", {"points": "0.25"}).said
    assert "has changed since" in tab.press("Change the mark", {"points": "1"}).refusal


def test_comments_on_a_reading_and_on_a_dropped_part_reach_the_student(built, open_pages):
    pages = open_pages(built)
    pages.send("s1", {"1a": "steep", "as-typed": "on"})
    tab = pages.at("review")
    assert "cannot be read either" in tab.press("Mark that reading", {"read-as": "very"}).refusal
    settled = tab.press("Mark that reading", {"read-as": "9", "comment": "Use digits."})
    assert "been settled since" in tab.press("Correct").refusal
    decisions = pages.at("decisions")
    assert "Type the further answer" in decisions.press("Decide").refusal
    for _ in range(2):
        listed = decisions.press(
            "Decide", {"part": "1b building-stories", "what": "drop", "comment": "My slip."}
        )
    assert "Use digits." in pages.read("s1")
    assert "does not count. My slip." in pages.read("s2")
    assert "building-stories" not in listed.words()
    listed.press("Undo 1b")
    assert "undone already" in listed.press("Undo 1b").refusal
    assert "steep" in settled.press("Undo the last decision").words()
    assert "no longer the last" in settled.press("Undo the last decision").refusal


def test_feedback_is_offered_only_once_there_is_work_and_only_while_current(built, open_pages):
    pages = open_pages(built)
    assert "once work has come in" in pages.at().words()
    assert pages.at("files/results/feedback.pdf").status == 200
    tab = keyed(pages, "Ann Ash", built.key()["s1"])
    ready = pages.at().press("Make the feedback")
    assert ready.follow("Feedback to hand back").response.data.startswith(b"%PDF")
    overview = pages.at("students/1").press("Adjust", {"points": "1"}).follow("Overview")
    assert "out of date" in ready.follow("Feedback to hand back").said
    pages.at("students/1").press("Replace the adjustment", {"points": ""})
    tab.press("Withdraw")
    assert "No work has come in" in overview.press("Make the feedback").refusal


def test_the_next_step_follows_the_work(course):
    def step():
        return Instructor(course.path).open().words("[aria-current=step]")

    assert Instructor(course.path).open().words("h1") == "Set up Homework 1"
    course.build(pdf=True)
    assert step() == "Hand out"
    course.grade(right_on(course, "s1", 5))
    assert step() == "Collect"
    course.grade({"student": "s2", "1a": "steep"}, right_on(course, "s3", 1))
    assert step() == "Review"
    grader.settle(course.path, grader.review(course.path)[0], credit=0)
    assert step() == "Return"


def test_an_assignment_is_opened_and_hidden_online_and_marked_again(built, open_pages):
    pages = open_pages(built)
    tab = pages.at().press("Hide it online")
    assert pages.send("s1", {"1a": "1"}).status_code == 404
    tab.press("Open it online")
    assert pages.send("s1", {"1a": "1"}).status_code == 303
    assert "No score moved" in pages.at("decisions").press("Mark everything again").said


def test_scans_are_read_confirmed_and_matched(course, open_pages):
    course.build(pdf=True)
    pages, (*_, (_, _, picture)) = open_pages(course), blank_pages(course.path)
    smudged = picture.copy()
    smudged[200, 200] = 0
    scans = save_pdf([picture.astype("uint8"), smudged.astype("uint8")], course / "scan.pdf").read_bytes()
    assert "cannot be opened" in pages.at("paper").press("Read them", {"scans": upload("x", "a.pdf")}).refusal
    tab = pages.at("paper").press("Read them", {"scans": upload(scans, "scan.pdf")})
    assert pages.client.get(tab.html.img["src"]).mimetype == "image/jpeg"
    assert "Confirmed" in tab.press("Confirm all").said
    assert "Say which student" in tab.press("Assign", {"student": ""}).refusal
    assert "Set the page aside" in tab.press("Set aside").said


def test_a_corrected_paper_is_withdrawn_or_moved_whole(built, open_pages):
    pages, key = open_pages(built), built.key()["s2"]
    keyed(pages, "Ann Ash", key | {"1a": "9"})
    tab = keyed(pages, "Ann Ash", {"1a": key["1a"]})
    assert tab.words().count("Withdraw") == 1
    tab.follow("Wrong student").press("Count it as theirs", {"student": "Ben Birch"})
    assert [score(built, student) for student in ("s1", "s2")] == ["", "5"]


def test_another_paper_typed_over_a_student_s_own_does_not_replace_it(built, open_pages):
    pages = open_pages(built)
    keyed(pages, "Ann Ash", built.key()["s1"])
    assert "kept but not marked" in keyed(pages, "Ann Ash", built.key()["s2"]).said
    assert score(built) == "5"


@pytest.mark.parametrize(("as_late", "expected"), [("on", "2.5"), (None, "3")])
def test_a_correction_to_late_work_keeps_its_penalty_unless_that_is_unticked(
    built, open_pages, as_late, expected
):
    built.assign(due="2020-01-01", timezone="UTC", late_penalty=0.5)
    key = built.key()["s1"]
    built.grade({"time": "2020-02-01 09:00", "student": "s1", **key, "1c": "y = 9x"})
    keyed(open_pages(built), "Ann Ash", {"1c": key["1c"], "as-late": as_late})
    assert score(built) == expected
