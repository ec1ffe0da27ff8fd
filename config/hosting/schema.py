"""Which migrations a database has, and how they are applied all together or not at all."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import FileField, Model
from django.utils import timezone

from config.hosting.whole_files import replacing

# An app's label and a migration's name.
Migration = tuple[str, str]

# The copies hold accounts that have been deleted since, so they are not kept for good.
COPY_LIFETIME = timedelta(days=30)
# Any number will do, as long as every server uses the same one.
_UPGRADE_LOCK = 1990


class NewerVersionError(CommandError):
    def __init__(self, what: str) -> None:
        super().__init__(f"{what} comes from a newer Casse-tête. Upgrade this one first.")


def applied() -> set[Migration]:
    """The database's migrations. Raises CommandError, with the cause, if it cannot be opened."""
    driver = connection.Database  # type: ignore[attr-defined]
    try:
        if connection.vendor == "postgresql":
            # Connect directly first: the pool would time out without saying why.
            driver.connect(**connection.get_connection_params()).close()
        return set(MigrationRecorder(connection).applied_migrations())
    except (DatabaseError, driver.Error) as error:
        cause = str(error).strip().splitlines()[0]
        advice = "Check DATABASE_URL and that the database runs, or restore a backup"
        raise CommandError(f"The database cannot be opened ({cause}). {advice}.") from None


def created_at() -> datetime:
    """When the first migration was applied to this database."""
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
    """The stored files that rows of these models refer to."""
    names: set[str] = set()
    for model in models:
        for field in model._meta.local_fields:
            if isinstance(field, FileField):
                names.update(model._base_manager.values_list(field.name, flat=True))
    return {name for name in names if name}


@contextmanager
def one_transaction() -> Iterator[None]:
    """Whatever migrates inside is committed together, and by one server at a time.

    Django alone commits a migration and then records it. A process killed in between leaves
    tables that the next start tries to create again.
    """
    # SQLite alters a table with its foreign keys off, and can only turn them off beforehand.
    with connection.constraint_checks_disabled(), transaction.atomic():
        if connection.vendor == "postgresql":
            # It ends with the transaction. A session's lock would outlive us in a pooler.
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_UPGRADE_LOCK])
        yield


def check_deferred_constraints(*_progress: object) -> None:
    """Call it between two migrations: PostgreSQL cannot alter a table that has checks pending."""
    if connection.vendor == "postgresql":
        connection.check_constraints()


def migrate() -> None:
    call_command("migrate", interactive=False, verbosity=0)


def migrate_to(migrations: set[Migration]) -> None:
    """Leaves the database with these migrations and no other."""
    if applied() - migrations:
        # One plan cannot go both ways, so go all the way forward, and then only back.
        migrate()
    executor = MigrationExecutor(connection, check_deferred_constraints)
    graph = executor.loader.graph
    targets: dict[str, str | None] = {}
    for app, last in graph.leaf_nodes():
        targets[app] = None
        for step_app, name in graph.forwards_plan((app, last)):
            if step_app == app and (app, name) in migrations:
                targets[app] = name
    executor.migrate(list(targets.items()))


def copy_sqlite_aside() -> Path:
    """Copies the database as it was last committed, even from inside a transaction."""
    copy = Path(settings.DATA_DIR, f"before-upgrade-{timezone.localtime():%Y-%m-%d-%H%M%S}.sqlite3")
    with (
        replacing(copy) as file,
        closing(sqlite3.connect(connection.settings_dict["NAME"])) as source,
        closing(sqlite3.connect(file.name)) as destination,
    ):
        destination.execute("PRAGMA journal_mode=OFF")
        # SQLite's own backup, since recent writes may still be in the write-ahead log.
        source.backup(destination)
    return copy


def remove_old_copies() -> None:
    oldest_kept = (timezone.now() - COPY_LIFETIME).timestamp()
    for copy in Path(settings.DATA_DIR).glob("before-upgrade-*.sqlite3*"):
        if copy.stat().st_mtime < oldest_kept:
            copy.unlink()
