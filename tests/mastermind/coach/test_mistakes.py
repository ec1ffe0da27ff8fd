import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mastermind import coach
from mastermind.rules import Format
from tests.mastermind.brute_force import board, fitting, parts, positions

BOARD_GAME = Format(4, 6, 4)


@settings(max_examples=50)
@given(positions(most_guesses=300, min_clues=1), st.data())
def test_suspects_and_their_marks_agree_with_brute_force(position, data):
    fmt, clues = position
    wrong = data.draw(st.integers(0, len(clues) - 1))
    marks = data.draw(st.tuples(*[st.integers(0, fmt.pegs)] * 2))
    clues[wrong] = clues[wrong][0], marks
    suspects = coach.suspect_rows(fmt, clues)
    if fitting(fmt, clues):
        assert suspects == []
        return
    assert wrong in suspects
    for index, (guess, _) in enumerate(clues):
        codes = fitting(fmt, clues[:index] + clues[index + 1 :])
        assert (index in suspects) == bool(codes)
        assert set(coach.possible_marks(fmt, clues, index)) == set(parts(codes, guess))


def test_two_separate_mistakes_leave_no_suspect():
    assert coach.suspect_rows(BOARD_GAME, board("0123 xxxo", "2345 xxxo")) == []


def test_the_marks_nearest_to_those_given_come_first():
    assert coach.possible_marks(BOARD_GAME, board("0000 xx", "0000 xxxx"), 0) == [(4, 0)]
    nearest = coach.possible_marks(BOARD_GAME, board("0123 xxxo"), 0)[:4]
    assert set(nearest) == {(4, 0), (3, 0), (2, 2), (2, 1)}


@pytest.mark.parametrize("index", [-1, 2])
def test_a_row_that_is_not_on_the_board_is_refused(index):
    with pytest.raises(ValueError, match=f"no row {index} among 2"):
        coach.possible_marks(BOARD_GAME, board("0000 xx", "0000 xxxx"), index)
