import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from tracemalloc import get_traced_memory, start, stop

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mastermind import solver
from mastermind.levels import LEVELS
from mastermind.rules import Format
from mastermind.solver import candidates
from mastermind.solver.candidates import Candidates
from mastermind.solver.scoring import Scorer
from mastermind.solver.tables import tables_for
from tests.mastermind.brute_force import board, fitting, formats, guesses, mark, parts, positions

CASES = json.loads((Path(__file__).parent / "partitions.json").read_text())
BOARD_GAME = Format(4, 6, 4)
# Together, their tables overflow the cache.
LARGE = [Format(8, 10, 3), Format(8, 10, 2), Format(8, 9, 3), Format(8, 10, 4), Format(8, 9, 4)]


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_recorded_counts_and_partitions(case):
    fmt = Format(**case["format"])
    found = solver.partition(fmt, case["clues"], case["guess"])
    assert solver.count(fmt, case["clues"]) == case["count"]
    assert {f"{a.exact},{a.misplaced}": size for a, size in found.items()} == case["partition"]


@given(positions(8_000), st.data())
def test_counts_and_partitions_agree_with_brute_force(position, data):
    fmt, clues = position
    codes, guess = fitting(fmt, clues), data.draw(guesses(fmt))
    assert solver.count(fmt, clues) == len(codes)
    assert solver.partition(fmt, clues, guess) == parts(codes, guess)


@given(formats(), st.data())
def test_made_up_answers_agree_with_brute_force(fmt, data):
    marks = st.integers(0, fmt.pegs)
    clues = data.draw(st.lists(st.tuples(guesses(fmt), st.tuples(marks, marks)), max_size=2))
    assert solver.count(fmt, clues) == len(fitting(fmt, clues))


@given(positions(), st.integers(1, 2_000))
def test_a_sample_holds_distinct_fitting_codes(position, limit):
    codes = set(fitting(*position))
    sample = Candidates(*position).sample(limit, np.random.default_rng(0)).tolist()
    assert len(set(map(tuple, sample)) & codes) == len(sample) == min(limit, len(codes))


@pytest.mark.parametrize("load", [1, 7, 100])
def test_the_size_of_blocks_changes_nothing(monkeypatch, load):
    monkeypatch.setattr(candidates, "BLOCK_ITEMS", load)
    fmt, clues, guess = Format(6, 4, 3), board("001123 xxoo"), (3, 3, 2, 1, 0, 0)
    codes = fitting(fmt, clues)
    sample = Candidates(fmt, clues).sample(fmt.size, np.random.default_rng(0))
    assert sorted(map(tuple, sample.tolist())) == codes
    assert solver.partition(fmt, clues, guess) == parts(codes, guess)


@given(formats(10**12), st.data())
def test_bulk_scoring_agrees_with_crossing_pegs_off(fmt, data):
    rng = Random(data.draw(st.integers()))
    codes = [fmt.draw(rng) for _ in range(data.draw(st.sampled_from([1, 63, 64, 65, 130])))]
    guess = data.draw(guesses(fmt))
    scorer, rows = Scorer(np.array(codes, np.uint8), fmt.colours), np.array([guess], np.uint8)
    answers = [(exact, n - exact) for n in range(fmt.pegs + 1) for exact in range(n + 1)]
    assert [answers[n] for n in scorer.answers(rows)[0]] == [mark(guess, code) for code in codes]
    expected = parts(codes, guess)
    assert scorer.partitions(rows)[:, 0].tolist() == [expected[answer] for answer in answers]


@pytest.mark.parametrize("answer", [(3, 1), (5, 0), (2, 3), (256, 0), (0, 10**30)])
def test_no_code_gives_an_impossible_answer(answer):
    clues = [((0, 1, 2, 3), answer)]
    assert solver.count(BOARD_GAME, clues) == 0
    assert solver.partition(BOARD_GAME, clues, (0, 0, 0, 0)) == {}


@pytest.mark.parametrize("ask", [solver.count, solver.suggest])
@pytest.mark.parametrize(
    ("clue", "cause"),
    [
        (((0, 1, 2), (1, 0)), "needs 4 pegs"),
        (((0, 1, 2, 6), (1, 0)), "not 6"),
        (((0, 1, 2, 3), (-1, 2)), "not -1 and 2"),
        (((0, 1, 2, 3), ("1", 2)), "whole numbers"),
        (((0, 1, 2, 3), 1), "A clue is"),
        ((0, 1, 2, 3), "A clue is"),
    ],
)
def test_a_bad_clue_names_its_fault(ask, clue, cause):
    with pytest.raises(ValueError, match=cause):
        ask(BOARD_GAME, [clue])


def test_partition_checks_its_guess():
    with pytest.raises(ValueError, match="not 9"):
        solver.partition(BOARD_GAME, [], (9, 9, 9, 9))


@pytest.mark.parametrize(
    ("fmt", "cause"),
    [
        (Format(13, 2, 13), "12 pegs, not 13"),
        (Format(2, 21, 1), "20 colours, not 21"),
        (Format(9, 10, 9), "100,000,000 codes, not 1,000,000,000"),
    ],
)
def test_a_format_past_the_limits_is_refused(fmt, cause):
    with pytest.raises(ValueError, match=cause):
        solver.count(fmt, [])


def test_the_largest_playable_format_takes_little_memory():
    fmt = Format(8, 10, 3)
    start()
    try:
        found = solver.partition(fmt, [], (0, 0, 1, 1, 2, 2, 3, 3))
        _, peak = get_traced_memory()
    finally:
        stop()
    assert sum(found.values()) == fmt.size
    assert peak < 15_000_000


def test_tables_not_used_lately_are_dropped():
    easy, extreme = tables_for(LEVELS["easy"]), tables_for(LEVELS["extreme"])
    for large in LARGE:
        tables_for(large)
        assert tables_for(LEVELS["easy"]) is easy
    assert tables_for(LEVELS["extreme"]) is not extreme


def test_tables_larger_than_the_cache_are_built_once():
    assert tables_for(Format(6, 20, 6)) is tables_for(Format(6, 20, 6))


def test_threads_count_alike_while_tables_come_and_go():
    cases = [(Format(**case["format"]), case["clues"], case["count"]) for case in CASES]
    cases += [(large, [], large.size) for large in LARGE]
    Random(1).shuffle(cases)
    with ThreadPoolExecutor(4) as pool:
        counts = pool.map(lambda case: solver.count(*case[:2]), cases)
    assert list(counts) == [count for *_, count in cases]
