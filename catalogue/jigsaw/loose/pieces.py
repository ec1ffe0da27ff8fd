"""Finds the blobs that are surely one piece each: they have a piece's outline and a usual size."""

from collections.abc import Iterable, Iterator
from statistics import median

import cv2
import numpy as np

from catalogue.jigsaw.loose.blobs import Blob, blobs_in, painted
from catalogue.jigsaw.loose.marks import Point
from catalogue.jigsaw.loose.surface import Array, Surface, disc

# In pixels. The knobs of a smaller piece are too small to see.
_LEAST_AREA = 200
# An outline that fits this well is not looked for in further masks.
_GOOD_MISFIT = 0.7
# An outline that fits this well is one piece, unless it is far larger than all the others.
_FLAWLESS_MISFIT = 0.32
# An outline that fits worse than this is never a sure piece.
_MOST_MISFIT = 1.2
_NEIGHBOURS = 25


class Sizes:
    """How large a piece is in this photo. Seen at an angle, the far ones are smaller."""

    def __init__(self, pieces: list[Blob]) -> None:
        areas = np.sort([piece.area for piece in pieces])
        # Weighted by area, so that many small scraps cannot outvote the pieces.
        middle = areas[np.searchsorted(np.cumsum(areas), areas.sum() / 2)]
        samples = [piece for piece in pieces if 0.3 < piece.area / middle < 3]
        self.side = float(np.sqrt(middle))
        self._usual_misfit = median(piece.shape.misfit for piece in samples)
        self._centres = np.array([piece.centre for piece in samples])
        bodies = np.array([piece.shape.body for piece in samples])
        self._slant = _slant(self._centres, bodies)
        # With the perspective removed: as they would be at the photo's top left corner.
        self._bodies = bodies / self._scale(self._centres)
        self._areas = np.array([piece.area for piece in samples]) / self._scale(self._centres)

    def _scale(self, places: Array | Point) -> Array:
        """How many times larger an area is at these places than at the top left corner."""
        return np.asarray(np.exp(np.dot(places, self._slant)))

    def _neighbours(self, blob: Blob) -> Array:
        """The indexes of the nearest pieces."""
        across, down = (self._centres - blob.centre).T
        distances = np.hypot(across, down)
        nearest = np.argsort(distances)[:_NEIGHBOURS]
        # Among a few pieces, an oversized blob would make its own size look usual.
        if len(nearest) > 1 and distances[nearest[0]] == 0:
            return nearest[1:]
        return nearest

    def area_near(self, blob: Blob) -> float:
        """The area that a usual piece would have where this blob is."""
        areas = self._areas[self._neighbours(blob)]
        return float(median(areas.tolist()) * self._scale(blob.centre))

    def _largest_near(self, blob: Blob) -> float:
        """The area that its largest neighbour would have where this blob is."""
        return float(self._areas[self._neighbours(blob)].max() * self._scale(blob.centre))

    def may_hide_a_piece(self, blob: Blob) -> bool:
        """A piece that lies partly on another makes a large blob, often with four corners too."""
        size = self.in_pieces(blob)
        if size < 1.15:
            return False
        over_largest = blob.area / self._largest_near(blob)
        if size > 1.4 and over_largest > 1.2:
            return True
        if blob.shape.misfit < _FLAWLESS_MISFIT:
            return False
        if over_largest > 1.1 and blob.shape.misfit > 1.5 * self._usual_misfit:
            return True
        if size > 1.45 or (size > 1.3 and blob.shape.oddest_knob > 1.25):
            return True
        # Some dies cut pieces of one size and others of many, so allow what this puzzle shows.
        bodies = self._bodies[self._neighbours(blob)] * self._scale(blob.centre)
        usual = np.median(bodies)
        spread = np.median(np.abs(bodies - usual))
        return bool(blob.shape.body > max(1.15 * usual, usual + 6 * spread))

    def in_pieces(self, blob: Blob) -> float:
        """The blob's area, where a usual piece is 1."""
        return blob.area / self.area_near(blob)


