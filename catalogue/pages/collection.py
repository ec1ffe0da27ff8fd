"""One page of a collection, and the directory's glimpse of several."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Page
from django.db.models import Count, Q, Sum
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from catalogue.filters import OwnerFilter, PublicFilter
from catalogue.models import Collection, Loan, Puzzle, Status
from catalogue.pages.cards import Card, cards_for, public_cards
from catalogue.serializers import Audience
from catalogue.wording import FORMATS
from config.kit.lists import page_of
from config.kit.text import fold

PAGE_SIZE = 24
MOST_CHOICES = 500
PREVIEWED = 3
_SET_BY_LINKS = ("status", "missing", "loan", "view")
_FOLDED = ("brand", "tag", "format", "min_pieces", "max_pieces")
_CURRENT = mark_safe(' aria-current="true"')


@dataclass(frozen=True)
class Found:
    page: Page[int]
    cards: list[Card]
    puzzles: int
    pieces: int


@dataclass(frozen=True)
class Column:
    """A heading of the table, with the order that a click on it asks for."""

    name: str
    label: str
    url: str
    direction: str


@dataclass(frozen=True)
class Listing:
    """The most visited page. It writes its menus and links itself: widgets cost too much."""

    request: HttpRequest
    audience: Audience

    @cached_property
    def filters(self) -> PublicFilter:
        if self.audience.is_owner:
            return OwnerFilter(self.request.GET, self.audience.collection.owner_id)
        return PublicFilter(self.request.GET, self.audience.puzzles)

    @cached_property
    def found(self) -> Found:
        matching = self.filters.qs
        keys = matching.values_list("pk", flat=True)
        first = list(keys[:PAGE_SIZE])
        # A search that could not fill a page has read every row, and need not do so again.
        counted = (
            matching if len(first) == PAGE_SIZE else Puzzle.objects.filter(pk__in=first or [0])
        )
        totals = counted.totals()
        page = page_of(self.request, keys, PAGE_SIZE, totals["puzzles"])
        shown = first if page.number == 1 else list(page)
        cards = cards_for(self.audience, shown, selectable=self.audience.is_owner)
        return Found(page, cards, totals["puzzles"], totals["piece_total"])

    @property
    def cards_html(self) -> SafeString:
        return mark_safe("".join(card.html for card in self.found.cards))  # noqa: S308

    @property
    def cover_id(self) -> int | None:
        return next((card.cover_id for card in self.found.cards if card.cover_id), None)

    @property
    def is_empty(self) -> bool:
        return not (self.found.puzzles or self.filters.applied)

    @cached_property
    def overdue(self) -> int:
        return Loan.objects.overdue().of(self.audience.collection.owner_id).count()

    @property
    def ignored(self) -> list[tuple[Any, str]]:
        """The label of each filter that cannot be read, and why."""
        fields, errors = self.filters.fields, self.filters.errors
        return [(fields[name].label, " ".join(map(str, why))) for name, why in errors.items()]

    @cached_property
    def query(self) -> dict[str, str]:
        """What a link to another filter or order keeps: all but blanks and the page."""
        names = (*self.filters.fields, "view")
        return {name: value for name in names if (value := self.request.GET.get(name))}

    def _link(self, **changes: str) -> str:
        return f"?{urlencode([pair for pair in (self.query | changes).items() if pair[1]])}"

    @cached_property
    def filter_query(self) -> str:
        """For the export, and the draw of one puzzle."""
        return self._link(view="").removesuffix("?")

    @property
    def selection_key(self) -> str:
        """Ticks last as long as the filter does, whatever the page, order or layout."""
        return self._link(view="", sort="")

    @property
    def linked_state(self) -> dict[str, str]:
        """The state that links set, which the search form must send along."""
        return {name: self.query[name] for name in _SET_BY_LINKS if name in self.query}

    @property
    def as_table(self) -> bool:
        return self.query.get("view") == "table"

    @property
    def layout_urls(self) -> dict[str, str]:
        return {"cards": self._link(view=""), "table": self._link(view="table")}

    @property
    def whole_query(self) -> dict[str, str]:
        """With the page, for a bulk change to come back to."""
        number = self.found.page.number
        return self.query | ({"page": str(number)} if number > 1 else {})

    @property
    def is_fold_open(self) -> bool:
        return any(name in self.query for name in _FOLDED)

    @property
    def chips(self) -> SafeString:
        applied = self.filters.applied

        def chip(name: str, label: str, *, on: object, **changes: str) -> tuple[str, ...]:
            return name, self._link(**changes), _CURRENT if on else "", label

        unfiltered = applied.keys().isdisjoint(_SET_BY_LINKS)
        chips = [chip("all", _("All"), on=unfiltered, status="", missing="", loan="")]
        if not self.audience.sees_only_wishes:
            chips += [
                chip(f"status-{one}", str(one.label), on=applied.get("status") == one, status=one)
                for one in Status
            ]
        missing, loan = applied.get("missing"), applied.get("loan")
        chips.append(
            chip("missing", _("Grid unknown"), on=missing, missing="" if missing else "on")
        )
        if self.audience.is_owner:
            label = _("Overdue") if loan == "overdue" else _("Lent out")
            chips.append(chip("lent", label, on=loan, loan="" if loan else "out"))
        return format_html_join("", '<a id="{}" class="chip" href="{}"{}>{}</a>', chips)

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
        sort = self.query.get("sort", "")
        direction = "descending" if sort.startswith("-") else "ascending"
        return [
            Column(
                name,
                label,
                self._link(sort=f"-{name}" if sort == name else name),
                direction if sort.removeprefix("-") == name else "",
            )
            for name, label in labels.items()
            if name in self.filters.sorts
        ]

    @property
    def menus(self) -> list[tuple[str, Any, SafeString]]:
        """Each select's name, label and options."""
        puzzles, fields = self.filters.puzzles, self.filters.fields
        choices = {
            "brand": self._texts("brand", puzzles.spellings("brand")),
            "tag": self._texts("tag", puzzles.tag_names()),
            "format": _translated((("", _("All")), *FORMATS.items())),
            "sort": _translated(self.filters.sorts.items()),
        }
        return [
            (name, fields[name].label, _options(pairs, self.query.get(name, "")))
            for name, pairs in choices.items()
        ]

    def _texts(self, name: str, used: list[str]) -> tuple[tuple[str, str], ...]:
        texts = used[:MOST_CHOICES]
        if chosen := self.query.get(name):
            texts = sorted([chosen, *(one for one in texts if fold(one) != fold(chosen))], key=fold)
        return (("", _("All")), *zip(texts, texts, strict=True))


