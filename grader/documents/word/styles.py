"""The named styles of a Word file. A teacher who changes one changes every sheet."""

from grader.documents.word.xml import BOLD, KEEP_WITH_NEXT

INDENT = 600
_INK, _FAINT = '<w:color w:val="17375E"/>', '<w:color w:val="595959"/>'
_MONOSPACE = '<w:rFonts w:ascii="Courier New" w:hAnsi="Courier New"/>'
_SIDES = ("top", "left", "bottom", "right")


def _spacing(before: int, after: int) -> str:
    return f'<w:spacing w:before="{before}" w:after="{after}"/>'


def _lines(sides: tuple[str, ...], colour: str, eighths: int = 4) -> str:
    return "".join(
        f'<w:{side} w:val="single" w:sz="{eighths}" w:space="0" w:color="{colour}"/>' for side in sides
    )


def _style(kind: str, name: str, body: str) -> str:
    """One style, whose id is its name without spaces, as in Heading1."""
    default = ' w:default="1"' if name == "Normal" else ""
    parent = '<w:basedOn w:val="Normal"/>' if kind == "paragraph" and not default else ""
    return (
        f'<w:style w:type="{kind}" w:styleId="{name.title().replace(" ", "")}"{default}>'
        f'<w:name w:val="{name}"/>{parent}<w:qFormat/>{body}</w:style>'
    )


def styles(points: int, width: int) -> str:
    """Every style, for type of that many `points` in lines of that `width`."""

    def size(share: float) -> str:
        return f'<w:sz w:val="{round(2 * points * share)}"/>'

    keep = KEEP_WITH_NEXT
    right_tab = f'<w:tabs><w:tab w:val="right" w:pos="{width}"/></w:tabs>'
    indent = INDENT * points // 11
    paragraphs = {
        "Normal": (_spacing(0, 100), '<w:rFonts w:ascii="Cambria" w:hAnsi="Cambria"/>' + size(1)),
        "heading 1": (
            f'{keep}{right_tab}{_spacing(200, 80)}<w:outlineLvl w:val="0"/>',
            BOLD + _INK + size(1.4),
        ),
        "heading 2": (
            f'{keep}{right_tab}{_spacing(260, 80)}<w:outlineLvl w:val="1"/>',
            BOLD + _INK + size(1.1),
        ),
        "header": (f"<w:pBdr>{_lines(('bottom',), 'AAAAAA')}</w:pBdr>{right_tab}", size(0.85)),
        "Note": ("", _FAINT + size(0.9)),
        "Facts": (f'{keep}<w:ind w:left="{indent}"/>', ""),
        "Rules": (f'{keep}<w:keepLines/><w:shd w:val="clear" w:fill="F3F3F3"/>', size(0.9)),
        "Figure": ('<w:jc w:val="center"/>', ""),
        "Table Text": (keep + _spacing(30, 30), size(0.9)),
        "Question": (
            f'{keep}<w:keepLines/>{_spacing(140, 60)}<w:ind w:left="{indent}" w:hanging="{indent}"/>',
            "",
        ),
        "Answer": (f'{keep}{_spacing(0, 60)}<w:ind w:left="{indent}"/>', ""),
        "Option": (f'{keep}{_spacing(0, 60)}<w:ind w:left="{2 * indent}" w:hanging="{indent}"/>', ""),
    }
    characters = {
        "Code": _MONOSPACE + size(0.8),
        "Aside": f'<w:b w:val="0"/>{_FAINT}{size(0.9)}',
        "Answer Box": '<w:position w:val="-10"/><w:sz w:val="44"/>' + _lines(("bdr",), "000000", 6),
    }
    tables = {
        "Ruled": _lines((*_SIDES, "insideH", "insideV"), "AAAAAA"),
        "Framed": _lines(_SIDES, "595959"),
    }
    margins = '<w:tblCellMar><w:left w:w="80" w:type="dxa"/><w:right w:w="80" w:type="dxa"/></w:tblCellMar>'
    made = [
        _style("paragraph", name, f"<w:pPr>{layout}</w:pPr><w:rPr>{look}</w:rPr>")
        for name, (layout, look) in paragraphs.items()
    ]
    made += [_style("character", name, f"<w:rPr>{look}</w:rPr>") for name, look in characters.items()]
    made += [
        _style("table", name, f"<w:tblPr><w:tblBorders>{borders}</w:tblBorders>{margins}</w:tblPr>")
        for name, borders in tables.items()
    ]
    return "".join(made)
