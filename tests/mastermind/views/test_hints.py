import re

import pytest

from mastermind import coach
from tests.mastermind.games import fresh, make_game, play, send, url
from tests.support import HTMX


def ask(client, game, **fields):
    return client.post(url("hint", game), {"turn": game.turn, **fields}, headers=HTMX)


def climb(client, game, **fields):
    return ask(client, game, **fields).text


def test_without_aids_nothing_is_counted_or_questioned(user, user_client):
    game = make_game(user, "0123")
    response = send(user_client, game, "0123")
    assert (response.status_code, fresh(game).assisted) == (200, False)
    page = user_client.get(game.get_absolute_url()).text
    assert not re.search(r"\d codes? still fit", response.text + page)


def test_the_count_follows_each_row_and_marks_the_game(user, user_client):
    game = make_game(user, "01234", level="intermediate", shows_count=True)
    assert "216 codes still fit" in send(user_client, game, "10567").text
    page = user_client.get(game.get_absolute_url()).text
    assert "<small>1,920</small>" in page
    assert "<small>216</small>" in page
    assert fresh(game).assisted


@pytest.mark.parametrize(
    ("rows", "guess", "warning"),
    [
        (["4444", "0123"], "0123", "Row 2 rules this out."),
        ([], "0012", "repeats a colour more often"),
    ],
)
def test_a_warning_comes_before_the_guess_is_played(user, user_client, rows, guess, warning):
    game = make_game(user, *rows, warns=True)
    response = send(user_client, game, guess)
    assert (response.status_code, fresh(game).turn, fresh(game).assisted) == (422, len(rows), True)
    assert warning in response.text
    assert send(user_client, game, guess, insist="on").status_code == 200


def test_a_guess_that_fits_gets_no_warning(user, user_client):
    assert send(user_client, make_game(user, "0123", warns=True), "0314").status_code == 200


def test_the_warning_lets_the_coachs_own_suggestion_pass(user, user_client, monkeypatch):
    monkeypatch.setattr(coach, "suggestion", lambda *state: coach.outlook(*state, (0, 0, 1, 4)))
    game = make_game(user, "0123", warns=True)
    assert send(user_client, game, "0014").status_code == 422
    climb(user_client, game, rung="guess")
    assert send(user_client, game, "0015").status_code == 422
    assert send(user_client, game, "0014").status_code == 200
    assert send(user_client, fresh(game), "0014").status_code == 422


def test_hints_climb_from_a_row_to_its_reason_to_a_guess(user, user_client):
    game = make_game(user, "4444")
    first = climb(user_client, game)
    assert "Look at row 1." in first
    assert "white" not in first
    assert fresh(game).assisted
    second = climb(user_client, game, rung="reason")
    assert "Row 1 has no mark, so there is no white." in second
    assert "data-code" not in second
    assert "Of 120 codes" in climb(user_client, game, rung="guess")


def test_a_step_is_told_once_and_the_next_builds_on_it(user, user_client):
    game = make_game(user, "4444", "2222")
    first = climb(user_client, game, rung="reason", step=0)
    assert climb(user_client, game, rung="reason", step=0) == first
    assert "Look at row 1." in climb(user_client, game)
    assert "Look at row 2." in climb(user_client, game, rung="rows", step=1)
    assert "so those are the code’s four pegs" in climb(user_client, game, rung="reason", step=1)
    assert climb(user_client, game, rung="reason", step=0) == first
    assert "Nothing new is certain" in climb(user_client, game, rung="rows", step=2)
    assert "Look at row 3." in climb(user_client, play(fresh(game), "1530"), step=0)


@pytest.mark.parametrize("step", ["-1", "9", "x", "²", "9" * 5000])
def test_a_step_that_was_never_offered_gives_the_next_one(user, user_client, step):
    assert "no white" in climb(user_client, make_game(user, "4444"), rung="reason", step=step)


def test_a_stored_fact_from_an_older_hint_is_no_obstacle(user, user_client):
    fact = {"kind": "absent", "colour": 4, "position": None, "times": None}
    game = make_game(user, "4444", hints=[{"turn": 1, "fact": fact}])
    assert "Look at row 1." in climb(user_client, game)


def test_a_hint_with_nothing_to_tell_leaves_the_aids_label(user, user_client):
    assert "Aids on: no record" in climb(user_client, make_game(user, warns=True))


def test_a_hint_with_nothing_to_tell_costs_no_record(user, user_client):
    game = make_game(user)
    assert "Nothing new is certain" in climb(user_client, game)
    assert not fresh(game).assisted


def test_a_suggestion_says_when_it_cannot_be_the_code(user, user_client, monkeypatch):
    monkeypatch.setattr(coach, "suggestion", lambda *state: coach.outlook(*state, (0, 0, 1, 4)))
    assert "It cannot be the code" in ask(user_client, make_game(user, "0123"), rung="guess").text


def test_a_hint_overtaken_by_the_winning_move_leaves_its_record(user, user_client, monkeypatch):
    game = make_game(user, "4444")
    next_step = coach.next_step

    def win_meanwhile(*state):
        play(fresh(game), game.secret)
        return next_step(*state)

    monkeypatch.setattr(coach, "next_step", win_meanwhile)
    assert ask(user_client, game)["HX-Redirect"] == game.get_absolute_url()
    assert not fresh(game).assisted


def test_a_stale_tab_gets_the_page_and_no_hint(user, user_client):
    game = make_game(user, "4444")
    assert ask(user_client, game, turn=0)["HX-Redirect"] == game.get_absolute_url()
    assert not fresh(game).hints


def test_hints_are_rate_limited(user, user_client, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"hints": (2, 60)}
    game = make_game(user)
    assert [ask(user_client, game).status_code for _ in range(3)] == [200, 200, 429]
