"""Numbers that may have decimals: prices, lengths and ratings."""

import re
from decimal import ROUND_HALF_UP, Decimal

from catalogue.parsing.cells import (
    TWO_READINGS,
    UNSTYLED,
    Cell,
    Problem,
    Style,
    figures,
    number,
    pair,
)
from config.kit.errors import RefusedError

CENTIMETRES = {"cm": Decimal(1), "in": Decimal("2.54"), "mm": Decimal("0.1"), "m": Decimal(100)}
LENGTH_UNITS = {unit: unit for unit in CENTIMETRES} | dict.fromkeys(
    ("inches", "inch", "pouces", "pouce", "po", '"', "”", "''", "′′"), "in"
)
LONGEST_SIDE = Decimal(3000)

_SIGN = (
    r"(?:(?:us|ca?|au?|nz|r)? ?\$ ?(?:us|ca|cad|usd)?|[€£¥₹]|euros?|dollars?|pounds?|(?:fr|kr)\.?"
    r"|zl|kc|ft|eur|usd|cad|aud|nzd|gbp|chf|jpy|brl|czk|dkk|huf|inr|mxn|nok|pln|sek|zar)"
)
_CURRENCY = re.compile(rf"^{_SIGN} ?| ?{_SIGN}$")
_SIGN_AS_MARK = re.compile(rf"(?<=[0-9]) ?{_SIGN} ?(?=[0-9]{{2}}$)")
_FREE = frozenset({"free", "gratuit"})
_LENGTH = re.compile(rf"(.*?) ?({'|'.join(LENGTH_UNITS)})?\.?")
_FRACTION = re.compile(r"(?:([0-9]+)[ -])?([0-9]{1,2})/(2|3|4|8|16|32)")
# The same measure again in another unit: "60 cm (23.6 in)", "60 x 45 cm / 24 x 18 in".
_RESTATED = re.compile(r"(?<=[a-z\"”'′.]) ?(?:[(\[/=]|(?:or|ou|-) )(?= ?[0-9]).*[a-z\"”'′].*")
_RATING = re.compile(r"([0-9.,]+) ?(?:(?:/|out of|sur) ?(5|10|20|100)|(stars?|etoiles?|[*★⭐]))?")
_STARS = re.compile(r"([*★⭐]+)(1/2)?☆*")


def read_price(cell: Cell, style: Style = UNSTYLED) -> Decimal:
    """1 250,50 €, $1,250.50 or 12€50. The currency is passed over."""
    text = figures(cell)
    if text in _FREE:
        text = "0"
    amount = _CURRENCY.sub("", _SIGN_AS_MARK.sub(",", text)).removesuffix("-")
    if text.endswith("-") and not amount.endswith((".", ",")):
        raise RefusedError(Problem.NOT_A_NUMBER)  # "12.-" is a round price, and "12-" a debit.
    return hundredths(_amount(amount, cell, style.decimal_mark))


def read_length(cell: Cell, style: Style = UNSTYLED) -> Decimal:
    """In centimetres, not rounded: 68,5 cm, 27" or 26 1/2 in."""
    figure, unit = _split_unit(_RESTATED.sub("", figures(cell)))
    return _centimetres(figure, unit or style.unit, cell, style)


def read_size(cell: Cell, style: Style = UNSTYLED) -> tuple[Decimal, Decimal]:
    """Width and height, from "70 x 50 cm"."""
    sides = pair(_RESTATED.sub("", figures(cell)))
    (width, width_unit), (height, height_unit) = map(_split_unit, sides)
    unit = height_unit or width_unit or style.unit
    return (
        _centimetres(width, width_unit or unit, cell, style),
        _centimetres(height, unit, cell, style),
    )


def read_rating(cell: Cell, style: Style = UNSTYLED) -> int | None:
    """The nearest of one to five stars, a half going up. Zero is no rating."""
    text = figures(cell).replace("\N{VARIATION SELECTOR-16}", "")
    if stars := _STARS.fullmatch(text.replace(" ", "")):
        text = f"{len(stars[1]) + bool(stars[2])}/5"
    if not (match := _RATING.fullmatch(text)):
        raise RefusedError(Problem.NOT_A_RATING)
    best = int(match[2] or (style.unit if style.unit.isdecimal() and not match[3] else 5))
    value = number(match[1], marks_group=False, otherwise=Problem.NOT_A_RATING) * 5 / best
    if value > 5:
        raise RefusedError(Problem.NOT_A_RATING)
    return max(int(value.to_integral_value(ROUND_HALF_UP)), 1) if value else None


def hundredths(value: Decimal) -> Decimal:
    return value.quantize(Decimal("0.01"), ROUND_HALF_UP)


def _amount(text: str, cell: Cell, decimal_mark: str) -> Decimal:
    either = TWO_READINGS.fullmatch(text) if isinstance(cell, str) else None
    if either and not decimal_mark:
        raise RefusedError(Problem.AMBIGUOUS_NUMBER)
    marks_group = either is not None and either[1] != decimal_mark
    value = number(text, marks_group=marks_group, otherwise=Problem.NOT_A_NUMBER)
    if value.adjusted() > 15:
        raise RefusedError(Problem.OUT_OF_RANGE)
    return value


def _split_unit(text: str) -> tuple[str, str]:
    match = _LENGTH.fullmatch(text)
    return (match[1], match[2] or "") if match else (text, "")


def _centimetres(figure: str, unit: str, cell: Cell, style: Style) -> Decimal:
    scale = CENTIMETRES[LENGTH_UNITS.get(unit, "cm")]
    if (part := _FRACTION.fullmatch(figure)) and int(part[2]) < int(part[3]):
        return (_amount(part[1] or "0", cell, "") + Decimal(part[2]) / int(part[3])) * scale
    either = TWO_READINGS.fullmatch(figure)
    # No puzzle is 19,625 inches wide, so that mark is a decimal one.
    if either and int(figure.replace(either[1], "")) * scale > LONGEST_SIDE:
        return _amount(figure, cell, either[1]) * scale
    return _amount(figure, cell, style.decimal_mark) * scale
