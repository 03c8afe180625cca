"""Starting with a double click, starting again, and quitting.

With GRADER_APPLICATION set to the folder that tools/package.py wrote, they try the packaged application.
"""

import os
import re
import socket
import subprocess
import sys
import time
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest
from PIL import Image

from benchmarks.handwriting import blank_pages
from grader.web.instructor.hand_out import SMALL_CLASS
from tests.paper.test_scanning import PARTS, RIGHT, written
from tests.support import BUILDINGS, pages_of, rows_of
from tests.web.conftest import hidden_fields

PROGRAMS = {"win32": "grader/grader-terminal.exe", "darwin": "grader.app/Contents/MacOS/grader"}


@pytest.fixture
def start(tmp_path):
    """Starts it with no Python to be found, and with a home folder of its own."""
    command, started = [sys.executable, "-m", "grader.cli.application"], []
    if packaged := os.environ.get("GRADER_APPLICATION"):
        command = [Path(packaged, PROGRAMS.get(sys.platform, "grader/grader")).resolve()]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    environment |= {"PATH": "", "HOME": str(tmp_path), "BROWSER": f"/bin/sh {tmp_path}/browser.sh %s"}
    (tmp_path / "browser.sh").write_text(f'echo "$1" >> {tmp_path}/opened\n', encoding="utf-8")

    def process(*arguments):
        pipes = {
            "stdout": subprocess.PIPE,
            "stderr": subprocess.STDOUT,
            "encoding": "utf-8",
            "errors": "replace",
        }
        started.append(subprocess.Popen([*command, *map(str, arguments)], env=environment, **pipes))
        return started[-1]

    yield process
    for each in started:
        each.kill()
        each.communicate()


def link_from(process):
    return re.search(r"http\S+", process.stdout.readline())[0]


def press(link, page, action):
    """Signs in, and sends a form that is on that page. Returns the page that follows."""
    address, _, secret = link.partition("/login#")
    browser = build_opener(HTTPCookieProcessor(CookieJar()), ProxyHandler({}))
    browser.open(f"{address}/login", urlencode({"secret": secret}).encode())
    fields = hidden_fields(browser.open(address + page).read().decode(), action)
    return browser.open(address + action, urlencode(fields).encode()).read().decode()


def press_quit(link):
    return press(link, "/", "/quit")


def opened(folder, count):
    """The addresses that the browser has been given, once there are that many."""
    deadline, path = time.monotonic() + 60, folder / "opened"
    while time.monotonic() < deadline:
        if path.exists() and len(links := path.read_text(encoding="utf-8").split()) >= count:
            return links
        time.sleep(0.05)
    pytest.fail("the browser was not opened")


on_linux = pytest.mark.skipif(
    sys.platform != "linux", reason="elsewhere it would open the real browser and documents"
)


@on_linux
def test_two_double_clicks_at_once_show_one_server_which_quit_ends(start, tmp_path):
    both = start(), start()
    first, second = opened(tmp_path, 2)
    assert first == second
    assert (tmp_path / "Documents/grader").is_dir()
    assert "grader has stopped" in press_quit(first)
    assert [process.wait(30) for process in both] == [0, 0]


@on_linux
def test_a_failure_to_start_is_shown_in_the_browser(start, tmp_path):
    (tmp_path / "Documents").write_text("not a folder", encoding="utf-8")
    assert start().wait(60) == 1
    (page,) = opened(tmp_path, 1)
    assert "Cannot serve" in Path(page.removeprefix("file://")).read_text(encoding="utf-8")


def test_a_second_start_finds_the_first_but_not_one_that_was_killed(start, tmp_path):
    arguments = "open", tmp_path / "courses", "--no-browser"
    link = link_from(first := start(*arguments))
    assert link_from(second := start(*arguments)) == link
    assert second.wait(30) == 0
    first.kill()
    first.wait()
    fresh = link_from(third := start(*arguments))
    assert fresh != link
    assert "grader has stopped" in press_quit(fresh)
    assert third.wait(30) == 0


def test_a_port_that_another_program_has_is_passed_over(start, tmp_path):
    taken = link_from(start("open", tmp_path / "one", "--no-browser"))
    other = link_from(start("open", tmp_path / "two", "--no-browser"))
    assert taken.partition("/login")[0] != other.partition("/login")[0]
    with socket.create_server(("127.0.0.1", 0)) as listener:
        refused = start("open", tmp_path / "three", "--port", listener.getsockname()[1])
        assert "Try another --port" in refused.communicate(timeout=60)[0]


def test_it_prints_writes_for_word_exports_and_reads_scans(start, course, tmp_path):
    def run(*arguments):
        printed = (process := start(*arguments)).communicate(timeout=300)[0]
        assert process.returncode == 0, printed

    run("demo", tmp_path / "demo")
    assert pages_of(tmp_path / "demo/results/feedback.pdf")
    course.own_problem(data=BUILDINGS, parts=PARTS)
    course.assign(problems=["own.yaml"], due="2099-01-01", timezone="America/Chicago")
    (course / "roster.csv").write_bytes("student,name\ns1,José Núñez\n".encode("cp1252"))
    run("build", course.path, "--docx")
    run("export", course.path, "--to", "moodle", "--variants", "2")
    Image.fromarray(written(next(blank_pages(course.path)), RIGHT)[0].astype("uint8")).save(
        course / "scan.png"
    )
    run("scan", course.path, course / "scan.png")
    (row,) = rows_of(course / "results/gradebook.csv")
    assert (row["name"], row["score"]) == ("José Núñez", "3")


def test_a_large_class_is_printed_by_the_pages_in_another_process(start, course):
    course.enrol(*((f"s{number}", f"Student {number}") for number in range(SMALL_CLASS + 1)))
    course.build()
    link = link_from(start("open", course.path, "--no-browser"))
    press(link, "/c/hw/a/-/", "/c/hw/a/-/build")
    deadline = time.monotonic() + 120
    while "has stopped" not in press_quit(link):  # which is refused while there is work going on
        assert time.monotonic() < deadline
        time.sleep(0.5)
    assert f"Student {SMALL_CLASS}" in pages_of(course / "instructor/key.pdf")[-1]
