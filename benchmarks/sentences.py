"""How written answers are marked against their labels, and how long that takes.

    python -m benchmarks.sentences [FILE.json ...]

With no file it takes the held-out sets in benchmarks/sentence_sets, which are model-written and model-labelled.
No rule may be written against those: once one is, the figure needs fresh sentences.
"""

import json
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random
from statistics import fmean

from grader.marking.checker import mark_problem
from grader.problems.drawing.draw import draw
from grader.topics.interpretation import ASKS
from tests.sentences.trees import AT, TREES
from tests.support import template_of

SETS = Path(__file__).parent / "sentence_sets"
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


def nonsense_seconds():
    """The slowest of several kinds, of up to 2,000 characters, over every ask."""
    rng, slowest = Random(1), 0
    letters = " ".join(
        "".join(rng.choices("abcdefghijklmnopqrstuvwxyz", k=rng.randint(3, 9))) for _ in range(400)
    )
    digits = " ".join(f"{rng.uniform(0, 99):.2f}" for _ in range(400))
    key_words = "not more than each foot inch height 2.72 strong predicted p 0.05 95% the line reject of is"
    salad = " ".join(rng.choices(key_words.split(), k=600))
    for ask in ASKS:
        template = template_of(**TREES, parts=[{"ask": ask} | AT.get(ask, {})])
        variant = draw(template, "").variant
        kinds = (letters, digits, salad, "up " * 700, "not " * 500, "is 1 " * 400, "?" * 2000)
        # Those that are just short enough to be read are the slowest.
        readable = (" ".join(kind.split()[:count]) for kind in kinds for count in (16, 80, 150))
        for typed in (*kinds, *readable):
            start = time.perf_counter()
            mark_problem(template, variant, [typed[:2000]])
            slowest = max(slowest, time.perf_counter() - start)
    return slowest


def main(*paths):
    print(
        "| Sentences | Answers | Settled | Full, but marked down | Flawed, but given full credit | ms each |"
    )
    print("|---|---|---|---|---|---|")
    for path in map(Path, paths) if paths else sorted(SETS.glob("*.json")):
        results = list(marked(path))
        shares = " | ".join(f"{share:.1%}" for share in rates(results))
        print(
            f"| {path.stem} | {len(results):,} | {shares} | {1000 * fmean(took for *_, took in results):.1f} |"
        )
    print(f"2,000 characters of nonsense take at most {1000 * nonsense_seconds():.0f} ms.")


if __name__ == "__main__":
    main(*sys.argv[1:])
