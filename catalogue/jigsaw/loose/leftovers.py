"""Accounts for all that is neither a sure piece nor bare surface. Most of it becomes a doubt.

Lengths here are in sides of a usual piece, and sizes in usual pieces.
"""

from dataclasses import replace

import cv2
import numpy as np

from catalogue.jigsaw.loose.blobs import Blob, blobs_in, distance_from, painted
from catalogue.jigsaw.loose.marks import Doubt, Kind, Mark
from catalogue.jigsaw.loose.pieces import Sizes
from catalogue.jigsaw.loose.surface import Array, Surface

# Anything smaller or thinner is dust, a hair, a crease or a sliver of shadow.
_LEAST_SIZE = 0.04
_LEAST_THICKNESS = 0.18
# How far a piece's shadow and blurred edge reach.
_HALO = 0.15
# An outline that fits worse than this does not resemble a piece at all.
_VAGUE_MISFIT = 2.2
_MOST_IN_A_HEAP = 100


class Leftovers:
    def __init__(self, surface: Surface, pieces: list[Blob]) -> None:
        self.surface = surface
        self.sizes = Sizes(pieces)
        self.side = self.sizes.side
        self.taken = painted(pieces, surface.clear)
        # How far each pixel is from the nearest sure piece.
        self.distance = distance_from(self.taken) / self.side
        self.usual_sharpness = float(np.median([self._sharpness(piece) for piece in pieces]))

    def marks(self) -> list[Mark]:
        clear = self._solid(self.surface.clear & (self.distance > 0.06))
        large = [blob for blob in clear if self.sizes.in_pieces(blob) > 0.65]
        is_free = distance_from(self.taken | painted(large, self.taken)) > _HALO * self.side
        # Small clear patches may be parts of one piece, which a faint outline holds together.
        patches = painted(clear, self.taken) & is_free
        rest = self._solid(patches | self._faint_bodies(is_free))
        marks = []
        for blob in large + rest:
            marks += self._marks_for(blob)
        return marks + self._beside_the_surface()

    def _solid(self, mask: Array) -> list[Blob]:
        """The blobs that are large and thick enough to matter."""
        blobs = blobs_in(mask, _LEAST_SIZE * self.side**2)
        return [blob for blob in blobs if blob.thickness > _LEAST_THICKNESS * self.side]

    def _faint_bodies(self, is_free: Array) -> Array:
        """A mask of what faint lines enclose, where `is_free` says that nothing else is near.

        A piece of the surface's own colour shows only as an outline, often a broken one.
        """
        # The surface's own edge is a faint line too.
        is_free = is_free & (distance_from(self.surface.rim) > _HALO * self.side)
        faint = (self.surface.faint & is_free).astype(np.uint8)
        _, labels, stats, _ = cv2.connectedComponentsWithStats(faint)
        lengths = stats[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]].max(axis=1)
        is_stroke = lengths > 0.3 * self.side
        is_stroke[0] = False  # Label 0 is the background.
        strokes = is_stroke[labels].astype(np.uint8)
        joined = _grown(strokes, 0.1 * self.side) & is_free
        bodies = joined.astype(np.uint8)
        for blob in blobs_in(joined, 0.2 * self.side**2):
            if max(blob.width, blob.height) < 2.5 * self.side:
                cv2.fillConvexPoly(bodies, cv2.convexHull(blob.contour), 1)
        # Erode, so that only what is as wide as a piece stays. Then grow it back by a little less.
        cores = 1 - _grown(1 - (bodies & is_free), 0.38 * self.side)
        return _grown(cores, 0.33 * self.side)

    def _marks_for(self, blob: Blob) -> list[Mark]:
        size = self.sizes.in_pieces(blob)
        # How far it is from the nearest sure piece.
        gap = float(blob.along_outline(self.distance).min())
        is_clear = blob.share_in(self.surface.clear) > 0.6
        resembles_a_piece = blob.shape.misfit < _VAGUE_MISFIT
        if size < 0.25 and gap < 0.1:
            return []  # A shadow, or a knob that was not joined to its piece.
        if blob.is_cut_off(self.surface.rim):
            if blob.thickness < 0.3 * self.side:
                return []  # The table, showing beside a cloth or a sheet of paper.
            is_most_of_a_piece = 0.4 < size < 1.5 and (resembles_a_piece or gap < 1)
            return [blob.mark(_guessed_kind(is_most_of_a_piece), Doubt.CUT_OFF)]
        if not is_clear:
            shows_in_part = blob.share_in(self.surface.clear) > 0.02
            return [blob.mark(_guessed_kind(0.45 < size < 2.3 and shows_in_part), Doubt.FAINT)]
        if size < 0.45:
            return [blob.mark(Kind.NOTHING, Doubt.SPECK)]
        if self._sharpness(blob) < 0.3 * self.usual_sharpness and not resembles_a_piece:
            return [blob.mark(Kind.NOTHING, Doubt.FAINT)]  # Most likely a lamp's glare.
        could_be_one_piece = 0.65 < size < 1.3 and blob.shape.misfit < 1.7
        if could_be_one_piece and not self.sizes.may_hide_a_piece(blob):
            return [blob.mark(Kind.UNREAD)]
        if size < 1.5:
            return [blob.mark(_guessed_kind(resembles_a_piece or gap < 1), Doubt.ODD_SHAPE)]
        if blob.thickness < 0.4 * self.side or blob.area < 0.3 * _hull_area(blob):
            return [blob.mark(Kind.NOTHING, Doubt.ODD_SHAPE)]
        return self._touching(blob, round(size))

    def _sharpness(self, blob: Blob) -> float:
        return float(np.median(blob.along_outline(self.surface.slope)))

    def _touching(self, blob: Blob, count: int) -> list[Mark]:
        """A mark for each piece that the blob has room for, at its thickest places."""
        side = np.sqrt(self.sizes.area_near(blob))
        depth = cv2.distanceTransform(np.pad(blob.inside, 1), cv2.DIST_L2, 3)
        marks = []
        for _ in range(min(count, _MOST_IN_A_HEAP)):
            _, deepest, _, (x, y) = cv2.minMaxLoc(depth)
            if not deepest:
                break
            cv2.circle(depth, (x, y), round(0.8 * side), 0, cv2.FILLED)
            # `depth` is padded by one pixel.
            photo_x = blob.left + x - 1
            photo_y = blob.top + y - 1
            marks.append(Mark(photo_x, photo_y, round(0.6 * side), Kind.UNREAD, Doubt.TOUCHING))
        # One of them carries the outline of the whole blob.
        marks[0] = replace(marks[0], outline=blob.outline(side))
        return marks

    def _beside_the_surface(self) -> list[Mark]:
        """Pieces on the table around a cloth, or on a second sheet of another colour."""
        if cv2.countNonZero(1 - self.surface.extent) < self.side**2:
            return []
        marks = []
        for blob in blobs_in(self.surface.surroundings_mask(), 0.4 * self.side**2):
            if blob.share_in(self.taken):
                continue
            if self.sizes.in_pieces(blob) < 2 and blob.shape.misfit < 1.7:
                marks.append(blob.mark(Kind.UNREAD, Doubt.OFF_SURFACE))
        return marks


def _guessed_kind(is_piece: bool) -> Kind:
    return Kind.UNREAD if is_piece else Kind.NOTHING


def _hull_area(blob: Blob) -> float:
    return cv2.contourArea(cv2.convexHull(blob.contour))


def _grown(mask: Array, pixels: float) -> Array:
    """A dilation whose cost does not depend on its radius."""
    return (distance_from(mask) < pixels).astype(np.uint8)
