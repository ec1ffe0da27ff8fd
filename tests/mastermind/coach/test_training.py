from random import Random
from statistics import mean

import pytest

from mastermind import coach, training
from mastermind.coach import DeductionKind
from mastermind.rules import Format
from mastermind.training import Attempt, Progress
from mastermind.wording.lessons import BLUE, GREEN, LESSONS, RED, WHITE, YELLOW
from tests.mastermind.brute_force import board, every_code, fitting, mark

ROW, PAIR, SUPPOSE = coach.TECHNIQUES


@pytest.mark.parametrize("kind", ["row", "pair", "suppose"])
@pytest.mark.parametrize("fmt", [Format(3, 5, 1, 5), Format(4, 6, 4), Format(5, 8, 1)], ids=str)
def test_a_board_has_one_code_and_its_hardest_step_is_of_the_kind_asked(fmt, kind):
    for seed in range(3):
        secret, clues = coach.deal_training(fmt, kind, Random(seed))
        assert fitting(fmt, clues) == [secret]
        assert coach.hardest(coach.deduce(fmt, clues)) == kind
        assert len(clues) < fmt.rows
        assert secret not in [guess for guess, _ in clues]


@pytest.mark.parametrize(
    ("fmt", "kind", "cause"),
    [(Format(4, 6, 1), "search", "row, pair or suppose"), (Format(1, 2, 1), "pair", "No board")],
)
def test_a_board_that_cannot_be_dealt_says_why(fmt, kind, cause):
    with pytest.raises(ValueError, match=cause):
        coach.deal_training(fmt, kind, Random(1))


def test_the_missed_step_is_the_first_that_rules_the_guess_out():
    fmt = Format(3, 5, 1)
    steps = coach.deduce(fmt, board("134 xoo", "423 xo", "231 oo"))
    assert [step.kind for step in steps] == [ROW, ROW, SUPPOSE]
    missed = [coach.missed_step(steps, guess) for guess in [(0, 1, 3), (1, 3, 4), (3, 1, 4), None]]
    assert missed == [0, 1, 2, 2]
    with pytest.raises(ValueError, match="needs 3 pegs, not 2"):
        coach.missed_step(steps, (0, 1))
    with pytest.raises(ValueError, match="no step"):
        coach.missed_step([], None)


def attempts(*outcomes, technique=ROW, difficulty=500):
    """Each outcome is W for a win, L for a loss, or H for a win with a hint."""
    return [
        Attempt(number, technique, difficulty, outcome != "L", outcome == "H")
        for number, outcome in enumerate(outcomes)
    ]


def test_a_rating_moves_with_each_unaided_board():
    progress = Progress(attempts(*"WHL"))
    assert progress.ratings == [500, 550, 493]
    assert [progress.ratings_around(game) for game in range(3)] == [(500, 550), None, (550, 493)]
    assert progress.success(ROW) == (1, 2)


def test_a_hard_board_gains_more_and_costs_less():
    def after(outcome, difficulty):
        return Progress(attempts(outcome, difficulty=difficulty)).rating

    assert after("W", 900) > after("W", 400) > 500 > after("L", 3000) > after("L", 400)


def test_a_missed_technique_comes_back_next():
    strong = attempts(*"WWWWWW", difficulty=1500) + attempts("W", technique=SUPPOSE)

    def next_ones(last, missed=None):
        progress = Progress(strong + attempts(last, technique=PAIR))
        return [progress.next_technique(missed, Random(seed)) for seed in range(40)]

    assert next_ones("W").count(SUPPOSE) > 20
    assert set(next_ones("L")) == set(next_ones("H")) == {PAIR}
    assert set(next_ones("L", missed=ROW)) == {ROW}


def test_a_beginner_gets_only_single_rows():
    progress = Progress(attempts("W"))
    assert {progress.next_technique(None, Random(seed)) for seed in range(20)} == {ROW}


def test_boards_grow_harder_with_the_rating_up_to_several_suppositions():
    rng = Random(1)
    ladder = [(400, ROW), (800, PAIR), (1100, SUPPOSE), (1800, SUPPOSE)]
    dealt = [[training.deal_for(*rung, rng) for _ in range(2)] for rung in ladder]
    means = [mean(difficulty for _, difficulty in boards) for boards in dealt]
    assert means == pytest.approx([rating for rating, _ in ladder], abs=250)
    assert means == sorted(means)
    for deal, _ in dealt[-1]:
        kinds = [step.kind for step in coach.deduce(deal.format, deal.clues())]
        assert kinds.count(SUPPOSE) >= 3


@pytest.mark.parametrize("kind", coach.TECHNIQUES)
def test_a_lesson_s_board_is_small_has_one_code_and_needs_its_technique(kind):
    lesson = LESSONS[kind]
    assert len(lesson.rows) in (2, 3)
    assert fitting(lesson.format, lesson.clues) == [lesson.code]
    assert coach.hardest(coach.deduce(lesson.format, lesson.clues)) == kind


def is_in(colour, code):
    return colour in code


def is_out(colour, code):
    return colour not in code


def goes_in(hole):
    return lambda colour, code: code[hole - 1] == colour


@pytest.mark.parametrize(
    ("kind", "step", "rows_read", "claim", "answer"),
    [
        (ROW, 1, 1, is_in, GREEN),
        (ROW, 2, 2, is_out, YELLOW),
        (ROW, 3, 2, goes_in(2), RED),
        (ROW, 4, 2, goes_in(3), BLUE),
        (PAIR, 1, 2, is_in, YELLOW),
        (PAIR, 2, 2, is_out, GREEN),
        (PAIR, 3, 3, goes_in(1), WHITE),
        (PAIR, 4, 3, goes_in(2), BLUE),
        (SUPPOSE, 2, 2, goes_in(2), GREEN),
        (SUPPOSE, 3, 2, goes_in(1), WHITE),
    ],
)
def test_a_question_has_one_right_answer(kind, step, rows_read, claim, answer):
    lesson = LESSONS[kind]
    codes = fitting(lesson.format, lesson.clues[:rows_read])
    colours = range(lesson.format.colours)
    right = [colour for colour in colours if all(claim(colour, code) for code in codes)]
    assert right == [answer] == [lesson.questions[step - 1].answer]


def test_the_lesson_s_supposition_leaves_only_blue_to_be_right():
    lesson = LESSONS[DeductionKind.SUPPOSE]
    supposed = [code for code in every_code(lesson.format) if code[0] == RED]
    row = lesson.rows[1]
    right = {row[hole] for code in supposed for hole in range(3) if code[hole] == row[hole]}
    assert right == {lesson.questions[0].answer}
    assert mark(row, lesson.code) == (2, 0)
