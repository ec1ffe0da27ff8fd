"""Finds outlines from a photo's long straight edges, before anything is known of its cuts.

A line is three numbers (a, b, c), such that ax + by + c = 0 and a² + b² = 1.
"""

from collections.abc import Iterator

import cv2
import numpy as np
from PIL import Image

from catalogue.jigsaw.counting.outline import SLACK, Array, Outline, shrunk
from catalogue.jigsaw.grid import Grid

# Pixels along the longer side: of the photo for a search, and of the outline for `snap`.
_SEARCH_SIDE = 400
_SNAP_SIDE = 640
_LINES_EACH_WAY = 18
# `snap` compares this many stretches of a side.
_STRETCHES = 16
# A pixel of a side gains its strength as an edge, from 0 to 1, and loses this.
_GAP_COST = 0.6
# The strength given to the photo's own edge: just enough for it to be tried as a side.
_PHOTO_EDGE_STRENGTH = 0.63


def rectangles(photo: Image.Image) -> Iterator[Outline]:
    """The four-sided shapes with the longest unbroken edges, clearest first, and all different."""
    factor = min(_SEARCH_SIDE / max(photo.size), 1)
    pixels = np.asarray(shrunk(photo, factor))
    level, upright = _long_lines(pixels)
    strength, direction = _edge_maps(pixels)
    along_level = _support(level, upright, strength, direction)
    along_upright = _support(upright, level, strength, direction)

    # Every two level lines with every two upright ones. Both lists are sorted by position.
    top, bottom = np.triu_indices(len(level), 1)
    top = top[:, None]
    bottom = bottom[:, None]
    left, right = np.triu_indices(len(upright), 1)
    sides = np.array([
        along_level[top, left, right],
        along_level[bottom, left, right],
        along_upright[left, top, bottom],
        along_upright[right, top, bottom],
    ])  # fmt: skip
    # The weakest side counts again, so that three sides of a table do not make a shape.
    scores = sides.sum(axis=0) + 2 * sides.min(axis=0)

    found: list[Outline] = []
    for index in np.argsort(-scores, axis=None)[:400]:
        row, column = np.unravel_index(index, scores.shape)
        lines = [
            level[top[row, 0]],
            upright[right[column]],
            level[bottom[row, 0]],
            upright[left[column]],
        ]
        shape = _enclosed(np.array(lines)).scaled(1 / factor)
        if not shape.could_be_in(photo) or min(shape.size) < 0.15 * min(photo.size):
            continue
        if all(other.distance_to(shape) > 0.08 for other in found):
            found.append(shape)
            yield shape


def _long_lines(pixels: Array) -> tuple[Array, Array]:
    """The longest lines, with the photo's edges: level ones from the top, upright from the left."""
    height, width = pixels.shape[:2]
    segments = _segments(pixels)
    lengths = _lengths(segments)
    # In homogeneous coordinates, the line through two points is their cross product.
    points = np.dstack([segments, np.ones((len(segments), 2))])
    lines = np.cross(points[:, 0], points[:, 1]) / lengths[:, None]
    # Cuts and the picture break an edge into segments. This says which lie on which line.
    distances = np.abs(np.einsum("lk,spk->lsp", lines, points))  # By line, segment and end.
    lies_on = (distances < 2).all(axis=2)

    level = [np.array([0, 1, 0]), np.array([0, 1, -height])]
    upright = [np.array([1, 0, 0]), np.array([1, 0, -width])]
    unused = lengths.copy()
    while unused.any() and min(len(level), len(upright)) < _LINES_EACH_WAY:
        members = lies_on[np.argmax(lies_on @ unused)]
        unused[members] = 0
        joined = segments[members].reshape(-1, 2)
        dx, dy, x, y = cv2.fitLine(joined, cv2.DIST_L2, 0, 0.01, 0.01).ravel()
        line = np.array([-dy, dx, dy * x - dx * y])
        if abs(dx) > abs(dy):
            level.append(line * np.sign(dx))
        else:
            upright.append(line * np.sign(-dy))

    def in_order(lines: list[Array]) -> Array:
        longest = np.array(lines[:_LINES_EACH_WAY], float)
        return longest[np.argsort(-longest @ (width / 2, height / 2, 1))]

    return in_order(level), in_order(upright)


