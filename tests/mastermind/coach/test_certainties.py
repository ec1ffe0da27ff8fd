import json
from dataclasses import asdict
from random import Random

import pytest
from hypothesis import given, settings

from mastermind import coach, solver
from mastermind.coach import Fact, FactKind
from mastermind.coach.certainties import CODES_LISTED
from mastermind.levels import LEVELS
from mastermind.rules import Format
from tests.mastermind.brute_force import board, fitting, holds, positions

EASY, BOARD_GAME = LEVELS["easy"], Format(4, 6, 4)


@given(positions(min_clues=1))
def test_every_fact_holds_for_every_code_that_fits(position):
    codes, firm = fitting(*position), coach.certain_facts(*position)
    for fact in firm + coach.certain_facts(*position, known=firm):
        assert all(holds(fact, code) for code in codes), fact


@given(positions(min_clues=1))
def test_no_placed_peg_or_absent_colour_is_missed(position):
    fmt, codes = position[0], fitting(*position)
    wanted = [Fact(FactKind.AT, colour, place) for place, colour in enumerate(codes[0])]
    if len(codes) > 1:
        wanted += [Fact(FactKind.ABSENT, colour) for colour in range(fmt.colours)]
    wanted = [fact for fact in wanted if all(holds(fact, code) for code in codes)]
    assert list(coach.certain_facts(*position)[: len(wanted)]) == wanted


def test_facts_come_most_useful_first():
    clues = board("5555", "0000 xx", "5551 x")
    assert coach.certain_facts(BOARD_GAME, clues) == (
        Fact(FactKind.AT, 1, position=3),
        Fact(FactKind.ABSENT, 5),
        Fact(FactKind.EXACTLY, 0, times=2),
    )


def test_a_colour_can_be_present_in_a_number_not_yet_known():
    facts = coach.certain_facts(BOARD_GAME, board("0001 xxo"))
    assert facts == (Fact(FactKind.PRESENT, 0, times=2),)


def test_where_a_colour_is_not_comes_only_when_nothing_else_does():
    assert coach.certain_facts(EASY, board("0123 oo"), [Fact(FactKind.PRESENT, 4, times=1)]) == (
        Fact(FactKind.PRESENT, 5, times=1),
    )
    assert coach.certain_facts(EASY, board("0123 ooo")) == tuple(
        Fact(FactKind.NOT_AT, colour, position=colour) for colour in range(4)
    )


@pytest.mark.parametrize("fmt", [EASY, Format(4, 4, 1), Format(8, 4, 2), Format(7, 4, 2)], ids=str)
def test_what_the_format_itself_says_is_no_hint(fmt):
    assert coach.certain_facts(fmt, []) == ()


def test_facts_stored_as_json_are_not_given_again():
    clues = board("5555", "0000 xx")
    first, *rest = coach.certain_facts(BOARD_GAME, clues)
    known = {Fact(**json.loads(json.dumps(asdict(first))))}
    assert list(coach.certain_facts(BOARD_GAME, clues, known)) == rest != []


@settings(max_examples=50)
@given(positions(max_clues=6))
def test_the_rows_shown_are_enough_and_each_is_needed(position):
    fmt, clues = position
    solution, codes = coach.worked_solution(fmt, clues), fitting(fmt, clues)
    shown = [clues[step.row] for step in solution.steps]
    assert fitting(fmt, shown) == codes
    for index in range(len(shown)):
        assert len(fitting(fmt, shown[:index] + shown[index + 1 :])) > len(codes)
    assert solution.codes_left == len(codes)
    assert len(set(solution.codes) & set(codes)) == min(len(codes), CODES_LISTED)


@settings(max_examples=50)
@given(positions(min_clues=2, max_clues=6))
def test_each_step_counts_truly_and_tells_nothing_twice(position):
    fmt, clues = position
    read, told = [], []
    for step in coach.worked_solution(fmt, clues).steps:
        read.append(clues[step.row])
        codes = fitting(fmt, read)
        assert step.codes_left == len(codes)
        assert all(holds(fact, code) for fact in step.facts for code in codes)
        told += step.facts
    assert len(told) == len(set(told))


def test_the_row_that_settles_most_comes_first():
    solution = coach.worked_solution(LEVELS["easy"], board("0145 xx", "0145 xx", "1032 oooo"))
    assert [(step.row, step.codes_left) for step in solution.steps] == [(2, 9), (0, 1)]
    assert solution.codes == ((0, 1, 2, 3),)


def test_an_extreme_board_comes_down_to_a_few_rows_that_place_every_peg():
    fmt = LEVELS["extreme"]
    secret, clues = solver.deal_last_chance(fmt, Random(1))
    solution = coach.worked_solution(fmt, clues)
    placed = [fact for step in solution.steps for fact in step.facts if fact.kind == FactKind.AT]
    assert sorted((fact.position, fact.colour) for fact in placed) == list(enumerate(secret))
    assert len(solution.steps) <= 7
