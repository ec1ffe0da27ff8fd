import os
import shutil
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.conf import settings
from django.core.files.storage import default_storage
from django.core.management import BaseCommand, CommandError
from django.db import connection, transaction
from django.db.models import FileField, Model

from config.hosting import backups, environment, schema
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
            raise CommandError(f"{file} could not be written ({error.strerror}).") from None
        for name in sorted(lost):
            self.stderr.write(f"{name} is missing from the photo store, so it is not saved.")
        self.stdout.write(f"Saved {saved.summary} in {file}.")


def take(destination: Path) -> tuple[Manifest, set[str]]:
    """Gives what was saved, and the names of files that the photo store had already lost."""
    migrations = schema.applied()
    if not migrations:
        raise CommandError(f"There is no site in {settings.DATA_DIR}. Check CASSE_TETE_DATA_DIR.")
    schema.refuse_if_newer(migrations, "This database")
    models = backups.saved_models(migrations)
    with _replacing(destination) as draft:
        for _ in range(TRIES):
            saved, missing = _write(draft, sorted(migrations), models)
            # A file deleted along with its row since the snapshot would leave that row dangling.
            if missing <= _file_names(models):
                return saved, missing
        raise CommandError("Photos kept being deleted during the backup. Try again later.")


def _write(
    path: Path, migrations: list[schema.Migration], models: list[type[Model]]
) -> tuple[Manifest, set[str]]:
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        with _snapshot():
            tables = {model._meta.db_table: _add_table(archive, model) for model in models}
            names = _file_names(models)
        files = [name for name in sorted(names) if _add_file(archive, name)]
        if (key := environment.key_path(settings.DATA_DIR)).exists():
            archive.write(key, backups.SECRET_KEY)
        saved = Manifest(migrations, tables, files)
        archive.writestr(backups.MANIFEST, saved.to_json())
    return saved, names - set(files)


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


def _file_names(models: list[type[Model]]) -> set[str]:
    return {
        name
        for model in models
        for field in model._meta.local_fields
        if isinstance(field, FileField)
        for name in model._base_manager.values_list(field.attname, flat=True)
        if name
    }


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
def _replacing(destination: Path) -> Iterator[Path]:
    """A private draft, which takes the destination's place only once it is whole and on disk."""
    descriptor, name = tempfile.mkstemp(dir=destination.parent, suffix=".part")
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield Path(name)
            os.fsync(file.fileno())
        Path(name).replace(destination)
    finally:
        Path(name).unlink(missing_ok=True)
