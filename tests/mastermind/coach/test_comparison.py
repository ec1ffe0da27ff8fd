import pytest
from django.utils import translation
from hypothesis import given, settings

from mastermind import coach
from mastermind.coach import Cause
from mastermind.rules import Format
from mastermind.wording import coach as wording
from tests.mastermind.brute_force import board, fitting, parts, positions

BOARD_GAME = Format(4, 6, 4)


def reasons(fmt, clues):
    review = coach.review_move(fmt, clues, len(clues) - 1)
    return review, coach.why_better(fmt, clues[:-1], review)


@settings(max_examples=60)
@given(positions(most_guesses=700, min_clues=1))
def test_a_better_guess_always_has_a_reason_and_each_reason_is_true(position):
    fmt, clues = position
    review, advantages = reasons(fmt, clues)
    if not review.can_be_bettered:
        return
    codes = fitting(fmt, clues[:-1])
    played, best = review.played.guess, review.best.guess
    assert advantages
    for found in advantages:
        pegs = list(zip(found.colours, found.holes, strict=False))
        tried = {colour for guess, _ in clues for colour in guess}
        is_true = {
            Cause.ONLY_CODE: codes == [best],
            Cause.ANSWER_KNOWN: len(parts(codes, played)) == 1,
            Cause.ABSENT_COLOURS: all(set(found.colours).isdisjoint(code) for code in codes),
            Cause.RULED_OUT_PLACES: all(code[hole] != peg for code in codes for peg, hole in pegs),
            Cause.UNTRIED_COLOURS: set(found.colours) <= set(best) - tried,
            Cause.FEWER_COLOURS: len(set(best)) > len(set(played)),
            Cause.CAN_WIN: best in codes and played not in codes,
            Cause.SETTLES: max(parts(codes, best).values()) == 1,
            Cause.MORE_ANSWERS: len(parts(codes, best)) > len(parts(codes, played)),
            Cause.EVENER: review.best.average_left < review.played.average_left,
        }
        assert is_true[found.cause], found


@pytest.mark.parametrize(
    ("rows", "sentence"),
    [
        (["0000"], "The better guess tests more colours at once than yours."),
        (["4444", "4401 x"], "spent pegs on what the rows had already ruled out: white."),
        (["0123 xo", "0123 xo"], "so it could teach you nothing."),
        (["0123 oo", "0111 o"], "ruled out: red in hole 1 and blue in hole 2."),
    ],
)
def test_a_reason_is_a_sentence(rows, sentence):
    review, advantages = reasons(BOARD_GAME, board(*rows))
    assert sentence in " ".join(wording.advantage(found, review) for found in advantages)


@pytest.mark.parametrize("cause", Cause)
def test_every_cause_has_words_in_both_languages(cause):
    review, _ = reasons(BOARD_GAME, board("0000"))
    english = wording.advantage(coach.Advantage(cause, (1,), (2,)), review)
    with translation.override("fr"):
        assert wording.advantage(coach.Advantage(cause, (1,), (2,)), review) != english
