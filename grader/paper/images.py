"""The pages of a scan, one at a time, in grey."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import pi_heif
import pypdfium2
from numpy.typing import NDArray
from PIL import Image, ImageOps, ImageSequence
from pypdfium2.raw import FPDFBitmap_Gray

from grader.errors import InputError
from grader.files.pictures import open_image

Grey = NDArray[Any]
LONGEST_SIDE = 2400  # pixels: a little over 200 dpi, which is all that handwriting needs
MAX_PIXELS = 120_000_000
MAX_PAGES = 20_000
_PDF = b"%PDF"

pi_heif.register_heif_opener()


@dataclass(frozen=True)
class ScanFile:
    path: Path
    count: int
    is_pdf: bool

    @classmethod
    def open(cls, path: Path) -> "ScanFile":
        try:
            with path.open("rb") as file:
                is_pdf = _PDF in file.read(1024)
            if is_pdf:
                with pypdfium2.PdfDocument(path) as document:
                    count = len(document)
            else:
                with open_image(path, MAX_PIXELS, "Scan at 300 dpi.") as image:
                    count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
        except FileNotFoundError:
            raise InputError.at(
                path, "unreadable-file", "there is no such file. Check the name and the folder."
            ) from None
        except (OSError, pypdfium2.PdfiumError):
            raise InputError.at(
                path,
                "unreadable-file",
                "cannot be opened. Give a PDF without a password, or a JPEG, PNG, TIFF or HEIC.",
            ) from None
        if count > MAX_PAGES:
            raise InputError.at(path, "over-limit", f"is over the limit of {MAX_PAGES:,} pages. Split it.")
        return cls(path, count, is_pdf)

    def pages(self) -> Iterator[tuple[str, Grey | None]]:
        """Each page's name and picture. A damaged page has no picture."""
        for index in range(self.count):
            source = f"{self.path.name}, page {index + 1}" if self.count > 1 else self.path.name
            try:
                picture = self._from_pdf(index) if self.is_pdf else self._from_image(index)
            except (OSError, ValueError, pypdfium2.PdfiumError):
                picture = None
            yield source, picture

    def _from_pdf(self, index: int) -> Grey:
        # Opened afresh for each page, since a document keeps what it has decoded.
        with pypdfium2.PdfDocument(self.path) as document:
            page = document[index]
            scale = LONGEST_SIDE / max(page.get_size())
            # A grey bitmap is filled twice as quickly as with grayscale=True.
            grey: Grey = page.render(scale, force_bitmap_format=FPDFBitmap_Gray).to_numpy().copy()
        return grey.reshape(grey.shape[:2])

    def _from_image(self, index: int) -> Grey:
        with Image.open(self.path) as image:
            frame = ImageOps.exif_transpose(ImageSequence.Iterator(image)[index]).convert("L")
        return shrunk(np.asarray(frame), LONGEST_SIDE * 3 // 2)  # a photo has the table in it too


def shrunk(grey: Grey, longest: int) -> Grey:
    scale = longest / max(grey.shape)
    return cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) if scale < 1 else grey


def to_jpeg(grey: Grey, quality: int = 75) -> bytes:
    return cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def from_jpeg(content: bytes) -> Grey:
    return np.asarray(cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_GRAYSCALE))
