"""Each page's commands run, in the order in which it gives them, in a folder of its own."""

import re
import shlex
import shutil
from contextlib import chdir
from pathlib import Path

import pytest
from openpyxl import Workbook
from PIL import Image
from typer.main import get_command
from typer.testing import CliRunner

import grader
from benchmarks.handwriting import blank_pages, save_pdf
from benchmarks.serving import Server, request
from grader.cli import app
from tests.docs.manual import MANUAL, TUTORIAL_PROBLEM
from tests.support import ROOT, rows_of, write_rows

PAGES = [ROOT / "README.md", *(path for path in MANUAL if path.name != "figures.md")]
COVERED_BY = {
    ".ci/run": {
        "python -m venv .venv",
        "source .venv/bin/activate",
        "python -m pip install .",
        'python -m pip install ".[scan]"',
        'python -m pip install ".[test]"',
        'python -m pip install -e ".[test,lint]"',
        "python -m pytest",
        "ruff check .",
        "ruff format --check .",
        "mypy --strict",
        "lint-imports",
    },
    ".github/workflows/test.yml": {'python -m pip install ".[package]"', "python tools/package.py"},
    "tools/wine.sh": {"tools/wine.sh tools/package.py"},
    "tests/docs/test_commands.py": {"grader open"},  # once, below, since no page's files bear on it
    "tests/support.py": {"python -m grader"},
    "tests/topics/test_catalogue.py": {"REFRESH=1 python -m pytest tests/topics"},
    "tests/problems/test_bank.py": {"grader check"},  # it checks each problem of the bank
}
NOT_RUN = {"caddy run", r".venv\Scripts\activate"}  # they need a public host name, and a Windows shell
LISTED = NOT_RUN.union(*COVERED_BY.values())

BLOCK_OR_SPAN = re.compile(
    r"^```(?P<language>\w*)\n(?P<block>.*?)^```|`(?P<span>[^`]+)`", re.DOTALL | re.MULTILINE
)
COMMAND = re.compile(r"(\w+=\w+ )?(grader|python3?|pip|ruff|caddy|source|tools/\S+) |\.venv")
# A table of endings for the command that the sentence before it gives.
ENDINGS = re.compile(r"^Each of these follows `(.*?)`.*\n\n((?:\|.*\n)+)", re.MULTILINE)
PLACEHOLDERS = {
    "WORD": "slope",
    "TEMPLATE": "mine.yaml",
    "TEMPLATE...": "mine.yaml",
    "DATA": "data.csv",
    "FILE": "out.pdf",
    "S": "2",
    "X": "5",
    "N": "2",
    "300": "20",  # variants, of which the tutorial checks as many as usual
    r"template\|assignment": "template",
}
ONLY_NAMED = {
    f"grader {name}"
    for name, command in get_command(app).commands.items()
    if any(parameter.required for parameter in command.params)
}
CLASS = {"s001": "Ann Ash", "s002": "Ben Birch", "s004": "Cy Cedar", "s009": "Di Dogwood", "s017": "A. Ash"}


def commands(path):
    def written_out(table):
        return "".join(f"`{table[1]} {ending}`\n" for ending in re.findall(r"\| `(.*?)`", table[2]))

    for found in BLOCK_OR_SPAN.finditer(ENDINGS.sub(written_out, path.read_text(encoding="utf-8"))):
        if found["language"] in ("", "console"):
            yield from re.split(r"\n| && ", found["block"].strip())
        elif COMMAND.match(span := " ".join((found["span"] or "").split())) and span not in ONLY_NAMED:
            yield span


def arguments_of(command):
    """A pattern such as `grader list [WORD]` is run with all of its options."""
    words = (PLACEHOLDERS.get(word.strip("[]"), word.strip("[]")) for word in command.split())
    program, *arguments = shlex.split(" ".join(words))
    assert program == "grader", f"No test runs {command}"
    return arguments


def write_class(path):
    write_rows(path, [{"student": id_, "name": name} for id_, name in CLASS.items()])


def answers(student):
    """The key of their sheet, or else of a shared version."""
    key = rows_of("hw1/instructor/key.csv")
    own = [row for row in key if row["student"] == student] or [row for row in key if row["student"] == "A"]
    return {"student": student, "code": own[0]["code"], **{row["part"]: row["answer"] for row in own}}


