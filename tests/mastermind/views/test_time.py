from datetime import timedelta

import pytest

from tests.mastermind.games import fresh, make_game, send, url

NIGHT = timedelta(hours=10)


@pytest.mark.parametrize(
    ("gap", "thinking_ms", "seconds"),
    [
        (timedelta(seconds=30), 28_500, 28.5),
        (timedelta(minutes=40), 2_400_000, 2400),
        (NIGHT, 12_000, 12),
        (NIGHT, "", 300),
        (timedelta(seconds=30), "", 30),
        (timedelta(seconds=30), 10**40, 30),
        (timedelta(seconds=30), -5, 30),
        (timedelta(seconds=30), "NaN", 30),
        (timedelta(seconds=30), 0, 30),
        (timedelta(seconds=-30), 1000, 0),
    ],
)
def test_only_time_at_the_board_counts(user, user_client, time_machine, gap, thinking_ms, seconds):
    time_machine.move_to("2027-01-01 09:00Z", tick=False)
    game = make_game(user)
    time_machine.shift(gap)
    send(user_client, game, "0123", thinking_ms=thinking_ms)
    assert (fresh(game).turn, fresh(game).elapsed.total_seconds()) == (1, seconds)


def test_moves_and_giving_up_add_up_to_the_time_shown(user, user_client, time_machine):
    time_machine.move_to("2027-01-01 09:00Z", tick=False)
    game = make_game(user)
    time_machine.shift(60)
    send(user_client, game, "0123", thinking_ms=60_000)
    time_machine.shift(NIGHT)
    result = user_client.post(url("give_up", game), {"thinking_ms": 24_000}, follow=True)
    assert '<dd id="time">1:24</dd>' in result.text


@pytest.mark.parametrize(
    ("reports", "seconds"),
    [
        ([("phone", 21_000)], 23),
        ([("phone", 10_000), ("phone", 21_000), ("phone", 21_000), ("phone", 10_000)], 23),
        ([("phone", 21_000), ("tablet", 5000), ("desktop", 1000)], 28),
        ([("phone", 10**40)], 100),
        ([("phone", "x"), ("\0", 5000)], 2),
    ],
)
def test_every_browser_s_time_counts_once(user, user_client, time_machine, reports, seconds):
    time_machine.move_to("2027-01-01 09:00Z", tick=False)
    game = make_game(user)
    time_machine.shift(100)
    for stopwatch, thinking_ms in reports:
        reading = {"turn": 0, "stopwatch": stopwatch, "thinking_ms": thinking_ms}
        assert user_client.post(url("clock", game), reading).status_code == 204
    send(user_client, game, "0123", thinking_ms=2000, stopwatch="desktop")
    assert (fresh(game).elapsed.total_seconds(), fresh(game).stopwatches) == (seconds, {})


def test_a_late_report_does_not_count_for_the_next_turn(user, user_client):
    game = make_game(user, "0123")
    user_client.post(url("clock", game), {"turn": 0, "stopwatch": "phone", "thinking_ms": 5000})
    assert fresh(game).stopwatches == {}


def test_only_a_few_stopwatches_are_kept(user):
    game = make_game(user)
    for number in range(20):
        game.note_thinking(f"browser-{number}", 1)
    assert len(fresh(game).stopwatches) == 8
