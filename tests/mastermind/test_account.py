import json
from datetime import timedelta
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from config.kit.models import User
from mastermind import account
from mastermind.board import Deal
from mastermind.levels import LEVELS
from mastermind.models import Challenge, Game, Preferences
from tests.mastermind.games import make_game, play, start_daily, wrong_guess
from tests.support import client_for


def test_games_and_settings_follow_a_guest(guest, user):
    games = {make_game(guest, "0123"), start_daily(guest)}
    Preferences.remember(guest, palette="soft")
    account.adopt(guest, user)
    guest.delete()
    assert set(Game.objects.filter(player=user)) == games
    assert Preferences.of(user).palette == "soft"


def test_the_account_keeps_its_own_settings(guest, user):
    Preferences.remember(guest, palette="soft")
    Preferences.remember(user, palette="deep")
    account.adopt(guest, user)
    assert Preferences.of(user).palette == "deep"


@pytest.mark.parametrize("shared", ["daily", "challenge"])
@pytest.mark.parametrize(
    ("guessers", "counts"),
    [
        (["guest"], "guest"),
        (["guest", "user"], "guest"),
        (["user", "guest"], "user"),
        (["user"], "user"),
        ([], "user"),
    ],
)
def test_both_tries_are_kept_and_the_first_to_have_a_guess_counts(
    guest, user, stranger, shared, guessers, counts
):
    challenge = Challenge.objects.from_game(make_game(stranger, "0315"), "")
    start = start_daily if shared == "daily" else partial(challenge.try_of, name="")
    games = {"user": start(user), "guest": start(guest)}
    for name in guessers:
        play(games[name], wrong_guess(games[name]))
    account.adopt(guest, user)
    guest.delete()
    assert set(user.mastermind_games.all()) == set(games.values())
    assert start(user) == games[counts]


def test_a_daily_won_as_a_guest_makes_the_account_s_streak(guest, user):
    opened, won = start_daily(user), start_daily(guest)
    play(won, won.secret)
    account.adopt(guest, user)
    opened.give_up()
    assert user.mastermind_games.streaks().current == 1
    assert "only the first counts" in client_for(user).get(opened.get_absolute_url()).text


@pytest.mark.parametrize("guest_is_maker", [False, True])
def test_a_maker_s_try_under_another_name_leaves_the_standings(guest, user, guest_is_maker):
    maker, other = (guest, user) if guest_is_maker else (user, guest)
    deal = Deal.set_by_hand(LEVELS["easy"], (0, 3, 1, 5))
    challenge = Challenge.objects.make(maker, "", deal, "easy", is_set_by_hand=True)
    play(challenge.try_of(other, ""), "0315")
    account.adopt(guest, user)
    guest.delete()
    assert (Challenge.objects.get().maker, challenge.standings().count()) == (user, 0)


def test_the_export_has_every_row_and_only_finished_games_codes(user, stranger):
    make_game(user, "0315"), make_game(user, "0123"), make_game(stranger)
    exported = json.loads(json.dumps(account.export(user)))
    won, live = exported["games"]
    assert (won["status"], won["secret"], live["secret"]) == ("won", [0, 3, 1, 5], None)
    assert live["rows"] == [{"guess": [0, 1, 2, 3], "exact": 1, "misplaced": 2}]
    assert exported["settings"]["palette"] == "bright"


def test_the_lazy_export_is_the_same_and_loads_no_game_until_read(user, django_assert_num_queries):
    Challenge.objects.from_game(make_game(user, "0315"), "Ann")
    with django_assert_num_queries(2):
        lazy = account.export_lazily(user)
    read = lazy | {name: list(lazy[name]) for name in ("games", "challenges")}
    assert read == account.export(user)
    assert read["games"][0]["challenge"] == read["challenges"][0]["challenge"]


def busy_player(rival, games):
    player = User.objects.create_guest()
    for _ in range(games):
        make_game(player, "0123")
        challenge = Challenge.objects.from_game(make_game(player, "0315"), "")
        play(challenge.try_of(rival, ""), "0315")
    return player


@pytest.mark.parametrize("act", [User.delete, account.overview, account.export])
def test_queries_do_not_grow_with_a_player_s_games(stranger, act):
    def queries_with(games):
        player = busy_player(stranger, games)
        with CaptureQueriesContext(connection) as queries:
            act(player)
        return len(queries)

    assert queries_with(1) == queries_with(10)


def test_the_overview_has_what_is_the_player_s_and_recent(user, stranger, time_machine):
    time_machine.move_to("2027-01-01 09:00Z")
    old, answered, _ignored, begun = (
        Challenge.objects.from_game(make_game(user, "0315"), "") for _ in range(4)
    )
    play(old.try_of(stranger, ""), "0315")
    time_machine.shift(timedelta(days=8))
    play(answered.try_of(stranger, ""), "0315")
    begun.try_of(stranger, "")
    live, daily = make_game(user), start_daily(user)
    overview = account.overview(user)
    assert [game.url for game in overview.games] == [live.get_absolute_url()]
    assert overview.daily.game == daily
    (news,) = overview.answered
    assert (news.url, news.outcome) == (answered.get_absolute_url(), "1 reply")
    assert account.overview(stranger).answered == []
