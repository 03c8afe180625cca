"""MathML as Office Math (ECMA-376 part 1, section 22.1), which Word's equation editor can change."""

from collections.abc import Sequence
from functools import lru_cache
from xml.etree.ElementTree import Element

from grader.documents.maths import text_of
from grader.documents.word.xml import escaped
from grader.text.markup import mathml

_ACCENTS = {"^": "\u0302", "¯": "\u0305", "~": "\u0303", "˙": "\u0307", "¨": "\u0308", "→": "\u20d7"}
_OVERLINE = "―"
_BRACKETS = {"(": ")", "[": "]", "{": "}", "|": "|"}
_LARGE_OPERATORS = set("∑∏∫")
_OPERATORS = set("=≈≠<>≤≥+−-±×·⋅÷/*∗")
_ENDS_A_SUM = _OPERATORS - set("×·⋅") | {",", ";"} | _LARGE_OPERATORS
# Each MathML element's twin, and the names of its arguments in MathML's order.
_STRUCTURES = {
    "mfrac": ("f", "num", "den"),
    "msub": ("sSub", "e", "sub"),
    "msup": ("sSup", "e", "sup"),
    "msubsup": ("sSubSup", "e", "sub", "sup"),
    "munder": ("limLow", "e", "lim"),
    "mover": ("limUpp", "e", "lim"),
}
_SCRIPTS = {"msub": ["sub"], "msup": ["sup"], "msubsup": ["sub", "sup"]}
_LIMITS = _SCRIPTS | {"munder": ["sub"], "mover": ["sup"], "munderover": ["sub", "sup"]}


@lru_cache(maxsize=4096)
def equation(latex: str) -> str:
    return _element("oMath", _converted(mathml(latex)))


def _element(name: str, *children: str) -> str:
    return f"<m:{name}>{''.join(children)}</m:{name}>"


def _setting(name: str, value: str = "1") -> str:
    return f'<m:{name} m:val="{escaped(value)}"/>'


def _run(text: str, look: str = "") -> str:
    properties = _element("rPr", look) if look else ""
    font = (
        "" if look == _AS_TEXT else '<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr>'
    )
    return f'<m:r>{properties}{font}<m:t xml:space="preserve">{escaped(text)}</m:t></m:r>'


_AS_TEXT, _UPRIGHT = _setting("nor"), _setting("sty", "p")
_NOTHING = _run("\u200b", _AS_TEXT)  # Word marks an empty argument with a dotted box


def _symbol(node: Element) -> str:
    """A token's text, or that of the token to which scripts are attached."""
    base = node[0] if node.tag in _LIMITS and len(node) else node
    return "" if base.tag == "mtext" else text_of(base)


def _converted(node: Element) -> str:
    if node.tag in ("mi", "mo", "mn", "mtext") and not len(node):
        return _token(node)
    if node.tag == "mspace":
        return _space(node.get("width", ""))
    if node.tag == "mtable":
        rows = (
            _element("mr", *(_element("e", _row(list(cell))) for cell in row)) for row in node if len(row)
        )
        return _element("m", *rows)
    if node.tag == "msqrt":
        return _element(
            "rad", _element("radPr", _setting("degHide")), "<m:deg/>", _element("e", _row(list(node)))
        )
    if node.tag in (*_STRUCTURES, "mroot", "munderover"):
        return _structure(node, [_argument(child) for child in node])
    return _row(list(node))


def _argument(node: Element) -> str:
    """The star of t* has no operands, so it is text."""
    return _run(text_of(node), _AS_TEXT) if text_of(node) in _OPERATORS else _converted(node) or _NOTHING


def _space(width: str) -> str:
    if width.startswith(("-", "negative")):
        return ""
    return _run("\N{THIN SPACE}" if width.startswith("0") else "\N{EM SPACE}", _AS_TEXT)


def _token(node: Element) -> str:
    text = text_of(node)
    # LibreOffice reads a lone bracket, or a sign such as %, as a fault unless it is text.
    if node.tag == "mtext" or text in set("()[]{}|%#&$_^"):
        return _run(text, _AS_TEXT)
    is_name = node.tag != "mn" and len(text) > 1
    return _run(text, _UPRIGHT if is_name or node.get("mathvariant") == "normal" else "")


