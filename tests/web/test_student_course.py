"""What a student is told of their course, their score and why an assignment is closed."""

import subprocess
import sys
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest

import grader
from benchmarks.handwriting import Pen, blank_pages, fill_in, photocopied, save_pdf
from tests.support import BUILDINGS, right_on, rows_of
from tests.web.visitor import Instructor

PAST = {"due": "2020-01-01", "timezone": "UTC"}
WORDED = [{"use": "building-stories", "parts": ["slope", "direction"]}]
SEND = "Send my answers"


def course_page(term, student=0):
    visitor = Instructor(term.path)
    visitor.client.get("/c/stats/students/links.csv")
    visitor.client = visitor.app.test_client()
    return visitor.open(rows_of(term / "instructor/links.csv")[student]["link"])


def test_the_course_lists_what_is_due_and_the_scores_of_paper_work(term):
    quiz = term.add("quiz")
    quiz.grade(right_on(quiz, "s1", 3))
    term.add("hw1", due="2999-03-02 09:00", timezone="UTC")
    term.add("hw2", due="2999-03-01 17:00", timezone="UTC")
    term.add("hw0", **PAST)
    term.add("exam", web={"open": False})
    assert [entry.get_text(" ").split() for entry in course_page(term).html.select(".listed h3, .score")] == [
        words.split() for words in ("Hw2", "Hw1", "Quiz", "3 of 5 so far", "Hw0", "0 of 5")
    ]
    assert "due Fri Mar 1, 2999, 17:00 UTC" in course_page(term).words()
    assert "3 of 5" not in course_page(term, 1).words()


def test_releasing_shows_a_hidden_quiz_with_the_marks_given_by_hand(term):
    term.add("quiz", web={"open": False}).override(student="s1", part="1a", points="0.5", comment="Nearly.")
    assert "Nothing is open" in course_page(term).words()
    Instructor(term.path).open("/c/stats/a/quiz/").press("Release now")
    tab = course_page(term).follow("Quiz")
    assert "Your score is 0.5 of 5" in tab.said
    assert "Nearly." in tab.words("#part-1a")


def test_neither_the_course_page_nor_practice_uses_up_an_extension(term):
    hw = term.add("hw1", problems=WORDED, **PAST)
    hw.grade({"student": "s1", "1a": "9"})
    practice = course_page(term).follow("Heights and stories").press("Check")
    assert len(practice.html.select(".part")) == 1
    assert len(practice.instructor.open(practice.address + "?words=yes").html.select(".part")) == 1
    hw.assign(extensions={"s1": "2999-01-01"})
    assert "Attempt 1 is saved" in course_page(term).follow("Hw1").press(SEND, {"1a": "8"}).said


def test_someone_who_saw_the_solutions_is_told_why_more_time_is_no_use(term):
    hw = term.add("hw1", problems=WORDED, **PAST)
    assert len(course_page(term).follow("Hw1").follow("Practice").html.select(".part")) == 2
    hw.assign(extensions={"s1": "2999-01-01"})
    tab = course_page(term).follow("Hw1")
    assert "You have seen the solutions" in tab.said
    assert "2999" not in tab.words()


def test_practice_is_offered_only_on_mistakes_that_have_been_shown(term):
    term.add("hw1", problems=WORDED, web={"marks": "when-finished"})
    tab = course_page(term).follow("Hw1").press(SEND, {"1a": "9"})
    assert "Practice" not in course_page(term).words()
    assert not course_page(term).html.select(".score")
    tab.press("Send and finish").press("Yes, finish now")
    assert "Practice what you missed" in course_page(term).words()


def test_a_named_mistake_s_lesson_stands_beside_its_practice(term):
    hw = term.add("hw1", problems=[{"use": "building-stories", "parts": ["intercept"]}], **PAST)
    xs, ys = ([float(row[axis]) for row in hw.data()["s1"]] for axis in (1, 2))
    hw.grade({"student": "s1", "1a": f"{2 * sum(ys) / len(xs) - float(hw.key()['s1']['1a']):.3f}"})
    assert "You added where" in course_page(term).words()


def test_a_send_never_erases_an_answer_that_its_page_did_not_show(term):
    hw = term.add("hw1", timezone="UTC")
    key = hw.key()["s1"]
    tab = course_page(term).follow("Hw1").press(SEND, {"1a": key["1a"]})
    hw.grade({"student": "s1", "time": "2020-01-01 10:00", "1b": key["1b"]})
    tab.press(SEND, {"1c": key["1c"]})
    assert term.gradebook()["s1"]["Hw1"] == "3"


