"""Each student's stored result, and which are out of date."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from functools import lru_cache

from grader.course.model.results import Attempt, Flag, PartResult, Score, Status, StudentResult
from grader.course.model.students import Student
from grader.course.record.sheets import ENTRY_COLUMNS, ENTRY_JOINS, entry_from
from grader.course.record.stored.marks import read_part_result, write_part_result
from grader.course.record.tables import Tables, listed
from grader.solver.exact import Number

Parts = Mapping[int, Sequence[PartResult]]  # by person
_RESULT_COLUMNS = "sheet, submission, score, out_of, status, attempts, to_review, notes, current_sheet, due"
_RESULT_COLUMNS += ", raw, penalty, adjustment, adjustment_comment"


class Results(Tables):
    def unmarked(self) -> list[int]:
        return self.column("SELECT person FROM unmarked WHERE assignment = ?1")

    def touch(self, keys: Iterable[int]) -> None:
        self.each("INSERT OR IGNORE INTO unmarked VALUES (?1, ?2)", ((key,) for key in keys if key))

    def touch_everyone(self) -> None:
        self.query("INSERT OR IGNORE INTO unmarked SELECT ?1, key FROM people")

    def all_marked(self) -> None:
        self.query("DELETE FROM unmarked WHERE assignment = ?1")

    def save(self, result: StudentResult, review_groups: Sequence[str | None]) -> None:
        """Only what differs from the stored result is written."""
        attempt, person, writes = result.attempt, result.student.key, self.connection.total_changes
        row = (
            result.sheet and result.sheet.serial,
            (attempt and attempt.number) or None,
            str(result.score) if attempt else None,
            str(result.out_of),
            result.status,
            result.attempts,
            result.to_review,
            json.dumps(result.notes),
            result.current_sheet or None,
            result.due.isoformat() if result.due else "",
            str(attempt.raw) if attempt else None,
            str(attempt.raw - attempt.score if attempt else 0),
            str(result.adjustment),
            result.adjustment_comment,
        )
        stored = self.query("SELECT * FROM results WHERE assignment = ?1 AND person = ?2", person).fetchone()
        if stored is None or stored[2:] != row:
            values = ", ".join(f"?{place}" for place in range(3, 3 + len(row)))
            self.query(
                f"INSERT INTO results VALUES (?1, ?2, {values}) "
                f"ON CONFLICT (assignment, person) DO UPDATE SET ({_RESULT_COLUMNS}) = ({values})",
                person,
                *row,
            )
        marks = {
            (
                person,
                position,
                part.part.variant_id,
                part.part.id,
                group if part.mark.verdict == "review" else None,
                None if part.mark.verdict == "review" else group,
                _mistakes(part),
                write_part_result(part),
            )
            for position, (part, group) in enumerate(zip(result.parts, review_groups, strict=True))
        }
        old = {
            found[1:]
            for found in self.query("SELECT * FROM marks WHERE assignment = ?1 AND person = ?2", person)
        }
        self.each(
            "DELETE FROM marks WHERE assignment = ? AND person = ? AND position = ?",
            (m[:2] for m in old - marks),
        )
        self.each("INSERT INTO marks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", marks - old)
        self._note_if_written(writes)

    def remove(self, person: int) -> None:
        writes = self.connection.total_changes
        self.query("DELETE FROM results WHERE assignment = ?1 AND person = ?2", person)
        self._note_if_written(writes)

    def _note_if_written(self, writes_before: int) -> None:
        if self.connection.total_changes != writes_before:
            self.note_changed()

    def parts(self, keys: Iterable[int] | None = None) -> Parts:
        condition = "1" if keys is None else f"person IN {listed(keys)}"
        found = defaultdict(list)
        for person, *row in self.query(
            f"SELECT person, variant, part, body FROM marks WHERE assignment = ?1 AND {condition} "
            "ORDER BY person, position"
        ):
            found[person].append(read_part_result(*row))
        return found

    def to_review(self, group: str | None = None) -> list[tuple[str, int, PartResult]]:
        """The group, person and part of each answer that awaits review."""
        return self._grouped("review_group", "marks_to_review", group)

    def settled(self, group: str | None = None) -> list[tuple[str, int, PartResult]]:
        """The group, person and part of each answer in words that has its mark."""
        return self._grouped("settled_group", "marks_settled", group)

    def _grouped(self, column: str, index: str, group: str | None) -> list[tuple[str, int, PartResult]]:
        wanted = f"{column} IS NOT NULL AND ?2 IS NULL" if group is None else f"{column} = ?2"
        rows = self.query(
            f"SELECT {column}, person, variant, part, body FROM marks INDEXED BY {index} "
            f"WHERE assignment = ?1 AND {wanted} ORDER BY person, position",
            group,
        )
        return [(name, person, read_part_result(*row)) for name, person, *row in rows]

    def settled_groups(self) -> list[tuple[str, str]]:
        """Each group of settled answers, with its part's label, in an order that a new mark does not change."""
        return self.query(
            """SELECT settled_group, json_extract(body, '$.label') FROM marks INDEXED BY marks_settled
               WHERE assignment = ?1 AND settled_group IS NOT NULL
               GROUP BY settled_group ORDER BY min(position), min(person)"""
        ).fetchall()

    def review_groups(self) -> list[str]:
        """The groups that await review, in the sheet's order, with each part's commonest answers first."""
        return self.column(
            """SELECT review_group FROM marks INDEXED BY marks_to_review WHERE assignment = ?1 AND review_group > ''
               GROUP BY review_group ORDER BY min(CAST(json_extract(body, '$.label') AS INTEGER)),
                   min(json_extract(body, '$.index')), count(*) DESC, min(person)"""
        )

    def read(
        self, students: Sequence[Student], parts: Parts, is_everyone: bool = False
    ) -> list[StudentResult]:
        """The stored results of the students who have one, in the students' order, with `parts` attached."""
        by_key = {student.key: student for student in students}
        rows = self.query(
            f"""SELECT results.person, score, out_of, status, attempts, to_review, notes, current_sheet, due,
                    ifnull(submissions.id, 0), source, time, received, adjustment, adjustment_comment, {ENTRY_COLUMNS}
                FROM results LEFT JOIN submissions ON submissions.id = results.submission
                LEFT JOIN sheets ON serial = results.sheet {ENTRY_JOINS}
                WHERE results.assignment = ?1 {"" if is_everyone else f"AND results.person IN {listed(by_key)}"}"""
        )
        found = {}
        for row in rows:
            person, score, out_of, status, attempts, to_review, notes, current, due = row[:9]
            sheet, attempt = entry_from(row[15:]), None
            if sheet and score is not None:
                number, source, when, received = row[9:13]
                attempt = Attempt(
                    number, source or "", when or "", received or "", sheet, tuple(parts.get(person, ()))
                )
            if person in by_key:
                found[person] = StudentResult(
                    by_key[person],
                    sheet,
                    attempt,
                    score=Number(score) if attempt else None,
                    out_of=Number(out_of),
                    status=status,
                    attempts=attempts,
                    to_review=to_review,
                    notes=tuple(json.loads(notes)) if notes != "[]" else (),
                    current_sheet=current or 0,
                    due=datetime.fromisoformat(due) if due else None,
                    adjustment=Number(row[13]),
                    adjustment_comment=row[14],
                )
        return [found[key] for key in by_key if key in found]

    def scores(self, person: int | None = None) -> dict[int, Score]:
        """The stored scores, by person. Equal rows share one object, since a class has few different scores."""
        rows = self.query(
            "SELECT person, score, out_of, status, due, to_review, raw, penalty, adjustment FROM results "
            f"WHERE assignment = ?1 {'' if person is None else f'AND person = {int(person)}'}"
        )
        return {row[0]: _score(*row[1:]) for row in rows}

    def mistakes(self, person: int | None = None) -> list[tuple[str, int]]:
        """Each named mistake, once for each person who made it."""
        query = "SELECT DISTINCT mistake, person FROM marks INDEXED BY marks_by_mistake WHERE assignment = ?1"
        rows = self.query(f"{query} AND mistake IS NOT NULL AND ifnull(?2, person) = person", person)
        return list(dict.fromkeys((name, key) for names, key in rows for name in names.split("\t")))

    def reported(self) -> dict[int, str]:
        """Each person's score, as the instructor was last told it."""
        return dict(self.query("SELECT person, score FROM reported_scores WHERE assignment = ?1"))

    def report(self, scores: Mapping[int, str]) -> None:
        self.each("REPLACE INTO reported_scores VALUES (?, ?, ?)", scores.items() - self.reported().items())

    def flags(self) -> list[Flag]:
        rows = self.query(
            "SELECT one.id, ifnull(other.id, ''), parts, chance, version FROM flags "
            "JOIN people AS one ON one.key = person LEFT JOIN people AS other ON other.key = classmate "
            "WHERE assignment = ?1 ORDER BY flags.rowid"
        )
        return [
            Flag(student, matches, tuple(parts.split()), *rest) for student, matches, parts, *rest in rows
        ]

    def save_flags(self, flags: Iterable[Flag]) -> None:
        self.query("DELETE FROM flags WHERE assignment = ?1")
        self.each(
            "INSERT INTO flags SELECT ?1, key, (SELECT key FROM people WHERE id = ?3 AND ?4 = ''), ?4, ?5, ?6 "
            "FROM people WHERE id = ?2",
            ((f.student, f.matches, f.version, " ".join(f.parts), f.chance) for f in flags),
        )


def _mistakes(part: PartResult) -> str | None:
    return "\t".join(f"{problem}\n{name}" if problem else name for problem, name in part.mistakes) or None


@lru_cache(maxsize=4096)
def _score(
    points: str | None,
    out_of: str,
    status: Status,
    due: str,
    to_review: int,
    raw: str | None,
    penalty: str,
    added: str,
) -> Score:
    return Score(
        None if points is None else Number(points),
        Number(out_of),
        status,
        datetime.fromisoformat(due) if due else None,
        to_review,
        None if raw is None else Number(raw),
        Number(penalty),
        Number(added),
    )
