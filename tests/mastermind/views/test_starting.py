import pytest
from django.urls import reverse

from config.kit.models import User
from mastermind import solver
from mastermind.levels import LEVELS
from mastermind.models import Game, Preferences
from mastermind.rules import Format, score
from tests.mastermind.games import make_game, play
from tests.support import FRENCH, HTMX

pytestmark = pytest.mark.django_db


def start(client, **fields):
    response = client.post("/mastermind/games/", fields)
    game = Game.objects.latest("pk")
    assert response.url == game.get_absolute_url()
    return game


def panel(client, **fields):
    return client.get(reverse("mastermind:index"), fields, headers=HTMX)


def test_a_visitor_who_chooses_nothing_plays_classic_easy_as_a_guest(client):
    game = start(client)
    assert (game.mode, game.level, game.format) == ("classic", "easy", LEVELS["easy"])
    assert game.player.is_guest
    assert client.get(game.get_absolute_url()).status_code == 200


@pytest.mark.parametrize("page", ["index", "example", "history", "statistics", "settings"])
def test_looking_makes_no_guest(client, page):
    assert client.get(reverse(f"mastermind:{page}")).status_code == 200
    assert not User.objects.exists()


@pytest.mark.parametrize("level", LEVELS)
def test_last_chance_leaves_one_row_and_one_code(user_client, level):
    game = start(user_client, mode="last_chance", level=level)
    assert (game.format, game.rows_left, game.guesses) == (LEVELS[level], 1, 0)
    assert all(score(guess, game.code) == answer for guess, answer in game.clues())
    assert solver.count(game.format, game.clues()) == 1


def test_last_chance_says_how_many_codes_fit_and_counts_as_no_help(user, user_client):
    game = make_game(user, "4444", mode="last_chance", rows=2)
    assert "120 codes still fit" in user_client.get(game.get_absolute_url()).text
    assert not play(game, game.secret).assisted


def test_the_last_choice_is_the_next_default(user_client):
    start(user_client, mode="last_chance", level="custom", pegs=3, colours=5, rows=6, duplicates=1)
    game = start(user_client)
    assert (game.mode, game.level, game.format) == ("last_chance", "custom", Format(3, 5, 2, 6))


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, Format(5, 8, 1, 10)),
        ({"pegs": 3}, Format(3, 8, 1, 10)),
        ({"duplicates": "on"}, Format(5, 8, 2, 10)),
        ({"pegs": 8, "colours": 4}, Format(8, 4, 2, 10)),
        ({"pegs": 5, "triples": "on"}, Format(5, 8, 1, 10)),
        ({"pegs": 8, "colours": 10, "duplicates": "on", "triples": "on"}, Format(8, 10, 3, 10)),
    ],
)
def test_custom_formats(user_client, fields, expected):
    assert start(user_client, level="custom", **fields).format == expected


def test_a_level_is_copied_into_the_panel_and_a_random_challenge_is_not(user_client):
    start(user_client, level="extreme", pegs=3, colours=4, rows=4)
    formats = {start(user_client, level="random").format for _ in range(8)}
    assert len(formats) > 1
    assert start(user_client, level="custom").format == LEVELS["extreme"]


def test_the_menu_counts_each_level_s_codes(client):
    english, french = (
        client.get("/mastermind/").text,
        client.get("/mastermind/", headers=FRENCH).text,
    )
    assert all(f"{size} codes" in english for size in ("360", "6,720", "430,920", "9,727,200"))
    assert "9 727 200 codes" in " ".join(french.split())


def test_the_panel_offers_a_level_s_own_values_only_when_they_are_in_use(client):
    assert 'id="colours-10"' not in panel(client).text
    extreme = panel(client, level="extreme").text
    assert 'value="10" checked' in extreme
    assert 'name="triples" checked' in extreme
    assert 'id="colours-9"' not in extreme


def test_the_panel_says_why_duplicates_are_forced(client):
    forced = panel(client, level="custom", pegs=5, colours=4).text
    assert "checked disabled" in forced
    assert "more pegs than colours" in forced
    assert "600 possible codes" in forced


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("mode", "daily", "no such mode"),
        ("level", "<b>\0", "no such level"),
        ("pegs", "9", "3 to 8 pegs"),
        ("pegs", "٥", "3 to 8 pegs"),
        ("colours", "9" * 5000, "4 to 10 colours"),
        ("rows", "7", "4, 6, 8, 10"),
    ],
    ids=range(6),
)
def test_a_bad_choice_is_named_keeps_the_rest_and_makes_nothing(client, field, value, cause):
    sent = {"level": "custom", "pegs": 6, "colours": 7, "rows": 25} | {field: value}
    page = client.post("/mastermind/games/", sent).text
    assert cause in page
    assert f'value="{7 if field == "rows" else 25}" checked' in page
    assert not User.objects.exists()


def test_a_new_game_takes_the_player_s_aids(user, user_client):
    assert not start(user_client).has_aids
    Preferences.remember(user, warns=True)
    assert start(user_client).aids == {"shows_count": False, "warns": True}


def test_a_choice_corrected_after_a_lost_reply_leaves_one_game(user_client):
    start(user_client, level="easy", form_token="shown")
    assert start(user_client, level="hard", form_token="shown") == Game.objects.get()
