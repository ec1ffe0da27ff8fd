"""Narrows and orders a collection by the list page's query string."""

from functools import cached_property
from typing import Any

from django import forms
from django.db.models import F, Q, Value
from django.db.models.functions import NullIf
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from catalogue.forms.fields import CountField, Menu
from catalogue.jigsaw.facts import MAX_COUNT
from catalogue.matching import name_key
from catalogue.models import Loan, Puzzle, PuzzleQuerySet, Status
from catalogue.models.queries import sorted_once
from catalogue.models.summaries import FIGURES
from catalogue.wording import FORMATS
from config.kit.text import fold

MOST_CHOICES = 500
_ALL = {"": _("All")}
_SORT_KEYS: dict[str, Any] = {
    "added": F("created_at"),
    "title": NullIf("title_key", Value("")),
    "brand": NullIf("brand_key", Value("")),
    "pieces": F("shown_pieces"),
    "status": F("status"),
    "acquired": F("acquired"),
    "rating": F("rating"),
    "time": FIGURES["best_seconds"],
    "solved": FIGURES["last_solved"],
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
_CHECK_LABELS = {
    "complete": _("No piece missing"),
    "incomplete": _("Pieces missing"),
    "never": _("Never checked"),
}
_CHECKS = {
    "complete": Q(missing_pieces=0),
    "incomplete": Q(missing_pieces__gt=0),
    "never": Q(missing_pieces=None),
}


class PublicFilter(forms.Form):
    """What a visitor may search, filter and sort by. It knows of no private field."""

    searches_private_text = False
    sorts = _PUBLIC_SORTS
    # The fields under "Filter and sort".
    folded = ["brand", "tag", "format", "checked", "min_pieces", "max_pieces", "year", "sort"]

    q = forms.CharField(label=_("Search"), max_length=200, required=False)
    status = forms.ChoiceField(label=_("Status"), choices=Status.choices, required=False)
    brand = forms.CharField(label=_("Brand"), widget=Menu, required=False)
    tag = forms.CharField(label=_("Tag"), widget=Menu, required=False)
    format = forms.ChoiceField(
        label=_("Format"), choices=_ALL | FORMATS, widget=Menu, required=False
    )
    checked = forms.ChoiceField(
        label=_("Missing pieces"), choices=_ALL | _CHECK_LABELS, widget=Menu, required=False
    )
    min_pieces = CountField(label=_("Pieces, from"), allow_zero=True)
    max_pieces = CountField(label=_("Pieces, up to"))
    year = forms.IntegerField(
        label=_("Year finished"),
        min_value=1,
        max_value=9999,
        widget=forms.TextInput(attrs={"inputmode": "numeric"}),
        required=False,
    )
    missing = forms.BooleanField(label=_("Grid unknown"), required=False)
    sort = forms.ChoiceField(label=_("Sort by"), choices=sorts, widget=Menu, required=False)

    def __init__(self, query: QueryDict, puzzles: PuzzleQuerySet) -> None:
        super().__init__(query, use_required_attribute=False)
        self.puzzles = puzzles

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
        if "status" in applied:
            puzzles = puzzles.filter(status=applied["status"])
        if "brand" in applied:
            puzzles = puzzles.filter(brand_key=name_key(applied["brand"]))
        if "tag" in applied:
            puzzles = puzzles.tagged(applied["tag"])
        if "format" in applied:
            puzzles = puzzles.filter(known_format=applied["format"])
        if "checked" in applied:
            puzzles = puzzles.filter(_CHECKS[applied["checked"]])
        if "min_pieces" in applied or "max_pieces" in applied:
            least = applied.get("min_pieces", 0)
            puzzles = puzzles.with_pieces_between(least, applied.get("max_pieces", MAX_COUNT))
        if "year" in applied:
            puzzles = puzzles.finished_in(applied["year"])
        if "missing" in applied:
            puzzles = puzzles.filter(missing_facts=True)
        return puzzles

    def folded_fields(self) -> list[forms.BoundField]:
        """Fills the menus of brands and tags, so it makes two queries."""
        self._offer("brand", self.puzzles.spellings("brand"), key=name_key)
        self._offer("tag", self.puzzles.tag_names(), key=fold)
        return [self[name] for name in self.folded]

    def _offer(self, name: str, used: list[str], key: Any) -> None:
        texts = used[:MOST_CHOICES]
        # The URL may spell it otherwise, and its spelling is the one that the menu can select.
        chosen = self.data.get(name)
        if chosen:
            others = [text for text in texts if key(text) != key(chosen)]
            texts = sorted_once([chosen, *others], key=key)
        self.fields[name].widget.choices = _ALL | {text: text for text in texts}

    @property
    def is_fold_open(self) -> bool:
        """Whether one of its filters is set, or a browser with no JavaScript has asked for it."""
        if self.data.get("filters") == "open":
            return True
        return any(self.data.get(name) for name in self.folded if name != "sort")


class OwnerFilter(PublicFilter):
    searches_private_text = True
    sorts = _PUBLIC_SORTS | {"price": _("Cheapest"), "-price": _("Dearest")}

    loan = forms.ChoiceField(
        label=_("Loans"), choices={"out": _("Lent out"), "overdue": _("Overdue")}, required=False
    )
    sort = forms.ChoiceField(label=_("Sort by"), choices=sorts, widget=Menu, required=False)

    def __init__(self, query: QueryDict, owner_id: int) -> None:
        super().__init__(query, Puzzle.objects.filter(owner=owner_id))

    def narrowed(self, puzzles: PuzzleQuerySet) -> PuzzleQuerySet:
        puzzles = super().narrowed(puzzles)
        if self.applied.get("loan") == "out":
            puzzles = puzzles.filter(pk__in=Loan.objects.out().values("puzzle"))
        elif self.applied.get("loan") == "overdue":
            puzzles = puzzles.filter(pk__in=Loan.objects.overdue().values("puzzle"))
        return puzzles
