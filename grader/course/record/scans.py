"""Where each printing put its boxes, and each scanned page."""

from collections.abc import Iterable

from grader.course.model.pages import Page, Printing
from grader.course.record.stored.paper import read_page, read_printing, write_page, write_printing
from grader.course.record.tables import Tables

_SHEET = "(SELECT serial FROM sheets WHERE assignment = ?1 AND code = ?2)"


class ScanTables(Tables):
    def save_printings(self, printings: Iterable[tuple[str, str, Printing]]) -> None:
        """Stores printings, each given as its sheet's code, its own name and the printing."""
        rows = ((code, name, write_printing(printing)) for code, name, printing in printings)
        self.each(f"REPLACE INTO printings VALUES ({_SHEET}, ?3, ?4)", rows)

    def printing(self, code: str, name: str = "") -> Printing | None:
        """A sheet's printing of that name, or its latest if no name is given."""
        query = f"SELECT body FROM printings WHERE sheet = {_SHEET} AND ?3 IN (name, '') ORDER BY rowid DESC LIMIT 1"
        return next(map(read_printing, self.column(query, code, name)), None)

    def has_scanned(self, fingerprint: str) -> bool:
        return bool(
            self.column("SELECT 1 FROM pages WHERE assignment = ?1 AND fingerprint = ?2", fingerprint)
        )

    def add_page(self, fingerprint: str, page: Page, pictures: dict[str, bytes]) -> int:
        """`pictures` are JPEG crops by label. The whole page, where it is kept, has an empty label."""
        number = self.insert("INSERT INTO pages VALUES (NULL, ?1, ?2, ?3)", fingerprint, write_page(page))
        self.connection.executemany(
            "INSERT INTO crops VALUES (?, ?, ?)", ((number, *p) for p in pictures.items())
        )
        return number

    def page(self, number: int) -> Page | None:
        return next(
            map(read_page, self.column("SELECT body FROM pages WHERE assignment = ?1 AND id = ?2", number)),
            None,
        )

    def pages(self) -> dict[int, Page]:
        rows = self.query("SELECT id, body FROM pages WHERE assignment = ?1 ORDER BY id")
        return {number: read_page(body) for number, body in rows}

    def waiting(self) -> dict[int, Page]:
        """The pages that are nobody's, and have not been set aside."""
        rows = self.query(
            """SELECT id, body FROM pages WHERE assignment = ?1 AND json_extract(body, '$.trouble') != ''
               AND id NOT IN (SELECT page FROM standing_decisions WHERE action = 'set-aside')
               AND id NOT IN (
                   SELECT page FROM submissions JOIN standing_placements ON submission = submissions.id
                   WHERE page AND state != 'discarded')
               ORDER BY id"""
        )
        return {number: read_page(body) for number, body in rows}

    def crop(self, page: int, label: str) -> bytes | None:
        """The whole page stands in for a part that could not be cut out."""
        query = "SELECT picture FROM crops WHERE page = ? AND label IN (?, '') ORDER BY label DESC"
        row = self.connection.execute(query, (page, label)).fetchone()
        return bytes(row[0]) if row else None
