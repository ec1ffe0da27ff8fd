"""Paints mountains over a lake, so that the sample has photos and the project ships none."""

import io
import random
from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageFilter, ImageOps

_WIDTH = 1200
_HEIGHT = 840
# How far down the picture the lake starts.
_SHORE = 560


@dataclass(frozen=True)
class Palette:
    sky: str
    horizon: str
    sun: str
    # One colour for each ridge, the farthest first.
    ridges: tuple[str, ...]


DAWN = Palette("#5b8fc7", "#ffd9b0", "#fff6dc", ("#b9a9c4", "#7683ad", "#3d5a80", "#1f3d4d"))
DUSK = Palette("#2d2a5e", "#f4906c", "#ffe0a3", ("#b5657f", "#7d4a78", "#4a3563", "#241f3f"))
WINTER = Palette("#7fb2dc", "#eef6fb", "#ffffff", ("#ffffff", "#c3d7e8", "#7f9fbd", "#2f4f5f"))


def paint(palette: Palette) -> io.BytesIO:
    land = _land(palette)
    lake = Image.blend(ImageOps.flip(land), Image.new("RGB", land.size, palette.sky), 0.3)
    lake = lake.resize((_WIDTH, _HEIGHT - _SHORE)).filter(ImageFilter.BoxBlur(3))
    picture = Image.new("RGB", (_WIDTH, _HEIGHT))
    picture.paste(land)
    picture.paste(lake, (0, _SHORE))
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=85)
    file.seek(0)
    return file


def _land(palette: Palette) -> Image.Image:
    """Painted at twice the size, since Pillow's shapes have jagged edges."""
    chance = random.Random(palette.sky)  # noqa: S311
    width = 2 * _WIDTH
    shore = 2 * _SHORE
    gradient = Image.linear_gradient("L").resize((width, shore))
    land = ImageOps.colorize(gradient, palette.sky, palette.horizon, whitepoint=190)
    brush = ImageDraw.Draw(land)
    brush.circle((chance.randint(500, 1900), 340), 120, palette.sun)
    for depth, colour in enumerate(palette.ridges):
        # A nearer ridge is lower in the picture and flatter, and its peaks are closer together.
        base = 520 + 170 * depth
        relief = 190 - 45 * depth
        spacing = 200 - 30 * depth
        crest = []
        direction = 1
        for x in range(-100, width + 300, spacing):
            crest.append((x, base + direction * chance.randint(0, relief)))
            direction = -direction
        brush.polygon([*crest, (width, shore), (0, shore)], colour)
    return land.reduce(2)
