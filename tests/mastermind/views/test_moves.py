import json
from functools import partial

import pytest
from django.db import IntegrityError, connection
from django.test.utils import CaptureQueriesContext

from mastermind.models import Game, Move
from tests.mastermind.games import fresh, make_game, play, send, url
from tests.support import FRENCH, HTMX, client_for, in_parallel


def spoken(response):
    return json.loads(response["HX-Trigger-After-Settle"])["announce"]["sentence"]


def test_a_move_is_stored_and_answered_with_its_row(user, user_client):
    game = make_game(user)
    response = send(user_client, game, "0123")
    assert fresh(game).clues() == [((0, 1, 2, 3), (1, 2))]
    assert spoken(response) == "Row 1, red, blue, yellow, green: 1 exact, 2 misplaced."
    assert "9 rows left" in response.text
    assert 'name="turn" value="1"' in response.text


def test_a_row_is_spoken_in_french(user, user_client):
    sentence = spoken(send(user_client, make_game(user), "0123", FRENCH))
    expected = "Ligne 1, rouge, bleu, jaune, vert : 1 bien placé, 2 mal placés."
    assert sentence.split() == expected.split()


def test_a_guess_may_break_the_cap(user, user_client):
    game = make_game(user)
    send(user_client, game, "0000")
    assert fresh(game).clues() == [((0, 0, 0, 0), (1, 0))]


@pytest.mark.parametrize(
    ("before", "guess", "status"), [(0, "0315", "won"), (9, "0315", "won"), (9, "0123", "lost")]
)
def test_the_last_move_leads_to_the_result(user, user_client, before, guess, status):
    game = make_game(user, *["1234"] * before)
    assert send(user_client, game, guess)["HX-Redirect"] == game.get_absolute_url()
    assert fresh(game).status == status
    assert "red, green, blue, purple" in user_client.get(game.get_absolute_url()).text


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"guess": ""}, "Fill all 4 holes"),
        ({"guess": "01-3"}, "Fill all 4 holes"),
        ({"guess": "012"}, "Fill all 4 holes"),
        ({"guess": "0" * 100_000}, "only 4 holes"),
        ({"guess": "0126"}, "6 colours"),
        ({"guess": "012\0"}, "6 colours"),
        ({"guess": "012٣"}, "6 colours"),
        ({"turn": ""}, "turn number"),
        ({"turn": "-1"}, "turn number"),
        ({"turn": "9" * 5000}, "turn number"),
    ],
)
def test_a_refused_guess_names_its_cause_and_uses_no_row(user, user_client, fields, cause):
    game = make_game(user)
    response = send(user_client, game, **{"guess": "0123"} | fields)
    assert (response.status_code, fresh(game).turn) == (422, 0)
    assert cause in response.text
    assert cause in spoken(response)


def test_a_plain_form_post_plays_and_is_refused_too(user, user_client):
    game = make_game(user)
    assert "Fill all 4 holes" in user_client.post(url("move", game), {"turn": 0}, follow=True).text
    played = user_client.post(url("move", game), {"turn": 0, "guess": "0123"}, follow=True)
    assert "9 rows left" in played.text


def test_a_repeat_gets_the_same_answer_and_plays_nothing(user, user_client):
    game = make_game(user)
    first, second = send(user_client, game, "0123"), send(user_client, game, "0123")
    assert (second.status_code, second.text) == (200, first.text)
    assert Move.objects.count() == 1


def test_a_stale_tab_gets_the_rows_that_it_missed(user, user_client):
    stale = make_game(user, "0000")
    play(fresh(stale), "1111", "2222")
    response = send(user_client, stale, "3333")
    assert (response.status_code, Move.objects.count()) == (409, 3)
    shown = [f'data-code="{digit * 4}"' in response.text for digit in "0123"]
    assert shown == [False, True, True, False]
    assert 'name="turn" value="3"' in response.text


@pytest.mark.parametrize("turn", [1, 10**30])
def test_a_turn_yet_to_come_reloads_the_page(user, user_client, turn):
    game = make_game(user)
    assert send(user_client, game, "0123", turn=turn)["HX-Redirect"] == game.get_absolute_url()
    assert not Move.objects.exists()


def test_a_finished_game_stays_as_it_ended(user, user_client):
    game = make_game(user, "0315")
    before = Game.objects.values().get()
    send(user_client, game, "0123")
    for action in ("give_up", "aids", "hint"):
        user_client.post(url(action, game), {"turn": 1, "warns": "on", "suggest": 1}, headers=HTMX)
    assert (Game.objects.values().get(), Move.objects.count()) == (before, 1)


def test_giving_up_shows_the_code_and_beats_a_late_move(user, user_client):
    game = make_game(user)
    assert "red, green, blue, purple" in user_client.post(url("give_up", game), follow=True).text
    assert game.play((0, 3, 1, 5)) is None
    assert fresh(game).status == "given_up"


def test_a_row_that_cannot_be_stored_uses_no_turn(user):
    game = make_game(user)
    game.row_for((1, 1, 1, 1), number=1).save()
    with pytest.raises(IntegrityError):
        game.play((0, 1, 2, 3))
    assert fresh(game).turn == 0


@pytest.mark.slow
@pytest.mark.parametrize("distinct", [False, True])
def test_twenty_parallel_submits_play_once(transactional_db, user, distinct):
    game = make_game(user)
    guesses = [f"00{n // 5}{n % 5}" if distinct else "0123" for n in range(20)]
    answers = in_parallel([partial(send, client_for(user), game, guess) for guess in guesses])
    played = Move.objects.get()
    assert fresh(game).turn == 1
    expected = [200 if guess == played.guess else 409 for guess in guesses]
    assert [answer.status_code for answer in answers] == expected


def test_a_move_costs_the_same_however_long_the_game(user, user_client):
    def cost(rows):
        game = make_game(user, *["0123456"] * rows, level="extreme")
        with CaptureQueriesContext(connection) as queries:
            size = len(send(user_client, game, "0123456").content)
        return [q["sql"].split()[0] for q in queries if "mastermind_" in q["sql"]], size

    (early, early_size), (late, late_size) = cost(0), cost(28)
    assert early == late == ["SELECT", "UPDATE", "INSERT"]
    assert abs(late_size - early_size) < 10


def test_a_game_s_number_may_be_too_large_for_the_database(user_client):
    assert user_client.post(f"/mastermind/games/{2**63}/moves/").status_code == 404


@pytest.mark.parametrize(
    ("first", "colours"), [("0123", "red, blue, yellow, green"), ("0315", "red, green, blue")]
)
def test_a_row_corrected_too_late_is_told_what_counted(user, user_client, first, colours):
    game = make_game(user)
    send(user_client, game, first)
    response = send(user_client, game, "4444")
    if "HX-Redirect" in response:
        response = user_client.get(response["HX-Redirect"])
    assert f"Row 1 was already played as {colours}" in response.text
    assert fresh(game).turn == 1
