import subprocess
import sys
from collections import defaultdict
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings

from mastermind import solver
from mastermind.levels import LEVELS
from mastermind.rules import Format
from mastermind.solver import lookahead, suggestion
from tests.mastermind.brute_force import (
    board,
    every_code,
    every_guess,
    fitting,
    mark,
    parts,
    positions,
)
from tests.mastermind.playing import play, total_guesses

BOARD_GAME = Format(4, 6, 4)


@pytest.fixture(autouse=True)
def _forget_suggestions():
    suggestion.choose.cache_clear()


@pytest.mark.slow
def test_the_board_game_is_played_as_well_as_it_can_be():
    assert total_guesses(BOARD_GAME, every_code(BOARD_GAME)) == 5_625


@pytest.mark.parametrize("fmt", [Format(3, 4, 1), Format(3, 3, 3), Format(5, 2, 4)], ids=str)
def test_small_formats_are_played_as_well_as_a_full_search_can(fmt):
    @cache
    def fewest(codes):
        return len(codes) + min(
            sum(map(fewest, split))
            for guess in every_guess(fmt)
            if codes not in (split := groups(codes, guess))
        )

    def groups(codes, guess):
        found = defaultdict(tuple)
        for code in codes:
            if code != guess:
                found[mark(guess, code)] += (code,)
        return list(found.values())

    assert total_guesses(fmt, every_code(fmt)) == fewest(tuple(every_code(fmt)))


@pytest.mark.parametrize(
    ("fmt", "most"),
    [(LEVELS["hard"], 8), (LEVELS["extreme"], 9), (Format(8, 4, 2), 7), (Format(12, 2, 12), 9)],
    ids=str,
)
def test_large_formats_are_won_in_few_rows(fmt, most):
    assert len(play(fmt, fmt.draw(Random(1)))) <= most


@settings(max_examples=40)
@given(positions(min_clues=1))
def test_a_suggestion_wins_or_narrows_the_field(position):
    codes, guess = fitting(*position), solver.suggest(*position)
    assert codes == [guess] or len(parts(codes, guess)) > 1


def test_only_the_last_row_calls_for_a_guess_that_fits():
    clues = board("0012 xxx", "0013 xxx")
    codes = fitting(BOARD_GAME, clues)
    assert solver.suggest(BOARD_GAME, clues) not in codes
    assert solver.suggest(replace(BOARD_GAME, rows=3), clues) in codes


def test_clues_that_no_code_fits_get_no_suggestion():
    with pytest.raises(ValueError, match="No code fits"):
        solver.suggest(BOARD_GAME, board("0000 xxxx", "1111 x"))


def test_a_game_of_long_lines_keeps_near_the_work_allowed(monkeypatch):
    visits, split = [], lookahead.Lookahead._split
    monkeypatch.setattr(
        lookahead.Lookahead, "_split", lambda *args: visits.append(1) or split(*args)
    )
    solver.suggest(Format(2, 20, 2), board("01", "23"))
    assert 0 < len(visits) < 5 * lookahead.WORK / lookahead.VISIT_WORK


def test_another_process_suggests_the_same():
    fmt, clues = LEVELS["extreme"], board("0011223 xoo", "4455667 xo")
    script = (
        "from mastermind import solver; from mastermind.rules import Format;"
        f"print(solver.suggest({fmt}, {clues[::-1]}))"
    )
    root = Path(__file__).parents[3]
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True)
    assert printed.strip() == str(solver.suggest(fmt, clues))
