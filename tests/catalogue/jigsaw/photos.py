"""Generated photos with cuts and without."""

import io
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from catalogue.jigsaw.counting import Outline
from catalogue.jigsaw.grid import Grid
from catalogue.jigsaw.mock_photos import Shot, landscape, mock_photo
from tests.catalogue.pictures import encoded

SMALL = Grid(12, 9)
INK = (40, 40, 40)
STEP = 40


def _bricks(pen, x, y):
    if (x + y) // STEP % 2:
        pen.rectangle((x, y, x + 2 * STEP, y + STEP), outline=INK)


def _crosses(pen, x, y):
    pen.line((x - 13, y, x + 13, y), INK)
    pen.line((x, y - 13, x, y + 13), INK)


PATTERNS = {
    "plain": lambda pen, x, y: None,
    "jpeg blocks": lambda pen, x, y: None,
    "tiles": lambda pen, x, y: pen.rectangle((x, y, x + STEP, y + STEP), outline=INK),
    "bricks": _bricks,
    "dots": lambda pen, x, y: pen.circle((x, y), 8, fill=INK),
    "rings": lambda pen, x, y: pen.circle((x, y), 18, outline=INK),
    "crosses": _crosses,
}


def patterned(name):
    picture = landscape((16 * STEP, 12 * STEP), np.random.default_rng(0))
    pen = ImageDraw.Draw(picture)
    for x, y in np.ndindex(17, 13):
        PATTERNS[name](pen, x * STEP, y * STEP)
    blurred = picture.filter(ImageFilter.GaussianBlur(0.6))
    return recompressed(blurred, 8 if name == "jpeg blocks" else 80)


def recompressed(photo, quality):
    return Image.open(io.BytesIO(encoded(photo, quality=quality))).convert("RGB")


def moved(outline, share, random):
    shifts = random.uniform(-share, share, (4, 2)) * max(outline.size)
    return Outline.of(outline.corners + shifts)


@cache
def small_photo():
    """Quick to count. With its corners."""
    return mock_photo(SMALL, 1, Shot(side=600))
