"""Gives each stored code its key, and leaves each player one first try at it.

It stands alone because PostgreSQL cannot alter a table in the transaction that changed its rows.
"""

from typing import Any
from uuid import uuid4

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Count, F, OuterRef, QuerySet, Subquery

BATCH = 500


def give_new_keys(rows: QuerySet[Any]) -> None:
    keys = list(rows.values_list("pk", flat=True))
    for start in range(0, len(keys), BATCH):
        batch = [rows.model(pk=pk, code_key=uuid4()) for pk in keys[start : start + BATCH]]
        rows.model.objects.bulk_update(batch, ["code_key"])


def fill_code_keys(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    dailies = apps.get_model("mastermind", "DailyCode").objects
    challenges = apps.get_model("mastermind", "Challenge").objects
    games = apps.get_model("mastermind", "Game").objects

    give_new_keys(dailies.all())
    of_day = dailies.filter(day=OuterRef("daily")).values("code_key")
    games.exclude(daily=None).update(code_key=Subquery(of_day))

    # A challenge that was made from a daily has that game among its own.
    source = games.filter(challenge=OuterRef("pk")).exclude(daily=None).values("code_key")[:1]
    challenges.update(code_key=Subquery(source))
    give_new_keys(challenges.filter(code_key=None))
    of_challenge = challenges.filter(pk=OuterRef("challenge")).values("code_key")
    games.filter(code_key=None).exclude(challenge=None).update(code_key=Subquery(of_challenge))

    give_new_keys(games.filter(code_key=None))


def fill_entries_and_sightings(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    entry = apps.get_model("mastermind", "Entry")
    games = apps.get_model("mastermind", "Game").objects.exclude(challenge=None)
    # Of a player's two games in one challenge, the first try gives the name.
    entries = (
        entry(
            challenge_id=game.challenge_id,
            player_id=game.player_id,
            name=game.name,
            is_removed=game.is_removed,
            joined_at=game.started_at,
        )
        for game in games.order_by("is_second_try", "pk").iterator()
    )
    entry.objects.bulk_create(entries, batch_size=BATCH, ignore_conflicts=True)

    sighting = apps.get_model("mastermind", "Sighting")
    sightings = (
        sighting(player_id=made.maker_id, code_key=made.code_key, seen_at=made.made_at)
        for made in apps.get_model("mastermind", "Challenge").objects.iterator()
    )
    sighting.objects.bulk_create(sightings, batch_size=BATCH, ignore_conflicts=True)


def keep_one_first_try(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A finished game goes before one in progress, then a first try, then the earliest to end."""
    games = apps.get_model("mastermind", "Game").objects
    repeated = games.values("player", "code_key").annotate(count=Count("pk")).filter(count__gt=1)
    for pair in list(repeated):
        alike = games.filter(player=pair["player"], code_key=pair["code_key"])
        if not alike.filter(is_second_try=False).exists():
            continue
        first = min(
            alike, key=lambda game: (game.status == "playing", game.is_second_try, game.played_at)
        )
        alike.update(is_second_try=True)
        alike.filter(pk=first.pk).update(is_second_try=False)


def date_first_guesses(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The first release did not note when a game's first guess was."""
    games = apps.get_model("mastermind", "Game").objects
    guessed = games.filter(mode__in=["classic", "daily"], turn__gt=0, first_guess_at=None)
    guessed.update(first_guess_at=F("started_at"))


def forget_wrong_reviews(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The first release could call a guess best on the last row though it could not win.

    The coach reviews such a move again when its page is next opened.
    """
    moves = apps.get_model("mastermind", "Move").objects
    moves.filter(review__last_row=True, review__best__can_win=False).update(review=None)


class Migration(migrations.Migration):
    dependencies = [("mastermind", "0003_code_keys_and_entries")]

    operations = [
        migrations.RunPython(fill_code_keys, migrations.RunPython.noop),
        migrations.RunPython(fill_entries_and_sightings, migrations.RunPython.noop),
        migrations.RunPython(keep_one_first_try, migrations.RunPython.noop),
        migrations.RunPython(date_first_guesses, migrations.RunPython.noop),
        migrations.RunPython(forget_wrong_reviews, migrations.RunPython.noop),
    ]
