"""How fairly simulated students are marked, over the whole bank.

python -m benchmarks.fairness [ANSWERS] [SEED]
"""

import sys
from collections import Counter, defaultdict
from decimal import Decimal
from random import Random
from typing import NamedTuple

from benchmarks.students.arithmetic import decimal, rounded
from benchmarks.students.mistakes import MISTAKES, UNCATALOGUED
from benchmarks.students.student import COEFFICIENTS, METHODS, Student
from grader.marking.checker import mark_problem
from grader.problems.bank import bank_names, load_template
from grader.problems.drawing.draw import draw
from grader.topics.catalogue import ASKS

FORMS = {
    "equation": "{Y} = {0}{X} + {1}",
    "exponential-model": "{y} = {0}({1})^{x}",
    "power-model": "{y} = {0}{x}^{1}",
    "draw-line": "({left}, {0}), ({right}, {1})",
}
CARRIED = ("sxy", "slope", "t", "sse", "ssr", "mse")
NOT_MEANINGFUL = "not meaningful"


class Fault(NamedTuple):
    kind: str  # of work, or the mistake that was made
    problem: str
    ask: str
    seed: str
    feedback: str

    @classmethod
    def on(cls, paper, kind, ask, feedback):
        return cls(kind, paper.variant.seed.split("/")[1], ask, paper.variant.seed, feedback)


class Paper:
    """One student's copy of one problem."""

    def __init__(self, template, seed):
        self.template, self.variant, self.rng = template, draw(template, seed).variant, Random(seed)
        self.parts = [(part, template.parts[part.index]) for part in self.variant.parts]
        self.asked = defaultdict(list)
        for name, precision in self.variant.asked:
            self.asked[name].append(precision)

    def student(self, part, **habits):
        return Student(self.template, self.variant, part, **habits)

    def wanted(self, part, spec):
        """The quantities that answer a part, by the course's rules. None at all means "not meaningful"."""
        ask = ASKS[part.ask]
        if ask.predicts:
            student = self.student(part)
            if student.obstacle(ask.axis) == "outside" and spec.when_outside == "not-meaningful":
                return []
            if student.is_weak():
                return [ask.mean] if spec.when_not_significant == "mean" else []
        return [target.quantity for target in part.targets]

    def work(self, **habits):
        """For each part, the numbers written down."""
        found = []
        for part, spec in self.parts:
            student, names = self.student(part, **habits), self.wanted(part, spec)
            believed = habits.get("believed") or {}
            values = [believed[name] if name in believed else student.answer(name) for name in names]
            found.append([rounded(v, t.precision) for v, t in zip(values, part.targets, strict=True)])
        return found

    def typed(self, part, values):
        if not values:
            return NOT_MEANINGFUL if ASKS[part.ask].predicts else ""
        x, y = self.template.x.letter or "x", self.template.y.letter or "y"
        log_x, log_y = self.template.logs
        words = {"x": x, "y": y, "X": f" {log_x} {x}" if log_x else x, "Y": f"{log_y} {y}".strip()}
        words |= dict(zip(("left", "right"), map(decimal, part.guides), strict=False))
        form = FORMS.get(part.ask, "({}, {})" if len(values) == 2 else "{}")
        text = form.format(*(f"{value:f}" for value in values), **words)
        return f"{text}, but that is extrapolation" if part.caution else text

    def mark(self, work):
        """Each part that has numbers to find, with what was written and its mark."""
        typed = [self.typed(part, values) for (part, _), values in zip(self.parts, work, strict=True)]
        marks = mark_problem(self.template, self.variant, typed)
        entries = zip(self.parts, work, marks, strict=True)
        return [
            (part, spec, values, mark) for (part, spec), values, mark in entries if part.answer.has_numbers
        ]

    def mark_alone(self, position, text):
        typed = [text if index == position else "" for index in range(len(self.parts))]
        return mark_problem(self.template, self.variant, typed)[position]

    def one_precision(self):
        more = self.rng.choice([None, 0, 1, 2, 3])
        as_asked = {name: self.rng.choice(self.asked[name] or [self.template.round]) for name in COEFFICIENTS}
        at_places_asked = {name for name in COEFFICIENTS if self.rng.random() < 0.5}
        if self.rng.random() < 0.5:  # they go on from every answer as they wrote it
            written = {
                name: places[0] for name, places in self.asked.items() if places and name not in as_asked
            }
            as_asked |= written
            at_places_asked |= {name for name, places in self.asked.items() if places}

        def keep(name, value):
            if name in at_places_asked:
                return rounded(value, as_asked[name])
            return value if more is None else rounded(value, self.template.round, more)

        return {"method": self.rng.choice(METHODS), "keep": keep, "refits": self.rng.random() < 0.3}

    def mixed_precisions(self):
        more_in_logs = self.rng.randrange(6)

        def keep(name, value):
            if name == "logarithm":
                return rounded(value, self.template.round, more_in_logs)
            least = self.rng.choice(self.asked[name] or [self.template.round])
            return self.rng.choice([value, *(rounded(value, least, more) for more in range(6))])

        return {"method": self.rng.choice(METHODS), "keep": keep}


