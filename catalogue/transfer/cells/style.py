"""What a whole column says about how each of its cells is to be read."""

import re
from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from catalogue.transfer.cells.text import Cell, plain

_LONGEST_VALUE = 40
_FIGURES_DATE = re.compile(
    r"^(?:[a-z]+[.,]* )?([0-9]{1,2}) ?[-/ ] ?([0-9]{1,2}) ?[-/ ] ?(?:[0-9]{4}|[0-9]{2})(?![0-9])",
    re.MULTILINE,
)
_ISO_DAY = re.compile(r"^[0-9]{4}-[0-9]{2}-([0-9]{2})", re.MULTILINE)


class Habit(StrEnum):
    """Something that at least one cell of a column does."""

    DAY_FIRST = auto()
    MONTH_FIRST = auto()
    EITHER_FIRST = auto()
    HALF_CONVERTED = auto()
    DECIMAL_POINT = auto()
    DECIMAL_COMMA = auto()
    THREE_PART_TIME = auto()
    TWO_PART_TIME = auto()
    OUT_OF_TEN = auto()
    EUR = auto()
    GBP = auto()
    CHF = auto()
    DOLLAR = auto()


_AMOUNT = r"^[^0-9\n]{0,5}[0-9 '.,]*%s[0-9]{1,2}[^0-9\n]{0,8}$"
_SIGNS = {
    habit: re.compile(pattern, re.MULTILINE)
    for habit, pattern in {
        Habit.DECIMAL_POINT: _AMOUNT % r"(?<![.][0-9]{2})\.",
        Habit.DECIMAL_COMMA: _AMOUNT % ",",
        Habit.THREE_PART_TIME: r"^[0-9]+:[0-9]+:[0-9]+",
        Habit.TWO_PART_TIME: r"^[0-9]+:[0-9]+$",
        Habit.OUT_OF_TEN: r"(?s)^(?:[6-9]|10)$.*^(?:[6-9]|10)$",
        Habit.EUR: r"€|(?<![a-z])eur",
        Habit.GBP: r"£|gbp",
        Habit.CHF: r"chf",
        Habit.DOLLAR: r"\$|(?<![a-z])(?:usd|cad|aud)(?![a-z])",
    }.items()
}


class Style(NamedTuple):
    habits: frozenset[Habit] = frozenset()
    unit: str = ""
    day_first: bool | None = None

    @property
    def decimal_mark(self) -> str | None:
        point, comma = Habit.DECIMAL_POINT in self.habits, Habit.DECIMAL_COMMA in self.habits
        return None if point == comma else "." if point else ","


def survey(cells: Iterable[Cell]) -> frozenset[Habit]:
    values = {plain(cell) for cell in set(cells) if len(str(cell)) <= _LONGEST_VALUE}
    column = "\n".join(values)
    found = {habit for habit, sign in _SIGNS.items() if sign.search(column)}
    return frozenset(found | _date_habits(column))


def _date_habits(column: str) -> set[Habit]:
    found = {_order(int(a), int(b)) for a, b in set(_FIGURES_DATE.findall(column))}
    habits = {habit for habit in found if habit}
    iso_days = {int(day) for day in _ISO_DAY.findall(column)}
    # A spreadsheet set to the other order converts the dates that it can, swapping day and month,
    # and leaves the rest as text.
    if len(habits) == 1 and Habit.EITHER_FIRST not in habits and 0 < max(iso_days, default=0) <= 12:
        habits.add(Habit.HALF_CONVERTED)
    return habits


def _order(first: int, second: int) -> Habit | None:
    if first == second or not 1 <= min(first, second) <= 12 or max(first, second) > 31:
        return None
    if first > 12:
        return Habit.DAY_FIRST
    return Habit.MONTH_FIRST if second > 12 else Habit.EITHER_FIRST


def settled_order(habits: frozenset[Habit]) -> bool | None:
    """Whether the day comes first, or None if the column leaves that open."""
    day, month = Habit.DAY_FIRST in habits, Habit.MONTH_FIRST in habits
    if day != month:
        return day
    return None if Habit.EITHER_FIRST in habits else True
