import zlib
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile, ZipInfo

from django.conf import settings
from django.core.exceptions import SuspiciousFileOperation, ValidationError
from django.core.files import File
from django.core.files.utils import validate_file_name
from django.core.management import BaseCommand, CommandError
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.models import Model

from config.hosting import backups, environment, ownership, schema
from config.hosting.backups import Manifest
from config.hosting.files import photo_store
from config.hosting.whole_files import remove_partial_files, replacing
from config.kit.models import User

DAMAGE = (
    BadZipFile,
    EOFError,
    LookupError,
    NotImplementedError,
    RuntimeError,
    SuspiciousFileOperation,
    TypeError,
    ValidationError,
    ValueError,
    zlib.error,
)


class Command(BaseCommand):
    help = "Brings a backup into an empty site, on either database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            saved = restore(file)
        except OSError as error:
            raise CommandError(f"{file} could not be restored ({error}).") from None
        self.stdout.write(f"Restored {saved.summary}.")
        warning = photo_store().warning()
        if warning:
            self.stdout.write(self.style.WARNING(warning))


def restore(source: Path) -> Manifest:
    """Loads the rows into the schema that they were saved from, then migrates them forward."""
    saved = _verify(source)
    schema.refuse_if_newer(schema.applied(), "This database")
    photo_store().check_reachable()
    try:
        with ZipFile(source) as archive, schema.one_transaction():
            _refuse_unless_empty()
            schema.migrate_to(set(saved.migrations))
            with _files_restored(archive, saved.files):
                _replace_rows(archive, backups.saved_models(saved.migrations))
                with _key_restored(archive):
                    schema.migrate()
    except (*DAMAGE, DatabaseError) as error:
        cause = str(error).partition("\n")[0]
        raise CommandError(f"{source} holds data that cannot be stored ({cause}).") from None
    return saved


def _verify(source: Path) -> Manifest:
    try:
        with ZipFile(source) as archive:
            saved = Manifest.parse(archive.read(backups.MANIFEST))
            if saved.version > backups.VERSION:
                raise schema.NewerVersionError("This backup")
            schema.refuse_if_newer(set(saved.migrations), "This backup")
            _check_whole(archive, saved)
    except DAMAGE as error:
        raise CommandError(f"{source} is damaged, or is not a backup ({error}).") from None
    return saved


def _check_whole(archive: ZipFile, saved: Manifest) -> None:
    broken = archive.testzip()
    if broken:
        raise BadZipFile(f"{broken} fails its checksum")
    for name in saved.files:
        validate_file_name(name, allow_relative_path=True)
        archive.getinfo(backups.file_member(name))
    for model in backups.saved_models(saved.migrations):
        table = model._meta.db_table
        with archive.open(backups.table_member(table)) as file:
            # The first line names the columns.
            rows = sum(1 for _line in file) - 1
        if rows != saved.tables[table]:
            raise BadZipFile(f"rows of {table} are missing")


def _refuse_unless_empty() -> None:
    """Everything that people store belongs to a user. Any other row came from a migration."""
    if User._meta.db_table in connection.introspection.table_names() and User.objects.exists():
        raise CommandError(
            "This site already has data. Restore into an empty one: "
            "point CASSE_TETE_DATA_DIR (and DATABASE_URL, if set) at a new place."
        )


@contextmanager
def _files_restored(archive: ZipFile, names: list[str]) -> Iterator[None]:
    """Puts the files in the store. If the block fails, the store is put back as it was."""
    store = photo_store()
    former_label = ownership.read_label(store)
    is_owner = ownership.owns(store)
    # A restore that was killed may have left some.
    for folder in {Path(settings.MEDIA_ROOT, name).parent for name in names}:
        remove_partial_files(folder)

    added = []
    try:
        for name in names:
            if not store.exists(name):
                added.append(name)
            _store_file(archive, name, may_replace=is_owner)
        # With a savepoint, a failure leaves the database able to say who owns the store.
        with transaction.atomic():
            yield
    except BaseException:
        with suppress(OSError):
            for name in added:
                store.delete(name)
            if former_label:
                ownership.write_label(store, former_label)
            elif is_owner:
                store.delete(ownership.LABEL)
        raise


def _replace_rows(archive: ZipFile, models: list[type[Model]]) -> None:
    tables = [model._meta.db_table for model in models]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
    for model in models:
        with archive.open(backups.table_member(model._meta.db_table)) as file:
            backups.load_rows(model, file)
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _is_stored(member: ZipInfo, name: str) -> bool:
    checksum = 0
    size = 0
    with photo_store().open(name) as file:
        for chunk in file.chunks():
            checksum = zlib.crc32(chunk, checksum)
            size += len(chunk)
    return checksum == member.CRC and size == member.file_size


def _store_file(archive: ZipFile, name: str, *, may_replace: bool) -> None:
    store = photo_store()
    member = archive.getinfo(backups.file_member(name))
    # A move to another database may keep the photo store, whose files are then already there.
    with suppress(FileNotFoundError):
        if _is_stored(member, name):
            return
        if not may_replace:
            raise OSError(f"{name} differs in the photo store, which this database does not own")
        store.delete(name)
    with archive.open(member) as content:
        store.save(name, File(content))
    if not _is_stored(member, name):
        raise OSError(f"{name} does not read back as it was written")


@contextmanager
def _key_restored(archive: ZipFile) -> Iterator[None]:
    """Uses the archive's secret key during the block, then stores it in the data folder.

    Sessions are signed with it, so a migration needs it to read them. A guest's session is their
    only way to their games.
    """
    if backups.SECRET_KEY not in archive.namelist():
        yield
        return
    key = archive.read(backups.SECRET_KEY)
    former_key = settings.SECRET_KEY
    settings.SECRET_KEY = environment.text("CASSE_TETE_SECRET_KEY") or key.decode().strip()
    try:
        yield
    finally:
        settings.SECRET_KEY = former_key
    with replacing(environment.key_path(settings.DATA_DIR)) as file:
        file.write(key)
