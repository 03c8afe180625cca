"""Reading an author's picture into the SVG that pages, PDFs and exports all show."""

from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from grader.errors import InputError

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_PIXELS = 50_000_000
LONGEST_SIDE = 900  # pixels; enough for print, and every worksheet carries a copy


@contextmanager
def open_image(
    path: Path, most_pixels: int, remedy: str, formats: tuple[str, ...] | None = None
) -> Iterator["Image"]:
    """Opens an image file. One that is too large to decode safely raises InputError, ending with the `remedy`."""
    from PIL import Image  # which is slow to import

    try:
        with Image.open(path, formats=formats) as image:
            if image.width * image.height > most_pixels:
                raise Image.DecompressionBombError
            yield image
    except Image.DecompressionBombError:
        why = f"is over the limit of {most_pixels:,} pixels. {remedy}"
        raise InputError.at(path, "over-limit", why) from None


def read_picture(path: Path) -> str:
    from PIL import ImageOps

    try:
        with open_image(path, MOST_PIXELS, "Shrink it.", ("PNG", "JPEG", "GIF", "WEBP")) as opened:
            kind = "jpeg" if opened.format in ("JPEG", "MPO") else "png"
            upright = ImageOps.exif_transpose(opened)
        picture = upright.convert("RGB" if kind == "jpeg" else "RGBA")
    except FileNotFoundError:
        raise InputError.at(
            path, "missing-file", "there is no such picture. Check its name and its folder."
        ) from None
    except (OSError, ValueError):
        raise InputError.at(
            path, "bad-data", "cannot be read as a picture. Save it as PNG or JPEG."
        ) from None
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    content = BytesIO()
    picture.save(content, kind, optimize=True)
    width, height = picture.size
    encoded = b64encode(content.getvalue()).decode()
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}">'
        f'<image width="{width}" height="{height}" href="data:image/{kind};base64,{encoded}"/></svg>'
    )
