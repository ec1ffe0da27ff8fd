"""Dates, in figures, in words or as a spreadsheet's serial numbers; and how long a solve took."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

from catalogue.parsing.cells import UNSTYLED, Cell, Problem, Style, as_text, figures, number
from config.kit.errors import RefusedError

# The time of day is dropped and its zone ignored: the date stays the one that was written.
_TIME_OF_DAY = re.compile(
    r"(?:t|,? (?:at |a )?)[0-9]{1,2} ?[:h] ?[0-9]{2}[0-9:.,]*(?: ?[ap]m)?"
    r"(?: ?(?:z|utc|gmt|ces?t)?(?:[+-][0-9:]{2,5})?)$"
)
_WEEKDAYS = "mon|tue|wed|thu|fri|sat|sun|lun|mar|mer|jeu|ven|sam|dim"
_WEEKDAY = rf"(?:le )?(?:(?:{_WEEKDAYS})[a-z]*[.,]* )?"
_YEAR_FIRST = re.compile(_WEEKDAY + r"([0-9]{4})[-/. ]([0-9]{1,2})[-/. ]([0-9]{1,2})\.?")
_COMPACT = re.compile(r"((?:19|20)[0-9]{2})([0-9]{2})([0-9]{2})")
YEAR_LAST = re.compile(
    _WEEKDAY + r"([0-9]{1,2}) ?([-/. ]) ?([0-9]{1,2}) ?[-/. ] ?([0-9]{4}|[0-9]{2})(?![0-9])\.?"
)
_MONTHS = (
    *("january janvier", "february fevrier", "march mars", "april avril", "may mai", "june juin"),
    *("july juillet", "august aout", "september septembre", "october octobre"),
    *("november novembre", "december decembre"),
)
_BESIDE_A_MONTH = re.compile(rf"st|nd|rd|th|er|of|the|le|(?:{_WEEKDAYS})[a-z]*")
_SERIAL = re.compile(r"([1-6][0-9]{4})(?:[.,][0-9]+)?")
# A year, or a month and a year.
_PARTIAL = re.compile(
    r"(?:[a-z]+\.?[ -]|[0-9]{1,2}[-/.])?[0-9]{4}|[0-9]{4}-[0-9]{2}|[a-z]+[.-]+[0-9]{2}"
)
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
# A stopwatch's minutes, seconds and tenths.
_LAP = re.compile(r"([0-9]{1,4}):([0-5][0-9])[.,][0-9]+")
_PART = re.compile(
    r"([0-9]+(?:[ .,'][0-9]{3}(?![0-9]))*(?:[.,][0-9]+)?) ?([a-z]*)[.,]? ?(?:and |et )?"
)
_ROUGHLY = re.compile(
    r"^[~≈±] ?| ?\(?\b(?:about|around|roughly|approx(?:imately)?|ca|env(?:iron)?|a peu pres)\b[.)]*"
)


def read_date(cell: Cell, style: Style = UNSTYLED) -> date:
    text = _TIME_OF_DAY.sub("", figures(cell))
    serial = _SERIAL.fullmatch(text)
    if serial:
        return _SERIAL_ZERO + timedelta(days=int(serial[1]))
    if _PARTIAL.fullmatch(text) or _month(text.removesuffix(".")):
        raise RefusedError(Problem.PARTIAL_DATE)
    try:
        return _in_figures(text, style) or _in_words(text)
    except ValueError:
        raise RefusedError(Problem.NOT_A_DATE) from None


def read_moment(cell: Cell, style: Style = UNSTYLED) -> datetime:
    """A bare date is taken at noon UTC, which is the same day nearly everywhere."""
    with suppress(ValueError, OverflowError):
        stated = datetime.fromisoformat(as_text(cell))
        if stated.tzinfo:
            return stated.astimezone(UTC)
    return datetime.combine(read_date(cell, style), time(12), UTC)


def read_duration(cell: Cell, style: Style = UNSTYLED) -> int:
    """In seconds: 1:02:05, 7 h 40, about 9 hours, or a number in the style's unit."""
    text = _ROUGHLY.sub("", figures(cell)).strip()
    text = text.removeprefix("pt")  # LibreOffice writes PT30H5M.
    overflown = _OVERFLOWN.fullmatch(text)
    if overflown:
        year, day, hours, rest = overflown.groups()
        days = int(day) - 1 if year == "1904" else int(day)
        text = f"{days * 24 + int(hours or 0)}{rest or ':00:00'}"
    lap = _LAP.fullmatch(text)
    if lap:
        return int(lap[1]) * 60 + int(lap[2])
    clock = _CLOCK.fullmatch(text)
    if not clock:
        text = text.replace("(", "").replace(")", "")
        return round(_in_units(text, style.unit, may_group=isinstance(cell, str)))
    sixtieths = int(clock[1]) * 60 + int(clock[2])
    if clock[3]:
        return sixtieths * 60 + int(clock[3])
    if sixtieths and style.unit not in _CLOCK_UNITS:
        raise RefusedError(Problem.AMBIGUOUS_DURATION)
    return sixtieths * _CLOCK_UNITS.get(style.unit, 0) // 60


