"""From pictures to recorded pages."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from hashlib import blake2s
from threading import Lock

from grader.course.model.pages import FROM_ANOTHER_ASSIGNMENT, NAME, RENAMED, Page, Printing
from grader.course.model.sheets import SheetEntry
from grader.course.submissions.scans import Scans
from grader.documents.page_marks import PageCode, assignment_tag
from grader.paper.alignment import View, find_page, turned_by_its_code
from grader.paper.images import LONGEST_SIDE, Grey, from_jpeg, shrunk, to_jpeg
from grader.paper.pages import forms, read_page, whole_page
from grader.paper.stray_marks import has_changed_name
from grader.parallel import in_threads

Read = tuple[Page, dict[str, bytes]]
UNALIGNED = "its corner marks were not found, so it could not be read"
PAGE_SCALE, STRAY_SCALE = 5, 9  # pixels to the millimetre: to look at, and to be read again
BLANK_SHARE = 0.00005  # of a page's pixels that may be dark


class Scanner:
    def __init__(self, scans: Scans, handed_in: str = "") -> None:
        self.scans, self.record, self.handed_in = scans, scans.record, handed_in
        self.tag = assignment_tag(self.record.secret)
        self.counts: Counter[str] = Counter()
        self._record_lock = Lock()  # pages are read side by side, over one connection

    def take(self, pictures: Iterable[tuple[str, Grey]]) -> None:
        """Each page is recorded as soon as it is read, so that an interruption loses nothing."""
        for picture, fingerprint, read in in_threads(self._read_if_new, pictures):
            with self._record_lock, self.record.transaction():
                if read is None or self.record.scans.has_scanned(fingerprint):
                    self.counts["scanned before"] += 1
                else:
                    self.counts[self._record(picture, fingerprint, *read)] += 1

    def _record(self, picture: Grey, fingerprint: str, page: Page, crops: dict[str, bytes]) -> str:
        if not page.trouble and not page.answers:
            self.scans.add(fingerprint, page, {})
            return "with no boxes"
        student, trouble = self.scans.holder(page)
        if "" not in crops:
            crops[""] = to_jpeg(turned_by_its_code(shrunk(picture, LONGEST_SIDE)))
        number = self.scans.add(fingerprint, replace(page, trouble=trouble, handed_in=self.handed_in), crops)
        if student:
            self.scans.give(number, student)
        return "waiting for you" if trouble else "read"

    def _read_if_new(self, scanned: tuple[str, Grey]) -> tuple[Grey, str, Read | None]:
        source, picture = scanned
        fingerprint = blake2s(picture.tobytes()).hexdigest()
        with self._record_lock:
            is_new = not self.record.scans.has_scanned(fingerprint)
        return picture, fingerprint, self._read(source, picture) if is_new else None

    def _read(self, source: str, picture: Grey) -> Read:
        view, code = find_page(picture, self.scans.book.policy.page_size)
        page, crops = self._identified(source, picture, view, code)
        return page, ({"": whole_page(view, STRAY_SCALE)} if view and page.trouble and not crops else crops)

    def _identified(self, source: str, picture: Grey, view: View | None, code: PageCode | None) -> Read:
        if code is None:
            is_blank = (
                view is None
                and picture.mean() > 200
                and (picture < 0.85 * picture.mean()).mean() < BLANK_SHARE
            )
            return Page(source, trouble="" if is_blank else "has no code that can be read"), {}
        with self._record_lock:
            printing = (
                self.record.scans.printing(code.sheet, code.printing) if code.assignment == self.tag else None
            )
        if printing is None:
            return Page(source, trouble=FROM_ANOTHER_ASSIGNMENT), {}
        page = Page(source, code.sheet, code.printing)
        if view is None or (number := replace(view, paper=printing.paper).page_number()) is None:
            trouble = f"is from sheet {code.sheet}, but its corner marks are cut off or unclear"
            return replace(page, trouble=trouble), {}
        return self._answers(replace(page, number=number), view, printing)

    def _answers(self, page: Page, view: View | None, printing: Printing) -> Read:
        spots = printing.on_page(page.number)
        if view is None:
            unread = tuple((label, "", UNALIGNED) for label in spots if label != NAME)
            return replace(page, answers=unread), {}
        with self._record_lock:
            shapes = forms(self.record.sheets.read(self.scans.sheet_of(page), worded=True))
        view = replace(view, paper=printing.paper)
        answers, crops = read_page(view, spots, shapes)
        names = spots.get(NAME, [])
        is_renamed = any(spot.kind == "print" for spot in names) and has_changed_name(view, names)
        page = replace(page, answers=answers, trouble=RENAMED if is_renamed else "")
        return page, crops | {"": whole_page(view, PAGE_SCALE)}

    def reread(self, number: int, entry: SheetEntry, printing: Printing, page_number: int) -> int:
        """Reads a page that could not say what it was, as the page that the instructor says it is."""
        old, whole = self.scans.pages[number], self.record.scans.crop(number, "") or b""
        view, _ = find_page(from_jpeg(whole), printing.paper)
        page = Page(old.source, entry.code, old.printing if old.code == entry.code else "", page_number)
        page, crops = self._answers(page, view, printing)
        return self.scans.add(
            f"{number} again", replace(page, trouble="", handed_in=old.handed_in), crops or {"": whole}
        )
