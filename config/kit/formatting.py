"""Numbers, days and durations in the reader's language. Templates have them as filters."""

from datetime import datetime, timedelta

from django.utils.formats import date_format, number_format
from django.utils.timezone import localdate


def number(value: float, places: int = 0) -> str:
    """1,008 in English and 1 008 in French."""
    return number_format(round(value, places), decimal_pos=places, force_grouping=True)


def day(moment: datetime, pattern: str = "SHORT_DATE_FORMAT") -> str:
    """The date of a moment, in the reader's time zone."""
    return date_format(localdate(moment), pattern)


def clock(duration: float | timedelta) -> str:
    """1:24, or 7:40:05 from an hour up. A number is taken as seconds."""
    if isinstance(duration, timedelta):
        duration = duration.total_seconds()
    minutes, seconds = divmod(int(duration), 60)
    hours, minutes = divmod(minutes, 60)
    if hours:
        return f"{hours}:{minutes:02}:{seconds:02}"
    return f"{minutes}:{seconds:02}"
