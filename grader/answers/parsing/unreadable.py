"""How any step of reading gives up."""

NO_NUMBER = "Your answer has no number in it that could be read."
SEVERAL_ANSWERS = "Your answer seems to give more than one result."
UNREADABLE = "Your answer could not be read with certainty."
TOO_BIG = "Your answer has a number or a calculation too large to be read."


class Unreadable(Exception):
    """No reading is safe. The message is one sentence for the student."""
