"""What a small change costs in a large class, beside the cost of doing everything.

python -m benchmarks.changes [--assignment untuned] [--printed 300] [--served 3000]
"""

import argparse
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import grader
from benchmarks.speed import GRADER, run, timed
from benchmarks.workloads import ASSIGNMENTS, start, write_answers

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


def settling(folder, students):
    print(f"{students:,} students, by the API (median and worst of {REPEATS})")
    grader.build(folder, pdf=False)
    grader.grade(folder, write_answers(folder), pdf=False)

    def show_each(what, times):
        times = list(times)
        print(f"  {what:52}{1000 * median(times):7.0f} ms{1000 * max(times):7.0f} ms", flush=True)

    doubts = sorted(grader.review(folder), key=lambda doubt: -len(doubt.group.answers))
    largest = doubts[:REPEATS]
    sizes = f"{len(largest[-1].group.answers)} to {len(largest[0].group.answers)} answers"
    show_each(
        f"settle(), the largest groups: {sizes}", (timed(grader.settle, folder, d, credit=0) for d in largest)
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--assignment", choices=ASSIGNMENTS, default="twelve-parts")
    parser.add_argument("--printed", type=int, default=300)
    parser.add_argument("--settled", type=int, default=3000)
    options = parser.parse_args()
    for section, students in ((printing, options.printed), (settling, options.settled)):
        if students:
            with TemporaryDirectory() as scratch:
                section(start(Path(scratch, "hw"), options.assignment, students), students)


if __name__ == "__main__":
    main()
