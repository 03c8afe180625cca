"""A class sending answers to three assignments within five seconds, while the instructor prints.

python -m benchmarks.rush [STUDENTS] [RUNS]

Each student has opened their page beforehand. A time runs from pressing Send to having the marked page.
"""

import shutil
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory

import grader
from benchmarks.pages import Browser
from benchmarks.serving import WINDOW, Server, forms, missing_from, request, rush
from benchmarks.workloads import write_answers

PROBLEMS = (
    "building-stories, coaster-speed, used-car-price",
    "music-and-typing, commute-and-quiz, five-sums",
    "mauna-loa-co2, calibration-curve, means-to-line",
)
WITHOUT_SCRIPT = "nothing, and no JavaScript"
ANSWERED = ("hw1", "hw2", "hw3")


def make_course(folder, students):
    """Beside the three there is last week's assignment, which is marked, and next week's, which is not yet drawn."""
    grader.init(folder, course=True)
    roster = "".join(f"s{n},Student Number {n}\n" for n in range(students))
    (folder / "roster.csv").write_text(f"student,name\n{roster}", encoding="utf-8")
    for number, name in enumerate((*ANSWERED, "last", "next")):
        (folder / name).mkdir()
        text = f"title: {name}\nseed: {number}\nproblems: [{PROBLEMS[number % 3]}]\n"
        (folder / name / "assignment.yaml").write_text(text, encoding="utf-8")
        if name != "next":
            grader.build(folder / name, pdf=False)
    grader.grade(folder / "last", write_answers(folder / "last"), pdf=False)


def on_the_page(name, action):
    def press(server, folder):
        browser = Browser(server)
        _, fields = browser.form(f"/c/stats/a/{name}/edit", "[data-preview]")
        browser.fetch(f"/c/stats/a/{name}/{action}", {"token": fields["token"]})

    return press


def in_a_terminal(server, folder):
    command = [sys.executable, "-m", "grader", "build", folder / "hw1"]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


PRINTING = {
    "nothing": lambda server, folder: None,
    WITHOUT_SCRIPT: lambda server, folder: None,
    "one of the three": on_the_page("hw1", "build"),
    "one of the three, from a terminal": in_a_terminal,
    "last week's feedback": on_the_page("last", "feedback"),
    "next week's, drawn first": on_the_page("next", "build"),
}


def run(folder, start_printing, rng, with_script=True):
    server, printer = Server(folder), None
    try:
        each = {name: forms(folder / name, rng, folder) for name in ANSWERED}
        chosen = {student: rng.choice(ANSWERED) for student in each["hw1"]}
        sent = {s: (f"{each[name][s][0]}/a/{name}", each[name][s][1]) for s, name in chosen.items()}
        for link, fields in sent.values():
            fields |= {f"was-{label}": "" for label in fields if label != "code"}
            request(link)
        printer = start_printing(server, folder)
        results = rush(sent, WINDOW, rng, with_script)
    finally:
        if printer:
            printer.kill()
        server.kill()
    lost = [
        student
        for name in ANSWERED
        for student in missing_from(folder / name, {s: sent[s] for s in sent if chosen[s] == name})
    ]
    times = [1000 * seconds for _, seconds in results if seconds]
    cuts = quantiles(times, n=100)
    return f"{cuts[49]:7.0f}{cuts[94]:7.0f}{max(times):7.0f}{len(results) - len(times):7}{len(lost):7}"


def main(students="300", runs="3"):
    with TemporaryDirectory() as scratch:
        make_course(made := Path(scratch, "stats"), int(students))
        time.sleep(2)  # files are read afresh at every request until they are this old
        print(f"{'milliseconds, while printing':36} median    p95  worst errors   lost")
        for number, (what, start_printing) in enumerate(PRINTING.items()):
            for seed in range(int(runs)):
                folder = shutil.copytree(made, Path(scratch, f"{number}-{seed}", "stats"))
                print(
                    f"{what:36}{run(folder, start_printing, Random(seed), what != WITHOUT_SCRIPT)}",
                    flush=True,
                )


if __name__ == "__main__":
    main(*sys.argv[1:])