def _structure(node: Element, parts: Sequence[str]) -> str:
    match node.tag, parts:
        case "mover", [base, _] if text_of(node[1]) in _ACCENTS:
            accent = _setting("chr", _ACCENTS[text_of(node[1])])
            return _element("acc", _element("accPr", accent), _element("e", base))
        case "mover", [base, _] if text_of(node[1]) == _OVERLINE:
            return _element("bar", _element("barPr", _setting("pos", "top")), _element("e", base))
        case "msup", [base, prime] if text_of(node[1]) == "′":  # which is raised already
            return base + prime
        case "mroot", [base, degree]:
            return _element("rad", _element("deg", degree), _element("e", base))
        case "munderover", [base, below, above]:
            inner = _element("limLow", _element("e", base), _element("lim", below))
            return _element("limUpp", _element("e", inner), _element("lim", above))
    name, *arguments = _STRUCTURES.get(node.tag, ("",))
    if len(arguments) != len(parts):
        return "".join(parts)
    no_bar = _element("fPr", _setting("type", "noBar")) if node.get("linethickness") == "0" else ""
    return _element(name, no_bar, *map(_element, arguments, parts))


def _row(nodes: Sequence[Element]) -> str:
    """MathML lists brackets and ∑ beside what they cover, but Word nests it inside them."""
    if not nodes:
        return _NOTHING
    pieces, start = [], 0
    while start < len(nodes):
        node, end = nodes[start], start + 1
        if _symbol(node) in _LARGE_OPERATORS:
            end = _end_of_term(nodes, end)
            pieces.append(_large_operator(node, nodes[start + 1 : end]))
        elif closing := _closing_bracket(nodes, start):
            end = closing + 1
            pieces.append(_bracketed(node, nodes[start + 1 : closing], nodes[closing]))
        else:
            pieces.append(_converted(node))
        start = end
    # An answer box follows "b =". With no operand, LibreOffice would print a red question mark.
    before = _NOTHING if text_of(nodes[0]) in _OPERATORS - set("+−-±") else ""
    after = _NOTHING if text_of(nodes[-1]) in _OPERATORS else ""
    return before + "".join(pieces) + after


def _closing_bracket(nodes: Sequence[Element], start: int) -> int | None:
    opening, depth = text_of(nodes[start]), 0
    if opening not in _BRACKETS or nodes[start].tag == "mtext":
        return None
    for index in range(start + 1, len(nodes)):
        symbol = _symbol(nodes[index])
        if symbol == _BRACKETS[opening] and not depth:
            return index if nodes[index].tag in ("mo", "mi", *_SCRIPTS) else None
        depth += (symbol == opening) - (symbol == _BRACKETS[opening])
    return None


def _bracketed(opening: Element, inside: Sequence[Element], closing: Element) -> str:
    ends = _element("dPr", _setting("begChr", text_of(opening)), _setting("endChr", _symbol(closing)))
    whole = _element("d", ends, _element("e", _row(inside)))
    # In (x − 1)², MathML puts the power on the last bracket alone.
    return _structure(closing, [whole, *map(_converted, closing[1:])]) if len(closing) else whole


def _end_of_term(nodes: Sequence[Element], index: int) -> int:
    while index < len(nodes) and _symbol(nodes[index]) not in _ENDS_A_SUM and nodes[index].tag != "mtext":
        index = (_closing_bracket(nodes, index) or index) + 1
    return index


def _large_operator(node: Element, term: Sequence[Element]) -> str:
    limits = dict(zip(_LIMITS.get(node.tag, []), map(_converted, node[1:]), strict=False))
    hidden = (_setting(f"{side}Hide") for side in ("sub", "sup") if side not in limits)
    return _element(
        "nary",
        _element("naryPr", _setting("chr", _symbol(node)), _setting("limLoc", "subSup"), *hidden),
        *(_element(side, limits.get(side, "")) for side in ("sub", "sup")),
        _element("e", _row(term)),
    )
