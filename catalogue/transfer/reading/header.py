"""Finds the header among the first rows, under any titles and above any row of units."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from catalogue.transfer.cells.text import Cell, one_line
from catalogue.transfer.reading.grid import Row
from catalogue.transfer.reading.vocabulary import meaning, unit_of

ROWS_SEARCHED = 50
_LONGEST_HEADER = 100


class Header(NamedTuple):
    line: int
    names: list[str]
    body_start: int


def known_fields(cells: Sequence[Cell]) -> int:
    meanings = (meaning(cell[:_LONGEST_HEADER]) for cell in cells if isinstance(cell, str) and cell)
    return len({found.target for found in meanings if found})


def best_score(rows: Sequence[Row]) -> int:
    """How many fields the likeliest header names."""
    return max((known_fields(row.cells) for row in rows[:ROWS_SEARCHED]), default=0)


def find_header(rows: Sequence[Row], line: int | None = None) -> Header:
    """`line` overrules the search, and 0 says that there is no header."""
    if line is not None:
        above = [row for row in rows if row.line <= line]
        names = _names(above[-1]) if above and above[-1].line == line else []
        return Header(line, names, len(above))
    top = rows[:ROWS_SEARCHED]
    widest = max(len(row.filled()) for row in top)
    index = max(range(len(top)), key=lambda at: _likelihood(top[at], widest))
    header = Header(top[index].line, _names(top[index]), index + 1)
    if index and top[index - 1].line == header.line - 1:
        header = _with_upper_row(header, top[index - 1])
    return _with_lower_row(header, rows[index + 1]) if index + 1 < len(rows) else header


def _likelihood(row: Row, widest: int) -> tuple[bool, int, bool, int]:
    """A lone cell is more likely a title, such as "Puzzles", than a header."""
    known, filled = known_fields(row.cells), len(row.filled())
    return (known > 0 and filled > 1), known, filled * 2 > widest, 0 if known else filled


def _names(row: Row) -> list[str]:
    return [one_line(cell)[:_LONGEST_HEADER] for cell in row.cells]


def _with_upper_row(header: Header, upper: Row) -> Header:
    """A header cell that is merged over two rows keeps its text in the upper one."""
    if len(upper.filled()) < 2:
        return header
    pairs = zip_longest(header.names, _names(upper), fillvalue="")
    return header._replace(names=[name or above for name, above in pairs])


def _with_lower_row(header: Header, lower: Row) -> Header:
    pairs = list(zip_longest(header.names, _names(lower), fillvalue=""))
    below = [cell for _, cell in pairs if cell]
    if all(unit_of(cell) is not None for cell in below):
        names = [f"{name} ({unit_of(cell)})" if unit_of(cell) else name for name, cell in pairs]
    elif len(below) > 1 and all(meaning(cell) for cell in below):
        names = [cell or name for name, cell in pairs]
    else:
        return header
    return Header(header.line, names, header.body_start + 1)
