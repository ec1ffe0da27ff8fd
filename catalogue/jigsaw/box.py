"""Estimates from what is printed on the box: a round count and a finished size."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from heapq import merge
from itertools import islice
from math import ceil, isqrt, log, sqrt
from typing import ClassVar

from catalogue.jigsaw.facts import MAX_COUNT, Fact, Facts
from catalogue.jigsaw.families import family
from catalogue.jigsaw.grid import Grid
from catalogue.jigsaw.solver import Contradictory, Insufficient, solve

MAX_LIKELY = 6
# Grids ranked lower than this are too far from the box to be called likely.
_CONSIDERED = 60
# In a ranking, 1% of extra pieces costs as much as pieces that are 5% from square.
_EXCESS_WEIGHT = 5
_USUAL_SHAPE = 1.4
_SKETCH_PIECES = 70
# What a box usually holds, as a multiple of its count. 37 × 27 is one piece short of 1000.
_FEWEST = 0.98
_MOST = 1.15
# Some makers leave the border out of the count: a box of 500 then holds 27 × 22, or 594.
_MOST_EVER = 1.25

USUAL_GRIDS = {
    100: (Grid(10, 10), Grid(13, 8), Grid(12, 9)),
    300: (Grid(20, 15),),
    500: (Grid(27, 19), Grid(25, 20)),
    1000: (Grid(36, 28), Grid(40, 25), Grid(38, 27), Grid(39, 26)),
    1500: (Grid(50, 30),),
    2000: (Grid(50, 40),),
}


@dataclass(frozen=True, slots=True)
class Size:
    """A finished jigsaw, in centimetres."""

    # Boxes round a size to the centimetre or to the half inch.
    TOLERANCE: ClassVar = 1.0

    width: float
    height: float

    def turned(self) -> "Size":
        return Size(self.height, self.width)

    def is_near(self, other: "Size") -> bool:
        """Whether the two could be one size, either way up."""
        short, long = sorted((self.width, self.height))
        other_short, other_long = sorted((other.width, other.height))
        return max(abs(short - other_short), abs(long - other_long)) <= self.TOLERANCE

    @property
    def loose_area(self) -> float:
        """The square metres that the pieces cover when laid out (arXiv 2312.04588)."""
        return sqrt(3) * self.width * self.height / 10_000

    @property
    def loose(self) -> "Size":
        """A table of the jigsaw's shape with room for the loose pieces."""
        stretch = 3**0.25
        return Size(self.width * stretch, self.height * stretch)


def likely_grids(facts: Facts, box_pieces: int | None, size: Size | None) -> list[Grid]:
    """The best guesses at a grid that the facts leave open. None goes against a given fact."""
    count = box_pieces or facts.pieces
    if not count or not isinstance(solve(facts), Insufficient):
        return []
    if not box_pieces:
        facts = facts.without(Fact.PIECES)
    if facts.border:
        return _with_border(facts, count, size)
    if size:
        ranked = islice(_ranked(count, size), _CONSIDERED)
        return list(islice((grid for grid in ranked if _fits(grid, facts)), MAX_LIKELY))
    ways = [way_that_fits(usual, facts, count) for usual in USUAL_GRIDS.get(count, ())]
    return [grid for grid in ways if grid]


