"""Every field that a file can hold: its name, label, reader and exported form."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum
from typing import Any, NamedTuple, TypeAlias
from uuid import UUID

from catalogue import parsing
from catalogue.jigsaw.facts import Fact
from catalogue.jigsaw.labels import split_tags
from catalogue.parsing import Cell, Problem, Style
from catalogue.parsing.cells import as_text, one_line, paragraphs, plain
from catalogue.parsing.measures import hundredths
from catalogue.transfer.problems import Cause
from config.kit.errors import RefusedError
from config.kit.text import fold, words

Reader: TypeAlias = Callable[[Cell, Style], Any]

_UUID = re.compile(r"[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE | re.ASCII)
_UNTICKED = frozenset({"false", "faux", "no", "non", "☐", "unchecked"})
_WORD_THEN_DATE = re.compile(r"([^0-9\s(,:-]+)[\s(,:–—-]*(?:(?:on|in|le|en) )?(.+?)\)?")
_DATE_RANGE = re.compile(r".*[0-9].*(?:→|->|–| - | to | au )(.+)")
_CHECK_METHODS = {
    **dict.fromkeys(["counted", "compte"], "counted"),
    **dict.fromkeys(["built", "assemble", "monte"], "built"),
    **dict.fromkeys(["typed", "saisi"], "typed"),
}
# Notion follows a name from another table with a link to its page.
_LINK_IN_BRACKETS = re.compile(r" \((?:https?://[^\s()]{1,500}|[^\s()]{1,500}\.(?:md|csv|html))\)")


class Target(StrEnum):
    """What a column can be read as. A field's value is its name in an export."""

    TITLE = "title"
    BRAND = "brand"
    ARTIST = "artist"
    PIECES = "pieces"
    BOX_PIECES = "boxPieces"
    ROWS = "rows"
    COLUMNS = "columns"
    GRID = "grid"
    BORDER = "border"
    INSIDE = "inside"
    ASPECT_RATIO = "aspectRatio"
    FORMAT = "format"
    IRREGULAR = "irregular"
    WIDTH = "width"
    HEIGHT = "height"
    SIZE = "size"
    BARCODE = "barcode"
    STATUS = "status"
    DONE = "done"
    ACQUIRED = "acquired"
    PRICE = "price"
    MISSING_PIECES = "missingPieces"
    CHECKED_ON = "checkedOn"
    CHECK_METHOD = "checkMethod"
    RATING = "rating"
    PLACE = "place"
    TAGS = "tags"
    FINISHED = "finished"
    SECONDS = "seconds"
    COMPANIONS = "companions"
    NOTES = "notes"
    # To the notes, after the column's header.
    EXTRA = "extra"
    # Left out.
    DROP = "drop"
    ID = "id"
    PUZZLE_ID = "puzzleId"
    GIVEN = "given"
    TYPED_RATIO = "typedRatio"
    CREATED_AT = "createdAt"
    UPDATED_AT = "updatedAt"
    GRID_SOURCE = "gridSource"
    BASELINE = "baseline"


class Done(NamedTuple):
    """A column called "Completed" holds ticks in one file, and dates or statuses in the next."""

    status: str | None = None
    finished: date | None = None
    # The cell tells of a time, such as "March 2021", that is not a day.
    is_vague: bool = False


def identifier(cell: object) -> str | None:
    """The UUID in a cell, in its usual spelling, if that is what the cell holds."""
    if isinstance(cell, str) and _UUID.fullmatch(cell.strip()):
        return str(UUID(cell.strip()))
    return None


def is_unticked(cell: Cell) -> bool:
    return cell is False or (isinstance(cell, str) and cell.lower() in _UNTICKED)


def _unstyled(read: Callable[[Cell], object]) -> Reader:
    return lambda cell, _style: read(cell)


verbatim = _unstyled(as_text)
_count = _unstyled(parsing.read_count)
_ratio = _unstyled(parsing.read_ratio)


def _line(cell: Cell, _style: Style) -> str:
    return _LINK_IN_BRACKETS.sub("", one_line(cell))


