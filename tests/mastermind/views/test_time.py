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
