"""Two ways of inserting many rows that the ORM lacks. Both keep SQLite's write lock short."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, models

_NEEDS_NO_ADAPTING = frozenset({str, int, bool, float, type(None)})


class Insertion:
    """Like `bulk_create`, but several times faster, and made ready before any lock is taken."""

    def __init__(self, model: type[models.Model], rows: Iterable[models.Model]) -> None:
        fields = [field for field in model._meta.fields if not field.primary_key]
        database = connections[DEFAULT_DB_ALIAS]
        placeholders = ", ".join(["%s"] * len(fields))
        self._sql = f"{_into(model, (str(f.column) for f in fields))} VALUES ({placeholders})"
        self._rows = []
        for row in rows:
            values = []
            for field in fields:
                value = getattr(row, field.attname)
                if type(value) not in _NEEDS_NO_ADAPTING:
                    value = field.get_db_prep_save(value, database)
                values.append(value)
            self._rows.append(values)

    def execute(self) -> None:
        with connection.cursor() as cursor:
            cursor.executemany(self._sql, self._rows)


def insert_from(
    source: models.QuerySet[Any],
    model: type[models.Model],
    columns: Mapping[str, Any],
    unique: str = "",
    overwrite: Sequence[str] = (),
) -> None:
    """INSERT … SELECT. `columns` says what to select for each column of `model`.

    Where a row has the `unique` key already, only its `overwrite` columns change.
    """
    on_conflict = ""
    if overwrite:
        assignments = ", ".join(f"{column} = excluded.{column}" for column in overwrite)
        on_conflict = f"ON CONFLICT ({unique}) DO UPDATE SET {assignments}"
    elif unique:
        on_conflict = f"ON CONFLICT ({unique}) DO NOTHING"
    # Django documents no way to get a queryset's SQL with its parameters.
    select, params = source.order_by("pk").values_list(*columns.values()).query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(f"{_into(model, columns)} {select} {on_conflict}", params)


def _into(model: type[models.Model], columns: Iterable[str]) -> str:
    quote = connection.ops.quote_name
    return f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
