"""A student's answers as they stood after each of their submissions."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from grader.course.assignments.policy import Policy
from grader.course.grading.remnants import doubts_on
from grader.course.model.answers import Answer, answer_key
from grader.course.model.sheets import Exercise, Sheet, SheetEntry
from grader.course.model.submissions import Work


@dataclass(frozen=True, slots=True)
class StandingAnswer:
    answer: Answer
    exercise: Exercise  # as the sheet that it was sent on had it
    beside: Mapping[int, Answer]  # the problem's answers, by part, as they stood once it was sent


StandingAnswers = Mapping[tuple[int, int], StandingAnswer]  # by the problem's numbers, and the part


@dataclass(frozen=True)
class Sent:
    """One submission, ready to be laid over the earlier ones."""

    work: Work
    sheet: Sheet
    answers: Mapping[str, Answer]  # by label
    late_by: timedelta = timedelta(0)


@dataclass(frozen=True)
class Stage:
    work: Work
    sheet: Sheet
    standing: StandingAnswers
    adds_anything: bool


def answers_of(work: Work, sheet: Sheet, confirmed: Mapping[tuple[int, str], str]) -> dict[str, Answer]:
    """A submission's answers, by label. `confirmed` holds the instructor's readings, by page and label."""
    submission, scan = work.submission, work.submission.scan
    answers, doubts = {}, doubts_on(submission, sheet)
    for label, text in submission.answers.items():
        if (scan, label) in confirmed:
            answers[label] = Answer(confirmed[scan, label], scan, row=work.number)
        else:
            answers[label] = Answer(text, scan, bool(scan), doubts.get(label, ""), row=work.number)
    return answers


def answers_to(exercise: Exercise, standing: StandingAnswers) -> dict[int, Answer]:
    found = ((part, standing.get((exercise.numbers_id, part))) for part in exercise.part_ids)
    return {part: entry.answer for part, entry in found if entry}


def stages(submissions: Iterable[Sent], policy: Policy) -> list[Stage]:
    """The answers that stand after each submission. The submissions must be given earliest first."""
    standing: dict[tuple[int, int], StandingAnswer] = {}
    arrivals: dict[tuple[int, int, str], timedelta] = {}  # how late each answer was when it first came
    found = []
    for sent in _with_pages_joined(submissions):
        adds_anything = False
        for exercise in sent.sheet.exercises:
            before, changes = answers_to(exercise, standing), {}
            for label, part in exercise.labelled_ids().items():
                if (answer := sent.answers.get(label)) is None:
                    continue
                arrival = (exercise.numbers_id, part, answer_key(answer.text))
                if not _replaces(sent, label, part, before, policy.keep, has_come_before=arrival in arrivals):
                    continue
                if not answer.is_blank:
                    adds_anything = True
                    late_by = arrivals.setdefault(arrival, sent.late_by)
                    if late_by > timedelta(0):
                        answer = answer._replace(penalty=policy.late_penalty.share(late_by), is_late=True)
                changes[part] = answer
            beside = before | changes
            for part, answer in changes.items():
                standing[exercise.numbers_id, part] = StandingAnswer(answer, exercise, beside)
        found.append(Stage(sent.work, sent.sheet, dict(standing), adds_anything))
    return found


def _replaces(
    sent: Sent, label: str, part: int, before: Mapping[int, Answer], keep: str, has_come_before: bool
) -> bool:
    answer, old, submission = sent.answers[label], before.get(part), sent.work.submission
    if old is None:
        return True
    if keep == "first":
        # A row that has been edited is still the first submission, typed in further.
        is_open = (
            old.is_blank if submission.unchanged else all(earlier.is_blank for earlier in before.values())
        )
        return is_open and not answer.is_blank
    if answer.is_blank:
        return label in submission.cleared or (old.is_blank and bool(answer.scan))
    # Editing one cell of a row must not bring back its other cells, where newer answers have replaced them.
    is_outdated = label in submission.unchanged and has_come_before
    return not is_outdated or answer_key(old.text) == answer_key(answer.text)


def _with_pages_joined(submissions: Iterable[Sent]) -> list[Sent]:
    """The scanned pages of one worksheet are one submission, since a problem may run over two of them."""
    joined: list[Sent] = []
    for sent in submissions:
        last = joined[-1] if joined else None
        if (
            last
            and last.work.submission.scan
            and sent.work.submission.scan
            and last.sheet.entry == sent.sheet.entry
        ):
            written = {label: answer for label, answer in last.answers.items() if not answer.is_blank}
            blanks = {label for label, answer in sent.answers.items() if answer.is_blank}
            kept = {label: written[label] for label in blanks & written.keys()}
            joined[-1] = replace(sent, answers={**last.answers, **sent.answers, **kept})
        else:
            joined.append(sent)
    return joined


def candidates(history: Sequence[Stage], keep: str) -> Iterator[tuple[Stage, list[Exercise]]]:
    """The stages that could be the one that counts, each with the problems on which it is marked."""
    indexes = list(range(len(history)))
    if keep != "best":
        # A retake replaces the work before it, whatever the order in which they were typed in.
        entries = [stage.sheet.entry for stage in history]
        newest = max(entry.retake for entry in entries)
        start = min(entry.serial for entry in entries if entry.retake == newest) if newest else 0
        indexes = [index for index in indexes if entries[index].serial >= start]
    if keep == "first":
        first = _series(history[indexes[0]].sheet.entry)
        later = (
            i for i in indexes[1:] if history[i].adds_anything and _series(history[i].sheet.entry) == first
        )
        indexes = [indexes[0], *later]
    for index in indexes if keep == "best" else indexes[-1:]:
        yield history[index], _problems(history[index], history[:index], keep)


def _series(entry: SheetEntry) -> tuple[object, ...]:
    """A key that a sheet shares with its reissues, as do all the sets of variants that an LMS deals."""
    return entry.purpose, entry.retake, entry.owner if entry.purpose == "version" else ""


def _problems(stage: Stage, earlier: Sequence[Stage], keep: str) -> list[Exercise]:
    """Where a reissue has changed a problem, the old one counts until the new one is answered."""

    def is_answered(exercise: Exercise) -> bool:
        return not all(answer.is_blank for answer in answers_to(exercise, stage.standing).values())

    series, names = _series(stage.sheet.entry), {exercise.name for exercise in stage.sheet.exercises}
    replaced = [
        old for past in earlier if _series(past.sheet.entry) == series for old in past.sheet.exercises
    ]
    problems = []
    for exercise in stage.sheet.exercises:
        answered = [
            old
            for old in replaced
            if old.name == exercise.name or (old.name not in names and old.number == exercise.number)
            if old.numbers_id != exercise.numbers_id and is_answered(old)
        ]
        if answered and (keep == "first" or not is_answered(exercise)):
            exercise = replace(answered[0 if keep == "first" else -1], number=exercise.number)
        problems.append(exercise)
    return problems