def _count_from_zero(cell: Cell, _style: Style) -> int:
    if is_unticked(cell):
        return 0
    return parsing.read_count(cell, allow_zero=True)


def _length(cell: Cell, style: Style) -> Decimal:
    return hundredths(parsing.read_length(cell, style))


def _size(cell: Cell, style: Style) -> tuple[Decimal, Decimal]:
    width, height = parsing.read_size(cell, style)
    return hundredths(width), hundredths(height)


def _tags(cell: Cell, _style: Style) -> list[str]:
    text = _LINK_IN_BRACKETS.sub("", paragraphs(cell))
    return sorted(split_tags(re.sub(r"[;|]", ",", text)), key=fold)


def _done(cell: Cell, style: Style) -> Done:
    """A date, a tick or a status, or one of these two and then a date."""
    try:
        return _done_on(cell, style)
    except RefusedError as error:
        problem = error
    with suppress(RefusedError):
        return Done(_tick_or_status(cell))
    both = _WORD_THEN_DATE.fullmatch(plain(cell)[: parsing.MAX_LENGTH])
    with suppress(RefusedError):
        if both and _tick_or_status(both[1]) == "completed":
            return _done_on(both[2], style)._replace(status="completed")
        if both:  # In "No - 2025", the date is not that of a finish.
            return Done(_tick_or_status(both[1]), is_vague=True)
    raise problem


def _done_on(cell: Cell, style: Style) -> Done:
    """Of a range of dates, the last is the finish."""
    try:
        return Done(finished=parsing.read_date(cell, style))
    except RefusedError as error:
        if error.reason is Problem.PARTIAL_DATE:
            return Done("completed", is_vague=True)
        date_range = _DATE_RANGE.fullmatch(plain(cell)[: parsing.MAX_LENGTH])
        if not date_range:
            raise
    return Done(finished=parsing.read_date(date_range[1], style))


def _tick_or_status(cell: Cell) -> str:
    with suppress(RefusedError):
        return "completed" if parsing.read_tick(cell) else "waiting"
    return parsing.read_status(cell)


def _check_method(cell: Cell, _style: Style) -> str:
    if plain(cell) not in _CHECK_METHODS:
        raise RefusedError(Cause.NOT_A_METHOD)
    return _CHECK_METHODS[plain(cell)]


def _given(cell: Cell, _style: Style) -> list[Fact]:
    named = words(as_text(cell))
    return [fact for fact in Fact if fact.lower() in named]


def _id(cell: Cell, _style: Style) -> str:
    found = identifier(cell)
    if not found:
        raise RefusedError(Cause.NOT_AN_ID)
    return found


def _or_null(text: str) -> str | None:
    return text or None


def gettext_noop(label: str) -> str:
    """Marks a label for translation without Django, which a workbook's process does not load."""
    return label


class Field(NamedTuple):
    # Blank for a column that the user cannot choose.
    label: str
    read: Reader
    # The column of `Puzzle` that an export shows.
    attribute: str = ""
    export: Callable[[Any], object] | None = None


