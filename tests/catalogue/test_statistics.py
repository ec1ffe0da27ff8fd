from datetime import date

import pytest
import time_machine

from catalogue.pages.statistics import Statistics
from tests.catalogue.pages import url


def values(chart):
    return {point.label: point.value for point in chart.points if point.value}


@pytest.fixture
def figures(user, stranger):
    add = user.puzzles.create
    harbour = add(columns=36, rows=28, brand="Ambre", price=10)
    add(box_pieces=1000, brand="ambre", price="2.5")
    add()
    add(box_pieces=5000, brand="Wished", status="wishlist", price=99)
    gone = add(box_pieces=500, status="gone")
    for puzzle, day in [(harbour, "2025-03-01"), (gone, "2025-03-31"), (harbour, "2024-06-30")]:
        puzzle.solves.create(finished=day)
    harbour.solves.create(seconds=60)
    stranger.puzzles.create(box_pieces=100).solves.create(finished="2025-03-01")
    return Statistics(user.pk)


def test_the_breakdowns_count_the_puzzles_on_the_shelf(figures):
    assert values(figures.by_size()) == {"950–1,249": 2, "Unknown": 1}
    assert list(values(figures.by_brand()).values()) == [2, 1]
    assert values(figures.by_format()) == {"Landscape": 1, "Unknown": 2}
    assert figures.totals == {"puzzles": 3, "piece_total": 2008, "solves": 4, "solved": 3524}


@time_machine.travel(date(2025, 6, 15))
def test_pieces_solved_by_month_over_the_last_twelve_or_a_year(figures):
    recent = figures.by_month(None)
    assert (recent.points[0].label, recent.points[-1].label) == ("Jul 2024", "Jun 2025")
    assert values(recent) == {"Mar 2025": 1508}
    assert values(figures.by_month(2024)) == {"Jun 2024": 1008}


def test_rare_brands_are_gathered(user):
    for index in range(13):
        user.puzzles.create(brand=f"Brand {index}")
    assert values(Statistics(user.pk).by_brand())["Other brands"] == 3


@pytest.mark.parametrize("year", ["2024", "1", "soon"])
def test_the_page_has_a_table_behind_each_chart(figures, user, user_client, year):
    user.puzzles.first().solves.create(finished=date.min)
    page = user_client.get(url("statistics", year=year)).text
    assert page.count("<table") == 4
    assert "€12.50" in page
