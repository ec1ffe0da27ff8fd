"""What the total of all photos says of a box: which grids fit, and what is missing from one."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain
from math import log, sqrt

from catalogue.jigsaw.box import USUAL_GRIDS, Size, is_far_from_box, way_that_fits
from catalogue.jigsaw.facts import Facts
from catalogue.jigsaw.grid import Grid
from catalogue.jigsaw.solver import Insufficient, Solved, solve

MOST_FITS = 5
_USUAL_SHAPE = 1.35
_USUAL = set(chain.from_iterable(USUAL_GRIDS.values()))
# Costs rank the grids. One misjudged side costs 1.
_COST_OF_ANY_LOSS = 1.5
_COST_PER_LOST_PIECE = 0.45
_HEAD_START_OF_A_USUAL_GRID = 0.7
# A grid is settled if the next one costs this much more.
_CLEAR_LEAD = 2.5
# A grid that costs this much more than the best is not listed.
_HOPELESS_LAG = 8


@dataclass(frozen=True, slots=True)
class Totals:
    """`border` includes the corners. `unread` pieces may or may not have a flat side."""

    pieces: int = 0
    border: int = 0
    corners: int = 0
    unread: int = 0
    open_doubts: int = 0


def added_up(parts: Iterable[Totals]) -> Totals:
    total = Totals()
    for part in parts:
        total = Totals(
            total.pieces + part.pieces,
            total.border + part.border,
            total.corners + part.corners,
            total.unread + part.unread,
            total.open_doubts + part.open_doubts,
        )
    return total


class Outcome(StrEnum):
    IN_DOUBT = "in_doubt"
    COMPLETE = "complete"
    MISSING = "missing"
    TOO_MANY = "too_many"
    # The total could be right, but the pieces with a flat side are not this grid's.
    WRONG_BORDER = "wrong_border"


@dataclass(frozen=True, slots=True)
class Verdict:
    """`missing_border` is None where the marks do not tell."""

    outcome: Outcome
    missing: int = 0
    missing_border: int | None = None


def check(totals: Totals, grid: Grid) -> Verdict:
    """Compares the totals with a grid that is known to be the puzzle's."""
    missing = grid.pieces - totals.pieces
    if totals.open_doubts:
        return Verdict(Outcome.IN_DOUBT)
    if missing < 0:
        return Verdict(Outcome.TOO_MANY, missing)
    if _misjudged_sides(totals, grid) > _most_misjudged(grid):
        return Verdict(Outcome.WRONG_BORDER, missing)
    if missing == 0:
        return Verdict(Outcome.COMPLETE)
    if totals.unread or _misjudged_sides(totals, grid):
        return Verdict(Outcome.MISSING, missing)
    return Verdict(Outcome.MISSING, missing, grid.border - totals.border)


@dataclass(frozen=True, slots=True)
class Fit:
    """A grid that the pieces could be from. The lower its `cost`, the likelier it is."""

    grid: Grid
    missing: int
    cost: float


def fitting_grids(
    totals: Totals, facts: Facts, box_pieces: int | None = None, size: Size | None = None
) -> list[Fit]:
    """Likeliest first, each with its longer side as columns, and none against a given fact."""
    if not totals.pieces:
        return []
    fits = []
    most_missing = max(3, totals.pieces // 50)
    for missing in range(most_missing + 1):
        for grid in _grids_of(totals.pieces + missing):
            if _misjudged_sides(totals, grid) > _most_misjudged(grid):
                continue
            if is_far_from_box(grid, box_pieces) or not way_that_fits(grid, facts, box_pieces):
                continue
            fits.append(Fit(grid, missing, _cost(totals, grid, size)))
    fits.sort(key=lambda fit: fit.cost)
    return [fit for fit in fits[:MOST_FITS] if fit.cost < fits[0].cost + _HOPELESS_LAG]


def settled_grid(totals: Totals, fits: list[Fit]) -> Grid | None:
    """The grid that the pieces and the border agree with, if no other comes close."""
    if not fits or totals.open_doubts:
        return None
    best, *others = fits
    if _misjudged_sides(totals, best.grid):
        return None
    if others and others[0].cost < best.cost + _CLEAR_LEAD:
        return None
    return best.grid


def ways_up(grid: Grid, facts: Facts, box_pieces: int | None, size: Size | None) -> list[Grid]:
    """The grid as the facts or the size turn it. Both ways, if nothing tells the format."""
    ways = [grid]
    if grid.columns != grid.rows:
        ways.append(grid.turned())
    ways = [way for way in ways if way_that_fits(way, facts, box_pieces) == way]
    if len(ways) == 2 and size and size.width != size.height:
        is_wide = size.width > size.height
        return [way for way in ways if (way.columns > way.rows) == is_wide]
    return ways


def _grids_of(pieces: int) -> list[Grid]:
    answer = solve(Facts(pieces=pieces))
    grids: tuple[Grid, ...] = ()
    if isinstance(answer, Solved):
        grids = (answer.grid,)
    elif isinstance(answer, Insufficient):
        grids = answer.candidates
    return [grid for grid in grids if grid.columns >= grid.rows > 1 and not grid.is_strip]


def _misjudged_sides(totals: Totals, grid: Grid) -> int:
    """The fewest marks that must be wrong, if the pieces are from this grid."""
    inside = totals.pieces - totals.border - totals.unread
    return max(totals.border - grid.border, inside - grid.inside, 0)


def _most_misjudged(grid: Grid) -> int:
    return 2 + grid.border // 12


def _cost(totals: Totals, grid: Grid, size: Size | None) -> float:
    missing = grid.pieces - totals.pieces
    cost = float(_misjudged_sides(totals, grid))
    # Of the pieces that are lost or unread, the usual share would have a flat side.
    unseen = missing + totals.unread
    expected_border = totals.border + unseen * grid.border / grid.pieces
    cost += 0.5 * abs(grid.border - expected_border) / sqrt(1 + unseen)
    if missing:
        cost += _COST_OF_ANY_LOSS + _COST_PER_LOST_PIECE * missing
    if grid in _USUAL:
        cost -= _HEAD_START_OF_A_USUAL_GRID
    if size:
        return cost + 6 * abs(log(grid.aspect_ratio) - abs(log(size.width / size.height)))
    return cost + 2 * abs(log(grid.aspect_ratio / _USUAL_SHAPE))
