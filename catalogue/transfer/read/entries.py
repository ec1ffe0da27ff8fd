"""Gathers the rows of each puzzle, under an id that is the same whenever the file is read."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from enum import StrEnum, auto
from statistics import median
from typing import Any, NamedTuple
from uuid import UUID, uuid5

from catalogue.parsing import Style, read_status
from catalogue.parsing.cells import as_text, one_line, plain
from catalogue.transfer.fields import FIELDS, OF_A_SOLVE, Target, identifier
from catalogue.transfer.problems import Cause, Notice
from catalogue.transfer.read.columns import Column
from catalogue.transfer.read.table import Row
from config.kit.errors import RefusedError

# Changing this would make every file that was already imported look new.
_NAMESPACE = UUID("5d1c0f0e-6b7a-4c58-9a53-2f4e8c1b7d90")
_PUZZLE_TRACKER_HEADER = "number of elements"
# Any other column may describe the box, so rows that differ in it stay apart.
_NOT_OF_THE_BOX = OF_A_SOLVE | {Target.NOTES, Target.DROP}
# Bounds the work in a log where thousands of different boxes share one title.
_BOXES_TRIED = 20
_LONGEST_QUOTE = 80


class Origin(StrEnum):
    """Where an entry's id comes from, which decides what it may do to a stored puzzle."""

    OUR_EXPORT = auto()
    PUZZLE_TRACKER = auto()
    SOLVE_LOG = auto()
    # The row has no id, so one is made from its cells.
    CONTENT = auto()


class Entry(NamedTuple):
    """One puzzle as the file has it: its rows in a table, or its object in JSON."""

    id: str
    origin: Origin
    line: int
    content: Any
    repeats_an_id: bool = False
    # A `Notice` about the row as a whole.
    doubt: Sequence[Any] = ()


class Ids:
    """Hands out no id twice: equal rows are copies, told apart by their order."""

    def __init__(self, reserved: Iterable[str | None] = ()) -> None:
        self.taken = set(reserved)
        self.copies: Counter[UUID] = Counter()

    def made_from(self, description: object) -> str:
        base = uuid5(_NAMESPACE, json.dumps(description, sort_keys=True))
        while True:
            copy = self.copies[base]
            made = str(uuid5(base, str(copy))) if copy else str(base)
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
    # A field that has no column gets an index past the last, where every row is blank.
    at = dict.fromkeys(Target, len(columns))
    at.update({column.target: index for index, column in enumerate(columns)})
    names = [plain(column.name) for column in columns]
    ids = Ids(identifier(row.at(at[Target.ID])) for row in rows)
    origin = Origin.PUZZLE_TRACKER if _PUZZLE_TRACKER_HEADER in names else Origin.OUR_EXPORT
    log = _Log(columns, at)
    lone_cells = _lone_cells(rows)
    entries = []
    for row in rows:
        box, doubt = log.box_of(row)
        if len(box) > 1:
            continue  # The row has joined an earlier entry's rows.
        key = log.stated_key(row)
        stated = identifier(row.at(at[Target.ID]))
        if key:
            entries.append(Entry(ids.made_from(key), Origin.SOLVE_LOG, row.line, box))
        elif stated:
            entries.append(Entry(stated, origin, row.line, box))
        else:
            pairs = zip(names, row.cells, strict=False)
            made = ids.made_from({name: as_text(cell) for name, cell in pairs if cell != ""})
            doubt = doubt or lone_cells.get(row.line)
            entries.append(Entry(made, Origin.CONTENT, row.line, box, doubt=doubt or ()))
    # Only now is it known which entries later rows have joined.
    for index, entry in enumerate(entries):
        if len(entry.content) > 1:
            entries[index] = entry._replace(origin=Origin.SOLVE_LOG)
    return entries


class _Box(NamedTuple):
    rows: list[Row]
    # By column, what those rows say of the box.
    cells: dict[int, str]


