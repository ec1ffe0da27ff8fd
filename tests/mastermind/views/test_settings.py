import pytest
from django.urls import reverse

from config.kit.models import User
from mastermind.models import Preferences
from tests.mastermind.games import make_game
from tests.support import HTMX, submit

SETTINGS = reverse("mastermind:settings")
CHOSEN = {
    "palette": "deep",
    "peg_style": "tile",
    "clue_colours": "red",
    "clue_form": "numbers",
    "newest": "top",
    "spacing": "compact",
    "marking": "shape",
    "accessible": "on",
}


def test_a_visitor_s_settings_are_kept_and_dress_the_board(client, db):
    assert (
        "Settings saved" in submit(client, SETTINGS, CHOSEN, form_id="settings", headers=HTMX).text
    )
    board = client.post(reverse("mastermind:start"), follow=True).text
    assert (
        "palette-deep peg-style-tile clue-colours-red clue-form-numbers newest-top "
        "spacing-compact marking-shape accessible"
    ) in board


def test_settings_leave_the_menu_s_memory_and_other_players_alone(user, stranger, user_client):
    Preferences.remember(user, level="hard")
    submit(user_client, SETTINGS, CHOSEN, form_id="settings")
    assert (Preferences.of(user).level, Preferences.of(user).palette) == ("hard", "deep")
    assert Preferences.of(stranger).palette == "bright"


def test_a_bad_setting_is_named_keeps_the_rest_and_makes_no_guest(client, db):
    page = client.post(SETTINGS, CHOSEN | {"palette": '"><b>'}).text
    assert "Palette — Select a valid choice" in page
    assert 'value="tile" checked' in page
    assert not User.objects.exists()


@pytest.mark.parametrize("junk", ["x", "²", "9" * 5000, "\0", "-1"], ids=range(5))
def test_the_way_back_leads_only_to_one_s_own_game(user, user_client, stranger_client, junk):
    game = make_game(user)
    assert "Back to the game" in user_client.get(SETTINGS, {"game": game.pk}).text
    assert "Back to the game" not in stranger_client.get(SETTINGS, {"game": game.pk}).text
    assert user_client.get(SETTINGS, {"game": junk}).context["game"] is None


def test_an_old_tab_stores_only_what_was_changed_in_it(user, user_client):
    old_tab = user_client.get(SETTINGS)
    Preferences.remember(user, palette="soft", warns=True)
    changes = {"newest": "top", "only": "newest player"}
    submit(user_client, old_tab, changes, form_id="settings", headers=HTMX)
    stored = Preferences.of(user)
    assert (stored.newest, stored.palette, stored.warns) == ("top", "soft", True)
