from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalogue import parsing
from catalogue.parsing import Problem, Style
from catalogue.parsing.cells import one_line
from config.kit.errors import RefusedError


def outcome(reader, *arguments):
    try:
        return reader(*arguments)
    except RefusedError as error:
        return error.reason


@pytest.mark.parametrize(
    "cell",
    [
        *("1250.50", "1250,5", "1,250.50", "1.250,50", "1 250,50 €", "€1,250.50", "$ 1250.50"),
        *("1250€50", "1250 € 50", "1250 euros 50", "EUR 1250,50", "CHF 1'250.50", "1250,50 $ CA"),
        *("1250.5 euros", "1250.50 eur", "1250,50 zł", "R$ 1.250,50", 1250.4999999),
    ],
)
def test_prices(cell):
    assert parsing.read_price(cell) == Decimal("1250.50")


@pytest.mark.parametrize(
    ("cell", "mark", "expected"),
    [
        ("1.250", "", Problem.AMBIGUOUS_NUMBER),
        ("1.250", ",", 1250),
        ("1.250", ".", Decimal("1.25")),
        (1.125, ",", Decimal("1.13")),
        ("12.-", "", 12),
        ("Gratuit", "", 0),
        *((cell, "", Problem.NOT_A_NUMBER) for cell in ("12-", "-12", "(12)", "12 50", "12€5")),
        ("1e+99", "", Problem.OUT_OF_RANGE),
    ],
)
def test_doubtful_prices(cell, mark, expected):
    assert outcome(parsing.read_price, cell, Style(decimal_mark=mark)) == expected


@pytest.mark.parametrize(
    ("cell", "unit", "centimetres"),
    [
        ("70 x 50", "", ("70", "50")),
        ("68,5×49 cm", "in", ("68.5", "49")),
        ('27" x 20"', "", ("68.58", "50.8")),
        ("15inX10in 38.1cmX25.4cm", "", ("38.1", "25.4")),
        ("H 50 x W 70 (cm)", "in", ("70", "50")),
        ("27 by 20", "inches", ("68.58", "50.8")),
        ("700mm x 500mm", "", ("70", "50")),
        ("26 1/2 x 19½ in", "", ("67.31", "49.53")),
        ("26-1/2 x 19.625 pouces", "", ("67.31", "49.8475")),
        ("60 x 45 cm (23.6 x 17.7 in)", "in", ("60", "45")),
        ('27" x 20" / 69 x 51 cm', "", ("68.58", "50.8")),
        ("60 x 45 cm ou 24 x 18 po", "", ("60", "45")),
    ],
)
def test_sizes(cell, unit, centimetres):
    assert parsing.read_size(cell, Style(unit)) == tuple(map(Decimal, centimetres))


@pytest.mark.parametrize(
    "cell",
    [
        *("2024-03-17", "2024/3/17", "20240317", "17/03/2024", "3/17/2024", "17-03-24"),
        *("17.3.2024", "03.17.2024", "Sun 17/03/2024", "mar. 17 mars 2024"),
        *("17 mars 2024", "dimanche 17 mars 2024", "le 17 Mars 2024", "17-Mar-24", "2024 Mar 17"),
        *("March 17th, 2024", "Sun, 17 Mar 2024", "17th of March 2024", "Mar 17, 2024"),
        *("2024-03-17T23:30:00-08:00", "2024-03-17 00:10:00Z", "17/03/2024 à 18h05"),
        *("3/17/2024 6:05 PM", "45368", 45368.75),
    ],
)
def test_dates(cell):
    assert parsing.read_date(cell) == date(2024, 3, 17)


@pytest.mark.parametrize(
    ("cell", "day_first", "expected"),
    [
        ("03/04/2024", True, date(2024, 4, 3)),
        ("03/04/2024", False, date(2024, 3, 4)),
        ("03/04/2024", None, Problem.AMBIGUOUS_DATE),
        ("03.04.2024", None, date(2024, 4, 3)),
        ("03.04.2024", False, date(2024, 4, 3)),
        ("05/05/2024", None, date(2024, 5, 5)),
        ("1er août 1999", None, date(1999, 8, 1)),
        ("mar. 2 juil. 2024", None, date(2024, 7, 2)),
        ("2 févr. 99", None, date(1999, 2, 2)),
        *(
            (cell, None, Problem.NOT_A_DATE)
            for cell in ("31/02/2024", "31 avril 2024", "Christmas", "Monday 3, 2024", "3 or 2024")
        ),
        *((cell, None, Problem.PARTIAL_DATE) for cell in (2021.0, "mars 2024", "Mar-24")),
    ],
)
def test_doubtful_dates(cell, day_first, expected):
    assert outcome(parsing.read_date, cell, Style(day_first=day_first)) == expected


