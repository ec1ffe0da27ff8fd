"""What each column holds and how to read it, from its header and from its cells as a whole."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from statistics import median
from typing import Any, Self

from catalogue.parsing import Cell, Style
from catalogue.parsing.cells import one_line, plain
from catalogue.parsing.measures import CENTIMETRES, LENGTH_UNITS
from catalogue.parsing.times import SECONDS_IN, YEAR_LAST
from catalogue.transfer.fields import FIELDS, Target, identifier
from catalogue.transfer.problems import Cause, Notice
from catalogue.transfer.read.headers import Meaning, meaning
from catalogue.transfer.read.table import Row, column_letters
from config.kit.errors import RefusedError
from config.kit.text import words

# These may be the target of several columns.
SHARED = frozenset({Target.NOTES, Target.TAGS, Target.EXTRA, Target.DROP})
DATED = frozenset({Target.ACQUIRED, Target.FINISHED, Target.DONE, Target.CREATED_AT})
LENGTHS = frozenset({Target.WIDTH, Target.HEIGHT, Target.SIZE})
BY_COUNT = "count"

_READINGS = {
    **dict.fromkeys(LENGTHS, tuple(CENTIMETRES)),
    **dict.fromkeys(DATED, ("dmy", "mdy")),
    Target.SECONDS: (BY_COUNT, "hmm", "mmss", "h", "min", "s"),
    Target.RATING: ("5", "10", "20", "100"),
    Target.PRICE: (".", ","),
}
_TIME_READINGS = {"hhmm": "hmm", "hmm": "hmm", "mmss": "mmss"} | {
    name: {3600: "h", 60: "min", 1: "s"}.get(length, BY_COUNT)
    for name, length in SECONDS_IN.items()
}
_DAY_FIRST_PATTERNS = {"dd": True, "jj": True, "mm": False}
# Vague headers. The first sense that the cells bear out wins, or else the last.
_SENSES = {
    **dict.fromkeys(["etat", "state"], (Target.STATUS, Target.EXTRA)),
    **dict.fromkeys(["size", "taille"], (Target.PIECES, Target.SIZE)),
    **dict.fromkeys(["note", "noteglobale", "noteperso", "manote"], (Target.RATING, Target.NOTES)),
    **dict.fromkeys(["amount", "montant"], (Target.PRICE,)),
    "count": (Target.PIECES, Target.EXTRA),
    "date": (Target.ACQUIRED,),
    "format": (Target.SIZE, Target.FORMAT),
    "puzzle": (Target.TITLE,),
    "score": (Target.RATING,),
}
_FEWEST_USUAL_PIECES = 12
# MySpeedPuzzling's ids, ranks and figures about other players, and what it says twice.
_NOT_ABOUT_THE_PUZZLE = re.compile(
    r"resultid|trackedat|timeformatted|playerrank|puzzle(?:fastest|average|total)(?:time|solve)\w*"
)
_SAMPLES_SHOWN = 3
_SAMPLES_TRIED = 30
_LONGEST_VALUE = 40


class Habit(StrEnum):
    """Something that the cells of a column do."""

    DAY_FIRST = auto()
    MONTH_FIRST = auto()
    EITHER_FIRST = auto()
    DOTTED = auto()
    DOTS_VARY = auto()
    HALF_CONVERTED = auto()
    DECIMAL_POINT = auto()
    DECIMAL_COMMA = auto()
    TWO_READINGS = auto()
    THREE_PART_TIME = auto()
    TWO_PART_TIME = auto()
    OUT_OF_TEN = auto()
    OUT_OF_TWENTY = auto()
    OUT_OF_HUNDRED = auto()
    EUR = auto()
    GBP = auto()
    CHF = auto()
    DOLLAR = auto()


_ORDERS = frozenset({Habit.DAY_FIRST, Habit.MONTH_FIRST, Habit.EITHER_FIRST})
_SCALES = {Habit.OUT_OF_HUNDRED: "100", Habit.OUT_OF_TWENTY: "20", Habit.OUT_OF_TEN: "10"}
_CURRENCIES = {
    Habit.EUR: ("€", r"€|(?<![a-z])eur", {"EUR"}),
    Habit.GBP: ("£", r"£|gbp", {"GBP"}),
    Habit.CHF: ("CHF", r"chf", {"CHF"}),
    Habit.DOLLAR: ("$", r"\$|\b(?:usd|cad|aud)\b", {"USD", "CAD", "AUD", "NZD", "MXN", "BRL"}),
}
_AMOUNT = r"^[^0-9\n]{0,5}[0-9 '.,]*%s[0-9]{1,2}[^0-9\n]{0,8}$"
_SIGNS = {
    Habit.DECIMAL_POINT: _AMOUNT % r"(?<![.][0-9]{2})\.",
    Habit.DECIMAL_COMMA: _AMOUNT % ",",
    Habit.TWO_READINGS: r"^[^0-9\n]{0,5}[1-9][0-9]{0,2}[.,][0-9]{3}[^0-9\n]{0,8}$",
    Habit.THREE_PART_TIME: r"^[0-9]+:[0-9]+:[0-9]+",
    Habit.TWO_PART_TIME: r"^[0-9]+:[0-9]+$",
} | {habit: pattern for habit, (_sign, pattern, _codes) in _CURRENCIES.items()}
_DATE = re.compile(f"^(?:[^0-9\n]{{1,15}})?{YEAR_LAST.pattern}", re.MULTILINE)
_ISO_DAY = re.compile(r"^[0-9]{4}-[0-9]{2}-([0-9]{2})", re.MULTILINE)
_SCORE = re.compile(r"([0-9]{1,3}(?:[.,][0-9]+)?)|[0-9.,]+ ?(?:/|sur) ?(10|20|100)")


@dataclass(frozen=True)
class Column:
    name: str
    target: Target
    unit: str = ""
    habits: frozenset[Habit] = frozenset()
    samples: tuple[str, ...] = ()
    # The reading that the user chose, over what header and cells suggest.
    chosen: str = ""

    @property
    def is_field(self) -> bool:
        """Whether a cell here is enough to make its row a puzzle."""
        return self.target not in (Target.NOTES, Target.EXTRA, Target.DROP)

    @property
    def readings(self) -> tuple[str, ...]:
        """The ways of reading the column, where they would make a difference."""
        is_moot_date = self.target in DATED and not self.habits & {*_ORDERS, Habit.DOTTED}
        is_moot_price = self.target is Target.PRICE and Habit.TWO_READINGS not in self.habits
        return () if is_moot_date or is_moot_price else _READINGS.get(self.target, ())

    @property
    def day_first(self) -> bool | None:
        """None if neither the cells nor a pattern in the header settle it."""
        day, month = Habit.DAY_FIRST in self.habits, Habit.MONTH_FIRST in self.habits
        unless_stated = None if Habit.EITHER_FIRST in self.habits else True
        return day if day != month else _DAY_FIRST_PATTERNS.get(self.unit, unless_stated)

    @property
    def needs_date_order(self) -> bool:
        return self.target in DATED and self.day_first is None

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
            seen = (scale for habit, scale in _SCALES.items() if habit in self.habits)
            return self.unit if self.unit in self.readings else next(seen, "5")
        if self.target is Target.SECONDS:
            return _TIME_READINGS.get(self.unit, BY_COUNT)
        return self._decimal_mark

    def style(self, day_first: bool | None, length_unit: str) -> Style:
        reading = self.reading(day_first, length_unit)
        if self.target in DATED:
            is_stated = self.chosen in self.readings or self.unit in _DAY_FIRST_PATTERNS
            dots_vary = is_stated or Habit.DOTS_VARY in self.habits
            return Style(day_first={"dmy": True, "mdy": False}.get(reading), dots_vary=dots_vary)
        mark = reading if self.target is Target.PRICE else self._decimal_mark
        return Style(reading, decimal_mark=mark)

    @property
    def _decimal_mark(self) -> str:
        point, comma = Habit.DECIMAL_POINT in self.habits, Habit.DECIMAL_COMMA in self.habits
        return "" if point == comma else "." if point else ","

    def notices(self, currency: str) -> Iterator[Notice]:
        """What is worth saying once about the whole column."""
        if self.target in DATED and Habit.HALF_CONVERTED in self.habits:
            yield Notice(Cause.HALF_CONVERTED_DATES, column=self.name)
        for habit, (sign, pattern, codes) in _CURRENCIES.items():
            is_used = habit in self.habits or re.search(pattern, self.unit)
            if self.target is Target.PRICE and is_used and currency not in codes:
                yield Notice(Cause.OTHER_CURRENCY, column=self.name, text=sign, detail=currency)

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "habits": sorted(self.habits)}

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        column = cls(**saved)
        habits, samples = frozenset(map(Habit, column.habits)), tuple(column.samples)
        return replace(column, target=Target(column.target), habits=habits, samples=samples)


def guess_columns(names: Sequence[str], rows: Sequence[Row]) -> list[Column]:
    width = max([len(names), *(len(row.cells) for row in rows)])
    cells = [Counter(row.at(index) for row in rows) for index in range(width)]
    columns = []
    for index, (name, uses) in enumerate(zip([*names, *[""] * width], cells, strict=False)):
        del uses[""]
        tried = list(uses)[:_SAMPLES_TRIED]
        target, unit, _ = _from_header(name, tried) if names else Meaning(_from_cells(uses))
        samples = tuple(one_line(cell)[:_LONGEST_VALUE] for cell in tried[:_SAMPLES_SHOWN])
        shown = name or (column_letters(index) if uses else "")
        columns.append(Column(shown, target, unit, _survey(uses), samples))
    if Target.GIVEN in names:  # Our own export, whose stars are always out of five.
        columns = [replace(c, unit="5") if c.name == Target.RATING else c for c in columns]
    return _with_one_column_a_field(_with_two_sides(_as_log_or_list(columns)), cells)


def _from_header(name: str, cells: Sequence[Cell]) -> Meaning:
    if _NOT_ABOUT_THE_PUZZLE.fullmatch(bare_name(name)):
        return Meaning(Target.DROP)
    found = meaning(name) or Meaning(Target.EXTRA)
    senses = (found.target, Target.EXTRA) if found.is_loose else (found.target,)
    *likelier, last = _SENSES.get(bare_name(name), senses)
    target = next((sense for sense in likelier if _bear_out(sense, cells)), last)
    if target is Target.ID and cells and not any(map(identifier, cells)):
        target = Target.EXTRA
    return found._replace(target=target)


def _from_cells(uses: Counter[Cell]) -> Target:
    """With no header, only what cannot be mistaken. Any date could be one of several."""
    cells = list(uses)[:_SAMPLES_TRIED]
    shapes = {
        Target.BARCODE: r"[0-9]{12,13}",
        Target.PRICE: r".*[€£$].*",
        Target.SECONDS: r"[0-9]+:[0-9]{2}:[0-9]{2}",
        Target.SIZE: r".*(?:cm|in)",
        Target.STATUS: r".*",
        # Not a year, and not the number of a row.
        Target.PIECES: r"(?!(?:19[5-9]|20[0-3])[0-9]$(?<!2000))[0-9].*",
        # Not a sentence.
        Target.TITLE: r"(?=.*[^\W\d]).{0,79}[^.,;]",
    }
    for target, shape in shapes.items():
        fitting = [cell for cell in cells if re.fullmatch(shape, plain(cell))]
        if len(fitting) * 3 > len(cells) * 2 and _bear_out(target, cells):
            is_numbering = target is Target.PIECES and plain(cells[0]) == "1"
            return Target.EXTRA if is_numbering else target
    return Target.EXTRA


def _bear_out(target: Target, cells: Sequence[Cell]) -> bool:
    """Whether most cells can be read as this, and as a count are not one of copies."""
    values = []
    for cell in cells:
        with suppress(RefusedError):
            unit = "20" if target is Target.RATING else "min"
            values.append(FIELDS[target].read(cell, Style(unit, True, ".")))
    if target is Target.PIECES and values and median(values) < _FEWEST_USUAL_PIECES:
        return False
    return len(values) * 2 > len(cells)


def bare_name(name: str) -> str:
    return "".join(words(name[:_LONGEST_VALUE]))


def _as_log_or_list(columns: list[Column]) -> list[Column]:
    """Beside a time, "Date" is that of the solve. Without solves, "Puzzle ID" groups nothing."""
    targets = {column.target for column in columns}
    if Target.FINISHED in targets:
        return columns
    if targets & {Target.SECONDS, Target.COMPANIONS}:
        return [
            replace(c, target=Target.FINISHED) if bare_name(c.name) == "date" else c
            for c in columns
        ]
    return [replace(c, target=Target.EXTRA) if c.target is Target.PUZZLE_ID else c for c in columns]


def _with_two_sides(columns: list[Column]) -> list[Column]:
    """Beside a length and no height, the width is the other side."""
    widths = [column for column in columns if column.target is Target.WIDTH]
    others = [c for c in widths if {"length", "longueur"}.isdisjoint(words(c.name))]
    if len(others) == len(widths) or any(c.target is Target.HEIGHT for c in columns):
        return columns
    return [replace(c, target=Target.HEIGHT) if c in others else c for c in columns]


def _with_one_column_a_field(columns: list[Column], cells: list[Counter[Cell]]) -> list[Column]:
    """Of two columns for one field, a filled one with a plain header wins, then the first."""

    def rank(index: int) -> tuple[bool, bool, bool, int]:
        found, name = meaning(columns[index].name), columns[index].name
        # With no header, titles vary more than brands do.
        variety = 0 if found else len(cells[index])
        return (
            not cells[index],
            bare_name(name) in _SENSES,
            bool(found and found.is_loose),
            -variety,
        )

    ranked = sorted(range(len(columns)), key=rank)
    winners = {columns[index].target: index for index in reversed(ranked)}
    return [
        c if c.target in SHARED or winners[c.target] == index else replace(c, target=Target.EXTRA)
        for index, c in enumerate(columns)
    ]


def _survey(uses: Counter[Cell]) -> frozenset[Habit]:
    texts = {plain(cell): count for cell, count in uses.items() if len(str(cell)) <= _LONGEST_VALUE}
    column = "\n".join(texts)
    found = {habit for habit, sign in _SIGNS.items() if re.search(sign, column, re.MULTILINE)}
    return frozenset({*found, *_date_habits(column), *_scale(texts)})


def _scale(texts: Mapping[str, int]) -> list[Habit]:
    """One stray 6 among many ratings is a slip, and so is a 45 among a few."""
    scores = [
        float((match[1] or match[2]).replace(",", "."))
        for text, count in texts.items()
        if (match := _SCORE.fullmatch(text))
        for _ in range(count)
    ]
    above = {top: sum(score > top for score in scores) / (len(scores) or 1) for top in (5, 10, 20)}
    if above[20] > 0.5:
        return [Habit.OUT_OF_HUNDRED]
    if above[10] - above[20] > 0.3:
        return [Habit.OUT_OF_TWENTY]
    return [Habit.OUT_OF_TEN] if above[5] - above[10] >= 0.1 else []


def _date_habits(column: str) -> set[Habit]:
    dates = {(int(a), int(b), mark == ".") for a, mark, b, _year in _DATE.findall(column)}
    dotted = {_order(a, b) for a, b, has_dots in dates if has_dots}
    orders = {_order(a, b) for a, b, has_dots in dates if not has_dots} & _ORDERS
    if Habit.MONTH_FIRST in dotted:
        return {Habit.DOTS_VARY, *_ORDERS.intersection(orders | dotted)}
    habits = {*_ORDERS.intersection(orders), *[Habit.DOTTED] * bool(dotted)}
    # A spreadsheet set to the other order converts the dates that it can, swapping day and month,
    # and leaves the rest as text.
    last_iso_day = max(map(int, _ISO_DAY.findall(column)), default=0)
    if len(orders) == 1 and Habit.EITHER_FIRST not in orders and 0 < last_iso_day <= 12:
        habits.add(Habit.HALF_CONVERTED)
    return habits


def _order(first: int, second: int) -> Habit | None:
    if first == second or not 1 <= min(first, second) <= 12 or max(first, second) > 31:
        return None
    if first > 12:
        return Habit.DAY_FIRST
    return Habit.MONTH_FIRST if second > 12 else Habit.EITHER_FIRST
