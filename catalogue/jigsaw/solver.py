"""Works out what follows from some facts: one grid, several, or none and how to fix that."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import ClassVar

from catalogue.jigsaw.facts import MAX_COUNT, Fact, Facts, Known
from catalogue.jigsaw.families import Family, family
from catalogue.jigsaw.grid import Format, Grid, squarest_first

MAX_CANDIDATES = 50


@dataclass(frozen=True, slots=True)
class Solved:
    status: ClassVar = "solved"
    grid: Grid
    known: Known


@dataclass(frozen=True, slots=True)
class Insufficient:
    """`count` is None for an endless family, which lists no candidates."""

    status: ClassVar = "insufficient"
    known: Known
    count: int | None
    candidates: tuple[Grid, ...]
    settled_by: tuple[Fact, ...]


@dataclass(frozen=True, slots=True)
class Contradictory:
    """`conflict` is a smallest set of the facts that no grid fits."""

    status: ClassVar = "contradictory"
    conflict: tuple[Fact, ...]


@dataclass(frozen=True, slots=True)
class TooLarge:
    """The one grid that fits has more than `MAX_COUNT` pieces."""

    status: ClassVar = "invalid"
    grid: Grid


Answer = Solved | Insufficient | Contradictory | TooLarge


# A collection repeats the same few facts thousands of times.
@lru_cache(maxsize=512)
def solve(facts: Facts) -> Answer:
    fitting = family(facts, rounded=False) or family(facts, rounded=True)
    if not fitting:
        return Contradictory(_smallest_conflict(facts))
    sample = fitting.sample(MAX_CANDIDATES)
    if fitting.count != 1:
        return _insufficient(facts, fitting, sample)
    [grid] = sample
    if grid.pieces > MAX_COUNT:
        return TooLarge(grid)
    return Solved(grid, Known(**{fact.attribute: fact.of(grid) for fact in Fact}))


def _insufficient(facts: Facts, fitting: Family, sample: list[Grid]) -> Insufficient:
    certain = {}
    settled_by = []
    for fact in Fact:
        values = {fact.of(grid) for grid in sample}
        if len(values) == 1:
            certain[fact.attribute] = min(values)
        tells_grids_apart = bool(sample) and len(values) == len(sample)
        if tells_grids_apart and fact.of(facts) is None:
            settled_by.append(fact)
    certain.setdefault("format", facts.format)
    if facts.aspect_ratio:
        certain.setdefault("aspect_ratio", facts.aspect_ratio.value)
    listed = sorted(sample, key=squarest_first)[:MAX_CANDIDATES] if fitting.count else []
    return Insufficient(
        known=Known(**certain),
        count=fitting.count,
        candidates=tuple(listed),
        settled_by=tuple(settled_by),
    )


def _smallest_conflict(facts: Facts) -> tuple[Fact, ...]:
    given = facts.given
    for size in range(2, len(given)):
        for subset in combinations(given, size):
            if not family(facts.only(subset), rounded=True):
                return subset
    return given


@dataclass(frozen=True, slots=True)
class Repair:
    """Give `fact` this value, or clear it when the value is None."""

    fact: Fact
    value: int | Fraction | Format | None


def repairs(facts: Facts, conflict: tuple[Fact, ...]) -> list[Repair]:
    """The changes to a single fact after which all the facts hold together."""
    found = []
    for fact in conflict:
        answer = solve(facts.without(fact))
        if isinstance(answer, Solved | Insufficient):
            value = fact.of(answer.known)
            if isinstance(value, int | Fraction) and max(value.as_integer_ratio()) > MAX_COUNT:
                value = None  # The form would refuse a number this large.
            found.append(Repair(fact, value))
    return found


def grid_behind_box_count(facts: Facts) -> Grid | None:
    """The grid that the other facts fix, if `pieces` is within 10% of it, as on a box."""
    if facts.pieces is None:
        return None
    answer = solve(facts.without(Fact.PIECES))
    if not isinstance(answer, Solved) or isinstance(solve(facts), Solved | Insufficient):
        return None
    if abs(answer.grid.pieces - facts.pieces) > facts.pieces / 10:
        return None
    return answer.grid
