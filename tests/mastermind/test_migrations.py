"""Games as the second release stored them, carried through the migrations that follow."""

from dataclasses import asdict, replace
from datetime import UTC, date, datetime

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from config.kit.models import User
from mastermind import coach
from mastermind.models import Challenge, DailyCode, Game, Move
from mastermind.rules import Format
from tests.mastermind.brute_force import board
from tests.mastermind.games import url
from tests.support import client_for

RELEASE_2 = ("mastermind", "0002_challenges_and_skill")
INTERMEDIATE = {"level": "intermediate", "secret": "36051"}
EASY = {"pegs": 4, "colours": 6, "secret": "0315"}


def at(hour):
    return datetime(2026, 3, 2, hour, tzinfo=UTC)


def store_shared_games(models, ann, sam, kim):
    """Ann made a challenge of a daily. Sam had given the daily up, and then won the challenge."""
    games = models("Game").objects
    day = models("DailyCode").objects.create(day=date(2026, 3, 1), secret="36051")
    challenge = models("Challenge").objects.create(maker_id=ann.pk, name="Ann", **INTERMEDIATE)
    daily = {"daily": day, "mode": "daily", **INTERMEDIATE}
    taken = {"challenge": challenge, **INTERMEDIATE}
    games.create(player_id=ann.pk, status="won", turn=4, name="Ann", **daily | taken)
    games.create(player_id=sam.pk, status="given_up", played_at=at(1), **daily)
    games.create(player_id=sam.pk, status="won", turn=1, played_at=at(2), name="Sam", **taken)
    games.create(player_id=kim.pk, status="won", turn=2, name="Rude", is_removed=True, **taken)


def store_reviewed_games(models, player):
    games, moves = models("Game").objects, models("Move").objects
    clues = board("0351 xxoo", "0134 xoo")
    lost = games.create(player_id=player.pk, status="lost", turn=2, rows=2, **EASY)
    dealt = games.create(
        player_id=player.pk,
        mode="last_chance",
        status="lost",
        turn=2,
        rows=2,
        solution={"steps": [], "codes_left": 6, "codes": []},
        **EASY,
    )
    for index, (guess, (exact, misplaced)) in enumerate(clues):
        row = {"guess": "".join(map(str, guess)), "exact": exact, "misplaced": misplaced}
        review = coach.review_move(Format(4, 6, 1, rows=2), clues, index)
        wrong = replace(review, best=review.played)
        moves.create(game=lost, number=index + 1, review=asdict(wrong), **row)
        moves.create(game=dealt, number=index + 1, **row)
    return lost, dealt


@pytest.mark.slow
def test_stored_games_challenges_and_reviews_come_through(transactional_db):
    ann, sam, kim = (User.objects.create_user(name) for name in ("ann", "sam", "kim"))
    executor = MigrationExecutor(connection)
    try:
        old = executor.migrate([RELEASE_2]).apps

        def models(name):
            return old.get_model("mastermind", name)

        store_shared_games(models, ann, sam, kim)
        lost, dealt = store_reviewed_games(models, kim)
    finally:
        call_command("migrate", "mastermind", verbosity=0)

    challenge = Challenge.objects.get()
    assert challenge.code_key == DailyCode.objects.get().code_key
    assert Game.objects.values("code_key").distinct().order_by().count() == 3
    lines = [(line.name, line.status) for line in challenge.standings()]
    assert lines == [("Ann", "won"), ("Sam", "given_up")]
    assert Game.objects.get(is_second_try=True).turn == 1
    assert challenge.entry_of(kim).is_removed
    assert Game.objects.get(pk=lost.pk).first_guess_at == lost.started_at

    assert Move.objects.filter(game=lost.pk, review__isnull=False).get().number == 1
    client = client_for(kim)
    assert client.post(url("review", lost)).context["reviewed"][-1].review.best.can_win
    assert "6 codes fit them all" in client.get(url("review", dealt)).text
