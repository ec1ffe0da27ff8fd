"""The seven facts: counts, an aspect ratio, and a format."""

import re
from collections.abc import Mapping
from fractions import Fraction

from catalogue.jigsaw.facts import MAX_COUNT, Fact, Facts, Ratio
from catalogue.jigsaw.grid import Format
from catalogue.parsing.cells import MAX_LENGTH, Cell, Problem, as_text, figures, number
from catalogue.parsing.parts import TIMES, split
from catalogue.parsing.words import read_format
from config.kit.errors import RefusedError

FINEST_PLACE = 9
PIECE_WORDS = frozenset(
    {"piece", "pieces", "pc", "pcs", "pce", "pces", "p", "element", "elements", "morceaux", "teile"}
)

_PIECE_SIZES = frozenset({"xl", "xxl", "xxxl", "large", "big", "jumbo", "maxi", "mini", "grandes"})
# With one of these, the number is not the count: "about 500", "500+", "2x".
_INEXACT = re.compile(
    r"(?<![0-9]e)\+|[~≈±<>?%€$£]"
    r"|\b(?:about|around|roughly|approx\w*|over|under|than|ca|env|environ|plus|moins|x)\b"
)
# A number as large as this is a count of pieces whatever words follow it.
_CLEARLY_PIECES = 100
_DECIMAL = re.compile(r"(?=[.,]?\d)(\d*)(?:[.,](\d*))?")
_DIVIDER = re.compile(r" ?[/:÷⁄x×] ?", re.IGNORECASE)
# Full-width figures and marks, as an East Asian keyboard types them.
_NARROW = {wide: wide - 0xFEE0 for wide in range(ord("，"), ord("：") + 1)}
_CLOCK_RATIO = re.compile(r"([0-9]+):([0-9]{2}):00")


def read_facts(typed: Mapping[str, object]) -> tuple[Facts, dict[Fact, Problem]]:
    """The readable facts among `typed`, which is keyed by public name, and the others' problems."""
    values = {}
    problems = {}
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
    """A whole number and any words: 1 000, 1.000, 500 pcs or 250 Interlocking Pieces."""
    text = figures(cell)
    parts = split(text)
    if len(parts.numbers) != 1 or _INEXACT.search(text):
        raise RefusedError(Problem.NOT_A_COUNT)
    if parts.is_negative:
        raise RefusedError(Problem.NEGATIVE)
    is_text = isinstance(cell, str)
    count = number(parts.numbers[0], marks_group=is_text, otherwise=Problem.NOT_A_COUNT)
    names_pieces = bool(parts.words & (PIECE_WORDS | _PIECE_SIZES))
    if parts.words and not names_pieces and (count < _CLEARLY_PIECES or parts.gaps[0]):
        raise RefusedError(Problem.NOT_A_COUNT)
    if count != count.to_integral_value():
        raise RefusedError(Problem.FRACTIONAL)
    if count == 0 and not allow_zero:
        raise RefusedError(Problem.ZERO)
    if count > MAX_COUNT:
        raise RefusedError(Problem.TOO_LARGE)
    return int(count)


def read_grid(cell: Cell) -> tuple[int, int]:
    """Columns and rows, from "40 x 25"."""
    sides = TIMES.split(figures(cell))
    if len(sides) != 2:
        raise RefusedError(Problem.NOT_A_PAIR)
    return read_count(sides[0]), read_count(sides[1])


def read_ratio(cell: Cell) -> Ratio:
    """A fraction (4/3, 4:3) or a decimal (1.6, 1,6, 1,333…), whose places give its precision."""
    text = " ".join(as_text(cell).translate(_NARROW).split())
    clock = _CLOCK_RATIO.fullmatch(text)
    if clock:  # A spreadsheet stores 4:3 as the time 4:03:00.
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


def _term(text: str) -> tuple[Fraction, int]:
    """A decimal's exact value and its number of places."""
    match = _DECIMAL.fullmatch(text)
    if not match:
        raise RefusedError(Problem.NOT_A_RATIO)
    whole = match[1]
    places = match[2] or ""
    return Fraction(int(whole + places), 10 ** len(places)), len(places)
