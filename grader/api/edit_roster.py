"""Uploading a roster on the instructor's pages, which keep roster.csv for them."""

from dataclasses import replace
from pathlib import Path

from grader.api.edit_assignment import keep_upload
from grader.api.init import is_sample_roster, sample_names
from grader.course.model.students import KINDS, Student
from grader.course.record.database import FILE_NAME as RECORD
from grader.course.record.database import now
from grader.course.record.record import open_record
from grader.course.roster.merging import WhoIsWho, merge_roster
from grader.course.roster.reading import FILE_NAME, read_roster
from grader.files.disk import write_csv


def update_roster(folder: Path, upload: Path, drop_others: bool, told: WhoIsWho) -> list[str]:
    """The upload may list only the new students. Returns any notes on how it was read."""
    roster, mapping, before = folder / FILE_NAME, {}, list[Student]()
    if (folder / RECORD).exists():
        with open_record(folder, create=True) as record:
            mapping = record.mappings.of_roster()
            before = [student for student in record.people.unmerged() if student.enrolled]
    if has_own := roster.exists() and not is_sample_roster(roster):
        before = [
            replace(student, key=key)
            for key, student in enumerate(read_roster(roster, mapping).students, start=1)
        ]
    elif roster.exists():
        before = [student for student in before if student.name not in sample_names()]
    uploaded = read_roster(upload, mapping)
    merged = merge_roster(uploaded.students, before, told).students
    # Someone whose ID has passed to a newcomer cannot stay on the roster.
    ids = {student.key: student.id for student in before}
    students = [s for s in merged if s.enrolled or (not drop_others and s.id == ids[s.key])]
    if has_own:
        keep_upload(folder, f"roster before {now().replace(':', '.')[:19]}.csv", roster.read_bytes())
    rows = ((s.name, *(s.identifiers.get(kind, "") for kind in KINDS), s.section) for s in students)
    write_csv(roster, ("name", "student", "login", "email", "LMS ID", "section"), rows)
    return uploaded.notes
