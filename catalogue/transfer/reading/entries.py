"""Gives each puzzle of a file an id, the same one whenever that file is read."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum, auto
from typing import Any, NamedTuple
from uuid import UUID, uuid5

from catalogue.transfer.cells.ids import identifier
from catalogue.transfer.cells.text import as_text, plain
from catalogue.transfer.reading.columns import Column
from catalogue.transfer.reading.grid import Row
from catalogue.transfer.reading.vocabulary import Target

# Changing this would make every file that was already imported look new.
_NAMESPACE = UUID("5d1c0f0e-6b7a-4c58-9a53-2f4e8c1b7d90")
_PUZZLE_TRACKER_HEADER = "number of elements"


class Origin(StrEnum):
    """Where an entry's id comes from, which decides what it may do to a stored puzzle."""

    OUR_EXPORT = auto()
    PUZZLE_TRACKER = auto()
    SOLVE_LOG = auto()
    CONTENT = auto()


class Entry(NamedTuple):
    """One puzzle as the file has it: its rows in a table, or its object in JSON."""

    id: str
    origin: Origin
    line: int
    content: Any
    repeats_an_id: bool = False


class _Ids:
    """Hands out no id twice: equal rows are copies, told apart by their order."""

    def __init__(self, reserved: Iterable[str | None] = ()) -> None:
        self.reserved = set(reserved)
        self.used: set[str] = set()
        self.copies: Counter[UUID] = Counter()

    def stated(self, stated: str, origin: Origin, line: int, content: object) -> Entry:
        if stated in self.used:
            return Entry(self.made_from(stated), origin, line, content, repeats_an_id=True)
        self.used.add(stated)
        return Entry(stated, origin, line, content)

    def made_from(self, description: object) -> str:
        base = uuid5(_NAMESPACE, json.dumps(description, sort_keys=True))
        while True:
            made = str(uuid5(base, str(self.copies[base])) if self.copies[base] else base)
            self.copies[base] += 1
            if made not in self.used and made not in self.reserved:
                self.used.add(made)
                return made


def table_entries(columns: Sequence[Column], rows: Sequence[Row]) -> Iterator[Entry]:
    positions = {column.target: index for index, column in enumerate(columns)}
    names = [plain(column.name) for column in columns]
    absent = len(columns)
    stated_ids = [identifier(row.at(positions.get(Target.ID, absent))) for row in rows]
    ids = _Ids(stated_ids)
    origin = Origin.PUZZLE_TRACKER if _PUZZLE_TRACKER_HEADER in names else Origin.OUR_EXPORT
    logs: dict[tuple[str, str], list[Row]] = {}
    for row, stated in zip(rows, stated_ids, strict=True):
        if puzzle_id := as_text(row.at(positions.get(Target.PUZZLE_ID, absent))):
            title = plain(row.at(positions.get(Target.TITLE, absent)))
            logs.setdefault((puzzle_id, title), []).append(row)
        elif stated:
            yield ids.stated(stated, origin, row.line, [row])
        else:
            cells = {name: as_text(c) for name, c in zip(names, row.cells, strict=False) if c != ""}
            yield Entry(ids.made_from(cells), Origin.CONTENT, row.line, [row])
    for key, solves in logs.items():
        yield Entry(ids.made_from(key), Origin.SOLVE_LOG, solves[0].line, solves)


def document_entries(puzzles: Iterable[tuple[int, dict[str, Any]]]) -> Iterator[Entry]:
    ids = _Ids()
    for line, puzzle in puzzles:
        if stated := identifier(puzzle.get(Target.ID)):
            yield ids.stated(stated, Origin.OUR_EXPORT, line, puzzle)
        else:
            yield Entry(ids.made_from(puzzle), Origin.CONTENT, line, puzzle)
