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
from mastermind.models import Challenge, Entry, Game, Preferences
from mastermind.models.dailies import streaks_of
from tests.mastermind.games import (
    exported,
    fresh,
    make_game,
    play,
    send,
    start_daily,
    url,
    wrong_guess,
)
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
def test_of_two_tries_in_progress_the_first_to_have_a_guess_counts(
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
    assert "count as lost" not in client_for(user).get(opened.get_absolute_url()).text
    fresh(opened).give_up()
    assert streaks_of(user).current == 1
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
    data = json.loads(exported(user))
    won, live = data["games"]
    assert (won["status"], won["secret"], live["secret"]) == ("won", [0, 3, 1, 5], None)
    assert live["rows"] == [{"guess": [0, 1, 2, 3], "exact": 1, "misplaced": 2}]
    assert data["settings"]["palette"] == "bright"


def test_the_export_loads_no_game_until_it_is_read(user, django_assert_num_queries):
    Challenge.objects.from_game(make_game(user, "0315"), "Ann")
    with django_assert_num_queries(2):
        parts = account.export(user)
    (game,), (made,), (entry,) = (parts[name] for name in ("games", "challenges", "entries"))
    assert game["challenge"] == made["challenge"] == entry["challenge"]
    assert (entry["name"], entry["code_key"]) == ("Ann", game["code_key"])


def busy_player(rival, games):
    player = User.objects.create_guest()
    for _ in range(games):
        make_game(player, "0123")
        challenge = Challenge.objects.from_game(make_game(player, "0315"), "")
        play(challenge.try_of(rival, ""), "0315")
    return player


@pytest.mark.parametrize("act", [User.delete, account.overview, exported])
def test_queries_do_not_grow_with_a_player_s_games(stranger, act):
    def queries_with(games):
        player = busy_player(stranger, games)
        with CaptureQueriesContext(connection) as queries:
            act(player)
        return len(queries)

    assert queries_with(3) == queries_with(10)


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


def test_games_with_a_guess_are_offered_before_untouched_ones(user):
    begun = make_game(user, "0123")
    for _ in range(4):
        make_game(user)
    overview = account.overview(user)
    assert (overview.games[0].url, overview.more_games) == (begun.get_absolute_url(), 2)


def test_a_guest_s_things_are_named(guest):
    assert account.describe(guest) == []
    Challenge.objects.from_game(make_game(guest, "0315"), "")
    start_daily(guest)
    assert account.describe(guest) == [
        "2 games of Mastermind, including today’s daily challenge",
        "1 Mastermind challenge for friends",
    ]


def test_a_guest_s_earlier_loss_leaves_the_account_its_win_and_its_streak(
    guest, user, time_machine
):
    for day in ("01", "02", "03"):
        time_machine.move_to(f"2027-01-{day} 09:00Z")
        lost = start_daily(guest)
        play(lost, wrong_guess(lost)).give_up()
        won = start_daily(user)
        play(won, won.secret)
    account.adopt(guest, user)
    assert streaks_of(user).current == 3
    assert (fresh(won).is_second_try, fresh(lost).is_second_try) == (False, True)


@pytest.mark.parametrize("guest_made_it", [False, True])
def test_the_account_keeps_its_line_in_a_challenge(guest, user, stranger, guest_made_it):
    maker = guest if guest_made_it else stranger
    challenge = Challenge.objects.from_game(make_game(maker, "0123", "0315"), "Child")
    if not guest_made_it:
        play(challenge.try_of(guest, "Child"), "0315")
    own = play(challenge.try_of(user, "Parent"), "4444", "2222", "0315")
    account.adopt(guest, user)
    assert not Entry.objects.filter(player=guest).exists()
    lines = challenge.standings().filter(player=user)
    assert [(line, line.name) for line in lines] == [(own, "Parent")]


@pytest.mark.parametrize(("own_guesses", "names"), [([], ["Ann"]), (["0315"], ["Parent", "Ann"])])
def test_a_login_does_not_bring_back_a_removed_result(guest, user, stranger, own_guesses, names):
    challenge = Challenge.objects.from_game(make_game(stranger, "0123", "0315"), "Ann")
    play(challenge.try_of(user, "Parent"), *own_guesses)
    challenge.remove(play(challenge.try_of(guest, "Child"), "0315"))
    account.adopt(guest, user)
    guest.delete()
    assert [line.name for line in challenge.standings()] == names


def test_a_second_try_waits_for_the_first_since_it_would_give_the_code_away(guest, user):
    first, second = play(start_daily(user), "00000"), start_daily(guest)
    account.adopt(guest, user)
    client = client_for(user)
    client.post(url("give_up", second))
    send(client, second, "11111")
    assert Game.objects.filter(pk=second.pk).end_by_admin() == []
    assert (fresh(second).is_over, fresh(second).turn) == (False, 0)
    assert client.get(second.get_absolute_url()).url == first.get_absolute_url()
    first.give_up()
    assert send(client, second, "11111").status_code == 200


def test_deleting_an_account_warns_of_its_challenges(user, user_client):
    assert "Mastermind challenges" not in user_client.get("/accounts/delete/").text
    Challenge.objects.from_game(make_game(user, "0123", "0315"), "Maker")
    assert "Mastermind challenges" in user_client.get("/accounts/delete/").text
