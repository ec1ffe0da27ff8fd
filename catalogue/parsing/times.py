"""Dates, in figures, in words or as a spreadsheet's serial numbers; and how long a solve took."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from functools import lru_cache

from catalogue.parsing.cells import UNSTYLED, Cell, Problem, Style, as_text, figures, number
from config.kit.errors import RefusedError

# The time of day is dropped and its zone ignored: the date stays the one that was written.
_TIME_OF_DAY = re.compile(
    r"(?:t|,? (?:at |a )?)[0-9]{1,2} ?[:h] ?[0-9]{2}[0-9:.,]*(?: ?[ap]m)?"
    r"(?: ?(?:z|utc|gmt|ces?t)?(?:[+-][0-9:]{2,5})?)$"
)
_WEEKDAY = r"(?:le )?(?:(?:mon|tue|wed|thu|fri|sat|sun|lun|mar|mer|jeu|ven|sam|dim)[a-z]*[.,]* )?"
_YEAR_FIRST = re.compile(_WEEKDAY + r"([0-9]{4})[-/. ]([0-9]{1,2})[-/. ]([0-9]{1,2})\.?")
_COMPACT = re.compile(r"((?:19|20)[0-9]{2})([0-9]{2})([0-9]{2})")
YEAR_LAST = re.compile(
    _WEEKDAY + r"([0-9]{1,2}) ?([-/. ]) ?([0-9]{1,2}) ?[-/. ] ?([0-9]{4}|[0-9]{2})(?![0-9])\.?"
)
_IN_WORDS = re.compile(r"([^0-9]{0,25})([0-9]{1,4})([^0-9]{1,20})([0-9]{1,4})\.?")
_SERIAL = re.compile(r"([1-6][0-9]{4})(?:[.,][0-9]+)?")
_PARTIAL = re.compile(
    r"(?:[a-z]+\.?[ -]|[0-9]{1,2}[-/.])?[0-9]{4}|[0-9]{4}-[0-9]{2}|[a-z]+[.-]+[0-9]{2}"
)
_MONTH_ALONE = re.compile(r"(?:ja|fe|ma|ap|av|ju|au|ao|se|oc|nov|de)[a-z]{1,7}\.?")
_SERIAL_ZERO = date(1899, 12, 30)

_UNIT_NAMES = {
    86_400: "d day days j jour jours",
    3600: "h hr hrs hour hours heure heures",
    60: "m mn min mins minute minutes",
    1: "s sec secs second seconds seconde secondes",
}
SECONDS_IN = {name: length for length, names in _UNIT_NAMES.items() for name in names.split()}
# What the first of two parts stands for, as in 7:15.
_CLOCK_UNITS = {"h": 3600, "hmm": 3600, "min": 60, "mmss": 60}
_CLOCK = re.compile(r"([0-9]{1,5}):([0-5]?[0-9])(?::([0-5]?[0-9])(?:[.,][0-9]+)?)?")
# A time of over a day in a cell formatted as h:mm is a date just after the spreadsheet's first.
_OVERFLOWN = re.compile(r"(1900|1904)-01-([0-9]{2})(?:[t ]([0-9]{2})(:[0-9]{2}:[0-9]{2})[0-9.]*)?")
_LAP = re.compile(r"([0-9]{1,4}):([0-5][0-9])[.,][0-9]+")
_PART = re.compile(
    r"([0-9]+(?:[ .,'][0-9]{3}(?![0-9]))*(?:[.,][0-9]+)?) ?([a-z]*)[.,]? ?(?:and |et )?"
)
_ROUGHLY = re.compile(
    r"^[~≈±] ?| ?\(?\b(?:about|around|roughly|approx(?:imately)?|ca|env(?:iron)?|a peu pres)\b[.)]*"
)


def read_date(cell: Cell, style: Style = UNSTYLED) -> date:
    text = _TIME_OF_DAY.sub("", figures(cell))
    if serial := _SERIAL.fullmatch(text):
        return _SERIAL_ZERO + timedelta(days=int(serial[1]))
    if _PARTIAL.fullmatch(text) or (_MONTH_ALONE.fullmatch(text) and _month(f"20 {text} 2000")):
        raise RefusedError(Problem.PARTIAL_DATE)
    try:
        return _in_figures(text, style) or _in_words(text)
    except ValueError:
        raise RefusedError(Problem.NOT_A_DATE) from None


def read_moment(cell: Cell, style: Style = UNSTYLED) -> datetime:
    """A bare date is taken at noon UTC, which is the same day nearly everywhere."""
    with suppress(ValueError, OverflowError):
        if (stated := datetime.fromisoformat(as_text(cell))).tzinfo:
            return stated.astimezone(UTC)
    return datetime.combine(read_date(cell, style), time(12), UTC)


def read_duration(cell: Cell, style: Style = UNSTYLED) -> int:
    """In seconds: 1:02:05, 7 h 40, about 9 hours, or a number in the style's unit."""
    # LibreOffice writes PT30H5M.
    text = _ROUGHLY.sub("", figures(cell)).strip().removeprefix("pt")
    if over := _OVERFLOWN.fullmatch(text):
        days = int(over[2]) - (over[1] == "1904")
        text = f"{days * 24 + int(over[3] or 0)}{over[4] or ':00:00'}"
    if lap := _LAP.fullmatch(text):
        return int(lap[1]) * 60 + int(lap[2])
    if not (clock := _CLOCK.fullmatch(text)):
        return round(_in_units(text, style.unit, may_group=isinstance(cell, str)))
    leading = int(clock[1]) * 60 + int(clock[2])
    if clock[3]:
        return leading * 60 + int(clock[3])
    if leading and style.unit not in _CLOCK_UNITS:
        raise RefusedError(Problem.AMBIGUOUS_DURATION)
    return leading * _CLOCK_UNITS.get(style.unit, 0) // 60


