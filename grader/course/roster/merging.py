"""Merging a new roster into the people of a course. Where it is unclear who is who, it stops and asks."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from grader.course.model.students import KINDS, Student
from grader.course.roster.likeness import (
    IdentifierKey,
    Likeness,
    identifier_key,
    identifiers_of,
    keys_of,
    likeness,
    name_of,
)
from grader.course.roster.names import loose, name_key
from grader.errors import Fault, InputError

EVERYONE = "all"
MOST_QUESTIONS = 10
MOST_COMPARED = 40_000  # pairs of newcomers and leavers whose names are compared for slips

Pairs = dict[int, Student]  # the person that each line of the roster is, by the line's index


@dataclass(frozen=True)
class WhoIsWho:
    """The instructor's word on lines of a roster, each given by its ID or by EVERYONE."""

    same: Sequence[str] = ()  # "ID", or "ID=OLD" to say who it is
    different: Sequence[str] = ()


class WhoIsWhoUnclear(InputError):
    def __init__(self, questions: list[tuple[Student, list[Student]]]) -> None:
        super().__init__(_asked(questions))
        self.questions = questions  # each line of the roster, with the people that it could be


@dataclass
class MergedRoster:
    students: list[Student]  # the roster's, then everyone else's; a newcomer has no key
    notes: list[str] = field(default_factory=list)


def merge_roster(
    roster: Sequence[Student], people: Sequence[Student], who_is_who: WhoIsWho, samples: Collection[str] = ()
) -> MergedRoster:
    """People whose names are among the `samples` were never real, so no real student takes their place."""
    listed = {line.name for line in roster}
    real = [person for person in people if person.name not in samples or person.name in listed]
    pairs = _Pairing(roster, real, who_is_who).pairs()
    keeps_sections = not any(line.section for line in roster)
    taken = {key for line in roster for key in keys_of(line)}
    enrolled = [
        _updated(pairs[index], line, taken, keeps_sections) if index in pairs else line
        for index, line in enumerate(roster)
    ]
    paired = {person.key for person in pairs.values()}
    others = [person for person in people if person.key not in paired]
    merged = MergedRoster(_with_unique_ids([*enrolled, *(_left(person, taken) for person in others)]))
    renamed = ((person, merged.students[index]) for index, person in sorted(pairs.items()))
    if changes := [
        f"{old} is now {new}"
        for old, new in renamed
        if (old.id, name_key(old.name)) != (new.id, name_key(new.name))
    ]:
        merged.notes.append(f"With the same numbers and work as before: {'; '.join(changes)}.")
    if gone := [str(person) for person in others if person.enrolled and person.name not in samples]:
        merged.notes.append(f"No longer on the roster, though their sheets are kept: {', '.join(gone)}.")
    return merged


class _Pairing:
    def __init__(self, roster: Sequence[Student], people: Sequence[Student], who_is_who: WhoIsWho) -> None:
        self.lines = dict(enumerate(roster))  # those not yet settled
        self.free = {person.key: person for person in people}
        self.who_is_who = who_is_who
        self.indexes = {loose(line.id): index for index, line in self.lines.items()}
        self.paired: Pairs = {}
        self.index: dict[object, list[Student]] = defaultdict(list)
        for person in people:
            for key in (*keys_of(person), name_key(name_of(person))):
                self.index[key].append(person)

    def pairs(self) -> Pairs:
        # What is certain comes first, so that the same answers given again change nothing.
        self._pair_unchanged()
        self._pair_unrivalled(Likeness.CERTAIN, rivals=Likeness.CERTAIN)
        self._follow_the_instructor()
        self._pair_unrivalled(Likeness.LIKELY, rivals=Likeness.UNCLEAR)
        if EVERYONE in self.who_is_who.same and EVERYONE not in self.who_is_who.different:
            self._pair_likeliest(list(self.lines))
        unclear = ((line, self._candidates(line, Likeness.UNCLEAR)) for line in self.lines.values())
        if EVERYONE not in self.who_is_who.different and (questions := [pair for pair in unclear if pair[1]]):
            raise WhoIsWhoUnclear(questions)
        return self.paired

    def _pair(self, index: int, person: Student) -> None:
        del self.lines[index]
        self.paired[index] = self.free.pop(person.key)

    def _unsettled(self, who: str) -> list[int]:
        """The index of the line with that ID, unless it has been settled."""
        if loose(who) not in self.indexes:
            raise InputError.of(
                "unknown-student", f"'{who}' is not on the roster. Give the ID that the roster has now."
            )
        index = self.indexes[loose(who)]
        return [index] if index in self.lines else []

    def _follow_the_instructor(self) -> None:
        for who in set(self.who_is_who.different) - {EVERYONE}:
            for index in self._unsettled(who):
                del self.lines[index]
        entries = [entry.partition("=") for entry in self.who_is_who.same if entry != EVERYONE]
        for new, old in [(new, old) for new, _, old in entries if old]:
            for index in self._unsettled(new):
                known = [person for person in self.free.values() if loose(person.id) == loose(old)]
                if not known:
                    raise InputError.of(
                        "unknown-student",
                        f"Nobody who is unaccounted for went by '{old}'. Give the ID that {new} had.",
                    )
                self._pair(index, known[0])
        self._pair_likeliest([index for new, _, old in entries if not old for index in self._unsettled(new)])

    def _pair_likeliest(self, indexes: list[int]) -> None:
        """Names go first, since a renumbered roster gives everyone a neighbour's ID."""
        for by_name in (True, False):
            for index in (index for index in indexes if index in self.lines):
                name = name_key(name_of(self.lines[index]))
                candidates = self._candidates(self.lines[index], Likeness.UNCLEAR)
                if by_name:
                    candidates = [
                        person for person in candidates if name and name_key(name_of(person)) == name
                    ]
                if len(candidates) == 1:
                    self._pair(index, candidates[0])

    def _pair_unchanged(self) -> None:
        """Nearly every line is as it was, and this spares comparing it with anyone."""
        by_id = {person.id: person for person in self.free.values()}
        for index, line in list(self.lines.items()):
            person = by_id.get(line.id)
            if person and person.name == line.name and line.identifiers.items() <= person.identifiers.items():
                self._pair(index, person)

    def _pair_unrivalled(self, least: Likeness, rivals: Likeness) -> None:
        found = {index: self._candidates(line, rivals) for index, line in self.lines.items()}
        wanted = Counter(person.key for candidates in found.values() for person in candidates)
        for index, candidates in found.items():
            is_alone = len(candidates) == 1 and wanted[candidates[0].key] == 1
            if is_alone and likeness(self.lines[index], candidates[0]) >= least:
                self._pair(index, candidates[0])

    def _candidates(self, line: Student, least: Likeness) -> list[Student]:
        """The likeliest comes first: someone of the same name, or else the most alike."""
        name = name_key(name_of(line))
        keys = (*keys_of(line), name) if name else keys_of(line)
        near = {p.key: p for key in keys for p in self.index.get(key, ()) if p.key in self.free}
        found = self._alike(line, near.values(), least)
        if not found and least < Likeness.LIKELY and len(self.lines) * len(self.free) <= MOST_COMPARED:
            found = self._alike(line, self.free.values(), least)
        return sorted(found, key=lambda person: (name_key(name_of(person)) != name, -likeness(line, person)))

    @staticmethod
    def _alike(line: Student, people: Collection[Student], least: Likeness) -> list[Student]:
        return [person for person in people if likeness(line, person) >= least]


