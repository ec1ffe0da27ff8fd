import json
from dataclasses import replace
from random import Random

import pytest
from django.urls import reverse

from config.kit.models import User
from mastermind import account, coach
from mastermind.board import Deal
from mastermind.models import Challenge, Game, Introduction, Preferences, TrainingBoard
from mastermind.models.training import next_technique, progress_of
from mastermind.rules import Format
from tests.mastermind.games import exported, fresh, make_game, play, url
from tests.support import HTMX, form_of, submit

TRAINING = "/mastermind/training/"
# Two steps of one row each, and then a supposition.
DEAL = Deal(Format(3, 5, 1, rows=4), "training", (1, 4, 3), ((1, 3, 4), (4, 2, 3), (2, 3, 1)))


def board_of(player, *guesses, technique="suppose", difficulty=500):
    game = Game.objects.deal_to(player, DEAL, "custom")
    TrainingBoard.objects.create(game=game, technique=technique, difficulty=difficulty)
    return play(game, *guesses)


def go_on(client, page=TRAINING):
    return submit(client, page, form_id=f"main form[action='{TRAINING}']", follow=True)


def test_a_visitor_gets_the_lesson_once_and_then_boards(client, db):
    assert "Start training" in client.get(TRAINING).text
    assert not User.objects.exists()
    lesson = go_on(client)
    assert lesson.context["technique"] == "row"
    game = go_on(client, lesson).context["game"]
    assert (game.player.is_guest, game.training.technique, game.rows_left) == (True, "row", 1)
    assert client.post(TRAINING).url == game.get_absolute_url()
    result = client.get(play(game, game.secret).get_absolute_url())
    assert result.context["rating"] > 500
    assert go_on(client, result).context["game"] != game


def test_the_next_technique_is_introduced_when_the_rating_reaches_it(user, user_client):
    Introduction.objects.create(player=user, technique="row")
    for _ in range(2):
        board_of(user, "143", technique="row", difficulty=900)
    lesson = go_on(user_client)
    assert lesson.context["technique"] == "pair"
    game = go_on(user_client, lesson).context["game"]
    assert coach.hardest(coach.deduce(game.format, game.clues())) == "pair"


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ({}, "Which colour is it?"),
        ({"step": 1, "answer": 0}, "Not that one"),
        ({"step": 1, "answer": 3}, "so the code has green"),
        ({"step": 99, "answer": 1}, "missing from a row"),
        ({"step": "x", "answer": "\0"}, "Step 1 of 4"),
    ],
)
def test_a_lesson_is_worked_through(client, db, query, said):
    assert said in client.get(f"{TRAINING}row/", query).text


def test_there_is_no_lesson_on_searching(client, db):
    assert client.get(f"{TRAINING}search/").status_code == 404


@pytest.mark.parametrize(
    ("guess", "said", "kind"),
    [("013", "Row 1 has three marks", "row"), ("314", "Suppose blue is not in hole 1", "suppose")],
)
def test_a_miss_shows_its_step_and_that_kind_comes_next(user, user_client, guess, said, kind):
    page = user_client.get(url("game", board_of(user, guess))).text
    assert said in page
    assert "450 <small>−50</small>" in page
    assert next_technique(progress_of(user), Random(1)) == kind


def test_giving_up_is_a_miss_and_shows_the_hardest_step(user, user_client):
    game = board_of(user)
    page = submit(user_client, url("game", game), form_id="giving-up form", follow=True)
    assert "Suppose blue" in page.text
    assert progress_of(user).rating == 450


def test_a_hint_leaves_the_board_unrated_and_the_settings_aids_stay_off(user, user_client):
    Preferences.remember(user, warns=True)
    game = go_on(user_client, go_on(user_client)).context["game"]
    assert not game.has_aids
    user_client.post(url("hint", game), {"turn": game.turn}, headers=HTMX)
    page = user_client.get(url("game", play(fresh(game), game.secret))).text
    assert "leaves your rating as it was" in page
    assert progress_of(user).rating == 500


def test_a_board_says_that_an_aid_leaves_it_unrated(user, user_client):
    game = board_of(user)
    page = user_client.get(url("game", game))
    assert "leaves this board unrated" in form_of(page, form_id="aids").text
    submit(user_client, page, {"warns": "on"}, form_id="aids")
    play(fresh(game), "143")
    assert progress_of(user).rating == 500


def test_the_admin_lists_a_board_in_the_reader_s_words(user, admin_client):
    board_of(user)
    page = admin_client.get("/admin/mastermind/trainingboard/", headers={"Accept-Language": "fr"})
    assert '<td class="field-state">En cours</td>' in page.text


def test_a_board_that_an_admin_ended_is_not_rated(user):
    board_of(user)
    Game.objects.end_by_admin()
    assert progress_of(user).rating == 500


def test_statistics_show_the_rating_and_each_technique(user, stranger, user_client):
    board_of(user, "143"), board_of(user, "013"), board_of(user, "143", technique="row")
    board_of(stranger, "143")
    page = user_client.get(reverse("mastermind:statistics"))
    shown = page.context["training"]
    assert [(line["solved"], line["tried"]) for line in shown["techniques"]] == [
        (1, 1),
        (0, 0),
        (1, 2),
    ]
    assert f'<dd id="rating">{progress_of(user).rating}</dd>' in page.text
    assert (page.context["groups"], "Nothing to count" in page.text) == ([], False)


@pytest.mark.parametrize(("own_guesses", "rating"), [([], 450), (["143"], 550)])
def test_a_guest_s_rating_passes_only_to_an_account_with_none(guest, user, own_guesses, rating):
    for guess in own_guesses:
        board_of(user, guess)
    board_of(guest, "013")
    Introduction.objects.create(player=user, technique="row")
    for technique in ("row", "pair"):
        Introduction.objects.create(player=guest, technique=technique)
    account.adopt(guest, user)
    guest.delete()
    data = json.loads(exported(user))
    assert data["training_rating"] == rating
    assert data["games"][-1]["training"]["technique"] == "suppose"
    assert [lesson["technique"] for lesson in data["lessons"]] == ["row", "pair"]


def test_a_guest_s_unfinished_board_says_when_a_login_has_left_it_unrated(guest, user, user_client):
    board_of(user, "143")
    own, brought = board_of(user), board_of(guest)
    account.adopt(guest, user)
    assert "A hint leaves it unrated" in user_client.get(url("game", own)).text
    assert "This board is not rated" in user_client.get(url("game", brought)).text


@pytest.mark.parametrize("shows_count", [False, True])
def test_a_dealt_board_given_up_with_an_aid_on_was_played_with_help(user, shows_count):
    Preferences.remember(user, shows_count=shows_count)
    game = Game.objects.deal_to(user, replace(DEAL, mode="last_chance"), "custom")
    game.give_up()
    assert fresh(game).assisted == shows_count


def test_a_board_of_one_guess_lists_no_key_to_hold_a_peg(user, user_client):
    assert "Hold a peg" in user_client.get(url("game", make_game(user))).text
    assert "Hold a peg" not in user_client.get(url("game", board_of(user))).text


def test_a_board_sent_to_a_friend_is_a_puzzle_for_them(user, stranger, stranger_client):
    challenge = Challenge.objects.from_game(board_of(user, "143"), "")
    game = play(challenge.try_of(stranger, ""), "143")
    assert stranger_client.get(url("game", game)).context["game"].mode == "puzzle"
    assert (challenge.standings().count(), progress_of(stranger).attempts) == (2, [])
