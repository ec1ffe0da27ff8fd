"""The seven facts: counts, an aspect ratio, and a format."""

import re
from collections.abc import Mapping
from fractions import Fraction

from catalogue.jigsaw.facts import MAX_COUNT, Fact, Facts, Ratio
from catalogue.jigsaw.grid import Format
from catalogue.parsing.cells import MAX_LENGTH, Cell, Problem, as_text, figures, number, pair
from catalogue.parsing.words import read_format
from config.kit.errors import RefusedError

FINEST_PLACE = 9
# What a box adds to its count: "1000 XL", "300 grandes pièces".
PIECE_SIZE = re.compile(
    r"(?<![a-z])\(?(?:x{1,3}l|(?:extra[ -]?)?larges?|big|jumbo|maxi|mini|grandes?|geantes?)\b\)?"
)

_PIECES = re.compile(r"[ -]?(?:pieces?|pcs?|pces?|p|teile|elements?|morceaux)\.?$")
_DECIMAL = re.compile(r"(?=[.,]?\d)(\d*)(?:[.,](\d*))?")
_DIVIDER = re.compile(r" ?[/:÷⁄x×] ?", re.IGNORECASE)
# Full-width figures and marks, as an East Asian keyboard types them.
_NARROW = {wide: wide - 0xFEE0 for wide in range(ord("，"), ord("：") + 1)}
_CLOCK_RATIO = re.compile(r"([0-9]+):([0-9]{2}):00")


def read_facts(typed: Mapping[str, object]) -> tuple[Facts, dict[Fact, Problem]]:
    """The readable facts among `typed`, which is keyed by public name, and the others' problems."""
    values, problems = {}, {}
    for fact in Fact:
        value = typed.get(fact)
        if value is None or not str(value).strip():
            continue
        try:
            values[fact.attribute] = read_fact(fact, str(value))
        except RefusedError as error:
            problems[fact] = Problem(error.reason.value)
    return Facts(**values), problems  # type: ignore[arg-type]


def read_fact(fact: Fact, cell: Cell) -> int | Ratio | Format:
    if fact is Fact.ASPECT_RATIO:
        return read_ratio(cell)
    if fact is Fact.FORMAT:
        return read_format(cell)
    return read_count(cell, allow_zero=fact is Fact.INSIDE)


def read_count(cell: Cell, *, allow_zero: bool = False) -> int:
    """A whole number: 1000, 1 000, 1,000, 1.000, 500 pcs or 1000 XL."""
    is_bare = isinstance(cell, str) and cell.isdecimal() and len(cell) < 10
    count = int(cell) if is_bare else _dressed_count(cell)
    if count == 0 and not allow_zero:
        raise RefusedError(Problem.ZERO)
    if count > MAX_COUNT:
        raise RefusedError(Problem.TOO_LARGE)
    return count


def read_grid(cell: Cell) -> tuple[int, int]:
    """Columns and rows, from "40 x 25"."""
    columns, rows = pair(figures(cell))
    return read_count(columns), read_count(rows)


def read_ratio(cell: Cell) -> Ratio:
    """A fraction (4/3, 4:3) or a decimal (1.6, 1,6, 1,333…), whose places give its precision."""
    text = " ".join(as_text(cell).translate(_NARROW).split())
    if clock := _CLOCK_RATIO.fullmatch(text):  # A spreadsheet takes 4:3 for three past four.
        text = f"{int(clock[1])}:{int(clock[2])}"
    elif "e" in text.lower():
        text = f"{number(figures(text), marks_group=False, otherwise=Problem.NOT_A_RATIO):f}"
    if len(text) > MAX_LENGTH:
        raise RefusedError(Problem.TOO_LONG)
    match [_term(term) for term in _DIVIDER.split(text.rstrip(".… "))]:
        case [(value, places)] if value and places >= 2:
            return Ratio(text, value, Fraction(1, 10 ** min(places, FINEST_PLACE)))
        case [(value, _)] if value:
            return Ratio(text, value)
        case [(width, _), (height, _)] if width and height:
            return Ratio(text, width / height)
    raise RefusedError(Problem.NOT_A_RATIO)


def _dressed_count(cell: Cell) -> int:
    text = _PIECES.sub("", PIECE_SIZE.sub("", figures(cell)).strip()).strip()
    if re.match(r"-[0-9]", text):
        raise RefusedError(Problem.NEGATIVE)
    value = number(text, marks_group=isinstance(cell, str), otherwise=Problem.NOT_A_COUNT)
    if value != value.to_integral_value():
        raise RefusedError(Problem.FRACTIONAL)
    return int(value)


def _term(text: str) -> tuple[Fraction, int]:
    """A decimal's exact value and its number of places."""
    if not (match := _DECIMAL.fullmatch(text)):
        raise RefusedError(Problem.NOT_A_RATIO)
    whole, places = match[1], match[2] or ""
    return Fraction(int(whole + places), 10 ** len(places)), len(places)