def is_slip_in_rounding(wrong, right):
    """Whether a teacher, seeing only the number, would take it for one."""
    return abs(wrong - right) <= Decimal(1).scaleb(right.as_tuple().exponent)


def one_key(tally, group, part, values):
    """How a grader with one key and one tolerance would do."""
    pairs = [(value, decimal(target.exact)) for value, target in zip(values, part.targets, strict=True)]
    tally[group, "answers"] += 1
    tally[group, "±0.01 accepts"] += all(abs(value - key) <= Decimal("0.01") for value, key in pairs)
    tally[group, "±1% accepts"] += all(abs(value - key) <= abs(key) / 100 for value, key in pairs)


def sound_work(paper, tally, faults):
    for group, habits in (("valid", paper.one_precision()), ("mixed", paper.mixed_precisions())):
        for part, _, values, mark in paper.mark(paper.work(**habits)):
            one_key(tally, group, part, values)
            tally[group, mark.verdict] += 1
            if mark.verdict != "correct" and (
                group == "valid" or mark.verdict in ("wrong", "partial", "review")
            ):
                faults.append(Fault.on(paper, group, part.ask, mark.feedback))


def mistakes(paper, tally, faults):
    def note(label, mark, ask):
        outcome = "unnamed" if not mark.mistake else "named" if mark.mistake == label else "misnamed"
        tally["mistakes", outcome] += 1
        tally["mistakes", "credited"] += bool(mark.credit)
        if mark.credit or outcome == "misnamed":
            faults.append(Fault.on(paper, label, ask, f"{mark.verdict} {mark.mistake}"))

    for position, (part, spec) in enumerate(paper.parts):
        ask, names = ASKS[part.ask], paper.wanted(part, spec)
        if ask.predicts and not part.caution:
            line = rounded(paper.student(part).answer(ask.quantities[0]), spec.round or paper.template.round)
            obstacle = paper.student(part).obstacle(ask.axis)
            label = {"outside": "extrapolated", "weak": "not-significant", None: "refused-good-prediction"}[
                obstacle
            ]
            mark = paper.mark_alone(position, f"{line:f}" if obstacle else NOT_MEANINGFUL)
            tally["judgements", "answers"] += 1
            note(label, mark, part.ask)
        if not names or (names[0].startswith("mean_") and ask.predicts):
            continue
        slot = paper.rng.randrange(len(names))
        if not (catalogue := MISTAKES.get(names[slot])):
            continue
        label = paper.rng.choice(sorted(catalogue))
        try:
            wrong = rounded(catalogue[label](paper.student(part)), part.targets[slot].precision)
        except (KeyError, ArithmeticError):
            continue  # this page gives no chance to make it
        values = paper.work()[position]
        if names[slot] != "df" and is_slip_in_rounding(wrong, values[slot]):
            tally["mistakes too near to tell", "answers"] += 1
            continue
        values[slot] = wrong
        finding = paper.mark_alone(position, paper.typed(part, values)).findings[slot]
        if label != UNCATALOGUED:
            one_key(tally, "mistakes", part, values)
            note(label, finding, part.ask)
            continue
        tally["other mistakes", "answers"] += 1
        tally["other mistakes", "credited"] += bool(finding.credit)
        if finding.credit:
            faults.append(Fault.on(paper, "other mistake", part.ask, finding.why))