@pytest.mark.parametrize("button", [SEND, "Send and finish"])
def test_an_answer_that_has_been_replaced_is_never_said_to_be_saved(term, button):
    term.add("hw1")
    tab = course_page(term).follow("Hw1").press(SEND, {"1a": "1"})
    tab.press(SEND, {"1a": "9"})
    asked = tab.press(button)
    assert (asked.value("1a"), "You typed “1” here" in asked.words()) == ("9", True)


def test_typing_in_a_problem_that_has_closed_meanwhile_is_shown_as_not_sent(term):
    hw = term.add("hw1", keep="first", problems=["building-stories", "coaster-speed"])
    tab = course_page(term).follow("Hw1")
    hw.grade({"student": "s1", "1a": "1"})
    asked = tab.press(SEND, {"1b": "77", "2a": "5"})
    assert (asked.value("2a"), "You typed “77” here, which was not sent" in asked.words()) == ("5", True)


@pytest.mark.parametrize("web", [{"solutions": "when-released"}, {"marks": "with-solutions"}])
def test_no_hint_states_an_answer_before_the_solutions_are_shown(term, web):
    term.add("hw1", web=web, **PAST).grade({"student": "s1", "1d": "40", "1e": "40"})
    assert "not meaningful" not in course_page(term).words()
    assert bool(course_page(term).html.select(".score")) == ("marks" not in web)


def test_the_course_page_gives_no_answer_away_while_more_time_could_be_given(term):
    hw = term.add("hw1", **PAST)
    hw.grade({"student": "s1", "1d": "40", "1e": "40"})
    assert "not meaningful" not in course_page(term).words()
    course_page(term).follow("Hw1")
    assert "not meaningful" in course_page(term).words()


def test_a_retake_asks_before_it_replaces_a_score(term):
    hw = term.add("hw1")
    hw.hand_in("s1")
    grader.retake(hw.path, "s1", pdf=False)
    tab = course_page(term).follow("Hw1")
    assert "5 of 5. This score is for work on your earlier sheet" in tab.said.replace(" .", ".")
    assert "take the place of your earlier sheet's" in tab.press(SEND, {"1a": "1"}).words(".confirm")
    assert term.gradebook()["s1"]["Hw1"] == "5"


def test_changing_an_answer_asks_before_it_gives_up_the_instructor_s_mark(term):
    hw = term.add("hw1")
    hw.grade({"student": "s1", "1b": "3"})
    hw.override(student="s1", part="1b", points="1")
    assert "Changing 1b gives up" in course_page(term).follow("Hw1").press(SEND, {"1b": "4"}).words(
        ".confirm"
    )


def test_a_student_can_finish_with_one_attempt_left_and_nothing_changed(term):
    term.add("hw1", web={"attempts": 2})
    tab = course_page(term).follow("Hw1").press(SEND, {"1a": "1"})
    assert "Look again at 1a" in tab.said
    assert "Your score is 0 of 5" in tab.press("Send and finish").press("Yes").said


def test_sending_nothing_new_after_the_deadline_does_not_show_the_solutions(term):
    hw = term.add("hw1")
    tab = course_page(term).follow("Hw1").press(SEND, {"1a": "1"})
    hw.assign(**PAST)
    assert "Answer:" not in tab.press(SEND).words()


def test_a_kept_best_score_is_explained(term):
    key = term.add("hw1", keep="best", problems=WORDED, web={"attempts": 2}).key()["s1"]
    tab = course_page(term).follow("Hw1").press(SEND, key)
    assert "score" not in tab.said
    tab = tab.press(SEND, {"1a": "9"})
    assert "Your score is 2 of 2" in tab.said
    assert (
        "Your best attempt counts. The answers shown are your latest, which would score 1 of 2." in tab.said
    )
    assert f"In the attempt that counts this was “{key['1a']}”, for 1 of 1" in tab.words("#part-1a")


def test_a_score_that_awaits_review_says_so(term):
    key = term.add("hw1", problems=WORDED).key()["s1"]
    tab = course_page(term).follow("Hw1").press(SEND, key | {"1a": "3 or 4"})
    tab = tab.press("Send and finish", {"as-typed": "on"}).press("Yes, finish now")
    assert "Your score so far is 1 of 2" in tab.said
    assert "your score may rise" in tab.said