# In the order of an export's columns, where what people read comes first.
FIELDS = {
    Target.TITLE: Field(gettext_noop("Title"), _line, "title"),
    Target.BRAND: Field(gettext_noop("Brand"), _line, "brand"),
    Target.PIECES: Field(gettext_noop("Pieces"), _count, "known_pieces"),
    Target.BORDER: Field(gettext_noop("Border pieces"), _count, "known_border"),
    Target.INSIDE: Field(gettext_noop("Inside pieces"), _count_from_zero, "known_inside"),
    Target.ROWS: Field(gettext_noop("Rows"), _count, "known_rows"),
    Target.COLUMNS: Field(gettext_noop("Columns"), _count, "known_columns"),
    Target.ASPECT_RATIO: Field(gettext_noop("Aspect ratio"), _ratio, "known_aspect_ratio"),
    Target.FORMAT: Field(
        gettext_noop("Format"), _unstyled(parsing.read_format), "known_format", _or_null
    ),
    Target.GRID: Field(gettext_noop("Columns × rows"), _unstyled(parsing.read_grid)),
    Target.ARTIST: Field(gettext_noop("Artist"), _line, "artist"),
    Target.IRREGULAR: Field(
        gettext_noop("No regular grid"), _unstyled(parsing.read_tick), "irregular"
    ),
    Target.BOX_PIECES: Field(gettext_noop("Count on the box"), _count, "box_pieces"),
    Target.WIDTH: Field(gettext_noop("Width"), _length, "width"),
    Target.HEIGHT: Field(gettext_noop("Height"), _length, "height"),
    Target.SIZE: Field(gettext_noop("Width × height"), _size),
    Target.BARCODE: Field(gettext_noop("Barcode"), _unstyled(parsing.read_barcode), "barcode"),
    Target.STATUS: Field(gettext_noop("Status"), _unstyled(parsing.read_status), "status"),
    Target.ACQUIRED: Field(gettext_noop("Date acquired"), parsing.read_date, "acquired"),
    Target.PRICE: Field(gettext_noop("Price"), parsing.read_price, "price"),
    Target.MISSING_PIECES: Field(
        gettext_noop("Missing pieces"), _count_from_zero, "missing_pieces"
    ),
    Target.RATING: Field(gettext_noop("Rating"), parsing.read_rating, "rating"),
    Target.PLACE: Field(gettext_noop("Where it is kept"), _line, "place"),
    Target.TAGS: Field(gettext_noop("Tags"), _tags, "tags", split_tags),
    Target.NOTES: Field(gettext_noop("Notes"), _unstyled(paragraphs), "notes"),
    Target.DONE: Field(gettext_noop("Completed (yes or no)"), _done),
    Target.FINISHED: Field(gettext_noop("Date finished"), _done),
    Target.SECONDS: Field(gettext_noop("Time taken"), parsing.read_duration),
    Target.COMPANIONS: Field(gettext_noop("With whom"), _line),
    Target.GIVEN: Field("", _given, "given"),
    Target.TYPED_RATIO: Field("", _ratio, "given_aspect_ratio", _or_null),
    Target.CREATED_AT: Field(
        gettext_noop("Date added"), parsing.read_moment, "created_at", datetime.isoformat
    ),
    Target.UPDATED_AT: Field("", parsing.read_moment, "updated_at", datetime.isoformat),
    Target.ID: Field("", _id, "uuid", str),
    Target.GRID_SOURCE: Field("", verbatim, "grid_source", _or_null),
    Target.CHECKED_ON: Field(gettext_noop("Date checked"), parsing.read_date, "checked_on"),
    Target.CHECK_METHOD: Field(
        gettext_noop("How it was checked"), _check_method, "check_method", _or_null
    ),
    Target.BASELINE: Field("", verbatim),
    Target.PUZZLE_ID: Field("", verbatim),
}

OF_A_SOLVE = frozenset({Target.DONE, Target.FINISHED, Target.SECONDS, Target.COMPANIONS})
# The last check for missing pieces, whose result, day and method belong together.
CHECK_TARGETS = (Target.MISSING_PIECES, Target.CHECKED_ON, Target.CHECK_METHOD)
# These change together, since each bears on the others.
GRID_TARGETS = frozenset(
    {*map(Target, Fact), Target.GIVEN, Target.TYPED_RATIO, Target.IRREGULAR, Target.GRID_SOURCE}
)
# What a puzzle has many of, by their key in JSON, with the reader of each of their values.
PARTS: dict[str, dict[str, Reader]] = {
    "solves": {
        "finished": parsing.read_date,
        "seconds": lambda cell, _style: parsing.read_duration(cell, Style("s")),
        "companions": verbatim,
    },
    "loans": {"borrower": verbatim} | dict.fromkeys(["lent", "due", "returned"], parsing.read_date),
    "sittings": dict.fromkeys(["started", "ended"], parsing.read_moment),
    "photos": {"file": verbatim, "digest": verbatim},
}
# In JSON, an optional key of a solve or a sitting: its owner has confirmed its unlikely length.
CONFIRMED = "confirmed"