def _asked(questions: list[tuple[Student, list[Student]]]) -> Fault:
    def described(student: Student) -> str:
        return " ".join(filter(None, (str(student), student.identifiers.get("email"))))

    lines = ["The roster has changed, and it is not clear who is who. Nobody has been given new numbers."]
    for line, candidates in questions[:MOST_QUESTIONS]:
        lines.append(f"  Is {described(line)} the same person as {' or '.join(map(described, candidates))}?")
    if len(questions) > MOST_QUESTIONS:
        lines.append(f"  There are {len(questions) - MOST_QUESTIONS:,} more.")
    line, candidates = max(questions, key=lambda question: len(question[1]))
    who = f"{line.id}={candidates[0].id}" if len(candidates) > 1 else line.id
    return Fault(
        "who-is-who",
        "\n".join(lines),
        remedy=f'Build again with --same "{who}" to keep their sheet and work, or --different "{line.id}" for a '
        f"new person. Give one for each line, or '{EVERYONE}' in place of an ID for the rest.",
        values={"same": who, "different": line.id, "everyone": EVERYONE},
    )


def _updated(person: Student, line: Student, taken: set[IdentifierKey], keeps_sections: bool) -> Student:
    """The person as the roster now has them. What it leaves out is still known."""
    identifiers = _unclaimed(person, taken, own=keys_of(line))
    for kind, value in line.identifiers.items():
        if kind not in identifiers or (
            kind in identifiers_of(line) and loose(identifiers[kind]) != loose(value)
        ):
            identifiers[kind] = value
    name = line.name or person.name
    section = person.section if keeps_sections else line.section
    return with_details(person, name, identifiers, section, True)


def with_details(
    person: Student, name: str, identifiers: dict[str, str], section: str, enrolled: bool
) -> Student:
    goes_by = next((identifiers[kind] for kind in KINDS if kind in identifiers), name or person.id)
    return _remembering(person, Student(goes_by, name, identifiers, section, enrolled, person.key))


def _left(person: Student, taken: set[IdentifierKey]) -> Student:
    return _remembering(person, replace(person, identifiers=_unclaimed(person, taken), enrolled=False))


def _unclaimed(
    person: Student, taken: set[IdentifierKey], own: Collection[IdentifierKey] = ()
) -> dict[str, str]:
    """The person's identifiers, less those that have passed to somebody else."""
    return {
        kind: value
        for kind, value in person.identifiers.items()
        if (key := identifier_key(kind, value)) in own or key not in taken
    }


def _remembering(before: Student, after: Student) -> Student:
    """The changed student with their old ID and name on record, since a printed sheet still bears them."""
    had = (*before.former, *before.identifiers.items(), ("name", before.name))
    has = {*after.identifiers.items(), ("name", after.name), ("name", "")}
    return replace(after, former=tuple(sorted(set(had) - has)))


def _with_unique_ids(students: list[Student]) -> list[Student]:
    """Someone whose ID has passed to another person goes by a marked form of it."""
    used: set[str] = set()
    found = []
    for student in students:
        goes_by = student.id
        while goes_by.casefold() in used:
            goes_by += " (former)"
        used.add(goes_by.casefold())
        found.append(replace(student, id=goes_by))
    return found