def _in_figures(text: str, style: Style) -> date | None:
    match = _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text)
    if match:
        return date(int(match[1]), int(match[2]), int(match[3]))
    match = YEAR_LAST.fullmatch(text)
    if not match:
        return None
    first = int(match[1])
    mark = match[2]
    second = int(match[3])
    day_first = style.day_first
    if first == second or max(first, second) > 12:
        day_first = first > 12
    elif mark == "." and not style.dots_vary:
        day_first = True
    if day_first is None:
        raise RefusedError(Problem.AMBIGUOUS_DATE)
    if day_first:
        return date(_year(match[4]), second, first)
    return date(_year(match[4]), first, second)


def _in_words(text: str) -> date:
    """Raises ValueError unless the text is two numbers and a month, with perhaps a weekday."""
    first, last = re.findall(r"[0-9]+", text)
    month = 0
    for word in re.findall(r"[^\W\d]+", text):
        # The last month wins, since "mar. 2 juil." starts with Tuesday.
        month = _month(word) or month
        if not (_month(word) or _BESIDE_A_MONTH.fullmatch(word)):
            raise ValueError(text)
    if len(first) == 4:
        year = first
        day = last
    else:
        year = last
        day = first
    if len(day) > 2:
        raise ValueError(text)
    return date(_year(year), month, int(day))


def _month(word: str) -> int:
    """The number of the month that the word names or abbreviates, or 0."""
    if len(word) < 3 or not word.isalpha():
        return 0
    found = [number for number, names in enumerate(_MONTHS, 1) if f" {word}" in f" {names}"]
    return found[0] if len(found) == 1 else 0


def _year(digits: str) -> int:
    """Two digits stand for 1969 to 2068, as they do for `strptime`."""
    if len(digits) == 4:
        return int(digits)
    if len(digits) != 2:
        raise ValueError(digits)
    century = 1900 if int(digits) >= 69 else 2000
    return century + int(digits)


def _in_units(text: str, bare_unit: str, *, may_group: bool) -> Decimal:
    """A number with no unit is in `bare_unit`, or after hours or minutes in the next smaller."""
    parts = _PART.findall(text)
    if not parts or _PART.sub("", text):
        raise RefusedError(Problem.NOT_A_DURATION)
    total = Decimal(0)
    implied = SECONDS_IN.get(bare_unit, 0)
    for figure, name in parts:
        if name and name not in SECONDS_IN:
            raise RefusedError(Problem.NOT_A_DURATION)
        unit = SECONDS_IN.get(name, implied)
        if not unit:
            raise RefusedError(Problem.NO_TIME_UNIT)
        # Nobody takes 3.725 seconds over a jigsaw, but they might take 3.725 hours.
        marks_group = unit < 3600 and may_group
        total += number(figure, marks_group=marks_group, otherwise=Problem.NOT_A_DURATION) * unit
        implied = {3600: 60, 60: 1}.get(unit, 0)
    return total