def test_the_last_attempt_asks_first_only_if_something_is_blank(term):
    key = term.add("hw1", problems=WORDED, web={"attempts": 1}).key()["s1"]
    asked = course_page(term).follow("Hw1").press(SEND, {"1a": "1"})
    assert "1 of 2 is blank: 1b" in asked.words(".confirm")
    assert "1 of 2 is blank: 1a" in asked.press("Yes", {"1a": "", "1b": "A"}).words(".confirm")
    assert "Your answers are in" in asked.press(SEND, key).said


def test_a_choice_handed_in_as_words_is_ticked_and_stays_on_time(term):
    hw = term.add("hw1", problems=WORDED, late_penalty=0.5, web={"late_days": 9}, timezone="UTC")
    key = hw.key()["s1"]
    hw.grade({"student": "s1", "time": "2020-01-01 10:00", "1b": f"({key['1b'].lower()})"})
    hw.assign(due=f"{datetime.now(UTC) - timedelta(days=1):%Y-%m-%d %H:%M}")
    tab = course_page(term).follow("Hw1")
    assert tab.value("1b") == key["1b"]
    asked = tab.press(SEND, {"1a": key["1a"]})
    assert "new answers (1a) lose 50%" in asked.words(".confirm")
    assert "Late answers (1a) lose 50%" in asked.press("Yes").said
    assert term.gradebook()["s1"]["Hw1"] == "1.5"


def test_where_the_first_answers_count_paper_closes_the_page(term):
    term.add("hw1", keep="first").grade({"student": "s1", "1a": "1"})
    assert "Only your first answers count" in course_page(term).follow("Hw1").said


def test_practice_never_says_that_an_instructor_will_mark_it(term):
    parts = ["slope", {"ask": "text", "text": "Why?", "answer": "Because."}]
    term.add("hw1", problems=[{"use": "building-stories", "parts": parts}], **PAST)
    checked = course_page(term).follow("Hw1").follow("Practice").press("Check", {"1a": "1 or 2", "1b": "So."})
    assert checked.words(".mark b") == "Not marked. Not marked."
    assert "instructor" not in checked.words()


@pytest.mark.parametrize("ending", ["/", ".", ").", "/a/hw1/"])
def test_a_link_works_as_an_email_leaves_it(term, ending):
    term.add("hw1")
    tab = course_page(term)
    assert "Hw1" in tab.instructor.open(tab.address + ending).words()


def test_no_page_gives_a_shared_key_or_another_s_answer(term):
    hw = term.add("hw1", build=False, extensions={"s2": "2999-01-01"}, **PAST)
    hw.own_problem(data=BUILDINGS, parts=["slope", "intercept"])
    hw.build()
    hw.grade({"student": "s1", "1a": "0.066"}, {"student": "s3", "1a": "31337"})
    tab, values = course_page(term), {"number": 1, "seed": 1, "assignment": "hw1"}
    app, token = tab.instructor.app, tab.address.rpartition("/")[2]
    rules = [rule for rule in app.url_map.iter_rules() if rule.rule.startswith("/s/")]
    assert len(rules) > 10
    for rule in rules:
        _, address = rule.build({"token": token, **values}, append_unknown=False)
        form = {"part": "1a", "typed": "1", "1a": "2", "code": "", "was-1a": ""}
        for method in rule.methods & {"GET", "POST"}:
            reply = tab.instructor.client.open(address, method=method, data=form, follow_redirects=True)
            assert reply.status_code < 500
            assert not [secret for secret in ("0.065", "0.465", "31337", "Cedar") if secret in reply.text], (
                address
            )


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
@pytest.mark.parametrize(("most", "connections"), [(1024, "500"), (256, "196")])
def test_connections_leave_files_over_for_saving_answers(most, connections):
    program = f"""
import resource
from grader.web.server import _connections_allowed
resource.setrlimit(resource.RLIMIT_NOFILE, (256, {most}))
print(_connections_allowed(), resource.getrlimit(resource.RLIMIT_NOFILE)[0])"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == [
        connections,
        str(most),
    ]


def test_an_unconfirmed_reading_of_paper_is_never_sent_as_the_student_s(term):
    hw, rng = term.add("hw1"), np.random.default_rng(4)
    hw.build(pdf=True)
    _, spots, picture = next(blank_pages(hw.path))
    fill_in(Pen(picture, rng), spots["1a"], ["0.9"], [])
    grader.scan(hw.path, save_pdf([photocopied(picture, rng)], hw / "scan.pdf"))
    tab = course_page(term).follow("Hw1")
    assert (tab.value("1a"), "You answered this on paper" in tab.words("#part-1a")) == ("", True)
    tab.press(SEND, {"1b": "2"})
    assert hw.grade().results.students[0].parts[0].is_unconfirmed
