from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from mastermind.models import Game
from mastermind.records import Summary
from tests.mastermind.games import fresh, make_game


def timed(game, seconds, **changes):
    Game.objects.filter(pk=game.pk).update(elapsed=timedelta(seconds=seconds), **changes)
    return fresh(game)


def win(player, guesses, seconds, **changes):
    return timed(make_game(player, *["0123"] * (guesses - 1), "0315"), seconds, **changes)


def test_statistics_by_mode_and_level(user, stranger, user_client):
    for guesses, seconds in [(2, 30), (4, 90), (4, 50), (4, 70)]:
        win(user, guesses, seconds)
    win(user, 1, 1, assisted=True)
    win(stranger, 1, 2)
    make_game(user).give_up()
    make_game(user, "0123")
    make_game(user, level="hard").give_up()
    easy, hard = user_client.get(reverse("mastermind:statistics")).context["groups"]
    best, median = timedelta(seconds=30), timedelta(seconds=60)
    assert easy["formats"][0].record.summary == Summary(
        6, 5, 1, {1: 1, 2: 1, 3: 0, 4: 3}, best, median
    )
    assert (hard["level"], hard["formats"][0].record.summary) == (
        "hard",
        Summary(1, 0, 0, {}, None, None),
    )


def test_only_the_fastest_unaided_win_of_a_format_holds_the_record(user):
    slow, fast, aided = win(user, 1, 50), win(user, 3, 20), win(user, 1, 5, assisted=True)
    timed(make_game(user, "36051", level="intermediate"), 1)
    assert [game.holds_record() for game in (slow, fast, aided)] == [False, True, False]


def test_a_record_is_among_the_player_s_own_games(user, stranger):
    win(stranger, 1, 5), win(stranger, 1, 500)
    first = win(user, 1, 50)
    assert not first.holds_record()  # The stranger's slower win does not make it one of several.
    assert win(user, 1, 20).holds_record()  # Nor does their faster one take the record away.


def test_the_history_lists_one_s_own_games_and_can_keep_to_open_ones(user, stranger, user_client):
    won, live = make_game(user, "0315"), make_game(user)
    make_game(stranger)
    history = reverse("mastermind:history")
    assert list(user_client.get(history, {"page": "x"}).context["page"]) == [live, won]
    assert list(user_client.get(history, {"status": "playing"}).context["page"]) == [live]


@pytest.mark.parametrize("page", ["index", "history", "statistics"])
def test_queries_do_not_grow_with_the_games(user, user_client, page):
    def queries_after(games):
        for _ in range(games):
            make_game(user, "0315"), make_game(user)
        with CaptureQueriesContext(connection) as queries:
            user_client.get(reverse(f"mastermind:{page}"))
        return len(queries)

    assert queries_after(4) == queries_after(8)


def test_custom_formats_have_a_best_time_each_and_are_named(user, user_client):
    custom = {"level": "custom", "secret": "0315"}
    timed(make_game(user, "0315", **custom), 30)
    timed(make_game(user, "0315", **custom, colours=8), 80)
    page = user_client.get(reverse("mastermind:statistics"))
    (group,) = page.context["groups"]
    bests = {
        one.record.format.colours: one.record.summary.best_time.seconds for one in group["formats"]
    }
    assert (group["played"], bests) == (2, {6: 30, 8: 80})
    for text in (page.text, user_client.get(reverse("mastermind:history")).text):
        assert "4 pegs · 8 colours · no repeats · 10 rows" in text


def test_the_skill_trend_is_of_one_format_s_unaided_games_in_order(user, stranger, user_client):
    for skill in (40, 75, 0, 60):
        win(user, 2, 30, skill=skill)
    win(user, 2, 30, skill=100, assisted=True)
    win(stranger, 2, 30, skill=99)
    timed(make_game(user, "36051", level="intermediate"), 1, skill=10)
    page = user_client.get(reverse("mastermind:statistics"))
    easy, intermediate = (group["formats"][0] for group in page.context["groups"])
    assert [point.value for point in easy.trend.points] == [40, 75, 0, 60]
    assert (intermediate.trend, intermediate.record.mean_skill) == (None, 10)
    assert "Skill, game after game" in page.text
