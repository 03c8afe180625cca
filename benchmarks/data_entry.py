"""How well slips in entering data are named, how often other errors are mistaken for them, and how long it takes.

python -m benchmarks.data_entry [ROUNDS] [SEED]
"""

import sys
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from statistics import mean, median
from time import perf_counter
from unittest.mock import patch

from benchmarks.fairness import Paper
from benchmarks.students.arithmetic import decimal, rounded
from benchmarks.students.mistakes import MISTAKES
from grader.marking import judging
from grader.problems.bank import bank_names, load_template
from grader.solver.exact import Number

NAMES = ("row-left-out", "row-entered-twice", "digits-swapped", "decimal-point-misplaced", "list-shifted")


def slipped(kind, points, rng):
    """The two lists as a student would have typed them."""
    lists = [[decimal(value) for value in column] for column in zip(*points, strict=True)]
    row, own = rng.randrange(len(points)), rng.choice(lists)
    if kind == "row-left-out":
        lists = [column[:row] + column[row + 1 :] for column in lists]
    elif kind == "row-entered-twice":
        lists = [[*column, column[row]] for column in lists]
    elif kind == "decimal-point-misplaced":
        own[row] = own[row].scaleb(rng.choice([-1, 1]))
    elif kind == "digits-swapped":
        places = max(-value.as_tuple().exponent for value in own)
        text = list(f"{own[row]:.{max(places, 0)}f}")
        digits = [index for index, character in enumerate(text) if character.isdigit()]
        start = rng.randrange(max(len(digits) - 1, 1))
        first, second = digits[start], digits[min(start + 1, len(digits) - 1)]
        text[first], text[second] = text[second], text[first]
        own[row] = Decimal("".join(text))
    else:
        skipped = own.pop(rng.choice([0, min(row, len(own) - 2)]))  # skipping the last value shifts nothing
        own += rng.choice([[], [skipped]])
    shortest = min(map(len, lists))
    return [tuple(Number(Fraction(value)) for value in column[:shortest]) for column in lists]


def work_from(paper, xs, ys, **habits):
    """The answers of a student who works soundly from these lists."""
    own = paper.variant
    paper.variant = replace(own, numbers=replace(own.numbers, columns={"x": xs, "y": ys}))
    try:
        work = []
        for part, _ in paper.parts:
            student = paper.student(part, **habits)
            work.append([rounded(student.answer(t.quantity), t.precision) for t in part.targets])
        return work
    finally:
        paper.variant = own


def findings_of(paper, work):
    return [finding for *_, mark in paper.mark(work) for finding in mark.findings]


def with_slip(paper, tally):
    kind = paper.rng.choice(NAMES)
    try:
        work = work_from(paper, *slipped(kind, paper.variant.numbers.points, paper.rng))
    except (ArithmeticError, ValueError):
        return
    with patch.object(judging, "find_slip", return_value=None):
        before = findings_of(paper, work)
    if all(finding.verdict != "wrong" for finding in before):
        return  # it cost nothing, or only a rounding slip
    findings = findings_of(paper, work)
    named = [finding.mistake for finding in findings if finding.mistake in NAMES]
    asks_line = {"slope", "intercept"} <= {name for name, _ in paper.variant.asked}
    groups = (
        ["slips, where the line is asked", f"slips, where the line is asked: {kind}"] if asks_line else []
    )
    independent = {name for name, _ in paper.variant.asked if not paper.variant.table[name].restates_inputs}
    groups.append(f"slips, where {'one number is' if len(independent) == 1 else 'several numbers are'} asked")
    if paper.template.transform:
        groups = ["slips, where logarithms are taken"]
    for group in ("slips, in every problem with a table", *groups):
        tally[group, "problems"] += 1
        tally[group, "named and charged once"] += named == [kind] and sum(f.credit < 1 for f in findings) == 1
        tally[group, "charged once"] += sum(f.credit < 1 for f in findings) == 1
        tally[group, "charged once without the search"] += sum(f.credit < 1 for f in before) == 1


