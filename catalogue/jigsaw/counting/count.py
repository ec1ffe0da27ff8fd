"""Chooses where to look in a photo, and follows the cuts from there to the puzzle's sides."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import cv2
from PIL import Image

from catalogue.jigsaw.box import Size, is_short_of_box
from catalogue.jigsaw.counting.by_border import count_by_border
from catalogue.jigsaw.counting.by_large_pieces import MOST_PIECES, count_by_large_pieces
from catalogue.jigsaw.counting.by_lattice import SURE, SURE_WITH_BOX, count_by_lattice
from catalogue.jigsaw.counting.edges import rectangles, snap
from catalogue.jigsaw.counting.lattice import Lattice
from catalogue.jigsaw.counting.outline import SLACK, Outline
from catalogue.jigsaw.counting.results import Count, Doubt, reconciled
from catalogue.jigsaw.counting.search import lattices
from catalogue.jigsaw.counting.strokes import Strokes
from catalogue.jigsaw.grid import Grid

# One photo must not take every core from the other requests.
cv2.setNumThreads(1)

# Pixels along the puzzle's longer side. Wide or blurred cuts only show in a smaller picture.
_FINEST = 1800
_FINE = 1400
_MEDIUM = 640
_COARSE = 300
# Pixels across a piece when its cuts show best.
_BEST_PIECE = 32
# Pixels along the shortest side that is worth searching.
_SMALLEST_SIDE = 40
_RECTANGLES_TRIED = 3
_MOST_STEPS = 5
# As a share of the longer side: further than given corners may be off.
_FAR_FROM_GIVEN = 1.5 * SLACK
# Evidence that a second look could not change.
_BEYOND_DOUBT = 30


@dataclass(frozen=True)
class Counter:
    photo: Image.Image
    box_pieces: int | None
    size: Size | None

    def count(self, given: Outline | None) -> Count:
        """`given` is the outline that the user placed, if any."""
        area = given or Outline.around(self.photo)
        if min(area.size) < _SMALLEST_SIDE or min(self.photo.size) < _SMALLEST_SIDE:
            return Count(area)
        outlines = [given] if given else self._likely_outlines()
        count = self._by_lattice(outlines, given)
        has_many_pieces = count.grid and count.grid.pieces > MOST_PIECES and count.evidence > SURE
        if count.doubt and not has_many_pieces:
            count = self._by_large_pieces(outlines, count)

        if given and count.grid is None:
            return Count(given)
        if given and given.distance_to(count.outline) > _FAR_FROM_GIVEN:
            return replace(count, doubt=Doubt.CORNERS)
        if count.doubt is Doubt.CORNERS and not given:
            return replace(count, doubt=Doubt.SIDES)
        if count.grid and not count.doubt and is_short_of_box(count.grid, self.box_pieces):
            return replace(count, doubt=Doubt.SHORT_OF_BOX)
        return count

    def _likely_outlines(self) -> list[Outline]:
        """The clearest edges may be a table's, or lines in the picture, so several are tried."""
        outlines = list(islice(rectangles(self.photo), _RECTANGLES_TRIED))
        whole = Outline.around(self.photo)
        if all(whole.distance_to(outline) > SLACK / 3 for outline in outlines):
            outlines.append(whole)
        return outlines

    def _by_lattice(self, outlines: list[Outline], given: Outline | None) -> Count:
        best = Count(outlines[0])
        for start, scale in self._starts(outlines):
            best = reconciled(best, self._attempt(start, scale, given))
            if best.doubt is None or best.evidence > _BEYOND_DOUBT:
                break
            if best.evidence > SURE and start.distance_to(outlines[-1]) < 2 * SLACK:
                break  # Every outline has been tried, and other scales would add nothing.
        return self._follow_sides(best, given)

    def _starts(self, outlines: list[Outline]) -> Iterator[tuple[Outline, float]]:
        """Where to look and how closely, likeliest first."""
        first = snap(self.photo, outlines[0])
        yield first, _FINE
        for outline in outlines[1:]:
            yield snap(self.photo, outline), _FINE * 0.8
        if max(first.size) > _MEDIUM:
            yield first, _MEDIUM
        if max(first.size) > _COARSE:
            yield first, _COARSE
        # Snapping may have taken a side to a line in the picture.
        last = outlines[-1]
        if last != first:
            yield last, _FINE * 0.8

    def _follow_sides(self, count: Count, given: Outline | None) -> Count:
        """Looks again from where the sides were found, for as long as they move.

        One look reaches only a little beyond its outline. This grows an outline that stops inside
        the picture, and trims one that takes in the table.
        """
        for _ in range(_MOST_STEPS):
            is_settled = count.doubt is None and count.evidence > _BEYOND_DOUBT
            if count.grid is None or is_settled:
                break
            if given and given.distance_to(count.outline) > _FAR_FROM_GIVEN:
                given = None  # The puzzle does not end there, so stop favouring that outline.
            scale = min(_BEST_PIECE * max(count.grid.columns, count.grid.rows), _FINEST)
            again = self._attempt(snap(self.photo, count.outline), scale, given)
            has_moved = again.outline.distance_to(count.outline) > SLACK
            # Evidence is measured inside the last outline, so it may dip on the way to the sides.
            least_share = 0.5 if count.doubt is Doubt.CORNERS else 0.9
            has_weakened = again.evidence < least_share * count.evidence
            if count.doubt is None or not has_moved or has_weakened:
                if count.doubt is Doubt.CORNERS and again.evidence > SURE:
                    return again
                return reconciled(count, again)
            count = again
        return count

    def _attempt(self, start: Outline, scale: float, given: Outline | None) -> Count:
        """The best count from the lattices in one outline, at one scale."""
        best = Count(start)
        if min(start.size) < _SMALLEST_SIDE:
            return best
        strokes = Strokes.of(self.photo, start, scale)
        for lattice in lattices(strokes, self.box_pieces, self._true_shape(start)):
            count = count_by_lattice(self.photo, lattice, given, self.box_pieces)
            if count:
                best = reconciled(best, count)
            if best.doubt and lattice.evidence >= SURE_WITH_BOX:
                best = self._by_border(lattice, best)
        return best

    def _by_border(self, lattice: Lattice, best: Count) -> Count:
        about = Grid(round(lattice.upright.frequency), round(lattice.level.frequency))
        if about.pieces <= MOST_PIECES:
            return best
        count = count_by_border(self.photo, lattice.strokes.outline, about)
        if count is None:
            return best
        # Both were found in this outline, so the lattice's evidence speaks for this count too.
        count = replace(count, evidence=max(count.evidence, lattice.evidence))
        if count.doubt:
            return reconciled(count, best)
        return count

    def _true_shape(self, outline: Outline) -> float | None:
        """The box's width over its height, the way up that the photo has it."""
        if self.size is None:
            return None
        width, height = outline.size
        shape = self.size.width / self.size.height
        is_same_way_up = (shape > 1) == (width > height)
        return shape if is_same_way_up else 1 / shape

    def _by_large_pieces(self, outlines: list[Outline], best: Count) -> Count:
        starts = [snap(self.photo, outline) for outline in outlines]
        if best.grid:
            starts = [starts[0], snap(self.photo, best.outline)]
        # Snapping may have taken a side to a printed margin.
        if all(start.distance_to(outlines[-1]) > SLACK / 3 for start in starts):
            starts.append(outlines[-1])
        for outline in starts:
            count = count_by_large_pieces(self.photo, outline, self.box_pieces)
            if count:
                best = reconciled(best, count)
            if best.doubt is None:
                break
        return best
