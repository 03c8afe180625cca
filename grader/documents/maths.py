"""MathML as Typst maths, and as words. Every character is escaped, so an author's maths cannot run code."""

import re
from html import unescape
from xml.etree.ElementTree import Element

_ACCENTS = {"^": "hat", "¯": "macron", "―": "overline", "~": "tilde", "˙": "dot", "→": "arrow"}
_SCRIPTS = {"msub": "b", "msup": "t", "msubsup": "bt", "munder": "b", "mover": "t", "munderover": "bt"}
_CALLS = {"mfrac": "frac", "mroot": "root"}


def string(text: str) -> str:
    """A Typst string literal."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def text_of(node: Element) -> str:
    return unescape(node.text or "")


def typeset(node: Element) -> str:
    tag, text = node.tag, text_of(node)
    children = [typeset(child) or '""' for child in node]
    if tag in ("mi", "mo", "mn", "mtext") and not children:
        return _token(node, text)
    if tag == "mspace":
        width = re.fullmatch(r"(\d{1,2}(\.\d+)?)em", node.get("width", ""))
        return f"#h({width[0]})" if width else ""
    if tag == "mover" and len(children) == 2 and text_of(node[1]) in _ACCENTS:
        return f"{_ACCENTS[text_of(node[1])]}({children[0]})"
    if tag in _SCRIPTS and len(children) == len(_SCRIPTS[tag]) + 1:
        base = children[0] if tag.startswith("ms") else f"limits({children[0]})"
        scripts = ", ".join(
            f"{side}: {child}" for side, child in zip(_SCRIPTS[tag], children[1:], strict=True)
        )
        return f"attach({base}, {scripts})"
    if tag in _CALLS and len(children) == 2:
        return f"{_CALLS[tag]}({', '.join(reversed(children) if tag == 'mroot' else children)})"
    if tag == "mtable":
        return f"mat(delim: #none, {' ; '.join(children)})"
    row = (" , " if tag == "mtr" else " ").join(children) or '""'
    if tag == "msqrt":
        return f"sqrt({row})"
    if node.get("displaystyle") == "true":
        return f"display({row})"
    return f"lr({row})" if len(node) and node[0].get("fence") == "true" else row


def _token(node: Element, text: str) -> str:
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?|[A-Za-z]", text) and node.tag != "mtext":
        return f"upright({text})" if node.get("mathvariant") == "normal" else text
    if text == "|" and node.get("fence") != "true":
        return 'class("normal", \\u{7c})'  # on its own, Typst would space it as "given"
    if len(text) == 1 and node.tag != "mtext":
        return f"\\u{{{ord(text):x}}}"
    return f"op({string(text)})" if text.isalpha() and node.tag != "mtext" else f"upright({string(text)})"


def spoken(node: Element) -> str:
    """The formula in words, for readers who cannot see the page."""
    parts = [spoken(child) for child in node]
    match node.tag, parts:
        case "mfrac", [top, bottom]:
            return f"({top}) over ({bottom})"
        case "msqrt", _:
            return f"square root of ({' '.join(parts)})"
        case "msup", [base, "2"]:
            return f"{base} squared"
        case "msup", [base, power] if power != "′":
            return f"{base} to the power {power}"
        case "msub", [base, index]:
            return f"{base} sub {index}"
        case "mover", [base, accent] if accent in _ACCENTS:
            return f"{base} {'bar' if accent in '¯―' else _ACCENTS[accent]}"
    return " ".join(filter(None, parts)) or text_of(node).replace("∑", "sum of")
