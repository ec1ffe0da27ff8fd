"""Numbers, days and times in the reader's language. Templates have them as filters."""

from datetime import date, datetime, timedelta
from functools import lru_cache

from django.utils.formats import date_format, number_format
from django.utils.timezone import localdate
from django.utils.translation import get_language


def number(value: float, places: int = 0) -> str:
    """1,008 in English and 1 008 in French."""
    return _number(round(value, places), places, get_language())


def day(moment: datetime, pattern: str = "SHORT_DATE_FORMAT") -> str:
    """The date of a moment, in the reader's time zone."""
    return _day(localdate(moment), pattern, get_language())


def clock(duration: float | timedelta) -> str:
    """1:24, or 7:40:05 from an hour up. A number is taken as seconds."""
    whole = int(duration.total_seconds() if isinstance(duration, timedelta) else duration)
    hours, minutes, seconds = whole // 3600, whole // 60 % 60, whole % 60
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


# Django is slow to format, and a list or a chart repeats the same few values.


@lru_cache(maxsize=2048, typed=True)
def _number(value: float, places: int, _language: str | None) -> str:
    return number_format(value, decimal_pos=places, force_grouping=True)


@lru_cache(maxsize=2048)
def _day(value: date, pattern: str, _language: str | None) -> str:
    return date_format(value, pattern)
