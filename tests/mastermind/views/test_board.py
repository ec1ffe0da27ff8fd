"""What a player does to a game besides playing a row: aids, discarding it, making it a puzzle."""

from random import Random

import pytest
from django.urls import reverse

from mastermind import solver
from mastermind.levels import LEVELS
from mastermind.models import Challenge, Game, Preferences
from tests.mastermind.games import fresh, make_game, play, start_daily, start_game, url
from tests.support import submit

CERTAIN = ("0351", "3015", "1305")


@pytest.mark.parametrize(("rows", "marked"), [([], False), (["0123"], True)])
def test_an_aid_that_could_have_helped_marks_the_game_for_good(user, user_client, rows, marked):
    game = make_game(user, *rows)
    submit(user_client, url("game", game), {"shows_count": "on"}, form_id="aids")
    assert fresh(game).shows_count
    submit(user_client, url("game", game), {"shows_count": None}, form_id="aids")
    assert (fresh(game).shows_count, fresh(game).assisted) == (False, marked)


def test_this_game_s_aids_do_not_reach_the_next(user, user_client):
    submit(user_client, url("game", make_game(user)), {"warns": "on"}, form_id="aids")
    assert not user_client.post(reverse("mastermind:start"), follow=True).context["game"].has_aids


def test_aids_from_the_settings_show_before_they_void_a_record(user, user_client):
    Preferences.remember(user, warns=True)
    assert "Aids on: no record" in user_client.post(reverse("mastermind:start"), follow=True).text


def test_an_old_tab_switches_only_the_aid_that_its_player_touched(user, user_client):
    game = make_game(user)
    old_tab = user_client.get(url("game", game))
    game.switch_aids({"warns": True})
    submit(user_client, old_tab, {"shows_count": "on"}, form_id="aids")
    assert fresh(game).aids == {"shows_count": True, "warns": True}


def test_an_untouched_classic_game_is_discarded_unseen(user, user_client):
    game = make_game(user)
    assert "Discard this game" in user_client.get(game.get_absolute_url()).text
    page = submit(user_client, url("game", game), form_id="discarding", follow=True).text
    assert "counts for nothing" in page
    assert not Game.objects.exists()


def hinted(user, stranger):
    game = make_game(user)
    game.note_hint({"turn": 0})
    return game


def given_up(user, stranger):
    game = make_game(user)
    game.give_up()
    return game


def guessed(user, stranger):
    return make_game(user, "0123")


def last_chance(user, stranger):
    return start_game(user, "last_chance", "easy", LEVELS["easy"], Random(1))


def daily(user, stranger):
    return start_daily(user)


def challenge(user, stranger):
    return Challenge.objects.from_game(make_game(stranger, "0315"), "").try_of(user, "")


@pytest.mark.parametrize("make", [hinted, given_up, guessed, last_chance, daily, challenge])
def test_no_other_game_can_be_discarded(user, stranger, user_client, make):
    game = make(user, stranger)
    page = user_client.post(url("discard", game), follow=True).text
    assert "Only a Classic game" in page
    assert "Discard this game" not in page
    assert fresh(game) == game


def test_a_position_becomes_a_puzzle_with_the_same_clues(user, user_client):
    source = make_game(user, *CERTAIN, "0123", "0315")
    puzzle = user_client.post(url("puzzle", source), {"rows": 3}, follow=True).context["game"]
    assert (puzzle.mode, puzzle.rows_left, puzzle.is_one_guess) == ("puzzle", 1, True)
    assert [answer for _, answer in puzzle.clues()] == [answer for _, answer in source.clues()[:3]]
    assert solver.count(puzzle.format, puzzle.clues()) == 1


def test_a_puzzle_s_code_says_nothing_of_its_game_s(user):
    source, rng = make_game(user, *CERTAIN, "0315"), Random(1)
    rows = [guess for guess, _ in source.clues()[:3]]
    secrets = {source.deal.puzzle(rows, rng).secret for _ in range(600)}
    assert len(secrets) > 250  # Of 360. An even draw gives 292 on average.


def test_puzzles_set_no_record(user, user_client):
    source = make_game(user, *CERTAIN, "0315")
    puzzles = [source.start_puzzle(3) for _ in range(2)]
    assert not any(play(one, one.secret).holds_record() for one in puzzles)
    group = user_client.get(reverse("mastermind:statistics")).context["groups"][-1]
    assert (group["mode"], group["won"], group["formats"]) == ("puzzle", 2, [])


@pytest.mark.parametrize("rows", [0, 1, 4, 29, 10**30, "", "x"])
def test_a_position_that_is_open_or_shows_the_code_is_no_puzzle(user, user_client, rows):
    source = make_game(user, *CERTAIN, "0315")
    page = user_client.post(url("puzzle", source), {"rows": rows}, follow=True).text
    assert "A puzzle needs rows" in page
    assert Game.objects.count() == 1


def test_a_game_in_progress_gives_no_puzzle(user, user_client):
    page = user_client.post(url("puzzle", make_game(user, *CERTAIN)), {"rows": 3}, follow=True)
    assert "Finish this game first" in page.text
    assert Game.objects.count() == 1
