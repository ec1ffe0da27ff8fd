from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memori.rules import ClassPlay, ListPlay, Mode, Options, Phase, Reason, SpanTest
from memori.rules.variants import choose_class_strings
from tests.memori.rules.test_play import NOON, answer, refusal_of, show

LIST = Options(1, None, phrase_language="fr", mode=Mode.LIST)
LINES = ["forêt", "où", "hiver", "été"]


def take_span_test(outcomes):
    play = SpanTest(Options(1, None, mode=Mode.SPAN), 1)
    for outcome in outcomes:
        play = answer(show(play), None if outcome == "+" else "0")
    return play


@pytest.mark.parametrize(
    ("outcomes", "lengths", "span"),
    [
        ("+" * 14, list(range(3, 17)), 16.5),
        ("-" * 14, [3, 3] + [2] * 12, 1.5),
        ("+++--+-+--+---", [3, 4, 5, 6, 6, 5, 6, 6, 7, 7, 6, 7, 7, 6], 2.5 + 3 + 2 / 6),
        ("----++-+-+----", [3, 3, 2, 2, 2, 3, 4, 4, 5, 5, 6, 6, 5, 5], 1.5 + 2 / 3 + 1 / 2 + 1 / 4),
    ],
)
def test_a_span_test_follows_its_staircase_and_its_formula(outcomes, lengths, span):
    play = take_span_test(outcomes)
    assert [round_.length for round_ in play.rounds] == lengths
    assert (play.phase, play.span) == (Phase.OVER, pytest.approx(span))


@given(st.text("+-", min_size=14, max_size=14))
def test_a_span_lies_among_the_lengths_shown(outcomes):
    play = take_span_test(outcomes)
    assert 1.5 <= min(play.outcomes) - 0.5 <= play.span <= max(play.outcomes) + 0.5


def test_a_span_test_has_no_result_before_its_end_and_a_fresh_string_is_not_counted():
    play = show(show(take_span_test("+" * 13)))
    assert play.span is None
    assert answer(play).span == 16.5


def test_a_list_is_played_whole_and_shortest_first():
    play = ListPlay(LIST, 1)
    while play.phase is not Phase.OVER:
        play = answer(show(play, LINES))
    assert [round_.length for round_ in play.rounds] == [2, 3, 5, 5]
    assert ({round_.text for round_ in play.rounds}, play.best) == (set(LINES), 15)


def test_a_line_that_was_cut_comes_back_later():
    play = show(answer(show(show(ListPlay(LIST, 1), LINES), LINES)), LINES)
    assert [round_.text for round_ in play.rounds] == ["où", "été", "où"]


@pytest.mark.parametrize(
    ("accents", "typed", "is_right"),
    [
        (False, "l'ete", True),
        (True, "l'ete", False),
        (True, "L ÉTÉ", True),
        (True, "le\u0301te\u0301", True),
        (True, "lèté", False),
    ],
)
def test_accents_count_only_when_asked(accents, typed, is_right):
    play = show(ListPlay(replace(LIST, accents_count=accents), 1), ["L’été"])
    assert answer(play, typed).rounds[-1].is_right is is_right


def pupil(*strings, **changes):
    return ClassPlay(Options(1, None), 3, strings=strings, is_open=True, **changes)


def test_a_pupil_plays_on_after_a_slip_and_each_right_answer_earns_its_length():
    rounds = ()
    for count, typed in enumerate(["kom", "x", "komur"], 1):
        play = answer(show(pupil(*["KOM", "KOMU", "KOMUR"][:count], rounds=rounds)), typed)
        rounds = play.rounds
        assert play.phase is Phase.WAITING
    assert (play.best, play.known_score, replace(play, is_open=False).known_score) == (8, 3, 8)


def test_a_round_takes_one_answer_and_none_once_closed():
    play = show(pupil("KOM"))
    assert refusal_of(show, answer(play)).reason is Reason.OUT_OF_TURN
    for later in (replace(play, is_open=False), replace(play, strings=("KOM", "KOMU"))):
        assert refusal_of(answer, later).reason is Reason.ROUND_CLOSED


def test_a_class_s_string_is_shown_again_once_a_game():
    play = show(pupil("KOM"))
    assert refusal_of(show, play).reason is Reason.NO_SECOND_LOOK
    play = answer(play.show(play.turn, Random(), NOON, was_cut=True))
    assert [round_.text for round_ in play.rounds] == ["KOM", "KOM"]
    play = show(pupil("KOM", "KOMU", rounds=play.rounds))
    assert refusal_of(show, play).reason is Reason.NO_FRESH_STRING
    assert play.show(play.turn, Random(), NOON, was_lost=True).rounds[-1].text == "KOMU"


def test_a_class_gets_each_length_once_or_every_line_of_a_list():
    def draw(options, first, last):
        return choose_class_strings(options, range(first, last + 1), LINES, Random(1))

    assert list(map(len, draw(Options.standard(3), 4, 7))) == [4, 5, 6, 7]
    assert "".join(draw(Options(1, None, digits=True), 2, 9)).isdigit()
    assert draw(LIST, 3, 40) == ["été", "forêt", "hiver"]
    assert list(map(len, draw(replace(LIST, mode=Mode.PHRASES), 2, 9))) == [2, 3, 5]
    assert refusal_of(draw, LIST, 6, 9).reason is Reason.NONE_OF_THAT_LENGTH
