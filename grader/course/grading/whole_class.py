"""Marking the whole class."""

from grader.course.grading.gradebook import Grader
from grader.course.grading.warnings import notes_on
from grader.course.model.results import ClassResults
from grader.progress import Progress, silent


def mark_class(grader: Grader, progress: Progress = silent) -> ClassResults:
    students = grader.students
    marked = progress(grader.mark_ahead(students), len(students), "Marking")
    results = [grader.mark_student(student, ahead) for student, ahead in marked]
    notes = [note for result in results for note in notes_on(grader, result)]
    return ClassResults(results, grader.placement.held, grader.deadlines.notes + notes)
