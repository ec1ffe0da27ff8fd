"""A form understands what an import does, and asks again where an import would doubt."""

from datetime import date
from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError

from catalogue.forms import fields

STARS = [(n, n) for n in range(1, 6)]


def inches():
    field = fields.LengthField()
    field.unit = "in"
    return field


@pytest.mark.parametrize(
    ("field", "text", "value"),
    [
        (fields.PriceField(decimal_places=2), "12€50", Decimal("12.50")),
        (fields.PriceField(), "12.50 eur", Decimal("12.50")),
        (fields.CountField(), "500 pcs", 500),
        (fields.LengthField(), '27"', Decimal("68.58")),
        (inches(), "26 1/2", Decimal("26.5")),
        (inches(), "127 cm", 50),
        (fields.DayField(), "17 mars 2024", date(2024, 3, 17)),
        (fields.DayField(), "", None),
        (fields.DurationField(unit="h"), "7:15", 26_100),
        (fields.DurationField(unit="min"), "1 h 5", 3900),
        (fields.RatingField(choices=STARS, coerce=int, empty_value=None), "7/10", 4),
        (fields.RatingField(choices=STARS, coerce=int, empty_value=None), "", None),
        (fields.BarcodeField(), "4 006381 333931", "4 006381 333931"),
        (fields.BarcodeField(), "4.006381333931E+12", "4006381333931"),
        (fields.FormatField(), "Horizontal", "landscape"),
    ],
)
def test_understood(field, text, value):
    assert field.clean(text) == value


@pytest.mark.parametrize(
    ("field", "text", "advice"),
    [
        (fields.PriceField(), "1.250", "thousands or decimals"),
        (fields.PriceField(), "12 50", "Write a number"),
        (fields.DayField(), "03/04/2024", "day or with the month"),
        (fields.DayField(), "March 2024", "Give the day"),
        (fields.DurationField(), "45:30", "hours or with minutes"),
        (fields.BarcodeField(), "4.00638E+12", "rounded"),
    ],
)
def test_asked_again(field, text, advice):
    with pytest.raises(ValidationError, match=advice):
        field.clean(text)
