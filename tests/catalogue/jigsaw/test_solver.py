from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from catalogue.jigsaw.facts import Fact, Known
from catalogue.jigsaw.grid import Format, Grid
from catalogue.jigsaw.solver import (
    Contradictory,
    Insufficient,
    Repair,
    Solved,
    TooLarge,
    grid_behind_box_count,
    repairs,
    solve,
)
from tests.catalogue.cases import SOLVER_CASES
from tests.catalogue.jigsaw.typed import facts


def test_every_recorded_case():
    for case in SOLVER_CASES:
        answer, expected = solve(facts(**case["given"])), case["answer"]
        assert answer.status == expected["status"], case
        if isinstance(answer, Solved):
            assert answer.grid == Grid(expected["columns"], expected["rows"]), case
        if isinstance(answer, Contradictory):
            assert sorted(answer.conflict) in expected["smallestConflicts"], case


# Facts come from grids of up to 5 × 5, so a finite family ends well inside this search,
# and one that reaches its outer part is endless.
SEARCHED = [Grid(columns, rows) for columns in range(1, 61) for rows in range(1, 61)]
FINITE = 40
small_grids = st.builds(Grid, st.integers(1, 5), st.integers(1, 5))


@st.composite
def mixed_facts(draw):
    """Facts of one grid, of which some are swapped for another grid's."""
    main, other = draw(small_grids), draw(small_grids)
    typed = {
        fact.value: fact.of(draw(st.sampled_from([main, main, main, other])))
        for fact in draw(st.sets(st.sampled_from(Fact)))
    }
    ratio = typed.get("aspectRatio", 1)
    # A rounded ratio with no count, or "1.00" with a format, has its grids beyond the search.
    if ratio != 1 and typed.keys() - {"aspectRatio", "format", "inside"}:
        typed["aspectRatio"] = draw(st.sampled_from([ratio, f"{float(ratio):.2f}"]))
    return facts(**typed)


def search(given_facts):
    grids = SEARCHED
    for fact in given_facts.without(Fact.ASPECT_RATIO).given:
        value = fact.of(given_facts)
        grids = [grid for grid in grids if fact.of(grid) == value]
    if (ratio := given_facts.aspect_ratio) is None:
        return grids
    top, bottom = ratio.value.as_integer_ratio()
    exact = [grid for grid in grids if grid.columns * bottom == grid.rows * top]
    return exact or [g for g in grids if abs(g.aspect_ratio - ratio.value) < ratio.tolerance]


def lopsidedness(grid):
    return max(grid.aspect_ratio, 1 / grid.aspect_ratio), grid.format == "portrait"


@settings(max_examples=200)
@given(mixed_facts())
def test_the_solver_agrees_with_brute_force(given_facts):
    answer, found = solve(given_facts), search(given_facts)
    if not found:
        assert not search(given_facts.only(answer.conflict))
        smaller = combinations(given_facts.given, len(answer.conflict) - 1)
        assert all(search(given_facts.only(subset)) for subset in smaller)
    elif len(found) == 1:
        assert answer.grid == found[0]
    elif any(max(grid.columns, grid.rows) > FINITE for grid in found):
        assert (answer.count, answer.candidates) == (None, ())
    else:
        assert answer.count == len(found)
        assert list(answer.candidates) == sorted(found, key=lopsidedness)
        for fact in set(Fact) - set(given_facts.given):
            values = {fact.of(grid) for grid in found}
            assert fact.of(answer.known) == (min(values) if len(values) == 1 else None)
            assert (fact in answer.settled_by) == (len(values) == len(found))


@pytest.mark.parametrize(
    ("typed", "grid"),
    [
        ({"pieces": 12, "aspectRatio": "1.33"}, Grid(4, 3)),
        ({"rows": 300, "aspectRatio": "1.33"}, Grid(399, 300)),
        ({"pieces": 12, "aspectRatio": "1,333333..."}, Grid(4, 3)),
        ({"pieces": 6, "aspectRatio": "0.66"}, Grid(2, 3)),
        ({"pieces": 12, "aspectRatio": "1.3333333339999"}, Grid(4, 3)),
    ],
)
def test_a_decimal_ratio_is_exact_first_and_rounded_second(typed, grid):
    assert solve(facts(**typed)).grid == grid


@pytest.mark.parametrize("ratio", ["1.3", "133/100", "1.35"])
def test_a_ratio_is_not_stretched_further(ratio):
    assert isinstance(solve(facts(pieces=12, aspectRatio=ratio)), Contradictory)


def test_a_rounded_ratio_can_leave_an_endless_family():
    assert solve(facts(aspectRatio="1.00", format="landscape")).count is None


def test_the_limit_refuses_a_solution_but_never_narrows_the_search():
    assert solve(facts(rows=1001, columns=1000)) == TooLarge(Grid(1000, 1001))
    assert isinstance(solve(facts(rows=1000, columns=1000)), Solved)
    assert isinstance(solve(facts(rows=1_000_000, format="landscape")), Insufficient)


def test_a_long_family_is_counted_in_full_and_listed_in_part():
    answer = solve(facts(border=1_000_000))
    assert (answer.count, len(answer.candidates)) == (500_001, 50)
    assert answer.candidates[:2] == (Grid(250_001, 250_001), Grid(250_002, 250_000))


@pytest.mark.parametrize(
    ("typed", "known"),
    [
        ({}, Known()),
        ({"rows": 2}, Known(rows=2, inside=0)),
        ({"rows": 100}, Known(rows=100)),
        ({"format": "portrait"}, Known(format=Format.PORTRAIT)),
        ({"format": "square"}, Known(aspect_ratio=Fraction(1), format=Format.SQUARE)),
        ({"aspectRatio": "3:2"}, Known(aspect_ratio=Fraction(3, 2), format=Format.LANDSCAPE)),
    ],
)
def test_what_is_certain_of_an_endless_family(typed, known):
    assert solve(facts(**typed)).known == known


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ({"pieces": 1000, "rows": 28, "columns": 36}, [Repair(Fact.PIECES, 1008)]),
        ({"pieces": 10, "rows": 3}, [Repair(Fact.PIECES, None), Repair(Fact.ROWS, None)]),
        ({"pieces": 7, "border": 1, "rows": 3, "columns": 4}, []),
    ],
)
def test_a_repair_is_offered_only_where_one_change_is_enough(typed, expected):
    clashing = facts(**typed)
    assert repairs(clashing, solve(clashing).conflict) == expected


@pytest.mark.parametrize(
    ("typed", "grid"),
    [
        ({"pieces": 1000, "rows": 28, "columns": 36}, Grid(36, 28)),
        ({"pieces": 100, "rows": 10, "columns": 11}, Grid(11, 10)),
        ({"pieces": 100, "rows": 10, "columns": 9}, Grid(9, 10)),
        ({"pieces": 100, "rows": 3, "columns": 37}, None),
        ({"pieces": 1008, "rows": 28, "columns": 36}, None),
        ({"pieces": 1000, "rows": 28}, None),
        ({"pieces": 1000, "rows": 28, "columns": 36, "format": "square"}, None),
    ],
)
def test_pieces_within_a_tenth_of_the_grid_may_be_the_count_on_the_box(typed, grid):
    assert grid_behind_box_count(facts(**typed)) == grid
