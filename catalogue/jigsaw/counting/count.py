"""Puts the steps together, and decides whether their answer can be trusted."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import reduce
from itertools import islice

import numpy as np
from PIL import Image

from catalogue.jigsaw.box import Size
from catalogue.jigsaw.counting.corners import Outline, rectangles, snap
from catalogue.jigsaw.counting.lattice import Lattice
from catalogue.jigsaw.counting.search import lattices
from catalogue.jigsaw.counting.sides import Side, find_sides
from catalogue.jigsaw.counting.strokes import Strokes
from catalogue.jigsaw.grid import Grid

# Pixels along the puzzle's longer side. Wide or blurred cuts only show in a smaller picture.
_FINE, _MEDIUM, _COARSE, _FINEST = 1400, 640, 300, 1800
_BEST_PIECE = 32
_SMALLEST = 40
# In standard errors. The best of all lattices in a picture with no cuts reaches about 6.
_BEYOND_DOUBT = 30
_SURE = 8.5
_SURE_WITH_BOX = 5.6
_WORTH_A_GUESS = 6.5


class Doubt(StrEnum):
    NO_CUTS = "no_cuts"
    FAINT = "faint"
    SIDES = "sides"


@dataclass(frozen=True)
class Guess:
    """A grid, and its corners in the photo, which a frame may hide."""

    grid: Grid
    outline: Outline


@dataclass(frozen=True)
class Count:
    """`outline` is the puzzle as it is seen. With no `doubt`, the first guess is the count."""

    outline: Outline
    guesses: tuple[Guess, ...] = ()
    doubt: Doubt | None = Doubt.NO_CUTS
    evidence: float = 0

    @property
    def grid(self) -> Grid | None:
        return self.guesses[0].grid if self.guesses else None


def count_grid(
    photo: Image.Image,
    outline: Outline | None = None,
    box_pieces: int | None = None,
    size: Size | None = None,
) -> Count:
    """Counts the puzzle near `outline`, or wherever it is. The box's count and size are hints."""
    photo = photo.convert("RGB")
    best = Count(outline or Outline.around(photo))
    if min(*best.outline.size, *photo.size) < _SMALLEST:
        return best

    def attempt(start: Outline, scale: float) -> Count:
        found = lattices(Strokes.of(photo, start, scale), box_pieces, _shape(size, start))
        counts = [_judged(photo, lattice, outline, box_pieces) for lattice in found]
        return reduce(_reconciled, filter(None, counts), Count(outline or start))

    for number, (start, scale) in enumerate(_starts(photo, outline)):
        count = attempt(start, scale)
        best = _reconciled(best, count) if number else count
        if best.doubt is None or best.evidence > _SURE:
            break
    if not best.grid or (best.doubt is None and best.evidence > _BEYOND_DOUBT):
        return best
    # The puzzle is found: look again, straightened by its own sides.
    scale = min(_BEST_PIECE * max(best.grid.columns, best.grid.rows), _FINEST)
    return _reconciled(best, attempt(snap(photo, best.outline), scale))


def _starts(photo: Image.Image, given: Outline | None) -> Iterator[tuple[Outline, float]]:
    """Where to look and how closely, likeliest first."""
    whole = Outline.around(photo)
    first, *others = [given] if given else [*islice(rectangles(photo), 2), whole]
    snapped = snap(photo, first)
    for scale in dict.fromkeys(min(scale, max(first.size)) for scale in (_FINE, _MEDIUM, _COARSE)):
        yield snapped, scale
    # The clearest edges may be a table's, or lines in the picture.
    if given:
        yield given, _FINE if snapped != given else _COARSE
    for other, scale in zip(others, (1100, _MEDIUM), strict=False):
        yield snap(photo, other), scale


def _reconciled(first: Count, second: Count) -> Count:
    """The better of two counts, in doubt if the other disagrees and is nearly as well founded."""
    weaker, stronger = sorted((second, first), key=lambda count: count.evidence)
    if weaker.grid == stronger.grid:
        return weaker if stronger.doubt and not weaker.doubt else stronger
    if weaker.evidence < 0.75 * stronger.evidence:
        return stronger
    others = [g for g in weaker.guesses if all(g.grid != kept.grid for kept in stronger.guesses)]
    return replace(
        stronger, guesses=(*stronger.guesses, *others), doubt=stronger.doubt or Doubt.SIDES
    )


def _shape(size: Size | None, outline: Outline) -> float | None:
    """The box's width over its height, the way up that the photo has it."""
    if size is None:
        return None
    (width, height), shape = outline.size, size.width / size.height
    return shape if (shape > 1) == (width > height) else 1 / shape


def _judged(
    photo: Image.Image, lattice: Lattice, given: Outline | None, box_pieces: int | None
) -> Count | None:
    if lattice.evidence < _SURE_WITH_BOX - 1 or not lattice.is_jigsaw:
        return None
    sides = find_sides(photo, lattice, given)
    guesses = _guesses(lattice, sides)
    outline = _outline(lattice, [side.place for side in sides])
    if not (guesses and outline.is_clockwise):
        return None
    # Chance does not give the box's very count, with a cut at each side.
    as_on_box = guesses[0].grid.pieces == box_pieces and all(
        abs(side.hidden) < 0.3 for side in sides
    )
    if lattice.evidence < _WORTH_A_GUESS and not as_on_box:
        return None
    doubt = None
    if lattice.evidence < (_SURE_WITH_BOX if as_on_box else _SURE) or not lattice.holds_throughout:
        doubt = Doubt.FAINT
    elif not _are_clear(sides) or not (given or as_on_box or all(s.has_edge for s in sides)):
        doubt = Doubt.SIDES
    return Count(outline, guesses, doubt, lattice.evidence)


def _are_clear(sides: list[Side]) -> bool:
    """A frame hides some of both ends. Half a piece at one end only may be a wide piece."""
    ends = (sorted(side.hidden for side in pair) for pair in (sides[:2], sides[2:]))
    return all(side.is_clear for side in sides) and all(most - least < 0.45 for least, most in ends)


def _guesses(lattice: Lattice, sides: list[Side]) -> tuple[Guess, ...]:
    """The best grid, then those that each doubtful side's second choice would give."""
    doubtful = sorted((side for side in sides if not side.is_clear), key=lambda side: side.lead)
    guesses: dict[Grid, Guess] = {}
    for changed in (None, *doubtful):
        left, right, top, bottom = (s.runner_up if s is changed else s.cut for s in sides)
        grid, outline = (
            Grid(right - left, bottom - top),
            _outline(lattice, [left, right, top, bottom]),
        )
        if min(grid.columns, grid.rows) > 1 and outline.is_clockwise:
            guesses.setdefault(grid, Guess(grid, outline))
        elif changed is None:
            break
    return tuple(guesses.values())


def _outline(lattice: Lattice, places: list[float]) -> Outline:
    left, right, top, bottom = places
    crossings = np.array([left, right, right, left]), np.array([top, top, bottom, bottom])
    return Outline.of(
        np.column_stack(lattice.strokes.outline.locate(*lattice.position(*crossings)))
    )
