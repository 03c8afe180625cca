"""Assignments and answers for the timings."""

import csv
from random import Random

# The workload shared with R/exams: nine points, a table, a plot, slope, intercept and two predictions.
COMMON = """\
title: Heights and stories
text: The table shows the heights and numbers of stories of {{ n }} buildings.
x: {name: height, unit: feet, range: [480, 880], decimals: 0}
y: {name: number of stories, unit: stories, range: [25, 70], decimals: 0}
generate: {n: 9, r: [0.80, 0.97]}
given: [table, plot]
parts: [slope, intercept, {ask: prediction, at: inside}, {ask: prediction, at: outside}]
"""
ASSIGNMENTS = {
    "common": "[common.yaml]",
    "twelve-parts": """
  - common.yaml
  - {use: coaster-speed, parts: [slope, intercept, prediction]}
  - {use: used-car-price, parts: [r, equation, prediction, residual]}""",
    # Nothing was tuned on this one.
    "untuned": "[penguin-slope-interval, two-lines, one-large-house]",
}


def start(folder, assignment, students):
    folder.mkdir()
    files = {
        "common.yaml": COMMON,
        "assignment.yaml": f"title: Homework\nseed: 1\nproblems: {ASSIGNMENTS[assignment]}\n",
        "roster.csv": "student,name\n" + "".join(f"s{n},Student Number {n}\n" for n in range(students)),
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def _slip(answer, rng):
    digits = [index for index, character in enumerate(answer) if character.isdigit()]
    if not digits or rng.random() < 0.15:
        return rng.choice(["", "A", "52.5"])
    place = rng.choice(digits)
    return answer[:place] + str(rng.randrange(10)) + answer[place + 1 :]


def write_answers(folder):
    """The key, with a slip in a fifth of the answers."""
    rng, rows = Random(1), {}
    with (folder / "instructor/key.csv").open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            answer = row["answer"] if rng.random() < 0.8 else _slip(row["answer"], rng)
            rows.setdefault(row["student"], {"student": row["student"]})[row["part"]] = answer
    with (folder / "answers.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(next(iter(rows.values()))))
        writer.writeheader()
        writer.writerows(rows.values())
    return folder / "answers.csv"
