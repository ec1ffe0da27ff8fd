import json
from dataclasses import asdict, replace
from random import Random

import pytest
from hypothesis import given, settings

from mastermind import coach
from mastermind.coach import Grade, Luck
from mastermind.levels import LEVELS
from mastermind.rules import Format
from tests.mastermind.brute_force import board, fitting, mark, positions
from tests.mastermind.playing import play

BOARD_GAME = Format(4, 6, 4)


def review(clues, fmt=BOARD_GAME):
    return [coach.review_move(fmt, clues, index) for index in range(len(clues))]


@settings(max_examples=40)
@given(positions(min_clues=2))
def test_counts_are_exact_and_the_best_is_never_worse(position):
    fmt, clues = position
    move = coach.review_move(fmt, clues, 1)
    assert (move.before, move.after) == tuple(len(fitting(fmt, clues[:n])) for n in (1, 2))
    assert move.played == coach.outlook(fmt, clues[:1], clues[1][0])
    assert move.best == coach.outlook(fmt, clues[:1], move.best.guess)
    assert move.best.average_left <= move.played.average_left
    assert 0 <= move.skill <= 1
    assert not move.estimated


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_following_the_coach_earns_the_best_grade(level):
    fmt = LEVELS[level]
    moves = review(play(fmt, fmt.draw(Random(1))), fmt)
    assert {move.grade for move in moves} == {Grade.BEST}


@pytest.mark.parametrize(
    ("row", "grade"),
    [("3345", Grade.BEST), ("0011", Grade.GOOD), ("0001", Grade.FAIR), ("0000", Grade.WEAK)],
)
def test_openings_are_graded(row, grade):
    assert review(board(f"{row} x"))[0].grade == grade


def test_luck_changes_no_grade():
    (won,), (dull,) = review(board("0000 xxxx")), review(board("0000"))
    assert (won.luck, dull.luck) == (Luck.LUCKY, Luck.UNLUCKY)
    assert won.skill == dull.skill


def test_luck_evens_out_over_all_secrets():
    fmt, guess = Format(3, 4, 2), (0, 0, 1)
    fortunes = [review([(guess, mark(guess, code))], fmt)[0].fortune for code in fitting(fmt, [])]
    assert sum(fortunes) / len(fortunes) == pytest.approx(0.5)


def test_a_repeated_guess_is_wasted():
    move = review(board("0012 xo", "0012 xo"))[1]
    assert (move.grade, move.luck, move.after) == (Grade.WASTED, Luck.EVEN, move.before)


def test_once_the_code_is_certain_only_the_code_is_a_good_move():
    moves = review(board("0012 xxx", "0013 xxx", "0014 xxx", "0015 xxx", "0010 xxx", "5555"))
    assert coach.certain_after(moves) == 4
    assert coach.certain_after(moves[:4]) is None
    assert (moves[5].grade, moves[5].best.guess) == (Grade.WASTED, (0, 0, 1, 1))


def test_on_the_last_row_only_a_possible_code_has_merit():
    fmt, clues = replace(BOARD_GAME, rows=2), board("0012 xxx")
    assert review(clues + board("0013 xxx"), fmt)[1].grade == Grade.BEST
    assert review(clues + board("0345 xo"), fmt)[1].grade == Grade.WASTED


def test_a_best_guess_from_a_sample_is_called_an_estimate():
    move = coach.review_move(LEVELS["extreme"], board("0123456 xxoo"), 0)
    assert move.estimated
    assert move.before == move.best.codes == 9_727_200


def test_a_review_survives_json():
    (move,) = review(board("0001 xo"))
    assert coach.MoveReview.from_dict(json.loads(json.dumps(asdict(move)))) == move


@pytest.mark.parametrize(
    ("index", "cause"), [(-1, "no move -1"), (2, "no move 2"), (1, "No code fits")]
)
def test_a_move_that_cannot_be_reviewed_says_why(index, cause):
    with pytest.raises(ValueError, match=cause):
        coach.review_move(BOARD_GAME, board("0000 x", "0000 xx"), index)


def test_on_the_last_row_the_best_guess_is_one_that_can_win():
    fmt, clues = Format(4, 6, 1, rows=2), board("0351 xxoo", "0134 xoo")
    played = coach.outlook(fmt, clues[:1], clues[1][0])
    assert played.average_left < coach.suggestion(fmt, clues[:1]).average_left
    assert coach.review_move(fmt, clues, 1).best.can_win


@pytest.mark.parametrize(
    ("left", "offered"), [(10, False), (10.3, False), (11.5, True), (30, True)]
)
def test_a_better_guess_is_offered_only_for_a_real_gain(left, offered):
    best = coach.Outlook((0, 1, 2, 3), True, 100, 12, average_left=10, worst_left=20)
    move = coach.MoveReview(replace(best, average_left=left), best, 10, 0.5, estimated=False)
    assert move.can_be_bettered is offered


def test_a_games_skill_owes_nothing_to_the_answers():
    lucky, unlucky = review(board("0001 xxx")), review(board("0001"))
    assert lucky[0].luck != unlucky[0].luck
    assert coach.game_skill(lucky) == coach.game_skill(unlucky) == round(100 * lucky[0].skill)
    with pytest.raises(ValueError, match="at least one move"):
        coach.game_skill([])