def _slant(centres: Array, areas: Array) -> Array:
    """How the log of an area grows with x and with y. Zero unless that explains most of it."""
    if len(areas) < 12:
        return np.zeros(2)
    offsets = centres - centres.mean(axis=0)
    logs = np.log(areas) - np.log(areas).mean()
    slant = np.linalg.lstsq(offsets, logs, rcond=0.1)[0]
    if np.var(logs - offsets @ slant) > 0.4 * np.var(logs):
        return np.zeros(2)
    return np.asarray(slant)


def sure_pieces(surface: Surface, already_found: list[Blob]) -> list[Blob]:
    pieces = already_found
    for mask in surface.masks():
        pieces = _with_better(pieces, blobs_in(mask, _LEAST_AREA), surface)
    if not pieces:
        return []
    sizes = Sizes(pieces)
    pieces = [piece for piece in pieces if _is_one_piece(piece, sizes)]
    pieces = _with_better(pieces, _parted(pieces, surface, sizes.side), surface)
    return [piece for piece in pieces if _is_one_piece(piece, sizes)]


def _is_one_piece(blob: Blob, sizes: Sizes) -> bool:
    """The further a blob is from the usual size, the better its outline must be."""
    size = sizes.in_pieces(blob)
    if sizes.may_hide_a_piece(blob):
        return False
    if blob.shape.misfit < 0.9:
        return 0.55 < size < 1.65
    return 0.6 < size < 1.3


def _with_better(pieces: list[Blob], blobs: Iterable[Blob], surface: Surface) -> list[Blob]:
    """The pieces, with the blobs that are new pieces or better outlines of known ones."""
    kept = dict(enumerate(pieces, 1))
    # For each pixel, the number of the piece that covers it, or 0.
    numbers = np.zeros(surface.extent.shape, np.int32)
    for number, piece in kept.items():
        piece.window(numbers)[piece.inside > 0] = number
    added = []
    for blob in blobs:
        covered = blob.window(numbers)[blob.inside > 0]
        under = np.flatnonzero(np.bincount(covered))
        rivals = [number for number in under.tolist() if number in kept]
        if blob.is_cut_off(surface.rim) or not _beats(blob, [kept[number] for number in rivals]):
            continue
        for number in rivals:
            del kept[number]
        added.append(blob)
    return [*kept.values(), *added]


def _beats(blob: Blob, rivals: list[Blob]) -> bool:
    """Whether a blob is a piece, and a better one than those that it overlaps."""
    if not rivals:
        return blob.shape.misfit < _MOST_MISFIT
    if len(rivals) > 1:
        return False
    [rival] = rivals
    if rival.area < 0.4 * blob.area:
        # The rival was only a patch of this piece's picture.
        return blob.shape.misfit < _MOST_MISFIT
    growth = blob.area / rival.area
    is_same_outline = abs(growth - 1) < 0.04
    if rival.shape.misfit < _GOOD_MISFIT or is_same_outline or not 0.7 < growth < 1.6:
        return False
    return blob.shape.misfit < rival.shape.misfit - 0.15


def _parted(pieces: list[Blob], surface: Surface, side: float) -> Iterator[Blob]:
    """Pieces that touch only at a point come apart when shrunk. Each is then grown back alone."""
    rest = surface.clear & (1 - painted(pieces, surface.clear))
    rest = painted(blobs_in(rest, 0.5 * side**2), rest)
    kernel = disc(0.05 * side)
    margin = len(kernel)
    last_pixel = np.array(rest.shape[::-1], np.int32) - 1
    for core in blobs_in(cv2.erode(rest, kernel), 0.2 * side**2):
        [grown] = blobs_in(cv2.dilate(np.pad(core.inside, margin), kernel), 0)
        origin = np.array([core.left - margin, core.top - margin], np.int32)
        yield Blob((grown.contour + origin).clip(0, last_pixel))
