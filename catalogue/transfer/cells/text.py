"""Cells as text, and the apostrophe that keeps a spreadsheet from running text as a formula."""

import re
import unicodedata
from contextlib import suppress
from typing import TypeAlias

from config.kit.text import fold

# A workbook's dates and times arrive as ISO text. Its numbers stay numbers, because the text
# "1.250" can be read in two ways and the number 1.25 cannot.
Cell: TypeAlias = str | float | bool

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_NOISE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")
_UTF8_READ_AS_1252 = re.compile("[ÂÃÅ][\x80-\xbfŒ-™]|â€")
# The start of a formula, or a fraction, which a spreadsheet would turn into a date or a time.
_FORMULA = re.compile(r"'*(?:[=+\-@＝＋－＠\t\r]|[0-9]{1,2}[/:][0-9]{1,2}\Z)")
_DASHES = frozenset({"-", "--", "---", "–", "—"})


def as_text(cell: Cell) -> str:
    """What a spreadsheet would show, less what no database can hold."""
    if isinstance(cell, str):
        return _UNSTORABLE.sub("", cell).strip()
    if isinstance(cell, bool):
        return str(cell).upper()
    return f"{cell:.15g}"


def plain(cell: Cell) -> str:
    """The cell without case, accents, odd spaces or full-width forms, ready to be parsed."""
    if isinstance(cell, str) and cell.isprintable():
        return fold(cell)
    return fold(_NOISE.sub("", as_text(cell)))


def is_dash(cell: Cell) -> bool:
    return cell in _DASHES


def paragraphs(cell: Cell) -> str:
    text = _NOISE.sub("", as_text(cell)).replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", _undo_double_encoding(text)).strip()


def one_line(cell: Cell) -> str:
    if isinstance(cell, str) and cell.isascii() and cell.isprintable():
        return " ".join(cell.split())
    return " ".join(paragraphs(cell).split())


def _undo_double_encoding(text: str) -> str:
    """Excel turns "Forêt" into "ForÃªt" when it opens UTF-8 that has no byte-order mark."""
    if _UTF8_READ_AS_1252.search(text):
        with suppress(UnicodeError):
            return text.encode("cp1252").decode()
    return text


def guard_formula(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguard_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
