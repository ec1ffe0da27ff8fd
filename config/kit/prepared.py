"""Queries of everyday pages, written with the ORM and turned into SQL only once.

Django takes several times as long to build a small query as to run it. No result is ever kept.

A decorated function runs once, on stand-ins. So it may only hand its arguments to lookups, where
None matches nothing, and whatever varies must be one of them: the time too.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet, Value
from django.http import Http404

Row = TypeVar("Row", bound=Model)
Arguments = ParamSpec("Arguments")


def prepared(query: Callable[Arguments, QuerySet[Row]]) -> Callable[Arguments, list[Row]]:
    """For model instances with their annotations, but without `select_related`."""

    @wraps(query)
    def instances(*args: Arguments.args, **kwargs: Arguments.kwargs) -> list[Row]:
        statement = _compile(query, len(args), tuple(kwargs))
        return [*map(statement.instance, statement.rows(*args, *kwargs.values()))]

    return instances


def prepared_values(
    query: Callable[Arguments, QuerySet[Any, Any]],
) -> Callable[Arguments, list[tuple[Any, ...]]]:
    """For the tuples of a `values_list`."""

    @wraps(query)
    def values(*args: Arguments.args, **kwargs: Arguments.kwargs) -> list[tuple[Any, ...]]:
        return _compile(query, len(args), tuple(kwargs)).rows(*args, *kwargs.values())

    return values


def first(rows: list[Row]) -> Row | None:
    return rows[0] if rows else None


def first_or_404(rows: list[Row]) -> Row:
    if not rows:
        raise Http404
    return rows[0]


@dataclass(frozen=True)
class _StandIn:
    position: int


@dataclass(frozen=True)
class _Statement:
    queryset: QuerySet[Any, Any]
    sql: str
    slots: Sequence[object]
    # The model's own columns come first, and have no alias.
    attributes: list[str]
    aliases: list[str]
    # None where a column needs no converter. Converters are not kept: they hold a connection.
    to_convert: list[Any]

    def rows(self, *given: object) -> list[tuple[Any, ...]]:
        filled = [
            given[each.position] if isinstance(each, _StandIn) else each for each in self.slots
        ]
        with connection.cursor() as cursor:
            try:
                cursor.execute(self.sql, [*map(connection.ops.adapt_unknown_value, filled)])
            except OverflowError:  # SQLite's, for a huge number in an address.
                return []
            rows = cursor.fetchall()
        return self._converted(rows) if rows else []

    def instance(self, row: tuple[Any, ...]) -> Any:
        own = len(self.attributes)
        instance = self.queryset.model.from_db(self.queryset.db, self.attributes, row[:own])
        vars(instance).update(zip(self.aliases, row[own:], strict=True))
        return instance

    def _converted(self, rows: list[Any]) -> list[tuple[Any, ...]]:
        """Durations, decimals and the like, in the way that a queryset does it."""
        compiler = self.queryset.query.get_compiler(self.queryset.db)
        converters = compiler.get_converters(self.to_convert)
        return [*map(tuple, compiler.apply_converters(rows, converters))]


@cache
def _compile(
    query: Callable[..., QuerySet[Any, Any]], positional: int, names: tuple[str, ...]
) -> _Statement:
    stand_ins = [Value(_StandIn(position)) for position in range(positional + len(names))]
    named = dict(zip(names, stand_ins[positional:], strict=True))
    queryset = query(*stand_ins[:positional], **named)
    compiler = queryset.query.get_compiler(queryset.db)
    sql, slots = compiler.as_sql()
    attributes = [column.target.attname for column, _sql, alias in compiler.select if not alias]
    aliases = [alias for _column, _sql, alias in compiler.select if alias]
    columns = [column for column, _sql, _alias in compiler.select]
    converters = compiler.get_converters(columns)
    to_convert = [column if place in converters else None for place, column in enumerate(columns)]
    return _Statement(queryset, sql, slots, attributes, aliases, to_convert)
