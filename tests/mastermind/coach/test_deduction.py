from random import Random
from statistics import median

import pytest
from hypothesis import given, settings

from mastermind import coach, solver
from mastermind.coach import DeductionKind
from mastermind.coach.counting import codes_allowed
from mastermind.levels import LEVELS
from mastermind.rules import Format
from tests.mastermind.brute_force import board, every_code, fitting, mark, positions

EASY = LEVELS["easy"]
ROWS_USED = {"row": {1}, "pair": {2}, "suppose": {1, 2, 3, 4}, "search": range(1, 31)}


def notes_of(fmt, codes):
    """The tightest notes that these codes allow."""
    places = tuple(frozenset(hole) for hole in zip(*codes, strict=True))
    counts = [[code.count(colour) for code in codes] for colour in range(fmt.colours)]
    return places, tuple((min(count), max(count)) for count in counts)


def allowed(codes, places, amounts):
    return [
        code
        for code in codes
        if all(colour in hole for colour, hole in zip(code, places, strict=True))
        and all(low <= code.count(colour) <= high for colour, (low, high) in enumerate(amounts))
    ]


def is_true(note, code):
    if note.hole is None:
        return (code.count(note.colour) >= note.nth) == note.holds
    return (code[note.hole] == note.colour) == note.holds


def check_each_reason(step, clues, codes):
    """A sentence may use its own rows, the notes, and what earlier sentences found."""
    reasons = step.reasons
    if step.kind == "suppose":
        supposed, *reasons, clash, _ = reasons
        codes = [code for code in codes if is_true(supposed.found[0], code)]
        reasons.append(clash)
    for reason in reasons:
        used = [clues[reading.row] for reading in reason.readings if reading.row is not None]
        left = [code for code in codes if all(mark(row, code) == clue for row, clue in used)]
        codes = [code for code in codes if all(is_true(note, code) for note in reason.found)]
        assert set(left) <= set(codes) if reason.found else not left


def check_every_step(fmt, clues):
    codes = every_code(fmt)
    notes, steps = notes_of(fmt, codes), coach.deduce(fmt, clues)
    assert coach.blank_notes(fmt) == notes
    for step in steps:
        assert len(set(step.rows)) == len(step.rows) in ROWS_USED[step.kind]
        used = [clues[row] for row in step.rows]
        left = [code for code in codes if all(mark(row, code) == clue for row, clue in used)]
        assert allowed(left, step.places, step.amounts) == left
        assert allowed(left, *step.midway) == left
        midway = allowed(codes, *step.midway)
        assert allowed(midway, step.places, step.amounts) == midway  # By the rules alone.
        for reason in (step.reasons[-1], *step.consequences):
            assert all(is_true(note, code) for note in reason.found for code in left)
        if step.kind != "search":
            check_each_reason(step, clues, codes)
        assert (step.places, step.amounts) != notes
        assert all(now <= before for now, before in zip(step.places, notes[0], strict=True))
        notes = step.places, step.amounts
        codes = allowed(codes, *notes)
    assert notes == notes_of(fmt, fitting(fmt, clues))
    return steps


@pytest.mark.slow
@settings(max_examples=120)
@given(positions(max_clues=5))
def test_each_step_follows_from_the_notes_and_its_rows_until_nothing_more_is_certain(position):
    check_every_step(*position)


def test_steps_of_every_kind_hold():
    formats = [Format(4, 6, 1, rows=5), Format(4, 6, 2, rows=5), Format(5, 5, 3, rows=6)]
    boards = [
        (fmt, solver.deal_last_chance(fmt, Random(n))[1]) for fmt in formats for n in range(8)
    ]
    boards.append((Format(4, 5, 2), board("0302 o", "3011 xx")))
    assert {step.kind for each in boards for step in check_every_step(*each)} == set(DeductionKind)


@pytest.mark.parametrize("level", LEVELS)
def test_a_last_chance_board_is_solved_in_a_few_steps_and_no_search(level):
    fmt, lengths = LEVELS[level], []
    for seed in range(5):
        secret, clues = solver.deal_last_chance(fmt, Random(seed))
        steps = coach.deduce(fmt, clues)
        assert steps[-1].places == tuple({colour} for colour in secret)
        assert coach.hardest(steps) != "search"
        lengths.append(len(steps))
    assert median(lengths) <= 12


def test_two_rows_are_compared_only_when_one_is_not_enough():
    (step,) = coach.deduce(EASY, board("4444"))
    assert (step.kind, step.rows, step.amounts[4]) == ("row", (0,), (0, 0))
    steps = coach.deduce(Format(3, 8, 1), board("012 xx", "013 x"))
    assert (steps[0].kind, sorted(steps[0].rows)) == ("pair", [0, 1])


def test_a_deduction_goes_on_from_notes_already_known():
    clues = board("4444", "2222")
    first, second = coach.deduce(EASY, clues)
    assert coach.next_step(EASY, clues) == first
    assert coach.next_step(EASY, clues, (first.places, first.amounts)) == second
    assert coach.next_step(EASY, clues, (second.places, second.amounts)) is None


@pytest.mark.parametrize(
    ("clues", "cause"),
    [(board("0123 xxxo"), "No code fits"), ([((0, 1), (0, 0))], "needs 4 pegs")],
)
def test_clues_that_cannot_be_read_are_refused(clues, cause):
    with pytest.raises(ValueError, match=cause):
        coach.deduce(EASY, clues)


@settings(max_examples=40)
@given(positions(min_clues=1))
def test_the_codes_that_notes_allow_are_counted_exactly(position):
    notes = coach.certain_notes(*position)
    assert codes_allowed(*notes) == len(allowed(every_code(position[0]), *notes))


@pytest.mark.parametrize("seed", range(6))
def test_a_first_hint_is_the_row_that_tells_most(seed):
    _, clues = solver.deal_last_chance(EASY, Random(seed))

    def codes_left(step):
        return len(allowed(every_code(EASY), step.places, step.amounts))

    alone = filter(None, (coach.next_step(EASY, [clue]) for clue in clues))
    hint = coach.next_step(EASY, clues)
    assert hint.kind == "row"
    assert codes_left(hint) == min(codes_left(step) for step in alone if step.kind == "row")
