"""Reads an entry's cells into values, each checked against common sense."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from catalogue.jigsaw.facts import Fact, Facts
from catalogue.jigsaw.labels import split_tags
from catalogue.jigsaw.solver import Solved, solve
from catalogue.parsing import Cell, Problem, Style, read_barcode
from catalogue.parsing.cells import as_text, one_line, paragraphs, plain
from catalogue.parsing.counts import PIECE_WORDS
from catalogue.parsing.measures import CURRENCY, LENGTH_UNITS
from catalogue.transfer.fields import (
    CONFIRMED,
    FIELDS,
    OF_A_SOLVE,
    PARTS,
    Done,
    Reader,
    Target,
    is_unticked,
    verbatim,
)
from catalogue.transfer.problems import Cause, Notice
from catalogue.transfer.read.columns import DASHES, LENGTHS, Column
from catalogue.transfer.read.entries import Entry, Origin
from catalogue.transfer.read.habits import Habit
from catalogue.transfer.read.headers import LONGEST_HEADER, meaning
from catalogue.transfer.read.plausible import LARGEST_SOLD, is_usual_size, read_solve_time
from config.kit.errors import RefusedError

_QUOTED_LENGTH = 80
_SCIENTIFIC = re.compile(r"[0-9][.,]?[0-9]*e\+[0-9]{1,2}", re.IGNORECASE)
_PAIRS = {Target.SIZE: (Target.WIDTH, Target.HEIGHT), Target.GRID: (Target.COLUMNS, Target.ROWS)}
_COUNTS = (Target.PIECES, Target.BOX_PIECES)
# Their readers pass over words, and those that say more than a unit are kept in the notes.
_NUMBERS_AMONG_WORDS = frozenset({*_COUNTS, *LENGTHS, Target.PRICE, Target.MISSING_PIECES})
_UNIT_WORD = re.compile(
    rf"x?(?:{'|'.join([*PIECE_WORDS, *LENGTH_UNITS])})?x?|{CURRENCY}|us|by|par|e|free|gratuit"
)
# A value and then a remark: "4 (loved it)", "Done - twice".
_BEFORE_A_REMARK = re.compile(r"(.+?)(?: ?[(\[]|(?: [-–—]|[,;]) (?=[^\W\d]))", re.DOTALL)


def _exported_tags(cell: Cell, _style: Style) -> list[str]:
    return split_tags(as_text(cell))


def _exported_barcode(cell: Cell, _style: Style) -> str:
    text = as_text(cell)
    return read_barcode(cell) if _SCIENTIFIC.fullmatch(text) else text


# Our own text must come back as it left, so nothing in it is tidied.
_AS_EXPORTED: dict[Target, Reader] = {
    **dict.fromkeys([Target.TITLE, Target.BRAND, Target.ARTIST, Target.PLACE], verbatim),
    Target.NOTES: verbatim,
    Target.TAGS: _exported_tags,
    Target.BARCODE: _exported_barcode,
}


class Value(NamedTuple):
    """A cell, where it is, and what was read from it. A blank one gives None."""

    value: Any
    line: int
    column: str
    cell: Cell

    def notice(self, cause: str, detail: str = "") -> Notice:
        text = one_line(self.cell)
        if len(text) > _QUOTED_LENGTH:
            text = f"{text[:_QUOTED_LENGTH]}…"
        return Notice(cause, self.line, self.column, text, detail)


class Aside(NamedTuple):
    """A cell that goes to the notes, and with a cause into the report as well."""

    source: Value
    cause: str = ""
    detail: str = ""

    @property
    def text(self) -> str:
        text = paragraphs(self.source.cell)
        return f"{self.source.column}: {text}" if self.source.column else text


Values: TypeAlias = Mapping[str, Value]
# A column, and how its cells are read.
Slot: TypeAlias = tuple[Column, Style]


@dataclass(frozen=True)
class Record:
    """What a file says about one puzzle. `values` has no key for a cell that cannot be used."""

    entry: Entry
    values: Values
    parts: Mapping[str, Sequence[Values]]
    asides: Sequence[Aside]
    notices: Sequence[Notice]
    is_a_puzzle: bool

    def get(self, target: str) -> Any:
        return _value(self.values, target)


def read_records(
    entries: Iterable[Entry], slots: Sequence[Slot], day_first: bool | None
) -> list[Record]:
    """`slots` says how to read each column of a table, and is empty for our JSON."""
    slots_by_key: dict[str, Slot] = {}
    records = []
    for entry in entries:
        reader = _Reader(entry)
        if slots:
            for line, cells in entry.content:
                padded = [*cells, *[""] * (len(slots) - len(cells))]
                reader.read_row(line, zip(slots, padded, strict=False))
        else:
            pairs = []
            for key, value in entry.content.items():
                if key in PARTS:
                    continue
                if key not in slots_by_key:
                    slots_by_key[key] = _json_slot(key, day_first)
                pairs.append((slots_by_key[key], as_cell(value)))
            reader.read_row(entry.line, pairs)
            for key in PARTS:
                reader.read_parts(key, entry.content.get(key) or [], Style(day_first=day_first))
        records.append(reader.record())
    return records


def as_cell(value: object) -> Cell:
    """A value of JSON, as a table would hold it."""
    if isinstance(value, float):
        return value
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return ", ".join(value)
    if isinstance(value, list | dict | bool):
        return json.dumps(value, ensure_ascii=False)
    return "" if value is None else str(value).strip()


def _json_slot(key: str, day_first: bool | None) -> Slot:
    name = one_line(key[:LONGEST_HEADER])
    found = meaning(name)
    habits = frozenset({Habit.DECIMAL_POINT, Habit.EITHER_FIRST})
    column = Column(name, found.target or Target.EXTRA, found.unit, habits)
    return column, column.style(day_first, "cm")


def _value(values: Values, target: str) -> Any:
    found = values.get(target)
    return found.value if found else None


def _says_more_than_units(cell: Cell) -> bool:
    if not isinstance(cell, str) or is_unticked(cell):
        return False
    return not all(map(_UNIT_WORD.fullmatch, re.findall(r"[^\W\d]+", plain(cell))))


class _Reader:
    """Gathers one record."""

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.is_ours = entry.origin is Origin.OUR_EXPORT
        self.values: dict[str, Value] = {}
        self.parts: dict[str, list[Values]] = {key: [] for key in PARTS}
        self.asides: list[Aside] = []
        self.notices: list[Notice] = []
        self.has_a_field = False

    def record(self) -> Record:
        self._check_size()
        if self.entry.doubt:
            self.notices.append(Notice(*self.entry.doubt))
        is_a_puzzle = self.has_a_field or any(self.parts.values())
        return Record(
            entry=self.entry,
            values=self.values,
            parts=self.parts,
            asides=self.asides,
            notices=self.notices,
            is_a_puzzle=is_a_puzzle,
        )

    @property
    def pieces(self) -> int:
        return _value(self.values, Target.PIECES) or _value(self.values, Target.BOX_PIECES) or 0

    def read_row(self, line: int, cells: Iterable[tuple[Slot, Cell]]) -> None:
        of_a_solve: dict[Target, tuple[Slot, Value]] = {}
        for (column, style), cell in cells:
            target = column.target
            if target in (Target.DROP, Target.PUZZLE_ID):
                continue
            source = Value(None, line, column.name, cell)
            as_exported = _AS_EXPORTED.get(target) if self.is_ours else None
            if cell == "" or (cell in DASHES and not as_exported):
                self.values.setdefault(target, source)
                continue
            if target is Target.EXTRA:
                self.asides.append(Aside(source))
                continue
            if target is Target.TITLE or (target is not Target.NOTES and not is_unticked(cell)):
                self.has_a_field = True
            if target in OF_A_SOLVE:
                of_a_solve[target] = (column, style), source
                continue
            found = self._read(as_exported or FIELDS[target].read, source, style)
            if found:
                self._put(target, found)
        self._check_counts()
        if of_a_solve:
            self._read_solve(of_a_solve)

    def read_parts(self, key: str, items: object, style: Style) -> None:
        """Reads the solves, loans, sittings or photos of a puzzle in JSON."""
        line = self.entry.line
        if not (isinstance(items, list) and all(isinstance(item, dict) for item in items)):
            self.asides.append(Aside(Value(None, line, key, as_cell(items)), Cause.NOT_A_LIST))
            return
        for item in items:
            part = {}
            for name, value in item.items():
                source = Value(None, line, f"{key}.{one_line(name[:100])}", as_cell(value))
                if name == CONFIRMED and value is True:
                    part[name] = source
                if source.cell == "" or name == CONFIRMED:
                    continue
                if name not in PARTS[key]:
                    self.asides.append(Aside(source))
                    continue
                found = self._read(PARTS[key][name], source, style)
                if found:
                    part[name] = found
            self.parts[key].append(part)

    def _read(self, read: Reader, source: Value, style: Style) -> Value | None:
        """None if the cell cannot be read. It then goes to the notes, as does a remark."""
        try:
            return source._replace(value=read(source.cell, style))
        except RefusedError as error:
            cause = error.reason.value
        before = _BEFORE_A_REMARK.match(as_text(source.cell))
        if before:
            with suppress(RefusedError):
                found = source._replace(value=read(before[1], style))
                self.asides.append(Aside(source))
                return found
        self.asides.append(Aside(source, cause))
        return None

    def _put(self, target: Target, found: Value) -> None:
        """The first value of a field stands. Another one goes to the notes."""
        if target in _NUMBERS_AMONG_WORDS and _says_more_than_units(found.cell):
            self.asides.append(Aside(found))
        earlier = _value(self.values, target)
        if target in _PAIRS:
            for side, half in zip(_PAIRS[target], found.value, strict=True):
                self._put(side, found._replace(value=half))
        elif earlier is None:
            self.values[target] = found
        elif target is Target.TAGS:
            self.values[target] = found._replace(value=earlier + found.value)
        elif found.value != earlier and target is Target.NOTES:
            self.asides.append(Aside(found._replace(column="")))
        elif found.value != earlier:
            self.asides.append(Aside(found))

    def _check_counts(self) -> None:
        for target in _COUNTS:
            count = _value(self.values, target) or 0
            if count > LARGEST_SOLD and not self._is_believable(count):
                self.asides.append(Aside(self.values.pop(target), Cause.DOUBTFUL_COUNT))

    def _is_believable(self, count: int) -> bool:
        """Whether the file is ours, or other facts make a grid of about that many pieces."""
        if self.is_ours or Target.GIVEN in self.values:
            return True
        facts = Facts(**{fact.attribute: _value(self.values, fact) for fact in Fact})
        answers = (solve(facts.without(Fact.PIECES)), solve(facts))
        grids = [answer.known.pieces or 0 for answer in answers if isinstance(answer, Solved)]
        return any(abs(pieces - count) * 10 <= count for pieces in grids)

    def _check_size(self) -> None:
        width = _value(self.values, Target.WIDTH)
        height = _value(self.values, Target.HEIGHT)
        if self.is_ours or not (self.pieces and width and height):
            return
        if not is_usual_size(self.pieces, width, height):
            self.notices.append(self.values[Target.WIDTH].notice(Cause.ODD_SIZE, str(self.pieces)))

    def _read_solve(self, cells: Mapping[Target, tuple[Slot, Value]]) -> None:
        part: dict[str, Value] = {}
        # The tick is read first, so that a date under "Date finished" replaces one beside it.
        for target in sorted(cells, key=lambda target: target is not Target.DONE):
            (column, style), source = cells[target]
            if target is Target.SECONDS:
                found = self._read_time(column, style, source)
            else:
                found = self._read(FIELDS[target].read, source, style)
            if found and isinstance(found.value, Done):
                part |= self._status_and_day(found)
            elif found and found.value:
                part[target] = found
        status = part.pop(Target.STATUS, None)
        if status and status.value in ("waiting", "in_progress") and part:
            status = status._replace(value="in_progress")
            if Target.FINISHED not in part:  # The time so far, which must not become a record.
                self.asides += [Aside(source, Cause.NOT_DONE) for source in part.values()]
                part = {}
        if status:
            self._put_status(status)
        if part:
            self.parts["solves"].append(part)

    def _status_and_day(self, found: Value) -> dict[str, Value]:
        done: Done = found.value
        if done.is_vague:
            self.asides.append(Aside(found, Problem.PARTIAL_DATE))
        said = {Target.STATUS: done.status, Target.FINISHED: done.finished}
        return {target: found._replace(value=value) for target, value in said.items() if value}

    def _put_status(self, status: Value) -> None:
        """A column of statuses outranks a tick. Of a log's rows, one that is done is enough."""
        earlier = self.values.get(Target.STATUS, Value(None, 0, "", ""))
        if not earlier.value or (earlier.column == status.column and status.value == "completed"):
            self.values[Target.STATUS] = status

    def _read_time(self, column: Column, style: Style, source: Value) -> Value | None:
        def read(cell: Cell, style: Style) -> int:
            seconds, doubt = read_solve_time(cell, column, style, self.pieces)
            if doubt:
                self.notices.append(source.notice(doubt))
            return seconds

        return self._read(read, source, style)
