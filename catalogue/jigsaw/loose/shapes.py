"""Reads one outline: where its four corners are, and which sides between them are flat."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations

import cv2
import numpy as np

from catalogue.jigsaw.loose.marks import Kind
from catalogue.jigsaw.loose.surface import Array

# An outline is read at evenly spaced points. Closer ones would only follow the pixels' steps.
_MOST_POINTS = 200
_LEAST_SPACING = 1.5
# For each of four corners or sides, the one that follows it.
_NEXT = [1, 2, 3, 0]
_MOST_CANDIDATES = 14
_SECOND_KNOB_MISFIT = 0.6
# How far a side strays from a straight line, as a share of its length.
_FLAT = 0.075
_KNOB_OR_SOCKET = 0.12


@dataclass(frozen=True)
class Shape:
    """What an outline says of a blob.

    `misfit` is how unlike a jigsaw piece it is. Real pieces score 0.2 to 1.2.
    `oddest_knob` is under 1 if every knob and socket is narrow and near the middle of its side.
    `body` is the area between the four corners, which knobs and sockets do not change.
    """

    misfit: float
    kind: Kind
    oddest_knob: float
    body: float


NO_SHAPE = Shape(np.inf, Kind.UNREAD, np.inf, 0)


def read_shape(contour: Array) -> Shape:
    points = _evenly_spaced(contour)
    size = float(np.sqrt(cv2.contourArea(contour)))
    candidates = _sharpest_turns(points)
    if len(candidates) < 4:
        return NO_SHAPE
    corners, misfit = _best_corners(points, candidates, size)
    sides = []
    for start, end in zip(corners, corners[_NEXT], strict=True):
        steps = np.arange((end - start) % len(points) + 1)
        sides.append(_along_and_across(points[(start + steps) % len(points)]))
    bends = [_bend(side) for side in sides]
    knobbed = [side for side, bend in zip(sides, bends, strict=True) if bend > _KNOB_OR_SOCKET]
    if len(knobbed) < 2:
        return NO_SHAPE
    lengths = np.abs(points[corners[_NEXT]] - points[corners]) / size
    misfit += _excess_bulge(sides, lengths)
    for side in knobbed:
        misfit += _excess_length(side)
        if _has_second_knob(side):
            misfit += _SECOND_KNOB_MISFIT
    oddest_knob = max(_knob_oddness(side) for side in knobbed)
    first, second, third, fourth = points[corners]
    body = _area_between(third - first, fourth - second)
    return Shape(misfit, _kind(bends), oddest_knob, float(body))


def _evenly_spaced(contour: Array) -> Array:
    """The outline as complex numbers, clockwise in the photo, with the pixels' steps smoothed."""
    points = contour[:, 0, 0] + 1j * contour[:, 0, 1]
    if cv2.contourArea(contour, oriented=True) < 0:
        points = points[::-1]
    points = np.concatenate([points[-1:], points, points[:2]])
    points = (points[:-2] + points[1:-1] + points[2:]) / 3
    travelled = np.concatenate([[0], np.cumsum(np.abs(np.diff(points)))])
    count = int(np.clip(travelled[-1] / _LEAST_SPACING, 40, _MOST_POINTS))
    places = np.linspace(0, travelled[-1], count, endpoint=False)
    return np.asarray(np.interp(places, travelled, points))


def _turns(points: Array, reach: int) -> Array:
    """The angle through which the outline turns at each point. Outward corners are positive."""
    index = np.arange(len(points))
    ahead = points[(index + reach) % len(points)] - points
    behind = points - points[index - reach]
    return np.asarray(np.angle(ahead * np.conj(behind)))


def _sharpest_turns(points: Array) -> Array:
    """The indexes of the points that could be corners, in order round the outline."""
    turns = _turns(points, 3)
    neighbours = (np.arange(len(points))[:, None] + np.arange(-3, 4)) % len(points)
    is_local_peak = turns >= turns[neighbours].max(axis=1)
    peaks = np.flatnonzero(is_local_peak & (turns > 0.45))
    sharpest = peaks[np.argsort(-turns[peaks])[:_MOST_CANDIDATES]]
    return np.sort(sharpest)


@cache
def _fours(count: int) -> Array:
    """Every way to choose four of so many candidates, one to a row."""
    return np.array(list(combinations(range(count), 4)))


