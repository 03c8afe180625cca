"""Runs, paragraphs and tables as Word's XML. Text is only ever escaped. Lengths are in twips, 1440 to the inch."""

import re
from collections.abc import Sequence
from html import escape

MILLIMETRE = 57
BOLD, ITALIC, CODE = "<w:b/>", "<w:i/>", '<w:rStyle w:val="Code"/>'
KEEP_WITH_NEXT = "<w:keepNext/>"
LINE_BREAK, TAB = "<w:r><w:br/></w:r>", "<w:r><w:tab/></w:r>"
_NOT_ALLOWED = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """XML has no way to hold most control characters."""
    return _NOT_ALLOWED.sub(" ", text)


def escaped(text: str) -> str:
    return escape(printable(text))


def run(text: str, look: str = "") -> str:
    properties = f"<w:rPr>{look}</w:rPr>" if look else ""
    return f'<w:r>{properties}<w:t xml:space="preserve">{escaped(text)}</w:t></w:r>' if text else ""


def paragraph(runs: str = "", style: str = "Normal", properties: str = "") -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{properties}</w:pPr>{runs}</w:p>'


def gap(height: int, properties: str = "") -> str:
    """Empty space, which a teacher can delete as one line."""
    spacing = f'<w:spacing w:after="0" w:line="{height}" w:lineRule="exact"/>'
    return paragraph(properties=properties + spacing)


def cell(blocks: str, span: int = 1) -> str:
    """A cell must end with a paragraph."""
    properties = f'<w:gridSpan w:val="{span}"/>' if span > 1 else ""
    return f'<w:tc><w:tcPr>{properties}<w:vAlign w:val="center"/></w:tcPr>{blocks}</w:tc>'


def text_cell(runs: str, align: str = "left", span: int = 1) -> str:
    return cell(paragraph(runs, "TableText", f'<w:jc w:val="{align}"/>'), span)


def row(cells: Sequence[str], is_header: bool = False, height: int = 0) -> str:
    properties = f'<w:trHeight w:val="{height}"/>' if height else ""
    properties += "<w:tblHeader/>" if is_header else ""
    return f"<w:tr><w:trPr><w:cantSplit/>{properties}</w:trPr>{''.join(cells)}</w:tr>"


def table(rows: Sequence[str], widths: Sequence[int], style: str = "Ruled", is_kept: bool = True) -> str:
    """A table and then a gap, since Word joins tables that touch. `is_kept` keeps the gap with what follows."""
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    properties = f'<w:tblStyle w:val="{style}"/><w:tblW w:w="{sum(widths)}" w:type="dxa"/>'
    return (
        f'<w:tbl><w:tblPr>{properties}<w:tblLayout w:type="fixed"/></w:tblPr>'
        f"<w:tblGrid>{grid}</w:tblGrid>{''.join(rows)}</w:tbl>"
    ) + gap(2 * MILLIMETRE, KEEP_WITH_NEXT if is_kept else "")


def fitted(widths: Sequence[int], room: int) -> list[int]:
    """Columns that are too wide together shrink in proportion."""
    return [width * room // max(sum(widths), room) for width in widths]
