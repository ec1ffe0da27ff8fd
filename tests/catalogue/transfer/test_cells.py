from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalogue.transfer.cells import barcodes, choices, dates, durations, numbers
from catalogue.transfer.cells.style import Style, settled_order, survey
from catalogue.transfer.cells.text import guard_formula, one_line, unguard_formula
from catalogue.transfer.problems import Cause, UnusableError
from catalogue.transfer.records.readers import READERS


def read(reader, cell, *neighbours, unit=""):
    """The value of a cell in a column, or the cause for which it has none."""
    habits = survey([cell, *neighbours])
    try:
        return reader(cell, Style(habits, unit, settled_order(habits)))
    except UnusableError as error:
        return error.cause


@pytest.mark.parametrize(
    "cell",
    [
        *("1000", "1 000", "1\xa0000", "1\u202f000", "1,000", "1.000", "1’000", "１０００"),
        *("1000.0", "1,000.00", "1.00E+03", "1000 pcs", "1000p", "1 000 Pièces", "1000-piece"),
        1000.0,
    ],
)
def test_counts(cell):
    assert read(numbers.count, cell) == 1000


@pytest.mark.parametrize(
    "cell", ["13x99", "about 500", "-5", "1.5", 1.125, "1,00,0", "NaN", "500+", True, "9" * 5000]
)
def test_what_is_not_a_count(cell):
    assert read(numbers.count, cell) is Cause.NOT_A_COUNT


@pytest.mark.parametrize(
    "cell",
    [
        *("1250.50", "1250,5", "1,250.50", "1.250,50", "1 250,50 €", "€1,250.50", "$ 1250.50"),
        *("1250€50", "EUR 1250,50", "CHF 1'250.50", "1250,50 $ CA", "1250.5 euros", 1250.4999999),
    ],
)
def test_prices(cell):
    assert read(numbers.price, cell) == Decimal("1250.50")


@pytest.mark.parametrize(
    ("cells", "outcome"),
    [
        (["1.250"], Cause.AMBIGUOUS_NUMBER),
        (["1.250", "14,90"], 1250),
        (["1.250", "14.90"], Decimal("1.25")),
        (["$1,250", "$14.90"], 1250),
        (["1.250", "14.90", "3,50"], Cause.AMBIGUOUS_NUMBER),
        ([1.125, "14,90"], Decimal("1.13")),
        (["12.-"], 12),
        (["Gratuit"], 0),
        (["12-"], Cause.NOT_A_NUMBER),
        (["-12"], Cause.NOT_A_NUMBER),
        (["(12)"], Cause.NOT_A_NUMBER),
        (["1e99"], Cause.OUT_OF_RANGE),
    ],
)
def test_a_price_is_read_with_its_column(cells, outcome):
    assert read(numbers.price, *cells) == outcome


@pytest.mark.parametrize(
    ("cell", "unit", "centimetres"),
    [
        ("70 x 50", "", ("70", "50")),
        ("68,5×49 cm", "in", ("68.5", "49")),
        ('27" x 20"', "", ("68.58", "50.8")),
        ("27 by 20", "inches", ("68.58", "50.8")),
        ("700mm x 500mm", "", ("70", "50")),
    ],
)
def test_sizes(cell, unit, centimetres):
    assert read(numbers.size, cell, unit=unit) == tuple(map(Decimal, centimetres))


@pytest.mark.parametrize(
    "cell",
    [
        *(
            "2024-03-17",
            "2024/3/17",
            "20240317",
            "17/03/2024",
            "3/17/2024",
            "17-03-24",
            "17.3.2024",
        ),
        *("17 mars 2024", "dimanche 17 mars 2024", "le 17 Mars 2024", "17-Mar-24", "2024 Mar 17"),
        *("March 17th, 2024", "Sun, 17 Mar 2024", "17th of March 2024", "Mar 17, 2024"),
        *("2024-03-17T23:30:00-08:00", "2024-03-17 00:10:00Z", "17/03/2024 à 18h05"),
        *("3/17/2024 6:05 PM", "45368", 45368.75),
    ],
)
def test_dates(cell):
    assert read(dates.day, cell) == date(2024, 3, 17)