def _best_corners(points: Array, candidates: Array, size: float) -> tuple[Array, float]:
    """The four candidates that are most like a piece's corners, and how far they fall short."""
    places = points[candidates]
    chords = places[None, :] - places[:, None] + 1e-9
    # A side leaves its corner towards the next one. From the tip of a knob, the outline curls away.
    steps = np.array([3, 6, 9])
    leaving = points[(candidates[:, None] + steps) % len(points)] - places[:, None]
    arriving = places[:, None] - points[candidates[:, None] - steps]
    swerve = np.abs(np.angle(leaving[:, None, :] / chords[..., None])).mean(axis=2)
    swerve += np.abs(np.angle(arriving[None, :, :] / chords[..., None])).mean(axis=2)
    bluntness = np.maximum(1.2 - _turns(points, 3)[candidates], 0)

    fours = _fours(len(candidates))
    following = fours[:, _NEXT]
    sides = chords[fours, following]
    lengths = np.abs(sides)
    skew = np.abs(np.angle(sides[:, _NEXT] / sides) - np.pi / 2)
    area = _area_between(sides[:, 0] + sides[:, 1], sides[:, 1] + sides[:, 2])
    stretch = lengths.max(axis=1) / lengths.min(axis=1)
    # Swerves, skew and bluntness are in radians. The other two count only beyond what is usual.
    misfits = (
        swerve[fours, following].mean(axis=1)
        + skew.mean(axis=1)
        + bluntness[fours].mean(axis=1)
        + 2 * np.maximum(np.abs(np.log(area / size**2 + 1e-9)) - 0.3, 0)
        + 2 * np.maximum(stretch - 1.65, 0)
    )
    best = int(np.argmin(misfits))
    return candidates[fours[best]], float(misfits[best])


def _area_between(diagonal: Array, other_diagonal: Array) -> Array:
    """The area of a quadrilateral, which is half the cross product of its diagonals."""
    return np.asarray(np.abs((np.conj(diagonal) * other_diagonal).imag) / 2)


def _along_and_across(side: Array) -> Array:
    """The side moved and turned so that it runs from 0 to 1."""
    return np.asarray((side - side[0]) / (side[-1] - side[0] + 1e-9))


def _bend(side: Array) -> float:
    """How far the side strays from straight. Its ends are left out, as corners wear round."""
    skipped = len(side) // 10
    middle = side[skipped : len(side) - skipped]
    across = (middle - middle[0]) * np.exp(-1j * np.angle(middle[-1] - middle[0]))
    return float(np.ptp(across.imag))


def _excess_length(side: Array) -> float:
    """A side with one knob or socket is about twice as long as a flat one, and no more."""
    return max(float(np.abs(np.diff(side)).sum()) - 2.5, 0)


def _excess_bulge(sides: list[Array], lengths: Array) -> float:
    """No knob stands out by half of its piece's width. What does is a part of another piece."""
    depths = lengths * [np.abs(side.imag).max() for side in sides]
    return 9 * max(float(depths.max()) - 0.48, 0)


def _has_second_knob(side: Array) -> bool:
    """Two joined pieces make a rectangle too, but with two knobs or sockets on its long sides."""
    gaps = np.diff(np.sort(_deepest(side, 0.7)))
    return bool(gaps.max(initial=0) > 0.25)


def _knob_oddness(side: Array) -> float:
    """Over 1 if the knob or socket is unusually wide, or far from the middle of its side."""
    places = _deepest(side, 0.6)
    width = np.ptp(places)
    off_centre = abs(places.mean() - 0.5)
    return float(max(width / 0.38, off_centre / 0.145))


def _deepest(side: Array, share: float) -> Array:
    """Where along the side it is further from its line than this share of the most."""
    depth = np.abs(side.imag)
    return np.asarray(side.real[depth > share * depth.max()])


def _kind(bends: list[float]) -> Kind:
    if any(_FLAT < bend < _KNOB_OR_SOCKET for bend in bends):
        return Kind.UNREAD
    flat = [index for index, bend in enumerate(bends) if bend <= _FLAT]
    if not flat:
        return Kind.INSIDE
    if len(flat) == 1:
        return Kind.EDGE
    # Two flat sides make a corner unless they are opposite each other.
    if len(flat) == 2 and flat[1] - flat[0] != 2:
        return Kind.CORNER
    return Kind.UNREAD
