import re
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

import grader
from benchmarks.serving import lost_when_killed, request
from tests.support import BUILDINGS, Course, pages_of, rows_of

PARTS = ["slope", "intercept", {"ask": "prediction", "at": 800}, "significance"]
SECRETS = ("0.065", "0.465", "0.526", "52.465", "52.536", "Answer:")


@pytest.fixture
def hw(course):
    course.own_problem(data=BUILDINGS, parts=PARTS)
    course.build()
    return course


def marks_on(page):
    return [re.sub("<.*?>", "", mark).strip() for mark in re.findall(r'<p class="mark">(.*?)</p>', page)]


def test_while_attempts_remain_nothing_gives_the_answer_away(hw, open_pages):
    pages = open_pages(hw)
    pages.send("s1", {"1a": "0.066", "1b": "89.535", "1c": "not meaningful", "1d": "A"})
    near, hinted, prediction, choice = marks_on(pages.read("s1"))
    assert (prediction == choice, prediction.startswith("Saved")) == (True, True)
    assert near.startswith("Not yet. It is close: check how you rounded")
    assert "You added where" in hinted
    pages.send("s2", {"1a": "-0.06509", "1c": "52.5358", "1d": "B"})
    assert marks_on(pages.read("s2")) == ["Not yet.", prediction, choice]
    assert not any(secret in pages.read("s1") for secret in SECRETS)


def test_the_key_stays_hidden_after_the_last_attempt_until_nobody_can_answer_those_numbers(hw, open_pages):
    hw.assign(web={"attempts": 1}, due="2999-01-01", timezone="UTC")
    pages = open_pages(hw)
    pages.send("s1", {"1a": "0.066", "1b": "7"})
    assert [mark[:20] for mark in marks_on(pages.read("s1"))] == ["Rounding: 0.75 of 1.", "Wrong: 0 of 1."]
    assert not any(secret in pages.read("s1") for secret in SECRETS)
    hw.assign(due="2020-01-01", extensions={"s2": "2999-01-01"})
    for student in ("s1", "s2"):  # the data is fixed, and s2 can still answer it
        assert not any(secret in pages.read(student) for secret in SECRETS)
    assert [pages.send(who, {"1a": "0.065"}).status_code for who in ("s2", "s3")] == [303, 409]
    assert "52.465" in pages.read("s1")


def test_releasing_opens_the_solutions_but_not_those_of_a_later_retake(built, open_pages):
    pages = open_pages(built)
    pages.at().press("Release now")
    grader.retake(built.path, "s2", pdf=False)
    assert ["Answer:" in pages.read(who) for who in ("s1", "s2")] == [True, False]
    assert [pages.send(who, {"1a": "1"}).status_code for who in ("s1", "s2")] == [409, 303]


@pytest.mark.parametrize("typed", ["0.065 or 0.066", "25,712"])
def test_an_unreadable_or_ambiguous_answer_costs_no_attempt(hw, open_pages, typed):
    pages = open_pages(hw)
    refused = pages.send("s1", {"1a": typed, "1b": "0.465"})
    assert (refused.status_code, "3 attempts left" in refused.text, 'value="0.465"' in refused.text) == (
        422,
        True,
        True,
    )
    assert pages.send("s1", {"1a": typed, "as-typed": "on"}).status_code == 303


def test_attempts_hold_under_simultaneous_requests_and_two_servers(hw, open_pages):
    servers = [open_pages(hw), open_pages(hw)]
    with ThreadPoolExecutor(12) as pool:
        codes = list(pool.map(lambda n: servers[n % 2].send("s1", {"1a": str(n + 2)}).status_code, range(12)))
    assert sorted(codes) == [303] * 3 + [409] * 9
    assert hw.grade().results.students[0].attempts == 3


def test_a_double_click_is_one_attempt(hw, open_pages):
    pages = open_pages(hw)
    assert [pages.send("s1", {"1a": "5"}).status_code for _ in range(2)] == [303, 303]
    assert "2 attempts left" in pages.read("s1")


def test_the_same_answers_get_the_same_marks_by_web_file_and_api(built, open_pages, tmp_path):
    answers = built.key()["s1"] | {"1a": "0,5", "1b": "about -3 stories"}
    open_pages(built).send("s1", answers)
    by_api = [(p.label, p.mark.verdict, p.mark.feedback) for p in built.grade().results.students[0].parts]
    twin = Course(tmp_path / "twin")
    twin.build()
    twin.grade({"student": "s1", **answers})
    assert built.marks("s1") == twin.marks("s1")
    assert by_api == [(label, row["verdict"], row["feedback"]) for label, row in twin.marks("s1").items()]


def test_practice_is_fresh_and_never_fixed_data_or_a_choice(course, open_pages):
    course.own_problem(data=BUILDINGS, parts=["slope"])
    course.assign(problems=[{"use": "building-stories", "parts": ["slope", "slope-meaning"]}, "own.yaml"])
    course.build()
    pages = open_pages(course)
    tables = {
        re.search("<tbody>.*</tbody>", pages.read("s1", path))[0]
        for path in ("", "/practice/1", "/practice/1")
    }
    assert len(tables) == 3
    checked = pages.student.post(pages.links["s1"] + "/practice/1/5", data={"1a": "9"}).text
    assert ("Answer:" in checked, "on average" in checked) == (True, False)
    assert pages.student.get(pages.links["s1"] + "/practice/2/5").status_code == 404


