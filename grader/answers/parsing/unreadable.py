"""How any step of reading gives up."""

NO_NUMBER = "Your answer has no number in it that could be read."
SEVERAL_ANSWERS = "Your answer seems to give more than one result."
UNREADABLE = "Your answer could not be read with certainty."
OTHER_UNIT = "Your answer seems to be in a different unit from the one in the question."
OTHER_RATE = "Your answer is a rate per a different amount from the one in the question."
TOO_BIG = "Your answer has a number or a calculation too large to be read."


class Unreadable(Exception):
    """No reading is safe. The message is one sentence for the student."""
