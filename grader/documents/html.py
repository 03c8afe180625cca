"""Markdown and maths as HTML. An author's own HTML stays text."""

from collections.abc import Callable
from functools import lru_cache
from html import escape

from markupsafe import Markup

from grader.documents.maths_html import as_mathml
from grader.text.markup import same_shape, tokens

_BREAKS = {"hardbreak": "<br>", "softbreak": " "}


def _as_tex(latex: str, block: bool) -> str:
    return escape(rf"\[{latex}\]" if block else rf"\({latex}\)", quote=False)


def _converter(maths: Callable[[str, bool], str]) -> Callable[[str], Markup]:
    @same_shape
    def convert(markdown: str) -> str:
        blocks, pieces = tokens(markdown), []
        is_phrase = [block.type for block in blocks] == ["paragraph_open", "inline", "paragraph_close"]
        if is_phrase:  # which goes without its <p>
            blocks = blocks[1:2]
        for token in (token for block in blocks for token in block.children or [block]):
            tag = "strong" if token.type.startswith("heading") else token.tag
            if token.type.startswith("math"):
                pieces.append(maths(token.content, token.type != "math_inline"))
            elif token.type == "table_open":
                pieces.append('<table border="1" cellpadding="4">')  # an LMS has none of our styles
            elif token.nesting:
                pieces.append("" if token.hidden else f"<{'/' if token.nesting < 0 else ''}{tag}>")
            elif tag == "code":
                pieces.append(f"<code>{escape(token.content, quote=False)}</code>")
            else:
                pieces.append(_BREAKS.get(token.type, escape(token.content, quote=False)))
        return "".join(pieces)

    return lru_cache(maxsize=4096)(lambda markdown: Markup(convert(markdown)))


html = _converter(as_mathml)
html_with_tex = _converter(_as_tex)  # for an LMS, which typesets maths itself
