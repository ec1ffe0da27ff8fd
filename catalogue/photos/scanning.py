"""Reads the barcode in a photo of a box."""

from typing import IO

import zxingcpp
from PIL import Image

from catalogue.photos.images import open_picture, read_upload

_LONGEST_SIDE = 2000
# The reader tries quarter turns itself, and manages about 20° either side of each.
_TILTS = (0, 45, 22, 68)
# Shorter symbologies find false codes in the slanted bars of an EAN-13.
_EAN_13 = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.EAN13)


def scan_barcode(file: IO[bytes]) -> str | None:
    """The EAN-13 or UPC-A code, if one is legible. Raises PhotoRefusedError."""
    picture = open_picture(read_upload(file), _LONGEST_SIDE).convert("L")
    for tilt in _TILTS:
        turned = picture.rotate(tilt, Image.Resampling.BILINEAR, expand=True, fillcolor=255)
        if found := zxingcpp.read_barcode(turned, formats=_EAN_13):
            return str(found.text)
    return None
