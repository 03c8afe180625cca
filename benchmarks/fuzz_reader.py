"""Fuzzes the four readers: python benchmarks/fuzz_reader.py --seconds 600 --seed 1"""

import argparse
import random
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial

from grader.answers.parsing.reader import LONGEST_ANSWER, read_choice, read_interval, read_line, read_number
from grader.answers.readings import Reading, Vocabulary
from grader.answers.units import unit_named
from grader.solver.exact import Number, Precision

ANSWERS = (
    "-1,234.50", "6.5×10⁻²", "77.4%", r"$\hat{y} = \frac{3}{8}x - 4$", "y - 5.5 = 0.2(x - 12)", "46 1/4",
    "y=ax+b\na=0.2\nb=-3\nr²=.81", "(Intercept) height\n4.1 -2.5", "stories = 0.4 + 0.06 height (feet)",
    "0.06(700)+0.4 = 42.4, but 700 is outside the range 120 to 640", "r = 0.2 < 0.6 is not significant",
    "95% CI: (1.2,3.4)", "2.3 ± 1.1", "1.2 < β < 3.4", "lower 1 upper 2", "B. Positive, because it rises",
    "t(13) = -1.05, p = .31 > 0.05, so reject H0", "$19,090 (in thousands)", "p < 0.001", "2.8 below the line",
    "p = 1.4 + 1.4m where m is age", "falls by $1.5k", "B fail to reject, since p > 0.05",
)  # fmt: skip
PIECES = (
    *"0123456789.,;:+-−*/^()[]{}=≈<>±%$|√\\_'~ \nxyeabm²½ŷβ", "0", "00", "000", "10^", "e-",
    r"\frac", r"\sqrt", r"\text{", " not ", " or ", " to ", " at ", " per ",
    "meaningful", "range", "slope", "height", "thousand",
)  # fmt: skip
PROBLEMS = (
    Vocabulary(),
    Vocabulary("height", "number of stories", "feet", "stories", "a+bx", Number(700)),
    Vocabulary("0-60 time", "CO₂ (per car)", "s", "g/100 km", "beta", Number(-5, 2)),
    Vocabulary(unit=unit_named("thousands of dollars"), precision=Precision(2), signed_by="side"),
    Vocabulary(unit=unit_named("% (per 1,000)"), precision=Precision(3, figures=True), signed_by="change"),
    Vocabulary(
        precision=Precision(3), labels=("p",), other_labels=("t", "r2"), is_share=True, has_floor=True
    ),
)
OPTIONS = (("Yes", "No"), ("A negative trend", "Positive", "r = 0", ""))


def answers(rng: random.Random) -> Iterator[str]:
    """Soup, real answers with slips in them, and now and then a long repetition."""
    while True:
        typed = rng.choice(ANSWERS) if rng.random() < 0.7 else ""
        for _ in range(rng.randint(1, 4 if typed else 25)):
            start = rng.randint(0, len(typed))
            piece = (
                chr(rng.randrange(rng.choice((0x3000, 0x110000))))
                if rng.random() < 0.05
                else rng.choice(PIECES)
            )
            if rng.random() < 0.005:
                piece = (piece + rng.choice(("", *PIECES, *ANSWERS))) * rng.randint(2, 1000)
            typed = typed[:start] + piece + typed[start + rng.choice((0, 0, 1, 3)) :]
        yield typed[:LONGEST_ANSWER]


def readers(rng: random.Random) -> list[Callable[[str], Reading]]:
    words = rng.choice(PROBLEMS)
    numeric = [partial(read, words=words) for read in (read_number, read_line, read_interval)]
    return [
        *numeric,
        partial(read_choice, options=rng.choice(OPTIONS), short_forms=[["reject"], ["fail to reject"]]),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    rng = random.Random(arguments.seed)
    read_line("y = 2x + 1", PROBLEMS[0])  # building the parser is not the cost of a read
    deadline = time.monotonic() + arguments.seconds
    tried, crashes, slowest = 0, 0, (0.0, "")
    for typed in answers(rng):
        if time.monotonic() > deadline:
            break
        tried += 1
        for read in readers(rng):
            start = time.perf_counter()
            try:
                read(typed)
            except Exception as error:
                crashes += 1
                print(f"crash: {error!r} on {typed[:200]!a}")
            slowest = max(slowest, (time.perf_counter() - start, typed))
    print(f"{tried:,} inputs, each given to 4 readers; {crashes} crashes")
    print(f"slowest read: {slowest[0] * 1000:.0f} ms, on {len(slowest[1])} characters: {slowest[1][:100]!a}")
    return 1 if crashes else 0


if __name__ == "__main__":
    sys.exit(main())
