"""Format 1 to format 2. Rows, decisions, sheets and scanned pages keep their numbers.

Format 1 stored neither whose a submission was nor any mark. Those are left for the first command that follows.
"""

import hmac
import json
import sqlite3
from base64 import b32encode
from datetime import UTC, datetime
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from grader.course.record.migrations import bodies_1_to_2 as bodies
from grader.course.record.migrations import format_2
from grader.course.record.migrations.bodies_1_to_2 import Json

_OLD_TABLES = "editions students sheets variants statements submissions decisions printings pages memos"
_KINDS = ("id", "login", "email", "lms")
_CHANNELS = {"the web page": "web", "the instructor's typing": "instructor"}
ASSIGNMENT = 1


def migrate(connection: sqlite3.Connection, folder: Path) -> None:
    old = {}
    for table in _OLD_TABLES.split():
        old[table] = connection.execute(f"SELECT * FROM {table} ORDER BY rowid").fetchall()
        connection.execute(f"DROP TABLE {table}")
    format_2.create(connection)
    if old["editions"]:
        _Migration(connection, old, folder).run()


def _file_name(name: str) -> str:
    return "instructor/responses.csv" if name == "responses.csv" else name


class _Migration:
    def __init__(self, connection: sqlite3.Connection, old: dict[str, list[Any]], folder: Path) -> None:
        self.connection, self.old, self.folder = connection, old, folder
        self.memos = {name: json.loads(body) for name, body in old["memos"]}
        self.submissions = {number: json.loads(body) for number, _, body in old["submissions"]}
        self.now = datetime.now(UTC).isoformat(timespec="seconds")
        self.people: dict[str, int] = {}  # by their ID
        self.parts: dict[tuple[str, int, str], int] = {}  # by problem, index and ask
        self.templates: dict[tuple[int, str], Json] = {}  # by edition and problem
        self.serials = {code: serial for serial, code, *_ in old["sheets"]}
        self.printed_parts: dict[tuple[str, str], tuple[int, int]] = {}  # variant and part, by code and label
        self.numbers_by_seed: dict[str, set[int]] = {}

    def run(self) -> None:
        self._assignment()
        self._people()
        self._editions()
        self._variants()
        self._paper()
        self._submissions()
        for number, body in self.old["decisions"]:
            self._decision(number, json.loads(body))
        self._sheets()
        self._memos()

    def _insert(self, table: str, **values: object) -> int:
        row = [json.dumps(value) if isinstance(value, dict) else value for value in values.values()]
        query = f"INSERT INTO {table} ({', '.join(values)}) VALUES ({', '.join('?' * len(row))})"
        return self.connection.execute(query, row).lastrowid or 0

    def _assignment(self) -> None:
        printed = [self.serials[code] for code in self.memos.get("printed", [])]
        self._insert(
            "assignments",
            id=ASSIGNMENT,
            folder=".",
            secret=self.memos["link key"],
            versions=self.memos.get("versions") or 0,
            printed_through=max(printed, default=0),
            written_through=max(self.serials.values(), default=0),
            has_unplaced=1,
        )
        if roster := self.memos.get("roster"):
            folder = self.folder.resolve()
            path = (
                Path(roster).relative_to(folder).as_posix() if Path(roster).is_relative_to(folder) else roster
            )
            self.connection.execute("UPDATE course SET roster = ?", (path,))

    def _people(self) -> None:
        for _, _, body in sorted(self.old["students"], key=lambda row: row[1]):
            self._add_person(json.loads(body))

    def _add_person(self, student: Json) -> int:
        goes_by = student["id"]
        key = self.people[goes_by] = self._insert(
            "people",
            id=goes_by,
            name=student.get("name", ""),
            section=student.get("section", ""),
            enrolled=student.get("enrolled", True),
            position=len(self.people),
        )
        identifiers = student.get("identifiers", {})
        for kind, value in identifiers.items():
            self._insert("identifiers", person=key, kind=kind, value=value, is_former=False)
        code = hmac.digest(bytes.fromhex(self.memos["link key"]), goes_by.encode(), "sha256")
        self._insert("links", token=b32encode(code[:15]).decode().lower(), person=key)
        if version := student.get("version"):
            self._insert("online_versions", assignment=ASSIGNMENT, person=key, version=version)
        return key

    def _person(self, goes_by: str) -> int:
        """Someone who joined by handing in a shared version was not stored, so their first row describes them."""
        if goes_by in self.people:
            return self.people[goes_by]
        senders = ({c["kind"]: c["value"] for c in body["claims"]} for body in self.submissions.values())
        claims = next((claims for claims in senders if goes_by in claims.values()), {})
        identifiers = {kind: claims[kind] for kind in _KINDS if kind in claims}
        student = {
            "id": goes_by,
            "name": claims.get("name", ""),
            "identifiers": identifiers,
            "enrolled": False,
        }
        return self._add_person(student)

    def _part(self, problem: str, index: int, ask: str) -> int:
        if (problem, index, ask) not in self.parts:
            self.parts[problem, index, ask] = self._insert(
                "parts", assignment=ASSIGNMENT, problem=problem, ask=ask
            )
        return self.parts[problem, index, ask]

    def _editions(self) -> None:
        for number, text in self.old["editions"]:
            body = json.loads(text)
            for problem in (problem for pool in body["pools"] for problem in pool["problems"]):
                name = problem["name"]
                problem["template"] = self.templates[number, name] = bodies.template(problem["template"])
                specs = enumerate(problem["template"]["parts"])
                problem["part_ids"] = [self._part(name, index, spec["ask"]) for index, spec in specs]
            body["defaults"] = bodies.SETTINGS | {"points": "1"}
            self._insert("editions", id=number, assignment=ASSIGNMENT, body=body)

    def _variants(self) -> None:
        editions = {code: edition for _, code, _, _, edition, _ in self.old["sheets"]}
        statements = {(code, number): body for code, number, body in self.old["statements"]}
        drawn: dict[tuple[str, str], int] = {}  # a reissue that kept a problem copied it to the letter
        for code, number, problem, identity, text in self.old["variants"]:
            if (problem, text) not in drawn:
                drawn[problem, text] = self._insert("numbers", assignment=ASSIGNMENT, identity=identity)
            numbers, edition = drawn[problem, text], editions[code]
            body = bodies.variant(json.loads(text), self.templates[edition, problem]["parts"])
            variant = self._insert("variants", numbers=numbers, edition=edition, problem=problem, body=body)
            self._insert(
                "statements", variant=variant, body=bodies.statement(json.loads(statements[code, number]))
            )
            self._insert("sheet_problems", sheet=self.serials[code], number=number, variant=variant)
            self.numbers_by_seed.setdefault(body["seed"], set()).add(numbers)
            for letter, part in zip(ascii_lowercase, body["parts"], strict=False):
                part_id = self._part(problem, part["index"], part["ask"])
                self.printed_parts[code, f"{number}{letter}"] = variant, part_id

    def _paper(self) -> None:
        for code, name, body in self.old["printings"]:
            self._insert("printings", sheet=self.serials[code], name=name, body=body)
        for number, fingerprint, body in self.old["pages"]:
            page = bodies.page(json.loads(body))
            self._insert("pages", id=number, assignment=ASSIGNMENT, fingerprint=fingerprint, body=page)

    def _submissions(self) -> None:
        for number, body in self.submissions.items():
            channel = "scan" if body.get("scan") else _CHANNELS.get(body["source"], "file")
            file = _file_name(body["source"].rpartition(", line ")[0]) if channel == "file" else ""
            self._insert(
                "submissions",
                id=number,
                assignment=ASSIGNMENT,
                channel="instructor" if file.startswith("instructor/") else channel,
                file=file,
                source=body["source"],
                time=body.get("when", ""),
                received=body["received"],
                last_sheet=body.get("last_serial", 0),
                page=body.get("scan"),
                body=bodies.submission(body, channel == "web"),
            )

    def _decision(self, number: int | None, old: Json) -> int:
        action, label = old["action"], old.get("part", "")
        links: Json = {"person": self._person(old["student"]) if old.get("student") else None}
        if action in ("mark", "read"):
            code = next(code for code in old["code"].split("+") if (code, label) in self.printed_parts)
            links["sheet"] = self.serials[code]
            links["variant"], links["part"] = self.printed_parts[code, label]
        elif action in ("drop", "credit", "accept"):
            links["part"] = self._part(old["problem"], ascii_lowercase.index(label[-1]), old["ask"])
        elif action != "retake":
            columns = {"assign": "submission", "discard": "submission", "undo": "undoes", "release": "sheet"}
            links[columns.get(action, "page")] = old.get("number")
        if links.get("page") not in (None, *(row[0] for row in self.old["pages"])):
            links["page"] = None  # format 1 took a confirmation for any number
        if action == "undo" and self._is_undone(links["undoes"]):
            links["undoes"] = None  # and an undo twice over
        return self._insert(
            "decisions",
            id=number,
            assignment=ASSIGNMENT,
            action=action,
            label=label,
            typed=old.get("typed", ""),
            credit=old.get("credit", "0"),
            value=old.get("answer", ""),
            comment=old.get("comment", ""),
            made=old.get("when", ""),
            **links,
        )

    def _is_undone(self, number: int) -> bool:
        return bool(self.connection.execute("SELECT 1 FROM decisions WHERE undoes = ?", (number,)).fetchone())

    def _sheets(self) -> None:
        for serial, code, purpose, owner, edition, issued in self.old["sheets"]:
            is_own = purpose in ("student", "retake")
            retake = {"action": "retake", "student": owner, "when": issued}
            self._insert(
                "sheets",
                serial=serial,
                assignment=ASSIGNMENT,
                code=code,
                purpose=purpose,
                person=self._person(owner) if is_own else None,
                label="" if is_own else owner,
                edition=edition,
                issued=issued,
                retake=self._decision(None, retake) if purpose == "retake" else None,
            )

    def _memos(self) -> None:
        latest = {fingerprint: number for number, fingerprint, _ in self.old["submissions"]}
        for name, value in self.memos.items():
            kind, _, subject = name.replace("columns of ", "columns:", 1).partition(":")
            if kind == "file":
                for submission in {latest[fingerprint] for fingerprint in value[0]}:
                    self._insert("file_rows", submission=submission, file=_file_name(subject))
            elif kind == "columns":
                for header, meaning in value.items():
                    file = _file_name(subject)
                    self._insert(
                        "column_mappings",
                        assignment=ASSIGNMENT,
                        file=file,
                        form=0,
                        header=header,
                        meaning=meaning,
                    )
            elif kind == "seen":
                for numbers in set().union(*(self.numbers_by_seed[seed] for seed in value)):
                    self._insert(
                        "solutions_seen", numbers=numbers, person=self._person(subject), seen=self.now
                    )
            elif kind == "finished":
                for code in value:
                    self._insert("finished_sheets", sheet=self.serials[code], person=self._person(subject))
        for goes_by, score in self.memos.get("scores", {}).items():
            self._insert("reported_scores", assignment=ASSIGNMENT, person=self._person(goes_by), score=score)
        if released := self.memos.get("released"):
            self._decision(None, {"action": "release", "number": released, "when": self.now})
        for lms in ("moodle", "canvas"):
            problems, boxes = self.memos.get(f"{lms} variants", 0), self.memos.get(f"{lms} answer sheet", [])
            self._insert("exports", assignment=ASSIGNMENT, lms=lms, problems=problems, boxes=" ".join(boxes))
