"""The rows of a text file or a sheet: which is the header, and which are puzzles."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from catalogue.parsing.cells import Cell, one_line, plain
from catalogue.transfer import limits
from catalogue.transfer.fields import Target, identifier, is_unticked
from catalogue.transfer.problems import Cause, Notice, Reason
from catalogue.transfer.read.headers import meaning, unit_of
from config.kit.errors import RefusedError

ROWS_SEARCHED = 50
# A word such as "Completed" in a row of data must not pass for a header.
NAMES_A_PUZZLE = frozenset(
    {Target.ID, Target.TITLE, Target.BRAND, Target.BARCODE, Target.PIECES, Target.BOX_PIECES}
    | {Target.ROWS, Target.COLUMNS, Target.GRID, Target.BORDER, Target.INSIDE, Target.ASPECT_RATIO}
)

# Title rows, totals and the header itself come on top of the limit.
_SPARE_ROWS = 100
_LONGEST_HEADER = 100
_LONGEST_LABEL = 60
_HEADING = re.compile(r"[-–—=*~_]+.*[-–—=*~_]|.*:", re.DOTALL)
_TOTAL = r"totals?|totaux|sum|somme|average|moyenne"
_LABEL = re.compile(
    rf"(?:(?:grand|sub|sous)[ -]?)?(?:{_TOTAL})"
    r"(?: (?:general|pieces|puzzles|price|cost|spent|prix))?(?: ?[:=(].*| [0-9]+(?: puzzles)?)?"
)
_MAY_HOLD_A_LABEL = re.compile(_TOTAL, re.IGNORECASE)
# Numbers with perhaps a currency or a unit, and a spreadsheet's errors. Not dates.
_FIGURE = re.compile(r"(?:[a-z]{3} |[^a-z0-9]*)[0-9][0-9 .,':]*(?:[^0-9/-]{1,8})?|[^a-z0-9]*|#.*")


class Row(NamedTuple):
    line: int
    cells: list[Cell]

    def at(self, index: int) -> Cell:
        return self.cells[index] if index < len(self.cells) else ""

    def filled(self) -> list[Cell]:
        return [cell for cell in self.cells if cell != ""]


class Header(NamedTuple):
    line: int
    names: list[str]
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
    """The rows that hold more than unticked boxes. Stops at the first sign of too much."""
    rows: list[Row] = []
    cell_count = 0
    for line, cells in lines:
        if not any(cells):
            continue
        if any(cells[limits.COLUMNS :]):
            raise RefusedError(Reason.TOO_MANY_COLUMNS, line=line, limit=limits.COLUMNS)
        if len(cells) > limits.COLUMNS:
            cells = cells[: max(at for at, cell in enumerate(cells[: limits.COLUMNS]) if cell) + 1]
        row = Row(line, [cell.strip() if isinstance(cell, str) else cell for cell in cells])
        if not all(is_unticked(cell) for cell in row.cells if cell != ""):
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
    return (column_letters(rest - 1) if rest else "") + chr(ord("A") + last)


def best_score(rows: Sequence[Row]) -> int:
    """How many fields the likeliest header names."""
    return max((len(_named(row)) for row in rows[:ROWS_SEARCHED]), default=0)


def find_header(rows: Sequence[Row], line: int | None = None) -> Header:
    """It may lie under titles and over units. `line` overrules the search, and 0 is no header."""
    if line is not None:
        above = [row for row in rows if row.line <= line]
        names = _names(above[-1]) if above and above[-1].line == line else []
        return Header(line, names, len(above))
    top = rows[:ROWS_SEARCHED]
    widest = max(len(row.filled()) for row in top)
    index = max(range(len(top)), key=lambda at: _likelihood(top[at], widest))
    if len(top) > 1 and not _is_a_header(top, index):
        # A lone cell over wider rows is the list's title.
        return Header(0, [], int(len(top[0].filled()) == 1 < len(top[1].filled())))
    header = Header(top[index].line, _names(top[index]), index + 1)
    if index and top[index - 1].line == header.line - 1:
        header = _with_upper_row(header, top[index - 1])
    return _with_lower_row(header, rows[index + 1]) if index + 1 < len(rows) else header


def _named(row: Row) -> set[Target]:
    texts = (cell[:_LONGEST_HEADER] for cell in row.cells if isinstance(cell, str) and cell)
    return {found.target for text in texts if (found := meaning(text))}


def _likelihood(row: Row, widest: int) -> tuple[bool, int, bool, int]:
    """A lone cell is more likely a title, such as "Puzzles", than a header."""
    known, filled = len(_named(row)), len(row.filled())
    return (known > 0 and filled > 1), known, filled * 2 > widest, 0 if known else filled


def _is_a_header(rows: Sequence[Row], index: int) -> bool:
    """One in an unknown language still has words where the rows below it have figures."""
    row, named = rows[index], _named(rows[index])
    figured = {at for below in rows[index + 1 :][:5] or rows for at in _places_of_figures(below)}
    if len(named) > 1 or (named & NAMES_A_PUZZLE and not index):
        return True
    return not _places_of_figures(row) and bool(figured or named & NAMES_A_PUZZLE)


def _places_of_figures(row: Row) -> set[int]:
    return {at for at, cell in enumerate(row.cells) if re.match(r"[$€£]?[0-9]", str(cell))}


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


def puzzle_rows(header: Header, grid: Grid) -> tuple[list[Row], list[Notice]]:
    """Without totals, headings, remarks, and the header again where lists were pasted together."""
    rows, merged = grid.rows[header.body_start :], set(grid.merged)
    skipped = dict.fromkeys(_total_lines(header.names, rows), Cause.TOTAL_ROW)
    for row in rows:
        if len(row.cells) - row.cells.count("") == 1 and isinstance(text := row.filled()[0], str):
            if text.startswith("# ") and len(row.cells) < len(header.names):
                skipped[row.line] = Cause.NO_PUZZLE
            elif row.line in merged or _HEADING.fullmatch(text[: _LONGEST_HEADER * 2]):
                skipped.setdefault(row.line, Cause.HEADING)
    again = header.names if len(header.names) > 1 else None
    kept = [row for row in rows if row.line not in skipped and row.cells != again]
    notices = [
        Notice(skipped[row.line], row.line, text=one_line(row.filled()[0])[:_LONGEST_LABEL])
        for row in rows
        if row.line in skipped
    ]
    return kept, [*notices, *_uneven_rows(header, kept)]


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


def _total_lines(names: Sequence[str], rows: Sequence[Row]) -> Iterator[int]:
    """A puzzle may well be called "Total" or "Somme"."""
    targets = [found.target if (found := meaning(name)) else Target.NOTES for name in names]
    labels = {at: label for at, row in enumerate(rows) if (label := _label(row, targets))}
    ordinary = (at for at, row in enumerate(rows) if at not in labels and len(row.filled()) > 1)
    last_ordinary, section_start = max(ordinary, default=-1), 0
    for at, label in labels.items():
        could_be_a_title = re.fullmatch(_TOTAL, label) and (at < last_ordinary or len(rows) == 1)
        summed = rows[section_start:at] if at else rows[1:]
        if not could_be_a_title or _holds_a_sum(rows[at], summed, terms=1):
            yield rows[at].line
        section_start = at + 1
    if _ends_with_bare_sums(rows):
        yield rows[-1].line


def _label(row: Row, targets: Sequence[Target]) -> str:
    """The word that announces totals, if the row's other fields hold nothing but figures."""
    if not _MAY_HOLD_A_LABEL.search(" ".join(cell for cell in row.cells if isinstance(cell, str))):
        return ""
    first, *_ = row.filled()
    cells = zip(targets, row.cells, strict=False)
    fields = [cell for target, cell in cells if target is not Target.NOTES or cell is first]
    words = [_short(cell) for cell in fields if not _is_figure(cell)]
    title = row.at(targets.index(Target.TITLE)) if Target.TITLE in targets else ""
    is_named = _short(title).isdecimal()
    return words[0] if len(words) == 1 and _LABEL.fullmatch(words[0]) and not is_named else ""


