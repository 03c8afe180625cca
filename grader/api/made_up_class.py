"""Made-up students and their answers, for the demo and the sample course."""

from collections.abc import Callable
from itertools import product, zip_longest
from pathlib import Path
from random import Random
from string import ascii_uppercase

from grader.api.opening import open_gradebook
from grader.course.model.sheets import Exercise, Sheet
from grader.files.disk import write_csv
from grader.problems.key import key, key_walk, written
from grader.problems.variant import Part
from grader.solver.exact import Number
from grader.solver.facts import point_facts
from grader.solver.walk import Walk
from grader.topics.catalogue import exact_walk

Habit = Callable[[Exercise, Part], str]  # how a student answers a part
_UNCLEAR = "52.5 or 53"
_NAMES = list(product(("Ada", "Bo", "Cleo", "Dev", "Émile", "Farah"), ("Example", "Sample", "Specimen")))
_SLOPE_ERROR = Number(9, 10)  # a factor


def write_made_up_roster(folder: Path) -> None:
    if not (folder / "roster.csv").exists():
        rows = [(f"s{number:02}", " ".join(name)) for number, name in enumerate(_NAMES, start=1)]
        write_csv(folder / "roster.csv", ("student", "name"), rows)


def write_made_up_answers(folder: Path, are_clear: bool = False) -> Path:
    """Writes answers.csv for the sheets that have been built. Unless the answers `are_clear`, a few need review."""
    with open_gradebook(folder) as book:
        labels, issued = book.edition.labels, book.record.sheets
        sheets = [issued.read(entry) for entry in issued.all()[:-1]]  # one hands nothing in
    habits: list[Habit] = [_carries_a_wrong_slope, _leaves_out_a_row, _forgets_to_say_predicted]
    rows = (
        _row(sheet, habit or _slips_at_random(sheet))
        for sheet, habit in zip_longest(sheets, habits[: len(sheets)])
    )
    cleared = (["" if are_clear and text == _UNCLEAR else text for text in row] for row in rows)
    return write_csv(folder / "answers.csv", ("student", *labels), cleared)


def _row(sheet: Sheet, habit: Habit) -> list[str]:
    answers = (habit(exercise, part) for exercise in sheet.exercises for part in exercise.variant.parts)
    return [sheet.entry.owner, *answers]


def _right(exercise: Exercise, part: Part) -> str:
    return key(exercise.template, exercise.variant, part).answer


def _worked_from(walk: Walk, exercise: Exercise, part: Part) -> str:
    if not part.targets or not walk.plan.knows(*(target.quantity for target in part.targets)):
        return _right(exercise, part)
    numbers = [target.precision.show(walk.values(target.quantity)[0]) for target in part.targets]
    return written(exercise.template, part, numbers)


def _carries_a_wrong_slope(exercise: Exercise, part: Part) -> str:
    walk = key_walk(exercise.template, exercise.variant, part)
    wrong = [exercise.variant.working.round(slope * _SLOPE_ERROR) for slope in walk.values("slope")]
    return _worked_from(walk.fork({}, pinned={"slope": wrong}), exercise, part)


def _leaves_out_a_row(exercise: Exercise, part: Part) -> str:
    numbers = exercise.variant.numbers
    if not numbers.tabled:
        return _right(exercise, part)
    return _worked_from(exact_walk(point_facts(numbers.points[1:]) | part.facts), exercise, part)


def _forgets_to_say_predicted(exercise: Exercise, part: Part) -> str:
    return _right(exercise, part).replace("is predicted to", "will")


def _slips_at_random(sheet: Sheet) -> Habit:
    rng = Random(sheet.entry.code)
    care = rng.uniform(0.55, 1)
    return lambda exercise, part: (
        _right(exercise, part) if rng.random() < care else _slip(exercise, part, rng)
    )


def _slip(exercise: Exercise, part: Part, rng: Random) -> str:
    if part.options:
        return rng.choice(ascii_uppercase[: len(part.options)])
    if part.answer.is_in_words:
        return rng.choice(["", _forgets_to_say_predicted(exercise, part)])
    if not part.targets or rng.random() < 0.15:
        return rng.choice(["", _UNCLEAR, "48.2"])
    numbers = []
    for target in part.targets:
        off_by_one = target.keys[exercise.template.parts[part.index].carry] + target.precision.unit(
            target.exact
        )
        values = [target.exact, off_by_one, *(value for _, value in target.mistakes[:4])]
        numbers.append(target.precision.show(rng.choice(values)))
    return written(exercise.template, part, numbers)
