from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from memori.rules import Mode, Options, Phase, Play, Reason, RefusedError

NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)
LATER = NOON + timedelta(hours=1)
PHRASES = ["Ça va ?", "Bien sûr", "À demain", "Loin du cœur !"]


def new_play(attempts=5, level=1, **options):
    return Play(replace(Options.standard(level), **options), attempts)


def show(play, phrases=PHRASES):
    return play.show(play.turn, Random(0), NOON, phrases)


def answer(play, typed=None, at=LATER):
    return play.answer(play.turn, play.rounds[-1].text if typed is None else typed, at)


def win(play, rounds):
    for _ in range(rounds):
        play = answer(show(play))
    return play


def lose(play):
    return answer(show(play), "Q")


def refusal_of(move, *args, **kwargs):
    with pytest.raises(RefusedError) as refusal:
        move(*args, **kwargs)
    return refusal.value


def test_strings_start_at_three_letters_and_grow_by_one():
    assert [round_.length for round_ in win(new_play(), 4).rounds] == [3, 4, 5, 6]


def test_a_wrong_answer_ends_the_attempt_with_its_longest_right_string():
    play = lose(win(lose(new_play()), 3))
    assert (play.score_of(1), play.score_of(2), play.best) == (0, 5, 5)
    assert (play.attempt, play.phase, play.next_length) == (3, Phase.READY, 3)


def test_forty_right_letters_end_the_attempt():
    play = win(new_play(), 38)
    assert (play.score_of(1), play.attempt) == (40, 2)


def test_the_game_ends_with_its_last_attempt():
    play = lose(lose(new_play(attempts=2)))
    assert play.phase is Phase.OVER
    assert refusal_of(show, play).reason is Reason.OUT_OF_TURN


def test_a_stopped_game_takes_no_answer():
    play = replace(show(new_play()), stopped=True)
    assert refusal_of(answer, play).reason is Reason.OUT_OF_TURN


def test_players_get_different_strings_even_from_the_same_draws():
    play = lose(lose(lose(new_play())))
    assert len({round_.text for round_ in play.rounds}) == 3


def test_answers_ignore_case_and_spaces():
    play = show(new_play())
    assert answer(play, " \u00a0".join(play.rounds[-1].text.lower())).best == 3


@pytest.mark.parametrize("typed", ["", "  ", "\u00a0\t"])
def test_an_empty_answer_is_asked_for_again(typed):
    assert refusal_of(answer, show(new_play()), typed).reason is Reason.EMPTY_ANSWER


@pytest.mark.parametrize(("level", "milliseconds"), [(1, 3000), (2, 1500), (3, 3000), (4, 1500)])
def test_an_answer_waits_for_the_end_of_the_showing(level, milliseconds):
    play, end = show(new_play(level=level)), NOON + timedelta(milliseconds=milliseconds)
    early = refusal_of(answer, play, at=end - timedelta(milliseconds=1))
    assert (early.reason, early.seconds_left) == (Reason.TOO_EARLY, 1)
    assert answer(play, at=end).best == 3


def test_a_self_paced_answer_is_never_early():
    assert answer(show(new_play(beat_ms=None)), at=NOON).best == 3


def test_a_move_for_another_turn_is_refused():
    play = show(new_play())
    assert refusal_of(play.show, 0, Random(), NOON).reason is Reason.OUT_OF_TURN
    assert refusal_of(play.answer, 0, "A", LATER).reason is Reason.OUT_OF_TURN
    assert refusal_of(answer, answer(play)).reason is Reason.OUT_OF_TURN


def test_a_fresh_string_has_the_same_length_and_comes_once_an_attempt():
    play = show(show(win(new_play(), 2)))
    cut, fresh = play.rounds[-2:]
    assert (cut.length, fresh.length) == (5, 5)
    assert cut.text != fresh.text
    assert refusal_of(show, play).reason is Reason.NO_FRESH_STRING
    assert not show(answer(play)).may_take_fresh
    assert show(answer(play, "Q")).may_take_fresh


def test_phrases_grow_until_none_is_longer():
    play = win(new_play(phrase_language="fr"), 3)
    assert [round_.length for round_ in play.rounds] == [4, 7, 11]
    assert (play.score_of(1), play.attempt) == (11, 2)


def test_a_phrase_ignores_case_accents_and_punctuation():
    play = show(new_play(phrase_language="fr"), ["Loin du cœur, l’été !"])
    assert answer(play, "LOIN du coeur lete").rounds[-1].is_right
    assert not answer(play, "loin du cour l’été").rounds[-1].is_right
    assert refusal_of(answer, play, "?!").reason is Reason.EMPTY_ANSWER


def test_a_fresh_phrase_is_another_of_that_length():
    play = show(show(win(new_play(phrase_language="fr"), 1)))
    assert {round_.text for round_ in play.rounds[-2:]} == {"Bien sûr", "À demain"}


def test_a_game_outlives_the_removal_of_its_phrases():
    play = win(new_play(phrase_language="fr"), 2)
    assert refusal_of(show, play, []).reason is Reason.NO_PHRASES
    assert answer(show(play, ["Ça va ?"])).attempt == 2


@pytest.mark.parametrize("beat_ms", [399, 10_001])
def test_no_pace_is_outside_the_limits(beat_ms):
    with pytest.raises(ValueError, match="400 to 10000"):
        Options(1, beat_ms)


def test_practice_may_start_longer_with_digits_and_go_backwards():
    play = show(new_play(first_length=6, digits=True, backwards=True))
    text = "123456"
    assert (play.rounds[-1].length, play.rounds[-1].text.isdigit()) == (6, True)
    play = replace(play, rounds=(replace(play.rounds[-1], text=text),))
    assert (answer(play, text).best, answer(play, "654 321").best) == (0, 6)
    assert (answer(play, text).next_length, answer(play, "654321").next_length) == (6, 7)


@pytest.mark.parametrize(
    "change",
    [{"mode": Mode.PRACTICE}, {"digits": True}, {"backwards": True}, {"first_length": 4}],
)
def test_any_departure_from_the_1989_rules_is_practice(change):
    options = replace(Options.standard(1), **change)
    assert (options.mode, options.is_standard) == (Mode.PRACTICE, False)


def test_a_string_that_never_showed_costs_no_chance_but_cannot_be_farmed():
    def replace_lost(play):
        return play.show(play.turn, Random(0), NOON, was_lost=True)

    assert replace_lost(show(new_play())).may_take_fresh
    play = show(show(new_play()))
    for _ in range(3):
        play = replace_lost(play)
    assert len({round_.text for round_ in play.rounds}) == 5
    assert refusal_of(replace_lost, play).reason is Reason.NO_FRESH_STRING
    assert show(answer(play, "Q")).may_replace_lost


@pytest.mark.parametrize(
    ("phrases", "fresh"),
    [(["Salut", "Bonjour", "Au revoir"], "Bonjour"), (["Salut", "Merci", "Bonjour"], "Merci")],
)
def test_a_fresh_phrase_is_never_the_one_just_seen(phrases, fresh):
    # The first attempt has seen them all.
    play = new_play(phrase_language="fr")
    for phrase in phrases:
        play = answer(show(play, [phrase]), "Q")
    assert show(show(play, ["Salut"]), phrases).rounds[-1].text == fresh
