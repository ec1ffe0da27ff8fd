"""Maps the thin lines of a straightened photo, whatever its colours."""

from dataclasses import dataclass
from math import ceil

import cv2
import numpy as np
from PIL import Image

from catalogue.jigsaw.counting.outline import Array, Outline, shrunk

# How far to look beyond an outline, as a share of its longer side.
MARGIN = 0.1
# The inside divides evenly into this many blocks each way, to which a lattice is fitted.
BLOCKS = 10
_NEIGHBOURHOOD = 5


@dataclass(frozen=True)
class Strokes:
    """How much each spot in and around an outline looks like a thin line: upright, then level."""

    outline: Outline
    maps: Array
    margin: int

    @classmethod
    def of(cls, photo: Image.Image, outline: Outline, longer_side: float) -> "Strokes":
        factor = min(longer_side / max(outline.size), 1)
        width, height = (BLOCKS * ceil(side * factor / 2 / BLOCKS) for side in outline.size)
        margin = round(MARGIN * max(width, height))
        x, y = margin / width, margin / height
        around = outline.scaled(factor).part(-x, -y, 1 + x, 1 + y)
        size = 2 * (width + 2 * margin), 2 * (height + 2 * margin)
        # Pure black is kept for what lies outside the photo.
        grey = shrunk(photo.convert("L"), factor).point(lambda level: max(level, 1))
        pixels = np.asarray(around.straighten(grey, size), np.float32)
        seen = blurred((pixels[::2, ::2] == 0).astype(np.float32), 1) < 0.01
        ridges = np.stack([_ridges(pixels), _ridges(pixels.T).T]) * seen
        # Measured against their surroundings, so that calm and busy parts weigh alike.
        usual = blurred(ridges.mean(axis=0), _NEIGHBOURHOOD)
        return cls(outline, np.minimum((ridges - usual) / (usual + 0.5), 1) * seen, margin)

    @property
    def inside(self) -> Array:
        return self.maps[:, self.margin : -self.margin, self.margin : -self.margin]

    def at(self, x: Array, y: Array) -> Array:
        """Both maps at points of the outline, and zero beyond the margin."""
        _, height, width = self.inside.shape
        column = np.floor(x * width + self.margin).astype(np.int32)
        row = np.floor(y * height + self.margin).astype(np.int32)
        _, rows, columns = self.maps.shape
        known = (column >= 0) & (column < columns) & (row >= 0) & (row < rows)
        found = self.maps.reshape(2, -1).take((row * columns + column) * known, axis=1)
        return np.asarray(found * known)


def _ridges(pixels: Array) -> Array:
    """The second difference across, after smoothing along, at half the size."""
    across = np.array([-1, 2, -1], np.float32)
    along = np.full(3, 1 / 3, np.float32)
    bends = np.abs(cv2.sepFilter2D(pixels, -1, across, along, borderType=cv2.BORDER_REPLICATE))
    return np.asarray(cv2.resize(bends, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))


def blurred(values: Array, radius: int) -> Array:
    side = 2 * radius + 1
    return np.asarray(cv2.blur(values, (side, side), borderType=cv2.BORDER_REPLICATE))
