"""`backup` and `restore`: a whole course in one zip file."""

import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.api.outcome import Outcome, typed_path
from grader.course.assignments.course import (
    ASSIGNMENT_FILE,
    COURSE_FILE,
    RECORD_FILE,
    SAMPLE,
    UPLOADS,
    Course,
    is_course_folder,
)
from grader.course.assignments.folder import Folder
from grader.course.model.decisions import Decision
from grader.course.record.database import BACKUPS, now
from grader.course.record.record import open_course
from grader.errors import InputError
from grader.files.disk import MEGABYTE, NotWritten, move

MAX_UNPACKED = 20_000 * MEGABYTE
SESSION_KEY = ".session-key"  # signs the instructor's cookie, and belongs to this computer
_LEFT_OUT = {".cache", ".lock", ".restoring", ".incoming", SAMPLE, SESSION_KEY, BACKUPS}
_LEFT_IN_PLACE = {*_LEFT_OUT, UPLOADS}  # by a restore


def backup(folder: str | PathLike[str], out: str | PathLike[str] | None = None) -> Outcome:
    """Writes the course to one file: by default a new one in its backups/. Students may go on answering meanwhile."""
    course = Course.existing(Path(folder))
    path = Path(out) if out else _new_backup(course, "backup")
    _write(course, path, {*_LEFT_OUT, UPLOADS})
    next_step = f"Keep a copy on another disk. To open it: grader restore {typed_path(path)} DIR"
    return Outcome("Backed up the course.", {path: "every file, answer and mark"}, next_step=next_step)


def _write(course: Course, path: Path, left_out: set[str]) -> None:
    partial = path.with_name(f".{path.name}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with (
            TemporaryDirectory() as scratch,
            zipfile.ZipFile(
                partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
            ) as archive,
        ):
            with open_course(course) as record, closing(sqlite3.connect(Path(scratch, RECORD_FILE))) as copy:
                record.connection.backup(copy)
                printed = {course.path / name for name in record.printed_files()}  # which are made again
            archive.write(Path(scratch, RECORD_FILE), RECORD_FILE)
            for file in _files(course.path, left_out):
                if file not in printed and file.resolve() not in (path.resolve(), partial.resolve()):
                    archive.write(file, file.relative_to(course.path))
        partial.replace(path)
    except OSError as error:
        raise NotWritten(f"{path}: was not written", error) from None


def backups_of(course: Course) -> list[Path]:
    """The course's backup files, newest first."""
    return sorted((course.path / BACKUPS).glob("*.zip"), key=lambda path: -path.stat().st_mtime_ns)


def _new_backup(course: Course, what: str) -> Path:
    stem = f"{course.path.resolve().name} {what} {now()[:19].replace('T', ' ').replace(':', '.')}"
    path = course.path / BACKUPS / f"{stem}.zip"
    while path.exists():
        path = path.with_stem(f"{path.stem}+")
    return path


def _files(course: Path, left_out: set[str]) -> Iterator[Path]:
    for path in sorted(course.rglob("*")):
        parts = path.relative_to(course).parts
        is_in_place = parts[0] in _LEFT_IN_PLACE
        is_record = len(parts) == 1 and path.name.startswith(RECORD_FILE)
        if path.is_file() and left_out.isdisjoint(parts) and not (is_in_place or is_record):
            yield path


def restore(file: str | PathLike[str], folder: str | PathLike[str], *, replace: bool = False) -> Outcome:
    """Unpacks a backup into a new or empty folder. To `replace` a course, that is first backed up in turn."""
    path, outcome = Path(folder), Outcome(f"Restored the course in {folder}.")
    with unpacked(Path(file), path) as restored:
        new = [entry for entry in restored.path.iterdir() if entry.name not in _LEFT_IN_PLACE]
        moves, spare = [(entry, path / entry.name) for entry in new], None
        if old := [entry for entry in path.iterdir() if entry.name not in _LEFT_IN_PLACE]:
            is_course = is_course_folder(path)
            if not (replace and is_course):
                remedy = "Give a new folder." + " Or add --replace." * is_course
                raise InputError.at(path, "already-there", "holds other work, and was left as it is.", remedy)
            course = Course(path)
            for assignment in course.folders():
                with Folder(assignment).locked():
                    pass  # so any command that was running has ended
            kept = _new_backup(course, "before restoring")
            outcome.written[kept] = "the course as it was until now"
            _keep_new_links(course, restored)
            aside = kept.with_suffix("")
            moves[:0] = [(entry, aside / entry.name) for entry in old]
            # What cannot be backed up stays aside, since a damaged record is the usual reason to restore.
            with suppress(InputError):
                _write(course, kept, _LEFT_OUT)
                spare = aside
        _move_all(moves)
        if spare:
            shutil.rmtree(spare, ignore_errors=True)
    outcome.next_step = "Build each assignment again, if you need its PDFs."
    return outcome


def _keep_new_links(course: Course, restored: Course) -> None:
    """A link that has been replaced since the backup may have leaked, so it must not work again."""
    with (
        suppress(InputError),
        open_course(course) as later,
        open_course(restored) as record,
        record.transaction(),
    ):
        newest = later.people.tokens()
        for key, token in record.people.tokens().items():
            if newest.get(key, token) != token and later.people.owner_of(token) == key:
                record.people.add_link(key, record.decisions.add(Decision("new-link", key)), newest[key])


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """If one fails, as when a file is open in a spreadsheet, the others are moved back."""
    with ExitStack() as undoing:
        for source, target in moves:
            move(source, target)
            undoing.callback(move, target, source)
        undoing.pop_all()


@contextmanager
def unpacked(file: Path, folder: Path) -> Iterator[Course]:
    """The backup's course, in a temporary place within the folder. Its record has been checked."""
    scratch, is_new = folder / ".restoring", not folder.exists()
    shutil.rmtree(scratch, ignore_errors=True)
    try:
        yield _unpack(file, scratch / "course")
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        if is_new and folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()


def _unpack(file: Path, folder: Path) -> Course:
    try:
        with zipfile.ZipFile(file) as archive:
            names = set(archive.namelist())
            if RECORD_FILE not in names or names.isdisjoint((COURSE_FILE, ASSIGNMENT_FILE)):
                raise zipfile.BadZipFile
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                why = f"unpacks to over the limit of {MAX_UNPACKED // MEGABYTE:,} MB."
                raise InputError.at(file, "over-limit", why)
            archive.extractall(folder)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        why = "is not a backup of a course, or is damaged. Nothing was changed."
        raise InputError.at(file, "unreadable-file", why) from None
    except OSError as error:
        raise NotWritten(f"{file}: was not restored", error) from None
    with open_course(Course(folder)):
        return Course(folder)


def identity_of(course: Course) -> str:
    """A value that a course shares with its backups, whose students have the same links."""
    with open_course(course) as record:
        return record.identity
