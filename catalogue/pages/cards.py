"""A puzzle as lists show it. One query gives a page of them, with no model instance."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext

from catalogue.jigsaw.box import Size
from catalogue.jigsaw.grid import Grid
from catalogue.models import Status
from catalogue.models.details import NOT_OWNED, TO_DO
from catalogue.models.summaries import summaries
from catalogue.serializers import Audience, allowed

_NAMES = [
    "pk", "title", "brand", "status", "rating", "acquired", "price", "shown_pieces", "irregular",
    "known_columns", "known_rows", "known_aspect_ratio", "known_format", "width", "height",
    "missing_pieces", "cover_id", "best_seconds", "borrower", "due", "running_since", "paused_time",
]  # fmt: skip


@dataclass(frozen=True)
class Card:
    """A field that the reader may not see keeps its default."""

    pk: int
    title: str = ""
    brand: str = ""
    status: str = ""
    rating: int | None = None
    acquired: date | None = None
    price: Decimal | None = None
    currency: str = ""
    shown_pieces: int | None = None
    irregular: bool = False
    known_columns: int | None = None
    known_rows: int | None = None
    known_aspect_ratio: float | None = None
    known_format: str = ""
    width: Decimal | None = None
    height: Decimal | None = None
    missing_pieces: int | None = None
    cover_id: int | None = None
    best_seconds: int | None = None
    borrower: str | None = None
    due: date | None = None
    is_overdue: bool = False
    # The current year in the reader's time zone. Due dates in this year are shown without it.
    year: int = 0
    is_running: bool = False
    stopwatch_seconds: int = 0
    # `Audience.query`, for the card's URLs.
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
    def stopwatch_state(self) -> str:
        """Changes when the stopwatch is started, paused or corrected, but not as it runs."""
        if self.is_running:
            return f"{self.pk}:running"
        return f"{self.pk}:{self.stopwatch_seconds}"

    @property
    def html(self) -> SafeString:
        return _rendered("catalogue/list/card.html", self, get_language())

    @property
    def row_html(self) -> SafeString:
        return _rendered("catalogue/list/row.html", self, get_language())

    # These four have the names that Puzzle uses, so that `{% puzzle_drawing %}` takes a card.

    @property
    def grid(self) -> Grid | None:
        if self.known_columns and self.known_rows:
            return Grid(self.known_columns, self.known_rows)
        return None

    @property
    def size(self) -> Size | None:
        if self.width and self.height:
            return Size(float(self.width), float(self.height))
        return None

    @property
    def aspect_ratio(self) -> float | None:
        return self.known_aspect_ratio

    @property
    def format(self) -> str:
        return self.known_format


@lru_cache(maxsize=2000)
def _rendered(template: str, card: Card, _language: str) -> SafeString:
    """The key is all that the template is given, so an entry is never stale or someone else's."""
    return render_to_string(template, {"card": card})


def cards_for(audience: Audience, ids: Sequence[int], *, selectable: bool = False) -> list[Card]:
    """Return the cards of puzzles that were found among `audience.puzzles`, in the same order."""
    if audience.is_owner:
        currency = audience.collection.currency
        return _cards(ids, is_owner=True, currency=currency, is_selectable=selectable)
    return _cards(ids, is_owner=False, query=audience.query)


def own_cards(ids: Sequence[int]) -> list[Card]:
    return _cards(ids, is_owner=True)


def public_cards(ids: Sequence[int]) -> list[Card]:
    return _cards(ids, is_owner=False)


def _cards(ids: Sequence[int], *, is_owner: bool, **common: Any) -> list[Card]:
    if not ids:
        return []
    rows = summaries(ids, allowed(_NAMES, is_owner=is_owner))
    today = timezone.localdate()
    cards = {row["pk"]: _card(row | common, today) for row in rows}
    return [cards[pk] for pk in ids if pk in cards]


def _card(values: dict[str, Any], today: date) -> Card:
    running_since = values.pop("running_since", None)
    timed = values.pop("paused_time", None) or timedelta()
    if running_since:
        timed += timezone.now() - running_since
    elif values["status"] not in TO_DO:
        timed = timedelta()
    # Nobody waits for a puzzle that is gone to come back.
    if values["status"] in NOT_OWNED:
        values |= {"borrower": None, "due": None}
    due = values.get("due")
    return Card(
        **values,
        is_overdue=due is not None and due < today,
        year=today.year,
        is_running=running_since is not None,
        stopwatch_seconds=max(int(timed.total_seconds()), 0),
    )
