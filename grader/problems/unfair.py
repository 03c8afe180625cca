"""Why a draw is thrown away."""


class Unfair(Exception):
    """A draw that must not be handed out. `key` is the template's key to look at, if every draw ends so."""

    def __init__(self, key: str, reason: str) -> None:
        super().__init__(key, reason)
        self.key, self.reason = key, reason