def _in_figures(text: str, style: Style) -> date | None:
    if match := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
        return date(int(match[1]), int(match[2]), int(match[3]))
    if not (match := YEAR_LAST.fullmatch(text)):
        return None
    first, second, day_first = int(match[1]), int(match[3]), style.day_first
    if first == second or max(first, second) > 12:
        day_first = first > 12
    elif match[2] == "." and not style.dots_vary:
        day_first = True
    if day_first is None:
        raise RefusedError(Problem.AMBIGUOUS_DATE)
    return date(_year(match[4]), *((second, first) if day_first else (first, second)))


def _in_words(text: str) -> date:
    if not (match := _IN_WORDS.fullmatch(text)):
        raise ValueError(text)
    before, first, between, last = match.groups()
    # With stand-ins for the figures, a whole column costs a dozen slow calls and not thousands.
    if len(first) == 4:
        return date(int(first), _month(f"{before}2000{between}20"), int(last))
    return date(_year(last), _month(f"{before}20{between}2000"), int(first))


@lru_cache(maxsize=1024)
def _month(written: str) -> int:
    import dateparser  # Half a second to load, and seldom needed.

    found = dateparser.parse(
        written,
        languages=["en", "fr"],
        settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]},
    )
    return found.month if found and (found.year, found.day) == (2000, 20) else 0


def _year(digits: str) -> int:
    """Two digits stand for 1969 to 2068, as they do for `strptime`."""
    if len(digits) not in (2, 4):
        raise ValueError(digits)
    year = int(digits)
    return year if len(digits) == 4 else year + (1900 if year >= 69 else 2000)


def _in_units(text: str, bare_unit: str, *, may_group: bool) -> Decimal:
    parts = _PART.findall(text)
    if not parts or _PART.sub("", text):
        raise RefusedError(Problem.NOT_A_DURATION)
    total, implied = Decimal(0), SECONDS_IN.get(bare_unit, 0)
    for figure, name in parts:
        unit = SECONDS_IN.get(name, 0) if name else implied
        if not unit:
            raise RefusedError(Problem.NOT_A_DURATION if name else Problem.NO_TIME_UNIT)
        # Nobody takes 3.725 seconds over a jigsaw, but 3.725 hours they might.
        marks_group = unit < 3600 and may_group
        total += number(figure, marks_group=marks_group, otherwise=Problem.NOT_A_DURATION) * unit
        implied = {3600: 60, 60: 1}.get(unit, 0)
    return total
