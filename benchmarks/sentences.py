"""How written answers are marked, against their labels, and how long that takes.

python -m benchmarks.sentences FILE.json ... [--show]
"""

import json
import time
from collections import Counter
from pathlib import Path

from grader.marking.checker import mark_problem
from grader.problems.drawing.draw import draw
from tests.support import template_of

PLACES = {"interpret-residual": "residual_at", "explain-prediction": "predict_at"}


def marked(path):
    """Each labelled answer of the file, with its mark and the seconds that the mark took."""
    cases, drawn = json.loads(Path(path).read_text(encoding="utf-8")), {}
    for answer in cases["answers"]:
        problem, ask = cases["problems"][answer["problem"]], answer["ask"]
        if (answer["problem"], ask) not in drawn:
            part = {"ask": ask} | ({"at": problem[PLACES[ask]]} if ask in PLACES else {})
            template = template_of(**problem["template"], parts=[part])
            drawn[answer["problem"], ask] = template, draw(template, "").variant
        start = time.perf_counter()
        (mark,) = mark_problem(*drawn[answer["problem"], ask], [answer["typed"]])
        yield answer, mark, time.perf_counter() - start


def outcome(answer, mark):
    if mark.verdict == "review":
        return "held"
    if answer["label"] == "full":
        return "right" if mark.credit == 1 else "marked down"
    return "given full" if mark.credit == 1 else "right"


def rates(results):
    """The shares that are settled, that are marked down though full, and that are given full credit though flawed."""
    outcomes = Counter(outcome(answer, mark) for answer, mark, _ in results)
    full = sum(answer["label"] == "full" for answer, _, _ in results)
    return (
        1 - outcomes["held"] / len(results),
        outcomes["marked down"] / full,
        outcomes["given full"] / (len(results) - full),
    )