@pytest.mark.parametrize(
    ("cell", "unit", "expected"),
    [
        ("0:56:4", "", 3364),
        ("26:00:00", "", 93_600),
        ("1900-01-01T02:30:00", "", 95_400),
        ("1904-01-02", "", 86_400),
        ("1:30", "", Problem.AMBIGUOUS_DURATION),
        ("1:30", "hmm", 5400),
        ("56:04", "mmss", 3364),
        ("56:04.2", "", 3364),
        ("PT30H00M05S", "", 108_005),
        ("7 h 40", "", 27_600),
        ("1h02m05s", "", 3725),
        ("2 hours and 5 minutes", "", 7500),
        *((cell, "", 32_400) for cell in ("about 9 hours", "~9h", "env. 9 h", "9 h environ")),
        ("1,5", "h", 5400),
        ("3,725", "seconds", 3725),
        ("3 725", "seconds", 3725),
        (90.125, "min", 5408),
        ("95", "", Problem.NO_TIME_UNIT),
        ("1:75", "", Problem.NOT_A_DURATION),
        ("a weekend", "", Problem.NOT_A_DURATION),
    ],
)
def test_durations(cell, unit, expected):
    assert outcome(parsing.read_duration, cell, Style(unit)) == expected


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        (4006381333931.0, "4006381333931"),
        ("4006381333931.0", "4006381333931"),
        ("4,006,381,333,931", "4006381333931"),
        ("4 006381 333931", "4006381333931"),
        ("4.006381333931E+12", "4006381333931"),
        ('="0012345678905"', "0012345678905"),
        ("'0012345678905", "0012345678905"),
        ("4,00638E+12", Problem.ROUNDED_BARCODE),
        (12345678905.0, "0012345678905"),
        ("12345678904", "12345678904"),
        ("RB-19432", "RB-19432"),
        ("none", Problem.NOT_A_BARCODE),
    ],
)
def test_barcodes(cell, expected):
    assert outcome(parsing.read_barcode, cell) == expected


@pytest.mark.parametrize(
    ("cell", "scale", "expected"),
    [
        *((cell, "", 4) for cell in ("4", "★★★★☆", "★★★½", "8/10", "7/10", "3,5", "15 sur 20")),
        ("4", "10", 2),
        ("4 stars", "10", 4),
        ("0.5", "10", 1),
        ("0", "", None),
        ("8", "", Problem.NOT_A_RATING),
    ],
)
def test_ratings(cell, scale, expected):
    assert outcome(parsing.read_rating, cell, Style(scale)) == expected


@pytest.mark.parametrize("cell", ["37 x 27 x 5 cm", "3 ft x 2 ft", "40 x 25 pieces", "70 cm"])
def test_what_is_no_size(cell):
    assert outcome(parsing.read_size, cell) is Problem.NOT_A_PAIR


@pytest.mark.parametrize("cell", ["70 x 50 cm", "1 m 20", "50-70 cm", "-5", "12 or so", "2 ft"])
def test_what_is_no_length(cell):
    assert outcome(parsing.read_length, cell) is Problem.NOT_A_NUMBER


def test_words():
    assert parsing.read_status("EN COURS.") == "in_progress"
    assert parsing.read_status("Liste d'envies") == "wishlist"
    assert outcome(parsing.read_status, "lost?") is Problem.NOT_A_STATUS
    assert parsing.read_tick("✔️") is True


def test_text_is_tidied():
    assert one_line(" ForÃªt\xa0 d’e\u0301té\x00\n\x1b[0m") == "Forêt d’été"
    assert one_line("ForÃªt dâ€™Ã©tÃ©") == "Forêt d’été"


@given(st.text() | st.text("0123456789 .,:/-ex€h²½٣") | st.floats() | st.booleans())
def test_any_cell_gives_a_value_or_a_problem(cell):
    names = [name for name in parsing.__all__ if name.startswith("read_") and "fact" not in name]
    for name in names:
        assert "\x00" not in str(outcome(getattr(parsing, name), cell))
