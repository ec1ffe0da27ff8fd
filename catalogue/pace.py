"""The arithmetic of timed solves: usual times, and the time to expect. Imports no Django.

Pace falls as puzzles grow and rises with company. So times are only compared within one size, and
solo times apart from group times.
"""

import math
from collections.abc import Sequence
from datetime import date
from statistics import median
from typing import NamedTuple

USUAL_COUNTS = (100, 150, 200, 300, 500, 750, 1000, 1500, 2000, 3000, 4000, 5000, 6000, 9000)
# The usual time is the median of this many latest solves. It follows progress, and one mistyped
# time does not move it.
RECENT = 10
# Fewer solves than this give no usual time, trend or estimate.
ENOUGH = 3
# A smaller difference is put down to chance.
NOTABLE_PERCENT = 3
# An assumption: twice the pieces take about 2.6 times as long, as each is sought among more.
GROWTH = 1.4
# A faster time is more likely a slip than a feat, so its owner is asked about it.
FEWEST_SECONDS_A_PIECE = 2


class Result(NamedTuple):
    """A timed solve of a puzzle whose count is known."""

    puzzle_id: int
    finished: date | None
    seconds: int
    pieces: int
    # The count on the box, or else the number of pieces.
    marked: int

    @property
    def size(self) -> int:
        return usual_count(self.marked)

    @property
    def pace(self) -> float:
        """Pieces per hour."""
        return self.pieces * 3600 / self.seconds


def usual_count(pieces: int) -> int:
    """Return the round count that 999 or 1,008 pieces are sold as. An odd count stays as it is."""
    for count in USUAL_COUNTS:
        if 98 * count <= 100 * pieces < 110 * count:
            return count
    return pieces


def counts_of_size(pieces: int) -> tuple[int, int]:
    """Return the least and the greatest count that have the same usual count as `pieces`."""
    size = usual_count(pieces)
    if size not in USUAL_COUNTS:
        return size, size
    return math.ceil(98 * size / 100), math.ceil(110 * size / 100) - 1


def counts_near_size(pieces: int) -> tuple[int, int]:
    """Return the least and the greatest count of the sizes from half to double."""
    size = usual_count(pieces)
    return counts_of_size(size // 2)[0], counts_of_size(size * 2)[1]


def usual_seconds(results: Sequence[Result]) -> float:
    """`results` are in order, the oldest first."""
    return median(result.seconds for result in results[-RECENT:])


def percent_more(seconds: float, reference: float) -> int:
    return round(100 * (seconds / reference - 1))


def expected_seconds(pieces: int, results: Sequence[Result]) -> int:
    """Scale these results to a puzzle of that many pieces, and round what they suggest."""
    size = usual_count(pieces)
    seconds: float = median(result.seconds * (size / result.size) ** GROWTH for result in results)
    step = 300 if seconds > 3600 else 60
    return max(round(seconds / step), 1) * step
