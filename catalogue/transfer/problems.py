"""What can go wrong, as plain data. `wording` puts it in the reader's language."""

from enum import StrEnum, auto
from typing import NamedTuple


class Refusal(StrEnum):
    """Why a whole file is turned down."""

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
    """Why a cell, a row or a column deserves a line in the report."""

    NOT_A_COUNT = auto()
    NOT_A_NUMBER = auto()
    AMBIGUOUS_NUMBER = auto()
    OUT_OF_RANGE = auto()
    NOT_A_RATIO = auto()
    NOT_A_PAIR = auto()
    NOT_A_FORMAT = auto()
    NOT_A_STATUS = auto()
    NOT_A_TICK = auto()
    NOT_A_RATING = auto()
    NOT_A_DATE = auto()
    AMBIGUOUS_DATE = auto()
    PARTIAL_DATE = auto()
    NOT_A_DURATION = auto()
    NO_TIME_UNIT = auto()
    NOT_A_BARCODE = auto()
    ROUNDED_BARCODE = auto()
    NOT_AN_ID = auto()
    NOT_A_LIST = auto()
    TOO_LONG = auto()
    SURPLUS_CELL = auto()
    CONTRADICTION = auto()
    INVALID = auto()
    KEPT_AS_BOX_COUNT = auto()
    DIFFERS = auto()
    REPEATED_ID = auto()
    NOTES_CUT = auto()
    SHORT_ROW = auto()
    TOTAL_ROW = auto()
    NO_PUZZLE = auto()
    OTHER_SHEET = auto()
    GUESSED_ENCODING = auto()
    SPELLINGS = auto()
    OTHER_CURRENCY = auto()
    HOURS_ASSUMED = auto()
    HALF_CONVERTED_DATES = auto()
    PHOTO_MISSING = auto()
    PHOTO_REFUSED = auto()


class RefusedError(Exception):
    def __init__(self, refusal: Refusal, **values: str | int) -> None:
        super().__init__(refusal, values)
        self.refusal = refusal
        self.values = values


class UnusableError(Exception):
    """A cell does not hold what its column should."""

    def __init__(self, cause: Cause) -> None:
        super().__init__(cause)
        self.cause = cause


class Notice(NamedTuple):
    """One line of the report. A tuple, so that it goes to JSON and back as it is."""

    cause: Cause
    line: int | None = None
    column: str = ""
    text: str = ""
    detail: str = ""
