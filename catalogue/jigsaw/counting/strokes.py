"""Maps the thin lines of a straightened photo, whatever its colours."""

from dataclasses import dataclass
from math import ceil

import numpy as np
from PIL import Image

from catalogue.jigsaw.counting.corners import Array, Outline, shrunk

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
    padded = np.pad(pixels, 1, mode="edge")
    smooth = padded[:-2] + padded[1:-1] + padded[2:]
    bends = np.abs(2 * smooth[:, 1:-1] - smooth[:, :-2] - smooth[:, 2:])
    pairs = bends[::2] + bends[1::2]
    return np.asarray(pairs[:, ::2] + pairs[:, 1::2]) / 12


def blurred(values: Array, radius: int) -> Array:
    for _ in range(2):
        sums = np.cumsum(np.pad(values, ((0, 0), (radius + 1, radius)), mode="edge"), axis=1)
        values = (sums[:, 2 * radius + 1 :] - sums[:, : -2 * radius - 1]).T / (2 * radius + 1)
    return values
