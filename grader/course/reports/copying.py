"""Answers that are not right for a student's own data, but fit a classmate's.

A flag is evidence for the instructor and never changes a mark, so floats will do here.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from heapq import nsmallest
from math import comb, inf

from grader.answers.expected import Target
from grader.course.model.results import Flag, PartResult, StudentResult
from grader.course.model.sheets import Sheet
from grader.problems.variant import Part
from grader.solver.quantity import Quantity
from grader.topics.catalogue import ASKS, TABLE
from grader.topics.model.flags import LOG_Y

UNLIKELY = 0.001  # classmates expected to fit as well by accident
NEIGHBOURS = 12  # from which the crowding of a value is judged
ALIKE = 60  # sheets on which the next quantity is judged, once one has matched
# A plan in which every quantity can be worked out, so that inputs can be put before what follows from them.
_WIDEST_PLAN = TABLE.plan(
    frozenset({LOG_Y, *(name for name, known in TABLE.quantities.items() if not known.formulas)})
)


@dataclass
class _Source:
    """One problem on one sheet."""

    holders: list[StudentResult] = field(default_factory=list)
    targets: dict[str, Target] = field(default_factory=dict)  # by quantity
    places: dict[str, object] = field(default_factory=dict)  # the x that each quantity is predicted at


@dataclass(frozen=True)
class _Suspect:
    quantity: str
    value: float
    labels: tuple[str, ...]
    follows: bool  # from the student's own other answers
    at: object
    known: Quantity | None  # None for an author's own


Printed = Mapping[str, Mapping[str, tuple[str, Part]]]  # each part and its problem, by student and then label


def evidence(result: StudentResult) -> object:
    """All that one student adds to the search for copying, which is rerun only when someone's evidence changes."""
    findings = [
        (part.label, f.value, f.verdict, f.mistake) for part in result.parts for f in part.mark.findings
    ]
    return result.student.key, result.sheet and result.sheet.serial, findings


def find_flags(results: Sequence[StudentResult], sheet_of: Callable[[StudentResult], Sheet]) -> list[Flag]:
    if not any(result.attempt for result in results):
        return []
    printed = {
        result.student.id: {
            label: (e.name, part) for e in sheet_of(result).exercises for label, part, _ in e.parts()
        }
        for result in results
        if result.sheet
    }
    by_problem: dict[str, list[tuple[StudentResult, list[_Suspect]]]] = defaultdict(list)
    for result in results:
        for problem in dict.fromkeys(part.problem for part in result.parts):
            marked = [part for part in result.parts if part.problem == problem]
            suspects = _suspects(marked, printed[result.student.id])
            if len({suspect.quantity for suspect in suspects}) > 1:
                by_problem[problem].append((result, suspects))
    flags: dict[tuple[str, str, str], Flag] = {}
    for problem, suspected in by_problem.items():
        index = _Index(
            results, printed, problem, [suspect for _, suspects in suspected for suspect in suspects]
        )
        for result, suspects in suspected:
            if flag := index.flag(result, suspects):
                pair = flag.student, flag.matches, flag.version
                old = flags.get(pair, Flag("", "", (), 1))
                parts, chance = tuple(sorted(old.parts + flag.parts)), min(old.chance, flag.chance)
                flags[pair] = replace(flag, parts=parts, chance=chance)
    return sorted(flags.values(), key=lambda flag: flag.chance)


def _quantities(part: Part) -> list[str]:
    return [target.quantity for target in part.targets] or list(ASKS[part.ask].quantities)


def _suspects(parts: Sequence[PartResult], printed: Mapping[str, tuple[str, Part]]) -> list[_Suspect]:
    """Numbers that the student's own data does not account for, even as a rounding slip or a known mistake."""
    found: dict[tuple[str, float], _Suspect] = {}
    for result in parts:
        _, part = printed[result.label]
        for quantity, finding in zip(_quantities(part), result.mark.findings, strict=False):
            if finding.verdict in ("wrong", "follow-through") and (not finding.mistake or part.refusal):
                value = float(finding.value)
                first = found.get((quantity, value))
                follows = first.follows if first else finding.verdict == "follow-through"
                labels = (*(first.labels if first else ()), result.label)
                found[quantity, value] = _Suspect(
                    quantity,
                    value,
                    labels,
                    follows,
                    part.facts.get("at"),
                    TABLE.quantities.get(quantity),
                )
    return sorted(
        found.values(), key=lambda suspect: _WIDEST_PLAN.depth(suspect.quantity) if suspect.known else inf
    )


