"""How well simulated paper is read.

python -m benchmarks.scanning [STUDENTS] [SEED]
"""

import re
import sys
from collections import Counter
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import grader
from benchmarks.handwriting import (
    Pen,
    blank_pages,
    fields_of,
    fill_in,
    key_boxes,
    photocopied,
    photographed,
    save_pdf,
)
from grader.marking.checker import mark_problem
from grader.text.notation import NOTATIONS

PROBLEMS = ["building-stories", "used-car-price", "means-to-line", "music-and-typing"]
KINDS = {"correct": 0.35, "wrong": 0.4, "blank": 0.04, "struck": 0.03, "faint": 0.03}
# In the first three, the box holds the right answer, and the student's answer is not that.
KINDS |= {"minus outside": 0.04, "spilled": 0.04, "rewritten": 0.04, "with a unit": 0.03}
NOT_THEIR_ANSWER = ("wrong", "struck", "minus outside", "spilled", "rewritten", "circled another")


def spoiled(text, rng):
    """The wrong answers that are hardest to tell from the right one: a digit, the sign or the point."""
    place = rng.choice([found.start() for found in re.finditer(r"\d", text)])
    kind = rng.choice(["digit", "sign", "point", "extra", "other"], p=[0.5, 0.15, 0.1, 0.1, 0.15])
    if kind == "sign":
        return text[1:] if text.startswith("-") else f"-{text}"
    if kind == "point":
        return text.replace(".", "")
    if kind == "other":
        return f"{float(text) * rng.uniform(0.5, 1.5):.3f}"
    return text[:place] + str(rng.integers(10)) + text[place + (kind == "digit") :]


def slip(kind, pen, spot, line, rng):
    """What a student adds to the right answer, which is in the box along that line."""
    middle = spot.y + spot.height / 2
    if kind in ("struck", "rewritten"):
        pen.line(*line)
    if kind == "rewritten":
        pen.write("7.25", replace(spot, y=spot.y + spot.height + 0.5))
    elif kind == "minus outside":
        end = spot.x - rng.uniform(0.2, 1.2)
        pen.line((end - rng.uniform(1.8, 2.6), middle + rng.uniform(-0.3, 0.3)), (end, middle))
    elif kind == "spilled":
        pen.write(str(rng.integers(1, 10)), spot, start=spot.width + rng.uniform(-0.8, 1))
    elif kind == "with a unit":
        pen.word("stories", line[1][0] + 1, middle + 1.5, 3)


def circle_another(pen, ticks, right, rng):
    other = ticks[rng.choice([index for index in range(len(ticks)) if index != right])]
    centre, width = [(2.1, 8), (7.8, 5.5), (5, 15), (24, 34), (50, 85)][rng.integers(5)]
    pen.circle(other.x + centre, other.y + 2.1, width, rng.uniform(5.5, 7.5) if width < 50 else 4.2)


def written_page(sheet, spots, page, rng, truth):
    pen = Pen(page, rng)
    for exercise in sheet.exercises:
        written, typed = {}, []
        for label, part, spec in exercise.parts():
            (boxes, ticks), kind = key_boxes(part, spec), rng.choice(list(KINDS), p=list(KINDS.values()))
            kind = "blank" if part.answer.is_in_words else kind
            if part.options and label in spots and kind == "wrong":
                kind = "circled another"
                circle_another(pen, spots[label], part.correct, rng)
            elif kind == "blank" or label not in spots or (not boxes and kind != "correct"):
                kind, boxes, ticks = "blank", [], []
            elif kind == "wrong":
                which = rng.integers(len(boxes))
                boxes[which] = spoiled(boxes[which], rng)
            lines = fill_in(
                Pen(page, rng, 0.2) if kind == "faint" else pen, spots.get(label, []), boxes, ticks
            )
            if lines:
                slip(kind, pen, spots[label][0], lines[0], rng)
            written[label] = (kind if boxes or kind != "correct" else "tick", boxes)
            numbers = fields_of(part, spec).numbers_in(boxes) if boxes else []
            typed.append(part.answer.from_fields(numbers, [], NOTATIONS[spec.notation]))
        # A spoiled answer can land on another valid value.
        for (label, (kind, boxes)), mark in zip(
            written.items(), mark_problem(exercise.template, exercise.variant, typed), strict=True
        ):
            if label in spots:
                truth[sheet.entry.owner, label] = (
                    "correct" if (kind, mark.verdict) == ("wrong", "correct") else kind,
                    boxes,
                )
    return page


def simulate(folder, students, seed, degrade):
    rng, truth, tally = np.random.default_rng(seed), {}, Counter()
    (folder / "assignment.yaml").write_text(
        f"title: T\nseed: {seed}\nproblems: {PROBLEMS}\n", encoding="utf-8"
    )
    (folder / "roster.csv").write_text(
        "student\n" + "\n".join(f"s{n}" for n in range(students)), encoding="utf-8"
    )
    grader.build(folder)

    def pages():
        for sheet, spots, page in blank_pages(folder):
            tally["pages"] += 1
            yield degrade(written_page(sheet, spots, page, rng, truth), rng)

    graded = grader.scan(folder, save_pdf(pages(), folder / "scan.pdf"))
    parts = [(r.student.id, part) for r in graded.results.students for part in r.parts if part.scan]
    tally["identified"] = len({part.scan for _, part in parts})
    for student, part in parts:
        kind, boxes = truth[student, part.label]
        tally["points lost"] += part.mark.verdict not in ("correct", "review")
        if kind in NOT_THEIR_ANSWER and part.mark.verdict == "correct":
            print(f"  {kind}: wrote {boxes}, read {part.typed}")
        tally[kind] += 1
        if kind in ("correct", "tick") and part.mark.verdict != "correct":
            tally["held", kind, part.doubt or "misread"] += 1
        tally[f"{kind} credited"] += part.mark.verdict == "correct"
        if kind == "correct" and len(boxes) == 1:
            tally.update({"single": 1, "single credited": part.mark.verdict == "correct"})
        tally["blank seen as empty"] += kind == "blank" and not (part.typed or part.doubt)
    return tally


def main(students="60", seed="1"):
    settings = cycle((dpi, quarters) for dpi in (150, 200, 300) for quarters in range(4))
    ways = {
        "copier": lambda page, rng: photocopied(page, rng, *next(settings), rng.uniform(-10, 10)),
        "phone": photographed,
    }
    for name, degrade in ways.items():
        with TemporaryDirectory() as scratch:
            tally = simulate(Path(scratch), int(students), int(seed), degrade)
        print(
            f"{name}: {tally['identified']} of {tally['pages']} pages identified; points lost: {tally['points lost']}"
        )
        for kind in ("correct", "single", "tick", *NOT_THEIR_ANSWER, "faint", "with a unit"):
            credited = tally[f"{kind} credited"]
            print(
                f"  {kind:16} credited {credited:5} of {tally[kind]:5} ({credited / max(tally[kind], 1):.2%})"
            )
        for (_, kind, why), number in ((key, n) for key, n in tally.items() if isinstance(key, tuple)):
            print(f"  {kind} held {number} times: {why}")
        print(f"  blank seen as empty {tally['blank seen as empty']} of {tally['blank']}")


if __name__ == "__main__":
    main(*sys.argv[1:])
