"""QR codes for print."""

import segno


def qr_code(text: str) -> str:
    """A QR code as SVG, without its quiet zone.

    The mask is fixed: any reads well on paper, and choosing the best takes five times as long.
    """
    code = segno.make_qr(text, error="m", mask=2)
    return code.svg_inline(border=0, svgclass=None, lineclass=None).replace(
        "<svg ", '<svg xmlns="http://www.w3.org/2000/svg" '
    )
