"""Reads an entry's cells into values, each checked against common sense."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from catalogue.jigsaw.facts import Fact, Facts
from catalogue.jigsaw.labels import split_tags
from catalogue.jigsaw.solver import Solved, solve
from catalogue.parsing import Cell, Problem, Style, read_barcode
from catalogue.parsing.cells import as_text, one_line, paragraphs, plain
from catalogue.parsing.counts import PIECE_SIZE
from catalogue.transfer.fields import FIELDS, PARTS, Done, Reader, Target, is_unticked, verbatim
from catalogue.transfer.problems import Cause, Notice
from catalogue.transfer.read.columns import Column, Habit
from catalogue.transfer.read.entries import Entry, Origin
from catalogue.transfer.read.headers import meaning
from config.kit.errors import RefusedError

# About the largest puzzle on sale. "215,340" is more likely a box of two.
LARGEST_SOLD = 60_000

_QUOTED_LENGTH = 80
_LONGEST_REMEMBERED = 30
_DASHES = frozenset({"-", "--", "---", "–", "—"})
_SCIENTIFIC = re.compile(r"[0-9][.,]?[0-9]*e\+[0-9]{1,2}", re.IGNORECASE)
_PAIRS = {Target.SIZE: (Target.WIDTH, Target.HEIGHT), Target.GRID: (Target.COLUMNS, Target.ROWS)}
_COUNTS = (Target.PIECES, Target.BOX_PIECES)
OF_A_SOLVE = frozenset({Target.DONE, Target.FINISHED, Target.SECONDS, Target.COMPANIONS})
# Our own text must come back as it left, so nothing in it is tidied.
_AS_EXPORTED: dict[Target, Reader] = {
    **dict.fromkeys([Target.TITLE, Target.BRAND, Target.ARTIST, Target.PLACE], verbatim),
    Target.NOTES: verbatim,
    Target.TAGS: lambda cell, _style: split_tags(as_text(cell)),
    Target.BARCODE: lambda cell, _style: (
        read_barcode(cell) if _SCIENTIFIC.fullmatch(as_text(cell)) else as_text(cell)
    ),
}


class Value(NamedTuple):
    """A cell, where it is, and what was read from it. A blank one gives None."""

    value: Any
    line: int
    column: str
    cell: Cell

    def notice(self, cause: str, detail: str = "") -> Notice:
        text = one_line(self.cell)
        quoted = text if len(text) <= _QUOTED_LENGTH else f"{text[:_QUOTED_LENGTH]}…"
        return Notice(cause, self.line, self.column, quoted, detail)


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


def read_record(entry: Entry, slots: Sequence[Slot], day_first: bool | None) -> Record:
    """`slots` says how to read each column of a table, and is empty for our JSON."""
    reader = _Reader(entry)
    if slots:
        for line, cells in entry.content:
            reader.read_row(line, zip(slots, [*cells, *[""] * len(slots)], strict=False))
    else:
        pairs = [(key, value) for key, value in entry.content.items() if key not in PARTS]
        reader.read_row(entry.line, [(_slot(k[:100], day_first), as_cell(v)) for k, v in pairs])
        for key in PARTS:
            reader.read_parts(key, entry.content.get(key) or [], Style(day_first=day_first))
    is_a_puzzle = reader.has_a_field or any(reader.parts.values())
    return Record(entry, reader.values, reader.parts, reader.asides, reader.notices, is_a_puzzle)


def as_cell(value: object) -> Cell:
    """A value of JSON, as a table would hold it."""
    if isinstance(value, float):
        return value
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return ", ".join(value)
    if isinstance(value, list | dict | bool):
        return json.dumps(value, ensure_ascii=False)
    return "" if value is None else str(value).strip()


@lru_cache(maxsize=256)
def _slot(key: str, day_first: bool | None) -> Slot:
    found = meaning(name := one_line(key))
    target, unit = found[:2] if found and not found.is_loose else (Target.EXTRA, "")
    column = Column(name, target, unit, frozenset({Habit.DECIMAL_POINT, Habit.EITHER_FIRST}))
    return column, column.style(day_first, "cm")


@lru_cache(maxsize=8192, typed=True)
def _remembered(read: Reader, cell: Cell, style: Style) -> Any:
    """Short cells repeat all the way down a column."""
    return read(cell, style)


def _value(values: Values, target: str) -> Any:
    found = values.get(target)
    return found.value if found else None


def quickest_solve(pieces: int) -> float:
    """In seconds, a little under the records: 2 min for 100 pieces, 18 for 500, 42 for 1,000."""
    return float(0.45 * pieces**1.25)


class _Reader:
    """Gathers one record."""

    def __init__(self, entry: Entry) -> None:
        self.line, self.is_ours = entry.line, entry.origin is Origin.OUR_EXPORT
        self.values: dict[str, Value] = {}
        self.parts: dict[str, list[Values]] = {key: [] for key in PARTS}
        self.asides: list[Aside] = []
        self.notices: list[Notice] = []
        self.has_a_field = False

    def read_row(self, line: int, cells: Iterable[tuple[Slot, Cell]]) -> None:
        of_a_solve: dict[Target, tuple[Slot, Value]] = {}
        for (column, style), cell in cells:
            target, source = column.target, Value(None, line, column.name, cell)
            exported = _AS_EXPORTED.get(target) if self.is_ours else None
            if target in (Target.DROP, Target.PUZZLE_ID):
                continue
            if cell == "" or (cell in _DASHES and not exported):
                self.values.setdefault(target, source)
            elif target is Target.EXTRA:
                self.asides.append(Aside(source))
            else:
                is_said = target is Target.TITLE or not is_unticked(cell)
                self.has_a_field |= is_said and target is not Target.NOTES
                if target in OF_A_SOLVE:
                    of_a_solve[target] = (column, style), source
                elif found := self._read(exported or FIELDS[target].read, source, style):
                    self._put(target, found)
        self._check_counts()
        if of_a_solve:
            self._read_solve(of_a_solve)

    def read_parts(self, key: str, items: object, style: Style) -> None:
        if not (isinstance(items, list) and all(isinstance(item, dict) for item in items)):
            self.asides.append(Aside(Value(None, self.line, key, as_cell(items)), Cause.NOT_A_LIST))
            return
        for item in items:
            part = {}
            for name, value in item.items():
                source = Value(None, self.line, f"{key}.{one_line(name[:100])}", as_cell(value))
                if source.cell != "" and name not in PARTS[key]:
                    self.asides.append(Aside(source))
                elif source.cell != "" and (found := self._read(PARTS[key][name], source, style)):
                    part[name] = found
            self.parts[key].append(part)

    def _read(self, read: Reader, source: Value, style: Style) -> Value | None:
        _, line, column, cell = source
        is_long = isinstance(cell, str) and len(cell) > _LONGEST_REMEMBERED
        try:
            return Value(
                read(cell, style) if is_long else _remembered(read, cell, style), line, column, cell
            )
        except RefusedError as error:
            self.asides.append(Aside(source, error.reason.value))
            return None

    def _put(self, target: Target, found: Value) -> None:
        earlier = _value(self.values, target)
        if target in _PAIRS:
            for side, half in zip(_PAIRS[target], found.value, strict=True):
                self._put(side, found._replace(value=half))
        elif earlier is None:
            self.values[target] = found
        elif target is Target.TAGS:
            self.values[target] = found._replace(value=earlier + found.value)
        elif found.value != earlier:
            self.asides.append(
                Aside(found._replace(column="") if target is Target.NOTES else found)
            )

    def _check_counts(self) -> None:
        for target in _COUNTS:
            if not (count := _value(self.values, target)):
                continue
            if count > LARGEST_SOLD and not self._is_confirmed(count):
                self.asides.append(Aside(self.values.pop(target), Cause.DOUBTFUL_COUNT))
            elif PIECE_SIZE.search(str(self.values[target].cell).lower().replace("é", "e")):
                self.asides.append(Aside(self.values[target]))

    def _is_confirmed(self, count: int) -> bool:
        """By the file being ours, or by other facts that make a grid of about that many pieces."""
        if self.is_ours or Target.GIVEN in self.values:
            return True
        facts = Facts(**{fact.attribute: _value(self.values, fact) for fact in Fact})
        answers = (solve(facts.without(Fact.PIECES)), solve(facts))
        grids = [answer.known.pieces or 0 for answer in answers if isinstance(answer, Solved)]
        return any(abs(pieces - count) * 10 <= count for pieces in grids)

    def _read_solve(self, cells: Mapping[Target, tuple[Slot, Value]]) -> None:
        part: dict[str, Value] = {}
        # A date under "Date finished" outranks one beside a tick.
        for target in sorted(cells, key=lambda target: target is not Target.DONE):
            (column, style), source = cells[target]
            if target is Target.SECONDS:
                found = self._read_time(column, style, source)
            else:
                found = self._read(FIELDS[target].read, source, style)
            if found and isinstance(found.value, Done):
                part |= self._parts_of(found)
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

    def _parts_of(self, found: Value) -> dict[str, Value]:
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
        """The count of pieces tells whether 7:15 starts with hours or with minutes."""
        pieces = next(filter(None, (_value(self.values, target) for target in _COUNTS)), 0)
        quickest, read = quickest_solve(pieces), FIELDS[Target.SECONDS].read
        is_open = style.unit not in ("h", "hmm", "min", "mmss")
        is_two_part = re.fullmatch(r"[^0-9]*[0-9]+:[0-9]+[^0-9]*", text := plain(source.cell))
        found = self._read(read, source, Style("mmss") if is_open and is_two_part else style)
        if not found or not (seconds := found.value):
            return None
        if is_open and is_two_part:
            # A stopwatch leaves out the hours when there are none: 56:04 beside 1:02:05.
            is_stopwatch = Habit.THREE_PART_TIME in column.habits or column.unit.endswith("ss")
            is_hours = not is_stopwatch
            if pieces and not quickest <= seconds <= 2 * quickest:
                is_hours = seconds < quickest
            else:
                cause = Cause.HOURS_ASSUMED if is_hours else Cause.MINUTES_ASSUMED
                self.notices.append(source.notice(cause))
            seconds *= 60 if is_hours else 1
        elif style.unit == "mmss" and _was_taken_for_hours(text, seconds, quickest):
            seconds //= 60
        if seconds < quickest / 4:
            self.notices.append(source.notice(Cause.TOO_QUICK))
        return found._replace(value=seconds)


def _was_taken_for_hours(text: str, seconds: int, quickest: float) -> bool:
    """A spreadsheet makes 45:30:00 of a typed 45:30, whatever the header says."""
    is_round = re.fullmatch(r"[0-9]+:[0-9]{2}:00|190[04]-01-.*", text) and seconds % 60 == 0
    return bool(is_round) and seconds / 60 >= max(quickest / 2, 60 if quickest else 300)
