"""What the worked solution's layout is told about a sheet."""

from grader.course.model.sheets import Exercise, Sheet
from grader.course.model.students import Student
from grader.documents.typst_source import Source, call, content
from grader.documents.worksheet import identity, setting
from grader.problems.wording.solution import worked_solution


def _problem(exercise: Exercise) -> dict[str, object]:
    worked, words = worked_solution(exercise.template, exercise.variant), exercise.words
    parts = [
        {
            "label": label,
            "prompt": content(question.prompt),
            "lines": map(content, part.lines),
            "answer": content(part.answer),
        }
        for (label, _, _), question, part in zip(exercise.parts(), words.questions, worked.parts, strict=True)
    ]
    return setting(exercise, worked.plots(words)) | {"rules": (), "parts": parts}


def solution(sheet: Sheet, student: Student | None) -> Source:
    return call("solution", identity(sheet.entry, student), map(_problem, sheet.exercises))
