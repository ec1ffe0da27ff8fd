from math import log

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from catalogue.jigsaw.box import USUAL_GRIDS, Size, likely_grids, near_grids
from catalogue.jigsaw.grid import Grid
from tests.catalogue.jigsaw.typed import facts

REAL_THOUSANDS = [Grid(36, 28), Grid(40, 25), Grid(38, 27), Grid(39, 26)]


def test_the_real_cuts_of_a_thousand_rank_first():
    assert likely_grids(facts(), 1000, Size(70, 50))[:4] == REAL_THOUSANDS


def test_pieces_stands_in_for_the_box_until_the_grid_is_known():
    assert likely_grids(facts(pieces=1000), None, Size(70, 50))[0] == Grid(36, 28)
    assert likely_grids(facts(pieces=1000, rows=25), None, Size(70, 50)) == []


def test_without_a_size_common_counts_have_their_usual_grids():
    assert likely_grids(facts(), 1000, None) == REAL_THOUSANDS
    assert likely_grids(facts(format="portrait"), 500, None)[0] == Grid(19, 27)
    assert likely_grids(facts(), 777, None) == []


def test_an_estimate_never_goes_against_a_given_fact():
    assert likely_grids(facts(rows=27), 1000, Size(70, 50))[0] == Grid(38, 27)
    assert likely_grids(facts(pieces=1026), 1000, None) == [Grid(38, 27)]


@given(st.integers(1, 150), st.integers(5, 200), st.integers(5, 200))
def test_the_ranking_agrees_with_brute_force(count, width, height):
    def score(grid):
        shape = (width / grid.columns) / (height / grid.rows)
        return 5 * (grid.pieces - count) / count + abs(log(shape))

    totals = range(count, count * 11 // 10 + 1)
    grids = [Grid(n // rows, rows) for n in totals for rows in range(1, n + 1) if n % rows == 0]
    found = likely_grids(facts(), count, Size(width, height))
    assert [score(grid) for grid in found] == pytest.approx(sorted(map(score, grids))[:6])


def test_loose_pieces_need_root_three_times_the_finished_area():
    size = Size(70, 50)
    assert size.loose_area == pytest.approx(0.6062, abs=1e-4)
    assert size.loose.width * size.loose.height == pytest.approx(size.loose_area * 10_000)


@pytest.mark.parametrize("grid", [Grid(36, 28), Grid(42, 27), Grid(37, 27)])
def test_a_border_narrows_a_box_of_1000_to_the_grids_that_have_it(grid):
    found = likely_grids(facts(border=grid.border), 1000, None)
    assert grid in found
    assert {one.border for one in found} == {grid.border}


@given(st.integers(2, 200), st.integers(2, 200))
def test_a_border_and_any_exact_count_give_their_grid_first(columns, rows):
    grid = Grid(columns, rows)
    assume(grid.pieces not in USUAL_GRIDS)
    assert likely_grids(facts(border=grid.border), grid.pieces, Size(columns, rows))[0] == grid


def test_a_ratio_that_no_grid_of_the_count_has_gives_near_grids():
    near = near_grids(facts(pieces=1000, aspectRatio="1.4"), None, None)
    assert {Grid(38, 27), Grid(36, 28)} <= set(near)
    assert near == near_grids(facts(aspectRatio="1.4"), 1000, None)
    assert near_grids(facts(pieces=1000, aspectRatio="1.6"), None, None) == []
    assert near_grids(facts(pieces=1000, border=124), None, None)[0] == Grid(36, 28)
