from collections import Counter
from itertools import product
from random import Random, SystemRandom

import pytest

from mastermind import levels, solver
from mastermind.rules import Format
from mastermind.solver import dealing
from tests.mastermind.brute_force import every_code, fitting, mark


def deal(fmt, rng):
    secret, clues = solver.deal_last_chance(fmt, rng)
    rows = [row for row, _ in clues]
    assert len(rows) == fmt.rows - 1
    assert len(set(rows)) == min(fmt.rows, fmt.size) - 1
    assert secret not in rows
    assert all(map(fmt.allows, [secret, *rows]))
    assert [answer for _, answer in clues] == [mark(row, secret) for row in rows]
    return secret, clues


@pytest.mark.parametrize("level", levels.LEVELS)
def test_one_code_fits_at_every_level(level):
    fmt, rng = levels.LEVELS[level], Random(1)
    assert {solver.count(fmt, deal(fmt, rng)[1]) for _ in range(50)} == {1}


@pytest.mark.parametrize("pegs", levels.CUSTOM_PEGS)
def test_every_custom_format_is_dealt(pegs):
    rng = Random(pegs)
    choices = product(levels.CUSTOM_COLOURS, (1, 2), levels.CUSTOM_ROWS)
    for colours, cap, rows in choices:
        fmt = levels.custom_format(pegs=pegs, colours=colours, max_repeats=cap, rows=rows)
        codes = solver.count(fmt, deal(fmt, rng)[1])
        assert codes == 1 or (codes > 1 and rows < 8), fmt


def test_the_largest_format_of_the_panel_is_dealt():
    fmt = Format(8, 10, 3, 30)
    assert solver.count(fmt, deal(fmt, Random(1))[1]) == 1


def test_redrawing_settles_boards_that_plain_rows_leave_open(monkeypatch):
    fmt = Format(5, 8, 1, 4)

    def settled():
        return sum(solver.count(fmt, deal(fmt, Random(seed))[1]) == 1 for seed in range(20))

    assert settled() == 20
    monkeypatch.setattr(dealing, "ROW_REDRAWS", 0)
    assert settled() < 4


def test_a_board_that_cannot_be_settled_is_still_true():
    fmt = Format(4, 6, 1, 2)
    secret, clues = deal(fmt, SystemRandom())
    assert {secret} < set(fitting(fmt, clues))


def test_redrawing_favours_no_secret():
    fmt, rng = Format(2, 3, 2, 3), Random(1)
    secrets = Counter(solver.deal_last_chance(fmt, rng)[0] for _ in range(450))
    assert all(25 < secrets[code] < 75 for code in every_code(fmt))


@pytest.mark.parametrize("fmt", [Format(4, 6, 1, 1), Format(3, 1, 3, 10)], ids=str)
def test_with_no_row_or_no_other_code_the_board_is_empty(fmt):
    assert solver.deal_last_chance(fmt, Random(1))[1] == []


def test_the_same_seed_deals_the_same_board():
    fmt = Format(5, 8, 1, 4)
    assert deal(fmt, Random(7)) == deal(fmt, Random(7))
