from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalogue.jigsaw.facts import Fact, Facts
from catalogue.parsing import Problem, read_count, read_facts, read_format, read_ratio


@pytest.mark.parametrize(
    "text",
    [
        "1000",
        " 1 000 ",
        "1,000",
        "1.000",
        "1\u00a0000",
        "1\u202f000",
        "1'000",
        "1000.0",
        *("１０００", "١٠٠٠", "1’000", "1,000.00", "1.00E+03", 1000.0),
        *("1000 Fully Interlocking Pieces", "Puzzle 1000 p.", "1000 panoramique"),
        *("1000 pcs", "1000p", "1 000 Pièces", "1000-piece"),
        *("1000 XL", "1000XXL", "1000 large pieces", "1000 pièces (XL)", "1000 grandes pièces"),
    ],
)
def test_counts_as_people_write_them(text):
    assert read_count(text) == 1000


@pytest.mark.parametrize(
    ("text", "value", "tolerance"),
    [
        ("4/3", Fraction(4, 3), 0),
        ("4 : 3", Fraction(4, 3), 0),
        ("1.50:1", Fraction(3, 2), 0),
        ("1,6", Fraction(8, 5), 0),
        (".75", Fraction(3, 4), Fraction(1, 100)),
        ("1,333…", Fraction(1333, 1000), Fraction(1, 1000)),
        ("2.0000000000", 2, Fraction(1, 10**9)),
    ],
)
def test_ratios_keep_their_text_and_precision(text, value, tolerance):
    ratio = read_ratio(text)
    assert (ratio.text, ratio.value, ratio.tolerance) == (text, value, tolerance)


def test_a_ratio_that_a_spreadsheet_rewrote():
    assert [read_ratio(text).text for text in ("4:03:00", "1.6E+00")] == ["4:3", "1.6"]


def test_formats_are_read_in_both_languages():
    assert [read_format(text) for text in ("Landscape", " CARRÉ")] == ["landscape", "square"]


@pytest.mark.parametrize(
    ("fact", "texts", "problem"),
    [
        (Fact.ROWS, ["-3", "−3"], Problem.NEGATIVE),
        (Fact.ROWS, ["2.5", "0,500", "1,000.5", "1,0005"], Problem.FRACTIONAL),
        (Fact.ROWS, ["0", "0.0"], Problem.ZERO),
        (Fact.PIECES, ["1000001", "1 000 001", "9" * 50], Problem.TOO_LARGE),
        (Fact.PIECES, ["9" * 5000], Problem.TOO_LONG),
        (Fact.PIECES, ["ten", "10²", "1e3", "1_0", "10 00", "."], Problem.NOT_A_COUNT),
        (
            Fact.PIECES,
            ["13x99", "about 500", "1,00,0", "NaN", "500+", "XL", "2 puzzles", "Box 300"],
            Problem.NOT_A_COUNT,
        ),
        (Fact.ASPECT_RATIO, ["0", "0.00", "-1", "1/0", "0:3", "1:2:3"], Problem.NOT_A_RATIO),
        (Fact.ASPECT_RATIO, ["nan", "inf", "1e999", "4:", "..."], Problem.NOT_A_RATIO),
        (Fact.FORMAT, ["round"], Problem.NOT_A_FORMAT),
    ],
)
def test_each_refusal_names_its_cause(fact, texts, problem):
    for text in texts:
        assert read_facts({fact: text}) == (Facts(), {fact: problem}), text


def test_no_inside_is_a_fact_and_a_blank_is_not():
    assert read_facts({"inside": "0", "rows": " ", "pieces": None}) == (Facts(inside=0), {})


@given(st.sampled_from(Fact), st.text() | st.text("0123456789 .,:/-…٣"))
def test_any_text_is_read_refused_or_blank(fact, text):
    read, problems = read_facts({fact: text})
    assert len(read.given) + len(problems) == bool(text.strip())
