"""One page of a collection, with everything that its template asks about."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.forms import BoundField
from django.http import QueryDict
from django.utils.translation import gettext as _

from catalogue.filters import OwnerFilter, PublicFilter
from catalogue.models import Collection, Loan, Status
from catalogue.paging import Found, by_index, in_one_scan
from config.kit.text import fold

MOST_CHOICES = 500
_SET_BY_LINKS = ("status", "missing", "loan", "view")
_FOLDED_FILTERS = ("brand", "tag", "format", "min_pieces", "max_pieces")


@dataclass(frozen=True)
class Column:
    """A heading of the table, with the order that a click on it asks for."""

    name: str
    label: str
    next_sort: str
    direction: str


@dataclass(frozen=True)
class Listing:
    collection: Collection
    query: QueryDict
    mine: bool

    @cached_property
    def filters(self) -> PublicFilter:
        return (OwnerFilter if self.mine else PublicFilter)(self.query, self.collection.owner_id)

    @cached_property
    def found(self) -> Found:
        find = in_one_scan if "q" in self.filters.applied else by_index
        return find(self.filters.qs, self.query.get("page"))

    @property
    def is_empty(self) -> bool:
        return not (self.found.puzzles or self.filters.applied)

    @property
    def as_table(self) -> bool:
        return self.query.get("view") == "table"

    @property
    def has_folded_filters(self) -> bool:
        return any(name in self.filters.applied for name in _FOLDED_FILTERS)

    @property
    def range_fields(self) -> list[BoundField]:
        return [self.filters.form[name] for name in ("min_pieces", "max_pieces")]

    @property
    def statuses(self) -> list[tuple[str, Any]]:
        return Status.choices

    @cached_property
    def link_query(self) -> QueryDict:
        """What a link to another filter or order keeps: all but blanks and the page."""
        kept = {name: value for name, value in self.query.items() if value and name != "page"}
        return QueryDict(urlencode(kept))

    @property
    def linked_state(self) -> dict[str, object]:
        """The state that links set, which the search form must send along."""
        return {name: self.query[name] for name in _SET_BY_LINKS if name in self.link_query}

    @cached_property
    def overdue(self) -> int:
        return Loan.objects.overdue().filter(puzzle__owner=self.collection.owner_id).count()

    @property
    def columns(self) -> list[Column]:
        labels = {
            "title": _("Title"),
            "pieces": _("Pieces"),
            "brand": _("Brand"),
            "status": _("Status"),
            "rating": _("Rating"),
            "acquired": _("Acquired"),
        } | ({"price": _("Price")} if self.mine else {})
        sort = self.query.get("sort")
        directions = {name: "ascending" for name in labels if sort == name}
        directions |= {name: "descending" for name in labels if sort == f"-{name}"}
        return [
            Column(name, label, f"-{name}" if sort == name else name, directions.get(name, ""))
            for name, label in labels.items()
        ]

    def offer_choices(self) -> None:
        """Fills the menus of brands and tags. Only a whole page needs them."""
        everything = self.filters.queryset
        for name, used in ("brand", everything.spellings("brand")), ("tag", everything.tag_names()):
            chosen = self.query.get(name, "")
            texts = [text for text in used[:MOST_CHOICES] if fold(text) != fold(chosen)]
            texts = sorted([*texts, chosen], key=fold) if chosen else texts
            widget = self.filters.form.fields[name].widget
            widget.choices = [("", _("All")), *zip(texts, texts, strict=True)]
