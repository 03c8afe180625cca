"""The instructor's decisions."""

from collections.abc import Iterable

from grader.course.model.decisions import FOR_THE_CLASS, FOR_THE_COURSE, Decision
from grader.course.model.students import Student
from grader.course.record.database import now
from grader.course.record.tables import IN_KEYS, Tables, as_json
from grader.solver.exact import Number

_QUERY = """
    SELECT made.*, one.id, one.name, other.id, other.name, variants.numbers, parts.problem, parts.ask,
        scanned.source
    FROM {} AS made
    LEFT JOIN people AS one ON one.key = made.person
    LEFT JOIN people AS other ON other.key = made.other_person
    LEFT JOIN variants ON variants.id = made.variant
    LEFT JOIN parts ON parts.id = made.part
    LEFT JOIN submissions AS scanned ON scanned.id = made.submission AND scanned.page IS NOT NULL
    WHERE ifnull(made.assignment, ?1) = ?1 AND {} ORDER BY +made.id"""


class Decisions(Tables):
    """The queries give decisions by number, oldest first, and as a rule leave out any that were undone."""

    def standing(self) -> dict[int, Decision]:
        return self._where("1")

    def get(self, number: int) -> Decision | None:
        return self._where("made.id = ?2", number).get(number)

    def made_with(self, number: int, decision: Decision) -> dict[int, Decision]:
        """The decision, and those that are undone with it."""
        return self._where("(made.id = ?2 OR made.part_of = ?2)", decision.part_of or number)

    def about(self, keys: Iterable[int]) -> dict[int, Decision]:
        return self._where(f"made.person {IN_KEYS}", as_json(keys))

    def on_pages(self, pages: Iterable[int]) -> dict[int, Decision]:
        return self._where(f"made.page {IN_KEYS}", as_json(pages))

    def for_the_class(self) -> dict[int, Decision]:
        return self._where(f"action IN {FOR_THE_CLASS}")

    def with_action(self, action: str) -> dict[int, Decision]:
        return self._where("made.action = ?2", action)

    def on_rows_ever(self) -> dict[int, Decision]:
        """The decisions that assign or discard a row, even if they have been undone."""
        return self._where("action IN ('assign', 'discard')", table="decisions")

    def released_through(self) -> int:
        """The serial of the last sheet whose solutions have been released."""
        return max((decision.sheet for decision in self.with_action("release").values()), default=0)

    def comments_on(self, part: int) -> list[str]:
        """The instructor's comments on answers to a part, with the most used first."""
        return self.column(
            "SELECT comment FROM standing_decisions WHERE assignment = ?1 AND part = ?2 AND action = 'mark' "
            "AND comment > '' GROUP BY comment ORDER BY count(*) DESC, min(id)",
            part,
        )

    def last_number(self) -> int:
        return int(self.connection.execute("SELECT ifnull(max(id), 0) FROM decisions").fetchone()[0])

    def wanting_large_print(self) -> set[int]:
        latest = {decision.person: decision.value for decision in self.with_action("large-print").values()}
        return {person for person, value in latest.items() if value == "yes"}

    def add(self, decision: Decision) -> int:
        keys = (decision.person, decision.other_person, decision.sheet, decision.variant, decision.part_id)
        row = (
            None if decision.action in FOR_THE_COURSE else self.assignment or None,
            decision.action,
            *(key or None for key in (*keys, decision.row, decision.page, decision.undoes)),
            decision.part,
            decision.typed,
            str(decision.credit),
            decision.value,
            decision.comment,
            now(),
            decision.part_of or None,
        )
        return (
            self.connection.execute(f"INSERT INTO decisions VALUES (NULL{', ?' * len(row)})", row).lastrowid
            or 0
        )

    def _where(
        self, condition: str, *values: object, table: str = "standing_decisions"
    ) -> dict[int, Decision]:
        found = {}
        for row in self.query(_QUERY.format(table, condition), *values):
            number, _, action, person, other, sheet, variant, part_id, submission, page, undoes = row[:11]
            label, typed, credit, value, comment, made, part_of = row[11:18]
            found[number] = Decision(
                action,
                person=person or 0,
                other_person=other or 0,
                sheet=sheet or 0,
                variant=variant or 0,
                part_id=part_id or 0,
                part=label,
                typed=typed,
                credit=Number(credit),
                value=value,
                row=submission or 0,
                page=page or 0,
                undoes=undoes or 0,
                comment=comment,
                when=made,
                student=str(Student(*row[18:20])) if person else "",
                other_student=str(Student(*row[20:22])) if other else "",
                part_of=part_of or 0,
                numbers_id=row[22] or 0,
                problem=row[23] or "",
                ask=row[24] or "",
                scan=row[25] or "",
            )
        return found