def write_workbook(path, rows):
    book = Workbook()
    for row in rows:
        book.active.append(list(row))
    book.save(path)


def write_late_work(path):
    row = answers("s002")
    write_workbook(path, [row.keys(), row.values()])


def write_form(path):
    write_rows(path, [answers("s001")])


def write_moodle_report(path):
    head = "<th>Last name<th>First name<th>ID number<th>Response 1"
    boxes = "; ".join(f"part {number}: 1" for number in range(1, len(answers("s001")) - 1))
    path.write_text(
        f"<html><table><tr>{head}</tr><tr><td>Ash<td>Ann<td>s001<td>{boxes}</tr></table>", "utf-8"
    )


def write_gradebook(path):
    columns = {"Homework 1 (8)": "", "hw1 (9)": ""}
    points = {"Student": "Points Possible", "ID": "", "SIS User ID": "", **dict.fromkeys(columns, 10)}
    write_rows(path, [points, {"Student": "Ash, Ann", "ID": 1, "SIS User ID": "s001", **columns}])


def first_page():
    return next(blank_pages(Path("hw1")))[2].astype("uint8")


def write_photos(path):
    path.mkdir()
    Image.fromarray(first_page()).save(path / "page.jpg")


def write_problem(path):
    path.write_text(TUTORIAL_PROBLEM, encoding="utf-8")


# Each is written just before the first command that names it.
FILES = {
    "class.xlsx": lambda path: write_workbook(path, [("student", "name"), *CLASS.items()]),
    "data.csv": lambda path: path.write_text("x,y\n1,3.1\n2,4.0\n4,6.2\n7,9.9\n", encoding="utf-8"),
    "form.csv": write_form,
    "grades.csv": write_gradebook,
    "hw1/kettle.yaml": write_problem,
    "late.xlsx": write_late_work,
    "mine.yaml": write_problem,
    "photos": write_photos,
    "points.csv": lambda path: write_rows(path, [{"student": "s001", "1c": 1}]),
    "report.csv": write_form,
    "report.html": write_moodle_report,
    "scans.pdf": lambda path: save_pdf([first_page()], path),
    "survey.csv": lambda path: write_rows(path, [{"Who": "s009", "Slope": 0.1, "Comments": "Hard"}]),
}


@pytest.fixture(scope="module")
def under_way(tmp_path_factory):
    """For a page that does not start its own: hw1, handed out, with two rows in and an answer to review."""
    with chdir(folder := tmp_path_factory.mktemp("manual")):
        grader.init("hw1", seed=7)
        write_class("hw1/roster.csv")
        grader.build("hw1")
        rows = [answers("s001") | {"1a": "1 or 2"}, {"student": "nobody", "1a": "1"}]
        grader.grade("hw1", write_rows("first.csv", rows), pdf=False)
        grader.init("stats101", course=True)
    return folder


def run(arguments):
    assert arguments[0] != "open", "It would not return"
    for name in arguments:
        if name in FILES and not Path(name).exists():
            FILES[name](Path(name))
    result = CliRunner().invoke(app, arguments, input="c")
    assert result.exit_code == 0, f"grader {shlex.join(arguments)}\n{result.output}{result.exception}"


def fetch_a_page(verb, folder):
    """On any free port, and never in the real documents or browser."""
    server = Server(folder, verb)
    try:
        assert request(f"{server.address}/login").status == 200
    finally:
        server.kill()


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_a_page_s_commands_run(path, tmp_path, under_way):
    to_run = [arguments_of(command) for command in commands(path) if command not in LISTED]
    for folder in ("hw1", "stats101"):
        if ["init", folder] not in (arguments[:2] for arguments in to_run):
            shutil.copytree(under_way / folder, tmp_path / folder)
    for place, arguments in enumerate(to_run):
        if arguments[0] != "serve":
            with chdir(tmp_path):
                run(arguments)
        elif arguments not in to_run[:place]:
            verb, folder = arguments
            fetch_a_page(verb, tmp_path / folder)


def test_open_serves_a_page(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    fetch_a_page("open", tmp_path / "courses")


def test_the_commands_that_are_not_run_here_are_still_in_the_manual():
    assert LISTED - {command for path in PAGES for command in commands(path)} == set()
    assert all((ROOT / place).exists() for place in COVERED_BY)
