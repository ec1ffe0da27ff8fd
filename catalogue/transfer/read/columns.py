"""One column of a table: the field that it is read as, and in what unit, order or scale."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from catalogue.parsing import Style
from catalogue.parsing.measures import CENTIMETRES, LENGTH_UNITS
from catalogue.parsing.times import SECONDS_IN
from catalogue.transfer.fields import Target
from catalogue.transfer.problems import Cause, Notice
from catalogue.transfer.read.habits import CURRENCIES, DATE_ORDERS, Habit

# Several columns may be read as one of these. A second barcode fills the first one's blanks.
SHARED = frozenset({Target.NOTES, Target.TAGS, Target.BARCODE, Target.EXTRA, Target.DROP})
DATED = frozenset(
    {Target.ACQUIRED, Target.FINISHED, Target.DONE, Target.CHECKED_ON, Target.CREATED_AT}
)
LENGTHS = frozenset({Target.WIDTH, Target.HEIGHT, Target.SIZE})
# These stand for an empty cell.
DASHES = frozenset({"-", "--", "---", "–", "—"})
# The reading of times in which each row's count of pieces tells hours from minutes.
BY_COUNT = "count"

_READINGS = {
    **dict.fromkeys(LENGTHS, tuple(CENTIMETRES)),
    **dict.fromkeys(DATED, ("dmy", "mdy")),
    Target.SECONDS: (BY_COUNT, "hmm", "mmss", "h", "min", "s"),
    Target.RATING: ("5", "10", "20", "100"),
    Target.PRICE: (".", ","),
}
_CLOCK_READINGS = {"hhmm": "hmm", "hmm": "hmm", "mmss": "mmss"}
_READING_BY_SECONDS = {3600: "h", 60: "min", 1: "s"}
_DAY_FIRST_PATTERNS = {"dd": True, "jj": True, "mm": False}
_SCALES = {Habit.OUT_OF_HUNDRED: "100", Habit.OUT_OF_TWENTY: "20", Habit.OUT_OF_TEN: "10"}


@dataclass(frozen=True)
class Column:
    name: str
    target: Target
    # What the header adds: a unit, the top of a scale, or the start of a date pattern.
    unit: str = ""
    habits: frozenset[Habit] = frozenset()
    samples: tuple[str, ...] = ()
    # A reading that overrules header and habits: the user's, or the guess behind a question.
    chosen: str = ""
    # A date of this column that could start with the day or with the month.
    ambiguous_date: str = ""

    @property
    def is_field(self) -> bool:
        """Whether a cell here is enough to make its row a puzzle."""
        return self.target not in (Target.NOTES, Target.EXTRA, Target.DROP)

    @property
    def readings(self) -> tuple[str, ...]:
        """The ways of reading the column, where they would make a difference."""
        if self.target in DATED and not self.habits & {*DATE_ORDERS, Habit.DOTTED}:
            return ()
        if self.target is Target.PRICE and Habit.TWO_READINGS not in self.habits:
            return ()
        return _READINGS.get(self.target, ())

    @property
    def day_first(self) -> bool | None:
        """None if neither the cells nor a pattern in the header settle it."""
        some_day_first = Habit.DAY_FIRST in self.habits
        if some_day_first != (Habit.MONTH_FIRST in self.habits):
            return some_day_first
        if self.unit in _DAY_FIRST_PATTERNS:
            return _DAY_FIRST_PATTERNS[self.unit]
        return None if Habit.EITHER_FIRST in self.habits else True

    @property
    def needs_date_order(self) -> bool:
        is_chosen = self.chosen in self.readings
        return self.target in DATED and self.day_first is None and not is_chosen

    @property
    def decimal_mark(self) -> str:
        """Blank if the cells show neither mark, or both."""
        has_point = Habit.DECIMAL_POINT in self.habits
        if has_point == (Habit.DECIMAL_COMMA in self.habits):
            return ""
        return "." if has_point else ","

    def reading(self, day_first: bool | None, length_unit: str) -> str:
        """One of `readings`, or blank. The arguments stand in for what the file leaves open."""
        if self.chosen in self.readings:
            return self.chosen
        if self.target in LENGTHS:
            return LENGTH_UNITS.get(self.unit, length_unit)
        if self.target in DATED:
            order = day_first if self.day_first is None else self.day_first
            return {True: "dmy", False: "mdy", None: ""}[order]
        if self.target is Target.RATING:
            if self.unit in self.readings:
                return self.unit
            return next((scale for habit, scale in _SCALES.items() if habit in self.habits), "5")
        if self.target is Target.SECONDS:
            if self.unit in _CLOCK_READINGS:
                return _CLOCK_READINGS[self.unit]
            return _READING_BY_SECONDS.get(SECONDS_IN.get(self.unit, 0), BY_COUNT)
        return self.decimal_mark

    def style(self, day_first: bool | None, length_unit: str) -> Style:
        """The reading, in the form that the readers of cells take."""
        reading = self.reading(day_first, length_unit)
        if self.target in DATED:
            is_stated = self.chosen in self.readings or self.unit in _DAY_FIRST_PATTERNS
            dots_vary = is_stated or Habit.DOTS_VARY in self.habits
            return Style(day_first={"dmy": True, "mdy": False}.get(reading), dots_vary=dots_vary)
        if self.target is Target.PRICE:
            return Style(decimal_mark=reading)
        return Style(reading, decimal_mark=self.decimal_mark)

    def notices(self, currency_code: str) -> Iterator[Notice]:
        """What is worth saying once about the whole column."""
        if self.target in DATED and Habit.HALF_CONVERTED in self.habits:
            yield Notice(Cause.HALF_CONVERTED_DATES, column=self.name)
        for habit, currency in CURRENCIES.items():
            is_used = habit in self.habits or re.search(currency.pattern, self.unit)
            if self.target is Target.PRICE and is_used and currency_code not in currency.codes:
                yield Notice(Cause.OTHER_CURRENCY, None, self.name, currency.sign, currency_code)

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"habits": sorted(self.habits)}

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        column = cls(**saved)
        return replace(
            column,
            target=Target(column.target),
            habits=frozenset(map(Habit, column.habits)),
            samples=tuple(column.samples),
        )
