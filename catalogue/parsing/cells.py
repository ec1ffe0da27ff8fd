"""What all readers share: a cell as text, a cell as a number, and what can be wrong with one."""

import re
import unicodedata
from decimal import Decimal
from enum import StrEnum, auto
from typing import NamedTuple, TypeAlias

from config.kit.errors import RefusedError
from config.kit.text import fold

# A workbook's dates and times arrive as ISO text. Its numbers stay numbers, because the text
# "1.250" can be read in two ways and the number 1.25 cannot.
Cell: TypeAlias = str | float | bool

MAX_LENGTH = 100
# 1.250 or 1,250: the mark may set off thousands or decimals.
TWO_READINGS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
# Terminal colours, control characters and invisible spaces.
_NOISE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")
_BEFORE_A_FRACTION_OR_POWER = re.compile("(?=[¼-¾⅐-⅞²³¹⁰⁴-⁹])")
_GROUPED = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?P<mark>[ '.,])[0-9]{3}(?:(?P=mark)[0-9]{3})*)"
    r"(?:(?!(?P=mark))[.,](?P<decimals>[0-9]*))?"
)
_UNGROUPED = re.compile(r"[0-9]+[.,]?[0-9]*|[.,][0-9]+")
# As spreadsheets write it: 1.5E3 or 1E+3. A bare "1e3" is more likely a typo.
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]+e[+-]?|e[+-])[0-9]{1,2}")


class Problem(StrEnum):
    """Why a cell has no value. Imports store these codes."""

    TOO_LONG = "too_long_to_read"
    NOT_A_COUNT = auto()
    NEGATIVE = auto()
    FRACTIONAL = auto()
    ZERO = auto()
    TOO_LARGE = auto()
    NOT_A_RATIO = auto()
    NOT_A_FORMAT = auto()
    NOT_A_NUMBER = auto()
    AMBIGUOUS_NUMBER = auto()
    OUT_OF_RANGE = auto()
    NOT_A_PAIR = auto()
    NOT_A_RATING = auto()
    NOT_A_STATUS = auto()
    NOT_A_TICK = auto()
    NOT_A_DATE = auto()
    AMBIGUOUS_DATE = auto()
    PARTIAL_DATE = auto()
    NOT_A_DURATION = auto()
    AMBIGUOUS_DURATION = auto()
    NO_TIME_UNIT = auto()
    NOT_A_BARCODE = auto()
    ROUNDED_BARCODE = auto()


class Style(NamedTuple):
    """What a column or a field knows that a cell may leave unsaid."""

    # Of a length (cm, in), of a time (h, min, s, hmm, mmss), or the top of a rating's scale.
    unit: str = ""
    day_first: bool | None = None
    decimal_mark: str = ""
    # Whether 03.04.2024 follows `day_first` too. With dots, the day nearly always comes first.
    dots_vary: bool = False


UNSTYLED = Style()


def as_text(cell: Cell) -> str:
    """What a spreadsheet would show, without the characters that a database cannot hold."""
    if isinstance(cell, str):
        return _UNSTORABLE.sub("", cell).strip()
    if isinstance(cell, bool):
        return str(cell).upper()
    return f"{cell:.15g}"


def plain(cell: Cell) -> str:
    """The cell without case, accents, odd spaces or full-width forms."""
    if isinstance(cell, str) and cell.isprintable():
        return fold(cell)
    return fold(_NOISE.sub("", as_text(cell)))


def paragraphs(cell: Cell) -> str:
    """The cell as text to store, with its line breaks."""
    text = _NOISE.sub("", as_text(cell)).replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        import ftfy  # Slow to load, and a workbook's process seldom needs it.

        # Excel saves "Forêt" as "ForÃªt" after opening UTF-8 that has no byte-order mark.
        text = unicodedata.normalize("NFC", ftfy.fix_encoding(text))
    return text.strip()


def one_line(cell: Cell) -> str:
    return " ".join(paragraphs(cell).split())


def figures(cell: Cell) -> str:
    """The cell as plain text with ASCII digits. Refuses one that is too long to be a value."""
    if isinstance(cell, str) and not cell.isascii():
        # Without the space, folding would turn "26½" into "261/2" and "10²" into "102".
        cell = _BEFORE_A_FRACTION_OR_POWER.sub(" ", cell[: MAX_LENGTH * 10])
        cell = re.sub(r"\d", lambda digit: str(int(digit[0])), cell).replace("−", "-")
    text = plain(cell).replace("⁄", "/")
    if len(text) > MAX_LENGTH:
        raise RefusedError(Problem.TOO_LONG)
    return text


def number(text: str, *, marks_group: bool, otherwise: Problem) -> Decimal:
    """`marks_group` says whether the mark in 1.250 sets off the thousands."""
    grouped = _GROUPED.fullmatch(text)
    if grouped and (marks_group or not TWO_READINGS.fullmatch(text)):
        whole = grouped["whole"].replace(grouped["mark"], "")
        return Decimal(f"{whole}.{grouped['decimals'] or ''}")
    if _UNGROUPED.fullmatch(text) or _SCIENTIFIC.fullmatch(text):
        return Decimal(text.replace(",", "."))
    raise RefusedError(otherwise)
