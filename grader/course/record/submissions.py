"""Submissions as they arrived, and where each has been placed."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from grader.course.model.submissions import Channel, Claim, Placement, Submission, Work
from grader.course.record.sheets import ENTRY_COLUMNS, ENTRY_JOINS, entry_from
from grader.course.record.stored.submissions import SUBMISSION, StoredSubmission
from grader.course.record.tables import IN_KEYS, Tables, as_json

_SUBMISSION_COLUMNS = """
    submissions.id, source, time, channel, file, received, last_sheet, ifnull(submissions.page, 0), body"""
_WITHDRAWN = "SELECT serial FROM decisions CROSS JOIN sheets ON retake = undoes WHERE action = 'undo'"


class Submissions(Tables):
    def add(self, submission: Submission) -> int:
        body: StoredSubmission = {
            "claims": [
                {"kind": c.kind, "value": c.value, "signed_in": c.signed_in} for c in submission.claims
            ],
            "answers": submission.answers,
            "doubts": submission.doubts,
            "cleared": submission.cleared,
            "unchanged": submission.unchanged,
            "open_ended": submission.open_ended,
            "fault": submission.fault,
        }
        return self.insert(
            "INSERT INTO submissions VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, nullif(?8, 0), ?9)",
            submission.channel,
            submission.file,
            submission.source,
            submission.when,
            submission.received,
            submission.last_serial,
            submission.scan,
            SUBMISSION.write(body),
        )

    def place(self, number: int, placement: Placement) -> None:
        """Stores a placement, replacing any that the same decision made, or that was likewise made on arrival."""
        execute, sheet = self.connection.execute, placement.sheet
        row = (number, placement.decision)
        execute("DELETE FROM placements WHERE submission = ? AND ifnull(decision, 0) = ?", row)
        settled = (
            placement.state,
            placement.person or None,
            sheet and sheet.serial,
            " ".join(placement.times),
        )
        added = execute(
            "INSERT INTO placements VALUES (NULL, ?, nullif(?, 0), ?, ?, ?, ?, ?, ?)",
            (*row, *settled, placement.cause, placement.reason),
        )
        for person in set(placement.may_own):
            execute("INSERT INTO possible_owners VALUES (?, ?)", (added.lastrowid, person))
        self.query(
            "INSERT OR IGNORE INTO unmarked SELECT ?1, person FROM placements WHERE submission = ?2 AND person",
            number,
        )
        self.note_changed()

    def get(self, number: int) -> Work | None:
        return next(self._standing("placed.submission = ?2", number), None)

    def all(self) -> list[Work]:
        return list(self._standing("1"))

    def of_people(self, keys: Iterable[int]) -> list[Work]:
        """These people's work, whether it counts or not."""
        return list(self._standing(f"placed.person {IN_KEYS}", as_json(keys)))

    def possibly_of(self, keys: Iterable[int]) -> list[Work]:
        owners = f"SELECT placement FROM possible_owners WHERE person {IN_KEYS}"
        return list(self._standing(f"placed.id IN ({owners})", as_json(keys)))

    def scanned(self) -> list[Work]:
        return list(self._standing("submissions.page IS NOT NULL"))

    def keyed_in(self, most: int) -> list[Work]:
        """The latest work that the instructor typed on the web pages and that counts, newest first."""
        typed = "SELECT id FROM submissions WHERE assignment = ?1 AND channel = 'instructor' AND file = ''"
        found = self._standing(
            f"state = 'counted' AND placed.submission IN ({typed} ORDER BY id DESC LIMIT ?2)", most
        )
        return list(found)[::-1]

    def held(self) -> list[Work]:
        found = [*self._standing("state = 'held'"), *self._standing(f"placed.sheet IN ({_WITHDRAWN})")]
        held = {work.number: work for work in found if work.placement.state == "held"}
        return [held[number] for number in sorted(held)]

    def from_files(self, person: int | None = None) -> list[Work]:
        """The work that came from files, as it was placed on arrival, whatever has been decided since."""
        condition = "decision IS NULL AND file != '' AND (?2 IS NULL OR placed.person = ?2)"
        return [work for work, _ in self._work("placements", condition, person)]

    def sheets_handed_in(self, after_serial: int) -> set[int]:
        query = "SELECT sheet FROM standing_placements WHERE sheet > ? AND state = 'counted'"
        return {serial for (serial,) in self.connection.execute(query, (after_serial,))}

    def touched_with_unsure_times(self) -> list[int]:
        return self.column(
            "SELECT DISTINCT person FROM unmarked CROSS JOIN placements USING (person) "
            "WHERE assignment = ?1 AND cause = 'time'"
        )

    def unplaced(self) -> dict[int, Submission]:
        rows = self.query(
            f"SELECT {_SUBMISSION_COLUMNS} FROM submissions "
            "WHERE assignment = ?1 AND id NOT IN (SELECT submission FROM placements) ORDER BY id"
        )
        return {number: _submission(*row) for number, *row in rows}

    def people_affected_by(self, decision: int) -> list[int]:
        """Everyone who has or had a submission that the decision placed, or that answers the retake it gave."""
        rows = self.connection.execute(
            """SELECT person FROM placements WHERE submission IN (SELECT submission FROM placements WHERE decision = ?1)
               UNION SELECT person FROM placements WHERE sheet IN (SELECT serial FROM sheets WHERE retake = ?1)""",
            (decision,),
        )
        return [person for (person,) in rows]

    def people_with_page(self, page: int) -> list[int]:
        query = "SELECT person FROM submissions JOIN placements ON submission = submissions.id WHERE assignment = ?1"
        return self.column(f"{query} AND page = ?2", page)

    def last_in_file(self, file: str) -> set[int]:
        rows = "SELECT id FROM file_rows AS read JOIN submissions ON id = submission"
        return set(self.column(f"{rows} WHERE assignment = ?1 AND read.file = ?2", file))

    def update_file(self, file: str, gone: Iterable[int], come: Iterable[int]) -> None:
        run = self.connection.executemany
        run("DELETE FROM file_rows WHERE submission = ? AND file = ?", ((number, file) for number in gone))
        run("INSERT INTO file_rows VALUES (?, ?)", ((number, file) for number in come))

    def _standing(self, condition: str, *values: object) -> Iterator[Work]:
        for work, withdrawal in self._work("standing_placements", condition, *values):
            placement = work.placement
            if placement.state == "counted" and withdrawal > placement.decision:
                reason = f"answers a retake that decision {withdrawal} took back"
                work = replace(work, placement=placement.held("withdrawn", reason, (placement.person,)))
            yield work

    def _work(self, placements: str, condition: str, *values: object) -> Iterator[tuple[Work, int]]:
        """The work that meets an SQL condition, each with the decision that took back its retake, or 0."""
        rows = self.query(
            f"""SELECT {_SUBMISSION_COLUMNS},
                    state, ifnull(placed.person, 0), times, cause, reason, ifnull(decision, 0),
                    (SELECT group_concat(person) FROM possible_owners WHERE placement = placed.id), {ENTRY_COLUMNS}
                FROM {placements} AS placed CROSS JOIN submissions ON submissions.id = placed.submission
                LEFT JOIN sheets ON serial = placed.sheet {ENTRY_JOINS}
                WHERE submissions.assignment = ?1 AND {condition} ORDER BY +submissions.id""",
            *values,
        )
        for row in rows.fetchall():
            state, person, times, cause, reason, decision, owners = row[9:16]
            may_own = tuple(map(int, owners.split(","))) if owners else ()
            placement = Placement(
                state, person, entry_from(row[16:]), tuple(times.split()), cause, reason, may_own, decision
            )
            yield Work(row[0], _submission(*row[1:9]), placement), row[-1] or 0


def _submission(
    source: str, when: str, channel: Channel, file: str, received: str, last_serial: int, scan: int, text: str
) -> Submission:
    body = SUBMISSION.read(text)
    claims = tuple(Claim(claim["kind"], claim["value"], claim["signed_in"]) for claim in body["claims"])
    return Submission(
        source,
        claims,
        body["answers"],
        when,
        body["fault"],
        channel,
        file,
        received,
        last_serial,
        scan,
        body["doubts"],
        body["cleared"],
        body["unchanged"],
        body["open_ended"],
    )
