"""Putting half pages side by side, to be cut apart. Each becomes a form, which its sheet draws and its tags name."""

import re

from grader.documents.pdf.objects import PdfObject, PdfWriter, referred_to, stream_object

_CHILDREN = re.compile(
    rb"""/K\[(?P<children>[^\]]*)\](?:/Pg\ (?P<page>\d+)\ 0\ R)?>>$  # the end of a tag""", re.VERBOSE
)
_CHILD = re.compile(
    rb"""<</Type/MCR/Pg\ (?P<page>\d+)\ 0\ R/MCID\ (?P<elsewhere>\d+)>>  # a mark on a page that it names
    | \d+\ 0\ R                                                         # another tag
    | (?P<mark>\d+)                                                     # a mark on the tag's own page""",
    re.VERBOSE,
)


class HalfPages:
    def __init__(self, writer: PdfWriter, page_root: int) -> None:
        self.writer, self.page_root = writer, page_root
        self.forms: dict[int, list[int]] = {}  # by the sheet that draws them
        self.size = (0.0, 0.0)  # of a half, in points

    def place(self, pages: list[int], objects: dict[int, PdfObject]) -> list[int]:
        """Turns these pages among the objects into forms. Returns the sheets that they begin."""
        sheets, places = [], {}
        for page in pages:
            sheet = next(reversed(self.forms), 0)
            if not sheet or len(self.forms[sheet]) == 2:
                sheets.append(sheet := self.writer.reserve())
            form = self._as_form(objects.pop(page).head, objects)
            self.forms.setdefault(sheet, []).append(form)
            places[page] = sheet, form
        for number, found in objects.items():
            if found.head.startswith(b"<</Type/StructElem"):
                objects[number] = PdfObject(_CHILDREN.sub(lambda end: _in_forms(end, places), found.head))
        return sheets

    def _as_form(self, page: bytes, objects: dict[int, PdfObject]) -> int:
        number = referred_to(page, b"Contents")
        (box,) = re.findall(rb"/MediaBox\[(.*?)\]", page)
        _, _, width, height = map(float, box.split())
        self.size = width, height
        keys = b"/Type/XObject/Subtype/Form/BBox[%b]" % box
        keys += b"".join(re.findall(rb"/Resources \d+ 0 R|/StructParents \d+", page))
        objects[number] = objects[number]._replace(
            head=b"<<" + keys + objects[number].head.removeprefix(b"<<")
        )
        return number

    def finish(self) -> None:
        width, height = self.size
        objects: dict[int, PdfObject] = {}
        for sheet, forms in self.forms.items():
            drawing = self.writer.reserve()
            steps = (
                b"q 1 0 0 1 %g 0 cm /half%d Do Q" % (side * width, form) for side, form in enumerate(forms)
            )
            names = b"".join(b"/half%d %d 0 R" % (form, form) for form in forms)
            keys = b"/Type/Page/Parent %d 0 R/Contents %d 0 R/Tabs/S" % (self.page_root, drawing)
            keys += b"/MediaBox[0 0 %g %g]/Resources<</XObject<<%b>>>>" % (2 * width, height, names)
            objects |= {sheet: PdfObject(b"<<%b>>" % keys), drawing: stream_object(b"", b"\n".join(steps))}
        self.writer.add(objects)


def _in_forms(end: re.Match[bytes], places: dict[int, tuple[int, int]]) -> bytes:
    """The end of a tag, with each of its marks found by sheet and form."""

    def moved(child: re.Match[bytes]) -> bytes:
        if not (mark := child["mark"] or child["elsewhere"]):
            return child[0]
        sheet, form = places[int(child["page"] or end["page"])]
        return b"<</Type/MCR/Pg %d 0 R/Stm %d 0 R/MCID %b>>" % (sheet, form, mark)

    return b"/K[%b]>>" % _CHILD.sub(moved, end["children"])
