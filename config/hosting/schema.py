"""Which migrations a database has, and bringing it up to date without risk."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import FileField, Model
from django.utils import timezone

from config.hosting.files import replacing

Migration = tuple[str, str]

# Any number will do, as long as every server uses the same one.
_UPGRADE_LOCK = 1989


class NewerVersionError(CommandError):
    def __init__(self, what: str) -> None:
        super().__init__(f"{what} comes from a newer Casse-tête. Upgrade this one first.")


def applied() -> set[Migration]:
    driver = connection.Database  # type: ignore[attr-defined]
    try:
        if connection.vendor == "postgresql":
            # Apart from the pool, which would wait and then not say why.
            driver.connect(**connection.get_connection_params()).close()
        return set(MigrationRecorder(connection).applied_migrations())
    except (DatabaseError, driver.Error) as error:
        cause = str(error).strip().splitlines()[0]
        advice = "Check DATABASE_URL and that the database runs, or restore a backup"
        raise CommandError(f"The database cannot be opened ({cause}). {advice}.") from None


def created_at() -> datetime:
    first: datetime = MigrationRecorder(connection).migration_qs.earliest("applied").applied
    return first


def known() -> set[Migration]:
    return set(MigrationLoader(None).graph.nodes)


def refuse_if_newer(migrations: set[Migration], what: str) -> None:
    if migrations - known():
        raise NewerVersionError(what)


def models_at(migrations: Iterable[Migration]) -> list[type[Model]]:
    """The models as these migrations left them, tables of many-to-many fields included."""
    state = MigrationLoader(None).graph.make_state(sorted(migrations))
    models = state.apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def file_names(models: Iterable[type[Model]]) -> set[str]:
    """The stored files that rows of these models point to."""
    return {
        name
        for model in models
        for field in model._meta.local_fields
        if isinstance(field, FileField)
        for name in model._base_manager.values_list(field.attname, flat=True)
        if name
    }


def migrate_to(migrations: set[Migration]) -> None:
    """Leaves the database with these migrations and no other."""
    if applied() - migrations:
        # One plan cannot go both ways.
        call_command("migrate", interactive=False, verbosity=0)
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    latest: dict[str, str | None] = {}
    for leaf in graph.leaf_nodes():
        kept = [step for step in graph.forwards_plan(leaf) if step in migrations]
        latest[leaf[0]] = dict(kept).get(leaf[0])
    executor.migrate(list(latest.items()))


def copy_sqlite_aside() -> Path:
    copy = settings.DATA_DIR / f"before-upgrade-{timezone.localtime():%Y-%m-%d-%H%M%S}.sqlite3"
    # SQLite's own backup, since recent writes may still be in the file's write-ahead log.
    with replacing(copy) as draft, closing(sqlite3.connect(draft.name)) as destination:
        destination.execute("PRAGMA journal_mode=OFF")
        connection.connection.backup(destination)
    return copy


@contextmanager
def one_server_at_a_time() -> Iterator[None]:
    """Servers that share a folder or a database may start together; only one may migrate."""
    with (settings.DATA_DIR / "start.lock").open("w") as file:
        locks.lock(file, locks.LOCK_EX)
        applied()
        try:
            if connection.vendor == "postgresql":
                connection.cursor().execute("SELECT pg_advisory_lock(%s)", [_UPGRADE_LOCK])
            yield
        finally:
            # Ends the lock, and no connection may be inherited by a worker anyway.
            connection.close()
            if close_pool := getattr(connection, "close_pool", None):
                close_pool()
