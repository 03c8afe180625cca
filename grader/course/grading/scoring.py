"""Marking the answers that stand, with the instructor's decisions."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from grader.answers.marks import FULL, Component, Mark, State, Verdict, rubric_mark, verdict_for
from grader.answers.readings import Chosen, NotMeaningful, Numbers
from grader.course.grading.attempts import StandingAnswers, answers_to
from grader.course.grading.checking import check_problem, part_result, reading_of
from grader.course.model.answers import BLANK, Answer, answer_key
from grader.course.model.decisions import Decision
from grader.course.model.results import PartResult
from grader.course.model.sheets import Exercise
from grader.course.record.record import Record
from grader.course.roster.headers import fold
from grader.solver.exact import ZERO, Number, setting

_NOT_SCANNED = Answer("", doubt="The page that this is on has not been scanned.")
_DROPPED = "Your instructor dropped this part, so it does not count."


Check = Callable[[Exercise, Mapping[int, Answer]], dict[int, Mark]]
Answered = tuple[Exercise, Mapping[int, Answer]]  # a problem, with an answer for each of its parts


class Unchecked(NamedTuple):
    """One problem's answers, as they are to be put to the checker."""

    key: object
    exercise: Exercise
    answers: Mapping[int, Answer]


def _with_answers(exercises: Sequence[Exercise], standing: StandingAnswers) -> list[Answered]:
    given = [answers_to(exercise, standing) for exercise in exercises]
    absent = _NOT_SCANNED if any(answer.scan for answers in given for answer in answers.values()) else BLANK
    return [
        (e, dict.fromkeys(e.part_ids, absent) | answers) for e, answers in zip(exercises, given, strict=True)
    ]


def _judged_in(
    exercise: Exercise, answers: Mapping[int, Answer], standing: StandingAnswers, part: int
) -> Answered:
    """An answer is judged beside those that stood when it was sent."""
    sent = standing.get((exercise.numbers_id, part))
    return (sent.exercise, sent.beside) if sent and answers[part].text else (exercise, answers)


def _key(exercise: Exercise, answers: Mapping[int, Answer]) -> object:
    return exercise.variant_id, *answers.items()


class Scorer:
    """Marks one student's answers."""

    def __init__(
        self, record: Record, own: Iterable[Decision], for_class: Mapping[int, Sequence[Decision]]
    ) -> None:
        """`own` are the decisions about the student, oldest first. Those `for_class` are by part."""
        self.record, self.for_class = record, for_class
        self.decided = {
            (d.numbers_id, d.part_id, answer_key(d.typed)): d for d in own if d.action in ("mark", "read")
        }
        self.check: Check = check_problem
        self._judged: dict[object, dict[int, Mark]] = {}

    def decision_on(self, exercise: Exercise, part: int, answer: Answer) -> Decision | None:
        return (
            self.decided.get((exercise.numbers_id, part, answer_key(answer.text))) if self.decided else None
        )

    def total(self, exercises: Iterable[Exercise]) -> Number:
        parts = (pair for e in exercises for pair in zip(e.part_ids, e.template.parts, strict=True))
        return sum((setting(spec.points) for part, spec in parts if not self._dropping(part)), ZERO)

    def parts(self, exercises: Sequence[Exercise], standing: StandingAnswers) -> tuple[PartResult, ...]:
        for unchecked in self.unchecked(exercises, standing):
            self.take(unchecked, self.check(unchecked.exercise, unchecked.answers))
        problems = _with_answers(exercises, standing)
        return tuple(result for problem in problems for result in self._problem(*problem, standing))

    def unchecked(self, exercises: Sequence[Exercise], standing: StandingAnswers) -> list[Unchecked]:
        """The answers to these problems that the checker has yet to mark."""
        found = {}
        for problem in _with_answers(exercises, standing):
            contexts = (_judged_in(*problem, standing, part) for part in problem[0].part_ids)
            for key, (exercise, answers) in {_key(*context): context for context in contexts}.items():
                if key in self._judged:
                    continue
                meant = ((part, self._meant(exercise, part, answer)) for part, answer in answers.items())
                given = {part: answer for part, answer in meant if answer.unconfirmed or not answer.is_blank}
                if (marks := self.record.judgements.find(exercise, given)) is None:
                    found[key] = Unchecked(key, exercise, given)
                else:
                    self._judged[key] = marks
        return list(found.values())

    def take(self, unchecked: Unchecked, marks: dict[int, Mark]) -> None:
        self.record.judgements.save(unchecked.exercise, unchecked.answers, marks)
        self._judged[unchecked.key] = marks

    def _problem(
        self, exercise: Exercise, answers: Mapping[int, Answer], standing: StandingAnswers
    ) -> Iterator[PartResult]:
        for position, (label, part, _) in enumerate(exercise.parts()):
            part_id = exercise.part_ids[part.index]
            answer = answers[part_id]
            mark = self._judged[_key(*_judged_in(exercise, answers, standing, part_id))][part_id]
            comment = ""
            if decision := self.decision_on(exercise, part_id, answer):
                mark, comment = _decided(mark, decision, answer.text), decision.comment
            for ruling in self.for_class.get(part_id, ()):
                meant = self._meant(exercise, part_id, answer)
                if mark.credit < 1 and (
                    ruling.action == "credit" or self._accepts(ruling, exercise, position, meant)
                ):
                    mark, comment = _decided(mark, ruling, answer.text), ruling.comment
            result = part_result(exercise, label, part, answer, mark)
            if dropping := self._dropping(part_id):
                verdict: Verdict = "blank" if mark.verdict == "review" else mark.verdict
                mark = Mark(verdict, mark.credit, f"{_DROPPED} {dropping.comment}".strip())
                yield replace(result, mark=mark, out_of=ZERO, comment=dropping.comment, is_dropped=True)
            else:
                yield replace(result, comment=comment) if comment else result

    def _meant(self, exercise: Exercise, part: int, answer: Answer) -> Answer:
        decision = self.decision_on(exercise, part, answer)
        return Answer(decision.value) if decision and decision.action == "read" else answer

    def _dropping(self, part: int) -> Decision | None:
        """The decision by which the part is dropped, if it is."""
        rulings = [ruling for ruling in self.for_class.get(part, ()) if ruling.action != "accept"]
        return rulings[-1] if rulings and rulings[-1].action == "drop" else None

    def _accepts(self, ruling: Decision, exercise: Exercise, position: int, answer: Answer) -> bool:
        if (
            ruling.action != "accept"
            or answer.unconfirmed
            or not _says(exercise, position, answer.text, ruling.value)
        ):
            return False
        if not ruling.variant:
            return True
        model = self.record.sheets.exercise(ruling.variant, exercise.number)
        (part,) = (part for part in model.variant.parts if model.part_ids[part.index] == ruling.part_id)
        return model.numbers_of(part) == exercise.numbers_of(exercise.variant.parts[position])


