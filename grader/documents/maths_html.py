"""A formula as MathML that fits a phone. MathML cannot wrap, so a long formula is set as several short ones."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby
from xml.etree.ElementTree import Element

from grader.documents.maths import text_of
from grader.text.markup import mathml

_ATTRIBUTES = {"accent", "columnalign", "displaystyle", "fence", "form", "mathvariant", "stretchy", "width"}
_BREAKS_BEFORE = set("=≈+−-×·⋅÷±<>≤≥")
_CLOSING = set(")]|")
_NUMBER_WIDTH, _WIDEST = 7, 23  # characters. A number's own digits are not known yet


def as_mathml(latex: str, block: bool) -> str:
    row = _wrappable(list(mathml(latex)))
    return f'<span class="formula">{row}</span>' if block else row


def _serialized(node: Element) -> str:
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in node.items() if name in _ATTRIBUTES)
    inner = escape(text_of(node)) + "".join(map(_serialized, node))
    return f"<{node.tag}{attributes}>{inner}</{node.tag}>"


def _width(node: Element) -> int:
    if node.tag in ("mfrac", "mover", "munder"):
        return max(map(_width, node))
    if node.tag in ("msup", "msub", "msubsup"):
        return _width(node[0]) + 1
    has_room_round_it = node.tag == "msqrt" or text_of(node) in _BREAKS_BEFORE | {"∑"}
    return (
        _NUMBER_WIDTH if node.tag == "mn" else len(text_of(node)) + has_room_round_it + sum(map(_width, node))
    )


def _wrappable(nodes: Sequence[Element]) -> str:
    if sum(map(_width, nodes)) <= _WIDEST:
        return _math(nodes)
    pieces: list[str] = []
    for is_wide, group in groupby(_flattened(nodes), _is_built_up):
        run = list(group)
        pieces += map(_built_up, run) if is_wide else map(_math, _terms(run))
    return "<wbr>".join(pieces)


def _math(nodes: Sequence[Element]) -> str:
    return f"<math>{''.join(map(_serialized, nodes))}</math>"


def _flattened(nodes: Sequence[Element]) -> Iterator[Element]:
    for node in nodes:
        if node.tag in ("mrow", "mstyle") and _width(node) > _WIDEST:
            yield from _flattened(list(node))
        elif node.tag == "msup" and _width(node[0]) > _WIDEST:  # the power goes on the closing bracket
            *start, end = _flattened([node[0]])
            power = Element("msup")
            power.extend([end, node[1]])
            yield from (*start, power)
        else:
            yield node


def _is_built_up(node: Element) -> bool:
    return node.tag in ("mfrac", "msqrt") and _width(node) > _WIDEST


def _built_up(node: Element) -> str:
    """A fraction or root too wide for MathML. CSS draws the bar or root, and a screen reader gets words."""
    if node.tag == "msqrt":
        inner = f"{_spoken('square root of')}{_wrappable(list(node))}{_spoken('end root')}"
        return f'<span class="root"><span>{inner}</span></span>'
    top, bottom = (_wrappable([half]) for half in node)
    halves = f"<span>{_spoken('fraction')}{top}</span><span>{_spoken('over')}{bottom}{_spoken('end fraction')}</span>"
    return f'<span class="fraction">{halves}</span>'


def _spoken(words: str) -> str:
    return f'<span class="spoken"> {words} </span>'


def _terms(nodes: Sequence[Element]) -> Iterator[list[Element]]:
    """Splits a row before each operator and between long factors, but never after a number's own sign."""
    term: list[Element] = []
    for node in nodes:
        follows_value = not term or term[-1].tag != "mo" or text_of(term[-1]) in _CLOSING
        is_operator = node.tag == "mo" and text_of(node) in _BREAKS_BEFORE
        is_factor = node.tag in ("mrow", "msqrt", "mfrac") or text_of(node) == "("
        is_too_long = is_factor and sum(map(_width, [*term, node])) > _WIDEST
        if term and (text_of(term[-1]) == "," or (follows_value and (is_operator or is_too_long))):
            yield term
            term = []
        term.append(node)
        if is_operator and (len(term) > 1 or node is not nodes[0]):  # it is spaced as in the whole formula
            term[-1] = Element("mo", form="infix" if follows_value else "prefix")
            term[-1].text = node.text
    yield term
