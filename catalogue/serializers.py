"""Who may see what of a collection. A name that is not listed here is private."""

from collections.abc import Iterable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, TypeVar, cast
from urllib.parse import urlencode

from django.db.models import Manager, Model
from django.urls import reverse
from django.utils.translation import gettext as _

from catalogue.models import Collection, Photo, Puzzle, PuzzleQuerySet, Solve, Status

Row = TypeVar("Row", bound=Model)

PUBLIC: dict[type[Model], set[str]] = {
    Puzzle: {
        "pk", "title", "brand", "artist", "barcode", "status", "get_status_display", "rating",
        "acquired", "created_at", "tags", "tag_list",
        "missing_pieces", "checked_on", "check_method",
        "box_pieces", "shown_pieces", "size", "width", "height",
        "facts", "grid", "aspect_ratio", "format", "irregular", "missing_facts",
        "known_columns", "known_rows", "known_aspect_ratio", "known_format",
        "grid_source", "get_grid_source_display",
        "photos", "cover", "cover_id", "best_seconds",
    },
    Photo: {"pk", "width", "height"},
    Solve: {"pk", "finished", "seconds", "is_doubtful", "pieces_per_hour"},
}  # fmt: skip


def allowed(names: Iterable[str], *, is_owner: bool) -> list[str]:
    """Those of a puzzle's names that its owner, or else a visitor, may see."""
    return [name for name in names if is_owner or name in PUBLIC[Puzzle]]


class PublicRow:
    """Stands in for a row in a visitor's page. It lacks every name that is not public."""

    def __init__(self, row: Model) -> None:
        self._row = row

    def __str__(self) -> str:
        return str(self._row)

    def __getattr__(self, name: str) -> Any:
        if name not in PUBLIC.get(type(self._row), ()):
            raise AttributeError(name)
        value = getattr(self._row, name)
        if isinstance(value, Manager):
            return SimpleNamespace(all=lambda: [PublicRow(row) for row in value.all()])
        if isinstance(value, Model):
            return PublicRow(value)
        return value


@dataclass(frozen=True)
class Audience:
    """Someone who has been let into a collection: what they see, and which URLs they use."""

    collection: Collection
    is_owner: bool = False
    # The key of the link that let them in.
    key: str = ""
    # The owner, seeing a public collection as visitors do.
    is_preview: bool = False

    @property
    def sees_only_wishes(self) -> bool:
        return bool(self.key) and self.key == self.collection.wishlist_key

    @property
    def title(self) -> str:
        if not self.sees_only_wishes:
            return str(self.collection)
        name = self.collection.name or self.collection.owner.get_username()
        return _("Wish list: %(name)s") % {"name": name}

    @property
    def puzzles(self) -> PuzzleQuerySet:
        puzzles = Puzzle.objects.filter(owner=self.collection.owner_id)
        if self.sees_only_wishes:
            return puzzles.filter(status=Status.WISHLIST)
        return puzzles

    @property
    def context(self) -> dict[str, object]:
        """What every template of a collection is given."""
        return {"audience": self, "collection": self.collection, "mine": self.is_owner}

    def show(self, row: Row) -> Row:
        """What a template may be given for this row."""
        return row if self.is_owner else cast("Row", PublicRow(row))

    @property
    def query(self) -> str:
        """The query string for a puzzle's or a photo's URL, which lets this audience in again."""
        if self.key:
            return f"?{urlencode({'key': self.key})}"
        return "?as=visitor" if self.is_preview else ""

    @property
    def list_url(self) -> str:
        return self._url("index", "linked", "shared")

    @property
    def statistics_url(self) -> str:
        return self._url("statistics", "linked_statistics", "shared_statistics")

    def year_url(self, year: int) -> str:
        return self._url("year", "linked_year", "shared_year", year)

    def _url(self, own: str, linked: str, shared: str, *args: int) -> str:
        if self.is_owner:
            return reverse(f"catalogue:{own}", args=args)
        if self.key:
            return reverse(f"catalogue:{linked}", args=[self.key, *args])
        return reverse(f"catalogue:{shared}", args=[self.collection.pk, *args])
