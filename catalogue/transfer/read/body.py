"""Sorts a table's rows into puzzles and the rest, with a reason for each row that is skipped."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from catalogue.parsing.cells import Cell, one_line, plain
from catalogue.transfer.fields import Target, identifier
from catalogue.transfer.problems import Cause, Notice
from catalogue.transfer.read.headers import meaning
from catalogue.transfer.read.table import Grid, Header, Row

_LONGEST_LABEL = 60
_LONGEST_HEADING = 200
_HEADING = re.compile(r"[-–—=*~_]+.*[-–—=*~_]|.*:", re.DOTALL)
_TOTAL = r"totals?|totaux|sum|somme|average|moyenne"
_LABEL = re.compile(
    rf"(?:(?:grand|sub|sous)[ -]?)?(?:{_TOTAL})"
    r"(?: (?:general|pieces|puzzles|price|cost|spent|prix))?(?: ?[:=(].*| [0-9]+(?: puzzles)?)?"
)
_MAY_HOLD_A_LABEL = re.compile(_TOTAL, re.IGNORECASE)
# Numbers with perhaps a currency or a unit, and a spreadsheet's errors. Not dates.
_FIGURE = re.compile(r"(?:[a-z]{3} |[^a-z0-9]*)[0-9][0-9 .,':]*(?:[^0-9/-]{1,8})?|[^a-z0-9]*|#.*")
_DITTO_MARKS = frozenset({'"', "''", "”", "“", "〃", "»", "ditto", "Ditto", "idem", "Idem"})


class Body(NamedTuple):
    rows: list[Row]
    skipped: list[Notice]
    warnings: list[Notice]


def body_of(header: Header, grid: Grid) -> Body:
    """Skips titles, totals, headings, comments, and the header again between pasted lists."""
    rows = grid.rows[header.body_start :]
    skipped = [_notice(Cause.ABOVE_HEADER, row) for row in grid.rows[: header.start]]
    warnings = []
    totals = set(_total_lines(header.names, rows))
    merged = set(grid.merged)
    kept = []
    for row in rows:
        if len(header.names) > 1 and row.cells == header.names:
            skipped.append(_notice(Cause.HEADER_AGAIN, row))
            continue
        cause = _why_no_puzzle(row, header, totals, merged)
        if cause:
            skipped.append(_notice(cause, row))
            warnings.append(skipped[-1])
        else:
            kept.append(row)
    if Target.GIVEN not in header.names:  # Our own export means every cell as it is.
        _fill_dittos(kept)
    return Body(kept, skipped, [*warnings, *_uneven_rows(header, kept)])


def _notice(cause: Cause, row: Row) -> Notice:
    return Notice(cause, row.line, text=one_line(row.filled()[0])[:_LONGEST_LABEL])


def _why_no_puzzle(row: Row, header: Header, totals: set[int], merged: set[int]) -> Cause | None:
    if row.line in totals:
        return Cause.TOTAL_ROW
    text, *others = row.filled()
    if others or not isinstance(text, str):
        return None
    if text.startswith("# ") and len(row.cells) < len(header.names):
        return Cause.NO_PUZZLE
    if row.line in merged or _HEADING.fullmatch(text[:_LONGEST_HEADING]):
        return Cause.HEADING
    return None


def _fill_dittos(rows: Sequence[Row]) -> None:
    for above, row in pairwise(rows):
        for index, cell in enumerate(row.cells):
            if cell in _DITTO_MARKS and above.at(index) != "":
                row.cells[index] = above.at(index)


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
    others_are_even = len(rows) > 1 and lengths[usual] == len(rows) - 1
    if len(rows[-1].cells) < width and others_are_even:
        yield Notice(Cause.SHORT_ROW, rows[-1].line)


def _total_lines(names: Sequence[str], rows: Sequence[Row]) -> Iterator[int]:
    targets = [meaning(name).target or Target.NOTES for name in names]
    labels = {}
    last_puzzle = -1
    for at, row in enumerate(rows):
        label = _label(row, targets)
        if label:
            labels[at] = label
        elif len(row.filled()) > 1:
            last_puzzle = at
    section_start = 0
    for at, label in labels.items():
        # A puzzle may well be called "Total" or "Somme". Among puzzles, only a sum gives it away.
        could_be_a_title = re.fullmatch(_TOTAL, label) and (at < last_puzzle or len(rows) == 1)
        summed = rows[section_start:at] if at else rows[1:]
        if not could_be_a_title or _holds_a_sum(rows[at], summed, terms=1):
            yield rows[at].line
        section_start = at + 1
    if _ends_with_bare_sums(rows):
        yield rows[-1].line


def _label(row: Row, targets: Sequence[Target]) -> str:
    """The word that announces totals, if the row's other fields hold nothing but figures."""
    if not _MAY_HOLD_A_LABEL.search(" ".join(map(str, row.cells))):
        return ""
    first = row.filled()[0]
    texts = []
    for target, cell in zip(targets, row.cells, strict=False):
        if target is Target.TITLE and _short(cell).isdecimal():
            return ""  # A puzzle called "1984".
        if (target is not Target.NOTES or cell is first) and not _is_figure(cell):
            texts.append(_short(cell))
    if len(texts) == 1 and _LABEL.fullmatch(texts[0]):
        return texts[0]
    return ""


def _short(cell: Cell) -> str:
    return plain(cell)[:_LONGEST_LABEL]


def _is_figure(cell: Cell) -> bool:
    if isinstance(cell, bool):
        return True
    return not identifier(cell) and bool(_FIGURE.fullmatch(_short(cell)))


def _ends_with_bare_sums(rows: Sequence[Row]) -> bool:
    """Totals with no label: only figures, under rows that have words."""
    if len(rows) < 3 or not all(map(_is_figure, rows[-1].cells)):
        return False
    has_words = not any(all(map(_is_figure, row.cells)) for row in rows[-20:-1])
    return has_words and _holds_a_sum(rows[-1], rows[:-1], terms=2)


def _holds_a_sum(row: Row, others: Sequence[Row], terms: int) -> bool:
    """Whether one of the row's cells is the sum of at least `terms` cells of its column."""
    for index, cell in enumerate(row.cells):
        total = _amount(cell)
        if total:
            amounts = list(filter(None, (_amount(other.at(index)) for other in others)))
            if len(amounts) >= terms and abs(sum(amounts) - total) < 0.005:
                return True
    return False


def _amount(cell: Cell) -> float:
    """Roughly: this only has to tell a sum from a coincidence."""
    text = re.sub(r"[^0-9.,]|[.,](?=[0-9]{3}(?![0-9]))", "", _short(cell))
    if not re.fullmatch(r"[0-9]+(?:[.,][0-9]+)?", text):
        return 0
    return float(text.replace(",", "."))
