"""Which reader each kind of column gets."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import lru_cache
from typing import Any, TypeAlias

from catalogue.jigsaw.facts import Fact, Ratio
from catalogue.jigsaw.grid import Format
from catalogue.jigsaw.labels import split_tags
from catalogue.parsing import read_count, read_ratio
from catalogue.transfer.cells import barcodes, choices, dates, durations, numbers
from catalogue.transfer.cells.ids import identifier
from catalogue.transfer.cells.style import Style
from catalogue.transfer.cells.text import Cell, as_text, one_line, paragraphs
from catalogue.transfer.problems import Cause, UnusableError
from catalogue.transfer.reading.vocabulary import Target
from config.kit.errors import RefusedError
from config.kit.text import words

Reader: TypeAlias = Callable[[Cell, Style], Any]

_LONGEST_REMEMBERED = 30
ONE_LINE = frozenset({Target.TITLE, Target.BRAND, Target.ARTIST, Target.PLACE, Target.COMPANIONS})


def read(reader: Reader, cell: Cell, style: Style) -> Any:
    """Short cells repeat all the way down a column, so their values are remembered."""
    is_long = isinstance(cell, str) and len(cell) > _LONGEST_REMEMBERED
    return reader(cell, style) if is_long else _remembered(reader, cell, style)


@lru_cache(maxsize=8192, typed=True)
def _remembered(reader: Reader, cell: Cell, style: Style) -> Any:
    return reader(cell, style)


def verbatim(cell: Cell, style: Style) -> str:
    return as_text(cell)


def _within_bounds(count: int, *, allow_zero: bool = False) -> int:
    try:
        return read_count(str(count), allow_zero=allow_zero)
    except RefusedError:
        raise UnusableError(Cause.OUT_OF_RANGE) from None


def _count(cell: Cell, style: Style) -> int:
    return _within_bounds(numbers.count(cell, style))


def _count_from_zero(cell: Cell, style: Style) -> int:
    return _within_bounds(numbers.count(cell, style), allow_zero=True)


def _missing_pieces(cell: Cell, style: Style) -> int:
    return 0 if choices.is_unticked(cell) else _count_from_zero(cell, style)


def _ratio(cell: Cell, style: Style) -> Ratio:
    return _ratio_as_typed(numbers.ratio(cell, style), style)


def _ratio_as_typed(cell: Cell, style: Style) -> Ratio:
    try:
        return read_ratio(as_text(cell))
    except RefusedError:
        raise UnusableError(Cause.NOT_A_RATIO) from None


def _done(cell: Cell, style: Style) -> bool | date:
    """A column called "Completed" holds ticks in one file and dates in the next."""
    with suppress(UnusableError):
        return choices.tick(cell, style)
    with suppress(UnusableError):
        return choices.status(cell, style) == "completed" or choices.tick(cell, style)
    try:
        return dates.day(cell, style)
    except UnusableError as error:
        cause = Cause.NOT_A_TICK if error.cause is Cause.NOT_A_DATE else error.cause
        raise UnusableError(cause) from None


def _given(cell: Cell, style: Style) -> frozenset[Fact]:
    named = words(as_text(cell))
    return frozenset(fact for fact in Fact if fact.lower() in named)


def _id(cell: Cell, style: Style) -> str:
    if not (found := identifier(cell)):
        raise UnusableError(Cause.NOT_AN_ID)
    return found


READERS: dict[Target, Reader] = {
    **dict.fromkeys(ONE_LINE, lambda cell, style: one_line(cell)),
    Target.NOTES: lambda cell, style: paragraphs(cell),
    Target.PIECES: _count,
    Target.BOX_PIECES: _count,
    Target.ROWS: _count,
    Target.COLUMNS: _count,
    Target.BORDER: _count,
    Target.INSIDE: _count_from_zero,
    Target.GRID: lambda cell, style: tuple(map(_within_bounds, numbers.grid(cell, style))),
    Target.ASPECT_RATIO: _ratio,
    Target.TYPED_RATIO: _ratio_as_typed,
    Target.FORMAT: lambda cell, style: Format(choices.puzzle_format(cell, style)),
    Target.IRREGULAR: choices.tick,
    Target.WIDTH: numbers.length,
    Target.HEIGHT: numbers.length,
    Target.SIZE: numbers.size,
    Target.BARCODE: barcodes.barcode,
    Target.STATUS: choices.status,
    Target.DONE: _done,
    Target.ACQUIRED: dates.day,
    Target.PRICE: numbers.price,
    Target.MISSING_PIECES: _missing_pieces,
    Target.RATING: numbers.rating,
    Target.TAGS: choices.tags,
    Target.FINISHED: dates.day,
    Target.SECONDS: lambda cell, style: durations.seconds(cell, style) or None,
    Target.GIVEN: _given,
    Target.ID: _id,
    Target.CREATED_AT: dates.moment,
    Target.UPDATED_AT: dates.moment,
}
# Our own text must come back as it left, so nothing in it is tidied.
EXPORT_READERS: dict[Target, Reader] = READERS | {
    **dict.fromkeys([*ONE_LINE, Target.NOTES], verbatim),
    Target.BARCODE: barcodes.exported_barcode,
    Target.TAGS: lambda cell, style: split_tags(as_text(cell)),
}
