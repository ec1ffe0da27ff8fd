"""Counts a puzzle of a few large pieces, such as a child's.

A dozen pieces are too few to show in a spectrum, and their knobs differ too much to average. But
they allow only a few dozen grids, so each is tried: between every two of its crossings there must
be the round head of a knob, on one side or the other, and a straight cut at both ends.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from math import ceil, log, sqrt

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from catalogue.jigsaw.counting import heads
from catalogue.jigsaw.counting.edges import visible_sides
from catalogue.jigsaw.counting.outline import Array, Outline, shrunk
from catalogue.jigsaw.counting.results import Count, Doubt, Guess
from catalogue.jigsaw.counting.strips import FLAT, evenly, is_settled_by_box, look_flat, strips_of
from catalogue.jigsaw.grid import Grid

MOST_PIECES = 70
_FEWEST_PIECES = 6
# In standard errors. The best of these grids reaches about 4 in a picture with no cuts.
_SURE = 6.5
_SURE_WITH_BOX = 5.5
_WORTH_A_GUESS = 4.5
# Of the knobs alone, since tiles have straight cuts too.
_SURE_KNOBS = 3
_LEAST_KNOBS = 2
# Pixels along the longer side, when lines are found. Their maps are then `_SHRINK` times smaller.
_SIDE = 1200
_SHRINK = 4
_SMALLEST_MAP = 40
_HEAD_RADII = 3 * 1.16 ** np.arange(13)
# The widths tried for the rim of a tray, as shares of the longer side.
_RIMS = (0.025, 0.05, 0.075)


@dataclass(frozen=True)
class Fit:
    """How well a grid fits. `knobs` and `cuts` are in standard errors above chance."""

    grid: Grid
    knobs: float
    cuts: float
    # Where the pieces are: the outline that was tried, less any rim.
    outline: Outline

    @property
    def evidence(self) -> float:
        return (self.knobs + self.cuts) / sqrt(2)


def count_by_large_pieces(
    photo: Image.Image, outline: Outline, box_pieces: int | None
) -> Count | None:
    """The count, if a puzzle of a few large pieces fills this outline, or a tray that does."""
    fits = _fits(photo, outline)
    if not fits:
        return None
    best = fits[0]
    rival = max((fit.evidence for fit in fits if fit.grid != best.grid), default=0)
    if best.evidence < _WORTH_A_GUESS or best.knobs < _LEAST_KNOBS:
        return None
    as_on_box = best.grid.pieces == box_pieces
    needed = _SURE_WITH_BOX if as_on_box else _SURE
    doubt = None
    if best.evidence < needed or best.knobs < _SURE_KNOBS or rival > 0.7 * best.evidence:
        doubt = Doubt.FAINT
    elif not _ends_at(photo, outline, best, as_on_box):
        doubt = Doubt.SIDES
    return Count(best.outline, (Guess(best.grid, best.outline),), doubt, best.evidence)


def _ends_at(photo: Image.Image, outline: Outline, fit: Fit, as_on_box: bool) -> bool:
    """Whether the puzzle is seen to end at this outline, on all four sides."""
    strips = strips_of(photo, fit.grid, evenly(fit.outline, fit.grid))
    if as_on_box and is_settled_by_box(fit.grid, strips):
        return True
    if not look_flat(strips):
        return False
    # What looks like a rim may be the start of more pieces.
    has_rim = fit.outline != outline
    if has_rim and any(strip.flatness() < FLAT or strip.cuts_run_on() for strip in strips):
        return False
    return all(visible_sides(photo, outline, fit.grid))


def _fits(photo: Image.Image, outline: Outline) -> list[Fit]:
    """Every grid of nearly square pieces that could fill this outline, the best first."""
    upright, diagonal = heads.line_maps(_straightened_grey(photo, outline), _SHRINK)
    circles = [heads.circles(upright, diagonal, radius) for radius in _HEAD_RADII]
    rim_shares = [0.0]
    if sum(visible_sides(photo, outline)) >= 3:
        rim_shares += _RIMS
    height, width = upright.shape
    found = []
    for share in rim_shares:
        rim = round(share * max(width, height))
        inner_width = width - 2 * rim
        inner_height = height - 2 * rim
        inside = np.s_[rim : height - rim, rim : width - rim]
        inner_circles = [circle_map[inside] for circle_map in circles]
        inner_outline = outline
        if rim:
            inner_outline = outline.grown(-rim / width, -rim / height)
        for grid in _grids(inner_width, inner_height):
            # A wider rim could be a line of pieces that a frame hides in part.
            if rim < 0.4 * inner_width / grid.columns:
                found.append(_fit(grid, inner_outline, upright[inside], inner_circles))
    return sorted(found, key=lambda fit: -fit.evidence)


def _straightened_grey(photo: Image.Image, outline: Outline) -> Array:
    """What is in the outline, about `_SIDE` pixels long. Its sides are multiples of `_SHRINK`."""
    zoom = _SIDE / max(outline.size)
    width, height = outline.size
    size = (_SHRINK * ceil(width * zoom / _SHRINK), _SHRINK * ceil(height * zoom / _SHRINK))
    factor = min(zoom, 1)
    grey = shrunk(photo.convert("L"), factor)
    return np.asarray(outline.scaled(factor).straighten(grey, size))


def _grids(width: int, height: int) -> Iterator[Grid]:
    if min(width, height) < _SMALLEST_MAP:
        return
    for columns, rows in product(range(2, 11), repeat=2):
        piece_shape = (width / columns) / (height / rows)
        if _FEWEST_PIECES <= columns * rows <= MOST_PIECES and abs(log(piece_shape)) < 0.45:
            yield Grid(columns, rows)


def _fit(grid: Grid, outline: Outline, upright: Array, circles: list[Array]) -> Fit:
    """`circles` has a map for each of `_HEAD_RADII`."""
    piece = sqrt(upright.size / grid.pieces)
    # The maps for the radii that a head can have on a piece of this size, and at least one.
    first = int(np.searchsorted(_HEAD_RADII, heads.SMALLEST_HEAD * piece))
    first = min(first, len(circles) - 1)
    last = int(np.searchsorted(_HEAD_RADII, heads.LARGEST_HEAD * piece))
    last = max(last, first + 1)
    near_head = heads.best_nearby(np.max(circles[first:last], axis=0), piece)
    # The cuts between rows are those between columns, with the picture turned.
    knobs = np.append(_knobs(grid, near_head, piece), _knobs(grid.turned(), near_head.T, piece))
    cuts = np.append(_cuts(grid, upright, piece), _cuts(grid.turned(), -upright.T, piece))
    standard_error = sqrt(knobs.size)
    return Fit(
        grid, float(knobs.sum()) / standard_error, float(cuts.sum()) / standard_error, outline
    )


def _knobs(grid: Grid, near_head: Array, piece: float) -> Array:
    """For each cut between two columns in a row, how clearly a head lies on its left or right."""
    x, y = _middles_of_cuts(grid, near_head.shape)
    offset = max(int(heads.HEAD_OFFSET * piece), 1)
    either_side = np.maximum(near_head[:, : -2 * offset], near_head[:, 2 * offset :])
    return heads.z_scores(either_side[y, x - offset], either_side[::3, ::3])


def _cuts(grid: Grid, upright: Array, piece: float) -> Array:
    """For each cut between two columns in a row, how clearly it shows above and below its knob."""
    x, y = _middles_of_cuts(grid, upright.shape)
    row_height = len(upright) / grid.rows
    stretches = cv2.blur(upright, (2, heads.odd(row_height / 4)))
    near_stretch = cv2.dilate(stretches, np.ones((1, heads.odd(heads.LEEWAY * piece)), np.uint8))
    apart = max(int(row_height / 3), 1)
    both_ends = near_stretch[: -2 * apart] + near_stretch[2 * apart :]
    return heads.z_scores(both_ends[y - apart, x], both_ends[::3, ::3])


def _middles_of_cuts(grid: Grid, shape: tuple[int, ...]) -> tuple[NDArray[np.int_], ...]:
    """The x and the y of the middle of each cut between two columns in a row."""
    height, width = shape
    x = np.arange(1, grid.columns) * width / grid.columns
    y = (np.arange(grid.rows) + 0.5) * height / grid.rows
    return tuple(np.meshgrid(x.astype(int), y.astype(int)))