def test_a_student_gets_only_their_own_data(built, open_pages):
    pages = open_pages(built)
    lines = pages.read("s2", "/data/1.csv").splitlines()[1:]
    assert lines == [f"{x},{y}" for _, x, y in built.data()["s2"]]
    other = next(row["code"] for row in rows_of(built / "instructor/key.csv") if row["student"] == "s1")
    assert pages.student.post(pages.links["s2"], data={"code": other, "1a": "1"}).status_code == 409
    assert pages.student.get(pages.links["s2"][:-1]).status_code == 404


def test_text_stays_text(course, open_pages):
    course.enrol(("s1", "<script>alert(1)</script>"))
    course.own_problem(
        data=BUILDINGS, text=r"<img src=x> $\text{<b>} \href{javascript:1}{x}$", parts=["slope"]
    )
    course.build()
    pages = open_pages(course)
    pages.send("s1", {"1a": '"><script>', "as-typed": "on"})
    for page in (
        pages.read("s1"),
        *(pages.at(path).response.text for path in ("", "review", "students/1", "key-in", "key-in/1")),
        *(pages.open(f"/c/hw/{path}").response.text for path in ("students", "students/1", "gradebook")),
    ):
        assert not re.search(r"<script>|<img|javascript:|<mtext><b>", page)


def test_limits_fall_on_the_sender_and_not_on_the_class(built, open_pages):
    pages = open_pages(built)
    assert pages.send("s1", {"1a": "1" * 300_000}).status_code == 413
    assert 429 in {pages.student.get("/s/guess").status_code for _ in range(150)}
    assert 429 in {pages.send("s1", {"1a": "?"}).status_code for _ in range(30)}
    assert pages.send("s2", {"1a": "1"}).status_code == 303


def test_a_slip_in_the_settings_does_not_shut_the_class_out(built, open_pages):
    pages = open_pages(built)
    pages.read("s1")
    built.write("assignment.yaml", "title: [")
    assert pages.send("s1", {"1a": "1"}).status_code == 303


def test_with_an_address_the_worksheet_and_the_list_carry_the_link(course):
    course.assign(web={"address": "https://stats.example.edu/"})
    course.build(pdf=True)
    links = [row["link"] for row in rows_of(course / "instructor/links.csv")]
    assert all(re.fullmatch(r"https://stats\.example\.edu/s/\w{24}", link) for link in links)
    assert "Answer online" in pages_of(course / "handout/worksheets.pdf")[0]


def test_the_server_listens_on_loopback_and_logs_no_link(built, serve):
    server = serve(built.path)
    assert server.address.startswith("http://127.0.0.1:")
    link = rows_of(built / "instructor/links.csv")[0]["link"]
    assert request(link).getheader("Referrer-Policy") == "no-referrer"
    assert link[-24:] not in server.kill()


def test_every_acknowledged_submission_survives_a_kill(course):
    course.enrol(*((f"s{n}", "") for n in range(40)))
    course.build()
    acknowledged, lost = lost_when_killed(course.path, 3, Random(1))
    assert acknowledged > 0
    assert lost == []


def test_a_student_can_finish_early_and_sees_the_instructor_s_comment(hw, open_pages):
    pages = open_pages(hw)
    pages.send("s1", {"1a": "7", "1c": "52.465"})
    grader.override(hw.path, student="s1", part="1a", points="0.5", comment="See me.")
    assert "See me." in pages.read("s1")
    pages.send("s1", {"1a": "7", "1c": "52.465", "finish": ""})
    assert "1.5 of 4" in pages.read("s1")
    assert pages.send("s1", {"1a": "0.065"}).status_code == 409


def test_numbers_whose_solutions_were_seen_never_reopen(built, open_pages):
    built.assign(due="2020-01-01", timezone="UTC")
    pages = open_pages(built)
    assert "Answer:" in pages.read("s1")
    built.assign(extensions={"s1": "2999-01-01", "s2": "2999-01-01"})
    assert [pages.send(who, {"1a": "1"}).status_code for who in ("s1", "s2")] == [409, 303]


def test_a_shared_version_stays_put_and_keeps_its_solutions_until_everyone_is_done(course, open_pages):
    course.assign(due="2020-01-01", timezone="UTC", extensions={"s3": "2999-01-01"})
    code = course.build(versions=2).codes["B"]
    course.enrol(("s0", "New"), ("s2", "Ben Birch"), ("s3", "Cy Cedar"))
    course.build()
    page = open_pages(course).read("s2")
    assert (code in page, "Answer:" in page) == (True, False)


@pytest.mark.parametrize(("late_days", "status"), [(0, 409), (1, 409), (3, 303)])
def test_late_work_is_taken_for_late_days(hw, open_pages, late_days, status):
    due = datetime.now(UTC) - timedelta(days=2)
    hw.assign(due=f"{due:%Y-%m-%d %H:%M}", timezone="UTC", web={"late_days": late_days})
    assert open_pages(hw).send("s1", {"1a": "0.065"}).status_code == status


def test_links_outlast_builds_restarts_and_reissues(built, open_pages):
    before = open_pages(built).links
    built.enrol(("s0", "New"), ("s3", "Cy Cedar"), ("s2", "Ben Birch"), ("s1", "Ann Ash"))
    built.assign(seed=8)
    built.build(reissue=True)
    assert before.items() < open_pages(built).links.items()
