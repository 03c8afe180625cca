"""Markdown and LaTeX as plain text, for a terminal, a spreadsheet or a drop-down list."""

import re
from functools import lru_cache
from html import unescape
from xml.etree.ElementTree import Element

from grader.text.markup import mathml, same_shape, tokens

_ACCENTS = {"^": "\u0302", "¯": "\u0304", "―": "\u0304"}
_RAISED = {"2": "²", "3": "³", "′": "′", "*": "*", "∗": "*"}
_AFTER = {"th_close": " | ", "td_close": " | ", "tr_close": "; "}
_SPACED = "=≈≤≥<>+−×"


@lru_cache(maxsize=4096)
def plain_text(markdown: str) -> str:
    return _plain(markdown) if re.search(r"[$*_\\`&#]|\n", markdown) else markdown


@same_shape
def _plain(markdown: str) -> str:
    pieces = []
    for block in tokens(markdown):
        for token in block.children or [block]:
            is_maths = token.type.startswith("math")
            pieces.append(
                _linear(mathml(token.content))
                if is_maths
                else token.content or " " * token.type.endswith("break")
            )
        pieces.append(_AFTER.get(block.type, " "))
    return " ".join("".join(pieces).split()).replace(" | ;", ";")


def _linear(node: Element) -> str:
    parts = [_linear(child) for child in node]
    match node.tag, parts:
        case "mfrac", [top, bottom]:
            return f"{_grouped(top)}/{_grouped(bottom)}"
        case "msqrt", _:
            return f"√{_grouped(''.join(parts))}"
        case "msup", [base, power]:
            return base + _RAISED.get(power, f"^{_grouped(power)}")
        case "msubsup", [base, lowered, power]:
            return base + lowered + _RAISED.get(power, f"^{_grouped(power)}")
        case "mover", [base, accent]:
            return base + _ACCENTS.get(accent, accent)
    for index, part in enumerate(parts):
        is_sign = part == "−" and (index == 0 or parts[index - 1].strip() in (*_SPACED, "(", ","))
        if part and part in _SPACED and not is_sign:
            parts[index] = f" {part} "
    text = "".join(parts) or unescape(node.text or "")
    return {",": ", ", "∑": "Σ", "log": " log ", "ln": " ln "}.get(text, text)


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"[\w.Σ²]+", text) else f"({text})"
