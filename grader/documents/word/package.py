"""A Word file being put together: its pages, headers, lists and pictures.

python-docx holds the parts. The body is given to it as XML in one piece, because its own methods search the whole
document for each table, picture and section, which is too slow for a large class.
"""

from datetime import UTC, datetime
from io import BytesIO

import docx
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.ns import nsdecls, qn
from docx.oxml.parser import parse_xml

from grader.course.assignments.assignment import AssignmentFile
from grader.documents.word.pictures import Image, as_pngs, drawing
from grader.documents.word.styles import INDENT, styles
from grader.documents.word.xml import MILLIMETRE, paragraph, printable
from grader.progress import Progress

PAPERS = {"letter": (12240, 15840), "a4": (11906, 16838)}
MARGIN = 19 * MILLIMETRE
LONGEST_PROPERTY = 255
_NAMESPACES = nsdecls("w", "m", "r", "wp", "a", "pic")


class WordPackage:
    def __init__(self, settings: AssignmentFile, points: int) -> None:
        self.settings, self.points = settings, points
        self.width = PAPERS[settings.paper][0] - 2 * MARGIN
        self._document = docx.Document()
        self._sections: list[tuple[str, str]] = []  # each one's blocks, and its page settings
        self._images: dict[Image, str] = {}  # with the id by which the body refers to each
        self._lists: list[str] = []
        self._drawings = 0

    def picture(self, svg: str, description: str, width: int, height: int = 150 * MILLIMETRE) -> str:
        """A run that shows the picture as large as fits."""
        image = Image.within(svg, width, height)
        self._drawings += 1
        name = self._images.setdefault(image, f"picture{len(self._images) + 1}")
        return drawing(image, description, name, self._drawings)

    def new_list(self, start: int | None, depth: int) -> str:
        """Starts a list, and returns the paragraph properties of its items. With no `start` they have bullets."""
        kind, marker = ("bullet", "•") if start is None else ("decimal", "%1.")
        self._lists.append(
            f'<w:lvl w:ilvl="0"><w:start w:val="{start or 0}"/><w:numFmt w:val="{kind}"/>'
            f'<w:lvlText w:val="{marker}"/><w:pPr><w:ind w:left="{INDENT * depth}" w:hanging="320"/></w:pPr></w:lvl>'
        )
        return f'<w:numPr><w:ilvl w:val="0"/><w:numId w:val="{len(self._lists)}"/></w:numPr>'

    def add_section(self, header: str, blocks: str, starts_on_front: bool = False) -> None:
        """Adds a section, which starts a new page and has the `header` on each of its pages."""
        name = f"header{len(self._sections) + 1}"
        content = f"<w:hdr {_NAMESPACES}>{paragraph(header, 'Header')}</w:hdr>".encode()
        self._add_part(name, f"/word/{name}.xml", CONTENT_TYPE.WML_HEADER, RELATIONSHIP_TYPE.HEADER, content)
        width, height = PAPERS[self.settings.paper]
        page = (
            f'<w:sectPr><w:headerReference w:type="default" r:id="{name}"/>'
            f'<w:type w:val="{"oddPage" if starts_on_front else "nextPage"}"/><w:pgSz w:w="{width}" w:h="{height}"/>'
            f'<w:pgMar w:top="1300" w:right="{MARGIN}" w:bottom="{MARGIN}" w:left="{MARGIN}" '
            'w:header="680" w:footer="680" w:gutter="0"/></w:sectPr>'
        )
        self._sections.append((blocks, page))

    def saved(self, progress: Progress) -> bytes:
        self._write_body()
        self._write_definitions()
        if self._images:
            self._write_pictures(progress)
        properties = self._document.core_properties
        properties.title = printable(self.settings.title)[:LONGEST_PROPERTY]
        properties.author = properties.comments = ""
        properties.created = properties.modified = datetime.now(UTC)
        file = BytesIO()
        self._document.save(file)
        return file.getvalue()

    def _add_part(self, name: str, address: str, kind: str, relationship: str, content: bytes) -> None:
        main = self._document.part
        main.rels.add_relationship(relationship, Part(PackURI(address), kind, content, main.package), name)

    def _write_pictures(self, progress: Progress) -> None:
        pngs = zip(self._images.values(), as_pngs(list(self._images)), strict=True)
        for name, png in progress(pngs, len(self._images), "Drawing the plots"):
            self._add_part(name, f"/word/media/{name}.png", CONTENT_TYPE.PNG, RELATIONSHIP_TYPE.IMAGE, png)

    def _write_body(self) -> None:
        """Each section's page settings go in its last paragraph, but the last section's go in the body."""
        *earlier, last = self._sections
        tiny = '<w:spacing w:after="0" w:line="20" w:lineRule="exact"/>'
        body = self._document.element.body
        body.clear()
        for blocks in [
            *(blocks + paragraph(properties=tiny + page) for blocks, page in earlier),
            "".join(last),
        ]:
            body.extend(parse_xml(f"<w:body {_NAMESPACES}>{blocks}</w:body>"))

    def _write_definitions(self) -> None:
        """Replaces the styles and lists of python-docx's template with ours."""
        known = self._document.styles.element
        for style in known.findall(qn("w:style")):
            known.remove(style)
        known.extend(parse_xml(f"<w:styles {_NAMESPACES}>{styles(self.points, self.width)}</w:styles>"))
        numbered = list(enumerate(self._lists, 1))
        lists = [f'<w:abstractNum w:abstractNumId="{n}">{level}</w:abstractNum>' for n, level in numbered]
        lists += [f'<w:num w:numId="{n}"><w:abstractNumId w:val="{n}"/></w:num>' for n, _ in numbered]
        numbering = self._document.part.numbering_part.element
        numbering[:] = parse_xml(f"<w:numbering {_NAMESPACES}>{''.join(lists)}</w:numbering>")
