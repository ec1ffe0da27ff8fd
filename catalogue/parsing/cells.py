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
TWO_READINGS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_NOISE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")
_SMALL_FIGURE = re.compile("(?=[¼-¾⅐-⅞²³¹⁰⁴-⁹])")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([ '.,])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]*))?")
_UNGROUPED = re.compile(r"[0-9]+[.,]?[0-9]*|[.,][0-9]+")
# As programs write it, which "1e3" is not.
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]+e[+-]?|e[+-])[0-9]{1,2}")
_TIMES = re.compile(r" ?(?:[x×*]|by|par) ?")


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
    """What a spreadsheet would show, less what no database can hold."""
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
    text = _NOISE.sub("", as_text(cell)).replace("\r\n", "\n").replace("\r", "\n")
    # Excel saves "Forêt" as "ForÃªt" after opening UTF-8 that has no byte-order mark.
    return unicodedata.normalize("NFC", text if text.isascii() else _mended(text)).strip()


def _mended(text: str) -> str:
    import ftfy  # Slow to load, and a workbook's process has no use for it.

    return ftfy.fix_encoding(text)


def one_line(cell: Cell) -> str:
    if isinstance(cell, str) and cell.isascii() and cell.isprintable():
        return " ".join(cell.split())
    return " ".join(paragraphs(cell).split())


def figures(cell: Cell) -> str:
    """Plain text that is short enough to parse. "26½" and "10²" keep their parts apart."""
    if isinstance(cell, str) and not cell.isascii():
        spaced = _SMALL_FIGURE.sub(" ", cell[: MAX_LENGTH * 10]).replace("−", "-")
        cell = re.sub(r"\d", lambda digit: str(int(digit[0])), spaced)
    if len(text := plain(cell).replace("⁄", "/")) > MAX_LENGTH:
        raise RefusedError(Problem.TOO_LONG)
    return text


def number(text: str, *, marks_group: bool, otherwise: Problem) -> Decimal:
    """`marks_group` says whether a lone mark before three digits sets off the thousands."""
    if (marks_group or not TWO_READINGS.fullmatch(text)) and (match := _GROUPED.fullmatch(text)):
        return Decimal(f"{match[1].replace(match[2], '')}.{match[3] or ''}")
    if _UNGROUPED.fullmatch(text) or _SCIENTIFIC.fullmatch(text):
        return Decimal(text.replace(",", "."))
    raise RefusedError(otherwise)


def pair(text: str) -> list[str]:
    """The two sides of "70 x 50"."""
    if len(sides := _TIMES.split(text)) != 2:
        raise RefusedError(Problem.NOT_A_PAIR)
    return sides
