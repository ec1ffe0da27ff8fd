"""The kit's text, numbers and charts."""

from datetime import UTC, datetime, timedelta

import pytest
from django.template import Context, Template
from django.utils import timezone, translation

from config.kit.charts import Chart, Point
from config.kit.formatting import clock, day, number
from config.kit.text import fold, words


def chart_of(*values):
    return Chart("Title", "Label", "Value", [Point(f"<{value}>", value) for value in values])


def test_folding_drops_case_accents_and_spacing():
    assert fold(" Cœur\xa0 de NOËL ") == "coeur de noel"
    assert fold("Straße") == "strasse"
    assert words("Forêt d’été, 2") == ["foret", "d", "ete", "2"]


def test_numbers_follow_the_language():
    assert (number(1008), number(1234.56, 1)) == ("1,008", "1,234.6")
    with translation.override("fr"):
        assert (number(1008), number(1234.56, 1)) == ("1\xa0008", "1\xa0234,6")


def test_a_day_follows_the_language_and_the_zone():
    moment = datetime(2024, 8, 31, 23, 30, tzinfo=UTC)
    assert day(moment, "j F") == "1 September"
    with translation.override("fr"):
        assert day(moment, "j F") == "1 septembre"
    with timezone.override("America/Toronto"):
        assert day(moment, "j F") == "31 August"


def test_a_clock_shows_hours_only_when_there_are_some():
    assert [clock(0), clock(84.9), clock(timedelta(hours=27, seconds=5))] == [
        "0:00",
        "1:24",
        "27:00:05",
    ]


@pytest.mark.parametrize(("highest", "top"), [(0, 2), (7, 8), (10, 10), (41, 50), (1008, 2000)])
def test_a_charts_scale_is_round_and_holds_every_value(highest, top):
    assert chart_of(0, highest).top == top


@pytest.mark.parametrize("tag", ["bar_chart", "column_chart", "line_chart"])
def test_a_chart_keeps_svg_numbers_and_labels_intact_in_french(tag):
    with translation.override("fr"):
        drawn = Template(f"{{% load kit %}}{{% {tag} chart %}}").render(
            Context({"chart": chart_of(1, 2, 7)})
        )
    assert '="87.5%"' in drawn or '="12.5%"' in drawn
    assert '<th scope="row">&lt;7&gt;</th>' in drawn
