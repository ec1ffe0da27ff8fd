"""Narrows and orders a collection by the list page's query string."""

from functools import cached_property
from typing import Any

from django import forms
from django.db.models import F, Max, Min, OuterRef, Subquery, Value
from django.db.models.functions import NullIf
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from catalogue.forms.fields import CountField
from catalogue.models import Loan, Puzzle, PuzzleQuerySet, Solve, Status
from catalogue.wording import FORMATS
from config.kit.text import fold

_SOLVES = Solve.objects.filter(puzzle=OuterRef("pk")).order_by().values("puzzle")
_SORT_KEYS: dict[str, F | NullIf | Subquery] = {
    "added": F("created_at"),
    "title": NullIf("title_key", Value("")),
    "brand": NullIf("brand_key", Value("")),
    "pieces": F("shown_pieces"),
    "status": F("status"),
    "acquired": F("acquired"),
    "rating": F("rating"),
    "time": Subquery(_SOLVES.values_list(Min("seconds"))),
    "solved": Subquery(_SOLVES.values_list(Max("finished"))),
    "price": F("price"),
}
_PUBLIC_SORTS = {
    "": _("Newest first"),
    "added": _("Oldest first"),
    "title": _("Title, A to Z"),
    "-title": _("Title, Z to A"),
    "brand": _("Brand, A to Z"),
    "-brand": _("Brand, Z to A"),
    "pieces": _("Fewest pieces"),
    "-pieces": _("Most pieces"),
    "time": _("Best time, fastest first"),
    "-time": _("Best time, slowest first"),
    "-solved": _("Solved most recently"),
    "solved": _("Solved longest ago"),
    "status": _("Status"),
    "-status": _("Status, reversed"),
    "-acquired": _("Acquired last"),
    "acquired": _("Acquired first"),
    "-rating": _("Best rated"),
    "rating": _("Worst rated"),
}
_LOOKUPS = {
    "status": "status",
    "format": "known_format",
    "min_pieces": "shown_pieces__gte",
    "max_pieces": "shown_pieces__lte",
    "missing": "missing_facts",
}


def _choice(label: Any, choices: dict[str, Any]) -> forms.ChoiceField:
    # As a function, so that each request does not copy the choices.
    return forms.ChoiceField(label=label, choices=lambda: choices, required=False)


class PublicFilter(forms.Form):
    """What a visitor may search, filter and sort by. It knows of no private field."""

    searches_private_text = False
    sorts = _PUBLIC_SORTS

    q = forms.CharField(label=_("Search"), max_length=200, required=False)
    status = _choice(_("Status"), dict(Status.choices))
    brand = forms.CharField(label=_("Brand"), required=False)
    tag = forms.CharField(label=_("Tag"), required=False)
    format = _choice(_("Format"), FORMATS)
    min_pieces = CountField(label=_("Pieces, from"), allow_zero=True)
    max_pieces = CountField(label=_("Pieces, up to"))
    missing = forms.BooleanField(label=_("Grid unknown"), required=False)
    sort = _choice(_("Sort by"), sorts)

    def __init__(self, query: QueryDict, puzzles: PuzzleQuerySet) -> None:
        super().__init__(query, empty_permitted=True, use_required_attribute=False)
        self.puzzles = puzzles

    def has_changed(self) -> bool:
        """Spares the first page, which has no filter, the cleaning of every field."""
        return any(name in self.data for name in self.fields)

    @cached_property
    def applied(self) -> dict[str, Any]:
        """The filters in force. The order is not one, and neither is what cannot be read."""
        self.is_valid()
        cleaned = self.cleaned_data
        return {name: value for name, value in cleaned.items() if value and name != "sort"}

    @cached_property
    def qs(self) -> PuzzleQuerySet:
        puzzles = self.narrowed(self.puzzles)
        sort = self.cleaned_data.get("sort")
        if not sort:
            return puzzles.newest_first()
        key = _SORT_KEYS[sort.removeprefix("-")]
        if sort.startswith("-"):
            return puzzles.order_by(key.desc(nulls_last=True), "-pk")
        return puzzles.order_by(key.asc(nulls_last=True), "pk")

    def narrowed(self, puzzles: PuzzleQuerySet) -> PuzzleQuerySet:
        applied = self.applied
        if "q" in applied:
            puzzles = puzzles.search(applied["q"], private=self.searches_private_text)
        if "brand" in applied:
            puzzles = puzzles.filter(brand_key=fold(applied["brand"]))
        if "tag" in applied:
            puzzles = puzzles.tagged(applied["tag"])
        plain = {lookup: applied[name] for name, lookup in _LOOKUPS.items() if name in applied}
        return puzzles.filter(**plain)


class OwnerFilter(PublicFilter):
    searches_private_text = True
    sorts = _PUBLIC_SORTS | {"price": _("Cheapest"), "-price": _("Dearest")}

    loan = _choice(_("Loans"), {"out": _("Lent out"), "overdue": _("Overdue")})
    sort = _choice(_("Sort by"), sorts)

    def __init__(self, query: QueryDict, owner_id: int) -> None:
        super().__init__(query, Puzzle.objects.filter(owner=owner_id))

    def narrowed(self, puzzles: PuzzleQuerySet) -> PuzzleQuerySet:
        puzzles = super().narrowed(puzzles)
        if state := self.applied.get("loan"):
            loans = Loan.objects.overdue() if state == "overdue" else Loan.objects.open()
            puzzles = puzzles.filter(pk__in=loans.values("puzzle"))
        return puzzles
