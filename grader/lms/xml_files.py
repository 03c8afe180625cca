"""Writing XML. The library escapes all text, so no CDATA section can be ended early."""

import re
from xml.etree.ElementTree import Element, SubElement, tostring

_FORBIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def xml_bytes(root: Element) -> bytes:
    text = f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'
    return _FORBIDDEN.sub(" ", text).encode()


def add(parent: Element, path: str, text: object = None, **attributes: str) -> Element:
    """A chain of new elements, such as "material/mattext". The last gets the text and the attributes."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.attrib.update(attributes)
    parent.text = None if text is None else str(text)
    return parent