def _segments(pixels: Array) -> Array:
    """The two ends of the longest straight segments, in lightness or in colour."""
    detector = cv2.createLineSegmentDetector()
    found = [np.empty((0, 2, 2), np.float32)]
    for channel in cv2.split(cv2.cvtColor(pixels, cv2.COLOR_RGB2Lab)):
        segments = detector.detect(channel)[0]
        if segments is not None:
            found.append(segments.reshape(-1, 2, 2) + 0.5)
    of_all_channels = np.concatenate(found)
    longest = np.argsort(-_lengths(of_all_channels))[:300]
    return np.asarray(of_all_channels[longest])


def _lengths(segments: Array) -> Array:
    return np.asarray(np.linalg.norm(segments[:, 1] - segments[:, 0], axis=1))


def _edge_maps(pixels: Array) -> tuple[Array, Array]:
    """For each pixel, how much of an edge it is, from 0 to 1, and the angle across that edge."""
    smooth = cv2.GaussianBlur(pixels.astype(np.float32), (0, 0), 0.8)
    across = cv2.Sobel(smooth, -1, 1, 0, ksize=1, scale=0.5)
    down = cv2.Sobel(smooth, -1, 0, 1, ksize=1, scale=0.5)
    # The structure tensor, summed over the three channels.
    xx = (across * across).sum(axis=2)
    yy = (down * down).sum(axis=2)
    xy = (across * down).sum(axis=2)
    contrast = np.hypot(xx - yy, 2 * xy)
    strength = contrast / (contrast + 25)
    direction = np.arctan2(2 * xy, xx - yy) / 2
    return strength, direction


def _support(lines: Array, crossing: Array, strength: Array, direction: Array) -> Array:
    """How good a side each line is, between each two of the lines that cross it.

    The score is its edges minus its gaps. The axes are the line, the crossing line where the
    side starts, and the one where it stops.
    """
    height, width = strength.shape
    reach = width + height
    a, b, c = lines.T[:, :, None]
    # A step along a line: rightwards on a level one, and downwards on an upright one.
    way = np.sign(b - a)
    step_x = way * b
    step_y = -way * a
    steps = np.arange(-reach, reach)
    # At each step, the strongest edge that runs along the line, within a pixel of it.
    met = np.zeros((len(lines), len(steps)))
    for aside in (-1, 0, 1):
        x = np.floor((aside - c) * a + steps * step_x).astype(int)
        y = np.floor((aside - c) * b + steps * step_y).astype(int)
        seen = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        at = (y.clip(0, height - 1), x.clip(0, width - 1))
        aligned = np.abs(np.sin(direction[at] - np.arctan2(b, a))) < 0.2
        met = np.maximum(met, strength[at] * aligned * seen)
    is_photo_edge = (a * b == 0) & np.isin(c, (0, -width, -height))
    met[is_photo_edge[:, 0]] = _PHOTO_EDGE_STRENGTH
    totals = np.cumsum(met - _GAP_COST, axis=1)
    x, y = _crossing(lines[:, None], crossing[None])
    crossed_at = (x * step_x + y * step_y + reach).clip(0, len(steps) - 1)
    so_far = np.take_along_axis(totals, crossed_at.astype(int), axis=1)
    goes_forward = crossed_at[:, None, :] > crossed_at[:, :, None]
    return np.where(goes_forward, so_far[:, None, :] - so_far[:, :, None], -np.inf)


def snap(photo: Image.Image, outline: Outline) -> Outline:
    """Each side moved onto the clearest straight edge near it.

    That may be a frame or a printed margin. They run parallel to the cuts, which is what matters.
    """
    reach = int(SLACK * min(max(outline.size), _SNAP_SIDE)) + 2
    lines = []
    for band, colours in _bands(photo, outline, reach + 1):
        rows = len(colours)
        ends = (_clearest_line(colours.mean(axis=2)) + rows / 2) / rows
        x, y = band.locate(np.array([0.0, 1.0]), ends)
        lines.append(np.cross((x[0], y[0], 1), (x[1], y[1], 1)))
    snapped = _enclosed(np.array(lines))
    return snapped if snapped.could_be_in(photo) else outline


def visible_sides(photo: Image.Image, outline: Outline, grid: Grid | None = None) -> list[bool]:
    """For the left, right, top and bottom, whether that side is a straight change of colour.

    With a `grid` of large pieces, each side is also checked where its knobs would be.
    """
    top, right, bottom, left = (colours for _band, colours in _bands(photo, outline, 9))
    columns = grid.columns if grid else 0
    rows = grid.rows if grid else 0
    return [
        _is_edge(left, rows),
        _is_edge(right, rows),
        _is_edge(top, columns),
        _is_edge(bottom, columns),
    ]