def _short(cell: Cell) -> str:
    return plain(cell)[:_LONGEST_LABEL]


def _is_figure(cell: Cell) -> bool:
    return isinstance(cell, bool) or (
        not identifier(cell) and bool(_FIGURE.fullmatch(_short(cell)))
    )


def _ends_with_bare_sums(rows: Sequence[Row]) -> bool:
    """Totals with no label: only figures, under rows that have words."""
    if len(rows) < 3 or not all(map(_is_figure, rows[-1].cells)):
        return False
    has_words = not any(all(map(_is_figure, row.cells)) for row in rows[-20:-1])
    return has_words and _holds_a_sum(rows[-1], rows[:-1], terms=2)


def _holds_a_sum(row: Row, others: Sequence[Row], terms: int) -> bool:
    for index, cell in enumerate(row.cells):
        if total := _amount(cell):
            amounts = [amount for other in others if (amount := _amount(other.at(index)))]
            if len(amounts) >= terms and abs(sum(amounts) - total) < 0.005:
                return True
    return False


def _amount(cell: Cell) -> float:
    """Roughly: this only has to tell a sum from a coincidence."""
    text = re.sub(r"[^0-9.,]|[.,](?=[0-9]{3}(?![0-9]))", "", _short(cell))
    return float(text.replace(",", ".")) if re.fullmatch(r"[0-9]+(?:[.,][0-9]+)?", text) else 0
