"""Gathers the rows of each puzzle, under an id that is the same whenever the file is read."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum, auto
from typing import Any, NamedTuple
from uuid import UUID, uuid5

from catalogue.parsing.cells import as_text, plain
from catalogue.transfer.fields import Target, identifier
from catalogue.transfer.read.columns import Column
from catalogue.transfer.read.table import Row

# Changing this would make every file that was already imported look new.
_NAMESPACE = UUID("5d1c0f0e-6b7a-4c58-9a53-2f4e8c1b7d90")
_PUZZLE_TRACKER_HEADER = "number of elements"
# In a log of solves, rows that agree on these are about one box.
_OF_A_BOX = (
    *(Target.TITLE, Target.BRAND, Target.PIECES, Target.BOX_PIECES),
    *(Target.ARTIST, Target.BARCODE, Target.PRICE),
)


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


class Ids:
    """Hands out no id twice: equal rows are copies, told apart by their order."""

    def __init__(self, reserved: Iterable[str | None] = ()) -> None:
        self.taken = set(reserved)
        self.copies: Counter[UUID] = Counter()

    def made_from(self, description: object) -> str:
        base = uuid5(_NAMESPACE, json.dumps(description, sort_keys=True))
        while True:
            made = str(uuid5(base, str(self.copies[base])) if self.copies[base] else base)
            self.copies[base] += 1
            if made not in self.taken:
                self.taken.add(made)
                return made

    def unique(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """The first entry with an id keeps it. Any other is a copy, and so a new puzzle."""
        seen = set()
        for entry in entries:
            if entry.id in seen:
                cells = entry.content if isinstance(entry.content, dict) else entry.content[0][1]
                entry = entry._replace(id=self.made_from(cells), repeats_an_id=True)
            seen.add(entry.id)
            yield entry


def table_entries(columns: Sequence[Column], rows: Sequence[Row]) -> list[Entry]:
    """Rows that state the same id come out with the same id: see `Ids.unique`."""
    at = dict.fromkeys(Target, len(columns)) | {c.target: i for i, c in enumerate(columns)}
    names = [plain(column.name) for column in columns]
    stated_ids = [identifier(row.at(at[Target.ID])) for row in rows]
    ids = Ids(stated_ids)
    origin = Origin.PUZZLE_TRACKER if _PUZZLE_TRACKER_HEADER in names else Origin.OUR_EXPORT
    # A list of purchases may hold two boxes of one puzzle, each of them solved.
    may_be_a_log = at[Target.ACQUIRED] == at[Target.ID] == len(columns)
    entries: dict[object, Entry] = {}
    for index, (row, stated) in enumerate(zip(rows, stated_ids, strict=True)):
        key: object = index
        is_a_solve = row.at(at[Target.SECONDS]) or row.at(at[Target.FINISHED])
        if puzzle_id := as_text(row.at(at[Target.PUZZLE_ID])):
            key = puzzle_id, plain(row.at(at[Target.TITLE]))
        elif may_be_a_log and is_a_solve and row.at(at[Target.TITLE]):
            key = tuple(plain(row.at(at[target])) for target in _OF_A_BOX)
        if earlier := entries.get(key):
            earlier.content.append(row)
            entries[key] = earlier._replace(origin=Origin.SOLVE_LOG)
        elif puzzle_id:
            entries[key] = Entry(ids.made_from(key), Origin.SOLVE_LOG, row.line, [row])
        elif stated:
            entries[key] = Entry(stated, origin, row.line, [row])
        else:
            cells = {name: as_text(c) for name, c in zip(names, row.cells, strict=False) if c != ""}
            entries[key] = Entry(ids.made_from(cells), Origin.CONTENT, row.line, [row])
    return list(entries.values())


def document_entries(puzzles: Iterable[tuple[int, dict[str, Any]]]) -> Iterator[Entry]:
    ids = Ids()
    for line, puzzle in puzzles:
        if stated := identifier(puzzle.get(Target.ID)):
            yield Entry(stated, Origin.OUR_EXPORT, line, puzzle)
        else:
            yield Entry(ids.made_from(puzzle), Origin.CONTENT, line, puzzle)