def other_errors(paper, classmate):
    """Wrong work that has nothing to do with entering data."""
    rng, own = paper.rng, paper.work()
    name = rng.choice(["slope", "slope", "intercept", "r", "mean_x"])
    try:
        student = paper.student(paper.parts[0][0])
        yield (
            "a wrong step, carried on",
            paper.work(believed={name: student.answer(name) * Decimal(rng.uniform(0.7, 1.3))}),
        )
        yield (
            "a known mistake, carried on",
            paper.work(believed={name: MISTAKES[name][rng.choice(sorted(MISTAKES[name]))](student)}),
        )
        near = student.answer(name) + rng.choice([-1, 1]) * Decimal(rng.uniform(2, 12)).scaleb(
            -paper.template.round.digits
        )
        yield (
            "a step just out, carried on",
            paper.work(believed={name: rounded(near, rng.choice([None, paper.template.round]))}),
        )
    except (KeyError, ArithmeticError, ValueError):
        pass

    def spoiled(share):
        return [
            [
                rounded(value * Decimal(rng.uniform(0.7, 1.3)), target.precision)
                if rng.random() < share
                else value
                for value, target in zip(values, part.targets, strict=True)
            ]
            for (part, _), values in zip(paper.parts, own, strict=True)
        ]

    yield "some answers out", spoiled(0.3)
    yield "every answer out", spoiled(1)
    only = rng.randrange(len(own))
    yield (
        "one answer alone, and out",
        [values if index == only else [] for index, values in enumerate(spoiled(1))],
    )
    mistyped = [list(values) for values in own]
    if mistyped[only]:
        last_place = mistyped[only][-1].as_tuple().exponent
        mistyped[only][-1] += Decimal(rng.randint(1, 9)).scaleb(last_place + rng.randrange(3))
    yield "one digit mistyped", mistyped
    theirs = {part.index: values for (part, _), values in zip(classmate.parts, classmate.work(), strict=True)}
    copied = [
        theirs[part.index] if len(theirs[part.index]) == len(v) else v
        for (part, _), v in zip(paper.parts, own, strict=True)
    ]
    yield "a classmate's answers", copied


def without_slip(paper, classmate, tally):
    for kind, work in other_errors(paper, classmate):
        findings = findings_of(paper, work)
        if any(finding.verdict == "wrong" for finding in findings):
            for group in ("other errors", f"other errors: {kind}"):
                tally[group, "problems"] += 1
                tally[group, "given such a name"] += any(finding.mistake in NAMES for finding in findings)


def simulate(rounds, seed):
    """The tally, and the seconds that each search took."""
    templates = {name: load_template(name) for name in bank_names()}
    tabled = {name: template for name, template in templates.items() if "table" in template.shown}
    tally, times, search = Counter(), [], judging.find_slip

    def timed(template, variant, clues):
        start = perf_counter()
        found = search(template, variant, clues)
        if any(clue.is_unexplained for clue in clues):
            times.append(perf_counter() - start)
        return found

    with patch.object(judging, "find_slip", timed):
        for name, template in tabled.items():
            classmate = Paper(template, f"{seed}/{name}")
            for number in range(rounds):
                paper = Paper(template, f"{seed}/{name}/{number}")
                with_slip(paper, tally)
                without_slip(paper, classmate, tally)
                classmate = paper
    return tally, times


def main(rounds="300", seed="1"):
    tally, times = simulate(int(rounds), seed)
    for group in sorted(dict.fromkeys(group for group, _ in tally)):
        total = tally[group, "problems"]
        shares = (
            f"{what} {count / total:.2%}"
            for (g, what), count in tally.items()
            if g == group and what != "problems"
        )
        print(f"{group:58}{total:>7,} problems: {'; '.join(shares)}")
    print(f"a search takes {1000 * mean(times):.2f} ms on average (median {1000 * median(times):.2f})")


if __name__ == "__main__":
    main(*sys.argv[1:])
