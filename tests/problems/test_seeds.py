"""A seed gives the numbers that it gave in the first release.

Where a problem's draw has changed since, its released template is in tests/format_1/bank.
"""

import json
from hashlib import sha256

from grader.problems.bank import load_template
from grader.problems.drawing.draw import draw
from grader.topics.catalogue import ASKS
from tests.support import PINNED


def test_bank_variants_keep_their_numbers():
    for name, wanted in json.loads((PINNED / "variants.json").read_text(encoding="utf-8")).items():
        released = PINNED / "bank" / f"{name}.yaml"
        template, drawn = load_template(str(released) if released.exists() else name), []
        first_parts = tuple(spec for spec in template.parts if not ASKS[spec.ask].rubric)
        template = template.model_copy(update={"parts": first_parts})
        for seed in range(80 if name == "testing-a-slope" else 12):  # where a tiny p-value is rare
            variant = draw(template, str(seed)).variant
            drawn += [f"{x},{y}" for x, y in variant.numbers.points]
            drawn += [f"{part.index}:{part.facts.get('at')}:{part.correct}" for part in variant.parts]
        assert sha256(" ".join(drawn).encode()).hexdigest()[:16] == wanted, name
