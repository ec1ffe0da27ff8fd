"""What can go wrong, as plain data. `wording` puts it in the reader's language."""

from enum import StrEnum, auto
from typing import NamedTuple


class Reason(StrEnum):
    """Why a whole file is refused."""

    EMPTY = auto()
    NO_ROWS = auto()
    NOT_A_TABLE = auto()
    WRONG_ENCODING = auto()
    OPEN_QUOTE = auto()
    HUGE_CELL = auto()
    DAMAGED = auto()
    PASSWORD = auto()
    TOO_LARGE = auto()
    TOO_LARGE_UNPACKED = auto()
    TOO_MANY_ROWS = auto()
    TOO_MANY_COLUMNS = auto()
    TOO_MANY_CELLS = auto()
    TOO_MANY_PARTS = auto()
    TOO_MANY_MEMBERS = auto()
    STRAY_CELL = auto()
    HUGE_SHEET = auto()
    NO_SUCH_SHEET = auto()
    UNSAFE_NAME = auto()
    ODD_COMPRESSION = auto()
    NOTHING_IN_ARCHIVE = auto()
    BROKEN_JSON = auto()
    FOREIGN_JSON = auto()
    NEWER_JSON = auto()
    NOT_STORED = auto()
    UPLOAD_GONE = auto()


class Cause(StrEnum):
    """Why a cell, a row or a column is reported, besides `parsing.Problem`."""

    NOT_AN_ID = auto()
    NOT_A_LIST = auto()
    NOT_A_METHOD = auto()
    NO_RESULT = auto()
    TOO_LONG = auto()
    INVALID = auto()
    DOUBTFUL_COUNT = auto()
    NOT_DONE = auto()
    SURPLUS_CELL = auto()
    CONTRADICTION = auto()
    KEPT_AS_BOX_COUNT = auto()
    KEPT_AS_EXPORTED = auto()
    # Its `detail` is the key of the conflict.
    DIFFERS = auto()
    REPEATED_ID = auto()
    NOTES_CUT = auto()
    SHORT_ROW = auto()
    TOTAL_ROW = auto()
    HEADING = auto()
    NO_PUZZLE = auto()
    NO_HEADER = auto()
    OTHER_SHEET = auto()
    GUESSED_ENCODING = auto()
    SPELLINGS = auto()
    OTHER_CURRENCY = auto()
    HOURS_ASSUMED = auto()
    MINUTES_ASSUMED = auto()
    TOO_QUICK = auto()
    HALF_CONVERTED_DATES = auto()
    PHOTO_MISSING = auto()
    PHOTO_REFUSED = auto()
    UNKNOWN_COLUMN = auto()
    BAD_BYTE = auto()
    TOO_SLOW = auto()
    ODD_SIZE = auto()
    FAR_FROM_BOX = auto()
    LONE_CELL = auto()
    OTHER_BOX = auto()
    SEVERAL_BRANDS = auto()
    LENT_ALREADY = auto()
    ABOVE_HEADER = auto()
    HEADER_AGAIN = auto()
    MERGED = auto()
    LEFT_OUT = auto()
    DELETED = auto()
    STATUS_HEADING = auto()


# Why a row that could be imported is not. The user may still tick it.
LEFT_OUT_CAUSES = (Cause.LEFT_OUT, Cause.DELETED, Cause.STATUS_HEADING)


class Notice(NamedTuple):
    """One line of the report. A tuple, so that it goes to JSON and back as it is."""

    cause: str
    line: int | None = None
    column: str = ""
    text: str = ""
    detail: str = ""
