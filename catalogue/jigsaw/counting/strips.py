"""Reads the pieces along each side of a puzzle: whether they are flat, and how many they are."""

from collections.abc import Callable
from dataclasses import dataclass
from math import log, sqrt

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from catalogue.jigsaw.counting import heads
from catalogue.jigsaw.counting.outline import Array, Outline, shrunk
from catalogue.jigsaw.grid import Grid

# From columns and rows, which need not be whole, to pixels of the photo.
Locate = Callable[[Array, Array], tuple[Array, Array]]

# How far a strip reaches inside its side and outside it, in pieces.
_DEPTH = 2.4
_BEYOND = 0.4
# Pixels across a piece in a strip's maps.
_PIECE = 30
_OFFSET = round(heads.HEAD_OFFSET * _PIECE)
_RADII = np.geomspace(heads.SMALLEST_HEAD, heads.LARGEST_HEAD, 4) * _PIECE
# The usual z-score of a cut.
_CLEAR_CUT = 1.8
# The standard deviation of the logarithm of a piece's width.
_WIDTH_SPREAD = 0.12
# The evidence at which cuts are taken to run on across a side.
_RUNNING_ON = 3
# Odds of being flat that are enough to back up a visible edge.
FLAT = 1
# Odds below this speak against a visible edge.
MAYBE_FLAT = -1.5
# A larger puzzle may have a border that the box does not count. A photo that crops it off would
# then have the box's very count.
_MOST_SETTLED_BY_BOX = 140


@dataclass(frozen=True)
class Division:
    """One way to divide a side into pieces: its log odds, and the places of the cuts and ends."""

    odds: float
    places: list[int]


