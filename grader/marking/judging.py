"""Judging every number in one student's answers to a problem, each beside those that it follows from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from grader.answers.expected import Target
from grader.answers.marks import Finding
from grader.answers.readings import Figure, Reading
from grader.marking.follow_through import OwnAnswer
from grader.marking.slip_search import Clue, DataAsEntered, find_slip
from grader.marking.verdicts import AS_ENTERED, NumberJudge
from grader.problems.schema.template import Template
from grader.problems.variant import Part, Variant
from grader.solver.exact import ZERO, setting
from grader.topics.catalogue import ASKS


@dataclass(eq=False, slots=True)
class _Entry:
    """One number in an answer."""

    position: int  # of its part on the sheet
    slot: int  # among the part's targets
    figure: Figure


class Judging:
    def __init__(self, template: Template, variant: Variant, readings: Sequence[Reading]) -> None:
        self.template, self.variant = template, variant
        self._entries = self._in_working_order(readings)
        self._clues: dict[_Entry, Clue] = {}
        self.as_entered: DataAsEntered | None = None
        self._judge_all()
        self.as_entered = find_slip(template, variant, list(self._clues.values()))
        if self.as_entered:
            self._judge_all()

    def findings(self, position: int) -> list[Finding]:
        own = [entry for entry in self._entries if entry.position == position]
        return [self._clues[entry].finding for entry in sorted(own, key=attrgetter("slot"))]

    def _in_working_order(self, readings: Sequence[Reading]) -> list[_Entry]:
        """Inputs come before what follows from them, in whatever order they were asked."""
        queue = []
        for position, (part, reading) in enumerate(zip(self.variant.parts, readings, strict=True)):
            given = zip(part.targets, part.answer.numbers(reading, part), strict=False)
            for slot, (target, candidates) in enumerate(given):
                figure = min(candidates, key=lambda figure: abs(figure.value - target.exact))
                plan = self.variant.routes.key("exact").fork(part.facts).plan
                order = plan.depth(target.quantity), len(part.targets), position, slot
                queue.append((order, _Entry(position, slot, figure)))
        return [entry for _, entry in sorted(queue, key=lambda item: item[0])]

    def _judge_all(self) -> None:
        """Judges every number. Once a slip in the data is known, a second call revisits those that were not correct."""
        earlier = self.own_answers = list[OwnAnswer]()
        for entry in self._entries:
            part = self.variant.parts[entry.position]
            judge = NumberJudge(
                self.template, self.variant, part, part.targets[entry.slot], entry.figure, tuple(earlier)
            )
            if self.as_entered is None:
                self._clues[entry] = Clue(judge, _or_held(judge))
            elif self._clues[entry].finding.verdict != "correct":
                self._clues[entry] = Clue(judge, self._after_slip(judge, self._clues[entry], self.as_entered))
            if (finding := self._clues[entry].finding).verdict != "review":
                earlier.append(self._own_answer(part, judge.target, finding))

    def _own_answer(self, part: Part, target: Target, finding: Finding) -> OwnAnswer:
        name, facts = target.quantity, part.facts
        upstream = self.variant.table.sources((name,)) if facts else ()
        rests_on = {fact: value for fact, value in facts.items() if fact in upstream}
        return OwnAnswer(name, self.variant.table[name], rests_on, target.precision, finding)

    def _after_slip(self, judge: NumberJudge, before: Clue, data: DataAsEntered) -> Finding:
        """The slip is charged to the first answer that it made wrong. No answer loses credit by its being known."""
        in_sheet_order = sorted(data.explains, key=lambda clue: self.variant.parts.index(clue.judge.part))
        charged = next(
            (clue for clue in in_sheet_order if clue.finding.verdict == "wrong"), in_sheet_order[0]
        )
        if before is charged:
            return replace(before.finding, why=data.sentence, mistake=data.slip.mistake, explained=True)
        if before in data.explains:
            comes_first = in_sheet_order.index(before) < in_sheet_order.index(charged)
            why = f"{data.sentence} {AS_ENTERED}" if comes_first else AS_ENTERED
            after = Finding(
                before.finding.value, "follow-through", setting(judge.spec.credit.follow_through), why
            )
        elif (after := _or_held(judge)).credit < 1:
            after = _or_held(
                replace(judge, as_entered=data.valid_values(_asked_of(judge, data), before.facts))
            )
        return after if after.credit >= before.finding.credit else before.finding


def _asked_of(judge: NumberJudge, data: DataAsEntered) -> str:
    """The quantity that is asked for, since the slip may have changed whether the mean stands in for the line."""
    ask = ASKS[judge.part.ask]
    if not ask.predicts:
        return judge.target.quantity
    return ask.mean if data.ruling(judge.part, judge.spec).by_mean else ask.quantities[0]


def _or_held(judge: NumberJudge) -> Finding:
    """An answer that is wrong as it was read, but would earn credit as it may have been meant, goes to review."""
    finding, figure = judge.finding(), judge.figure
    if figure and finding.verdict == "wrong" and not finding.mistake:
        for factor, why in figure.rivals:
            meant, exact = figure.value * factor, judge.target.exact
            is_nearer = abs(meant - exact) < abs(figure.value - exact)
            if is_nearer and replace(judge, figure=Figure(meant, None)).finding().credit:
                return Finding(finding.value, "review", ZERO, why)
    return finding
