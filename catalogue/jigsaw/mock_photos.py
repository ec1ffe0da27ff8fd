"""Makes up photos of finished jigsaws, for the sample, the tests and the benchmark."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from catalogue.jigsaw.counting.outline import Array, Outline
from catalogue.jigsaw.grid import Grid

# Half of a cut, from its corner to the tip of its knob, as two Bézier curves: along, then across.
_HALF_CUT = np.array([
    [(0, 0), (0.2, 0.02), (0.5, -0.1), (0.41, 0.08)],
    [(0.41, 0.08), (0.31, 0.22), (0.4, 0.3), (0.5, 0.3)],
])  # fmt: skip
_OVERSAMPLING = 2


@dataclass(frozen=True)
class Shot:
    """How the photo is taken. `hidden` is the share of each edge piece that a frame covers."""

    side: int = 1400
    tilt: float = 0.04
    blur: float = 0.7
    noise: float = 3
    cut_depth: float = 0.45
    hidden: float = 0


def landscape(size: tuple[int, int], random: np.random.Generator) -> Image.Image:
    """A sky, a sun and ranges of hills, with enough grain to compete with the cuts."""
    width, height = size
    top_of_sky = random.uniform((40, 90, 170), (110, 160, 235))
    sky = np.linspace(top_of_sky, (250, 205, 150), height)
    picture = Image.fromarray(sky[:, None].astype(np.uint8)).resize(size)
    pen = ImageDraw.Draw(picture)
    sun = random.uniform(0.15, (0.85, 0.35)) * size
    pen.circle(tuple(sun), height / 11, fill=(255, 240, 190))
    x = np.linspace(0, 1, 200)
    for level in np.linspace(0.42, 0.85, 5):
        waves = (np.sin(x * n * 4 + random.uniform(0, 7)) / n for n in (1, 2, 3, 5, 9, 17))
        ridge = np.column_stack([x, level + 0.05 * sum(waves)]) * size
        colour = random.uniform((60, 130, 90), (150, 190, 170)) * (1.35 - level)
        pen.polygon([*ridge.ravel(), width, height, 0, height], fill=tuple(colour.astype(int)))
    flowers = random.uniform((0, 0.72), 1, (500, 2)) * size
    for spot in flowers:
        colour = random.uniform((170, 60, 40), (255, 230, 200))
        pen.circle(tuple(spot), random.uniform(1, height / 130 + 1), fill=tuple(colour.astype(int)))
    return _grainy(picture, 4, random)


def cut(picture: Image.Image, grid: Grid, depth: float, random: np.random.Generator) -> Image.Image:
    """Dark cuts with a lit rim. Rows and columns vary a little in width, as a die's do."""
    lines = Image.new("L", (picture.width * _OVERSAMPLING, picture.height * _OVERSAMPLING))
    piece = np.divide(lines.size, (grid.columns, grid.rows))
    across = _uneven_places(grid.columns, random)
    down = _uneven_places(grid.rows, random)
    crossings = np.stack(np.meshgrid(across, down), axis=-1, dtype=float)
    crossings[1:-1, 1:-1] += random.normal(0, 0.02, crossings[1:-1, 1:-1].shape)
    pen = ImageDraw.Draw(lines)
    thickness = max(round(piece.min() / 45), 2)
    between_rows = crossings[1:-1]
    between_columns = crossings.swapaxes(0, 1)[1:-1]
    for line in (*between_rows, *between_columns):
        for start, end in pairwise(line):
            points = _knobbed(start, end, random) * piece
            pen.line(points.ravel().tolist(), 255, thickness)
    shadow = lines.reduce(_OVERSAMPLING).point(lambda level: level * depth)
    rim = ImageChops.offset(shadow, thickness // 2, thickness // 2).point(lambda level: level / 3)
    result = picture.copy()
    result.paste("white", mask=rim)
    result.paste("black", mask=shadow)
    return result


def photograph(
    picture: Image.Image, shot: Shot, random: np.random.Generator, *, frame: bool = False
) -> tuple[Image.Image, Outline]:
    """The picture on a table, seen at an angle, and its corners."""
    width = round(picture.width * 1.25)
    height = round(picture.height * 1.25)
    corners = np.array([(0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9)])
    corners += random.uniform(-shot.tilt, shot.tilt, (4, 2))
    outline = Outline.of(corners * (width, height))
    grain = random.normal(0, 6, (height // 3, 6, 1))
    wood = random.uniform((165, 125, 85), (200, 160, 115))
    photo = Image.fromarray((grain + wood).astype(np.uint8)).resize((width, height))
    if frame:
        surround = outline.grown(0.05, 0.06)
        ImageDraw.Draw(photo).polygon(surround.corners, fill=(55, 45, 42))
    inverse = np.diag([*picture.size, 1]) @ np.linalg.inv(outline.homography)
    matrix = (inverse / inverse[2, 2]).ravel()[:8].tolist()
    laid = picture.convert("RGBA").transform(
        photo.size, Image.Transform.PERSPECTIVE, matrix, Image.Resampling.BILINEAR
    )
    photo.paste(laid, mask=laid)
    return _grainy(photo.filter(ImageFilter.GaussianBlur(shot.blur)), shot.noise, random), outline


def mock_photo(
    grid: Grid, seed: int, shot: Shot | None = None, picture: Image.Image | None = None
) -> tuple[Image.Image, Outline]:
    """A photo of a puzzle with this grid, and its corners. The same seed gives the same photo."""
    random = np.random.default_rng(seed)
    shot = shot or Shot()
    shape = np.array([grid.columns * random.uniform(0.88, 1.14), grid.rows])
    width, height = (shape / shape.max() * shot.side / 1.25).astype(int).tolist()
    picture = picture.resize((width, height)) if picture else landscape((width, height), random)
    x = shot.hidden * width / grid.columns
    y = shot.hidden * height / grid.rows
    puzzle = cut(picture, grid, shot.cut_depth, random).crop((x, y, width - x, height - y))
    return photograph(puzzle, shot, random, frame=bool(shot.hidden))


def _uneven_places(pieces: int, random: np.random.Generator) -> Array:
    """From 0 to `pieces`, with each place but the two ends a little off its whole number."""
    return np.asarray(np.arange(pieces + 1) + np.pad(random.normal(0, 0.03, pieces - 1), 1))


def _knobbed(start: Array, end: Array, random: np.random.Generator) -> Array:
    """The points of a cut between two crossings, with its knob on a random side."""
    t = np.linspace(0, 1, 7)[:, None]
    blend = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    half = np.vstack(blend @ _HALF_CUT)
    mirrored_half = (1, 0) + half[::-1] * (-1, 1)
    along, across = np.vstack([half, mirrored_half]).T
    along = along + random.normal(0, 0.03) * np.sin(np.pi * along)
    across = across * random.choice((-1, 1)) * random.uniform(0.85, 1.1)
    x, y = end - start
    return start + np.outer(along, (x, y)) + np.outer(across, (-y, x))


def _grainy(picture: Image.Image, amount: float, random: np.random.Generator) -> Image.Image:
    noise = random.standard_normal((picture.height, picture.width, 1), np.float32) * amount
    return Image.fromarray((np.asarray(picture) + noise).clip(0, 255).astype(np.uint8))
