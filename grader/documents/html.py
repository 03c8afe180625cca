"""Markdown and maths as HTML. An author's own HTML stays text."""

from collections.abc import Callable
from functools import lru_cache
from html import escape, unescape
from xml.etree.ElementTree import Element

from markupsafe import Markup

from grader.text.markup import mathml, same_shape, tokens

_ATTRIBUTES = {"accent", "columnalign", "displaystyle", "fence", "form", "mathvariant", "stretchy", "width"}


def _serialized(node: Element) -> str:
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in node.items() if name in _ATTRIBUTES)
    inner = escape(unescape(node.text or "")) + "".join(map(_serialized, node))
    return f"<{node.tag}{attributes}>{inner}</{node.tag}>"


def _as_mathml(latex: str, block: bool) -> str:
    opening = '<math display="block">' if block else "<math>"
    # Each side of an equation is a formula of its own, so that a long line can wrap on a phone.
    (row,) = mathml(latex)
    is_long = sum(1 for _ in row.iter()) > 16
    sides: list[list[Element]] = [[]]
    for node in row:
        if not block and is_long and node.tag == "mo" and unescape(node.text or "") in "=≈+" and sides[-1]:
            sides.append([])
        sides[-1].append(node)
    return " ".join(f"{opening}{''.join(map(_serialized, side))}</math>" for side in sides)


def _as_tex(latex: str, block: bool) -> str:
    return escape(rf"\[{latex}\]" if block else rf"\({latex}\)", quote=False)


def _converter(maths: Callable[[str, bool], str]) -> Callable[[str], Markup]:
    @same_shape
    def convert(markdown: str) -> str:
        blocks, pieces = tokens(markdown), []
        is_phrase = [block.type for block in blocks] == ["paragraph_open", "inline", "paragraph_close"]
        for token in (
            token for block in (blocks[1:2] if is_phrase else blocks) for token in block.children or [block]
        ):
            tag = "strong" if token.type.startswith("heading") else token.tag
            if token.type.startswith("math"):
                pieces.append(maths(token.content, token.type != "math_inline"))
            elif token.nesting:
                pieces.append("" if token.hidden else f"<{'/' if token.nesting < 0 else ''}{tag}>")
            elif tag == "code":
                pieces.append(f"<code>{escape(token.content, quote=False)}</code>")
            else:
                pieces.append(
                    {"hardbreak": "<br>", "softbreak": " "}.get(
                        token.type, escape(token.content, quote=False)
                    )
                )
        return "".join(pieces)

    return lru_cache(maxsize=4096)(lambda markdown: Markup(convert(markdown)))


html = _converter(_as_mathml)
html_with_tex = _converter(_as_tex)  # for an LMS, which typesets maths itself
