"""How long the instructor's pages take in a whole course, over HTTP, and the course's commands.

python -m benchmarks.pages [STUDENTS] [ASSIGNMENTS] [FOLDER]

A FOLDER is kept, and used again if it has the course already.
"""

import subprocess
import sys
import time
from http.cookiejar import CookieJar
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from bs4 import BeautifulSoup

import grader
from benchmarks.serving import Server
from benchmarks.workloads import write_answers
from grader.api.opening import COARSEST_CLOCK
from grader.problems.bank import bank_names
from tests.web.visitor import values_of

REPEATS = 7
COURSE = (
    "",
    "students",
    "students/7",
    "gradebook",
    "gradebook?sort=-percent&q=number+1",
    "mistakes",
    "problems",
    "problems/write",
    "settings",
    "backups",
)
ASSIGNMENT = ("", "edit", "key-in", "key-in/7", "review", "paper", "decisions", "students/7")


def make_course(folder, students, assignments):
    """Each assignment has three problems from the bank, taken at random, with a slip in a fifth of the answers."""
    grader.init(folder, course=True)
    (folder / "course.yaml").write_text("title: Statistics\ndrop_lowest: 1\n", encoding="utf-8")
    roster = "".join(f"s{n},Student Number {n},Section {n % 6}\n" for n in range(students))
    (folder / "roster.csv").write_text(f"student,name,section\n{roster}", encoding="utf-8")
    for number in range(1, assignments + 1):
        (hw := folder / f"hw{number}").mkdir()
        problems = ", ".join(Random(number).sample(bank_names(), 3))
        text = f"title: Homework {number}\nseed: {number}\nproblems: [{problems}]\n"
        (hw / "assignment.yaml").write_text(text, encoding="utf-8")
        grader.build(hw, pdf=False)
        grader.grade(hw, write_answers(hw), pdf=False)
    time.sleep(COARSEST_CLOCK / 10**9)  # files are read afresh at every request until they are this old


class Browser:
    def __init__(self, server):
        self.address, self.opener = (
            server.address,
            build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar())),
        )
        self.fetch("/login", {"secret": server.link})

    def fetch(self, path, fields=None):
        with self.opener.open(self.address + path, fields and urlencode(fields).encode()) as response:
            return response.read()

    def form(self, path, selector):
        form = BeautifulSoup(self.fetch(path), "html.parser").select_one(selector)
        return form, values_of(form)

    def time(self, what, request, repeats=REPEATS):
        """`request` gives the path and any fields of each, and is not timed."""
        times = []
        for number in range(repeats):
            path, fields = request(number)
            start = time.perf_counter()
            self.fetch(path, fields)
            times.append(1000 * (time.perf_counter() - start))
        print(f"  {what:48}{times[0]:7.0f}{median(times):8.0f}{max(times):7.0f}", flush=True)


def time_pages(browser, home):
    print(f"  {'milliseconds':48}  first  median  worst")
    for path in (*COURSE, *(f"a/hw2/{path}" for path in ASSIGNMENT)):
        browser.time(f"/{path}", lambda _, path=path: (home + path, None))
    for what, path in (("worksheet", "a/hw2/edit"), ("problem", "problems/write")):
        form, fields = browser.form(home + path, "[data-preview]")
        browser.time(
            f"preview of a {what}", lambda n, f=form, sent=fields: (f["data-preview"], sent | {"seed": n})
        )
    browser.time("check of a problem", lambda _: (form["data-check"], fields))

    def sending(path, selector, more):
        def request(number):
            form, fields = browser.form(home + path.format(number + 10), selector)
            return form["action"], fields | more

        return request

    browser.time("settle an answer, and the next page", sending("a/hw2/review", "main form", {"credit": "0"}))
    browser.time("key in, and the next page", sending("a/hw2/key-in/{}", ".keying", {"1a": str(time.time())}))
    adjusting = sending("a/hw2/students/{}", "[action$=adjust]", {"points": "1"})
    browser.time("adjust a score, and the next page", adjusting)
    for kind in ("csv", "xlsx"):
        browser.time(
            f"download the gradebook as {kind}", lambda _, kind=kind: (f"{home}gradebook.{kind}", None), 3
        )


def main(students="300", assignments="10", kept=""):
    with TemporaryDirectory() as scratch:
        folder = Path(kept or scratch, "stats")
        if not folder.exists():
            make_course(folder, int(students), int(assignments))
        print(f"{int(students):,} students and {assignments} assignments")
        server = Server(folder)
        try:
            time_pages(Browser(server), "/c/stats/")
        finally:
            server.kill()
        export = Path(scratch, "lms.csv")
        headings = "".join(f",Homework {number + 1}" for number in range(int(assignments)))
        export.write_text(
            f"student{headings}\n" + "".join(f"s{n}\n" for n in range(int(students))), encoding="utf-8"
        )
        backup = Path(scratch, "backup.zip")
        for command in (
            ("gradebook", folder),
            ("fill", folder, export, "--out-of", "10"),
            ("backup", folder, backup),
            ("restore", backup, Path(scratch, "new")),
        ):
            start = time.perf_counter()
            subprocess.run([sys.executable, "-m", "grader", *command], check=True, capture_output=True)
            print(f"  grader {command[0]:41}{time.perf_counter() - start:7.1f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
