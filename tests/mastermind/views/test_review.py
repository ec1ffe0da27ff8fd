from random import Random

import pytest
from django.urls import reverse

from mastermind import coach, solver
from mastermind.levels import LEVELS
from mastermind.models import Game, Move
from mastermind.models import coach as stored
from tests.mastermind.games import fresh, make_game, play, url, wrong_guess
from tests.support import FRENCH, HTMX


def step(client, game, **headers):
    return " ".join(client.post(url("review", game), headers=HTMX | headers).text.split())


@pytest.fixture(autouse=True)
def _unhurried(monkeypatch):
    monkeypatch.setattr(stored, "STEP_SECONDS", 3600)


def test_a_review_counts_grades_and_finds_the_point_of_certainty(user, user_client):
    page = step(user_client, make_game(user, "4444", "4444", "0351", "3015", "1305", "0315"))
    assert "360 → <b>120</b>" in page
    assert "<b>200</b> by this guess" in page
    assert "Wasted guess" in page
    assert "The code was certain after row 5." in page


@pytest.mark.parametrize(
    ("guesses", "verdict"),
    [([], "nothing to review"), (["0123"], "never narrowed"), (["0315"], "in row 1, before")],
)
def test_other_verdicts(user, user_client, guesses, verdict):
    game = make_game(user, *guesses)
    game.give_up()
    assert verdict in step(user_client, game)


def test_a_review_advances_by_steps_and_is_computed_once(user, user_client, monkeypatch):
    monkeypatch.setattr(stored, "STEP_SECONDS", 0)
    game = make_game(user, "0123", "0315")
    assert 'value="0"></progress>' in user_client.get(url("review", game)).text
    assert not Move.objects.filter(review__isnull=False).exists()
    assert 'value="1"></progress>' in step(user_client, game)
    finished = step(user_client, game)
    monkeypatch.delattr(coach, "review_move")
    assert "<progress" not in finished
    assert step(user_client, game) == finished


def test_a_sampled_grade_is_called_an_estimate_and_bars_are_not_localised(user, user_client):
    page = step(user_client, make_game(user, "012345", "880412", level="hard"), **FRENCH)
    assert "(estimation)" in page
    assert 'width="100.0%"' in page


def test_a_game_in_progress_has_no_review(user, user_client):
    game = make_game(user, "0123")
    assert user_client.post(url("review", game)).url == game.get_absolute_url()
    assert game.moves.get().review is None


def test_review_steps_are_rate_limited_but_reading_is_not(user, user_client, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"reviews": (1, 60)}
    address = url("review", make_game(user, "0315"))
    calls = [user_client.post, user_client.post, user_client.get]
    assert [call(address).status_code for call in calls] == [200, 429, 200]


def test_a_lost_last_chance_is_explained_once(user, user_client, monkeypatch):
    game = Game.objects.start(user, "last_chance", "easy", LEVELS["easy"], Random(1))
    row = coach.ruling_row(game.clues(), tuple(map(int, wrong_guess(game)))) + 1
    page = step(user_client, play(game, wrong_guess(game)))
    assert f"row {row} would have got a different clue" in page
    assert "1 code still fits" in page
    assert fresh(game).solution["codes_left"] == 1
    monkeypatch.delattr(coach, "worked_solution")
    assert step(user_client, game) == page


def test_a_sound_guess_that_lost_is_called_unlucky(user, user_client):
    page = step(user_client, make_game(user, "4444", "0123", mode="last_chance", rows=2))
    assert "were unlucky" in page
    assert "120 codes fit them all" in page


def test_the_example_has_one_solution_and_works_towards_it(client, db):
    shown = client.get(reverse("mastermind:example")).context
    clues = [(move.code, move.answer) for move in shown["moves"]]
    assert solver.count(shown["game"].format, clues) == 1
    assert len(shown["steps"]) > 1
    assert shown["steps"][-1]["codes_left"] == 1
