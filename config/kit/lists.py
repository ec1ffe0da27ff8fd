"""Lists that every app shows alike: pages of rows, and games to resume or look back on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

Row = TypeVar("Row")


def page_of(
    request: HttpRequest,
    rows: Sequence[Row] | QuerySet[Any, Row],
    size: int,
    count: int | None = None,
) -> Page[Row]:
    """The page that `?page=` names, or the nearest. A known `count` spares a query."""
    paginator: Paginator[Row] = Paginator(rows, size)
    if count is not None:
        paginator.count = count
    return paginator.get_page(request.GET.get("page"))


@dataclass(frozen=True)
class ListedGame:
    """A line of `{% game_list %}`. With no outcome, it offers to resume."""

    url: str
    title: str
    details: Sequence[str]
    outcome: str = ""
    is_won: bool = False
