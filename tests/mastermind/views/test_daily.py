from datetime import date, timedelta
from functools import partial
from random import Random

import pytest
from django.urls import reverse

from mastermind import daily
from mastermind.models import DailyCode, Game
from tests.mastermind.games import play
from tests.support import client_for, in_parallel

TODAY = date(2027, 3, 10)


def take(client):
    return client.post(reverse("mastermind:daily")).url


def test_everybody_gets_the_same_code_and_one_try(user_client, stranger_client):
    first = take(user_client)
    mine = Game.objects.get()
    mine.give_up()
    assert take(user_client) == first
    assert take(stranger_client) != first
    assert [game.secret for game in Game.objects.all()] == [mine.secret] * 2
    assert (mine.level, mine.format) == ("intermediate", daily.FORMAT)


def test_the_code_is_drawn_and_not_derived_from_the_date(db):
    first = DailyCode.for_today(Random(1)).secret
    assert DailyCode.for_today(Random(2)).secret == first
    DailyCode.objects.all().delete()
    assert DailyCode.for_today(Random(2)).secret != first


def test_the_day_turns_at_the_site_s_midnight(user, time_machine):
    time_machine.move_to("2027-01-01 22:59Z")
    assert str(Game.objects.start_daily(user)) == "Daily challenge #731"
    time_machine.move_to("2027-01-01 23:01Z")
    assert str(Game.objects.start_daily(user)) == "Daily challenge #732"


def test_parallel_starts_make_one_code_and_one_game_each(transactional_db, user, stranger):
    pages = in_parallel([partial(take, client_for(player)) for player in [user, stranger] * 4])
    assert (len(set(pages)), Game.objects.count()) == (2, 2)
    assert {game.secret for game in Game.objects.all()} == {DailyCode.objects.get().secret}


@pytest.mark.parametrize(
    ("days", "current", "longest"),
    [("", 0, 0), ("WWW", 3, 3), ("WW-", 2, 2), ("WW--", 0, 2), ("WWL", 0, 2), ("WWW-WLWW", 2, 3)],
)
def test_streaks(days, current, longest):
    """Days run up to today: Won, Lost, or not finished."""
    won_on = {TODAY - timedelta(n): day == "W" for n, day in enumerate(days[::-1]) if day != "-"}
    assert daily.streaks(won_on, TODAY) == daily.Streaks(current, longest)


def test_the_result_shows_the_streak_and_shares_only_clues(user, time_machine):
    for day in (TODAY - timedelta(1), TODAY):
        time_machine.move_to(f"{day} 12:00Z", tick=False)
        DailyCode.objects.create(day=day, secret="36051")
        game = play(Game.objects.start_daily(user), "31204", "36051")
    page = client_for(user).get(game.get_absolute_url())
    assert page.context["streaks"].current == 2
    assert page.context["shared"].splitlines() == [
        "Mastermind · Daily challenge #799",
        "2/10 · 0:00",
        "● ○ ○ · ·",
        "● ● ● ● ●",
    ]
