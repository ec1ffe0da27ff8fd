"""Turns a lattice into a count, and decides whether it can be trusted."""

import numpy as np
from PIL import Image

from catalogue.jigsaw.counting.by_large_pieces import MOST_PIECES
from catalogue.jigsaw.counting.edges import snap, visible_sides
from catalogue.jigsaw.counting.lattice import Lattice
from catalogue.jigsaw.counting.outline import Array, Outline
from catalogue.jigsaw.counting.results import Count, Doubt, Guess
from catalogue.jigsaw.counting.sides import Ending, Side, find_sides
from catalogue.jigsaw.counting.strips import FLAT, Strip, is_settled_by_box, look_flat, strips_of
from catalogue.jigsaw.grid import Grid

# In standard errors. The best of all lattices in a picture with no cuts reaches about 6.
SURE = 8.5
SURE_WITH_BOX = 5.6
_WORTH_A_GUESS = 6.5
# Odds that a side is flat: enough even where no edge can be seen.
_FLAT_UNSEEN = 5
# Below these odds, a side plainly has knobs.
_KNOBBED = -5
# Below these, it may have some.
_MAYBE_KNOBBED = -0.5
# The odds of the four sides added up, which outweigh a side that may have knobs.
_FLAT_ALL_ROUND = 6
# In pieces. A frame that hides more than this of the edge pieces would hide a side's knobs too.
_MOST_HIDDEN_ON_A_CUT = 0.15


def count_by_lattice(
    photo: Image.Image, lattice: Lattice, given: Outline | None, box_pieces: int | None
) -> Count | None:
    """None if the lattice is not worth a guess."""
    if lattice.evidence < SURE_WITH_BOX or not lattice.is_jigsaw:
        return None
    sides = find_sides(photo, lattice, given)
    guesses = _guesses(lattice, sides)
    outline = _outline(lattice, [side.place for side in sides])
    if not (guesses and outline.could_be_in(photo)):
        return None
    # The box's exact count, with a cut at each side, is unlikely to come by chance.
    ends_on_cuts = all(abs(side.hidden) < 0.3 for side in sides)
    as_on_box = ends_on_cuts and guesses[0].grid.pieces == box_pieces
    if lattice.evidence < _WORTH_A_GUESS and not as_on_box:
        return None
    doubt = _doubt(lattice, sides, as_on_box) or _doubt_of_ends(photo, lattice, sides, as_on_box)
    return Count(outline, guesses, doubt, lattice.evidence)


def _doubt_of_ends(
    photo: Image.Image, lattice: Lattice, sides: list[Side], as_on_box: bool
) -> Doubt | None:
    """None if the puzzle is seen to end on all four sides."""
    left, right, top, bottom = (side.cut for side in sides)
    grid = Grid(right - left, bottom - top)

    def locate(column: Array, row: Array) -> tuple[Array, Array]:
        x, y = lattice.position(left + column, top + row)
        return lattice.strokes.outline.locate(x, y)

    strips = strips_of(photo, grid, locate)
    for side, strip in zip(sides, strips, strict=True):
        if side.hidden < _MOST_HIDDEN_ON_A_CUT and strip.flatness() < _KNOBBED:
            return Doubt.CORNERS
        if side.ending is Ending.END_OF_PHOTO and strip.cuts_run_on():
            return Doubt.CROPPED
    if _is_trimmed(sides, strips) or (as_on_box and is_settled_by_box(grid, strips)):
        return None

    seen = snap(photo, _outline(lattice, [side.place for side in sides]))
    is_small = grid.pieces <= MOST_PIECES
    visible = visible_sides(photo, seen, grid if is_small else None)
    for side, strip, is_visible in zip(sides, strips, visible, strict=True):
        is_flat = strip.flatness() >= FLAT
        if side.ending is Ending.END_OF_PHOTO and not (is_visible and strip.has_margin and is_flat):
            return Doubt.CROPPED
        # A few pieces are too few for `find_sides` to tell a ragged side from a straight one.
        if is_small and not (is_visible and look_flat(strips)):
            return Doubt.SIDES
    if _may_hide_edge_pieces(sides, strips):
        return Doubt.SIDES
    return None


def _may_hide_edge_pieces(sides: list[Side], strips: list[Strip]) -> bool:
    """Whether a frame may cover the edge pieces, and end on the next cut.

    That looks like the puzzle's side, but for the knobs that come in from under the frame.
    """
    # Round shapes in the picture can pass for knobs along one side, but seldom all round.
    if sum(strip.flatness() for strip in strips) >= _FLAT_ALL_ROUND:
        return False
    for side, strip in zip(sides, strips, strict=True):
        if side.hidden < _MOST_HIDDEN_ON_A_CUT and strip.flatness() < _MAYBE_KNOBBED:
            return True
    return False


def _is_trimmed(sides: list[Side], strips: list[Strip]) -> bool:
    """Whether the photo was trimmed to the puzzle, all round.

    One such side is not enough: the knobs along a cut may all point the same way, out of the photo.
    """
    if any(side.ending is not Ending.END_OF_PHOTO for side in sides):
        return False
    return all(strip.flatness() >= _FLAT_UNSEEN for strip in strips)


def _doubt(lattice: Lattice, sides: list[Side], as_on_box: bool) -> Doubt | None:
    if any(side.ending is Ending.NO_EDGE for side in sides):
        return Doubt.CORNERS
    needed = SURE_WITH_BOX if as_on_box else SURE
    if lattice.evidence < needed or not lattice.holds_throughout:
        return Doubt.FAINT
    if any(side.ending is Ending.EDGE and not side.is_clear for side in sides):
        return Doubt.SIDES
    # A frame hides some of both ends. Half a piece at one end only may be a wide piece.
    left, right, top, bottom = (side.hidden for side in sides)
    if max(abs(left - right), abs(top - bottom)) >= 0.45:
        is_cropped = any(side.ending is Ending.END_OF_PHOTO for side in sides)
        return Doubt.CROPPED if is_cropped else Doubt.SIDES
    return None


def _guesses(lattice: Lattice, sides: list[Side]) -> tuple[Guess, ...]:
    """The best grid, then those that each doubtful side's second choice would give."""
    doubtful = [side for side in sides if not side.is_clear]
    doubtful.sort(key=lambda side: side.lead)
    best = [side.cut for side in sides]
    options = [best]
    for side in doubtful:
        cuts = list(best)
        cuts[sides.index(side)] = side.runner_up
        options.append(cuts)
    guesses: dict[Grid, Guess] = {}
    for left, right, top, bottom in options:
        grid = Grid(right - left, bottom - top)
        outline = _outline(lattice, [left, right, top, bottom])
        if min(grid.columns, grid.rows) > 1 and outline.is_clockwise:
            guesses.setdefault(grid, Guess(grid, outline))
        elif not guesses:
            break
    return tuple(guesses.values())


def _outline(lattice: Lattice, places: list[float]) -> Outline:
    left, right, top, bottom = places
    columns = np.array([left, right, right, left])
    rows = np.array([top, top, bottom, bottom])
    x, y = lattice.position(columns, rows)
    return Outline.of(np.column_stack(lattice.strokes.outline.locate(x, y)))
