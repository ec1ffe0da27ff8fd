"""Generated photos with cuts and without."""

import io
from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from catalogue.jigsaw.counting import Outline
from catalogue.jigsaw.grid import Grid
from catalogue.jigsaw.mock_photos import Shot, cut, landscape, mock_photo, photograph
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


def trimmed(photo, outline):
    """What is inside the outline, filling the frame."""
    return outline.straighten(photo, tuple(round(side) for side in outline.size))


def unfinished(grid, is_placed, seed=0, piece=40):
    """A photo with only the pieces for which `is_placed(column, row)` holds, and its corners."""
    size = grid.columns * piece, grid.rows * piece
    random = np.random.default_rng(seed)
    puzzle = cut(landscape(size, random), grid, 0.45, np.random.default_rng(seed))
    cuts = cut(Image.new("RGB", size, "white"), grid, 1, np.random.default_rng(seed))
    _count, pieces = cv2.connectedComponents(np.uint8(np.asarray(cuts)[..., 0] > 230), None, 4)
    placed = [
        pieces[row * piece + piece // 2, column * piece + piece // 2]
        for column, row in np.ndindex(grid.columns, grid.rows)
        if is_placed(column, row)
    ]
    mask = cv2.dilate(np.uint8(np.isin(pieces, placed)) * 255, np.ones((3, 3)))
    puzzle.putalpha(Image.fromarray(mask))
    return photograph(puzzle, Shot(), random)


def border_only(grid, seed=0):
    def is_on_border(column, row):
        return column in (0, grid.columns - 1) or row in (0, grid.rows - 1)

    return unfinished(grid, is_on_border, seed)


def in_a_tray(grid, rim, seed=0, piece=130):
    """A child's puzzle whose picture runs on over the rim of its tray. `rim` is in pixels."""
    random = np.random.default_rng(seed)
    width, height = grid.columns * piece, grid.rows * piece
    tray = landscape((width + 2 * rim, height + 2 * rim), random)
    well = rim, rim, rim + width, rim + height
    tray.paste(cut(tray.crop(well), grid, 0.45, random), well)
    ImageDraw.Draw(tray).rectangle(well, outline=INK)
    return photograph(tray, Shot(), random)[0]
