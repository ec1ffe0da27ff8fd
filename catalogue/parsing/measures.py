"""Numbers that may have decimals: prices, lengths and ratings."""

import re
from decimal import ROUND_HALF_UP, Decimal

from catalogue.parsing.cells import TWO_READINGS, UNSTYLED, Cell, Problem, Style, figures, number
from catalogue.parsing.parts import TIMES, split
from config.kit.errors import RefusedError

CENTIMETRES = {"cm": Decimal(1), "in": Decimal("2.54"), "mm": Decimal("0.1"), "m": Decimal(100)}
# Each way of writing a unit, with its key in CENTIMETRES.
LENGTH_UNITS = {
    **dict.fromkeys(["centimetres", "centimeters", "cms", "cm"], "cm"),
    **dict.fromkeys(["millimetres", "millimeters", "mm"], "mm"),
    **dict.fromkeys(["metres", "meters", "m"], "m"),
    **dict.fromkeys(["inches", "inch", "ins", "in", "pouces", "pouce", "po"], "in"),
    **dict.fromkeys(['"', "”", "“", "''", "′′"], "in"),
}
LONGEST_SIDE = Decimal(3000)
CURRENCY = (
    r"(?:(?:us|ca?|au?|nz|r)? ?\$ ?(?:us|ca|cad|usd)?|[€£¥₹]|euros?|dollars?|pounds?|(?:fr|kr)\.?"
    r"|zl|kc|ft|eur|usd|cad|aud|nzd|gbp|chf|jpy|brl|czk|dkk|huf|inr|mxn|nok|pln|sek|zar)"
)

_CURRENCY_BEFORE = re.compile(rf"{CURRENCY} ?")
_CURRENCY_AFTER = re.compile(rf" ?{CURRENCY}(?![a-z])")
_CURRENCY_AS_MARK = re.compile(rf"(?<=[0-9]) ?{CURRENCY} ?(?=[0-9]{{2}}$)")
_ROUND_PRICE = re.compile(r"(?<=[0-9])[.,]-?(?![0-9])")
_FREE = frozenset({"free", "gratuit"})
# An x may follow at once, as in "15inX10in".
_UNIT = re.compile(rf"(?<![a-z])({'|'.join(LENGTH_UNITS)})(?![a-wyz])")
_OTHER_UNITS = frozenset({"ft", "feet", "foot", "pied", "pieds", "px", "pcs", "pieces", "g", "kg"})
_HEIGHT = re.compile(r"\b(?:h|high|height|tall|haut|hauteur)\b")
_FRACTION = re.compile(r"(?:(?P<whole>[0-9]+)[ -])?(?P<above>[0-9]{1,2})/(?P<below>2|3|4|8|16|32)")
_RATING = re.compile(
    r"(?P<score>[0-9.,]+) ?(?:(?:/|out of|sur) ?(?P<scale>5|10|20|100))?"
    r" ?(?P<stars>stars?|etoiles?|[*★⭐])?"
)
_STARS = re.compile(r"(?P<full>[*★⭐]+)(?P<half>1/2)?☆*")


def read_price(cell: Cell, style: Style = UNSTYLED) -> Decimal:
    """1 250,50 €, $1,250.50, 12€50 or £3 at the market. The currency is not converted."""
    text = figures(cell)
    if text in _FREE:
        text = "0"
    parts = split(_ROUND_PRICE.sub("", _CURRENCY_AS_MARK.sub(",", text)))
    if len(parts.numbers) != 1:
        raise RefusedError(Problem.NOT_A_NUMBER)
    before, after = parts.gaps
    if before and not _CURRENCY_BEFORE.fullmatch(before):
        raise RefusedError(Problem.NOT_A_NUMBER)
    # Words may follow only where a currency shows that the number is money. "12-" is a debit.
    has_currency = before or _CURRENCY_AFTER.match(after)
    if after == "-" or (after and not has_currency):
        raise RefusedError(Problem.NOT_A_NUMBER)
    return hundredths(_amount(parts.numbers[0], cell, style.decimal_mark))


