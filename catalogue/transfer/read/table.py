"""The rows of a text file or a sheet, and which of them is the header."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from catalogue.parsing.cells import Cell, one_line
from catalogue.transfer import limits
from catalogue.transfer.fields import Target, is_unticked
from catalogue.transfer.problems import Notice, Reason
from catalogue.transfer.read.headers import LONGEST_HEADER, Meaning, meaning, unit_of
from config.kit.errors import RefusedError

ROWS_SEARCHED = 50
# A table needs one of these columns for its rows to be puzzles.
NAMES_A_PUZZLE = frozenset(
    {Target.ID, Target.TITLE, Target.BRAND, Target.BARCODE, Target.PIECES, Target.BOX_PIECES}
    | {Target.ROWS, Target.COLUMNS, Target.GRID, Target.BORDER, Target.INSIDE, Target.ASPECT_RATIO}
)

# Title rows, totals and the header itself come on top of the limit.
_SPARE_ROWS = 100
_FIGURE = re.compile(r"[$€£]?[0-9]")
_TITLE_OF_A_LIST = re.compile(r"puzzle|jigsaw|\blist|collection|invent", re.IGNORECASE)


class Row(NamedTuple):
    line: int
    cells: list[Cell]

    def at(self, index: int) -> Cell:
        return self.cells[index] if index < len(self.cells) else ""

    def filled(self) -> list[Cell]:
        return [cell for cell in self.cells if cell != ""]


class Header(NamedTuple):
    # 0 if there is none.
    line: int
    names: list[str]
    # The rows above `start` are titles, and those from `body_start` on are the table's body.
    start: int
    body_start: int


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
    # Lines with a cell that is merged across columns.
    merged: list[int] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)


def filled_rows(lines: Iterable[tuple[int, Sequence[Cell]]]) -> list[Row]:
    """The rows that hold more than unticked boxes. Stops as soon as a limit is passed."""
    rows: list[Row] = []
    cell_count = 0
    for line, cells in lines:
        if not any(cells):
            continue
        if any(cells[limits.COLUMNS :]):
            raise RefusedError(Reason.TOO_MANY_COLUMNS, line=line, limit=limits.COLUMNS)
        if len(cells) > limits.COLUMNS:
            last_filled = max(at for at, cell in enumerate(cells[: limits.COLUMNS]) if cell)
            cells = cells[: last_filled + 1]
        row = Row(line, [cell.strip() if isinstance(cell, str) else cell for cell in cells])
        if not all(map(is_unticked, row.filled())):
            rows.append(row)
            cell_count += len(cells)
        if len(rows) > limits.ROWS + _SPARE_ROWS:
            raise RefusedError(Reason.TOO_MANY_ROWS, limit=limits.ROWS)
        if cell_count > limits.CELLS:
            raise RefusedError(Reason.TOO_MANY_CELLS, limit=limits.CELLS)
    return rows


def column_letters(index: int) -> str:
    """A, B, … Z, AA, as a spreadsheet names its columns."""
    rest, last = divmod(index, 26)
    letter = chr(ord("A") + last)
    return column_letters(rest - 1) + letter if rest else letter


def fields_named(rows: Sequence[Row]) -> int:
    """How many fields the likeliest header among the first rows names."""
    return max((len(_named(row)) for row in rows[:ROWS_SEARCHED]), default=0)


class Rank(NamedTuple):
    """How likely a sheet is to be the list of puzzles. A greater one is likelier."""

    is_a_table: bool
    names_a_field: bool
    is_visible: bool
    fields: int
    height: int


def rank_table(top_rows: Sequence[Row], height: int, *, is_visible: bool = True) -> Rank:
    fields = fields_named(top_rows[:-1])  # A header needs a row under it.
    return Rank(fields > 1, fields > 0, is_visible, min(fields, 3), height)


def likeliest_tables(ranks: Mapping[str, Rank]) -> list[str]:
    """The sheet to read, and then the others that hold a table. Empty if none has a header."""
    ranked = sorted(ranks, key=ranks.__getitem__, reverse=True)
    if not ranked or not ranks[ranked[0]].names_a_field:
        return []
    return [ranked[0], *(name for name in ranked[1:] if ranks[name].is_a_table)]


def find_header(rows: Sequence[Row], line: int | None = None) -> Header:
    """It may lie under titles and over units. `line` overrules the search, and 0 is no header."""
    if line is not None:
        above = sum(row.line < line for row in rows)
        if above < len(rows) and rows[above].line == line:
            return Header(line, _names(rows[above]), above, above + 1)
        return Header(line, [], above, above)
    index = _header_index(rows[:ROWS_SEARCHED])
    if index is None:
        title_rows = 1 if _starts_with_a_title(rows) else 0
        return Header(0, [], title_rows, title_rows)
    header = Header(rows[index].line, _names(rows[index]), index, index + 1)
    if index and rows[index - 1].line == header.line - 1:
        header = _with_upper_row(header, rows[index - 1])
    if index + 1 < len(rows):
        header = _with_lower_row(header, rows[index + 1])
    return header


def _starts_with_a_title(rows: Sequence[Row]) -> bool:
    """Whether the first row is a lone cell such as "My puzzles", above a fuller one."""
    first = rows[0].filled()
    if len(first) != 1 or len(rows[1].filled()) < 2:
        return False
    return bool(_TITLE_OF_A_LIST.search(str(first[0])))


def _header_index(rows: Sequence[Row]) -> int | None:
    """The row that names the most fields, or else the first full row if it looks like a header."""
    likeness = [_header_likeness(row) for row in rows]
    if max(likeness) > 1.5 or len(rows) == 1:
        return likeness.index(max(likeness))
    widest = max(len(row.filled()) for row in rows)
    index = next(at for at, row in enumerate(rows) if len(row.filled()) * 2 > widest)
    row = rows[index]
    if _named(row) & NAMES_A_PUZZLE and not (index and _places_of_figures(row)):
        return index
    # A header in an unknown language still has words where the rows below it have figures.
    below: set[int] = set()
    for other in rows[index + 1 : index + 6]:
        below |= _places_of_figures(other)
    if not _places_of_figures(row) and any(row.at(place) != "" for place in below):
        return index
    return None


def _header_likeness(row: Row) -> float:
    """A row of data may hold a word such as "Completed" too, but it also holds figures."""
    meanings = _meanings(row)
    named = {found.target for found in meanings if found.target}
    mentions = sum(1 for found in meanings if found.senses and not found.target)
    for_mentions = min(mentions, len(named) + 2) / 2
    for_figures = min(len(_places_of_figures(row)), 2) / 5
    return len(named) + for_mentions - for_figures


def _named(row: Row) -> set[Target]:
    return {found.target for found in _meanings(row) if found.target}


def _meanings(row: Row) -> list[Meaning]:
    texts = (cell for cell in row.filled() if isinstance(cell, str) and not _FIGURE.match(cell))
    return [meaning(text) for text in texts]


def _places_of_figures(row: Row) -> set[int]:
    return {at for at, cell in enumerate(row.cells) if _FIGURE.match(str(cell))}


def _names(row: Row) -> list[str]:
    return [one_line(cell)[:LONGEST_HEADER] for cell in row.cells]


def _with_upper_row(header: Header, upper: Row) -> Header:
    """A header cell that is merged over two rows keeps its text in the upper one."""
    pairs = zip_longest(header.names, _names(upper), fillvalue="")
    names = [name or above for name, above in pairs]
    if len(upper.filled()) < 2 or names == header.names:
        return header
    return header._replace(names=names, start=header.start - 1)


def _with_lower_row(header: Header, lower: Row) -> Header:
    """The row under a header may give units, or name the columns under a merged cell."""
    pairs = list(zip_longest(header.names, _names(lower), fillvalue=""))
    below = [cell for _, cell in pairs if cell]
    if all(unit_of(cell) is not None for cell in below):
        names = [f"{name} ({unit_of(cell)})" if unit_of(cell) else name for name, cell in pairs]
    elif len(below) > 1 and all(meaning(cell).target for cell in below):
        names = [cell or name for name, cell in pairs]
    else:
        return header
    return header._replace(names=names, body_start=header.body_start + 1)
