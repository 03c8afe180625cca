"""Python values and Markdown as Typst source. Text only ever becomes a string literal."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from grader.documents.maths import spoken, string, typeset
from grader.text.markup import mathml, same_shape, tokens

if TYPE_CHECKING:
    from markdown_it.token import Token

_OPENERS = {
    "em": "#emph[",
    "strong": "#strong[",
    "heading": "#parbreak()#strong[",
    "blockquote": "#pad(left: 1.5em)[",
    "bullet_list": "#list(",
    "ordered_list": "#enum(",
    "list_item": "[",
    "thead": "table.header(",
    "tbody": "",
    "tr": "",
    "th": "strong[",
    "td": "[",
}
_CLOSERS = {"bullet_list": ");", "ordered_list": ");", "list_item": "],", "heading": "];#parbreak();"}
_CLOSERS |= {"table": ");", "thead": "),", "tbody": "", "tr": "", "th": "],", "td": "],"}
_PLAIN_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]")


class Source(str):
    """Text that is already Typst."""


def value(item: object) -> str:
    if isinstance(item, str):
        return item if isinstance(item, Source) else string(_CONTROLS.sub(" ", item))
    if item is None or isinstance(item, bool):
        return str(item).lower()
    if isinstance(item, Mapping):
        return f"({','.join(f'{key}:{value(inner)}' for key, inner in item.items()) or ':'})"
    if isinstance(item, Iterable):
        return f"({''.join(f'{value(inner)},' for inner in item)})"
    return str(item)


def call(function: str, *arguments: object, **named: object) -> Source:
    listed = [*map(value, arguments), *(f"{key.replace('_', '-')}:{value(v)}" for key, v in named.items())]
    return Source(f"{function}({','.join(listed)})")


@lru_cache(maxsize=4096)
def content(markdown: str) -> Source:
    return Source(_content(markdown))


@same_shape
def _content(markdown: str) -> str:
    blocks = tokens(markdown)
    pieces = []
    for index, token in enumerate(blocks):
        if token.type == "paragraph_open" and index and blocks[index - 1].type == "paragraph_close":
            pieces.append("#parbreak();")
        if token.type == "table_open":
            columns = next(n for n, cell in enumerate(blocks[index:]) if cell.type == "tr_close") // 3 - 1
            pieces.append(f"#table(columns:{columns},stroke:0.5pt+luma(170),")
        else:
            pieces += map(_piece, token.children or [token])
    return f"[{''.join(pieces)}]"


def _piece(token: "Token") -> str:
    kind = token.type.removesuffix("_open").removesuffix("_close")
    if token.nesting and kind != "paragraph":
        return _OPENERS[kind] if token.nesting > 0 else _CLOSERS.get(kind, "];")
    # A plain number is set as text, since an equation takes far longer.
    if kind == "math_inline" and _PLAIN_NUMBER.fullmatch(token.content):
        return f"#{value(token.content.replace('-', '−'))};"
    if kind.startswith("math"):
        tree = mathml(token.content)
        block = value(kind != "math_inline")
        return f"#math.equation(block:{block},alt:{value(spoken(tree) or 'math')},${typeset(tree)}$.body);"
    if kind in ("code_inline", "code_block", "fence"):
        return f"#raw({value(token.content.rstrip())},block:{value(kind != 'code_inline')});"
    if kind == "hardbreak":
        return "#linebreak();"
    text = " " if kind == "softbreak" else token.content
    return f"#{value(text)};" if text else ""
