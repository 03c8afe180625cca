"""Reading an author's picture into the SVG that pages, PDFs and exports all show."""

from base64 import b64encode
from io import BytesIO
from pathlib import Path

from grader.errors import InputError

MOST_PIXELS = 50_000_000
LONGEST_SIDE = 900  # pixels; enough for print, and every worksheet carries a copy


def read_picture(path: Path) -> str:
    from PIL import Image, ImageOps  # which is slow to import

    try:
        with Image.open(path, formats=("PNG", "JPEG", "GIF", "WEBP")) as opened:
            if opened.width * opened.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            kind, upright = (
                "jpeg" if opened.format in ("JPEG", "MPO") else "png",
                ImageOps.exif_transpose(opened),
            )
        picture, content = upright.convert("RGB" if kind == "jpeg" else "RGBA"), BytesIO()
    except FileNotFoundError:
        raise InputError.at(
            path, "missing-file", "there is no such picture. Check its name and its folder."
        ) from None
    except Image.DecompressionBombError:
        raise InputError.at(
            path, "over-limit", f"is over the limit of {MOST_PIXELS:,} pixels. Shrink it."
        ) from None
    except (OSError, ValueError):
        raise InputError.at(
            path, "bad-data", "cannot be read as a picture. Save it as PNG or JPEG."
        ) from None
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    picture.save(content, kind, optimize=True)
    (width, height), encoded = picture.size, b64encode(content.getvalue()).decode()
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}">'
        f'<image width="{width}" height="{height}" href="data:image/{kind};base64,{encoded}"/></svg>'
    )
