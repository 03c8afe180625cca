"""What the instructor has said that a form's columns hold, remembered by the form's headers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.course.model.submissions import ColumnMapping
from grader.course.roster.headers import fold
from grader.errors import InputError


@dataclass(frozen=True)
class Mappings:
    """The mappings on offer for one file."""

    file: str
    given: Mapping[str, str]
    remembered: Sequence[ColumnMapping] = ()

    def for_headers(self, cells: Sequence[str]) -> ColumnMapping:
        """A form may have gained or lost a column since. Its file's name matters only where mappings disagree."""
        headers = frozenset(filter(None, map(fold, cells)))
        given = {fold(header): meaning for header, meaning in self.given.items()}
        alike = [old for old in self.remembered if _is_same_form(old, headers)]
        named = [old for old in alike if old.file == self.file]
        meanings: dict[str, str] = {}
        for old in named or [old for old in alike if old.headers == headers] or alike:
            for header in headers & old.meanings.keys() - given.keys():
                if meanings.setdefault(header, old.meanings[header]) != old.meanings[header]:
                    raise InputError.at(
                        Path(self.file),
                        "ambiguous-column",
                        f"'{header}' has meant both {meanings[header]} and {old.meanings[header]} "
                        "in files with these headers.",
                        f'Say which, like --column "{header}={meanings[header]}".',
                        mapping=f"{header}={meanings[header]}",
                    )
        used = {header: meaning for header, meaning in given.items() if header in headers}
        return ColumnMapping(self.file, headers, meanings | used)

    def is_new(self, mapping: ColumnMapping) -> bool:
        """Whether what was given differs from what this file was last read with."""
        own = (old for old in self.remembered if old.file == self.file)
        return bool(self.given and mapping.meanings) and all(old.meanings != mapping.meanings for old in own)


def _is_same_form(old: ColumnMapping, headers: frozenset[str]) -> bool:
    return bool(headers & old.meanings.keys()) and (old.headers <= headers or headers <= old.headers)


def with_mapping(remembered: Sequence[ColumnMapping], new: ColumnMapping) -> list[ColumnMapping]:
    """A file that is given another mapping has had its first one corrected."""
    kept = (old for old in remembered if not (old.file == new.file and _is_same_form(old, new.headers)))
    return [*kept, new] if new.meanings else list(kept)