@pytest.mark.parametrize(
    ("cells", "outcome"),
    [
        (["03/04/2024", "17/03/2024"], date(2024, 4, 3)),
        (["03/04/2024", "03/17/2024"], date(2024, 3, 4)),
        (["03.04.2024", "03/17/2024"], date(2024, 4, 3)),
        (["03/04/2024", "17.03.2024"], Cause.AMBIGUOUS_DATE),
        (["03/04/2024", "17/03/2024", "03/17/2024"], Cause.AMBIGUOUS_DATE),
        (["05/05/2024"], date(2024, 5, 5)),
        (["1er août 1999"], date(1999, 8, 1)),
        (["mar. 2 juil. 2024"], date(2024, 7, 2)),
        (["2 févr. 99"], date(1999, 2, 2)),
        (["31/02/2024"], Cause.NOT_A_DATE),
        (["Christmas"], Cause.NOT_A_DATE),
        ([2021.0], Cause.PARTIAL_DATE),
        (["mars 2024"], Cause.PARTIAL_DATE),
        (["Mar-24"], Cause.PARTIAL_DATE),
    ],
)
def test_a_date_is_read_with_its_column(cells, outcome):
    assert read(dates.day, *cells) == outcome


@pytest.mark.parametrize(
    ("cells", "unit", "outcome"),
    [
        (["0:56:4"], "", 3364),
        (["26:00:00"], "", 93_600),
        (["1:30"], "", 5400),
        (["56:04", "1:02:05"], "", 3364),
        (["56:04"], "mmss", 3364),
        (["PT30H00M05S"], "", 108_005),
        (["7 h 40"], "", 27_600),
        (["1h02m05s"], "", 3725),
        (["2 hours and 5 minutes"], "", 7500),
        (["1,5"], "h", 5400),
        (["3,725"], "seconds", 3725),
        (["3 725"], "seconds", 3725),
        ([90.125], "min", 5408),
        (["95"], "", Cause.NO_TIME_UNIT),
        (["1:75"], "", Cause.NOT_A_DURATION),
        (["a weekend"], "", Cause.NOT_A_DURATION),
    ],
)
def test_durations(cells, unit, outcome):
    assert read(durations.seconds, *cells, unit=unit) == outcome


@pytest.mark.parametrize(
    ("cell", "outcome"),
    [
        (4006381333931.0, "4006381333931"),
        ("4006381333931.0", "4006381333931"),
        ("4,006,381,333,931", "4006381333931"),
        ("4 006381 333931", "4006381333931"),
        ("4.006381333931E+12", "4006381333931"),
        ('="0012345678905"', "0012345678905"),
        ("'0012345678905", "0012345678905"),
        ("4,00638E+12", Cause.ROUNDED_BARCODE),
        (12345678905.0, "0012345678905"),
        ("12345678904", "12345678904"),
        ("none", Cause.NOT_A_BARCODE),
    ],
)
def test_barcodes(cell, outcome):
    assert read(barcodes.barcode, cell) == outcome


@pytest.mark.parametrize(
    ("cells", "outcome"),
    [
        (["4"], 4),
        (["★★★★☆"], 4),
        (["8/10"], 4),
        (["4", "7", "9"], 2),
        (["4.5"], Cause.NOT_A_RATING),
        (["0"], Cause.NOT_A_RATING),
    ],
)
def test_ratings(cells, outcome):
    assert read(numbers.rating, *cells) == outcome


@pytest.mark.parametrize(
    ("reader", "cell", "outcome"),
    [
        (choices.status, "EN COURS.", "in_progress"),
        (choices.status, "Liste d'envies", "wishlist"),
        (choices.status, "lost?", Cause.NOT_A_STATUS),
        (choices.puzzle_format, "Carré", "square"),
        (choices.tick, "✔️", True),
        (choices.tags, "#lake #Gift; sea side", ["Gift", "lake", "sea side"]),
        (numbers.ratio, "4:03:00", "4:3"),
        (numbers.ratio, "1.6E+00", "1.6"),
    ],
)
def test_words_and_ratios(reader, cell, outcome):
    assert read(reader, cell) == outcome


def test_text_is_tidied():
    assert one_line(" ForÃªt\xa0 d’e\u0301té\x00\n\x1b[0m") == "ForÃªt d’été"
    assert one_line("ForÃªt dâ€™Ã©tÃ©") == "Forêt d’été"


@given(st.text("'=+-@1/:a"))
def test_the_formula_guard_comes_off_again(text):
    assert not guard_formula(text).startswith(("=", "+", "-", "@"))
    assert unguard_formula(guard_formula(text)) == text


@given(st.text() | st.text("0123456789 .,:/-ex€h²٣") | st.floats() | st.booleans())
def test_any_cell_gives_a_value_or_a_cause(cell):
    outcomes = [read(reader, cell, unit="min") for reader in READERS.values()]
    assert "\x00" not in "".join(outcome for outcome in outcomes if isinstance(outcome, str))
