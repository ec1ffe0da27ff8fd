from datetime import date

import pytest
import time_machine

from catalogue.pages.statistics import Statistics, Totals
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
    assert values(figures.by_size()) == {"1,000": 2, "Unknown": 1}
    assert list(values(figures.by_brand()).values()) == [2, 1]
    assert values(figures.by_format()) == {"Landscape": 1, "Unknown": 2}
    assert figures.totals == Totals(
        puzzles=3, pieces=2008, solves=4, undated_solves=1, pieces_solved=3524
    )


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


@pytest.mark.parametrize(
    ("pieces", "band"),
    [(24, "100 or fewer"), (513, "500"), (550, "500"), (999, "1,000"), (42000, "5,000 or more")],
)
def test_a_puzzle_counts_under_the_nearest_count_on_boxes(user, pieces, band):
    user.puzzles.create(box_pieces=pieces)
    assert values(Statistics(user.pk).by_size()) == {band: 1}


@pytest.mark.parametrize("year", ["2024", "1", "soon"])
def test_the_page_opens_on_any_year(figures, user, user_client, year):
    user.puzzles.first().solves.create(finished=date.min)
    assert "€12.50" in user_client.get(url("statistics", year=year)).text


def test_a_chart_of_one_bar_is_left_out(user, user_client):
    user.puzzles.create(box_pieces=500, brand="Ambre").solves.create(finished="2024-03-01")
    page = user_client.get(url("statistics", year=2024)).text
    assert "<figure" not in page
    assert "Mar 2024 · <b>500 pieces" in page

    user.puzzles.create(box_pieces=1000, brand="Ambre")
    page = user_client.get(url("statistics", year=2024)).text
    assert page.count("<figure") == page.count('<div class="visually-hidden">\n    <table>') == 1
