"""Counts the codes that some notes allow, whatever the rows say."""

from functools import cache

import numpy as np

from mastermind.coach.notes import Amounts, Places
from mastermind.solver.arrays import Numbers


def codes_allowed(places: Places, amounts: Amounts) -> int:
    """Gives out the holes one colour at a time. A set of holes is a bit mask."""
    filled, taken = _disjoint_sets(len(places))
    sets = np.arange(1 << len(places))
    sizes = np.bitwise_count(sets)
    # `ways[holes]` is the number of ways to fill those holes with the colours so far.
    ways = (sets == 0).astype(float)
    for colour, (fewest, most) in enumerate(amounts):
        barred = sum(1 << hole for hole, possible in enumerate(places) if colour not in possible)
        can_take = ((sets & barred) == 0) & (sizes >= fewest) & (sizes <= most)
        ways = np.bincount(filled | taken, ways[filled] * can_take[taken], len(sets))
    return int(ways[-1])


@cache
def _disjoint_sets(holes: int) -> tuple[Numbers, Numbers]:
    """Every pair of sets of holes that have no hole in common."""
    first = np.zeros(1, np.int32)
    second = np.zeros(1, np.int32)
    for hole in range(holes):
        # The hole goes in neither set, in the first, or in the second.
        first = np.concatenate([first, first | (1 << hole), first])
        second = np.concatenate([second, second, second | (1 << hole)])
    return first, second
