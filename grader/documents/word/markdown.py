"""An author's Markdown as Word's paragraphs, lists and tables."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from markdown_it.tree import SyntaxTreeNode

from grader.documents.word import xml
from grader.documents.word.maths import equation
from grader.documents.word.package import WordPackage
from grader.documents.word.styles import INDENT
from grader.text.markup import tokens


@lru_cache(maxsize=4096)
def _parsed(markdown: str) -> Sequence[SyntaxTreeNode]:
    return SyntaxTreeNode(tokens(markdown)).children


@lru_cache(maxsize=4096)
def inline(markdown: str, is_bold: bool = False) -> str:
    """Runs, for a place that takes no more than one paragraph."""
    return xml.LINE_BREAK.join(_runs(node, is_bold) for node in _parsed(markdown))


def blocks(markdown: str, package: WordPackage, style: str = "Normal", lead: str = "", tail: str = "") -> str:
    """The runs of `lead` and `tail` join the first and last paragraphs. Only the first has the style."""
    nodes = list(_parsed(markdown))
    if nodes and nodes[0].type == "paragraph":
        lead += _runs(nodes.pop(0))
    if not nodes:
        lead, tail = lead + tail, ""
    depth = 1 if style == "Question" else 0
    first = xml.paragraph(lead, style, xml.KEEP_WITH_NEXT) if lead else ""
    rest = "".join(block for node in nodes for block in _block(node, package, depth))
    return first + rest + (_paragraph(tail, depth) if tail else "")


def _runs(node: SyntaxTreeNode, is_bold: bool = False, is_italic: bool = False) -> str:
    look = xml.BOLD * is_bold + xml.ITALIC * is_italic
    if node.type.startswith("math"):
        return equation(node.content)
    if node.type in ("code_inline", "code_block", "fence"):
        return xml.LINE_BREAK.join(
            xml.run(line, xml.CODE + look) for line in node.content.rstrip().split("\n")
        )
    if node.type == "hardbreak":
        return xml.LINE_BREAK
    if node.type in ("text", "softbreak"):
        return xml.run(node.content if node.type == "text" else " ", look)
    is_bold = is_bold or node.type in ("strong", "heading", "th")
    is_italic = is_italic or node.type == "em"
    between = xml.LINE_BREAK if node.type.endswith("_list") else ""
    return between.join(_runs(child, is_bold, is_italic) for child in node.children)


def _paragraph(runs: str, depth: int) -> str:
    return xml.paragraph(runs, properties=f'{xml.KEEP_WITH_NEXT}<w:ind w:left="{INDENT * depth}"/>')


def _block(node: SyntaxTreeNode, package: WordPackage, depth: int) -> Iterator[str]:
    if node.type in ("bullet_list", "ordered_list"):
        yield from _list(node, package, depth + 1)
    elif node.type == "blockquote":
        for child in node.children:
            yield from _block(child, package, depth + 1)
    elif node.type == "table":
        yield _table(node, package)
    elif node.type == "math_block":
        yield _paragraph(f"<m:oMathPara>{equation(node.content)}</m:oMathPara>", depth)
    else:
        yield _paragraph(_runs(node), depth)


def _list(node: SyntaxTreeNode, package: WordPackage, depth: int) -> Iterator[str]:
    start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
    marker = package.new_list(start, depth)
    for item in node.children:
        children = list(item.children)
        first = _runs(children.pop(0)) if children and children[0].type == "paragraph" else ""
        yield xml.paragraph(first, properties=xml.KEEP_WITH_NEXT + marker)
        for child in children:
            yield from _block(child, package, depth)


def _table(node: SyntaxTreeNode, package: WordPackage) -> str:
    lines = [line.children for section in node.children for line in section.children]
    rows = [
        xml.row([xml.text_cell(_runs(cell), _alignment(cell)) for cell in line], is_header=not index)
        for index, line in enumerate(lines)
    ]
    longest = (max(len(cell.children[0].content) for cell in column) for column in zip(*lines, strict=True))
    widths = [(min(length, 40) + 4) * 10 * package.points for length in longest]
    return xml.table(rows, xml.fitted(widths, package.width))


def _alignment(cell: SyntaxTreeNode) -> str:
    return str(cell.attrs.get("style", "left")).removeprefix("text-align:")
