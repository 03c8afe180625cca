"""Joining Typst's PDFs into one that keeps their tags for screen readers, which PDF libraries drop.

Each file's objects get new numbers. Its pages and its tags go under roots that all the files share.
"""

import re
from collections.abc import Iterable
from functools import reduce

from grader.documents.pdf.half_pages import HalfPages
from grader.documents.pdf.objects import PdfObject, PdfWriter, read_objects, referred_to

_APART = b"\xff"  # which no object's head holds, since Typst writes all but ASCII in hexadecimal
# Balanced brackets within a string are not escaped, as in (square root of (x)).
_STRING = reduce(lambda inner, _: rb"\([^\\()]*(?:(?:\\.|%b)[^\\()]*)*\)" % inner, range(12), rb"\(\)")
# A user's own words, which must not be taken for object numbers.
_WORDS = re.compile(rb"/(?:Alt|T|Title|ActualText)%b" % _STRING)
_REFERENCE = b" 0 R"  # after an object's number
_PARENT_KEY = re.compile(rb"(/StructParents? )(\d+)")
_HEADING_NAME = re.compile(rb"\((U\d+x\d+y\d+\))")  # of a table's cell
_PAGE_COUNT = re.compile(rb"<xmpTPg:NPages>\d+</xmpTPg:NPages>")


def joined(files: Iterable[bytes]) -> bytes:
    joiner = Joiner()
    for pdf in files:
        joiner.add(pdf)
    return joiner.finished()


class Joiner:
    def __init__(self, two_to_a_sheet: bool = False) -> None:
        self.writer = PdfWriter()
        self.page_root, self.tag_root = self.writer.reserve(), self.writer.reserve()
        self.halves = HalfPages(self.writer, self.page_root) if two_to_a_sheet else None
        self.pages: list[int] = []
        self.documents: list[bytes] = []  # each file's outermost tag
        self.parents: list[bytes] = []  # for each page with tags, a reference to the list of them
        self.headings: list[bytes] = []  # of tables, each by its name
        self.roles = b""
        self.catalog = self.info = 0

    def add(self, pdf: bytes) -> None:
        objects = read_objects(pdf)
        trailer = pdf[pdf.rindex(b"trailer") :]
        catalog = objects[referred_to(trailer, b"Root")].head
        roots = {
            referred_to(catalog, b"Pages"): self.page_root,
            referred_to(catalog, b"StructTreeRoot"): self.tag_root,
        }
        shift = self.writer.reserve(max(objects)) - 1
        metadata = referred_to(catalog, b"Metadata")
        objects[metadata] = _without_page_count(objects[metadata])
        # The whole may claim to be PDF/UA only if every part does.
        if not self.catalog or b"pdfuaid:part" not in (objects[metadata].stream or b""):
            self.catalog, self.info = (referred_to(trailer, key) + shift for key in (b"Root", b"Info"))
        moved = self._renumbered(objects, shift, roots)
        page_tree, tag_tree = (moved.pop(number + shift).head for number in roots)
        pages = [int(number) for number in re.findall(rb"(\d+) 0 R", page_tree)]
        self.pages += self.halves.place(pages, moved) if self.halves else pages
        self._take_tags(tag_tree)
        self.writer.add(moved)

    def _renumbered(
        self, objects: dict[int, PdfObject], shift: int, roots: dict[int, int]
    ) -> dict[int, PdfObject]:
        first_parent, file = len(self.parents), len(self.documents)
        text = _WORDS.sub(_disguised, _APART.join(head for head, _ in objects.values()))
        text = _PARENT_KEY.sub(lambda key: b"%b%d" % (key[1], int(key[2]) + first_parent), text)
        text = _HEADING_NAME.sub(rb"(%06d\1" % file, text)
        # Splitting is several times quicker than a pattern, and there are thousands of references to a sheet.
        new_numbers = {b"%d" % number: b"%d" % roots.get(number, number + shift) for number in objects}
        *pieces, last = text.split(_REFERENCE)
        starts = [piece.rstrip(b"0123456789") for piece in pieces]
        pieces = [
            start + new_numbers[piece[len(start) :]] for start, piece in zip(starts, pieces, strict=True)
        ]
        heads = _REFERENCE.join([*pieces, last]).split(_APART)
        return {
            number + shift: PdfObject(head, found.stream)
            for (number, found), head in zip(objects.items(), heads, strict=True)
        }

    def _take_tags(self, tree: bytes) -> None:
        def listed(key: bytes) -> bytes:
            found = re.search(rb"/%b\[(.*?)\]" % key, tree)
            return found[1] if found else b""

        self.documents.append(listed(b"K"))
        self.parents += re.findall(rb"\d+ (\d+ 0 R)", listed(b"Nums"))
        self.headings.append(listed(b"Names"))
        if roles := re.search(rb"/RoleMap<<.*?>>", tree):
            self.roles = roles[0]

    def finished(self) -> bytes:
        if self.halves:
            self.halves.finish()
        kids = b" ".join(b"%d 0 R" % page for page in self.pages)
        parents = b" ".join(b"%d %b" % entry for entry in enumerate(self.parents))
        tags = b"<</Type/StructTreeRoot%b/K[%b]" % (self.roles, b" ".join(self.documents))
        tags += b"/ParentTree<</Nums[%b]>>/ParentTreeNextKey %d" % (parents, len(self.parents))
        tags += b"/IDTree<</Names[%b]>>>>" % b"".join(self.headings)
        pages = b"<</Type/Pages/Count %d/Kids[%b]>>" % (len(self.pages), kids)
        self.writer.add({self.page_root: PdfObject(pages), self.tag_root: PdfObject(tags)})
        return self.writer.finished(self.catalog, self.info)


def _disguised(words: re.Match[bytes]) -> bytes:
    """The same string, with an octal escape in anything that is about to be renumbered."""
    return (
        words[0]
        .replace(b" 0 R", rb" 0 \122")
        .replace(b"StructParent", rb"\123tructParent")
        .replace(b"(U", rb"(\125")
    )


def _without_page_count(metadata: PdfObject) -> PdfObject:
    """The metadata with spaces in place of its page count, so that the stream keeps its length."""
    return metadata._replace(
        stream=_PAGE_COUNT.sub(lambda found: b" " * len(found[0]), metadata.stream or b"")
    )
