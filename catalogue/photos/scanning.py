"""Reads the barcode in a photo of a box."""

import math
from typing import IO, cast

import numpy as np
import zxingcpp
from PIL import Image
from zxingcpp import Barcode, BarcodeFormat

from catalogue.photos.images import open_picture, read_upload

_LONGEST_SIDE = 2000
# The reader tries quarter turns itself, and manages about 20° either side of each.
TILTS = (0, 45, 22, 68)
# UPC-A is an EAN-13 that starts with 0.
LONG = zxingcpp.BarcodeFormats(BarcodeFormat.EAN13)
SHORT = zxingcpp.BarcodeFormats([BarcodeFormat.EAN8, BarcodeFormat.UPCE])
# The width of a short code, in its thinnest bars.
_MODULES = {BarcodeFormat.EAN8: 67, BarcodeFormat.UPCE: 51}


def scan_barcode(file: IO[bytes]) -> str | None:
    """The digits under an EAN-13, UPC-A, EAN-8 or UPC-E code. Raises PhotoRefusedError."""
    picture = open_picture(read_upload(file), _LONGEST_SIDE)
    return read_code(picture.convert("L"))


def read_code(picture: Image.Image) -> str | None:
    """A short code counts only if no long one is legible, since part of one can pass for it."""
    short = None
    for tilt in TILTS:
        view = turned(picture, tilt)
        found = zxingcpp.read_barcode(view, formats=LONG)
        if found:
            return str(found.text)
        short = short or _short_code(view)
    return short


def turned(picture: Image.Image, degrees: float) -> Image.Image:
    return picture.rotate(degrees, Image.Resampling.BILINEAR, expand=True, fillcolor=255)


def _short_code(picture: Image.Image) -> str | None:
    """Returns an EAN-8 or a UPC-E, once sure that it is not part of a longer code.

    A slanted scan line that leaves a long code by the top of its bars sees only the first ones.
    So the code is read again with its bars upright, where any further bars would show.
    """
    found = zxingcpp.read_barcode(picture, formats=SHORT)
    if found is None:
        return None
    upright = _upright(picture, found)
    again = zxingcpp.read_barcode(upright, formats=SHORT, try_rotate=False)
    if again is None or again.text != found.text or not _has_margins(upright, again):
        return None
    if found.format == BarcodeFormat.EAN8:
        return str(found.text)
    # A UPC-E on a product starts with 0. One that starts with 1 is the left half of an EAN-13.
    printed = cast("dict[str, str]", found.extra)["UPCE"]
    return printed if printed.startswith("0") else None


def _has_margins(picture: Image.Image, code: Barcode) -> bool:
    """Whether both sides are blank. The reader accepts a long code's widest space as a margin."""
    start = code.position.top_left
    end = code.position.bottom_right
    left, right = sorted([start.x, end.x])
    line = np.asarray(picture)[(start.y + end.y) // 2]
    bars = line[left:right]
    module = (right - left) / _MODULES[code.format]
    near = round(2 * module)
    far = round(5.5 * module)
    left_margin = line[max(left - far, 0) : max(left - near, 0)]
    right_margin = line[right + near : right + far]
    mid_grey = (int(bars.min()) + int(bars.max())) / 2
    return all(shade > mid_grey for shade in [*left_margin, *right_margin])


def _upright(picture: Image.Image, code: Barcode) -> Image.Image:
    """The surroundings of a code, turned so that the bars at its middle stand straight."""
    start = code.position.top_left
    end = code.position.bottom_right
    x = (start.x + end.x) // 2
    y = (start.y + end.y) // 2
    length = round(math.dist((start.x, start.y), (end.x, end.y)))

    def around(reach: int) -> Image.Image:
        right = min(x + reach, picture.width)
        bottom = min(y + reach, picture.height)
        return picture.crop((max(x - reach, 0), max(y - reach, 0), right, bottom))

    down, across = np.gradient(np.asarray(around(max(length // 8, 4)), dtype=float))
    # Doubling each angle lets the two edges of a bar add up, where they would cancel out.
    doubled = np.angle(((across + 1j * down) ** 2).sum())
    return turned(around(length), math.degrees(doubled) / 2)
