"""Four corners in a photo, and the perspective that turns them into a rectangle."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Array = NDArray[np.floating]
Point = tuple[float, float]

# How far a corner that the user placed may be from the real one, as a share of the longer side.
SLACK = 0.03

_UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)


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
        turns = x * np.roll(y, -1) - y * np.roll(x, -1)
        return bool((turns > 0).all())

    @property
    def size(self) -> tuple[float, float]:
        top, right, bottom, left = self._side_lengths.tolist()
        return (top + bottom) / 2, (left + right) / 2

    def could_be_in(self, photo: Image.Image) -> bool:
        """Whether the corners are clockwise, apart, and in or near the photo."""
        from_centre = np.abs(np.divide(self.corners, photo.size) - 0.5)
        if not (from_centre <= 1).all():
            return False
        return self.is_clockwise and min(self._side_lengths) >= 1

    def sides_of(self, other: "Outline") -> tuple[float, ...]:
        """Where another outline's left, top, right and bottom fall in this one, at mid-length."""
        middles = other.locate(np.array([0, 0.5, 1, 0.5]), np.array([0.5, 0, 0.5, 1]))
        x, y, depth = np.linalg.solve(self.homography, [*middles, np.ones(4)])
        sides = np.array([x[0], y[1], x[2], y[3]]) / depth
        return tuple(sides.tolist())

    def distance_to(self, other: "Outline") -> float:
        """How far the farthest of another outline's sides is, as a share of the longer side."""
        width, height = self.size
        shares = np.subtract(self.sides_of(other), (0, 0, 1, 1))
        pixels = shares * (width, height, width, height)
        return float(np.abs(pixels).max() / max(width, height))

    def turned(self) -> "Outline":
        """The same corners, so that what is inside straightens a quarter turn clockwise."""
        return Outline((self.corners[-1], *self.corners[:-1]))

    def scaled(self, factor: float) -> "Outline":
        return Outline.of(np.array(self.corners) * factor)

    def locate(self, x: Array, y: Array) -> tuple[Array, Array]:
        """Where points of the straightened puzzle lie in the photo."""
        across, down, depth = (a * x + b * y + c for a, b, c in self.homography.tolist())
        depth = np.maximum(depth, 1e-3)
        return across / depth, down / depth

    def part(self, left: float, top: float, right: float, bottom: float) -> "Outline":
        """The outline of a rectangle of the straightened puzzle. It may reach outside this one."""
        x = np.array([left, right, right, left])
        y = np.array([top, top, bottom, bottom])
        return Outline.of(np.column_stack(self.locate(x, y)))

    def grown(self, x: float, y: float) -> "Outline":
        """With a margin all round, in shares of the width and the height. Negative is inwards."""
        return self.part(-x, -y, 1 + x, 1 + y)

    def straighten(self, photo: Image.Image, size: tuple[int, int]) -> Image.Image:
        """What is inside, as a rectangle. It is not smoothed, so shrink a large photo first."""
        import cv2

        # An outline's coordinates start at the corner of a pixel, and OpenCV's at its centre.
        from_centres = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])
        matrix = np.linalg.inv(from_centres) @ (self.homography / (*size, 1)) @ from_centres
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return Image.fromarray(cv2.warpPerspective(np.asarray(photo), matrix, size, flags=flags))

    @cached_property
    def homography(self) -> Array:
        import cv2  # On first use: it is large, and most requests count no photo.

        corners = np.array(self.corners, np.float32)
        return np.asarray(cv2.getPerspectiveTransform(_UNIT_SQUARE, corners), float)

    @property
    def _sides(self) -> Array:
        """The vector from each corner to the next."""
        return np.roll(np.array(self.corners), -1, axis=0) - self.corners

    @property
    def _side_lengths(self) -> Array:
        x, y = self._sides.T
        return np.asarray(np.hypot(x, y))


def shrunk(photo: Image.Image, factor: float) -> Image.Image:
    if factor >= 1:
        return photo
    width = max(round(photo.width * factor), 1)
    height = max(round(photo.height * factor), 1)
    return photo.resize((width, height), Image.Resampling.HAMMING)
