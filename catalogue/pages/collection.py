"""One page of a collection, and the directory's glimpse of several."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property

from django.core.paginator import Page
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _

from catalogue.models import Collection, Puzzle, PuzzleQuerySet, Status
from catalogue.pages.cards import Card, cards_for, public_cards
from catalogue.serializers import Audience
from config.kit.lists import page_of

PAGE_SIZE = 24
PREVIEWED = 3
# Parameters that links set, and that have no field in the search form.
_SET_BY_LINKS = ("status", "missing", "loan", "view")


@dataclass(frozen=True)
class Found:
    page: Page[int]
    cards: list[Card]
    # How many puzzles match.
    count: int
    # Like Statistics, the totals leave out what is wished for or gone, unless nothing else matches.
    puzzles: int
    pieces: int

    @property
    def not_owned(self) -> int:
        return self.count - self.puzzles


@dataclass(frozen=True)
class Column:
    """A heading of the table, with the order that a click on it asks for."""

    name: str
    label: str
    sort: str
    direction: str


@dataclass(frozen=True)
class Listing:
    request: HttpRequest
    audience: Audience
    matching: PuzzleQuerySet
    # The filters, the order and the layout that the URL gives. Links are built on it.
    query: QueryDict
    # The orders that this audience may ask for.
    sorts: Container[str]

    statuses = Status.choices

    @cached_property
    def found(self) -> Found:
        ids = self.matching.values_list("pk", flat=True)
        shown = list(ids[:PAGE_SIZE])
        if len(shown) == PAGE_SIZE:
            totals = self.matching.totals()
        else:
            # A search that could not fill a page has read every row, and need not do so again.
            totals = Puzzle.objects.filter(pk__in=shown).totals()
        count = totals["all_puzzles"]
        page = page_of(self.request, ids, PAGE_SIZE, count)
        if page.number > 1:
            shown = list(page)
        cards = cards_for(self.audience, shown, selectable=self.audience.is_owner)
        if totals["owned_puzzles"]:
            return Found(page, cards, count, totals["owned_puzzles"], totals["owned_pieces"])
        return Found(page, cards, count, count, totals["all_pieces"])

    @property
    def cover_id(self) -> int | None:
        return next((card.cover_id for card in self.found.cards if card.cover_id), None)

    @property
    def linked_state(self) -> dict[str, object]:
        """What the search form must send along in hidden inputs."""
        return {name: self.query[name] for name in _SET_BY_LINKS if name in self.query}

    @property
    def as_table(self) -> bool:
        return self.query.get("view") == "table"

    @property
    def columns(self) -> list[Column]:
        labels = {
            "title": _("Title"),
            "pieces": _("Pieces"),
            "brand": _("Brand"),
            "status": _("Status"),
            "time": _("Best time"),
            "rating": _("Rating"),
            "acquired": _("Acquired"),
            "price": _("Price"),
        }
        return [self._column(name, label) for name, label in labels.items() if name in self.sorts]

    def _column(self, name: str, label: str) -> Column:
        sort = self.query.get("sort")
        if sort == name:
            return Column(name, label, sort=f"-{name}", direction="ascending")
        if sort == f"-{name}":
            return Column(name, label, sort=name, direction="descending")
        return Column(name, label, sort=name, direction="")


@dataclass(frozen=True)
class Shelf:
    collection: Collection
    puzzles: int
    pieces: int
    newest: list[Card]


def shelves(collections: list[Collection]) -> list[Shelf]:
    """Makes the same few queries, however many collections there are."""
    owner_ids = [collection.owner_id for collection in collections]
    totals = Puzzle.objects.filter(owner__in=owner_ids).owned().totals_by_owner()
    newest = Puzzle.objects.newest_of_each(owner_ids, PREVIEWED)
    owner_of = dict(newest.values_list("pk", "owner"))
    cards = public_cards(list(owner_of))
    made = []
    for collection in collections:
        puzzles, pieces = totals.get(collection.owner_id, (0, 0))
        theirs = [card for card in cards if owner_of[card.pk] == collection.owner_id]
        made.append(Shelf(collection, puzzles, pieces, theirs))
    return made
