"""What a file says about one puzzle, and where it says it."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from catalogue.transfer.cells.text import Cell, one_line, paragraphs
from catalogue.transfer.problems import Cause, Notice
from catalogue.transfer.reading.entries import Entry

_QUOTED_LENGTH = 80


class Spot(NamedTuple):
    line: int
    column: str
    cell: Cell

    def notice(self, cause: Cause, detail: str = "") -> Notice:
        text = one_line(self.cell)
        quoted = text if len(text) <= _QUOTED_LENGTH else f"{text[:_QUOTED_LENGTH]}…"
        return Notice(cause, self.line, self.column, quoted, detail)


@dataclass
class Part:
    """Values by their names in an export. None is a blank cell, and no key is no usable cell."""

    values: dict[str, Any] = field(default_factory=dict)
    spots: dict[str, Spot] = field(default_factory=dict)

    def put(self, name: str, value: object, spot: Spot) -> None:
        self.values[name], self.spots[name] = value, spot


@dataclass
class Record:
    entry: Entry
    puzzle: Part = field(default_factory=Part)
    solves: list[Part] = field(default_factory=list)
    loans: list[Part] = field(default_factory=list)
    photos: list[Part] = field(default_factory=list)
    for_notes: list[str] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    describes_a_puzzle: bool = False

    @property
    def loose_text(self) -> list[str]:
        """The first thing that a row says, when it says it in no field that makes a puzzle."""
        return [text for text in [self.puzzle.values.get("notes"), *self.for_notes] if text][:1]

    def note(self, spot: Spot) -> None:
        self.for_notes.append(f"{spot.column}: {paragraphs(spot.cell)}")

    def set_aside(self, spot: Spot, cause: Cause, detail: str = "") -> None:
        """A cell that cannot be used goes to the notes, and into the report."""
        self.note(spot)
        self.notices.append(spot.notice(cause, detail))
