"""Each student's private link."""

import hmac
import secrets
from base64 import b32encode
from pathlib import Path

from grader.course.assignments.folder import Folder
from grader.course.model.sheets import Student
from grader.course.record.record import Record
from grader.files.disk import write_csv

TOKEN_BYTES = 15


class Links:
    """Tokens come from a random key in the record, so they never change and owe nothing to the seed."""

    def __init__(self, record: Record) -> None:
        self.record, self.key = record, bytes.fromhex(record.memo("link key", ""))
        assert self.key

    @staticmethod
    def create(record: Record) -> None:
        if not record.memo("link key", ""):
            record.save_memo("link key", secrets.token_hex(32))

    def token(self, student: Student) -> str:
        return b32encode(hmac.digest(self.key, student.id.encode(), "sha256")[:TOKEN_BYTES]).decode().lower()

    def url(self, address: str, student: Student) -> str:
        return f"{address}/s/{self.token(student)}"

    def write(self, folder: Folder, address: str) -> Path:
        students = (student for student in self.record.students() if student.enrolled)
        rows = ((s.id, s.name, s.identifiers.get("email", ""), self.url(address, s)) for s in students)
        return write_csv(folder.instructor / "links.csv", ("student", "name", "email", "link"), rows)
