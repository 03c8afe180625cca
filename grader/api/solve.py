"""`solve`: the reference solver on a file, on data, on sums or on summary statistics."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import Any

from grader.errors import InputError
from grader.files.columns import read_columns
from grader.files.yaml_files import Model, YamlFile, read_yaml
from grader.problems.bank import SUFFIXES
from grader.problems.fields import Figure, Round
from grader.problems.given import as_points, fixed_facts
from grader.problems.key import REASONS
from grader.problems.notation import NOTATIONS
from grader.problems.settings import Settings
from grader.problems.template import Data, Summary, Sums
from grader.solver.exact import Number, in_full
from grader.solver.facts import data_fault, point_facts, summary_fault, sums_fault
from grader.solver.plan import Facts
from grader.solver.reference import Solution, Value, solve_facts

Numeric = int | float | str | Decimal


class _Request(Settings):
    at: tuple[Figure, ...]
    round: Round


class _Given(Model):
    data: Data | None = None
    sums: Sums | None = None
    summary: Summary | None = None


@dataclass(frozen=True)
class Solved(Solution):
    equation: str
    notes: list[str]

    def as_json(self) -> dict[str, Any]:
        """Every number is text, so that no digit is lost."""

        def pair(value: Value) -> dict[str, str]:
            return {"exact": digits(value.exact), "rounded": value.rounded}

        return {
            "n": self.n,
            **{name: pair(value) for name, value in self.values.items()},
            "equation": self.equation,
            "critical_r": self.critical_r and pair(self.critical_r),
            "significant": self.significant,
            "predictions": [
                {
                    "at": digits(p.at),
                    "meaningful": False,
                    "answer": "not meaningful",
                    "reason": REASONS[p.obstacle],
                }
                if p.obstacle
                else {"at": digits(p.at), "meaningful": True, "answer": p.value.rounded, **pair(p.value)}
                for p in self.predictions
            ],
            "residuals": [{"x": digits(r.x), "y": digits(r.y), **pair(r.value)} for r in self.residuals],
            "notes": self.notes,
        }


def digits(value: Fraction) -> str:
    return in_full(Number(value))


def solve(
    data: str | PathLike[str] | Iterable[tuple[Numeric, Numeric]] | None = None,
    *,
    sums: Mapping[str, object] | None = None,
    summary: Mapping[str, object] | None = None,
    at: Iterable[Numeric] = (),
    places: int = 3,
    x: str | None = None,
    y: str | None = None,
    **settings: object,
) -> Solved:
    """`data` is (x, y) pairs, a table whose columns `x` and `y` may name, or a YAML file with fixed numbers.

    `sums` and `summary` have a template's keys. The `settings` that apply are carry, alpha and notation.
    """
    request = YamlFile(None, {"at": list(at), "round": places, **settings}).validate(_Request)
    notes: list[str] = []
    if not isinstance(data, str | PathLike):
        pairs = None if data is None else list(data)
        columns = None if pairs is None else {"x": [p[0] for p in pairs], "y": [p[1] for p in pairs]}
        facts = _given_facts(YamlFile(None, {"data": columns, "sums": sums, "summary": summary}))
    elif Path(data).suffix.lower() in SUFFIXES:
        file = read_yaml(Path(data))
        facts = _given_facts(file)
        notes += file.notes
    else:
        table = read_columns(Path(data), x, y)
        if fault := data_fault(table.xs, table.ys):
            raise InputError(f"{data}, lines {table.lines[0]} to {table.lines[1]}: {fault}.")
        facts = point_facts(as_points(table.xs, table.ys))
        notes += table.notes
        if table.skipped:
            notes.append(f"Left out for a missing value: line {', '.join(map(str, table.skipped))}.")
    solution = solve_facts(
        facts, map(Number, request.at), request.round, request.carry, Number(request.alpha)
    )
    line = NOTATIONS[request.notation].right_side(solution["slope"].rounded, solution["intercept"].rounded)
    return Solved(**vars(solution), equation=f"y = {line}", notes=notes)


def _given_facts(file: YamlFile) -> Facts:
    given = file.validate(_Given, {name: file.data.get(name) for name in _Given.model_fields})
    names = [name for name in _Given.model_fields if getattr(given, name)]
    if len(names) != 1:
        raise InputError(file.fault((), "give exactly one of data, sums and summary"))
    if given.data:
        fault = data_fault(given.data.x, given.data.y)
    else:
        facts = fixed_facts(getattr(given, names[0]))
        fault = sums_fault(facts) if given.sums else summary_fault(facts)
    if fault:
        raise InputError(file.fault((names[0],), fault))
    return point_facts(as_points(given.data.x, given.data.y)) if given.data else facts
