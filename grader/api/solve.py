"""`solve`: the reference solver on a file, on data, on sums or on summary statistics."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import Any

from grader.answers.types.prediction import REASONS
from grader.errors import InputError
from grader.files.columns import read_columns
from grader.files.yaml_files import Model, YamlFile, read_yaml
from grader.problems.bank import SUFFIXES
from grader.problems.drawing.draw import draw
from grader.problems.drawing.given import as_points, fixed_facts
from grader.problems.problem import Problem
from grader.problems.reference import Solution, Value, solve_facts
from grader.problems.schema.sources import Data, Summary, Sums
from grader.problems.schema.template import Template
from grader.problems.wording.compose import compose_questions
from grader.problems.wording.names import problem_names
from grader.problems.wording.solution import worked_solution
from grader.solver.exact import Number, Numeric, in_full
from grader.solver.facts import data_fault, point_facts, summary_fault, sums_fault
from grader.solver.plan import Facts
from grader.text.notation import NOTATIONS
from grader.text.plain_text import plain_text
from grader.topics.catalogue import ASKS
from grader.topics.model.settings import Settings
from grader.topics.model.specs import PlacedSpec
from grader.topics.model.values import DecimalValue, Round


class _Request(Settings):
    at: tuple[DecimalValue, ...]
    round: Round


class _Given(Model):
    data: Data | None = None
    sums: Sums | None = None
    summary: Summary | None = None

    def facts(self) -> Facts:
        if stated := self.sums or self.summary:
            return fixed_facts(stated)
        assert self.data is not None
        return point_facts(as_points(self.data.x, self.data.y))


@dataclass(frozen=True)
class Solved(Solution):
    equation: str
    notes: list[str]
    steps: list[str]  # the worked solution, if it was asked for

    def as_json(self) -> dict[str, Any]:
        """Every number is text, so that no digit is lost."""

        def pair(value: Value) -> dict[str, str]:
            return {"exact": digits(value.exact), "exact_form": value.exact_form, "rounded": value.rounded}

        return {
            "n": self.n,
            **{name: pair(value) for name, value in self.values.items()},
            "equation": self.equation,
            "critical_r": self.critical_r
            and {"exact": digits(self.critical_r.exact), "rounded": self.critical_r.rounded},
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
            "steps": self.steps,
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
    steps: bool = False,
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
        given = _given(YamlFile(None, {"data": columns, "sums": sums, "summary": summary}))
    elif Path(data).suffix.lower() in SUFFIXES:
        file = read_yaml(Path(data))
        given = _given(file)
        notes += file.notes
    else:
        table = read_columns(Path(data), x, y)
        if fault := data_fault(table.xs, table.ys):
            raise InputError.of("bad-data", f"{data}, lines {table.lines[0]} to {table.lines[1]}: {fault}.")
        given = _Given.model_construct(data=Data.model_construct(x=tuple(table.xs), y=tuple(table.ys)))
        notes += table.notes
        if table.skipped:
            notes.append(f"Left out for a missing value: line {', '.join(map(str, table.skipped))}.")
    solution = solve_facts(
        given.facts(), map(Number, request.at), request.round, request.carry, Number(request.alpha)
    )
    line = NOTATIONS[request.notation].right_side(solution["slope"].rounded, solution["intercept"].rounded)
    return Solved(
        **vars(solution),
        equation=f"y = {line}",
        notes=notes,
        steps=list(_steps(given, request, solution)) if steps else [],
    )


def _steps(given: _Given, request: _Request, solution: Solution) -> Iterator[str]:
    """The worked solution of a problem that asks for r, the line and each prediction."""
    asks = ["r"] if "r" in solution.values and not given.summary else []
    specs = [ASKS[ask].spec(ask=ask) for ask in (*asks, "slope", "intercept", "equation")]
    specs += [PlacedSpec(ask="prediction", at=at) for at in request.at]
    # Unchecked, since a template's limits on points and parts do not apply here.
    template = Template.model_construct(**vars(given), round=request.round, parts=tuple(specs))
    settings = Settings(carry=request.carry, alpha=request.alpha, notation=request.notation)
    template = Problem.of("", template, settings).template
    variant = draw(template, "").variant
    questions = compose_questions(template, variant, problem_names(template, variant))
    parts = zip(questions, worked_solution(template, variant).parts, strict=True)
    for question, worked in parts:
        yield plain_text(question.prompt)
        yield from (f"  {plain_text(line)}" for line in (*worked.lines, f"Answer: {worked.answer}"))


def _given(file: YamlFile) -> _Given:
    given = file.validate(_Given, {name: file.data.get(name) for name in _Given.model_fields})
    names = [name for name in _Given.model_fields if getattr(given, name)]
    if len(names) != 1:
        raise InputError(file.fault((), "bad-data", "give exactly one of data, sums and summary"))
    if given.data:
        fault = data_fault(given.data.x, given.data.y)
    else:
        fault = sums_fault(given.facts()) if given.sums else summary_fault(given.facts())
    if fault:
        raise InputError(file.fault((names[0],), "bad-data", fault))
    return given
