"""Finds every grid that fits some facts, by divisors and linear bounds.

Evenly spaced grids are stored as a `Run`: the first grid, a step and a length. A million of them,
or endlessly many, then take no more time or memory than one.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from math import inf, isqrt

from catalogue.jigsaw.facts import Facts
from catalogue.jigsaw.grid import Format, Grid

# Further along any run than a count can reach.
_FAR = 10**9


@dataclass(frozen=True, slots=True)
class Bound:
    """A linear inequality: `columns` × grid.columns + `rows` × grid.rows ≥ `least`."""

    columns: int = 0
    rows: int = 0
    least: int = 0

    def surplus(self, grid: Grid) -> int:
        return self.columns * grid.columns + self.rows * grid.rows - self.least


def exactly(*, columns: int = 0, rows: int = 0, total: int = 0) -> list[Bound]:
    return [Bound(columns, rows, total), Bound(-columns, -rows, -total)]


@dataclass(frozen=True, slots=True)
class Run:
    """`first`, then a step of so many columns and rows at a time. No length means endless."""

    first: Grid
    column_step: int = 0
    row_step: int = 0
    length: int | None = None

    def __getitem__(self, index: int) -> Grid:
        return Grid(
            self.first.columns + index * self.column_step, self.first.rows + index * self.row_step
        )

    def within(self, bounds: list[Bound]) -> "Run | None":
        """The part of the run that meets every bound, if any does."""
        start = 0
        stop = self.length
        for bound in bounds:
            surplus = bound.surplus(self.first)
            gain = bound.columns * self.column_step + bound.rows * self.row_step
            if gain > 0:
                start = max(start, -(surplus // gain))
            elif gain < 0:
                end = surplus // -gain + 1
                stop = end if stop is None else min(stop, end)
            elif surplus < 0:
                return None
        if stop is not None and stop <= start:
            return None
        return replace(self, first=self[start], length=None if stop is None else stop - start)

    def sample(self, reach: int) -> list[Grid]:
        """Both ends of the run, and up to `reach` grids on each side of its squarest."""
        length = self.length or _FAR
        # The index at which the columns catch up with the rows.
        crossing = 0
        gain_per_step = self.column_step - self.row_step
        if gain_per_step:
            crossing = (self.first.rows - self.first.columns) // gain_per_step
        squarest = min(max(crossing, 0), length - 1)
        indexes = {0, 1, 2, length - 2, length - 1, *range(squarest - reach, squarest + reach + 1)}
        return [self[index] for index in indexes if 0 <= index < length]


# Aspect ratios from one end to the other, ends excluded. Equal ends mean that very ratio.
Span = tuple[Fraction, Fraction | float]

_FORMAT_SPANS: dict[Format | None, Span] = {
    None: (Fraction(0), inf),
    Format.PORTRAIT: (Fraction(0), Fraction(1)),
    Format.SQUARE: (Fraction(1), Fraction(1)),
    Format.LANDSCAPE: (Fraction(1), inf),
}
# The two ways to have no inside, which do not overlap: few rows, or else few columns.
_NO_INSIDE = ([Bound(rows=-1, least=-2)], [Bound(rows=1, least=3), Bound(columns=-1, least=-2)])


@dataclass(frozen=True, slots=True)
class Family:
    """Single grids and runs of grids. It is `open` when columns and rows both vary freely."""

    grids: tuple[Grid, ...] = ()
    runs: tuple[Run, ...] = ()
    open: bool = False

    def __bool__(self) -> bool:
        return bool(self.grids or self.runs or self.open)

    @property
    def count(self) -> int | None:
        """How many grids there are, or None when they are endless."""
        if self.open or any(run.length is None for run in self.runs):
            return None
        return len(self.grids) + sum(run.length or 0 for run in self.runs)

    def sample(self, reach: int) -> list[Grid]:
        """The `reach` squarest grids at least, and enough others to show each fact that varies."""
        return [*self.grids, *(grid for run in self.runs for grid in run.sample(reach))]


def family(facts: Facts, *, rounded: bool) -> Family:
    """The grids that fit. With `rounded`, a decimal ratio need only be near."""
    span = _span(facts, rounded=rounded)
    if span is None:
        return Family()
    bounds = _ratio_bounds(span) + _side_bounds(facts)
    if facts.pieces or facts.inside:
        return Family(grids=tuple(_by_divisors(facts, bounds)))
    runs = _runs(facts, span)
    if not runs:
        return Family(open=True)
    regions = _NO_INSIDE if facts.inside == 0 else ([],)
    parts = (run.within(bounds + region) for run in runs for region in regions)
    return Family(runs=tuple(part for part in parts if part is not None))


def _span(facts: Facts, *, rounded: bool) -> Span | None:
    """The ratios that the format and the given ratio both allow."""
    low, high = _FORMAT_SPANS[facts.format]
    ratio = facts.aspect_ratio
    if ratio is None:
        return low, high
    if not (rounded and ratio.tolerance):
        allowed = low < ratio.value < high or low == ratio.value == high
        return (ratio.value, ratio.value) if allowed else None
    if low == high:
        return (low, high) if abs(ratio.value - low) < ratio.tolerance else None
    low = max(low, ratio.value - ratio.tolerance)
    high = min(high, ratio.value + ratio.tolerance)
    return (low, high) if low < high else None


def _ratio_bounds(span: Span) -> list[Bound]:
    low, high = span
    if low == high:
        return exactly(columns=low.denominator, rows=-low.numerator)
    bounds = [Bound(low.denominator, -low.numerator, 1)] if low else []
    if isinstance(high, Fraction):
        bounds.append(Bound(-high.denominator, high.numerator, 1))
    return bounds


def _side_bounds(facts: Facts) -> list[Bound]:
    rows = exactly(rows=1, total=facts.rows) if facts.rows else []
    columns = exactly(columns=1, total=facts.columns) if facts.columns else []
    return rows + columns


def _by_divisors(facts: Facts, bounds: list[Bound]) -> list[Grid]:
    if facts.pieces:
        grids = list(_rectangles(facts.pieces, margin=0))
    else:
        grids = list(_rectangles(facts.inside, margin=2))
    for bound in bounds:
        grids = [grid for grid in grids if bound.surplus(grid) >= 0]
    if facts.inside is not None:
        grids = [grid for grid in grids if grid.inside == facts.inside]
    if facts.border is not None:
        grids = [grid for grid in grids if grid.border == facts.border]
    return grids


@lru_cache(maxsize=64)
def _rectangles(area: int, margin: int) -> tuple[Grid, ...]:
    """Every rectangle of this area, with `margin` added to both of its sides."""
    small = [side for side in range(1, isqrt(area) + 1) if area % side == 0]
    sides = {*small, *(area // side for side in small)}
    return tuple(Grid(side + margin, area // side + margin) for side in sides)


def _runs(facts: Facts, span: Span) -> list[Run]:
    """Runs that hold every fitting grid, from the fact that narrows most."""
    if facts.border:
        return _with_border(facts.border)
    if facts.rows:
        return [Run(Grid(1, facts.rows), column_step=1)]
    if facts.columns:
        return [Run(Grid(facts.columns, 1), row_step=1)]
    if facts.inside == 0:
        wide = [Run(Grid(1, rows), column_step=1) for rows in (1, 2)]
        return wide + [Run(Grid(columns, 3), row_step=1) for columns in (1, 2)]
    low, high = span
    if low == high:
        return [Run(Grid(low.numerator, low.denominator), low.numerator, low.denominator)]
    return []


def _with_border(border: int) -> list[Run]:
    """A strip is all border. Any other grid has 2 × (columns + rows) − 4 border pieces."""
    runs = [Run(strip, length=1) for strip in {Grid(border, 1), Grid(1, border)}]
    if border >= 4 and border % 2 == 0:
        runs.append(Run(Grid(border // 2, 2), -1, 1, length=border // 2 - 1))
    return runs