def _is_edge(colours: Array, pieces: int) -> bool:
    """Whether the colour changes all along a band. `pieces` is how many it has, or 0 if unknown.

    A cut has the same colour on both sides. So have the knobs of an unfinished side.
    """
    # The side itself is row 9.
    outside = colours[5:8]
    inside = colours[12]
    further_in = colours[18]
    # A sample that is wholly outside the photo stays NaN, and fails each comparison.
    steps = np.fmax.reduce(np.linalg.norm(outside - inside, axis=-1))
    step = np.median(steps, axis=1)
    steps_in_picture = np.linalg.norm((inside - further_in).mean(axis=1), axis=-1)
    usual = np.median(np.nan_to_num(steps_in_picture))
    is_seen = np.isfinite(step)
    is_clear = step > max(2 * usual, 20)
    if is_seen.mean() < 0.5 or is_clear[is_seen].mean() < 0.75:
        return False
    is_unbroken = steps[is_clear] > 0.35 * step[is_clear, None]
    if is_unbroken.mean() < 0.85:
        return False
    if not pieces:
        return True
    is_gap = steps.ravel() < 0.35 * np.median(step[is_clear])
    broken = 0
    for piece in np.array_split(is_gap, pieces):
        middle = piece[len(piece) // 4 : -len(piece) // 4]
        if middle.mean() > 0.15:
            broken += 1
    return broken < pieces / 2


def _bands(photo: Image.Image, outline: Outline, reach: int) -> Iterator[tuple[Outline, Array]]:
    """A band over each side, clockwise from the top, and its colours by row, stretch and sample.

    The rows run from `reach` pixels outside to `reach` inside. Outside the photo, colours are NaN.
    """
    factor = min(_SNAP_SIDE / max(outline.size), 1)
    small = shrunk(photo, factor).convert("RGBA")
    rows = 2 * reach + 1
    for turn in range(4):
        # Turned so that the side in hand is the top one.
        turned = Outline.of(np.roll(np.array(outline.corners), -turn, axis=0))
        half = rows / 2 / (turned.size[1] * factor)
        band = turned.part(0, -half, 1, half)
        strip = band.scaled(factor).straighten(small, (_STRETCHES * 24, rows))
        samples = np.asarray(strip, float).reshape(rows, _STRETCHES, -1, 4)
        is_in_photo = samples[..., 3:] == 255
        yield band, np.where(is_in_photo, samples[..., :3], np.nan)


def _clearest_line(colours: Array) -> Array:
    """How far below a band's middle an edge starts and ends. Zeros if there is none."""
    contrast = np.nan_to_num(np.sqrt(np.linalg.norm(colours[2:] - colours[:-2], axis=2)))
    if not contrast.any():
        return np.zeros(2)
    reach = len(contrast) // 2
    # Every line from a row at the band's start to a row at its end.
    ends = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1, 1)
    along = (np.arange(_STRETCHES) + 0.5) / _STRETCHES
    rows = np.rint(reach + ends[0] + (ends[1] - ends[0]) * along).astype(int)
    met = np.sort(contrast[rows, np.arange(_STRETCHES)], axis=1)
    # An edge is clear all the way, where a shape in the picture is clear in places.
    clarity = met.mean(axis=1) + met[:, : _STRETCHES // 3].mean(axis=1)
    nearness = 1 - 0.1 * np.square(ends / reach).sum(axis=0)[:, 0]
    best = np.argmax(clarity * nearness)
    if clarity[best] <= 3.2 * np.median(contrast[contrast > 0]):
        return np.zeros(2)
    return np.asarray(ends[:, best, 0], float)


def _crossing(first: Array, second: Array) -> tuple[Array, Array]:
    x, y, scale = np.moveaxis(np.cross(first, second), -1, 0)
    scale = np.where(np.abs(scale) < 1e-9, 1e-9, scale)
    return x / scale, y / scale


def _enclosed(lines: Array) -> Outline:
    """The outline between a top, a right, a bottom and a left line."""
    return Outline.of(np.column_stack(_crossing(np.roll(lines, 1, axis=0), lines)))
