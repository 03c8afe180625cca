"""A class sending its answers at once to a server on this computer, which is then killed in mid-load.

python -m benchmarks.serving [STUDENTS]
"""

import csv
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory
from threading import Timer
from urllib.parse import urlencode, urlsplit

import grader

WINDOW = 5  # seconds


class Server:
    def __init__(self, folder, verb="serve", port=0):
        command = [sys.executable, "-m", "grader", verb, str(folder), "--port", str(port), "--no-browser"]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
        )
        self.link = re.search(r"http\S+", self.process.stdout.readline())[0]
        self.address = self.link.partition("/login")[0]

    def kill(self):
        """Returns whatever else it printed."""
        self.process.kill()
        return "" if self.process.stdout.closed else self.process.communicate()[0]


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def request(link, fields=None):
    """Returns the response, already read."""
    url = urlsplit(link)
    connection = HTTPConnection(url.netloc, timeout=120)
    try:
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        connection.request("POST" if fields else "GET", url.path, urlencode(fields or {}), headers)
        response = connection.getresponse()
        response.read()
        return response
    finally:
        connection.close()


def forms(folder, rng, course=None):
    """Each student's link, and the key with a fifth of its answers spoilt."""
    found = {row["student"]: (row["link"], {}) for row in rows((course or folder) / "instructor/links.csv")}
    for row in rows(folder / "instructor/key.csv"):
        answer = row["answer"] if rng.random() < 0.8 else row["answer"].replace(".", "1.")
        found[row["student"]][1].update({row["part"]: answer, "code": row["code"]})
    return found


def rush(sent, window, rng, with_script=True):
    """For each student, the seconds from their planned moment to the marked page; None without an answer."""
    start = time.perf_counter() + 0.3
    plan = sorted((start + rng.uniform(0, window), student) for student in sent)

    def send(moment, student):
        time.sleep(max(moment - time.perf_counter(), 0))
        link, fields = sent[student]
        try:
            if with_script:
                is_marked = request(link, fields | {"in-place": "yes"}).status == 200
            else:
                is_marked = (request(link, fields).status, request(link).status) == (303, 200)
        except (OSError, HTTPException):
            is_marked = False
        return student, time.perf_counter() - moment if is_marked else None

    with ThreadPoolExecutor(min(len(sent), 300)) as pool:
        return list(pool.map(send, *zip(*plan, strict=True)))


def lost_when_killed(folder, window, rng):
    """How many submissions were acknowledged before the kill, and who of those is missing from the record."""
    server = Server(folder)
    sent = forms(folder, rng)
    request(next(iter(sent.values()))[0])  # the first page is slow, and would take up the window
    Timer(0.3 + window / 2, server.process.kill).start()
    acknowledged = {student for student, seconds in rush(sent, window, rng) if seconds}
    server.kill()
    return len(acknowledged), missing_from(folder, {student: sent[student] for student in acknowledged})


def missing_from(folder, sent):
    """Those whose answers are not in the record as they were sent."""
    results = grader.grade(folder, pdf=False).results.students
    recorded = {result.student.id: {part.label: part.typed for part in result.parts} for result in results}
    return [
        s for s, (_, fields) in sent.items() if not recorded[s] or not recorded[s].items() <= fields.items()
    ]


def main(students="300"):
    with TemporaryDirectory() as scratch:
        folder, rng = Path(scratch), Random(1)
        problems = "[building-stories, coaster-speed, used-car-price]"
        (folder / "assignment.yaml").write_text(
            f"title: T\nseed: 1\nproblems: {problems}\n", encoding="utf-8"
        )
        (folder / "roster.csv").write_text(
            "student\n" + "\n".join(f"s{n}" for n in range(int(students))), encoding="utf-8"
        )
        grader.build(folder, pdf=False)
        server = Server(folder)
        results = rush(forms(folder, rng), WINDOW, rng)
        server.kill()
        times = [1000 * seconds for _, seconds in results if seconds]
        cuts = quantiles(times, n=100)
        print(f"{students} students in {WINDOW} s: {len(results) - len(times)} errors;", end=" ")
        print(
            f"to the marked page, median {cuts[49]:.0f} ms, p95 {cuts[94]:.0f} ms, worst {max(times):.0f} ms"
        )
        acknowledged, lost = lost_when_killed(folder, WINDOW, rng)
        print(f"killed in mid-load: {acknowledged} acknowledged, {len(lost)} lost")


if __name__ == "__main__":
    main(*sys.argv[1:])
