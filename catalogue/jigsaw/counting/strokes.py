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
        """Maps the photo with the outline reduced to at most `longer_side` pixels."""
        factor = min(longer_side / max(outline.size), 1)
        # These are the maps' sizes. The picture that they are made from is twice as large.
        width = BLOCKS * ceil(outline.size[0] * factor / 2 / BLOCKS)
        height = BLOCKS * ceil(outline.size[1] * factor / 2 / BLOCKS)
        margin = round(MARGIN * max(width, height))
        around = outline.scaled(factor).grown(margin / width, margin / height)
        size = (2 * (width + 2 * margin), 2 * (height + 2 * margin))
        # Pure black is kept for what lies outside the photo.
        grey = shrunk(photo.convert("L"), factor).point(lambda level: max(level, 1))
        pixels = np.asarray(around.straighten(grey, size), np.float32)
        is_outside = pixels[::2, ::2] == 0
        seen = blurred(is_outside.astype(np.float32), 1) < 0.01
        ridges = np.stack([_ridges(pixels), _ridges(pixels.T).T]) * seen
        # Measured against their surroundings, so that calm and busy parts weigh alike.
        usual = blurred(ridges.mean(axis=0), _NEIGHBOURHOOD)
        maps = np.minimum((ridges - usual) / (usual + 0.5), 1) * seen
        return cls(outline, maps, margin)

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
        # A point beyond the margin reads the first pixel, and is then set to zero.
        flat_index = (row * columns + column) * known
        found = self.maps.reshape(2, -1).take(flat_index, axis=1)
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
