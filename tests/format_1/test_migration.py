import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import grader
from grader.course.record.record import open_record
from grader.course.record.stored.editions import write_edition
from tests.support import PINNED, ROOT, marks_in, pinned_folder

# Dies at the nth statement of the first command, or prints where each kind of statement first and last came.
DIE = """
import json, os, sqlite3, sys, grader
real, statements = sqlite3.connect, []
def trace(statement):
    statements.append(" ".join(statement.split()[:3]))
    if len(statements) == int(sys.argv[2]):
        os._exit(9)
def connect(*arguments, **options):
    connection = real(*arguments, **options)
    connection.set_trace_callback(trace)
    return connection
sqlite3.connect = connect
grader.review(sys.argv[1])
print(json.dumps(statements))
"""


def first_command(folder, die_at=0):
    command = [sys.executable, "-c", DIE, str(folder), str(die_at)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, check=False)


def contents(path):
    with closing(sqlite3.connect(path)) as record:
        return list(record.iterdump())


def test_a_kill_at_any_step_leaves_a_record_that_opens(tmp_path):
    statements = json.loads(first_command(pinned_folder(tmp_path / "whole")).stdout)
    ends = [
        step
        for step, statement in enumerate(statements, start=1)
        if statement in ("BEGIN IMMEDIATE", "COMMIT")
    ]
    ends = ends[:4]  # of the migration, and then of the first marking
    for step in sorted({*ends, ends[0] + 1, ends[1] + 1, *range(ends[0], ends[-1], len(statements) // 10)}):
        folder = pinned_folder(tmp_path / str(step))
        assert first_command(folder, step).returncode == 9
        if step <= ends[1]:
            assert contents(folder / "record.sqlite") == contents(PINNED / "hw/record.sqlite")
        grader.grade(folder, pdf=False)
        assert marks_in(folder / "results/marks.csv") == marks_in(PINNED / "expected/marks.csv")


def test_the_old_record_is_backed_up_first(tmp_path):
    folder = pinned_folder(tmp_path)
    assert any("No reported score has changed" in note for note in grader.grade(folder, pdf=False).notes)
    assert contents(folder / "backups/record-format-1.sqlite") == contents(PINNED / "hw/record.sqlite")


@pytest.mark.parametrize("command", [grader.grade, grader.build])
def test_a_score_that_differs_from_the_last_one_reported_is_listed(tmp_path, command):
    folder = pinned_folder(tmp_path)
    with closing(sqlite3.connect(folder / "record.sqlite")) as record, record:
        record.execute("UPDATE memos SET body = json_set(body, '$.s02', '3.5') WHERE name = 'scores'")
    notes = command(folder, pdf=False).notes
    assert [note for note in notes if note.startswith("Score moved")] == ["Score moved: s02, from 3.5 to 4."]


def test_the_migration_writes_every_field_of_a_template(tmp_path):
    with open_record(pinned_folder(tmp_path)) as record:
        for number, body in record.connection.execute("SELECT id, body FROM editions"):
            assert json.loads(body) == json.loads(write_edition(record.editions[number]))