def near_grids(facts: Facts, box_pieces: int | None, size: Size | None) -> list[Grid]:
    """Grids close to a count and a typed ratio (or border) that together make no exact grid.

    People type the picture's ratio and the box's round count, and neither is exact.
    """
    count = box_pieces or facts.pieces
    if not count or facts.rows or facts.columns or likely_grids(facts, box_pieces, size):
        return []
    if not isinstance(solve(replace(facts, pieces=facts.pieces or count)), Contradictory):
        return []
    rest = facts.without(Fact.ASPECT_RATIO)
    if not box_pieces:
        rest = rest.without(Fact.PIECES)
    if facts.aspect_ratio is None:
        return _with_border(rest, count, size) if facts.border else []
    shape = float(facts.aspect_ratio.value)
    if not 1 / count <= shape <= count:
        return []
    middle = round(sqrt(count / shape))
    alike = []
    for rows in range(max(middle - 3, 1), middle + 4):
        for columns in range(max(count // rows, 1), count // rows + 4):
            grid = Grid(columns, rows)
            if abs(log(grid.aspect_ratio / shape)) < 0.15:
                alike.append(grid)
    return _best(alike, rest, count, shape)


def way_that_fits(grid: Grid, facts: Facts, box_pieces: int | None) -> Grid | None:
    """The grid, or else the grid turned, whichever fits the given facts. None if neither does."""
    if not box_pieces and facts.pieces and could_hold(facts.pieces, grid):
        facts = facts.without(Fact.PIECES)
    for way in (grid, grid.turned()):
        if _fits(way, facts):
            return way
    return None


def is_sideways(grid: Grid, size: Size | None) -> bool:
    """Whether the grid must be turned to match the size, as after a photo taken sideways."""
    if size is None or abs(size.width - size.height) <= Size.TOLERANCE:
        return False
    return (grid.columns - grid.rows) * (size.width - size.height) < 0


def is_short_of_box(grid: Grid, box_pieces: int | None) -> bool:
    """Whether the grid has clearly fewer pieces than the box says."""
    return box_pieces is not None and grid.pieces < _FEWEST * box_pieces


def is_far_from_box(grid: Grid, box_pieces: int | None) -> bool:
    """Whether the grid has fewer or more pieces than a box with this count ever holds."""
    if box_pieces is None:
        return False
    return is_short_of_box(grid, box_pieces) or grid.pieces > _MOST_EVER * box_pieces


def against(grid: Grid, facts: Facts) -> tuple[Fact, ...]:
    """The given facts that this grid contradicts."""
    return tuple(fact for fact in facts.given if not _fits(grid, facts.only([fact])))


def adopt(grid: Grid, facts: Facts, box_pieces: int | None) -> tuple[Facts, int | None]:
    """The facts and the box's count once `grid` is picked.

    A number of pieces that the grid contradicts was read on the box, so it moves there.
    """
    facts = replace(facts, rows=grid.rows, columns=grid.columns)
    if facts.pieces in (None, grid.pieces):
        return facts, box_pieces
    return facts.without(Fact.PIECES), box_pieces or facts.pieces


def overruled_by(grid: Grid, facts: Facts) -> Facts:
    """The facts without those that this grid contradicts. The pieces stay, for `adopt` to move."""
    contradicted = set(against(grid, facts)) - {Fact.PIECES}
    return facts.without(*contradicted)


def sketch(count: int | None, aspect_ratio: float) -> Grid:
    """A grid of about this shape, coarse enough to read as a stand-in for an unknown one."""
    aspect_ratio = min(max(aspect_ratio, 1 / 3), 3)
    rows = max(round(sqrt(min(count or 12, _SKETCH_PIECES) / aspect_ratio)), 1)
    return Grid(max(round(rows * aspect_ratio), 1), rows)


def _ranked(count: int, size: Size) -> Iterator[Grid]:
    """Grids with up to a tenth more than `count` pieces: few extra and square pieces first."""
    most = min(count * 11 // 10, MAX_COUNT)

    def score(grid: Grid) -> float:
        piece_shape = size.width * grid.rows / (size.height * grid.columns)
        return _EXCESS_WEIGHT * (grid.pieces / count - 1) + abs(log(piece_shape))

    # Lengthening one side always raises the score, so each of these comes out sorted.
    def lengthened(short: int, *, upright: bool) -> Iterator[Grid]:
        shortest = short + 1 if upright else short  # A square is listed once.
        for long in range(max(shortest, ceil(count / short)), most // short + 1):
            yield Grid(short, long) if upright else Grid(long, short)

    shorts = range(1, isqrt(most) + 1)
    landscapes = [lengthened(short, upright=False) for short in shorts]
    portraits = [lengthened(short, upright=True) for short in shorts]
    return merge(*landscapes, *portraits, key=score)


def _with_border(facts: Facts, count: int, size: Size | None) -> list[Grid]:
    """A border fixes the sum of columns and rows, and the count leaves few ways to split it."""
    both = (facts.border or 0) // 2 + 2
    shorts = range(2, min(both // 2, isqrt(2 * count)) + 1)
    wide = [Grid(both - short, short) for short in shorts]
    held = [grid for grid in wide if could_hold(count, grid)]
    if size and size.width < size.height:
        held = [grid.turned() for grid in held]
    ways = (way_that_fits(grid, facts, count) for grid in held)
    shape = size.width / size.height if size else None
    return _best(filter(None, ways), facts, count, shape)


def _best(grids: Iterable[Grid], facts: Facts, count: int, shape: float | None) -> list[Grid]:
    """Those that fit, nearest the count and the shape first. The usual cuts have a head start."""
    usual = {way for grid in USUAL_GRIDS.get(count, ()) for way in (grid, grid.turned())}

    def score(grid: Grid) -> float:
        excess = grid.pieces / count - 1
        ratio = log(grid.aspect_ratio)
        misshapen = abs(abs(ratio) - log(_USUAL_SHAPE))
        if shape:
            misshapen = abs(ratio - log(shape))
        head_start = 0.2 * (grid in usual) + 0.1 * (excess == 0)
        return _EXCESS_WEIGHT * max(excess, -4 * excess) + 2 * misshapen - head_start

    held = sorted((grid for grid in grids if could_hold(count, grid)), key=score)
    return list(islice((grid for grid in held if _fits(grid, facts)), MAX_LIKELY))


def could_hold(count: int, grid: Grid) -> bool:
    """Whether this grid is a fair estimate for a box marked `count`."""
    return _FEWEST * count <= grid.pieces <= min(_MOST * count, MAX_COUNT)


def _fits(grid: Grid, facts: Facts) -> bool:
    if facts.rows not in (None, grid.rows) or facts.columns not in (None, grid.columns):
        return False
    return bool(family(replace(facts, rows=grid.rows, columns=grid.columns), rounded=True))
