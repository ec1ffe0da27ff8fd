import zlib
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile, ZipInfo

from django.conf import settings
from django.core.exceptions import SuspiciousFileOperation, ValidationError
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.files.utils import validate_file_name
from django.core.management import BaseCommand, CommandError, call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.models import Model

from config.hosting import backups, environment, files, schema
from config.hosting.backups import Manifest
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


def restore(source: Path) -> Manifest:
    """Loads the rows into the schema that they were saved from, then migrates them forward."""
    saved = _verify(source)
    _refuse_unless_empty()
    try:
        schema.migrate_to(set(saved.migrations))
        with ZipFile(source) as archive:
            _load(archive, saved)
    except (*DAMAGE, DatabaseError) as error:
        cause = str(error).partition("\n")[0]
        raise CommandError(f"{source} holds data that cannot be stored ({cause}).") from None
    finally:
        _migrate()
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
    if broken := archive.testzip():
        raise BadZipFile(f"{broken} fails its checksum")
    for name in saved.files:
        validate_file_name(name, allow_relative_path=True)
        archive.getinfo(backups.file_member(name))
    for table in (model._meta.db_table for model in backups.saved_models(saved.migrations)):
        with archive.open(backups.table_member(table)) as file:
            if sum(1 for _ in file) - 1 != saved.tables[table]:
                raise BadZipFile(f"rows of {table} are missing")


def _refuse_unless_empty() -> None:
    """All that people store hangs from a user. The rest is what migrations put there."""
    schema.refuse_if_newer(schema.applied(), "This database")
    if User._meta.db_table in connection.introspection.table_names() and User.objects.exists():
        raise CommandError(
            "This site already has data. Restore into an empty one: "
            "point CASSE_TETE_DATA_DIR (and DATABASE_URL, if set) at a new place."
        )


def _load(archive: ZipFile, saved: Manifest) -> None:
    # What a restore that was killed left.
    for folder in {Path(settings.MEDIA_ROOT, name).parent for name in saved.files}:
        files.remove_dead_drafts(folder)
    added: list[str] = []
    try:
        with transaction.atomic():
            _replace_rows(archive, backups.saved_models(saved.migrations))
            for name in saved.files:
                _store_file(archive, name, added)
            _store_key(archive)
    except BaseException:
        with suppress(OSError):
            for name in added:
                default_storage.delete(name)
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
    checksum = size = 0
    with default_storage.open(name) as file:
        for chunk in file.chunks():
            checksum, size = zlib.crc32(chunk, checksum), size + len(chunk)
    return (checksum, size) == (member.CRC, member.file_size)


def _store_file(archive: ZipFile, name: str, added: list[str]) -> None:
    member = archive.getinfo(backups.file_member(name))
    try:
        # Moving to PostgreSQL may keep the photo store, whose files are then already there.
        if _is_stored(member, name):
            return
        default_storage.delete(name)
    except FileNotFoundError:
        added.append(name)
    with archive.open(member) as content:
        default_storage.save(name, File(content))
    if not _is_stored(member, name):
        raise OSError(f"{name} does not read back as it was written")


def _store_key(archive: ZipFile) -> None:
    """Sessions are signed with it, and a guest's session is their only way to their games."""
    if backups.SECRET_KEY in archive.namelist():
        with files.replacing(environment.key_path(settings.DATA_DIR)) as draft:
            draft.write(archive.read(backups.SECRET_KEY))


def _migrate() -> None:
    call_command("migrate", interactive=False, verbosity=0)
