"""Plots and pictures for Word, which needs them as PNG."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import typst

from grader.documents.typst_source import value
from grader.documents.word.xml import escaped
from grader.parallel import in_threads

PIXELS_PER_INCH = 200
_AT_ONCE = 4  # pictures to each start of the compiler. More take much more memory
_EMU_PER_TWIP = 635
_SIZE = re.compile(r'<svg[^>]*? width="([\d.]+)" height="([\d.]+)"')


@dataclass(frozen=True)
class Image:
    svg: str
    width: int  # twips
    height: int

    @classmethod
    def within(cls, svg: str, width: int, height: int) -> "Image":
        size = _SIZE.search(svg)
        assert size, "every SVG of ours states its size"
        scale = min(width / float(size[1]), height / float(size[2]))
        return cls(svg, *(max(round(float(side) * scale), 20) for side in size.groups()))


def drawing(image: Image, description: str, relationship: str, number: int) -> str:
    """A run that shows the image. `number` must be unique in the file."""
    size = f'cx="{image.width * _EMU_PER_TWIP}" cy="{image.height * _EMU_PER_TWIP}"'
    name = f'id="{number}" name="Picture {number}"'
    return (
        '<w:r><w:drawing><wp:inline distL="0" distR="0">'
        f'<wp:extent {size}/><wp:docPr {name} descr="{escaped(description)}"/>'
        '<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture">'
        f"<pic:pic><pic:nvPicPr><pic:cNvPr {name}/><pic:cNvPicPr/></pic:nvPicPr>"
        f'<pic:blipFill><a:blip r:embed="{relationship}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>'
        f'<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/></a:xfrm><a:prstGeom prst="rect"/></pic:spPr>'
        "</pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"
    )


def as_pngs(images: Sequence[Image]) -> Iterator[bytes]:
    fonts = typst.Fonts()

    def rasterized(batch: Sequence[Image]) -> list[bytes]:
        source = "".join(map(_page, batch)).encode()
        pages = typst.compile(source, format="png", ppi=PIXELS_PER_INCH, font_paths=fonts)
        assert pages is not None
        return pages if isinstance(pages, list) else [pages]

    batches = (images[start : start + _AT_ONCE] for start in range(0, len(images), _AT_ONCE))
    for pages in in_threads(rasterized, batches):
        yield from pages


def _page(image: Image) -> str:
    picture = f'image(bytes({value(image.svg)}), format: "svg", width: 100%, height: 100%)'
    return f"#page(width: {image.width / 20}pt, height: {image.height / 20}pt, margin: 0pt, {picture})\n"
