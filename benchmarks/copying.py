"""How well copying is flagged in simulated classes whose honest students make ordinary mistakes.

python -m benchmarks.copying [CLASSES] [STUDENTS]
"""

import sys
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from random import Random

from benchmarks.fairness import Paper
from benchmarks.students.mistakes import MISTAKES
from grader.course.grading.checking import mark_as_typed
from grader.course.model.results import Attempt, StudentResult
from grader.course.model.sheets import Exercise, Sheet, SheetEntry
from grader.course.model.students import Student
from grader.course.reports.copying import find_flags
from grader.problems.bank import bank_names, load_template
from grader.solver.columns import columns_of

COPIERS = 0.04
LINE = {"slope", "intercept"}


def identifies_its_data(template):
    """It asks for both coefficients of a line that is not given, and for at least one more number."""
    asked = {name for index in range(len(template.parts)) for name in template.quantities(index)}
    return asked > LINE and not template.is_fixed and not {"equation", "output"} & set(template.shown)


def honest_work(paper, rng):
    """Returns the answers, and whether they were worked soundly from the student's own data."""
    habits, kind = (
        paper.one_precision(),
        rng.choices(["sound", "miscopied", "slip", "mistake"], [60, 15, 13, 12])[0],
    )
    numbers, own = paper.variant.numbers, paper.variant
    if kind == "miscopied" and numbers.tabled:
        points = list(numbers.points)
        row, (first, second) = rng.randrange(len(points)), rng.sample(points, 2)
        points[row] = (points[row][0], points[row][1] + (first[1] - second[1] or 1))
        paper.variant = replace(own, numbers=replace(numbers, columns=columns_of(points)))
    elif kind != "sound":
        student, name = paper.student(own.parts[0]), rng.choice(["slope", "slope", "intercept", "mean_x"])
        try:
            wrong = student.answer(name) * Decimal(rng.uniform(0.7, 1.3))
            if kind == "mistake":
                wrong = MISTAKES[name][rng.choice(sorted(MISTAKES[name]))](student)
            habits["believed"] = {name: wrong}
        except (KeyError, ArithmeticError):
            kind = "sound"
    try:
        work = paper.work(**habits)
    except (ArithmeticError, ValueError):
        work = [[] for _ in paper.parts]
    paper.variant = own
    return [
        paper.typed(part, values) for (part, _), values in zip(paper.parts, work, strict=True)
    ], kind == "sound"


def simulate_class(names, size, seed, tally):
    rng = Random(seed)
    templates = [load_template(name) for name in names]
    papers = [
        [Paper(template, f"{seed}/{s}/{n}") for n, template in enumerate(templates)] for s in range(size)
    ]
    work = [[honest_work(paper, rng) for paper in row] for row in papers]
    copiers = rng.sample(range(size), round(COPIERS * size))
    sources = {}
    for copier in copiers:
        problem = rng.randrange(len(names))
        sources[copier] = rng.choice([s for s in range(size) if s not in copiers and work[s][problem][1]])
        work[copier][problem] = work[sources[copier]][
            problem
        ]  # box by box, whatever their own sheet asks there
    results, sheets = [], {}
    for number, (row, answers) in enumerate(zip(papers, work, strict=True)):
        exercises = tuple(Exercise(n + 1, names[n], p.template, p.variant) for n, p in enumerate(row))
        sheet = Sheet(SheetEntry(str(number), "student", str(number), 1), exercises)
        typed = dict(
            zip(
                (label for label, _, _ in sheet.parts()),
                (t for texts, _ in answers for t in texts),
                strict=True,
            )
        )
        parts = tuple(part for exercise in exercises for part in mark_as_typed(exercise, typed))
        attempt, sheets[str(number)] = Attempt(number, "", "", "", sheet.entry, parts), sheet
        results.append(
            StudentResult(Student(str(number)), sheet.entry, attempt, attempt.score, 1, "handed in")
        )
    found = find_flags(results, lambda result: sheets[result.student.id])
    flags = {(int(flag.student), int(flag.matches)) for flag in found}
    tally["honest"] += size - len(copiers)
    tally["honest flagged"] += len({student for student, _ in flags} - set(copiers))
    tally["copiers"] += len(copiers)
    tally["copiers caught"] += len(flags & set(sources.items()))


def simulate(classes, size):
    usable, tally = [name for name in bank_names() if identifies_its_data(load_template(name))], Counter()
    for seed in range(classes):
        names = [usable[(2 * seed + place) % len(usable)] for place in range(2)]
        before = tally.copy()
        simulate_class(names, size, seed, tally)
        print(names, dict(tally - before))
    return tally


if __name__ == "__main__":
    found = simulate(*map(int, [*sys.argv[1:], *["20", "1000"][len(sys.argv) - 1 :]]))
    print(f"honest students flagged: {found['honest flagged']} of {found['honest']:,}")
    print(f"copiers flagged with the right source: {found['copiers caught']} of {found['copiers']}")
