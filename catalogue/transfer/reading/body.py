"""Sorts the rows under a header into puzzles and the rest: totals, remarks, the header again."""

from collections import Counter
from collections.abc import Iterator, Sequence

from catalogue.transfer.cells.text import one_line
from catalogue.transfer.problems import Cause, Notice
from catalogue.transfer.reading.grid import Row
from catalogue.transfer.reading.header import Header
from catalogue.transfer.reading.totals import total_lines

_QUOTED_LENGTH = 60


def puzzle_rows(header: Header, rows: Sequence[Row]) -> tuple[list[Row], list[Notice]]:
    skipped = dict.fromkeys(total_lines(header.names, rows), Cause.TOTAL_ROW)
    skipped |= {row.line: Cause.NO_PUZZLE for row in rows if _is_remark(row, header)}
    kept = [row for row in rows if row.line not in skipped and not _is_header(row, header)]
    notices = [
        Notice(skipped[row.line], row.line, text=one_line(row.filled()[0])[:_QUOTED_LENGTH])
        for row in rows
        if row.line in skipped
    ]
    return kept, [*notices, *_uneven_rows(header, kept)]


def _is_remark(row: Row, header: Header) -> bool:
    return len(row.cells) == 1 < len(header.names) and str(row.cells[0]).startswith("# ")


def _is_header(row: Row, header: Header) -> bool:
    """Lists that were pasted together repeat it."""
    return len(row.cells) > 1 and row.cells == header.names


def _uneven_rows(header: Header, rows: Sequence[Row]) -> Iterator[Notice]:
    """A separator that was not quoted moves every later cell, and a cut file ends in mid-row."""
    width = len(header.names)
    if not (rows and width):
        return
    lengths = Counter(len(row.cells) for row in rows)
    usual = max(width, lengths.most_common(1)[0][0])
    for row in rows:
        if len(row.cells) > usual or any(row.cells[width:]):
            yield Notice(Cause.SURPLUS_CELL, row.line)
    if len(rows[-1].cells) < width and lengths[usual] == len(rows) - 1 > 0:
        yield Notice(Cause.SHORT_ROW, rows[-1].line)