def _decided(mark: Mark, decision: Decision, typed: str) -> Mark:
    if decision.action == "read":
        comment = f" {decision.comment}" if decision.comment else ""
        return replace(
            mark,
            feedback=f"Your instructor read this as “{decision.value}”. {mark.feedback}{comment}",
            components=tuple(replace(component, evidence=()) for component in mark.components),
        )
    what = {"mark": "Marked", "credit": "Credited to everyone", "accept": "Accepted"}[decision.action]
    said = f"{what} by your instructor{f': {decision.comment}' if decision.comment else '.'}"
    if components := _ticked(mark.components, decision):
        ticked = rubric_mark(typed, components)
        return replace(
            mark,
            verdict=ticked.verdict,
            credit=ticked.credit,
            feedback=f"{ticked.feedback} {said}",
            by_instructor=True,
            components=components,
        )
    credit = decision.credit if decision.action == "mark" else FULL
    return replace(
        mark,
        verdict=verdict_for(credit),
        credit=credit,
        feedback=said,
        mistake="" if credit == 1 else mark.mistake,
        by_instructor=decision.action == "mark",
        components=tuple(replace(component, state="unsure", evidence=()) for component in mark.components),
    )


def _ticked(components: Sequence[Component], decision: Decision) -> tuple[Component, ...]:
    """The components as the instructor ticked them, or none if the rubric has since gained a component."""
    states = json.loads(decision.value) if decision.action == "mark" and decision.value else {}
    if len(states) == len(components):  # one that is reworded keeps its place, and its tick
        names = {component.name for component in components}
        states |= {
            c.name: states[old]
            for c, old in zip(components, list(states), strict=True)
            if old not in names and c.name not in states
        }
    if not all(component.name in states for component in components):
        return ()
    return tuple(_in_state(component, states[component.name]) for component in components)


def _in_state(component: Component, state: State) -> Component:
    if component.state == state:
        return component
    advice = "" if "false" in (component.state, state) else component.advice
    return replace(component, state=state, evidence=(), advice=advice)


def _says(exercise: Exercise, position: int, typed: str, accepted: str) -> bool:
    """Whether what was typed is the accepted answer, which for a choice is an option's key."""
    given = reading_of(exercise, position, typed)
    if isinstance(given, Chosen):
        return exercise.variant.parts[position].options[given.index].key == accepted
    match given, reading_of(exercise, position, accepted):
        case Numbers(ours), Numbers(theirs):
            return all({f.value for f in a} & {f.value for f in b} for a, b in zip(ours, theirs, strict=True))
        case NotMeaningful(), NotMeaningful():
            return True
        case Numbers(), _:
            return False
    return bool(typed) and (fold(typed) or typed) == (fold(accepted) or accepted)
