"""Changing the class from the pages, which keep roster.csv and the record in step."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.api.init import is_sample_roster, sample_names
from grader.api.opening import open_gradebook
from grader.api.prepare import roster_digest, usual_roster
from grader.course.assignments.course import UPLOADS, Course
from grader.course.model.students import KINDS, Student
from grader.course.record.database import now
from grader.course.record.record import Record, is_issued, open_course
from grader.course.roster.merging import WhoIsWho, merge_roster, with_details
from grader.course.roster.names import loose, name_key
from grader.course.roster.reading import FILE_NAME, MAX_NAME, read_roster
from grader.course.submissions.settling import changing, retry_unmatched
from grader.digests import digest
from grader.errors import InputError
from grader.files.disk import remove, write_bytes, write_csv

_HEADER = ("name", "student", "login", "email", "LMS ID", "section")


@dataclass
class RosterChanges:
    """What a roster would do to the class."""

    everyone: list[Student]  # as the class would be if those who are `gone` left it
    state: str  # of the class that it was compared with
    new: list[Student] = field(default_factory=list)
    changed: list[tuple[Student, Student]] = field(default_factory=list)  # before and after
    gone: list[Student] = field(default_factory=list)
    unchanged: int = 0
    notes: list[str] = field(default_factory=list)


def edited_roster(course: Course, record: Record) -> Path | None:
    """The course's roster, if it has been changed outside the pages and not yet read."""
    path = usual_roster(course.path, record)
    is_unread = path.is_file() and not is_sample_roster(path) and roster_digest(path) != record.roster_digest
    return path if is_unread else None


def has_class(course: Course, record: Record) -> bool:
    """Whether there are students to make sheets for, in the record or in a roster that the next build will read."""
    return record.people.has_roster() or edited_roster(course, record) is not None


def compare_roster(
    course: Course, path: Path, who_is_who: WhoIsWho, columns: Mapping[str, str]
) -> RosterChanges:
    """What the roster would change, with nothing recorded. Raises WhoIsWhoUnclear where a match is in doubt."""
    with open_course(course) as record:
        return _compared(record, path, who_is_who, columns)


def _compared(record: Record, path: Path, who_is_who: WhoIsWho, columns: Mapping[str, str]) -> RosterChanges:
    roster = read_roster(path, record.mappings.of_roster() | dict(columns))
    people = record.people.unmerged()
    samples = sample_names()
    everyone = merge_roster(roster.students, people, who_is_who, samples).students
    changes = RosterChanges(everyone, digest(people), notes=roster.notes)
    before = {p.key: p for p in people}
    for student in everyone:
        old = before.get(student.key)
        if student.enrolled and not (old and old.enrolled):
            changes.new.append(student)
        elif old and old.enrolled and not student.enrolled:
            if old.name not in samples:
                changes.gone.append(old)
        elif old and student.enrolled and replace(student, former=old.former) != old:
            changes.changed.append((old, student))
        else:
            changes.unchanged += student.enrolled
    return changes


def apply_roster(
    course: Course,
    path: Path,
    who_is_who: WhoIsWho,
    columns: Mapping[str, str],
    state: str,
    drop_others: bool,
) -> RosterChanges:
    """Records the roster's changes, unless the class has left the `state` that the instructor was shown."""
    with _editing(course, reading=path) as record:
        changes = _compared(record, path, who_is_who, columns)
        if changes.state != state:
            raise InputError.of("stale-form", "The class has changed since that was shown. Check it again.")
        # Someone whose ID has passed to a newcomer cannot stay on the roster.
        staying = {} if drop_others else {student.key: student.id for student in changes.gone}
        students = [replace(s, enrolled=True) if staying.get(s.key) == s.id else s for s in changes.everyone]
        if staying:
            order = {student.key: position for position, student in enumerate(record.people.unmerged())}
            students.sort(key=lambda student: order.get(student.key, len(order)))
        record.people.save(students)
        record.mappings.save_roster(record.mappings.of_roster() | dict(columns))
    changes.gone = [student for student in changes.gone if student.key not in staying]
    return changes


def save_student(
    course: Course, key: int, name: str, identifiers: Mapping[str, str], section: str, enrolled: bool = True
) -> Student:
    """Changes what is known about a person, or with a `key` of 0 adds one."""
    name = " ".join(name.split())
    known = {kind: value.strip() for kind, value in identifiers.items() if value.strip()}
    if not any(map(str.isalnum, name + "".join(known.values()))):
        raise InputError.of("missing-value", "Type the student's name.")
    if max(map(len, (name, section, *known.values()))) > MAX_NAME:
        raise InputError.of("over-limit", f"That is over the limit of {MAX_NAME} characters.")
    with _editing(course) as record:
        samples = sample_names()
        people = [replace(p, enrolled=False) if p.name in samples else p for p in record.people.unmerged()]
        person = next((person for person in people if person.key == key), Student(""))
        if person.name and not name:
            raise InputError.of("missing-value", "Type the student's name.")
        student = with_details(person, name, known, section.strip(), enrolled)
        _refuse_twin(student, [other for other in people if other.key != key])
        if not enrolled:  # or someone merged into them would keep them on the roster
            merged = record.people.keys_of(key)
            people = [replace(p, enrolled=False) if p.key in merged else p for p in people]
        record.people.save([student if p.key == key else p for p in people] if key else [*people, student])
        saved = record.people.going_by(student.id)
    assert saved is not None
    return saved


def _refuse_twin(student: Student, others: Sequence[Student]) -> None:
    own = {loose(value) for value in (student.id, *student.identifiers.values())}
    for other in others:
        is_namesake = (
            not student.identifiers and not student.key and name_key(other.name) == name_key(student.name)
        )
        if is_namesake or own & {loose(value) for value in (other.id, *other.identifiers.values())}:
            where = "is in the class already" if other.enrolled else "is listed under “Not on the roster”"
            advice = "If this is someone else, give them an ID or an address of their own."
            raise InputError.of("repeated-student", f"{other} {where}. {advice}")


@contextmanager
def _editing(course: Course, reading: Path | None = None) -> Iterator[Record]:
    """A change to the people, which ends with roster.csv written from them."""
    path = course.path / FILE_NAME
    with open_course(course) as record, record.transaction():
        if edited_roster(course, record) not in (None, reading):
            why = "The roster's file has been edited, and this would overwrite that."
            raise InputError.of("roster-edited", f"{why} Look over its changes first, on the Students page.")
        yield record
        if path.is_file() and not is_sample_roster(path) and not _is_ours(path):
            kept = f"roster before {now().replace(':', '.')[:19]}.csv"
            write_bytes(course.path / UPLOADS / kept, path.read_bytes())
        students = [student for student in record.people.unmerged() if student.enrolled]
        if students:
            rows = ((s.name, *(s.identifiers.get(kind, "") for kind in KINDS), s.section) for s in students)
            record.roster_digest = roster_digest(write_csv(path, _HEADER, rows))
        else:
            remove(path)
        record.roster = ""
    _place_held_work(course)


def _is_ours(path: Path) -> bool:
    return path.read_bytes().startswith(",".join(_HEADER).encode("utf-8-sig") + b"\r\n")


def _place_held_work(course: Course) -> None:
    """Tries each held row again, since it may belong to a student who has just been added."""
    for folder in filter(is_issued, course.folders()):
        try:
            with open_gradebook(folder) as book:
                if book.record.submissions.held():
                    with changing(book):
                        retry_unmatched(book)
        except InputError:
            continue  # its own page shows the fault, and its next build places the rows
