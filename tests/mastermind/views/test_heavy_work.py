"""Each long calculation waits its turn, and holds no transaction open meanwhile."""

from contextlib import contextmanager

import pytest
from django.db import connection
from django.urls import reverse

from mastermind import coach, solver
from tests.mastermind.games import make_game, url
from tests.support import HTMX, submit


@pytest.fixture
def watch(monkeypatch, db):
    """Records, for each call of a function, whether it had its turn and was in no transaction."""
    test_transactions = len(connection.atomic_blocks)
    turns = []

    @contextmanager
    def heavy_work():
        turns.append("taken")
        yield
        turns.pop()

    for name in ("board", "coach", "menu", "real_board", "skills", "training"):
        monkeypatch.setattr(f"mastermind.views.{name}.heavy_work", heavy_work)

    def watching(module, name):
        calculate, calls = getattr(module, name), []

        def spy(*arguments):
            calls.append(bool(turns) and len(connection.atomic_blocks) == test_transactions)
            return calculate(*arguments)

        monkeypatch.setattr(module, name, spy)
        return calls

    return watching


@pytest.mark.parametrize(
    ("calculation", "fields"),
    [("next_step", {}), ("suggestion", {"rung": "guess"})],
)
def test_a_hint(user, user_client, watch, calculation, fields):
    calls = watch(coach, calculation)
    user_client.post(url("hint", make_game(user, "4444")), {"turn": 1, **fields}, headers=HTMX)
    assert calls == [True]


@pytest.mark.parametrize(
    ("calculation", "mode"),
    [("review_move", "classic"), ("deduce", "last_chance")],
)
def test_a_review(user, user_client, watch, calculation, mode):
    calls = watch(coach, calculation)
    user_client.post(url("review", make_game(user, "4444", "0315", mode=mode, rows=2)))
    assert set(calls) == {True}


def test_dealing(user_client, watch):
    calls = watch(solver, "deal_last_chance")
    submit(user_client, reverse("mastermind:index"), {"mode": "last_chance"}, form_id="new-game")
    assert calls == [True]


def test_the_grade_on_a_result(user, user_client, watch):
    calls = watch(coach, "deduce")
    user_client.get(url("game", make_game(user, "4444", "0315", mode="last_chance", rows=2)))
    assert calls == [True]


def test_the_skills_of_old_games(user, user_client, watch):
    calls = watch(coach, "review_move")
    make_game(user, "0315")
    submit(user_client, reverse("mastermind:statistics"), form_id="measuring")
    assert calls == [True]


def test_dealing_a_training_board(user_client, watch):
    calls = watch(coach, "deal_training")
    submit(user_client, reverse("mastermind:lesson", args=["row"]), form_id="learnt")
    assert set(calls) == {True}


def test_a_question_about_a_real_board(user_client, watch):
    calls = watch(coach, "suggestion")
    submit(user_client, reverse("mastermind:real_board"), {"ask": "guess"}, form_id="ask")
    assert calls == [True]
