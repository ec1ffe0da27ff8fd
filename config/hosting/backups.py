"""A backup is a ZIP that does not depend on the database it came from. See docs/hosting.md."""

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from datetime import timedelta
from itertools import islice
from typing import IO, Any, Self

from django.db import connection
from django.db.models import Field, Model
from django.utils.duration import duration_iso_string

from config.hosting import schema

MANIFEST = "manifest.json"
VERSION = 1
BATCH = 2000
SECRET_KEY = "secret-key"  # noqa: S105 (the member's name)
# The stored replies to forms are soon of no use, and they hold cookies.
LEFT_OUT = {"kit.Submission"}


def saved_models(migrations: Iterable[schema.Migration]) -> list[type[Model]]:
    return [model for model in schema.models_at(migrations) if model._meta.label not in LEFT_OUT]


def table_member(table: str) -> str:
    return f"tables/{table}.jsonl"


def file_member(name: str) -> str:
    return f"files/{name}"


@dataclass(frozen=True)
class Manifest:
    """What the archive must hold, so that a missing part is noticed."""

    migrations: list[tuple[str, str]]
    # The number of rows of each table.
    tables: dict[str, int]
    files: list[str]
    version: int = VERSION

    @classmethod
    def parse(cls, content: bytes) -> Self:
        stored = json.loads(content)
        migrations = [(str(app), str(name)) for app, name in stored["migrations"]]
        files = [str(name) for name in stored["files"]]
        return cls(migrations, dict(stored["tables"]), files, int(stored["version"]))

    def to_json(self) -> str:
        return json.dumps(asdict(self), indent=1)

    @property
    def summary(self) -> str:
        return f"{sum(self.tables.values()):,} rows and {len(self.files):,} files"


def dump_rows(model: type[Model], file: IO[bytes]) -> int:
    """Writes a JSON line of column names, then one for each row. Returns the number of rows."""
    names = list(_stored_fields(model))
    file.write(_line(names))
    count = 0
    for row in model._base_manager.order_by("pk").values_list(*names).iterator(BATCH):
        file.write(_line(row))
        count += 1
    return count


def load_rows(model: type[Model], file: IO[bytes]) -> None:
    """Inserts with plain SQL, since saving models would stamp them with today's date."""
    stored = _stored_fields(model)
    quote = connection.ops.quote_name
    fields = [stored[name] for name in json.loads(file.readline())]
    columns = ", ".join(quote(str(field.column)) for field in fields)
    slots = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({slots})"  # noqa: S608
    rows = _database_values(fields, file)
    with connection.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)


def _stored_fields(model: type[Model]) -> dict[str, Field[Any, Any]]:
    fields = model._meta.local_fields
    return {field.attname: field for field in fields if field.concrete and not field.generated}


def _database_values(fields: list[Field[Any, Any]], file: IO[bytes]) -> Iterator[list[Any]]:
    for line in file:
        pairs = zip(fields, json.loads(line), strict=True)
        yield [field.get_db_prep_save(field.to_python(value), connection) for field, value in pairs]


def _line(values: object) -> bytes:
    return json.dumps(values, default=_as_text, separators=(",", ":")).encode() + b"\n"


def _as_text(value: object) -> str:
    """Text that the value's field reads back whole. Django's own encoder cuts microseconds."""
    if isinstance(value, timedelta):
        return duration_iso_string(value)
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return str(value)
