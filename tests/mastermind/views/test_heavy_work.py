"""Each long calculation waits its turn, and holds no transaction open meanwhile."""

import pytest
from django.db import connection
from django.urls import reverse

from config.kit import workload
from mastermind import coach, solver
from mastermind.pages import solution
from tests.mastermind.games import make_game, url
from tests.support import HTMX


@pytest.fixture
def watch(monkeypatch, db):
    """Records, for each call of a function, whether it was at the gate and in no transaction."""
    test_transactions = len(connection.atomic_blocks)

    def watching(module, name):
        calculate, calls = getattr(module, name), []

        def spy(*arguments):
            is_free = len(connection.atomic_blocks) == test_transactions
            calls.append(workload._calculations.is_held and is_free)
            return calculate(*arguments)

        monkeypatch.setattr(module, name, spy)
        return calls

    return watching


@pytest.mark.parametrize(
    ("calculation", "fields"),
    [
        ("next_step", {"climb": "on"}),
        ("suggestion", {"climb": "on", "rung": "guess"}),
        ("certain_facts", {}),
    ],
)
def test_a_hint(user, user_client, watch, calculation, fields):
    calls = watch(coach, calculation)
    user_client.post(url("hint", make_game(user, "4444")), {"turn": 1, **fields}, headers=HTMX)
    assert calls == [True]


@pytest.mark.parametrize(
    ("calculation", "mode"),
    [("review_move", "classic"), ("worked_solution", "last_chance"), ("deduce", "last_chance")],
)
def test_a_review(user, user_client, watch, calculation, mode):
    solution._deduce.cache_clear()
    calls = watch(coach, calculation)
    user_client.post(url("review", make_game(user, "4444", "0315", mode=mode, rows=2)))
    assert set(calls) == {True}


def test_dealing(user_client, watch):
    calls = watch(solver, "deal_last_chance")
    user_client.post(reverse("mastermind:start"), {"mode": "last_chance", "level": "easy"})
    assert calls == [True]
