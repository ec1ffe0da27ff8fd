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

from config.hosting import backups, environment, schema
from config.hosting.backups import Manifest
from config.hosting.files import StoreMissingError
from config.hosting.whole_files import remove_partial_files, replacing
from config.kit.outages import PhotoStoreError

TRIES = 5
NAMES_SHOWN = 10
# An import's row is saved before its upload, and the import asks again for one that is gone.
MAY_LACK_FILES = {"transfer.Import"}


class Command(BaseCommand):
    help = (
        "Saves the database and the photos in one file. The site may be running. "
        "Keep the file private: it holds live sessions, password hashes and the secret key."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--skip-missing", action="store_true", help="save the rest if some photos are lost"
        )

    def handle(self, *, file: Path, skip_missing: bool, **options: Any) -> None:
        try:
            saved, lost = take(file, skip_missing=skip_missing)
        except PhotoStoreError as error:
            raise CommandError(f"The photo store cannot be read ({error}).") from None
        except OSError as error:
            raise CommandError(f"{file} could not be written ({error}).") from None
        for name in sorted(lost):
            self.stderr.write(f"{name} is missing from the photo store, so it is not saved.")
        self.stdout.write(f"Saved {saved.summary} in {file}.")


def take(destination: Path, *, skip_missing: bool) -> tuple[Manifest, set[str]]:
    """Returns what was saved, and the names of the lost files that were skipped.

    Any error leaves the destination as it was.
    """
    remove_partial_files(destination.parent)
    with replacing(destination) as file, _readable_database():
        migrations = schema.applied()
        if not migrations:
            folder = settings.DATA_DIR
            raise CommandError(f"There is no site in {folder}. Check CASSE_TETE_DATA_DIR.")
        schema.refuse_if_newer(migrations, "This database")
        saved, lost = _write_until_consistent(file, sorted(migrations))
        if lost and not saved.files:
            _refuse_without_any_photo(destination, skip_missing=skip_missing)
        elif lost and not skip_missing:
            _refuse_without(lost)
        return saved, lost


def _refuse_without_any_photo(destination: Path, *, skip_missing: bool) -> None:
    """A scheduled backup may always pass --skip-missing, and must not lose a good archive."""
    if destination.exists() or not skip_missing:
        raise CommandError(
            f"Nothing was saved. {StoreMissingError()} "
            "To save the database alone, add --skip-missing and name a new file."
        )


def _refuse_without(lost: set[str]) -> None:
    names = ", ".join(sorted(lost)[:NAMES_SHOWN])
    raise CommandError(
        f"Nothing was saved, because the photo store lacks {len(lost):,} of its files: {names}. "
        "Put them back, or add --skip-missing to save the rest."
    )


def _write_until_consistent(
    file: IO[bytes], migrations: list[schema.Migration]
) -> tuple[Manifest, set[str]]:
    """Starts again if a photo was deleted after its row was saved, but before its files were."""
    models = backups.saved_models(migrations)
    optional = [model for model in models if model._meta.label in MAY_LACK_FILES]
    for _ in range(TRIES):
        file.seek(0)
        file.truncate()
        saved, missing = _write(file, migrations, models)
        if missing <= schema.file_names(models):
            return saved, missing - schema.file_names(optional)
    raise CommandError("Photos kept being deleted during the backup. Try again later.")


def _write(
    file: IO[bytes], migrations: list[schema.Migration], models: list[type[Model]]
) -> tuple[Manifest, set[str]]:
    """Returns what was saved, and the names of the files that the store lacked."""
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        with _snapshot():
            tables = {model._meta.db_table: _add_table(archive, model) for model in models}
            names = schema.file_names(models)
        stored = []
        for name in sorted(names):
            if _add_file(archive, name):
                stored.append(name)
        key = environment.key_path(settings.DATA_DIR)
        if key.exists():
            archive.write(key, backups.SECRET_KEY)
        saved = Manifest(migrations, tables, stored)
        archive.writestr(backups.MANIFEST, saved.to_json())
    return saved, names - set(stored)


def _add_table(archive: ZipFile, model: type[Model]) -> int:
    with archive.open(backups.table_member(model._meta.db_table), "w", force_zip64=True) as file:
        return backups.dump_rows(model, file)


def _add_file(archive: ZipFile, name: str) -> bool:
    """Returns False if the store lacks the file."""
    try:
        source = default_storage.open(name)
    except FileNotFoundError:
        return False
    # A bare ZipInfo means no compression, which photos would not gain from.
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
    """Lets SQLite be read from a read-only folder, where it cannot make its -wal and -shm files.

    No server has the database open in that case, or those files would be there.
    """
    path = Path(connection.settings_dict["NAME"])
    if connection.vendor != "sqlite" or not path.exists() or _opens():
        yield
        return
    log = Path(f"{path}-wal")
    # A crash may have left a log. Reading it without a -shm file needs SQLite's locks turned off.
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
