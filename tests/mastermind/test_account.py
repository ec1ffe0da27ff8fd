import json
from datetime import date

from mastermind import account
from mastermind.models import DailyCode, Game, Preferences
from tests.mastermind.games import make_game


def test_games_and_settings_follow_a_guest(guest, user):
    games = {make_game(guest, "0123"), Game.objects.start_daily(guest)}
    Preferences.remember(guest, palette="soft")
    account.adopt(guest, user)
    guest.delete()
    assert set(Game.objects.filter(player=user)) == games
    assert Preferences.of(user).palette == "soft"


def test_the_account_wins_a_collision_and_takes_the_rest(guest, user):
    earlier = DailyCode.objects.create(day=date(2025, 5, 5), secret="01234")
    kept = {
        Game.objects.start_daily(user),
        make_game(guest),
        make_game(guest, mode="daily", daily=earlier),
    }
    Game.objects.start_daily(guest)
    Preferences.remember(guest, palette="soft")
    Preferences.remember(user, palette="deep")
    account.adopt(guest, user)
    guest.delete()
    assert set(Game.objects.all()) == kept
    assert Preferences.of(user).palette == "deep"


def test_the_export_has_every_row_and_only_finished_games_codes(user, stranger):
    make_game(user, "0315"), make_game(user, "0123"), make_game(stranger)
    exported = json.loads(json.dumps(account.export(user)))
    won, live = exported["games"]
    assert (won["status"], won["secret"], live["secret"]) == ("won", [0, 3, 1, 5], None)
    assert live["rows"] == [{"guess": [0, 1, 2, 3], "exact": 1, "misplaced": 2}]
    assert exported["settings"]["palette"] == "bright"
