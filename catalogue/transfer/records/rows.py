"""Reads the rows of one puzzle."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from catalogue.transfer.cells.choices import is_unticked
from catalogue.transfer.cells.style import Style
from catalogue.transfer.cells.text import Cell, is_dash
from catalogue.transfer.problems import UnusableError
from catalogue.transfer.reading.columns import Column
from catalogue.transfer.reading.entries import Entry, Origin
from catalogue.transfer.reading.vocabulary import Target
from catalogue.transfer.records.readers import EXPORT_READERS, ONE_LINE, READERS, read
from catalogue.transfer.records.record import Part, Record, Spot

_OF_A_SOLVE = frozenset({Target.FINISHED, Target.SECONDS, Target.COMPANIONS})
_PAIRS = {Target.SIZE: (Target.WIDTH, Target.HEIGHT), Target.GRID: (Target.COLUMNS, Target.ROWS)}
_LENGTHS = (Target.WIDTH, Target.HEIGHT, Target.SIZE)
_MAY_BE_A_DASH = frozenset({*ONE_LINE, Target.NOTES, Target.TAGS, Target.BARCODE})


class Slot(NamedTuple):
    """How to read one column."""

    name: str
    target: Target
    style: Style


def slots_for(columns: Sequence[Column], day_first: bool | None, length_unit: str) -> list[Slot]:
    """A length with no unit is in the collection's, except in our export, which is in cm."""
    is_ours = any(column.name == Target.ID == column.target for column in columns)
    units = {} if is_ours else dict.fromkeys(_LENGTHS, length_unit)
    columns = [replace(c, unit=c.unit or units.get(c.target, "")) for c in columns]
    return [Slot(column.name, column.target, column.style(day_first)) for column in columns]


def read_rows(entry: Entry, slots: Sequence[Slot]) -> Record:
    record = Record(entry)
    for line, cells in entry.content:
        padded = [*cells, *[""] * (len(slots) - len(cells))]
        read_row(record, line, zip(slots, padded, strict=False))
    return record


def read_row(record: Record, line: int, cells: Iterable[tuple[Slot, Cell]]) -> None:
    solve = Part()
    for slot, cell in cells:
        spot = Spot(line, slot.name, cell)
        if slot.target in (Target.EXTRA, Target.PUZZLE_ID) and cell != "":
            record.note(spot)
        elif slot.target in READERS:
            _read_cell(record, solve, slot, spot)
    if solve.values:
        record.solves.append(solve)


def _read_cell(record: Record, solve: Part, slot: Slot, spot: Spot) -> None:
    target, is_ours = slot.target, record.entry.origin is Origin.OUR_EXPORT
    if spot.cell == "" or (is_dash(spot.cell) and not (is_ours and target in _MAY_BE_A_DASH)):
        record.puzzle.values.setdefault(target, None)
        return
    if target is not Target.NOTES and (target is Target.TITLE or not is_unticked(spot.cell)):
        record.describes_a_puzzle = True
    try:
        value = read(EXPORT_READERS[target] if is_ours else READERS[target], spot.cell, slot.style)
    except UnusableError as error:
        record.set_aside(spot, error.cause)
    else:
        _place(record, solve, target, value, spot)


def _place(record: Record, solve: Part, target: Target, value: Any, spot: Spot) -> None:
    if target is Target.DONE and isinstance(value, date):
        target = Target.FINISHED
    if target in _PAIRS:
        for name, half in zip(_PAIRS[target], value, strict=True):
            _put(record, record.puzzle, name, half, spot)
    elif value is not None:
        _put(record, solve if target in _OF_A_SOLVE else record.puzzle, target, value, spot)


def _put(record: Record, part: Part, target: Target, value: Any, spot: Spot) -> None:
    earlier = part.values.get(target)
    if earlier is None:
        part.put(target, value, spot)
    elif target is Target.TAGS:
        part.values[target] = earlier + value
    elif target is Target.NOTES:
        record.for_notes.append(value)
    elif value != earlier:
        record.note(spot)
