"""Tells rows of totals from puzzles, of which one may well be called "Total" or "Somme"."""

import re
from collections.abc import Iterator, Sequence

from catalogue.transfer.cells.ids import identifier
from catalogue.transfer.cells.text import Cell, plain
from catalogue.transfer.reading.grid import Row
from catalogue.transfer.reading.vocabulary import Target, meaning

_LONGEST_LABEL = 60
_WORD = r"totals?|totaux|sum|somme|average|moyenne"
_LABEL = re.compile(
    rf"(?:(?:grand|sub|sous)[ -]?)?(?:{_WORD})"
    r"(?: (?:general|pieces|puzzles|price|cost|spent|prix))?(?: ?[:=(].*| [0-9]+(?: puzzles)?)?"
)
_MAY_HOLD_A_LABEL = re.compile(_WORD, re.IGNORECASE)
# Numbers with perhaps a currency or a unit, and a spreadsheet's errors. Not dates.
_FIGURE = re.compile(r"(?:[a-z]{3} |[^a-z0-9]*)[0-9][0-9 .,':]*(?:[^0-9/-]{1,8})?|[^a-z0-9]*|#.*")


def total_lines(names: Sequence[str], rows: Sequence[Row]) -> Iterator[int]:
    targets = [found.target if (found := meaning(name)) else Target.NOTES for name in names]
    labels = {at: label for at, row in enumerate(rows) if (label := _label(row, targets))}
    ordinary = (at for at, row in enumerate(rows) if at not in labels and len(row.filled()) > 1)
    last_ordinary, section_start = max(ordinary, default=-1), 0
    for at, label in labels.items():
        could_be_a_title = re.fullmatch(_WORD, label) and (at < last_ordinary or len(rows) == 1)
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
