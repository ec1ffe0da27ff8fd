"""Barcodes, which spreadsheets like to take for numbers."""

import re
from decimal import Decimal

from catalogue.transfer.cells.style import Style
from catalogue.transfer.cells.text import Cell, as_text, plain
from catalogue.transfer.problems import Cause, UnusableError

_KEPT_AS_TEXT = re.compile(r"""^'|^="|"$""")
_DIGITS = re.compile(r"([0-9][0-9 -]*|[0-9]{1,3}(?:[.,'][0-9]{3})+)(?:[.,]0{1,2})?")
_SCIENTIFIC = re.compile(r"[0-9][.,]?[0-9]*e\+?[0-9]{1,2}")


def exported_barcode(cell: Cell, style: Style) -> str:
    """Ours may be any text, and is left alone unless a spreadsheet has rewritten it."""
    text = as_text(cell)
    return barcode(cell, style) if _SCIENTIFIC.fullmatch(text.lower()) and "+" in text else text


def barcode(cell: Cell, style: Style) -> str:
    text = _KEPT_AS_TEXT.sub("", plain(cell))
    if match := _DIGITS.fullmatch(text):
        return _with_leading_zeros(re.sub(r"[^0-9]", "", match[1]))
    if not _SCIENTIFIC.fullmatch(text):
        raise UnusableError(Cause.NOT_A_BARCODE)
    _, digits, exponent = Decimal(text.replace(",", ".")).as_tuple()
    if exponent != 0:
        raise UnusableError(Cause.ROUNDED_BARCODE)
    return _with_leading_zeros("".join(map(str, digits)))


def _with_leading_zeros(digits: str) -> str:
    """Eleven digits that end in a right check digit are an EAN that was taken for a number."""
    if len(digits) != 11:
        return digits
    check = sum(int(digit) * (3 if place % 2 else 1) for place, digit in enumerate(digits))
    return digits if check % 10 else f"00{digits}"
