"""A derived column: the student works out each y from x and another measurement, and fits the line to that."""

from grader.solver.exact import Precision
from grader.solver.quantity import Y_UNIT, quantity
from grader.topics.model.flags import DERIVED_PLACES
from grader.topics.model.specs import ObservedSpec
from grader.topics.model.topic import Ask, Topic

MEASURED, UNROUNDED = "derived:measured", "derived:unrounded"  # columns of the data, beside x and y

TOPIC = Topic(
    "A derived column",
    {"derived_value": quantity("derived value", "y", "observed", dimension=Y_UNIT)},
    {
        "derived-value": Ask(
            "one entry of a [derived column](topics.md#a-derived-column)",
            "Find {{ y.the }} when {{ x.equals(at) }}.",
            ("derived_value",),
            spec=ObservedSpec,
            at="observed",
            requires="derived",
            shows_unit=True,
            own_precision=lambda scene: Precision(int(scene.facts[DERIVED_PLACES])),
            rounding_note="Round it as in the table.",
            first_step="Use that row of the table: {{ derivation }}.",
            shows_arithmetic=False,
        )
    },
)