def carried_on(paper, tally, faults):
    """One answer is up to a fifth too small, and later ones are worked soundly from it. It must cost only once."""
    habits = {"method": "sxy" if paper.asked["sxy"] else "sums"}
    honest = paper.work(**habits)
    for name in filter(paper.asked.get, CARRIED):
        position, slot = next(
            (position, slot)
            for position, (part, _) in enumerate(paper.parts)
            for slot, target in enumerate(part.targets)
            if target.quantity == name
        )
        right, precision = honest[position][slot], paper.parts[position][0].targets[slot].precision
        wrong = rounded(right * Decimal(paper.rng.uniform(0.8, 0.93)), precision)
        if is_slip_in_rounding(wrong, right):
            continue
        work = honest[:position] + paper.work(believed={name: wrong}, **habits)[position:]
        for part, _, values, mark in paper.mark(work):
            place = paper.variant.parts.index(part)
            if place > position and values != honest[place]:
                tally["carried on", "answers"] += 1
                tally["carried on", "full credit"] += mark.credit == 1
                if mark.credit < 1:
                    faults.append(Fault.on(paper, f"{name} carried on", part.ask, mark.feedback))


def guesses(paper, classmate, tally):
    own = paper.work()
    theirs = {part.index: values for (part, _), values in zip(classmate.parts, classmate.work(), strict=True)}
    copied = [
        theirs[part.index] if len(theirs[part.index]) == len(v) else []
        for (part, _), v in zip(paper.parts, own, strict=True)
    ]
    for group, work in (("zeros", [[Decimal(0)] * len(values) for values in own]), ("classmate", copied)):
        for part, _, _, mark in paper.mark(work):
            if part.targets:
                tally[group, "answers"] += 1
                tally[group, "credit"] += sum(
                    f.credit for f in mark.findings if f.verdict != "follow-through"
                ) / len(part.targets)
    # An inventor knows which way the line slopes, but not how steeply or how closely.
    if not (points := paper.variant.numbers.points):
        return
    sign = 1 if points[-1][1] > points[0][1] else -1
    invented = {
        "slope": sign * rounded(Decimal(10 ** paper.rng.uniform(-1.5, 1.5)), paper.template.round),
        "r": sign * rounded(Decimal(paper.rng.uniform(0.3, 0.99)), paper.template.round),
    }
    try:
        work = paper.work(believed=invented)
    except ArithmeticError:
        return
    for (part, _, _, mark), honest in zip(paper.mark(work), paper.mark(own), strict=True):
        # Parts that need neither number are honest work, not guesses.
        if part.targets and work[paper.variant.parts.index(part)] != honest[2]:
            tally["inventor", "answers"] += 1
            tally["inventor", "credit"] += mark.credit


def simulate(answers, seed):
    """Goes through the whole bank, again and again, until that many answers have been marked."""
    templates = {name: load_template(name) for name in bank_names()}
    tally, faults, previous = Counter(), [], {}
    for round_ in range(answers):
        for name, template in templates.items():
            paper = Paper(template, f"{seed}/{name}/{round_}")
            sound_work(paper, tally, faults)
            mistakes(paper, tally, faults)
            carried_on(paper, tally, faults)
            if name in previous and not template.is_fixed:
                guesses(paper, previous[name], tally)
            previous[name] = paper
        if sum(number for (_, what), number in tally.items() if what == "answers") >= answers:
            break
    return tally, faults


def main(answers="100000", seed="1"):
    tally, faults = simulate(int(answers), seed)
    for group in dict.fromkeys(group for group, _ in tally):
        total = tally[group, "answers"]
        print(f"{group}: {total:,} answers")
        for (within, what), number in sorted(tally.items()):
            if within == group and what != "answers":
                base = total + (
                    tally["judgements", "answers"] if group == "mistakes" and "±" not in what else 0
                )
                print(f"  {what:16}{float(number):>9,.0f}{float(number / base):>9.2%}")
    print(f"{len(faults)} faults")
    examples = {fault[:3]: fault for fault in faults}
    for kind, count in Counter(fault[:3] for fault in faults).most_common(30):
        print(f"{count:>5}", *examples[kind], sep=" | ")


if __name__ == "__main__":
    main(*sys.argv[1:])
