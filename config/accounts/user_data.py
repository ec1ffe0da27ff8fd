"""What a user owns across the apps. Each app's `account.py` does its own part."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing
from typing import Any

from django.contrib.admin.models import DELETION, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection, models, transaction
from django.db.models.functions import Cast

from catalogue import account as catalogue
from catalogue.transfer import account as transfer
from config.accounts.sessions import log_out_everywhere
from config.kit.models import User
from mastermind import account as mastermind
from memori import account as memori

PROFILE = [
    "username",
    "email",
    "first_name",
    "last_name",
    "date_joined",
    "last_login",
    "theme",
    "language",
]
# Stands for a deleted account in the admin's log, in any language.
NAMELESS = "—"


def describe(guest: User) -> list[str]:
    """Names what a guest has played, a line for each kind."""
    return mastermind.describe(guest) + memori.describe(guest)


def describe_homework(guest: User) -> str:
    """Names the pupils who do homework as this guest. It is empty if there are none."""
    return memori.describe_homework(guest)


@transaction.atomic
def adopt(guest: User, user: User, *, games: bool = True, homework: bool = False) -> None:
    """Moves a guest's games, homework or both to the account. The guest keeps the rest."""
    # The lock makes a double login, or a move in another tab, wait its turn.
    if not _lock(guest):
        return
    if homework:
        memori.adopt_homework(guest, user)
    if games:
        mastermind.adopt(guest, user)
        memori.adopt(guest, user)
        if not memori.describe_homework(guest):
            guest.delete()


def archive(user: User) -> Iterator[bytes]:
    """The collection's export ZIP, plus a JSON file for the account and for each app."""
    parts = {
        "account.json": {name: getattr(user, name) for name in PROFILE},
        "catalogue.json": catalogue.export(user),
        "mastermind.json": mastermind.export(user),
        "memori.json": memori.export(user),
    }
    return transfer.archive(user, {name: _stream_json(part) for name, part in parts.items()})


def includes_every_admin(users: Collection[User]) -> bool:
    """Whether the site has an admin now, and would have none without these users."""
    admins = set(User.objects.admins())
    return bool(admins) and admins <= set(users)


def erase(*users: User) -> None:
    """Deletes accounts or guests, with all that is theirs."""
    members = [user.pk for user in users if not user.is_guest]
    for user in users:
        with transaction.atomic():
            # Otherwise a row that another tab adds meanwhile would make the deletion fail.
            _lock(user)
            _remove_from_admin_log(user)
            transfer.erase(user)
            catalogue.erase(user)
            user.delete()
    if members:
        log_out_everywhere(members)
        transaction.on_commit(flush_deleted_text)


def flush_deleted_text() -> None:
    """Empties SQLite's write-ahead log, which holds earlier copies of deleted rows.

    A long read prevents it, and then the hourly tidying does it.
    """
    if connection.vendor == "sqlite":
        # A connection of its own, to wait for readers briefly: writers are held up meanwhile.
        with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0.5)) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def owned_rows(users: models.QuerySet[User]) -> list[models.QuerySet[Any]]:
    """The users and all that is deleted with them, as one lazy queryset for each model."""
    found: dict[type[models.Model], models.Q] = defaultdict(models.Q)
    waiting: list[tuple[type[models.Model], str]] = [(User, "pk")]
    while waiting:
        model, path = waiting.pop()
        found[model] |= models.Q(**{f"{path}__in": users})
        for relation in model._meta.related_objects:
            # Memori deletes a player's games itself, to keep a room's scores.
            belongs_to_user = model is User and relation.one_to_many
            goes_too = belongs_to_user or relation.on_delete is models.CASCADE
            if goes_too and relation.field.model is not model:
                waiting.append((relation.field.model, f"{relation.field.name}__{path}"))
    return [model._base_manager.filter(condition) for model, condition in found.items()]


def _lock(user: User) -> bool:
    """Locks the user's row until the transaction ends. Returns whether it still exists."""
    return User.objects.select_for_update().filter(pk=user.pk).first() is not None


def _remove_from_admin_log(user: User) -> None:
    """Blanks the log's entries about the user's rows, which hold their name and their text."""
    about = models.Q(action_flag=DELETION, object_repr=user.username)
    logged = set(LogEntry.objects.order_by().values_list("content_type", flat=True).distinct())
    if not logged:
        return
    for rows in owned_rows(User.objects.filter(pk=user.pk)):
        kind = ContentType.objects.get_for_model(rows.model)
        if kind.pk in logged:
            keys = rows.values_list(Cast("pk", models.TextField()))
            about |= models.Q(content_type=kind, object_id__in=keys)
    LogEntry.objects.filter(about).update(object_repr=NAMELESS, change_message="")


def _stream_json(part: Mapping[str, object]) -> Iterator[bytes]:
    """A JSON object. A value that is an iterator becomes a list, written an item at a time."""
    yield b"{"
    separator = b"\n"
    for name, value in part.items():
        yield separator + _as_json(name) + b": "
        separator = b",\n"
        if isinstance(value, Iterator):
            yield from _stream_list(value)
        else:
            yield _as_json(value)
    yield b"\n}\n"


def _stream_list(items: Iterator[object]) -> Iterator[bytes]:
    yield b"["
    separator = b"\n"
    for item in items:
        yield separator + _as_json(item)
        separator = b",\n"
    yield b"\n]"


def _as_json(value: object) -> bytes:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False).encode()