class _Index:
    def __init__(
        self, results: Sequence[StudentResult], printed: Printed, problem: str, suspects: list[_Suspect]
    ) -> None:
        self.sources: dict[str, _Source] = defaultdict(_Source)
        self.fits: dict[tuple[str, float], list[str]] = {(s.quantity, s.value): [] for s in suspects}
        for result in results:
            parts = printed.get(result.student.id, {}).items()
            if result.sheet and (own := {label: part for label, (name, part) in parts if name == problem}):
                self._add(result, result.sheet.code, own)

    def _add(self, result: StudentResult, code: str, parts: Mapping[str, Part]) -> None:
        source = self.sources[code]
        if not source.holders:
            for part in parts.values():
                for target in part.targets:
                    if "at" in part.facts or target.quantity not in source.targets:
                        source.targets[target.quantity] = target
                        source.places[target.quantity] = part.facts.get("at")
                        valid = target.valid.roughly(target.precision.places(target.exact))
                        self._note(code, target.quantity, valid)
        source.holders.append(result)
        # What a classmate wrote fits their data too, if it was credited or was a known mistake on that data.
        for marked in result.parts:
            if marked.label in parts:
                for target, finding in zip(parts[marked.label].targets, marked.mark.findings, strict=False):
                    if finding.credit or finding.mistake:
                        self._note(code, target.quantity, [float(finding.value)])

    def _note(self, code: str, quantity: str, values: list[float]) -> None:
        for value in values:
            if (fitting := self.fits.get((quantity, value))) is not None:
                fitting.append(code)

    def flag(self, result: StudentResult, suspects: list[_Suspect]) -> Flag | None:
        assert result.sheet is not None
        matched: dict[str, list[_Suspect]] = defaultdict(list)
        for suspect in suspects:
            for code in set(self.fits[suspect.quantity, suspect.value]):
                matched[code].append(suspect)
        matched.pop(result.sheet.code, None)
        # The more wrong answers there are, the more ways some of them have to match by accident.
        likely = [
            (self._chance(code, found) * comb(len(suspects), len(found)), code)
            for code, found in matched.items()
            if len({s.quantity for s in found}) > 1
        ]
        if not likely or (best := min(likely))[0] > UNLIKELY:
            return None
        chance, code = best
        labels = tuple(sorted({label for suspect in matched[code] for label in suspect.labels}))
        holders = self.sources[code].holders
        if (sheet := holders[0].sheet) and sheet.purpose == "version":
            return Flag(result.student.id, "", labels, chance, sheet.owner)
        typed = {part.typed for part in result.parts}
        holder = max(holders, key=lambda other: sum(p.typed in typed for p in other.parts))
        return Flag(result.student.id, holder.student.id, labels, chance)

    def _chance(self, code: str, matched: list[_Suspect]) -> float:
        """The number of other sheets, times the chance of each match given those before it."""
        others = [source for other, source in self.sources.items() if other != code]
        chance, alike = float(len(others)), others
        for suspect in matched:
            quantity = suspect.quantity
            if suspect.follows and suspect.at is not None:
                chance *= (1 + sum(s.places.get(quantity) == suspect.at for s in others)) / (1 + len(others))
            elif not (suspect.follows and suspect.known and suspect.known.restates_inputs):
                share, alike = _crowding(suspect, [source for source in alike if quantity in source.targets])
                chance *= share
        return chance


def _crowding(suspect: _Suspect, sources: list[_Source]) -> tuple[float, list[_Source]]:
    """The chance that one of these sheets accepts the value, and the sheets nearest to doing so."""

    def distance(source: _Source) -> float:
        return abs(float(source.targets[suspect.quantity].exact) - suspect.value)

    if not (nearest := nsmallest(ALIKE, sources, key=distance)):
        return 1, sources
    targets = [source.targets[suspect.quantity] for source in nearest[:NEIGHBOURS]]
    accepted = sum(_accepted_width(target) for target in targets)
    reach = max(distance(nearest[len(targets) - 1]), _accepted_width(targets[0]) / 2)
    return min(accepted / (2 * reach * len(sources)), 1), nearest


def _accepted_width(target: Target) -> float:
    return len(target.valid) * float(target.precision.unit(target.exact)) + 2 * float(target.slack)
