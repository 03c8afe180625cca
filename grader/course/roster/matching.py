"""Finding whom a row names. An ambiguous match is reported, never guessed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz, process

from grader.course.model.students import KINDS, Student
from grader.course.model.submissions import Claim
from grader.course.roster.names import are_unrelated, code_key, loose, name_key, strict

CLOSE = 85  # out of 100, for a name that may be a slip for one on the roster
_KIND_WORDS = {"id": "ID", "email": "address", "lms": "LMS number"}

Index = dict[tuple[str, str], set[int]]


@dataclass(frozen=True, slots=True)
class Match:
    student: Student | None
    doubt: str = ""  # why nobody was chosen, where somebody could be meant
    candidates: tuple[int, ...] = ()  # who that is; or who once had the ID that was matched
    disagrees: bool = False  # its claims name different people
    stray: Claim | None = None  # a claim that fits nobody, though the student has another of its kind
    by_name_alone: bool = False

    @property
    def stray_words(self) -> str:
        assert self.stray is not None
        return f"the {_KIND_WORDS.get(self.stray.kind, self.stray.kind)} '{self.stray.value}'"


class Directory:
    """Everyone in the course, by everything that is known about them."""

    def __init__(self, students: Iterable[Student], codes: Mapping[str, int]) -> None:
        """`codes` gives the person whose own sheet has each code."""
        self.students: dict[int, Student] = {}
        self._codes = {code_key(code): person for code, person in codes.items()}
        self._current: Index = defaultdict(set)
        self._former: Index = defaultdict(set)
        self._enrolled_names: dict[int, str] = {}
        for student in students:
            self.add(student)

    def add(self, student: Student) -> None:
        self.students[student.key] = student
        known = [("id", student.id), ("name", student.name), *student.identifiers.items()]
        for index, facts in ((self._current, known), (self._former, student.former)):
            for kind, value in dict.fromkeys(facts):
                for spelling in _indexed(kind, value):
                    index[spelling].add(student.key)
        if student.enrolled and student.name:
            self._enrolled_names[student.key] = name_key(student.name)

    def resembling(self, name: str) -> Student | None:
        """Someone on the roster whose name this could be a slip for."""
        found = process.extractOne(
            name_key(name), self._enrolled_names, scorer=fuzz.ratio, score_cutoff=CLOSE
        )
        return self.students[found[2]] if found else None

    def match(self, claims: Sequence[Claim], trust_sign_in: bool = False) -> Match:
        """With `trust_sign_in`, what a form recorded outranks what the student typed."""
        found = {claim: fits for claim in claims if (fits := self._fits(claim))}
        signed = {claim: fits for claim, fits in found.items() if claim.signed_in and claim.kind != "name"}
        evidence = list((signed if signed and trust_sign_in else found).values())
        if not signed and (logins := self._by_mailbox(claims)):
            if not evidence and any(claim.kind in ("name", "id") for claim in claims):
                doubt = f"has the address of {self.students[min(logins)]}, but another name or ID"
                return Match(None, doubt, tuple(logins))
            evidence.append(logins)
        if not evidence:
            return Match(None)
        agreed = set.intersection(*evidence)
        if len(agreed) != 1:
            candidates = tuple(sorted(agreed or set.union(*evidence)))
            names = " or ".join(str(self.students[key]) for key in candidates)
            return Match(None, f"could be {names}", candidates, disagrees=not agreed)
        student = self.students[agreed.pop()]
        unknown = (claim for claim in claims if claim not in found and _contradicts(claim, student))
        once = {key for claim in found for key in _looked_up(self._former, claim)} - {student.key}
        return Match(
            student,
            candidates=tuple(once),
            stray=next(unknown, None) if len(evidence) == 1 else None,
            by_name_alone=len(evidence) == 1 and all(claim.kind == "name" for claim in found) and bool(found),
        )

    def _fits(self, claim: Claim) -> set[int]:
        if claim.kind in ("version", "sheet"):
            return set()
        if claim.kind != "code":
            for index in (self._current, self._former):
                if found := _looked_up(index, claim):
                    return found
        person = self._codes.get(code_key(claim.value))
        return {person} if person else set()

    def _by_mailbox(self, claims: Sequence[Claim]) -> set[int]:
        """Students with no address on the roster, whose login is the mailbox. Anyone can get such an address."""
        mailboxes = (strict(claim.value).partition("@")[0] for claim in claims if "@" in claim.value)
        logins = {key for mailbox in mailboxes for key in self._current.get(("any", mailbox), ())}
        return {key for key in logins if "email" not in self.students[key].identifiers}


def _indexed(kind: str, value: str) -> Iterator[tuple[str, str]]:
    if not (exact := strict(value)):
        return
    yield kind, exact
    if kind == "name":
        if folded := name_key(value):
            yield "folded", folded
        return
    yield "any", exact
    yield "loose", loose(value)
    if "@" in value:
        yield "mailbox", exact.partition("@")[0]


def _looked_up(index: Index, claim: Claim) -> set[int]:
    """The keys of the students who fit the claim's closest spelling that fits anybody."""
    return next(filter(None, map(index.get, _spellings(claim))), set()) if index else set()


def _spellings(claim: Claim) -> Iterator[tuple[str, str]]:
    value = strict(claim.value)
    yield claim.kind, value
    if claim.kind != "lms":  # an LMS's own number may equal another student's university number
        yield from (("any", value), ("loose", loose(value)), ("mailbox", value), ("name", value))
        yield "folded", name_key(value)


def _contradicts(claim: Claim, student: Student) -> bool:
    if claim.kind == "name":
        return are_unrelated(claim.value, student.name)
    return claim.kind in KINDS and claim.kind in student.identifiers
