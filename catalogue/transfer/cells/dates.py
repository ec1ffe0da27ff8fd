"""Dates in figures, in English or French words, or as a spreadsheet's serial numbers."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from catalogue.transfer.cells.style import Style
from catalogue.transfer.cells.text import Cell, as_text, plain
from catalogue.transfer.problems import Cause, UnusableError

_MONTH_NAMES = (
    "january janvier",
    "february fevrier",
    "march mars",
    "april avril",
    "may mai",
    "june juin",
    "july juillet",
    "august aout",
    "september septembre",
    "october octobre",
    "november novembre",
    "december decembre",
)
_MONTHS = {
    name[:end]: number
    for number, names in enumerate(_MONTH_NAMES, start=1)
    for name in names.split()
    for end in range(3, len(name) + 1)
    if name[:end] != "jui"  # juin or juillet
}
_WEEKDAY = re.compile(
    r"^(?:le |(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?[.,]* "
    r"|(?:lun|mardi|mer(?:cre)?|jeu|ven(?:dre)?|sam(?:e)?|dim(?:anche)?)(?:di)?[.,]* "
    r"|mar[.,]* (?=[0-9]+(?:er)? [a-z]|[0-9]+/))+"
)
# The time of day is dropped and its zone ignored: the date stays the one that was written.
_TIME_OF_DAY = re.compile(
    r"(?:t|,? (?:at |a )?)[0-9]{1,2} ?[:h] ?[0-9]{2}[0-9:.,]*(?: ?[ap]m)?"
    r"(?: ?(?:z|utc|gmt|ces?t)?(?:[+-][0-9:]{2,5})?)$"
)
_YEAR_FIRST = re.compile(r"([0-9]{4})[-/. ]([0-9]{1,2})[-/. ]([0-9]{1,2})\.?")
_COMPACT = re.compile(r"((?:19|20)[0-9]{2})([0-9]{2})([0-9]{2})")
_YEAR_LAST = re.compile(r"([0-9]{1,2}) ?([-/. ]) ?([0-9]{1,2}) ?[-/. ] ?([0-9]{4}|[0-9]{2})\.?")
_SERIAL = re.compile(r"([1-6][0-9]{4})(?:[.,][0-9]+)?")
_PARTIAL = re.compile(
    r"(?:[a-z]+\.?[ -]|[0-9]{1,2}[-/.])?[0-9]{4}|[0-9]{4}-[0-9]{2}|[a-z]+[.-]+[0-9]{2}"
)
_ORDINAL = re.compile(r"(?<=[0-9])(?:st|nd|rd|th|er)\b|\b(?:of|the)\b")
_TOKEN = re.compile(r"[0-9]+|[^\s0-9.,/-]+")
_SERIAL_ZERO = date(1899, 12, 30)
_LONGEST_DATE = 60


def day(cell: Cell, style: Style) -> date:
    text = _TIME_OF_DAY.sub("", _WEEKDAY.sub("", plain(cell)[:_LONGEST_DATE]))
    if serial := _SERIAL.fullmatch(text):
        return _SERIAL_ZERO + timedelta(days=int(serial[1]))
    if _PARTIAL.fullmatch(text):
        raise UnusableError(Cause.PARTIAL_DATE)
    try:
        return _in_figures(text, style.day_first) or _in_words(text)
    except ValueError:
        raise UnusableError(Cause.NOT_A_DATE) from None


def moment(cell: Cell, style: Style) -> datetime:
    """A bare date is taken at noon UTC, which is the same day nearly everywhere."""
    with suppress(ValueError, OverflowError):
        if (stated := datetime.fromisoformat(as_text(cell))).tzinfo:
            return stated.astimezone(UTC)
    return datetime.combine(day(cell, style), time(12), UTC)


def _in_figures(text: str, day_first: bool | None) -> date | None:
    if match := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
        return date(int(match[1]), int(match[2]), int(match[3]))
    if not (match := _YEAR_LAST.fullmatch(text)):
        return None
    first, second = int(match[1]), int(match[3])
    if match[2] == "." or first == second or max(first, second) > 12:
        day_first = match[2] == "." or first > 12
    if day_first is None:
        raise UnusableError(Cause.AMBIGUOUS_DATE)
    return date(_year(match[4]), *((second, first) if day_first else (first, second)))


def _in_words(text: str) -> date:
    tokens = _TOKEN.findall(_ORDINAL.sub("", text))
    (month,) = (_MONTHS[token] for token in tokens if token in _MONTHS)
    first, last = (token for token in tokens if token not in _MONTHS)
    year, day_of_month = (first, last) if len(first) == 4 else (last, first)
    if len(year) not in (2, 4) or len(day_of_month) > 2:
        raise ValueError(text)
    return date(_year(year), month, int(day_of_month))


def _year(digits: str) -> int:
    """Two digits stand for 1969 to 2068, as they do for `strptime`."""
    year = int(digits)
    return year if len(digits) == 4 else year + (1900 if year >= 69 else 2000)
