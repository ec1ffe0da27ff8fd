"""A puzzle's four corners in a photo: straightening by them, finding them, and refining them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

Array = NDArray[np.floating]
Point = tuple[float, float]

# How far from the truth a given corner may be, as a share of the longer side.
SLACK = 0.03

_UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
_SNAP_SIDE = 640
_SEGMENTS = 16
_SEARCH_SIDE = 360
_LINES_PER_SIDE = 9


@dataclass(frozen=True)
class Outline:
    """Corners in pixels, from the top left, clockwise. Inside, x and y both run from 0 to 1."""

    corners: tuple[Point, ...]

    @classmethod
    def of(cls, points: Array) -> "Outline":
        return cls(tuple((float(x), float(y)) for x, y in points))

    @classmethod
    def around(cls, photo: Image.Image) -> "Outline":
        return cls.of(_UNIT_SQUARE * photo.size)

    @property
    def is_clockwise(self) -> bool:
        """Whether every corner turns right, so that no two sides cross."""
        x, y = self._sides.T
        return bool((x * np.roll(y, -1) - y * np.roll(x, -1) > 0).all())

    @property
    def size(self) -> tuple[float, float]:
        top, right, bottom, left = np.hypot(*self._sides.T).tolist()
        return (top + bottom) / 2, (left + right) / 2

    def could_be_in(self, photo: Image.Image) -> bool:
        """Whether the corners are clockwise, apart, and in or near the photo."""
        if not (np.abs(np.divide(self.corners, photo.size) - 0.5) <= 1).all():
            return False
        return self.is_clockwise and min(np.hypot(*self._sides.T)) >= 1

    def sides_of(self, other: "Outline") -> tuple[float, ...]:
        """Where another outline's left, top, right and bottom fall in this one, at mid-length."""
        middles = other.locate(np.array([0, 0.5, 1, 0.5]), np.array([0.5, 0, 0.5, 1]))
        x, y, depth = np.linalg.solve(self.homography, [*middles, np.ones(4)])
        return tuple((np.array([x[0], y[1], x[2], y[3]]) / depth).tolist())

    def scaled(self, factor: float) -> "Outline":
        return Outline.of(np.array(self.corners) * factor)

    def locate(self, x: Array, y: Array) -> tuple[Array, Array]:
        """Where points of the straightened puzzle lie in the photo."""
        across, down, depth = (a * x + b * y + c for a, b, c in self.homography.tolist())
        depth = np.maximum(depth, 1e-3)
        return across / depth, down / depth

    def part(self, left: float, top: float, right: float, bottom: float) -> "Outline":
        x, y = np.array([left, right, right, left]), np.array([top, top, bottom, bottom])
        return Outline.of(np.column_stack(self.locate(x, y)))

    def straighten(self, photo: Image.Image, size: tuple[int, int]) -> Image.Image:
        """What is inside, as a rectangle. It is not smoothed, so shrink a large photo first."""
        matrix = (self.homography / (*size, 1)).ravel()[:8].tolist()
        return photo.transform(size, Image.Transform.PERSPECTIVE, matrix, Image.Resampling.BILINEAR)

    @cached_property
    def homography(self) -> Array:
        equations = []
        for (x, y), (u, v) in zip(_UNIT_SQUARE, self.corners, strict=True):
            equations += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
        return np.append(np.linalg.solve(equations, np.ravel(self.corners)), 1).reshape(3, 3)

    @property
    def _sides(self) -> Array:
        return np.roll(np.array(self.corners), -1, axis=0) - self.corners


def shrunk(photo: Image.Image, factor: float) -> Image.Image:
    if factor >= 1:
        return photo
    width, height = (max(round(side * factor), 1) for side in photo.size)
    return photo.resize((width, height), Image.Resampling.HAMMING)


def snap(photo: Image.Image, outline: Outline) -> Outline:
    """Each side moved onto the clearest straight edge near it.

    That may be a frame or a printed margin. They run parallel to the cuts, which is what matters.
    """
    factor = min(_SNAP_SIDE / max(outline.size), 1)
    small = shrunk(photo, factor).convert("RGBA")
    reach = int(SLACK * max(outline.size) * factor) + 2
    lines = []
    for turn in range(4):
        turned = Outline.of(np.roll(np.array(outline.corners), -turn, axis=0) * factor)
        step = 1 / turned.size[1]
        band = turned.part(0, -(reach + 1.5) * step, 1, (reach + 1.5) * step)
        strip = np.asarray(band.straighten(small, (_SEGMENTS * 24, 2 * reach + 3)), np.float32)
        x, y = turned.locate(np.array([0.0, 1.0]), _clearest_line(strip) * step)
        lines.append(np.cross((x[0], y[0], 1), (x[1], y[1], 1)))
    snapped = _enclosed(np.array(lines)).scaled(1 / factor)
    return snapped if snapped.is_clockwise else outline


