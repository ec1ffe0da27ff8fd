"""Counts, prices, lengths, ratios and ratings."""

import re
from decimal import ROUND_HALF_UP, Decimal

from catalogue.transfer.cells.style import Habit, Style
from catalogue.transfer.cells.text import Cell, plain
from catalogue.transfer.problems import Cause, UnusableError

_LONGEST_NUMBER = 40
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([ '.,])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]*))?")
_UNGROUPED = re.compile(r"(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:e[+-]?[0-9]{1,2})?")
_TWO_READINGS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_PIECES = re.compile(r"[ -]?(?:pieces?|pcs?|pces?|p|teile|elements?|morceaux)\.?$")
_SIGN = r"(?:(?:us|ca?|au?|nz)? ?\$ ?(?:us|ca|cad|usd)?|[€£¥]|euros?|eur|usd|cad|aud|gbp|chf|fr\.?)"
_CURRENCY = re.compile(rf"^{_SIGN} ?| ?{_SIGN}$")
_SIGN_AS_MARK = re.compile(r"(?<=[0-9])[€$£](?=[0-9]{2}$)")
_FREE = frozenset({"free", "gratuit"})
_LENGTH = re.compile(r"(.*?) ?(cm|mm|m|inches|inch|in|pouces?|po|\"|”|''|′′)?\.?")
_CENTIMETRES = {"cm": Decimal(1), "mm": Decimal("0.1"), "m": Decimal(100)}
_INCH = Decimal("2.54")
_TIMES = re.compile(r" ?(?:[x×*]|by|par) ?")
_CLOCK_RATIO = re.compile(r"([0-9]+):([0-9]{2}):00")
_RATING = re.compile(r"([0-9.,]+) ?(?:(?:/|out of|sur) ?(5|10|20)|stars?|etoiles?|[*★⭐])?")
_STARS = re.compile(r"([*★⭐]+)☆*")


def count(cell: Cell, style: Style) -> int:
    if isinstance(cell, str) and cell.isascii() and cell.isdigit() and len(cell) < 10:
        return int(cell)
    text = _PIECES.sub("", plain(cell))
    value = _number(text, marks_group=isinstance(cell, str), otherwise=Cause.NOT_A_COUNT)
    if value != value.to_integral_value():
        raise UnusableError(Cause.NOT_A_COUNT)
    return int(value)


def price(cell: Cell, style: Style) -> Decimal:
    text = plain(cell)
    if text in _FREE:
        text = "0"
    amount = _CURRENCY.sub("", _SIGN_AS_MARK.sub(",", text)).removesuffix("-")
    if text.endswith("-") and not amount.endswith((".", ",")):
        raise UnusableError(Cause.NOT_A_NUMBER)  # "12.-" is a round price, and "12-" a debit.
    return _rounded(_measure(amount, cell, style), "0.01")


def length(cell: Cell, style: Style) -> Decimal:
    """In centimetres."""
    figure, unit = _split_unit(plain(cell))
    return _in_centimetres(_measure(figure, cell, style), unit or style.unit)


def size(cell: Cell, style: Style) -> tuple[Decimal, Decimal]:
    """Width and height in centimetres, from "70 x 50 cm"."""
    (width, width_unit), (height, height_unit) = map(_split_unit, _pair(cell))
    unit = height_unit or width_unit or style.unit
    return (
        _in_centimetres(_measure(width, cell, style), width_unit or unit),
        _in_centimetres(_measure(height, cell, style), unit),
    )


def grid(cell: Cell, style: Style) -> tuple[int, int]:
    """Columns and rows, from "40 x 25"."""
    columns, rows = _pair(cell)
    return count(columns, style), count(rows, style)


def ratio(cell: Cell, style: Style) -> str:
    """The ratio as the solver takes it. How many places it has matters, so it stays text."""
    text = plain(cell).replace("⁄", "/")
    if clock := _CLOCK_RATIO.fullmatch(text):  # A spreadsheet takes 4:3 for three past four.
        return f"{int(clock[1])}:{int(clock[2])}"
    if "e" in text:
        return f"{_number(text, marks_group=False, otherwise=Cause.NOT_A_RATIO):f}"
    return text.replace(",", ".")


def rating(cell: Cell, style: Style) -> int:
    """Out of five."""
    text = plain(cell).replace("\N{VARIATION SELECTOR-16}", "")
    if stars := _STARS.fullmatch(text.replace(" ", "")):
        text = f"{len(stars[1])}/5"
    if not (match := _RATING.fullmatch(text)):
        raise UnusableError(Cause.NOT_A_RATING)
    scale = match[2] or (style.unit if style.unit.isdigit() else "")
    best = int(scale) if scale else 10 if Habit.OUT_OF_TEN in style.habits else 5
    value = _number(match[1], marks_group=False, otherwise=Cause.NOT_A_RATING) * 5 / best
    if value not in range(1, 6):
        raise UnusableError(Cause.NOT_A_RATING)
    return int(value)


def decimal(text: str, *, marks_group: bool) -> Decimal:
    return _number(text, marks_group=marks_group, otherwise=Cause.NOT_A_NUMBER)


def _measure(text: str, cell: Cell, style: Style) -> Decimal:
    """A number that may have decimals, so that only its column can tell what "1.250" means."""
    either = _TWO_READINGS.fullmatch(text) if isinstance(cell, str) else None
    if either and style.decimal_mark is None:
        raise UnusableError(Cause.AMBIGUOUS_NUMBER)
    marks_group = either is not None and either[1] != style.decimal_mark
    return _number(text, marks_group=marks_group, otherwise=Cause.NOT_A_NUMBER)


def _number(text: str, *, marks_group: bool, otherwise: Cause) -> Decimal:
    """`marks_group` says whether a lone mark before three digits sets off the thousands."""
    if len(text) > _LONGEST_NUMBER:
        raise UnusableError(otherwise)
    if (marks_group or not _TWO_READINGS.fullmatch(text)) and (match := _GROUPED.fullmatch(text)):
        return Decimal(f"{match[1].replace(match[2], '')}.{match[3] or ''}")
    if _UNGROUPED.fullmatch(text):
        return Decimal(text.replace(",", "."))
    raise UnusableError(otherwise)


def _pair(cell: Cell) -> list[str]:
    parts = _TIMES.split(plain(cell))
    if len(parts) != 2:
        raise UnusableError(Cause.NOT_A_PAIR)
    return parts


def _split_unit(text: str) -> tuple[str, str]:
    match = _LENGTH.fullmatch(text[: _LONGEST_NUMBER * 2])
    return (match[1], match[2] or "") if match else (text, "")


def _in_centimetres(value: Decimal, unit: str) -> Decimal:
    is_inch = unit.startswith(("in", "po", '"', "”", "'", "′"))
    return _rounded(value * (_INCH if is_inch else _CENTIMETRES.get(unit, 1)), "0.01")


def _rounded(value: Decimal, step: str) -> Decimal:
    if value.adjusted() > 15:
        raise UnusableError(Cause.OUT_OF_RANGE)
    return value.quantize(Decimal(step), ROUND_HALF_UP)
