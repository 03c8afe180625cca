"""A submission as it arrived. Whose it is, and what it earns, are worked out afresh each time."""

import json
from dataclasses import dataclass, field
from hashlib import blake2s


@dataclass(frozen=True, slots=True)
class Claim:
    """One thing that a row says about whose it is."""

    kind: str  # id, login, email, lms, name, code, version, record or sheet
    value: str
    signed_in: bool = False


@dataclass(frozen=True, slots=True)
class Submission:
    source: str  # where it came from, such as "answers.csv, line 7"
    claims: tuple[Claim, ...]
    answers: dict[str, str]  # by part label; a part that had no column is absent
    when: str = ""  # as its file had it
    fault: str = ""  # why it cannot be marked as it stands
    received: str = ""
    last_serial: int = 0  # of the sheets that existed when it was received
    scan: int = 0  # the scanned page that its answers were read from
    doubts: dict[str, str] = field(default_factory=dict)  # about the ink of those, by part

    @property
    def fingerprint(self) -> str:
        content = [
            [(c.kind, c.value) for c in self.claims],
            sorted(self.answers.items()),
            self.when,
            self.fault,
        ]
        return blake2s(json.dumps(content).encode(), digest_size=16).hexdigest()

    @property
    def file(self) -> str:
        return self.source.rpartition(", line ")[0]

    def claimed(self, kind: str) -> str:
        return next((claim.value for claim in self.claims if claim.kind == kind), "")

    @property
    def sender(self) -> str:
        return (
            ", ".join(dict.fromkeys(c.value for c in self.claims if c.kind not in ("version", "sheet")))
            or "nobody named"
        )
