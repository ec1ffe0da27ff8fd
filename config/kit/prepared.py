"""Queries of everyday pages, written with the ORM and turned into SQL only once.

Django takes several times as long to build a small query as to run it. No result is ever kept.

A decorated function runs once, on stand-ins. So it may only hand its arguments to lookups, where
None matches nothing, and whatever varies must be one of them: the time too.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet, Value
from django.http import Http404

Row = TypeVar("Row", bound=Model)
Arguments = ParamSpec("Arguments")

# What SQLite raises for a huge number, which an address may hold. It matches nothing.
_TOO_LARGE = OverflowError


def prepared(query: Callable[Arguments, QuerySet[Row]]) -> Callable[Arguments, list[Row]]:
    """For model instances, as `raw()` gives them, which is without `select_related`."""

    @wraps(query)
    def instances(*args: Arguments.args, **kwargs: Arguments.kwargs) -> list[Row]:
        statement = _compile(query, len(args), tuple(kwargs))
        parameters = statement.parameters([*args, *kwargs.values()])
        with suppress(_TOO_LARGE):
            return list(statement.queryset.raw(statement.sql, parameters))
        return []

    return instances


def prepared_values(
    query: Callable[Arguments, QuerySet[Any, Any]],
) -> Callable[Arguments, list[tuple[Any, ...]]]:
    """For the tuples of a `values_list`."""

    @wraps(query)
    def values(*args: Arguments.args, **kwargs: Arguments.kwargs) -> list[tuple[Any, ...]]:
        statement = _compile(query, len(args), tuple(kwargs))
        parameters = statement.parameters([*args, *kwargs.values()])
        with suppress(_TOO_LARGE), connection.cursor() as cursor:
            cursor.execute(statement.sql, [*map(connection.ops.adapt_unknown_value, parameters)])
            return statement.converted(cursor.fetchall())
        return []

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
    columns: list[Any]

    def parameters(self, given: list[object]) -> list[Any]:
        return [given[slot.position] if isinstance(slot, _StandIn) else slot for slot in self.slots]

    def converted(self, rows: list[Any]) -> list[tuple[Any, ...]]:
        """Durations, decimals and the like, in the way that `raw()` does it."""
        compiler = self.queryset.query.get_compiler(self.queryset.db)
        return [*map(tuple, compiler.apply_converters(rows, compiler.get_converters(self.columns)))]


@cache
def _compile(
    query: Callable[..., QuerySet[Any, Any]], positional: int, names: tuple[str, ...]
) -> _Statement:
    stand_ins = [Value(_StandIn(position)) for position in range(positional + len(names))]
    named = dict(zip(names, stand_ins[positional:], strict=True))
    queryset = query(*stand_ins[:positional], **named)
    compiler = queryset.query.get_compiler(queryset.db)
    sql, slots = compiler.as_sql()
    return _Statement(queryset, sql, slots, [column for column, *_sql in compiler.select])
