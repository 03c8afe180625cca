"""Short names for contents, by which work that has been done before is known."""

from functools import cache
from hashlib import blake2s
from pathlib import Path

from grader.resources import TEMPLATES


def digest(*values: object) -> str:
    """The values must print whole, and the same way in every run."""
    return blake2s(repr(values).encode(errors="backslashreplace"), digest_size=16).hexdigest()


@cache
def release() -> str:
    """A digest of the program, which differs between any two releases that could mark or print differently."""
    sources = sorted(
        [*Path(__file__).parent.rglob("*.py"), *TEMPLATES.rglob("*.typ"), *TEMPLATES.glob("*.svg")]
    )
    return blake2s(b"".join(map(Path.read_bytes, sources)), digest_size=8).hexdigest()