def _clearest_line(strip: Array) -> Array:
    """How far below a strip's middle an edge starts and ends. Zeros if there is none."""
    means = strip.reshape(len(strip), _SEGMENTS, -1, 4).mean(axis=2)
    colours, seen = means[..., :3], means[..., 3] == 255
    contrast = np.sqrt(np.linalg.norm(colours[2:] - colours[:-2], axis=2)) * seen[2:] * seen[:-2]
    if not contrast.any():
        return np.zeros(2)
    reach = len(contrast) // 2
    ends = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1, 1)
    along = (np.arange(_SEGMENTS) + 0.5) / _SEGMENTS
    rows = np.rint(reach + ends[0] + (ends[1] - ends[0]) * along).astype(int)
    met = np.sort(contrast[rows, np.arange(_SEGMENTS)], axis=1)
    # An edge is clear all the way, where a shape in the picture is clear in places.
    clarity = met.mean(axis=1) + met[:, : _SEGMENTS // 3].mean(axis=1)
    best = np.argmax(clarity * (1 - 0.1 * np.square(ends / reach).sum(axis=0)[:, 0]))
    return ends[:, best, 0] * float(clarity[best] > 3.2 * np.median(contrast[contrast > 0]))


def rectangles(photo: Image.Image) -> Iterator[Outline]:
    """The four-sided shapes with the longest unbroken edges, clearest first. None share a side."""
    factor = min(_SEARCH_SIDE / max(photo.size), 1)
    small = shrunk(photo, factor).filter(ImageFilter.GaussianBlur(0.8))
    strength, direction = _edges(np.asarray(small, np.float32))
    top, right, bottom, left = _long_lines(strength, direction)
    picks = np.indices([len(side) for side in (top, right, bottom, left)]).reshape(4, -1)
    support = np.zeros(picks.shape[1])
    sides = (top, right, bottom, left)
    for turn, lines in enumerate(sides):
        before, after = (turn - 1) % 4, (turn + 1) % 4
        table = _support(lines, sides[before], sides[after], strength, direction)
        support += table[picks[turn], picks[before], picks[after]]
    while support.max() > 0:
        pick = picks[:, support.argmax()]
        shape = _enclosed(np.array([side[i] for side, i in zip(sides, pick, strict=True)]))
        if shape.is_clockwise and min(shape.size) > 0.2 * min(small.size):
            yield shape.scaled(1 / factor)
            support[(picks == pick[:, None]).any(axis=0)] = 0
        else:
            support[(picks == pick[:, None]).sum(axis=0) >= 3] = 0


def _edges(pixels: Array) -> tuple[Array, Array]:
    """For each pixel, how much of an edge it is, from 0 to 1, and the angle across that edge."""
    down, across = np.gradient(pixels, axis=(0, 1))
    xx, yy, xy = (across**2).sum(axis=2), (down**2).sum(axis=2), (across * down).sum(axis=2)
    contrast = np.sqrt(np.hypot(xx - yy, 2 * xy))
    return contrast**2 / (contrast**2 + 25), np.arctan2(2 * xy, xx - yy) / 2


def _long_lines(strength: Array, direction: Array) -> list[Array]:
    """Lines (a, b, c), where ax + by + c = 0, that may be the top, right, bottom and left."""
    height, width = strength.shape
    y, x = np.nonzero(strength > 0.2)
    weights, facing = strength[y, x], np.rint(np.degrees(direction[y, x]) * 2).astype(int)
    radius = int(np.hypot(width, height) / 2) + 2
    # Half-degree steps, all the way round. A pixel votes near its own direction only.
    votes = np.zeros(720 * radius)
    for nudge in range(-8, 9):
        angle = (facing + nudge) * (np.pi / 360)
        distance = (x + 0.5 - width / 2) * np.cos(angle) + (y + 0.5 - height / 2) * np.sin(angle)
        step = (facing + nudge + 360 * (distance < 0)) % 720
        votes += np.bincount(step * radius + np.abs(distance).astype(int), weights, len(votes))
    table = votes.reshape(720, radius)
    sides = []
    for outward in (540, 0, 180, 360):
        steps = np.arange(outward - 90, outward + 90)
        near, lines = table[steps % 720], []
        near[:, : min(width, height) // 12] = 0
        for _ in range(_LINES_PER_SIDE):
            row, far = divmod(int(near.argmax()), radius)
            near[max(row - 6, 0) : row + 7, max(far - 4, 0) : far + 5] = -1
            a, b = np.cos(steps[row] * np.pi / 360), np.sin(steps[row] * np.pi / 360)
            lines.append((a, b, -(far + 0.5) - a * width / 2 - b * height / 2))
        # The puzzle may run to the photo's own edge.
        a, b = np.rint([np.cos(outward * np.pi / 360), np.sin(outward * np.pi / 360)])
        sides.append(np.array([*lines, (a, b, -max(a, 0) * width - max(b, 0) * height)]))
    return sides


def _support(lines: Array, before: Array, after: Array, strength: Array, direction: Array) -> Array:
    """Each line's length of edge less its length of gap, between any two lines that cross it."""
    height, width = strength.shape
    reach = width + height
    a, b, c = lines.T[:, :, None]
    along = np.arange(-reach, reach)
    met = np.zeros((len(lines), 2 * reach))
    for aside in (-1, 0, 1):
        x = np.floor((aside - c) * a - along * b).astype(int)
        y = np.floor((aside - c) * b + along * a).astype(int)
        seen = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        at = y.clip(0, height - 1), x.clip(0, width - 1)
        aligned = np.abs(np.sin(direction[at] - np.arctan2(b, a))) < 0.2
        met = np.maximum(met, strength[at] * aligned * seen)
    met[-1] = 0.5
    total = np.cumsum(met - 0.45, axis=1)

    def up_to(others: Array) -> Array:
        x, y = _crossing(lines[:, None], others[None])
        return np.take_along_axis(
            total, (y * a - x * b + reach).clip(0, 2 * reach - 1).astype(int), 1
        )

    return up_to(after)[:, None, :] - up_to(before)[:, :, None]


def _crossing(first: Array, second: Array) -> tuple[Array, Array]:
    x, y, scale = np.moveaxis(np.cross(first, second), -1, 0)
    scale = np.where(np.abs(scale) < 1e-9, 1e-9, scale)
    return x / scale, y / scale


def _enclosed(lines: Array) -> Outline:
    return Outline.of(np.column_stack(_crossing(np.roll(lines, 1, axis=0), lines)))
