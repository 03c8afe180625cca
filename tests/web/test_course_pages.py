"""Starting, copying, backing up and putting away courses and assignments; background work; and who may come in."""

import re
import shutil
from threading import Event

import pytest

import grader
from grader.api.outcome import Outcome
from grader.documents.pdf import typesetter
from grader.documents.pdf.typesetter import Typesetter
from grader.web.jobs import Job
from tests.support import right_on
from tests.web.visitor import Instructor, upload


@pytest.fixture
def teacher(term):
    term.set()
    term.hw = term.add("hw1")
    term.hw.grade(right_on(term.hw, "s1", 5))
    return Instructor(term.path.parent, holds_courses=True)


def test_a_course_and_an_assignment_are_each_started_once(tmp_path):
    tab = Instructor(tmp_path, holds_courses=True).open()
    assert "Give the course a title" in tab.press("Start the course", {"title": " "}).refusal
    home = tab.press("Start the course", {"title": "CON: ../统计", "timezone": "Asia/Tokyo"})
    assert "already" in tab.press("Start the course", {"title": "CON: ../统计"}).refusal
    assert home.press("Use this lesson").value("timezone") == "Asia/Tokyo"
    assert "already" in home.press("Use this lesson").refusal
    assert "Tick at least one" in home.reloaded().press("Choose its problems").press("Start it with").refusal
    home.reloaded().press("Copy Homework 1", {"title": "Results"})
    found = sorted(path.parent.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("assignment.yaml"))
    assert found == ["con-统计/homework-1", "con-统计/results-2"]


def test_an_assignment_made_on_the_pages_is_not_online_until_it_is_opened(teacher):
    overview = teacher.open("/c/stats/").press("Use this lesson").press("Make the worksheets")
    link, student = teacher.open("/c/stats/students/1").words("code"), teacher.app.test_client()
    assert "Homework 1" not in student.get(link).text
    overview.press("Open it online")
    assert "Homework 1" in student.get(link).text


def test_a_lone_assignment_grows_into_a_course_and_its_links_go_on_working(built, open_pages):
    pages = open_pages(built)
    pages.send("s1", built.key()["s1"])
    pages.open("/c/hw/").press("Choose its problems").press(
        "Start it with", {"problems": ["taxi-fares"]}
    ).press("Make the")
    assert "100.0%" in pages.open("/c/hw/gradebook").words()
    assert "Homework 2" in pages.open("/c/hw/gradebook").words()
    assert f"{pages.links['s1'].partition('localhost')[2]}/a/-" in pages.read("s1")
    assert pages.send("s2", {"1a": "1"}).status_code == 303


@pytest.mark.parametrize("holds_courses", [True, False])
def test_the_sample_course_is_made_once_and_leaves_room_for_a_real_one(tmp_path, holds_courses):
    tab = Instructor(tmp_path, holds_courses).open()
    sample = tab.press("Open a sample course")
    assert tab.press("Open a sample course").address == sample.address
    assert len(sample.follow("Gradebook").html.select("tbody tr")) == 18
    assert (
        "Start your first assignment"
        in sample.follow("My courses").press("Start the course", {"title": "Mine"}).words()
    )


def test_what_is_put_away_comes_back_with_its_work(term, teacher):
    term.set(weights={"hw1": 2}, never_drop=["Hw1"])
    home = teacher.open("/c/stats/a/hw1/edit").press("Put it away")
    assert list(term.gradebook()["s1"]) == ["student", "name", "percent"]
    home.press("Use this lesson", {"title": "Hw1"})
    home.press("Bring back Hw1")
    assert "brought back already" in home.press("Bring back Hw1").refusal
    courses = teacher.open("/c/stats/settings").press("Put it away")
    assert teacher.open("/c/stats/").status == 404
    courses.press("Bring back Stats")
    assert term.percents()["s1"] == "100"


def test_a_course_is_copied_for_a_new_term(teacher):
    tab = teacher.open("/c/stats/settings")
    assert "already" in tab.press("Copy the course", {"title": "Stats"}).refusal
    copy = tab.press("Copy the course", {"title": "Spring"})
    assert "Hw1 Not handed out yet" in copy.words()
    assert "Ann Ash" not in copy.follow("Students").words()


def test_a_backup_is_downloaded_and_restored_here_or_elsewhere(term, teacher, tmp_path_factory):
    tab = teacher.open("/c/stats/settings").press("Back up now")
    content = tab.follow("Download").response.data
    term.hw.override(student="s1", adjust=-5)
    assert "Restored" in tab.press("Restore that one").said
    assert term.percents()["s1"] == "100"
    assert "not a backup" in tab.press("Restore the file", {"backup": upload("words", "b.zip")}).refusal
    assert (
        "Restore it from its Settings"
        in teacher.open().press("Restore it", {"backup": upload(content, "b.zip")}).refusal
    )
    other = (
        teacher.open()
        .press("Start the course", {"title": "Other"})
        .follow("Settings")
        .follow("Download or restore")
    )
    assert (
        "of another course" in other.press("Restore the file", {"backup": upload(content, "b.zip")}).refusal
    )
    for holds_courses in (True, False):
        elsewhere = Instructor(tmp_path_factory.mktemp("elsewhere"), holds_courses).open()
        restored = elsewhere.press("Restore it", {"backup": upload(content, "b.zip")})
        assert "100.0%" in restored.follow("Stats").follow("Gradebook").words()


