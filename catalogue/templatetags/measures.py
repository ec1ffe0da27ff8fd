"""Counts, sizes, prices and times in the reader's language."""

from datetime import date
from decimal import Decimal

from django import template
from django.template.defaultfilters import floatformat
from django.utils.formats import date_format
from django.utils.translation import pgettext

from catalogue import wording
from catalogue.jigsaw.box import Size
from catalogue.jigsaw.facts import Fact
from catalogue.models.collection import CURRENCY_SIGNS, Unit, price_places

register = template.Library()

register.filter(wording.puzzle_count)


@register.filter
def piece_count(count: int) -> str:
    return wording.phrase(Fact.PIECES, count)


@register.filter
def counted(count: int, fact: str) -> str:
    """`66|counted:"border"` gives "66 border pieces"."""
    return wording.phrase(Fact(fact), count)


@register.filter
def in_unit(size: Size, unit: str) -> str:
    """70 × 49.5 cm, with one decimal at most."""
    return _sides(size, Unit(unit), "-1")


@register.filter
def roughly_in_unit(size: Size, unit: str) -> str:
    """70 × 50 cm, with no decimals."""
    return _sides(size, Unit(unit), "0")


@register.filter
def money(amount: Decimal, currency: str) -> str:
    values = {
        "amount": floatformat(amount, f"{price_places(amount, currency)}g"),
        "currency": CURRENCY_SIGNS.get(currency, currency),
    }
    if currency in CURRENCY_SIGNS:
        return pgettext("price", "%(currency)s%(amount)s") % values
    return "{amount}\u00a0{currency}".format_map(values)


@register.filter
def roughly(seconds: int) -> str:
    """7 h 40, or 52 min."""
    all_minutes = max(round(seconds / 60), 1)
    hours, minutes = divmod(all_minutes, 60)
    if hours:
        return f"{hours}\u00a0h\u00a0{minutes:02}"
    return f"{minutes}\u00a0min"


@register.filter
def short_day(day: date, this_year: int) -> str:
    """3 Jan, with its year if that is not this one."""
    # Translators: Django's date format. Its three-letter months do not suit every language.
    pattern = pgettext("day and month", "j M")
    if day.year != this_year:
        pattern += " Y"
    return date_format(day, pattern)


@register.filter
def stars(rating: int) -> str:
    return "★" * rating + "☆" * (5 - rating)


def _sides(size: Size, unit: Unit, places: str) -> str:
    width = floatformat(size.width / float(unit.centimetres), places)
    height = floatformat(size.height / float(unit.centimetres), places)
    return f"{width}\u00a0×\u00a0{height}\u00a0{unit.label}"