class _Log:
    """In a log of solves, gathers the rows that are about one box."""

    def __init__(self, columns: Sequence[Column], at: dict[Target, int]) -> None:
        self.columns = columns
        self.at = at
        self.of_the_box = [i for i, c in enumerate(columns) if c.target not in _NOT_OF_THE_BOX]
        # A list of purchases may hold two boxes of one puzzle, each of them solved.
        self.may_be_a_log = at[Target.ACQUIRED] == at[Target.ID] == len(columns)
        self.by_key: dict[tuple[str, str], list[Row]] = defaultdict(list)
        self.by_title: dict[str, list[_Box]] = defaultdict(list)

    def stated_key(self, row: Row) -> tuple[str, str] | None:
        puzzle_id = as_text(row.at(self.at[Target.PUZZLE_ID]))
        if puzzle_id:
            return puzzle_id, plain(row.at(self.at[Target.TITLE]))
        return None

    def box_of(self, row: Row) -> tuple[list[Row], Notice | None]:
        """Adds the row to its box, and returns that box's rows.

        The notice is for a row that one cell keeps apart from a box of the same title.
        """
        key = self.stated_key(row)
        if key:
            self.by_key[key].append(row)
            return self.by_key[key], None
        title = row.at(self.at[Target.TITLE])
        if not (self.may_be_a_log and title and self._is_a_solve(row)):
            return [row], None
        cells = {index: plain(row.cells[index]) for index in self.of_the_box if row.at(index) != ""}
        namesakes = self.by_title[plain(title)]
        doubt = None
        for box in namesakes[-_BOXES_TRIED:]:
            differing = [i for i, text in cells.items() if box.cells.get(i, text) != text]
            if not differing:
                box.rows.append(row)
                box.cells.update(cells)
                return box.rows, None
            column = self.columns[differing[0]]
            if len(differing) == 1 and column.target not in (Target.BRAND, Target.PIECES):
                text = one_line(row.at(differing[0]))[:_LONGEST_QUOTE]
                doubt = Notice(Cause.OTHER_BOX, row.line, column.name, text, str(box.rows[0].line))
        namesakes.append(_Box([row], cells))
        return namesakes[-1].rows, doubt

    def _is_a_solve(self, row: Row) -> bool:
        """Whether the row has a time or a day of finishing. A tick alone is not enough."""
        if row.at(self.at[Target.SECONDS]) or row.at(self.at[Target.FINISHED]):
            return True
        cell = row.at(self.at[Target.DONE])
        if not cell:
            return False
        try:
            done = FIELDS[Target.DONE].read(cell, Style(day_first=True))
        except RefusedError:
            return False
        return done.finished is not None


def _lone_cells(rows: Sequence[Row]) -> dict[int, Notice]:
    """By line, the rows of one cell among fuller ones, which may be headings."""
    widths = [len(row.filled()) for row in rows]
    if not rows or max(widths) < 2:
        return {}
    others_are_full = median(widths) >= 3 or widths.count(1) * 10 <= len(rows)
    notices = {}
    for row, width in zip(rows, widths, strict=True):
        if width > 1:
            continue
        text = one_line(row.filled()[0])[:_LONGEST_QUOTE]
        if others_are_full or text.isupper():
            notices[row.line] = Notice(Cause.LONE_CELL, row.line, text=text)
        with suppress(RefusedError):
            read_status(text)
            notices[row.line] = Notice(Cause.STATUS_HEADING, row.line, text=text)
    return notices


def document_entries(puzzles: Iterable[tuple[int, dict[str, Any]]]) -> Iterator[Entry]:
    ids = Ids()
    for line, puzzle in puzzles:
        stated = identifier(puzzle.get(Target.ID))
        if stated:
            yield Entry(stated, Origin.OUR_EXPORT, line, puzzle)
        else:
            yield Entry(ids.made_from(puzzle), Origin.CONTENT, line, puzzle)
