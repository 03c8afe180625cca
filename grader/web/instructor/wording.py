"""Results and decisions in the pages' words: students' names, and problems' titles."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from grader.api.authoring.outline import short_words
from grader.api.decisions import Moved
from grader.api.results import Graded
from grader.course.grading.class_results import moved_notes
from grader.course.model.decisions import Decision
from grader.course.record.record import open_record
from grader.errors import Note
from grader.web.instructor.listing import Names


def moves_of(folder: Path, moved: Moved) -> list[str]:
    with open_record(folder) as record:
        names = Names(record.people.all())
    return moved_notes({names.of(key): scores for key, scores in moved.items() if key in names.students})


def moves_by_name(graded: Graded) -> list[str]:
    names = Names(result.student for result in graded.results.students)
    called = {student.id: names(student) for student in names.students.values()}
    return moved_notes({called.get(who, who): scores for who, scores in graded.moved.items()})


def notes_with_names(graded: Graded) -> list[str]:
    """The notes, with students by name. Those that the assignment's page lists itself are left out."""
    listed = set(graded.results.notes)
    return [*(note for note in without_lists(graded.notes) if note not in listed), *moves_by_name(graded)]


def without_lists(notes: Iterable[str]) -> list[str]:
    """The notes, less the terminal's lists of held rows and moved scores, which go by ID."""
    return [
        note for note in notes if not (isinstance(note, Note) and note.fault.code in ("held", "score-moved"))
    ]


def in_words(decision: Decision, names: Names, titles: Mapping[str, str]) -> str:
    def called(key: int, stored: str) -> str:
        return names.of(key) if key in names.students else stored

    return str(
        replace(
            decision,
            student=called(decision.person, decision.student),
            other_student=called(decision.other_person, decision.other_student),
            problem=f"“{titles[decision.problem]}”" if decision.problem in titles else decision.problem,
            ask=decision.ask and short_words(decision.ask).lower(),
        )
    )
