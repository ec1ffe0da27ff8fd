"""A puzzle as lists show it. One query gives a page of them, with no model instance."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import Any

from django.db.models import F, FilteredRelation, Min, OuterRef, Q, QuerySet, Subquery, Sum
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext

from catalogue.jigsaw.box import Size
from catalogue.jigsaw.grid import Grid
from catalogue.models import Photo, Puzzle, Sitting, Solve, Status
from catalogue.serializers import Audience, allowed
from config.kit.prepared import prepared_values

_COLUMNS = [
    "pk", "title", "brand", "status", "rating", "acquired", "price", "shown_pieces", "irregular",
    "known_columns", "known_rows", "known_aspect_ratio", "known_format", "width", "height",
]  # fmt: skip


def _over(parts: QuerySet[Any], aggregate: Any) -> Subquery:
    of_puzzle = parts.filter(puzzle=OuterRef("pk")).order_by().values("puzzle")
    return Subquery(of_puzzle.annotate(figure=aggregate).values("figure"))


_COMPUTED = {
    "cover_id": Subquery(Photo.objects.filter(puzzle=OuterRef("pk")).values("pk")[:1]),
    "best_seconds": _over(Solve.objects.all(), Min("seconds")),
    "borrower": F("out__borrower"),
    "due": F("out__due"),
    "running_since": F("running__started"),
    "paused_at": _over(Sitting.objects.all(), Sum(F("ended") - F("started"))),
}


@dataclass(frozen=True)
class Card:
    """What its reader may not see keeps its default."""

    pk: int
    title: str = ""
    brand: str = ""
    status: str = ""
    rating: int | None = None
    acquired: date | None = None
    price: Decimal | None = None
    shown_pieces: int | None = None
    irregular: bool = False
    known_columns: int | None = None
    known_rows: int | None = None
    known_aspect_ratio: float | None = None
    known_format: str = ""
    width: Decimal | None = None
    height: Decimal | None = None
    cover_id: int | None = None
    best_seconds: int | None = None
    borrower: str | None = None
    due: date | None = None
    is_overdue: bool = False
    # The reader's, which a due date leaves out.
    year: int = 0
    is_running: bool = False
    stopwatch_seconds: int = 0
    # `Audience.query`, for the card's addresses.
    query: str = field(default="", repr=False)
    is_selectable: bool = False

    def __str__(self) -> str:
        return self.title or gettext("Untitled puzzle")

    @property
    def url(self) -> str:
        return reverse("catalogue:puzzle", args=[self.pk]) + self.query

    @property
    def status_label(self) -> str:
        return str(Status(self.status).label)

    @property
    def html(self) -> SafeString:
        return _rendered(self, get_language())

    # These four go by a puzzle's own names, so that `{% puzzle_drawing %}` takes a card.

    @property
    def grid(self) -> Grid | None:
        columns, rows = self.known_columns, self.known_rows
        return Grid(columns, rows) if columns and rows else None

    @property
    def size(self) -> Size | None:
        return Size(float(self.width), float(self.height)) if self.width and self.height else None

    @property
    def aspect_ratio(self) -> float | None:
        return self.known_aspect_ratio

    @property
    def format(self) -> str:
        return self.known_format


@lru_cache(maxsize=2000)
def _rendered(card: Card, _language: str) -> SafeString:
    """The key is all that the template is given, so an entry is never stale or someone else's."""
    return render_to_string("catalogue/list/card.html", {"card": card})


def cards_for(audience: Audience, keys: Sequence[int], *, selectable: bool = False) -> list[Card]:
    """For puzzles that were found among `audience.puzzles`, in the same order."""
    common = {"query": audience.query, "is_selectable": selectable}
    return _cards(keys, is_owner=audience.is_owner, **common)


def own_cards(keys: Sequence[int]) -> list[Card]:
    return _cards(keys, is_owner=True)


def public_cards(keys: Sequence[int]) -> list[Card]:
    return _cards(keys, is_owner=False)


def _cards(keys: Sequence[int], *, is_owner: bool, **common: Any) -> list[Card]:
    if not keys:
        return []
    found = _own_rows(*keys) if is_owner else _public_rows(*keys)
    names = allowed([*_COLUMNS, *_COMPUTED], is_owner=is_owner)
    rows = (dict(zip(names, row, strict=True)) for row in found)
    now, today = timezone.now(), timezone.localdate()
    cards = {row["pk"]: _card(now, today, **row, **common) for row in rows}
    return [cards[key] for key in keys if key in cards]


@prepared_values
def _own_rows(*keys: int) -> QuerySet[Puzzle, Any]:
    puzzles = Puzzle.objects.filter(pk__in=keys).alias(
        out=FilteredRelation("loans", condition=Q(loans__returned=None)),
        running=FilteredRelation("sittings", condition=Q(sittings__ended=None)),
    )
    return _rows(puzzles, is_owner=True)


@prepared_values
def _public_rows(*keys: int) -> QuerySet[Puzzle, Any]:
    return _rows(Puzzle.objects.filter(pk__in=keys), is_owner=False)


def _rows(puzzles: QuerySet[Puzzle], *, is_owner: bool) -> QuerySet[Puzzle, Any]:
    computed = [_COMPUTED[name] for name in allowed(_COMPUTED, is_owner=is_owner)]
    return puzzles.order_by().values_list(*allowed(_COLUMNS, is_owner=is_owner), *computed)


def _card(
    now: datetime,
    today: date,
    running_since: datetime | None = None,
    paused_at: timedelta | None = None,
    **values: Any,
) -> Card:
    timed = (paused_at or timedelta()) + (now - (running_since or now))
    return Card(
        **values,
        is_overdue=(values.get("due") or today) < today,
        year=today.year,
        is_running=running_since is not None,
        stopwatch_seconds=max(int(timed.total_seconds()), 0),
    )
