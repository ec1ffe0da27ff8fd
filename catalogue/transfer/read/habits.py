"""What the cells of a column do as a whole, which tells how to read the ambiguous ones."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from catalogue.parsing import Cell
from catalogue.parsing.cells import plain
from catalogue.parsing.times import YEAR_LAST


class Habit(StrEnum):
    """Imports store these codes."""

    # Some date can only be read in that order, or can be read in both.
    DAY_FIRST = auto()
    MONTH_FIRST = auto()
    EITHER_FIRST = auto()
    # Some date is written with dots, and some such date starts with the month.
    DOTTED = auto()
    DOTS_VARY = auto()
    HALF_CONVERTED = auto()
    DECIMAL_POINT = auto()
    DECIMAL_COMMA = auto()
    TWO_READINGS = auto()
    THREE_PART_TIME = auto()
    TWO_PART_TIME = auto()
    TIMED_TO_THE_SECOND = auto()
    OUT_OF_TEN = auto()
    OUT_OF_TWENTY = auto()
    OUT_OF_HUNDRED = auto()
    EUR = auto()
    GBP = auto()
    CHF = auto()
    DOLLAR = auto()


class Currency(NamedTuple):
    sign: str
    pattern: str
    codes: set[str]


DATE_ORDERS = frozenset({Habit.DAY_FIRST, Habit.MONTH_FIRST, Habit.EITHER_FIRST})
CURRENCIES = {
    Habit.EUR: Currency("€", r"€|(?<![a-z])eur", {"EUR"}),
    Habit.GBP: Currency("£", r"£|gbp", {"GBP"}),
    Habit.CHF: Currency("CHF", r"chf", {"CHF"}),
    Habit.DOLLAR: Currency(
        "$", r"\$|\b(?:usd|cad|aud)\b", {"USD", "CAD", "AUD", "NZD", "MXN", "BRL"}
    ),
}

_LONGEST_VALUE = 40
_AMOUNT = r"^[^0-9\n]{0,5}[0-9 '.,]*%s[0-9]{1,2}[^0-9\n]{0,8}$"
# One cell that matches is enough.
_PATTERNS = {
    Habit.DECIMAL_POINT: _AMOUNT % r"(?<![.][0-9]{2})\.",
    Habit.DECIMAL_COMMA: _AMOUNT % ",",
    Habit.TWO_READINGS: r"^[^0-9\n]{0,5}[1-9][0-9]{0,2}[.,][0-9]{3}[^0-9\n]{0,8}$",
    Habit.THREE_PART_TIME: r"^[0-9]+:[0-9]+:[0-9]+",
    Habit.TWO_PART_TIME: r"^[0-9]+:[0-9]+$",
    Habit.TIMED_TO_THE_SECOND: r"^[0-9]+:[0-9]+:0?[1-9]",
    **{habit: currency.pattern for habit, currency in CURRENCIES.items()},
}
_DATE = re.compile(rf"(?<![0-9/.:-]){YEAR_LAST.pattern}")
_ISO_DAY = re.compile(r"^[0-9]{4}-[0-9]{2}-([0-9]{2})", re.MULTILINE)
# A bare score, or the scale of one that states it.
_SCORE = re.compile(r"([0-9]{1,3}(?:[.,][0-9]+)?)|[0-9.,]+ ?(?:/|sur) ?(10|20|100)")


def survey(cells: Sequence[Cell]) -> frozenset[Habit]:
    uses: Counter[str] = Counter()
    for cell, count in Counter(cells).items():
        if len(str(cell)) <= _LONGEST_VALUE:
            uses[plain(cell)] += count
    lines = "\n".join(uses)
    habits = _date_habits(lines) | _scale(uses)
    for habit, pattern in _PATTERNS.items():
        if re.search(pattern, lines, re.MULTILINE):
            habits.add(habit)
    return frozenset(habits)


def first_ambiguous_date(cells: Iterable[Cell]) -> str:
    """The first date among the cells that could start with the day or the month, or else blank.

    One with dots comes last, since it is only in doubt if others start with the month.
    """
    dotted = ""
    for cell in cells:
        match = _DATE.search(plain(cell)[:_LONGEST_VALUE])
        if not match or _order(int(match[1]), int(match[3])) != {Habit.EITHER_FIRST}:
            continue
        if match[2] != ".":
            return match.string[match.start(1) : match.end(4)]
        dotted = dotted or match.string[match.start(1) : match.end(4)]
    return dotted


def _scale(uses: Mapping[str, int]) -> set[Habit]:
    """One stray 6 among many ratings is a typo, and so is a 45 among a few."""
    scores = []
    for text, count in uses.items():
        match = _SCORE.fullmatch(text)
        if match:
            scores += [float((match[1] or match[2]).replace(",", "."))] * count
    if not scores:
        return set()
    if sum(score > 20 for score in scores) / len(scores) > 0.5:
        return {Habit.OUT_OF_HUNDRED}
    if sum(10 < score <= 20 for score in scores) / len(scores) > 0.3:
        return {Habit.OUT_OF_TWENTY}
    if sum(5 < score <= 10 for score in scores) / len(scores) >= 0.1:
        return {Habit.OUT_OF_TEN}
    return set()


def _date_habits(lines: str) -> set[Habit]:
    habits: set[Habit] = set()
    dotted_orders: set[Habit] = set()
    orders: set[Habit] = set()
    for first, mark, second, _year in _DATE.findall(lines):
        if mark == ".":
            habits.add(Habit.DOTTED)
            dotted_orders |= _order(int(first), int(second))
        else:
            orders |= _order(int(first), int(second))
    if Habit.MONTH_FIRST in dotted_orders:
        return {Habit.DOTS_VARY} | orders | dotted_orders
    # A spreadsheet set to the other order converts the dates that it can, swapping day and month,
    # and leaves the rest as text.
    last_iso_day = max(map(int, _ISO_DAY.findall(lines)), default=0)
    if len(orders) == 1 and Habit.EITHER_FIRST not in orders and 0 < last_iso_day <= 12:
        habits.add(Habit.HALF_CONVERTED)
    return habits | orders


def _order(first: int, second: int) -> set[Habit]:
    """What a date that starts with these numbers tells, which may be nothing."""
    if first == second or not 1 <= min(first, second) <= 12 or max(first, second) > 31:
        return set()
    if first > 12:
        return {Habit.DAY_FIRST}
    if second > 12:
        return {Habit.MONTH_FIRST}
    return {Habit.EITHER_FIRST}
