"""Reading 10,000 rows of twelve answers, with their times, and finding whose each is.

python -m benchmarks.reading [ROWS]
"""

import csv
import html
import sys
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import openpyxl
from babel.dates import format_datetime

from grader.course.roster.matching import Directory
from grader.course.roster.reading import read_roster
from grader.course.submissions.mappings import Mappings
from grader.course.submissions.responses import read_responses
from grader.course.submissions.times import day_comes_first, read_time, readings

LABELS = [f"{problem}{part}" for problem in "123" for part in "abcd"]


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def write_workbook(path, rows):
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(path)


def write_html(path, rows):
    lines = ("".join(f"<td>{html.escape(cell)}</td>" for cell in row) for row in rows)
    path.write_text(f"<table><tr>{'</tr><tr>'.join(lines)}</tr></table>", encoding="utf-8")


KINDS = {
    "Google Forms CSV": (write_csv, lambda moment: moment.strftime("%Y/%m/%d %I:%M:%S %p EST")),
    "CSV with dates that read both ways": (write_csv, lambda moment: moment.strftime("%m/%d/%Y %H:%M:%S")),
    "CSV with German dates": (
        write_csv,
        lambda moment: format_datetime(moment, "EEEE, d. MMMM y HH:mm:ss", locale="de"),
    ),
    "Excel workbook": (write_workbook, lambda moment: moment),
    "HTML table": (write_html, lambda moment: moment.strftime("%d %B %Y  %I:%M %p")),
}


def main(count="10000"):
    rng, people = Random(1), [(f"s{n}", f"Student {n}", f"u{n}@example.edu") for n in range(int(count))]
    with TemporaryDirectory() as scratch:
        path = Path(scratch, "file")
        write_csv(path, [("student", "name", "email"), *people])
        began = time.perf_counter()
        students = [
            replace(student, key=key) for key, student in enumerate(read_roster(path).students, start=1)
        ]
        print(f"{'The roster':40}{time.perf_counter() - began:6.2f} s")
        for kind, (write, spelt) in KINDS.items():
            moments = (datetime(2027, 3, 1) + timedelta(seconds=rng.randrange(600_000)) for _ in people)
            rows = (
                [spelt(moment), email, name, *(f"{rng.random():.3f}" for _ in LABELS)]
                for moment, (_, name, email) in zip(moments, people, strict=True)
            )
            write(path, [["Timestamp", "Email Address", "Your name", *LABELS], *rows])
            read_time.cache_clear()
            began = time.perf_counter()
            found, directory = (
                read_responses(path, LABELS, Mappings("", {})).submissions,
                Directory(students, {}),
            )
            order = day_comes_first(row.when for row in found)
            placed = sum(
                bool(readings(row.when, UTC, order) and directory.match(row.claims).student) for row in found
            )
            print(f"{kind:40}{time.perf_counter() - began:6.2f} s   {placed:,} rows timed and matched")


if __name__ == "__main__":
    main(*sys.argv[1:])
