"""What a small change costs in a large class, beside the cost of doing everything.

python -m benchmarks.changes [--assignment untuned] [--printed 300] [--served 3000]
"""

import argparse
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import grader
from benchmarks.speed import GRADER, run, timed
from benchmarks.workloads import ASSIGNMENTS, start, write_answers
from grader.api.opening import COARSEST_CLOCK
from grader.web.app import create_app

REPEATS = 15


def show(what, seconds, whole=None):
    share = f"{seconds / whole:8.1%} of that" if whole else ""
    print(f"  {what:52}{seconds:9.3f} s{share}", flush=True)
    return seconds


def printing(folder, students):
    def command(line):
        return run([*GRADER, *line.split()], folder)[0]

    print(f"{students:,} students, with PDFs, by the command line")
    first = show("the first build", command("build ."))
    show("a second build", command("build ."), first)
    lines = (folder / "roster.csv").read_text(encoding="utf-8").splitlines(keepends=True)
    lines.insert(len(lines) // 2, "late,Late Student\n")
    (folder / "roster.csv").write_text("".join(lines), encoding="utf-8")
    show("one more student, in the middle of the roster", command("build ."), first)
    show("a retake", command("retake . s1"), first)
    write_answers(folder)
    first = show("the first grade", command("grade . answers.csv"))
    show("one override", command("override . --student s0 --part 1a --points 0.5"), first)
    show("grade after it", command("grade ."), first)
    show("grade with the same file again", command("grade . answers.csv"), first)


def serving(folder, students):
    print(f"{students:,} students, by the API and the pages (median and worst of {REPEATS})")
    grader.build(folder, pdf=False)
    grader.grade(folder, write_answers(folder), pdf=False)
    time.sleep(COARSEST_CLOCK / 10**9)  # files are read afresh at every request until they are this old
    app = create_app(folder)
    site, client = app.extensions["site"], app.test_client()
    client.post("/login", data={"secret": site.secret})

    def show_each(what, times):
        times = list(times)
        print(f"  {what:52}{1000 * median(times):7.0f} ms{1000 * max(times):7.0f} ms", flush=True)

    def get(path):
        assert client.get(path).status_code == 200

    def post(doubt):
        fields = {"token": site.form_token, "group": doubt.group.name, "answers": len(doubt.group.answers)}
        client.post("/review", data=fields | {"credit": "0"})
        assert not site.take_messages()[1]

    get("/")
    for path in ("/", "/review", "/student?id=s7", "/key-in", "/paper"):
        show_each(f"GET {path}", (timed(get, path) for _ in range(REPEATS)))
    doubts = sorted(grader.review(folder), key=lambda doubt: -len(doubt.group.answers))
    largest, rest = doubts[:REPEATS], doubts[REPEATS:]
    sizes = f"{len(largest[-1].group.answers)} to {len(largest[0].group.answers)} answers"
    show_each(
        f"settle(), the largest groups: {sizes}", (timed(grader.settle, folder, d, credit=0) for d in largest)
    )
    grader.undo(folder, grader.decisions(folder))
    show_each("POST /review, the same groups", (timed(post, doubt) for doubt in largest))
    if rest:
        show_each("POST /review, the smallest groups", (timed(post, doubt) for doubt in rest[-REPEATS:]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--assignment", choices=ASSIGNMENTS, default="twelve-parts")
    parser.add_argument("--printed", type=int, default=300)
    parser.add_argument("--served", type=int, default=3000)
    options = parser.parse_args()
    for section, students in ((printing, options.printed), (serving, options.served)):
        if students:
            with TemporaryDirectory() as scratch:
                section(start(Path(scratch, "hw"), options.assignment, students), students)


if __name__ == "__main__":
    main()
