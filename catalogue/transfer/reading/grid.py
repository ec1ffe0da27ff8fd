"""The cells of a text file or a sheet, before anything is known of what they mean."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from catalogue.transfer import limits
from catalogue.transfer.cells.choices import is_unticked
from catalogue.transfer.cells.text import Cell
from catalogue.transfer.problems import Notice, Refusal, RefusedError

# Title rows, totals and the header itself come on top of the limit.
_SPARE_ROWS = 100


class Row(NamedTuple):
    line: int
    cells: list[Cell]

    def at(self, index: int) -> Cell:
        return self.cells[index] if index < len(self.cells) else ""

    def filled(self) -> list[Cell]:
        return [cell for cell in self.cells if cell != ""]


@dataclass(frozen=True)
class Choices:
    """What the user has settled. Whatever is left blank is worked out from the file."""

    encoding: str = ""
    sheet: str = ""
    header_line: int | None = None


@dataclass(frozen=True)
class Grid:
    rows: list[Row]
    encoding: str = ""
    sheet: str = ""
    sheets: list[str] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)


def filled_rows(lines: Iterable[tuple[int, Sequence[Cell]]]) -> list[Row]:
    """The rows that hold more than unticked boxes. Stops at the first sign of too much."""
    rows: list[Row] = []
    cell_count = 0
    for line, cells in lines:
        if not any(cells):
            continue
        row = Row(line, _trimmed(cells))
        if all(is_unticked(cell) for cell in row.cells if cell != ""):
            continue
        rows.append(row)
        cell_count += len(row.cells)
        _check_limits(row, len(rows), cell_count)
    return rows


def _trimmed(cells: Sequence[Cell]) -> list[Cell]:
    """Without spaces around each cell, and without a long tail of empty ones."""
    if len(cells) > limits.COLUMNS and not any(cells[limits.COLUMNS :]):
        cells = cells[: max((i + 1 for i, c in enumerate(cells[: limits.COLUMNS]) if c), default=0)]
    return [cell.strip() if isinstance(cell, str) else cell for cell in cells]


def _check_limits(row: Row, row_count: int, cell_count: int) -> None:
    if len(row.cells) > limits.COLUMNS:
        raise RefusedError(Refusal.TOO_MANY_COLUMNS, line=row.line, limit=limits.COLUMNS)
    if row_count > limits.ROWS + _SPARE_ROWS:
        raise RefusedError(Refusal.TOO_MANY_ROWS, limit=limits.ROWS)
    if cell_count > limits.CELLS:
        raise RefusedError(Refusal.TOO_MANY_CELLS, limit=limits.CELLS)


def column_letters(index: int) -> str:
    """A, B, … Z, AA, as a spreadsheet names its columns."""
    rest, last = divmod(index, 26)
    return (column_letters(rest - 1) if rest else "") + chr(ord("A") + last)
