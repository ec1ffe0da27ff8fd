"""How long a solve took: "1:02:05", "7 h 40", "95 min", or a number under a header with a unit."""

import re
from decimal import Decimal

from catalogue.transfer.cells.numbers import decimal
from catalogue.transfer.cells.style import Habit, Style
from catalogue.transfer.cells.text import Cell, plain
from catalogue.transfer.problems import Cause, UnusableError

_UNIT_NAMES = {
    86_400: "d day days j jour jours",
    3600: "h hr hrs hour hours heure heures",
    60: "m mn min mins minute minutes",
    1: "s sec secs second seconds seconde secondes",
}
_SECONDS_IN = {name: length for length, names in _UNIT_NAMES.items() for name in names.split()}
_CLOCK = re.compile(r"([0-9]{1,5}):([0-5]?[0-9])(?::([0-5]?[0-9])(?:[.,][0-9]+)?)?")
_MINUTES_FIRST = re.compile(r"([0-9]{1,4}):([0-5][0-9])[.,][0-9]+")
_PART = re.compile(
    r"([0-9]+(?:[ .,'][0-9]{3}(?![0-9]))*(?:[.,][0-9]+)?) ?([a-z]*)[.,]? ?(?:and |et )?"
)
_LONGEST_DURATION = 60


def seconds(cell: Cell, style: Style) -> int:
    text = plain(cell)[:_LONGEST_DURATION].removeprefix("pt")  # LibreOffice writes PT30H5M.
    if lap := _MINUTES_FIRST.fullmatch(text):
        return int(lap[1]) * 60 + int(lap[2])
    if not (clock := _CLOCK.fullmatch(text)):
        return round(_in_units(text, style, may_group=isinstance(cell, str)))
    leading = int(clock[1]) * 60 + int(clock[2])
    if clock[3]:
        return leading * 60 + int(clock[3])
    return leading if _starts_with_minutes(style) else leading * 60


def assumes_hours(style: Style) -> bool:
    """Whether the column has times like 1:30, and nothing to say what they mean."""
    return Habit.TWO_PART_TIME in style.habits and not (style.unit or _starts_with_minutes(style))


def _starts_with_minutes(style: Style) -> bool:
    """A stopwatch leaves out the hours when there are none: 56:04 beside 1:02:05."""
    if style.unit:
        return _SECONDS_IN.get(style.unit) == 60 or style.unit in ("mmss", "hhmmss", "hmmss")
    return Habit.THREE_PART_TIME in style.habits


def _in_units(text: str, style: Style, *, may_group: bool) -> Decimal:
    parts = _PART.findall(text)
    if not parts or _PART.sub("", text):
        raise UnusableError(Cause.NOT_A_DURATION)
    total, implied = Decimal(0), _SECONDS_IN.get(style.unit, 0)
    for figure, name in parts:
        unit = _SECONDS_IN.get(name, 0) if name else implied
        if not unit:
            raise UnusableError(Cause.NOT_A_DURATION if name else Cause.NO_TIME_UNIT)
        # Nobody takes 3.725 seconds over a jigsaw, but 3.725 hours they might.
        total += decimal(figure, marks_group=unit < 3600 and may_group) * unit
        implied = {3600: 60, 60: 1}.get(unit, 0)
    return total
