from random import Random

import pytest

from config.kit.errors import RefusedError
from mastermind import solver, wording
from mastermind.board import Board, Deal, Reason, State
from mastermind.levels import LEVELS
from mastermind.rules import Format

DEAL = Deal(Format(4, 6, 1, rows=2), "classic", (0, 3, 1, 5))
WRONG = (0, 1, 2, 3)


@pytest.mark.parametrize(
    ("rows", "state"),
    [
        ([WRONG], State.PLAYING),
        ([DEAL.secret], State.WON),
        ([WRONG, DEAL.secret], State.WON),
        ([WRONG, WRONG], State.LOST),
    ],
)
def test_a_guess_gives_a_new_board(rows, state):
    board = first = Board.of(DEAL)
    for row in rows:
        board = board.play(row)
    assert (board.turn, board.state) == (len(rows), state)
    assert (first.turn, first.state) == (0, State.PLAYING)


@pytest.mark.parametrize(
    ("board", "row", "reason"),
    [
        (Board.of(DEAL), (0, 1, 2), Reason.EMPTY_HOLE),
        (Board.of(DEAL), (0, None, 2, 3), Reason.EMPTY_HOLE),
        (Board.of(DEAL), (0, 1, 2, 3, 4), Reason.TOO_MANY_PEGS),
        (Board.of(DEAL), (0, 1, 2, 6), Reason.UNKNOWN_COLOUR),
        (Board.of(DEAL).play(DEAL.secret), WRONG, Reason.GAME_OVER),
    ],
)
def test_or_a_refusal(board, row, reason):
    with pytest.raises(RefusedError) as refusal:
        board.play(row)
    assert refusal.value.reason == reason


def test_every_refusal_has_a_sentence():
    assert set(wording.REFUSALS) == set(Reason)


def test_a_last_chance_deal_leaves_one_row_and_one_code():
    deal = Deal.draw(LEVELS["easy"], "last_chance", Random(1))
    assert solver.count(deal.format, deal.clues()) == 1
    assert Board.of(deal).play(deal.dealt[0]).state == State.LOST