@dataclass(frozen=True)
class Strip:
    """The pieces along one side, turned so that the side is at the top."""

    # Maps of upright lines, and of how clearly a knob's head is near.
    upright: Array
    near_head: Array
    # For each place along the side, whether the photo reaches far enough to show a knob there.
    is_seen: NDArray[np.bool_]
    # For each place along the side, how much of an upright line there is just outside it.
    beyond: Array
    # Whether the photo shows enough outside the side to see if cuts run on there.
    has_margin: bool

    def divisions(self) -> dict[int, Division]:
        """The likeliest cuts, for each number of pieces near the one that the strip was made for.

        Pieces differ in width, so each cut is placed by itself, by dynamic programming.
        """
        length = len(self.is_seen)
        about = length // _PIECE
        # A cut is straight above its knob and below it.
        stretches = cv2.blur(self.upright, (2, 8))
        cuts = stretches[5:8].max(axis=0) + 0.5 * stretches[22:26].max(axis=0)
        cut_odds = np.append(_CLEAR_CUT * (heads.z_scores(cuts, cuts) - _CLEAR_CUT / 2), 0)
        widths = np.arange(_PIECE // 2, _PIECE * 3 // 2 + 1)
        width_odds = -0.5 * (np.log(widths / _PIECE) / _WIDTH_SPREAD) ** 2
        starts = np.arange(length + 1)[:, None] - widths

        # By place: the odds of the best run of pieces that ends there, and its last piece's width.
        odds = np.full(length + 1, -np.inf)
        odds[0] = 0
        last_widths = []
        found = {}
        for pieces in range(1, about + 3):
            options = np.where(starts >= 0, odds[starts], -np.inf) + width_odds
            odds = options.max(axis=1) + cut_odds
            last_widths.append(widths[options.argmax(axis=1)])
            if pieces >= max(about - 2, 2):
                places = [length]
                for width_at in reversed(last_widths):
                    places.insert(0, max(places[0] - width_at[places[0]], 0))
                # Widths were compared with `about` even pieces, which must not favour that number.
                handicap = 0.5 * pieces * (log(pieces / about) / _WIDTH_SPREAD) ** 2
                found[pieces] = Division(float(odds[-1]) + handicap, places)
        return found

    def flatness(self, division: Division | None = None) -> float:
        """The log odds that no knob comes in from the side. Pieces are even unless divided.

        Where a puzzle goes on, about every other piece has a knob of its neighbour's in it.
        """
        places = self._places(division)
        middles = (places[:-1] + places[1:]) // 2
        middles = middles[self.is_seen[middles]]
        if len(middles) == 0:
            return 0
        # Where a head would be: from the side itself, then from the next cuts inwards.
        depths = [_OFFSET, _PIECE - _OFFSET, _PIECE + _OFFSET, 2 * _PIECE - _OFFSET]
        found = self.near_head[np.ix_(depths, middles)]
        outer, *inner = heads.z_scores(found, self.near_head[::3, ::3])
        # What a knob scores here. Half of the inner places have one, and the others average 0.
        # The outer pieces must show their share, or a strip of bare table would pass for flat.
        knob = float(np.clip(2 * min(np.mean(inner), np.mean(inner[:2])), 0, 2.2))
        knob_likelihoods = np.exp(knob * (outer - knob / 2))
        return float(-np.log(0.5 + 0.5 * knob_likelihoods).sum())

    def cuts_run_on(self, division: Division | None = None) -> bool:
        """Whether the cuts are seen to run on across the side.

        They do across a printed margin, which can be as straight as an edge, and lie on a cut.
        """
        near = cv2.dilate(self.beyond[None], np.ones((1, 5), np.uint8))[0]
        scores = heads.z_scores(near[self._places(division)[1:-1]], near)
        return self.has_margin and float(scores.sum()) / sqrt(len(scores)) >= _RUNNING_ON

    def _places(self, division: Division | None) -> NDArray[np.int_]:
        if division:
            return np.array(division.places)
        return np.arange(0, len(self.is_seen) + 1, _PIECE)


def look_flat(strips: list[Strip]) -> bool:
    """For sides too short to tell one by one: none shows knobs, and together they seem flat."""
    flatness = [strip.flatness() for strip in strips]
    return min(flatness) >= MAYBE_FLAT and sum(flatness) >= 2 * FLAT


def is_settled_by_box(grid: Grid, strips: list[Strip]) -> bool:
    """For a grid with the box's very count, whether that makes up for sides with no visible edge.

    A side of a few pieces can never be clearly flat, but a cropped puzzle would have another count.
    """
    flatness = [strip.flatness() for strip in strips]
    return grid.pieces <= _MOST_SETTLED_BY_BOX and min(flatness) > 0 and sum(flatness) > 3


def evenly(outline: Outline, grid: Grid) -> Locate:
    """For pieces of one size that fill the outline."""

    def locate(column: Array, row: Array) -> tuple[Array, Array]:
        return outline.locate(column / grid.columns, row / grid.rows)

    return locate


def strips_of(photo: Image.Image, grid: Grid, locate: Locate) -> list[Strip]:
    """Left, right, top and bottom."""
    # The top left, top right and bottom left corners give the size of a piece in the photo.
    x, y = locate(np.array([0.0, grid.columns, 0]), np.array([0.0, 0, grid.rows]))
    width, height = np.hypot(x[1:] - x[0], y[1:] - y[0])
    piece = sqrt(width * height / grid.pieces)
    # Thin cuts are found at up to four times the size of the maps.
    shrink = int(np.clip(round(piece / _PIECE), 1, 4))
    steps = _PIECE * shrink
    factor = min(steps / piece, 1)
    grey = np.asarray(shrunk(photo.convert("L"), factor))

    def places(pieces: float) -> Array:
        return (np.arange(round(pieces * steps), dtype=np.float32) + 0.5) / steps

    depth = places(_BEYOND + _DEPTH)[:, None] - _BEYOND
    down = places(grid.rows)[None]
    across = places(grid.columns)[None]
    left = (depth, down)
    right = (grid.columns - depth, down)
    top = (across, depth)
    bottom = (across, grid.rows - depth)
    found = []
    for column, row in (left, right, top, bottom):
        x, y = locate(column, row)
        x = np.asarray(x * factor - 0.5, np.float32)
        y = np.asarray(y * factor - 0.5, np.float32)
        found.append(_strip(grey, x, y, shrink))
    return found


def _strip(grey: Array, x: Array, y: Array, shrink: int) -> Strip:
    remapped = cv2.remap(grey, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    pixels = np.asarray(remapped, np.float32)
    side = round(_BEYOND * _PIECE) * shrink
    upright, diagonal = heads.line_maps(pixels[side:], shrink)
    circles = np.max([heads.circles(upright, diagonal, radius) for radius in _RADII], axis=0)
    is_seen = (x > -1) & (x < grey.shape[1]) & (y > -1) & (y < grey.shape[0])
    # The last tenth of a piece is left out, since the side may be that far from its place.
    beyond, _diagonal = heads.line_maps(pixels[: side * 3 // 4], shrink)
    return Strip(
        upright=upright,
        near_head=heads.best_nearby(circles, _PIECE),
        is_seen=is_seen[side + _OFFSET * shrink // 2, ::shrink],
        beyond=beyond.mean(axis=0),
        has_margin=bool(is_seen[side * 2 // 3].mean() > 0.5),
    )
