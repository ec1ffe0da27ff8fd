"""A first guess at what each column holds, from its header and then from its cells."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from catalogue.transfer.cells import choices, numbers
from catalogue.transfer.cells.ids import identifier
from catalogue.transfer.cells.style import Habit, Style, settled_order, survey
from catalogue.transfer.cells.text import Cell, one_line
from catalogue.transfer.problems import UnusableError
from catalogue.transfer.reading.grid import Row, column_letters
from catalogue.transfer.reading.vocabulary import Meaning, Target, meaning
from config.kit.text import words

# These may be the target of several columns.
SHARED = frozenset({Target.NOTES, Target.TAGS, Target.EXTRA, Target.DROP})
# These decide which puzzle a row is, or come from our own export, and cannot be changed.
FIXED = frozenset(
    {Target.ID, Target.PUZZLE_ID, Target.GIVEN, Target.TYPED_RATIO, Target.UPDATED_AT}
)
DATED = frozenset({Target.ACQUIRED, Target.FINISHED, Target.DONE, Target.CREATED_AT})

_LENGTHS = frozenset({"length", "longueur"})
_SAMPLES_SHOWN = 3
_SAMPLES_TRIED = 30
_SAMPLE_LENGTH = 40
_READS: dict[Target, Callable[[Cell, Style], object]] = {
    Target.PIECES: numbers.count,
    Target.RATING: numbers.rating,
    Target.SIZE: numbers.size,
    Target.STATUS: choices.status,
}
# Headers with more than one sense: the first whose cells can be read wins, or else the last.
_SENSES = {
    "date": (Target.ACQUIRED,),
    "etat": (Target.STATUS, Target.EXTRA),
    "state": (Target.STATUS, Target.EXTRA),
    "note": (Target.RATING, Target.NOTES),
    "puzzle": (Target.TITLE,),
    "size": (Target.PIECES, Target.SIZE),
    "taille": (Target.PIECES, Target.SIZE),
    "format": (Target.SIZE, Target.FORMAT),
}


@dataclass(frozen=True)
class Column:
    name: str
    target: Target
    unit: str = ""
    habits: frozenset[Habit] = frozenset()
    samples: tuple[str, ...] = ()

    @property
    def is_field(self) -> bool:
        """Whether a cell here is enough to make its row a puzzle."""
        return self.target not in (Target.NOTES, Target.EXTRA, Target.DROP)

    @property
    def day_first(self) -> bool | None:
        """None if neither the cells nor a pattern in the header settle it."""
        settled = settled_order(self.habits)
        stated = {"dd": True, "jj": True, "mm": False}.get(self.unit)
        return stated if settled is None else settled

    @property
    def needs_date_order(self) -> bool:
        return self.target in DATED and self.day_first is None

    def style(self, day_first: bool | None) -> Style:
        order = day_first if self.day_first is None else self.day_first
        return Style(self.habits, self.unit, order)

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "habits": sorted(self.habits)}

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        habits = frozenset(map(Habit, saved["habits"]))
        target, samples = Target(saved["target"]), tuple(saved["samples"])
        return cls(saved["name"], target, saved["unit"], habits, samples)


def guess_columns(names: Sequence[str], rows: Sequence[Row]) -> list[Column]:
    width = max([len(names), *(len(row.cells) for row in rows)])
    padded = [*names, *[""] * (width - len(names))]
    columns = [_column(name, index, rows) for index, name in enumerate(padded)]
    return _with_one_column_a_field(_with_two_sides(_as_log_or_list(columns)))


def _column(name: str, index: int, rows: Sequence[Row]) -> Column:
    distinct = dict.fromkeys(row.cells[index] for row in rows if index < len(row.cells))
    cells = [cell for cell in distinct if cell != ""]
    target, unit = meaning(name) or Meaning(Target.EXTRA)
    *likelier, last = _SENSES.get(_word(name), (target,))
    target = next((sense for sense in likelier if _reads(sense, cells[:_SAMPLES_TRIED])), last)
    if target is Target.ID and cells and not any(map(identifier, cells)):
        target = Target.EXTRA
    samples = tuple(one_line(cell)[:_SAMPLE_LENGTH] for cell in cells[:_SAMPLES_SHOWN])
    shown = name or (column_letters(index) if cells else "")
    return Column(shown, target, unit, survey(cells), samples)


def _word(name: str) -> str:
    return "".join(words(name))


def _reads(target: Target, cells: Sequence[Cell]) -> bool:
    return sum(_can_read(_READS[target], cell) for cell in cells) * 2 > len(cells)


def _can_read(read: Callable[[Cell, Style], object], cell: Cell) -> bool:
    try:
        read(cell, Style())
    except UnusableError:
        return False
    return True


def _as_log_or_list(columns: list[Column]) -> list[Column]:
    """Beside a time, "Date" is that of the solve. Without solves, "Puzzle ID" groups nothing."""
    targets = {column.target for column in columns}
    if Target.FINISHED in targets:
        return columns
    if Target.SECONDS not in targets:
        return [
            replace(c, target=Target.EXTRA) if c.target is Target.PUZZLE_ID else c for c in columns
        ]
    return [replace(c, target=Target.FINISHED) if _word(c.name) == "date" else c for c in columns]


def _with_two_sides(columns: list[Column]) -> list[Column]:
    """Beside a length and no height, the width is the other side."""
    widths = [column for column in columns if column.target is Target.WIDTH]
    others = [c for c in widths if _LENGTHS.isdisjoint(words(c.name))]
    if len(others) == len(widths) or any(c.target is Target.HEIGHT for c in columns):
        return columns
    return [replace(c, target=Target.HEIGHT) if c in others else c for c in columns]


def _with_one_column_a_field(columns: list[Column]) -> list[Column]:
    """Of two columns for one field, a filled one with a plain header wins, then the first."""
    ranked = sorted(columns, key=lambda column: (not column.samples, _word(column.name) in _SENSES))
    winners = {column.target: column for column in reversed(ranked)}
    return [
        column
        if column.target in SHARED or winners[column.target] is column
        else replace(column, target=Target.EXTRA)
        for column in columns
    ]
