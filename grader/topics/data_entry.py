"""Slips in entering the data into a calculator. They change the data and no formula, so marking searches for them."""

from grader.solver.mistakes import Mistake
from grader.topics.model.topic import Topic

ROW_LEFT_OUT = "row-left-out"
ROW_ENTERED_TWICE = "row-entered-twice"
DIGITS_SWAPPED = "digits-swapped"
POINT_MISPLACED = "decimal-point-misplaced"
LIST_SHIFTED = "list-shifted"
_CHECK = "check your lists against the table."

TOPIC = Topic(
    "Entering data",
    mistakes={
        ROW_LEFT_OUT: Mistake("A row left out of the data", f"A row seems to be missing: {_CHECK}"),
        ROW_ENTERED_TWICE: Mistake("A row entered twice", f"A row seems to be in twice: {_CHECK}"),
        DIGITS_SWAPPED: Mistake("Two digits swapped in the data", f"Two digits seem to be swapped: {_CHECK}"),
        POINT_MISPLACED: Mistake(
            "A decimal point misplaced in the data", f"A decimal point seems to be misplaced: {_CHECK}"
        ),
        LIST_SHIFTED: Mistake(
            "One list shifted against the other", f"Your two lists seem to be out of step: {_CHECK}"
        ),
    },
)
