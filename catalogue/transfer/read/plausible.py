"""What sizes and times are believable for a count of pieces, and the reading that follows."""

import re
from decimal import Decimal

from catalogue.parsing import Cell, Style, read_duration
from catalogue.parsing.cells import plain
from catalogue.transfer.problems import Cause
from catalogue.transfer.read.columns import Column
from catalogue.transfer.read.habits import Habit

# About the largest puzzle on sale. "215,340" is more likely a box of two.
LARGEST_SOLD = 60_000

_TWO_PARTS = re.compile(r"[^0-9]*[0-9]+:[0-9]+[^0-9]*")
# A spreadsheet makes 45:30:00 of a typed 45:30, or a date just after its first.
_PERHAPS_TYPED_AS_MINUTES = re.compile(r"[0-9]+:[0-9]{2}:00|190[04]-01-.*")
_STATED_UNITS = ("h", "hmm", "min", "mmss")


def quickest_solve(pieces: int) -> float:
    """In seconds, a little under the records: 2 min for 100 pieces, 18 for 500, 42 for 1,000."""
    return float(0.45 * pieces**1.25)


def is_usual_size(pieces: int, width: Decimal, height: Decimal) -> bool:
    """A piece covers about 3.5 cm², and much more in a small puzzle for children."""
    return 1.5 <= float(width * height) / pieces <= 9 + 6000 / pieces


def read_solve_time(
    cell: Cell, column: Column, style: Style, pieces: int
) -> tuple[int, Cause | None]:
    """The seconds, and any doubt about them. `pieces` is 0 if the row does not give them."""
    text = plain(cell)
    quickest = quickest_solve(pieces)
    unit_is_unknown = style.unit not in _STATED_UNITS
    if unit_is_unknown and _TWO_PARTS.fullmatch(text):
        seconds, doubt = _hours_or_minutes(read_duration(cell, Style("mmss")), column, quickest)
    else:
        seconds = read_duration(cell, style)
        doubt = None
    if _PERHAPS_TYPED_AS_MINUTES.fullmatch(text) and seconds % 60 == 0:
        as_minutes = seconds // 60
        least_seconds = max(quickest / 2, 60) if pieces else 300
        if style.unit == "mmss" and as_minutes >= least_seconds:
            seconds = as_minutes
        elif unit_is_unknown and pieces and as_minutes >= _least_for_minutes(column, quickest):
            seconds = as_minutes
            doubt = Cause.MINUTES_ASSUMED
    if seconds and seconds < quickest / 4:
        doubt = Cause.TOO_QUICK
    elif pieces and seconds > max(100 * quickest, 12 * 3600):
        doubt = Cause.TOO_SLOW
    return seconds, doubt


def _least_for_minutes(column: Column, quickest: float) -> float:
    """A time near the record is believed only of someone who times to the second."""
    return quickest if Habit.TIMED_TO_THE_SECOND in column.habits else 2 * quickest


def _hours_or_minutes(as_minutes: int, column: Column, quickest: float) -> tuple[int, Cause | None]:
    """Reads 7:15 as hours or as minutes. `as_minutes` is its seconds if minutes: 435."""
    if not as_minutes:
        return 0, None
    if as_minutes < quickest:
        return as_minutes * 60, None
    if quickest and as_minutes > 2 * quickest:
        return as_minutes, None
    # A stopwatch leaves out the hours when there are none: 56:04 beside 1:02:05.
    if Habit.THREE_PART_TIME in column.habits or column.unit.endswith("ss"):
        return as_minutes, Cause.MINUTES_ASSUMED
    return as_minutes * 60, Cause.HOURS_ASSUMED
