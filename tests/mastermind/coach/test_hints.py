import pytest
from hypothesis import given
from hypothesis import strategies as st

from mastermind import coach, solver
from mastermind.levels import LEVELS
from mastermind.rules import Format
from tests.mastermind.brute_force import board, fitting, guesses, parts, positions

EASY, BOARD_GAME = LEVELS["easy"], Format(4, 6, 4)


def test_the_first_row_that_rules_a_guess_out_is_named():
    clues = board("0123 xo", "0145 xoo", "2345 xoo")
    assert coach.ruling_row(clues, (0, 1, 2, 3)) == 0
    assert coach.ruling_row(clues, (0, 2, 4, 5)) == 1
    assert coach.ruling_row([], (0, 1, 2, 3)) is None
    with pytest.raises(ValueError, match="The guess has 2 pegs"):
        coach.ruling_row(clues, (0, 1))


@given(positions(), st.data())
def test_a_code_is_ruled_out_exactly_when_it_does_not_fit(position, data):
    fmt, clues = position
    code = data.draw(st.sampled_from(fitting(fmt, clues[:1])))
    assert (coach.ruling_row(clues, code) is None) == (code in fitting(fmt, clues))


@given(positions(), st.data())
def test_an_outlook_agrees_with_brute_force(position, data):
    codes, guess = fitting(*position), data.draw(guesses(position[0]))
    sizes = parts(codes, guess).values()
    assert coach.outlook(*position, guess) == coach.Outlook(
        guess=guess,
        can_win=guess in codes,
        codes=len(codes),
        answers=len(sizes),
        average_left=sum(size**2 for size in sizes) / len(codes),
        worst_left=max(sizes),
    )


def test_a_suggestion_that_cannot_be_the_code_says_so():
    clues = board("0012 xxx", "0013 xxx")
    hint = coach.suggestion(BOARD_GAME, clues)
    assert hint == coach.Outlook(solver.suggest(BOARD_GAME, clues), False, 4, 3, 1.5, 2)
    assert coach.suggestion(BOARD_GAME, iter(clues)) == hint


@pytest.mark.parametrize("ask", [coach.next_step, coach.suggestion])
def test_clues_that_no_code_fits_are_refused(ask):
    with pytest.raises(ValueError, match="No code fits"):
        ask(EASY, board("0000 xx"))


@given(positions())
def test_the_codes_listed_are_those_that_fit_or_twelve_of_them(position):
    listed, codes = coach.fitting_codes(*position), fitting(*position)
    assert len(set(listed) & set(codes)) == len(listed) == min(len(codes), 12)
