import shutil
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.conf import settings
from django.core.files.storage import default_storage
from django.core.management import BaseCommand, CommandError
from django.db import OperationalError, connection, transaction
from django.db.models import Model

from config.hosting import backups, environment, files, schema
from config.hosting.backups import Manifest

TRIES = 5


class Command(BaseCommand):
    help = "Saves the database and the photos in one file. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            saved, lost = take(file)
        except OSError as error:
            raise CommandError(f"{file} could not be written ({error}).") from None
        for name in sorted(lost):
            self.stderr.write(f"{name} is missing from the photo store, so it is not saved.")
        self.stdout.write(f"Saved {saved.summary} in {file}.")


def take(destination: Path) -> tuple[Manifest, set[str]]:
    """Gives what was saved, and the names of files that the photo store had already lost."""
    files.remove_dead_drafts(destination.parent)
    with files.replacing(destination) as draft, _readable_database():
        migrations = schema.applied()
        if not migrations:
            folder = settings.DATA_DIR
            raise CommandError(f"There is no site in {folder}. Check CASSE_TETE_DATA_DIR.")
        schema.refuse_if_newer(migrations, "This database")
        models = backups.saved_models(migrations)
        for _ in range(TRIES):
            draft.seek(0)
            draft.truncate()
            saved, missing = _write(draft, sorted(migrations), models)
            # A file deleted along with its row since the snapshot would leave that row dangling.
            if missing <= schema.file_names(models):
                return saved, missing
        raise CommandError("Photos kept being deleted during the backup. Try again later.")


def _write(
    draft: IO[bytes], migrations: list[schema.Migration], models: list[type[Model]]
) -> tuple[Manifest, set[str]]:
    with ZipFile(draft, "w", ZIP_DEFLATED) as archive:
        with _snapshot():
            tables = {model._meta.db_table: _add_table(archive, model) for model in models}
            names = schema.file_names(models)
        stored = [name for name in sorted(names) if _add_file(archive, name)]
        if (key := environment.key_path(settings.DATA_DIR)).exists():
            archive.write(key, backups.SECRET_KEY)
        saved = Manifest(migrations, tables, stored)
        archive.writestr(backups.MANIFEST, saved.to_json())
    return saved, names - set(stored)


def _add_table(archive: ZipFile, model: type[Model]) -> int:
    with archive.open(backups.table_member(model._meta.db_table), "w", force_zip64=True) as file:
        return backups.dump_rows(model, file)


def _add_file(archive: ZipFile, name: str) -> bool:
    try:
        source = default_storage.open(name)
    except FileNotFoundError:
        return False
    # A bare ZipInfo is stored as it is, which suits photos.
    with source, archive.open(ZipInfo(backups.file_member(name)), "w") as member:
        shutil.copyfileobj(source, member)
    return True


@contextmanager
def _snapshot() -> Iterator[None]:
    """Reads see one instant of the database, while others go on writing."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            # Not atomic(), whose BEGIN IMMEDIATE would hold up every writer.
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
        else:
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield


@contextmanager
def _readable_database() -> Iterator[None]:
    """SQLite makes two side files even to read. Where it cannot, no server has it open."""
    path = Path(connection.settings_dict["NAME"])
    if connection.vendor != "sqlite" or not path.exists() or _opens():
        yield
        return
    log = Path(f"{path}-wal")
    # Only without locks can the log that a crash left be read, and its index kept in memory.
    access = "mode=ro&vfs=unix-none" if log.exists() else "immutable=1"
    connection.close()
    connection.settings_dict["NAME"] = f"{path.as_uri()}?{access}"
    connection.settings_dict["OPTIONS"] = {"init_command": "PRAGMA locking_mode=EXCLUSIVE"}
    before = _change_times(path, log)
    yield
    if _change_times(path, log) != before:
        raise CommandError("The site was started during the backup. Try again.")


def _opens() -> bool:
    try:
        connection.introspection.table_names()
    except OperationalError:
        return False
    return True


def _change_times(*paths: Path) -> list[int]:
    return [path.stat().st_mtime_ns for path in paths if path.exists()]
