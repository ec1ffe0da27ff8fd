"""Reads one puzzle of our JSON, with the readers of a table's cells."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from catalogue.transfer.cells import dates, numbers
from catalogue.transfer.cells.style import Habit, Style
from catalogue.transfer.cells.text import Cell, one_line
from catalogue.transfer.problems import Cause, UnusableError
from catalogue.transfer.reading.entries import Entry
from catalogue.transfer.reading.vocabulary import Meaning, Target, meaning
from catalogue.transfer.records.readers import Reader, verbatim
from catalogue.transfer.records.record import Part, Record, Spot
from catalogue.transfer.records.rows import Slot, read_row

_HABITS = frozenset({Habit.DECIMAL_POINT})
_LONGEST_KEY = 100
_LISTS: dict[str, dict[str, Reader]] = {
    "solves": {"finished": dates.day, "seconds": numbers.count, "companions": verbatim},
    "loans": {"borrower": verbatim, "lent": dates.day, "due": dates.day, "returned": dates.day},
    "photos": {"file": verbatim, "digest": verbatim},
}


def read_object(entry: Entry, day_first: bool | None) -> Record:
    record = Record(entry)
    read_row(record, entry.line, _cells(entry.content, day_first))
    style = Style(_HABITS, day_first=day_first)
    record.solves += _parts(record, "solves", style)
    record.loans += _parts(record, "loans", style)
    record.photos += _parts(record, "photos", style)
    record.describes_a_puzzle |= bool(record.solves or record.loans or record.photos)
    return record


def _cells(puzzle: Mapping[str, Any], day_first: bool | None) -> Iterator[tuple[Slot, Cell]]:
    for key, value in puzzle.items():
        if key not in _LISTS:
            name = _name(key)
            target, unit = meaning(name) or Meaning(Target.EXTRA)
            yield Slot(name, target, Style(_HABITS, unit, day_first)), _cell(value)


def _name(key: str) -> str:
    return (
        key if key.isascii() and key.isalnum() and len(key) < 20 else one_line(key[:_LONGEST_KEY])
    )


def _cell(value: object) -> Cell:
    if isinstance(value, bool | float):
        return value
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return ", ".join(value)
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    return "" if value is None else str(value).strip()


def _parts(record: Record, key: str, style: Style) -> list[Part]:
    items = record.entry.content.get(key) or []
    if isinstance(items, list) and all(isinstance(item, dict) for item in items):
        return [_part(record, key, item, style) for item in items]
    record.set_aside(Spot(record.entry.line, key, _cell(items)), Cause.NOT_A_LIST)
    return []


def _part(record: Record, key: str, item: Mapping[str, Any], style: Style) -> Part:
    part = Part()
    for name, value in item.items():
        spot = Spot(record.entry.line, f"{key}.{_name(name)}", _cell(value))
        try:
            if spot.cell != "" and name in _LISTS[key]:
                part.put(name, _LISTS[key][name](spot.cell, style), spot)
            elif spot.cell != "":
                record.note(spot)
        except UnusableError as error:
            record.set_aside(spot, error.cause)
    return part
