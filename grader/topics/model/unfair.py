"""Why a draw is thrown away."""

from grader.errors import KeyPath, fault_at


class Unfair(Exception):
    """A draw that must not be handed out. Its fault names the template's key to look at, if every draw ends so."""

    def __init__(self, keys: KeyPath | str, reason: str) -> None:
        super().__init__(keys, reason)
        self.fault = fault_at((keys,) if isinstance(keys, str) else keys, "unfair", reason)