def _translated(choices: Iterable[tuple[str, Any]]) -> tuple[tuple[str, str], ...]:
    return tuple((value, str(label)) for value, label in choices)


@lru_cache(maxsize=200)
def _options(choices: Iterable[tuple[str, str]], chosen: str) -> SafeString:
    marked = ((value, " selected" if value == chosen else "", label) for value, label in choices)
    return format_html_join("", '<option value="{}"{}>{}</option>', marked)


@dataclass(frozen=True)
class Shelf:
    collection: Collection
    puzzles: int
    pieces: int
    newest: list[Card]


def shelves(collections: list[Collection]) -> list[Shelf]:
    """In the same few queries however many the collections are."""
    owners = [collection.owner_id for collection in collections]
    by_owner = Puzzle.objects.filter(owner__in=owners).values("owner")
    sums = by_owner.annotate(count=Count("*"), total=Sum("shown_pieces", default=0))
    totals = {row["owner"]: (row["count"], row["total"]) for row in sums}
    owner_of = _newest(owners)
    cards = public_cards(list(owner_of))
    return [
        Shelf(
            collection,
            *totals.get(collection.owner_id, (0, 0)),
            newest=[card for card in cards if owner_of[card.pk] == collection.owner_id],
        )
        for collection in collections
    ]


def _newest(owners: list[int]) -> dict[int, int]:
    """A subquery for each owner reads three index entries; a window would rank every puzzle."""
    by_age = Puzzle.objects.newest_first()
    wanted = Q(pk__in=[])
    for owner in owners:
        wanted |= Q(pk__in=by_age.filter(owner=owner).values("pk")[:PREVIEWED])
    return dict(by_age.filter(wanted).values_list("pk", "owner"))