def read_length(cell: Cell, style: Style = UNSTYLED) -> Decimal:
    """In centimetres, not rounded: 68,5 cm, 27", 26 1/2 in or 60 cm (23.6 in)."""
    parts = split(figures(cell))
    if not parts.numbers or parts.is_negative or parts.words & _OTHER_UNITS:
        raise RefusedError(Problem.NOT_A_NUMBER)
    units = [_unit_in(gap) for gap in parts.gaps[1:]]
    is_bare = len(units) == 1 and not "".join(parts.gaps).strip(" .")
    # A second number may only give the same length in another unit.
    if not (is_bare or all(units)) or TIMES.search(parts.gaps[1]):
        raise RefusedError(Problem.NOT_A_NUMBER)
    return _centimetres(parts.numbers[0], units[0] or style.unit, cell, style)


def read_size(cell: Cell, style: Style = UNSTYLED) -> tuple[Decimal, Decimal]:
    """Width and height, from the first pair in a cell such as "70 x 50 cm (27 x 20 in)"."""
    parts = split(figures(cell))
    # The numbers that have a times sign before them, by index.
    joined = [at for at in range(1, len(parts.numbers)) if TIMES.search(parts.gaps[at])]
    if not joined or parts.is_negative or parts.words & _OTHER_UNITS:
        raise RefusedError(Problem.NOT_A_PAIR)
    at = joined[0]
    if at + 1 in joined:  # With three sides, it is the size of the box.
        raise RefusedError(Problem.NOT_A_PAIR)
    before, between, after = parts.gaps[at - 1 : at + 2]
    second_unit = _unit_in(after) or _unit_in(between) or style.unit
    first = _centimetres(parts.numbers[at - 1], _unit_in(between) or second_unit, cell, style)
    second = _centimetres(parts.numbers[at], second_unit, cell, style)
    if _HEIGHT.search(f"{before} {TIMES.split(between)[0]}"):
        return second, first
    return first, second


def read_rating(cell: Cell, style: Style = UNSTYLED) -> int | None:
    """The nearest of one to five stars, a half going up. Zero is no rating."""
    text = figures(cell).replace("\N{VARIATION SELECTOR-16}", "")
    stars = _STARS.fullmatch(text.replace(" ", ""))
    if stars:
        text = f"{len(stars['full']) + bool(stars['half'])}/5"
    match = _RATING.fullmatch(text)
    if not match:
        raise RefusedError(Problem.NOT_A_RATING)
    scale = 5
    if match["scale"]:
        scale = int(match["scale"])
    elif style.unit.isdecimal() and not match["stars"]:
        scale = int(style.unit)
    score = number(match["score"], marks_group=False, otherwise=Problem.NOT_A_RATING)
    if score > scale:
        raise RefusedError(Problem.NOT_A_RATING)
    if not score:
        return None
    return max(int((score * 5 / scale).to_integral_value(ROUND_HALF_UP)), 1)


def hundredths(value: Decimal) -> Decimal:
    return value.quantize(Decimal("0.01"), ROUND_HALF_UP)


def _amount(text: str, cell: Cell, decimal_mark: str) -> Decimal:
    marks_group = False
    ambiguous = TWO_READINGS.fullmatch(text)
    if isinstance(cell, str) and ambiguous:
        if not decimal_mark:
            raise RefusedError(Problem.AMBIGUOUS_NUMBER)
        marks_group = ambiguous[1] != decimal_mark
    value = number(text, marks_group=marks_group, otherwise=Problem.NOT_A_NUMBER)
    if value.adjusted() > 15:
        raise RefusedError(Problem.OUT_OF_RANGE)
    return value


def _unit_in(gap: str) -> str:
    match = _UNIT.search(gap)
    return match[1] if match else ""


def _centimetres(figure: str, unit: str, cell: Cell, style: Style) -> Decimal:
    scale = CENTIMETRES[LENGTH_UNITS.get(unit, "cm")]
    fraction = _FRACTION.fullmatch(figure)
    if fraction and int(fraction["above"]) < int(fraction["below"]):
        whole = _amount(fraction["whole"] or "0", cell, "")
        return (whole + Decimal(fraction["above"]) / int(fraction["below"])) * scale
    decimal_mark = style.decimal_mark
    ambiguous = TWO_READINGS.fullmatch(figure)
    # No puzzle is 19,625 inches wide, so that mark is a decimal one.
    if ambiguous and int(figure.replace(ambiguous[1], "")) * scale > LONGEST_SIDE:
        decimal_mark = ambiguous[1]
    return _amount(figure, cell, decimal_mark) * scale
