import pytest

from catalogue.jigsaw.box import Size
from catalogue.jigsaw.facts import Facts
from catalogue.jigsaw.grid import Format, Grid
from catalogue.jigsaw.loose.totals import (
    Outcome,
    Totals,
    Verdict,
    check,
    fitting_grids,
    settled_grid,
    ways_up,
)

COMMON = [(8, 6), (10, 10), (20, 15), (25, 20), (27, 19), (36, 28), (40, 25), (38, 27), (50, 40)]


@pytest.mark.parametrize(
    ("totals", "verdict"),
    [
        (Totals(300, 66), Verdict(Outcome.COMPLETE)),
        (Totals(300, 67), Verdict(Outcome.COMPLETE)),
        (Totals(300, 66, open_doubts=1), Verdict(Outcome.IN_DOUBT)),
        (Totals(298, 65), Verdict(Outcome.MISSING, 2, missing_border=1)),
        (Totals(298, 65, unread=1), Verdict(Outcome.MISSING, 2)),
        (Totals(298, 67), Verdict(Outcome.MISSING, 2)),
        (Totals(298, 63), Verdict(Outcome.MISSING, 2)),
        (Totals(301, 66), Verdict(Outcome.TOO_MANY, -1)),
        (Totals(300, 40), Verdict(Outcome.WRONG_BORDER)),
    ],
)
def test_the_verdict_on_a_known_grid(totals, verdict):
    assert check(totals, Grid(20, 15)) == verdict


@pytest.mark.parametrize("sides", COMMON)
def test_a_whole_puzzle_settles_its_grid(sides):
    grid = Grid(*sides)
    totals = Totals(grid.pieces, grid.border)
    assert settled_grid(totals, fitting_grids(totals, Facts())) == grid


@pytest.mark.parametrize("sides", COMMON[2:])
@pytest.mark.parametrize(("lost", "border_error"), [(0, 2), (0, -2), (1, 0), (2, -1)])
def test_lost_pieces_and_misjudged_sides_keep_the_grid_and_settle_no_other(
    sides, lost, border_error
):
    grid = Grid(*sides)
    totals = Totals(grid.pieces - lost, grid.border + border_error)
    fits = fitting_grids(totals, Facts())
    assert (grid, lost) in [(fit.grid, fit.missing) for fit in fits[:2]]
    assert settled_grid(totals, fits) in (grid, None)


@pytest.mark.parametrize("border", [122, 123, 124, 125])
def test_1000_found_in_a_box_of_1000_may_be_8_lost(border):
    totals = Totals(1000, border)
    fits = fitting_grids(totals, Facts(), box_pieces=1000)
    assert (Grid(36, 28), 8) in [(fit.grid, fit.missing) for fit in fits]
    assert settled_grid(totals, fits) is None


def test_part_of_a_puzzle_fits_no_grid():
    assert fitting_grids(Totals(40, 7), Facts()) == []
    assert fitting_grids(Totals(300, 66), Facts(), box_pieces=1000) == []
    assert fitting_grids(Totals(), Facts()) == []


def test_the_format_comes_from_the_facts_or_the_size():
    wide, tall = Grid(20, 15), Grid(15, 20)
    assert ways_up(wide, Facts(), None, None) == [wide, tall]
    assert ways_up(wide, Facts(), None, Size(36, 49)) == [tall]
    assert ways_up(wide, Facts(format=Format.LANDSCAPE), None, None) == [wide]
    assert ways_up(Grid(9, 9), Facts(), None, None) == [Grid(9, 9)]
