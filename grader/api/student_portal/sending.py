"""Taking what a student sends, or saying why not."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from grader.answers.types.base import Echo
from grader.api.student_portal.boxes import echoes, in_boxes, places, standing_answers, tidied
from grader.api.student_portal.view import sheet_of
from grader.course.grading.disclosure import Access, access_to
from grader.course.grading.gradebook import StudentFile
from grader.course.model.answers import BLANK, Answer
from grader.course.model.sheets import Sheet
from grader.course.model.submissions import Claim, Submission
from grader.course.record.database import now
from grader.course.submissions.assign_submissions import Assigner
from grader.course.submissions.settling import changing
from grader.digests import digest
from grader.solver.exact import plain
from grader.text.labels import Label

SOURCE = "the web page"


@dataclass(frozen=True)
class Sending:
    code: str  # of the sheet that the page showed
    boxes: Mapping[str, str]
    shown: Mapping[str, str] = field(default_factory=dict)  # the answers that stood, as the page had them
    edited: Collection[str] = ()  # the boxes that were typed in, even if they are back as they were
    finish: bool = False
    as_typed: bool = False  # even what cannot be read
    agreed: str = ""  # the digest of the warnings that the student has said yes to

    @property
    def is_from_a_page(self) -> bool:
        """Whether a page sent these answers, so that there is someone to ask for confirmation."""
        return bool(self.shown)


@dataclass
class NotSent(Exception):
    """Nothing was recorded, and no attempt was used."""

    why: Literal["new-sheet", "closed", "overtaken", "empty", "unclear", "unconfirmed"]
    typed: Mapping[str, str] = field(default_factory=dict)  # the changes that should stay in their boxes
    set_aside: Mapping[str, str] = field(default_factory=dict)  # those that should not
    unclear: Mapping[str, Echo] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()

    @property
    def agreement(self) -> str:
        return digest(self.warnings)


def send(visitor: StudentFile, sending: Sending) -> bool:
    """Records the answers, and says whether any had changed. If none had, no attempt is used.

    Only what was changed on the page, an emptied box included, can displace an answer.
    """
    book = visitor.book
    # The count of attempts is checked inside the transaction that adds to it.
    with changing(book):
        file = book.file_of(visitor.student)
        sheet = sheet_of(file)
        if sheet.entry.code != sending.code:
            raise NotSent("new-sheet", _carried_over(file, sheet, sending))
        access, standing = access_to(file, sheet), standing_answers(file, sheet)
        stands = {label: tidied(text) for label, text in in_boxes(sheet, standing).items()}
        changes = _changes(sending, stands, access)
        if not changes and all(answer.is_blank for answer in standing.values()):
            raise NotSent("empty" if access.attempts_left else "closed")
        if access.attempts_left:
            _check(file, sheet, access, sending, changes, standing)
        if changes:
            untouched = (
                label for label, text in sending.boxes.items() if text and tidied(text) == stands.get(label)
            )
            _record(file, sheet, {label: standing[label].text for label in untouched} | changes)
        if sending.finish and access.attempts_left:
            file.record.access.note_finished(file.student.key, sheet.entry.serial)
    return bool(changes)


def _changes(sending: Sending, stands: Mapping[str, str], access: Access) -> dict[str, str]:
    """The boxes that are to replace the answers that stand. Raises NotSent if the page was too far out of date."""
    saw = {label: tidied(sending.shown.get(label, "")) for label in stands}
    differing = {
        label: text.strip()
        for label, text in sending.boxes.items()
        if label in stands and tidied(text) != stands[label]
    }
    changes = {
        label: text
        for label, text in differing.items()
        if tidied(text) != saw[label] or label in sending.edited
    }
    if not access.attempts_left:
        if changes:
            raise NotSent("closed", set_aside=changes)
        return {}
    spent = {label for label in changes if Label.parse(label).number in access.spent}
    # A box that was left alone gives way to a newer answer, unless the student would take it for saved.
    meant = differing if sending.finish or not changes else changes
    overtaken = {
        label: text for label, text in meant.items() if saw[label] != stands[label] or label in spent
    }
    if overtaken and sending.is_from_a_page:
        raise NotSent(
            "overtaken", {label: changes[label] for label in changes if label not in overtaken}, overtaken
        )
    return {label: text for label, text in changes.items() if label not in spent}


def _check(
    file: StudentFile,
    sheet: Sheet,
    access: Access,
    sending: Sending,
    changes: Mapping[str, str],
    standing: Mapping[str, Answer],
) -> None:
    unclear = {label: echo for label, echo in echoes(sheet, changes).items() if not echo.is_clear}
    if unclear and not sending.as_typed:
        raise NotSent("unclear", changes, unclear=unclear)
    warnings = tuple(_warnings(file, sheet, access, sending.finish, changes, standing))
    question = NotSent("unconfirmed", changes, unclear=unclear, warnings=warnings)
    if warnings and sending.is_from_a_page and sending.agreed != question.agreement:
        raise question


def _warnings(
    file: StudentFile,
    sheet: Sheet,
    access: Access,
    finish: bool,
    changes: Mapping[str, str],
    standing: Mapping[str, Answer],
) -> Iterator[str]:
    """What cannot be taken back, once this is sent."""
    after = {**standing, **{label: Answer(text) for label, text in changes.items()}}
    labels = (label for label in places(sheet) if Label.parse(label).number not in access.spent)
    blank = [label for label in labels if after.get(label, BLANK).is_blank]
    is_ending = finish or (changes and blank and access.attempts_left == 1)
    retakes = {work.sheet.retake for work in file.counted}
    is_replacing = retakes and sheet.entry.retake not in retakes and file.book.policy.keep != "best"
    if is_ending:
        yield "This ends the assignment: you cannot change your answers afterward."
    if is_replacing:
        yield "These answers take the place of your earlier sheet's, and so will their score."
    if blank and (is_ending or is_replacing):
        yield f"{len(blank)} of {len(places(sheet))} {'are' if blank[1:] else 'is'} blank: {', '.join(blank)}."
    if marked := [label for label in _marked_by_hand(file, sheet, standing) if label in changes]:
        yield f"Changing {', '.join(marked)} gives up your instructor's own mark for it."
    late = [label for label, text in changes.items() if text]
    if late and (penalty := file.deadlines.penalty_now(sheet.entry)):
        yield f"The deadline has passed: new answers ({', '.join(late)}) lose {plain(100 * penalty)}% of their points."


def _marked_by_hand(file: StudentFile, sheet: Sheet, standing: Mapping[str, Answer]) -> Iterator[str]:
    for exercise in sheet.exercises:
        for label, part in exercise.labelled_ids().items():
            decision = file.scorer.decision_on(exercise, part, standing.get(label, BLANK))
            if decision and decision.credit:
                yield label


def _record(file: StudentFile, sheet: Sheet, answers: dict[str, str]) -> None:
    claims = (Claim("record", file.student.id, signed_in=True), Claim("code", sheet.entry.code))
    cleared, moment = tuple(label for label, text in answers.items() if not text), now()
    sent = Submission(SOURCE, claims, answers, moment, channel="web", received=moment, cleared=cleared)
    Assigner(file.book).receive(sent, (moment,))


def _carried_over(file: StudentFile, sheet: Sheet, sending: Sending) -> dict[str, str]:
    """What was typed for an earlier sheet, under today's labels, where the problem has kept its numbers."""
    entry, typed = file.record.sheets.with_code(sending.code), sending.boxes
    old = places(file.record.sheets.read(entry)) if entry else {}
    by_place = {place: typed[label] for label, place in old.items() if typed.get(label)}
    return {label: by_place[place] for label, place in places(sheet).items() if place in by_place}
