"""Makes the pinned format 1 folder. It runs only in a checkout of 1d8bc94: python make.py FOLDER"""

import csv
import re
import shutil
import sys
from pathlib import Path

import cv2

import grader
from benchmarks.handwriting import MM, blank_pages
from grader.api.desk import release_solutions
from grader.api.managing import key_in
from grader.classroom.scans import unconfirmed
from grader.web.app import create_app

ASSIGNMENT = """\
title: Pinned homework
seed: 4829
problems: [building-stories, own.yaml]
due: 2026-10-05
timezone: America/New_York
late_penalty: 0.5
extensions: {s04: 2999-01-01}
excused: [s11]
web: {address: "https://stats.example.edu"}
"""
OWN = """\
title: Kettles
x: {name: volume, unit: litres, range: [1, 9], decimals: 1}
y: {name: time, unit: seconds, range: [60, 400], decimals: 0}
generate: {n: 6, r: [0.9, 0.99]}
round: ROUND
parts:
  - slope
  - {ask: r, points: 2}
  - ask: number
    name: double
    text: Find twice the slope.
    formula: 2 * slope
    mistakes: [{name: halved, formula: slope / 2, feedback: You halved it.}]
  - {ask: choice, text: Which is the response variable, correct: time, wrong: [volume, neither]}
"""
NAMES = ["Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lee"]

folder = Path(sys.argv[1])
work = folder / "hw"


def rows(name):
    with (work / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def key(student, column="answer"):
    return {row["part"]: row[column] for row in rows("instructor/key.csv") if row["student"] == student}


def grade(name, *lines, **options):
    with (work / name).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(cell for line in lines for cell in line)))
        writer.writeheader()
        writer.writerows(lines)
    return grader.grade(work, work / name, pdf=False, **options)


def written(student, answers, path):
    """The student's first page, with these answers in its boxes."""
    _, spots, picture = next(page for page in blank_pages(work) if page[0].entry.owner == student)
    picture = picture.astype("uint8")
    for label, text in answers.items():
        corner = (int((spots[label][0].x + 3) * MM), int((spots[label][0].y + 7.5) * MM))
        cv2.putText(picture, text, corner, cv2.FONT_HERSHEY_SIMPLEX, 2.2, 20, 5, cv2.LINE_AA)
    small = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    cv2.imwrite(str(path), small, [cv2.IMWRITE_JPEG_QUALITY, 50])
    return path


work.mkdir(parents=True)
(work / "assignment.yaml").write_text(ASSIGNMENT, encoding="utf-8")
(work / "own.yaml").write_text(OWN.replace("ROUND", "2"), encoding="utf-8")
roster = [f"s{n:02},{name} Example,{name.lower()}@example.edu\n" for n, name in enumerate(NAMES, start=1)]
(work / "roster.csv").write_text("student,name,email\n" + "".join(roster), encoding="utf-8")

grader.build(work, pdf=False)
before_reissue = key("s01")
(work / "own.yaml").write_text(OWN.replace("ROUND", "3"), encoding="utf-8")
grader.build(work, reissue=True)

halved = f"{float(key('s02', 'exact')['2a']) / 2:.3f}"
grade(
    "form.csv",
    {"Timestamp": "2026/10/01 9:00:05 AM EST", "Email Address": "ann@example.edu", **before_reissue},
    {
        "Timestamp": "2026/10/07 9:00:05 AM EST",
        "Email Address": "ben@example.edu",
        **key("s02"),
        "2c": halved,
    },
    {
        "Timestamp": "2026/10/02 9:00:05 AM EST",
        "Email Address": "cy@example.edu",
        "1a": "idk",
        "2b": "1 or 2",
    },
    {"Timestamp": "2026/10/02 9:10:05 AM EST", "Email Address": "who@example.com", **key("s07"), "2a": "77"},
    {"Timestamp": "2026/10/02 9:20:05 AM EST", "Email Address": "gus@example.edu", "1a": "5"},
    {"Timestamp": "2026/10/02 9:30:05 AM EST", "Email Address": "stray@example.com", "1a": "6"},
)
grade("mapped.csv", {"Who": "s05", "Slope": "9"}, columns={"Who": "student", "Slope": "1a"})
key_in(work, "s10", "", {"1a": key("s10")["1a"], "1b": "3"})

unreadable, hedged = grader.review(work)
grader.settle(work, unreadable, read_as=key("s03")["1a"])
grader.settle(work, hedged, credit="0.5", comment="Give one answer.")
grader.override(work, row=4, student="s07")
grader.override(work, row=5, discard=True)
grader.override(work, part="2a", accept="77")
grader.override(work, part="2d", credit=True)
grader.override(work, part="1c", drop=True)
grader.override(work, student="s12", part="2b", points=1, comment="Shown on paper.")
grader.override(work, part="1a", drop=True)
grader.undo(work, [max(grader.decisions(work))])

first = written("s06", {"1a": key("s06")["1a"], "1b": "123.4"}, work / "first.jpg")
again = written("s06", {"1a": "7.7"}, work / "again.jpg")
scanned = grader.scan(work, first, again)
grader.confirm(
    work, [(found.part.scan, found.part.label, found.part.typed) for found in unconfirmed(scanned.results)]
)
grader.assign_page(work, *scanned.pages_waiting)
written("s11", {"1a": key("s11")["1a"]}, folder / "printed-page.jpg")

links = {row["student"]: row["link"] for row in rows("instructor/links.csv")}
client = create_app(work).test_client()
sent = {"code": key("s04", "code")["1a"], **key("s04")}
assert client.post(links["s04"], data=sent).status_code == 303
assert client.post(links["s04"], data=sent | {"1b": "", "finish": ""}).status_code == 303
assert "Answer:" in client.get(links["s10"]).text
release_solutions(work)

grader.retake(work, "s05", pdf=False)
grade("retake.csv", {"student": "s05", **key("s05"), "1a": "0.001"})

grader.export(work, to="moodle", variants=2)
grader.export(work, to="moodle", answer_sheet=True)
code = re.search(r"Set (\w{3}-\w{3})", (work / "instructor/moodle.xml").read_text(encoding="utf-8"))[1]
boxes = ["0.06", "1", "0.06", "1", "", "not meaningful", "", "not meaningful"]
response = "; ".join(f"part {number}: {box}" for number, box in enumerate(boxes, start=1))
report = {"ID number": "s08", "Completed": "2 October 2026 6:31 PM", "Question 1": f"Set {code}"}
grade("moodle.csv", report | {"Response 1": response})

expected = folder / "expected"
expected.mkdir()
for name in ("key", "data", "links"):
    shutil.copy(work / f"instructor/{name}.csv", expected)

grader.build(work, versions=2, pdf=False)
grade(
    "versions.csv",
    {"name": "Ivy Example", "version": "B", **key("B")},
    {"name": "Visitor", "version": "A", **key("A")},
)
grader.override(work, student="Visitor", part="1a", points="0.25")

shutil.copy(work / "instructor/key.csv", expected / "key-of-versions.csv")
for name in ("marks", "gradebook"):
    shutil.move(work / f"results/{name}.csv", expected)
for name in ("handout", "instructor", "results"):
    shutil.rmtree(work / name)
for path in (first, again, work / ".lock"):
    path.unlink(missing_ok=True)
