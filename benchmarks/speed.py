"""Wall time of each command, the Python API and the students' pages, and of R/exams on the same work.

python -m benchmarks.speed [--students 1 30 300 3000 10000] [--assignments twelve-parts untuned] [--only peer]
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from shutil import which
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import grader
from benchmarks.serving import Server, forms, request
from benchmarks.workloads import ASSIGNMENTS, start, write_answers

GRADER = [sys.executable, "-m", "grader"]
PEER = Path(__file__).with_name("peer")
MOST_PRINTED, MOST_EXPORTED = 3000, 300
# A child's peak memory starts from its parent's, so a small process in between does the measuring.
METER = """
import resource, subprocess as s, sys, time
began = time.perf_counter()
s.run(sys.argv[1:], stdin=s.DEVNULL, stdout=s.DEVNULL, check=True)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
COMPARED = [
    ("30 worksheets and solutions", "pdf", 30, ["build", "."]),
    ("300 worksheets and solutions", "pdf", 300, ["build", "."]),
    ("300 variants, no documents", "draw", 300, ["build", ".", "--no-pdf"]),
    ("300 variants to Moodle XML", "moodle", 300, ["export", ".", "--to", "moodle", "--variants", "300"]),
    ("stress test of 300 variants", "stress", 300, ["check", "common.yaml", "-n", "300"]),
]


def run(command, folder=None):
    """Seconds for the whole process, and the peak megabytes of its largest."""
    seconds, peak = subprocess.check_output([sys.executable, "-c", METER, *command], cwd=folder).split()
    return float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10)


def show(what, seconds, megabytes=None):
    print(f"  {what:44}{seconds:9.3f} s" + (f"{megabytes:7.0f} MB" if megabytes else ""), flush=True)


def timed(work, *arguments, **options):
    began = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - began


def peer(scratch, _):
    load = ["Rscript", "-e", "library(exams)"]
    has_peer = which("Rscript") and not subprocess.run(load, capture_output=True, check=False).returncode
    print(
        "Beside R/exams (ours: median of 3)"
        if has_peer
        else "Rscript cannot load R/exams, so it is not timed"
    )
    for number, (what, task, count, arguments) in enumerate(COMPARED):
        folders = [start(scratch / f"{number}-{repeat}", "common", count) for repeat in range(3)]
        ours = median(run([*GRADER, *arguments], folder)[0] for folder in folders)
        show(what, ours)
        if has_peer:
            theirs, _ = run(["Rscript", PEER / "run.R", task, str(count), PEER / "common.Rmd"], folders[0])
            show(f"  R/exams, {theirs / ours:.1f} times as long", theirs)


def small(scratch, _):
    print("Commands with no class")
    (scratch / "data.csv").write_text(
        "x,y\n" + "".join(f"{n},{n * n % 17}\n" for n in range(50)), encoding="utf-8"
    )
    for command in ("--help", "list", "schema", "init new", "solve data.csv", "preview two-lines", "demo"):
        show(command, *run([*GRADER, *command.split()], scratch))


def commands(folder, students):
    def command(line):
        show(line, *run([*GRADER, *line.split()], folder))

    command("build . --no-pdf")
    write_answers(folder)
    command("grade . answers.csv --no-pdf")
    command("override . --student s0 --part 1a --points 1")
    export = "Student,SIS User ID,Homework (1)\n" + "".join(
        f"Student Number {n},s{n},\n" for n in range(students)
    )
    (folder / "lms.csv").write_text(export, encoding="utf-8")
    command("fill . lms.csv --out-of 12")
    if students <= MOST_PRINTED:
        command("build .")
        command("grade .")
    command("retake . s0 --no-pdf")
    if students <= MOST_EXPORTED:
        for lms in ("moodle", "canvas"):
            command(f"export . --to {lms} --variants {students}")


def api(folder):
    show("grader.build(pdf=False), again", timed(grader.build, folder, pdf=False))
    show("grader.grade(pdf=False), again", timed(grader.grade, folder, pdf=False))
    show("grader.review()", timed(grader.review, folder))


def web(folder):
    def fetched(link, fields=None):
        assert request(link, fields).status in (200, 303)

    server = Server(folder)
    try:
        sent = list(forms(folder, Random(1)).values())[:20]
        show("web: the first page served", timed(fetched, sent[0][0]))
        show("web: a student's page, median", median(timed(fetched, link) for link, _ in sent))
        show("web: sending answers, median", median(timed(fetched, *form) for form in sent))
    finally:
        server.kill()


def classes(scratch, options):
    for assignment in options.assignments:
        for students in options.students:
            print(f"{assignment}, {students:,} students")
            folder = start(scratch / f"{assignment}-{students}", assignment, students)
            commands(folder, students)
            api(folder)
            web(folder)


def paper(scratch, _):
    import numpy as np

    from benchmarks.handwriting import blank_pages, photocopied, save_pdf
    from benchmarks.scanning import written_page

    print("Simulated scans at 300 dpi, one problem to a page")
    rng = np.random.default_rng(1)
    for pages in (1, 30, 120):
        folder = start(scratch / f"paper-{pages}", "common", pages)
        grader.build(folder)
        filled = (photocopied(written_page(*page, rng, {}), rng) for page in blank_pages(folder))
        scan = save_pdf(filled, folder / "scan.pdf")
        show(f"scan, {pages} pages", *run([*GRADER, "scan", folder, scan]))


def application(scratch, options):
    """From a double click to the first page, once signed in."""
    if not options.application:
        return
    record = scratch / "opened"
    environment = {"HOME": str(scratch), "PATH": "", "BROWSER": f"/bin/sh -c 'echo $0 > {record}' %s"}
    times = []
    for _ in range(5):
        record.write_text("", encoding="utf-8")
        began, process = time.perf_counter(), subprocess.Popen([options.application], env=environment)
        while not (link := record.read_text(encoding="utf-8").strip()):
            time.sleep(0.01)
        address, _, secret = link.partition("/login#")
        browser = build_opener(HTTPCookieProcessor(), ProxyHandler({}))
        assert b"Quit" in browser.open(f"{address}/login", urlencode({"secret": secret}).encode()).read()
        times.append(time.perf_counter() - began)
        process.kill()
        process.wait()
    show("the application's first page, first start", times[0])
    show("the application's first page, median of 5", median(times))


def main():
    sections = {section.__name__: section for section in (small, peer, classes, paper, application)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, nargs="+", default=[1, 30, 300, 3000, 10_000])
    parser.add_argument("--assignments", nargs="+", choices=ASSIGNMENTS, default=["twelve-parts", "untuned"])
    parser.add_argument("--only", nargs="+", choices=sections, default=sections)
    parser.add_argument("--application", help="the packaged program, on Linux")
    options = parser.parse_args()
    for name in options.only:
        with TemporaryDirectory() as scratch:
            sections[name](Path(scratch), options)


if __name__ == "__main__":
    main()