def test_a_link_in_two_copies_of_a_course_is_refused_and_not_guessed(term, teacher):
    link = teacher.open("/c/stats/students/1").words("code")
    shutil.copytree(term.path, term.path.with_name("stats copy"))
    assert teacher.app.test_client().get(link).status_code == 503


def test_worksheets_can_be_downloaded_before_the_solutions_are_done(term, teacher, monkeypatch):
    compiled, may_go_on, written = Typesetter._compiled, Event(), Event()
    write_bytes = typesetter.write_bytes
    monkeypatch.setattr(typesetter, "write_bytes", lambda *given: (write_bytes(*given), written.set()))
    monkeypatch.setattr(
        Typesetter,
        "_compiled",
        lambda self, layout, *rest, **named: (
            (layout == "worksheet" or may_go_on.wait(60)) and compiled(self, layout, *rest, **named)
        ),
    )
    teacher.site.jobs.patience = 0
    overview = teacher.open("/c/stats/a/hw1/")
    progress = overview.press("Make the PDFs")
    assert overview.press("Make the PDFs").address == progress.address
    assert written.wait(60)
    progress = overview.reloaded()
    assert progress.words("#ready") == "Worksheets"
    assert progress.follow("Worksheets").response.data.startswith(b"%PDF")
    assert "see its progress" in teacher.open("/c/stats/gradebook").words()
    assert "in use" in teacher.open("/c/stats/settings").press("Put it away").refusal
    may_go_on.set()
    assert teacher.site.jobs.unreported()[0].finished.wait(60)
    assert "Built 3 worksheets" in progress.reloaded().said


PUBLIC = ("student.", "student_in_course.", "door.", "static", "base_style", "explorer")


def test_every_instructor_route_refuses_a_student_s_link_and_every_form_needs_its_token(term, teacher):
    student, link = teacher.app.test_client(), teacher.open("/c/stats/students/1").words("code")
    token, form_token = link.rpartition("/")[2], teacher.open("/c/stats/students").value("token")
    assert student.get(f"{link}/a/hw1").status_code == 200
    assert student.post("/login", data={"secret": token}).status_code == 403
    student.set_cookie("grader-", token)
    rules = [rule for rule in teacher.app.url_map.iter_rules() if not rule.endpoint.startswith(PUBLIC)]
    assert len(rules) > 60
    for rule in rules:
        path = re.sub("<.*?>", "1", rule.rule.replace("<course>", "stats").replace("<assignment>", "hw1"))
        if "GET" in rule.methods:
            assert student.get(path, query_string={"token": token}).status_code == 401, path
            assert path == "/" or student.get(link + path).status_code in (404, 429), path
        if "POST" in rule.methods:
            assert student.post(path, data={"token": form_token}).status_code == 403, path
            assert teacher.client.post(path).status_code == 403, path
    assert teacher.open("/c/stats/a/hw1/files/../record.sqlite").status == 404


def test_no_form_fails_or_changes_a_score_when_it_is_sent_empty(term, teacher):
    token = teacher.open("/c/stats/students").value("token")
    rules = (rule for rule in teacher.app.url_map.iter_rules() if "POST" in rule.methods)
    for rule in (rule for rule in rules if not rule.endpoint.startswith(PUBLIC)):
        path = re.sub("<.*?>", "1", rule.rule.replace("<course>", "stats").replace("<assignment>", "hw1"))
        if not rule.endpoint.endswith((".remove", ".start_sample")):  # which have no fields
            response = teacher.client.post(path, data={"token": token}, follow_redirects=True)
            assert response.status_code < 500, path
            assert "a fault in grader" not in response.text, path
    assert term.percents()["s1"] == "100"
    assert grader.decisions(term.hw.path) == {}


def test_files_uploaded_while_other_work_runs_are_all_marked(term):
    hw, teacher, may_go_on = term.add("hw1"), Instructor(term.path), Event()
    tab, jobs = teacher.open("/c/stats/a/hw1/"), teacher.site.jobs
    jobs.patience = 0
    jobs.start(Job("Other work", term.path, lambda _: may_go_on.wait(60) and Outcome(""), "/", "/"))
    for student in ("s1", "s2", "s2"):
        rows = f"student,1a\n{student},{hw.key()[student]['1a']}\n"
        tab.press("Upload and mark", {"responses": upload(rows, "form.csv")})
    may_go_on.set()
    assert [job.finished.wait(60) for job in jobs.known.values()] == [True] * 3
    assert [term.gradebook()[student]["Hw1"] for student in ("s1", "s2")] == ["1", "1"]


def test_a_large_class_is_printed_in_another_process_with_progress_and_refusals(term):
    (term / "roster.csv").write_text("student\n" + "".join(f"s{n}\n" for n in range(26)), encoding="utf-8")
    hw, teacher = term.add("hw1"), Instructor(term.path)
    teacher.site.jobs.patience = 120
    overview = teacher.open("/c/stats/a/hw1/")
    assert "Built 26 worksheets" in overview.press("Make the PDFs").said
    (job,) = teacher.site.jobs.known.values()
    assert (job.stage, job.done > 50, (hw / "instructor/key.pdf").is_file()) == ("Typesetting", True, True)
    (term / "roster.csv").write_text('student\ns1\ns1\n"', encoding="utf-8")
    assert "roster" in overview.press("Make the PDFs").refusal
