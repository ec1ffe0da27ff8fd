"""A puzzle's check constraints, in case something gets past `save()`, and its indexes."""

from typing import Any

from django.db import models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.backends.ddl_references import Statement
from django.db.models import CheckConstraint, F, Q
from django.db.models.functions import Greatest

from catalogue.jigsaw.facts import MAX_COUNT
from catalogue.jigsaw.grid import Format
from catalogue.models.details import Status

_COUNTS = ["pieces", "border", "inside", "rows", "columns"]
_ROWS = F("known_rows")
_COLUMNS = F("known_columns")
_NO_GRID = Q(known_rows=None) | Q(known_columns=None)


def _holds(field: str, value: object) -> Q:
    """A bare comparison with NULL would pass the check."""
    return Q(**{f"{field}__isnull": False}) & Q(**{field: value})


def _given_is_known(count: str) -> Q:
    in_range = Q(**{f"given_{count}__range": (0 if count == "inside" else 1, MAX_COUNT)})
    return Q(**{f"given_{count}": None}) | in_range & _holds(f"known_{count}", F(f"given_{count}"))


_CHECKS = {
    **{f"given_{count}_is_known": _given_is_known(count) for count in _COUNTS},
    "given_format_is_known": Q(given_format="") | Q(known_format=F("given_format")),
    "counts_follow_grid": _NO_GRID
    | _holds("known_pieces", _COLUMNS * _ROWS)
    & _holds("known_inside", Greatest(_COLUMNS - 2, 0) * Greatest(_ROWS - 2, 0))
    & _holds("known_border", F("known_pieces") - F("known_inside")),
    "format_follows_grid": _NO_GRID
    | Q(known_format=Format.LANDSCAPE.value, known_columns__gt=_ROWS)
    | Q(known_format=Format.SQUARE.value, known_columns=_ROWS)
    | Q(known_format=Format.PORTRAIT.value, known_columns__lt=_ROWS),
    "box_count_in_range": Q(box_pieces=None) | Q(box_pieces__range=(1, MAX_COUNT)),
    "size_is_positive": (Q(width=None) | Q(width__gt=0)) & (Q(height=None) | Q(height__gt=0)),
    "status_exists": Q(status__in=Status.values),
    "price_not_negative": Q(price=None) | Q(price__gte=0),
    "rating_in_range": Q(rating=None) | Q(rating__range=(1, 5)),
}
PUZZLE_CHECKS = [
    CheckConstraint(name=f"puzzle_{name}", condition=check) for name, check in _CHECKS.items()
]


class SqliteCoveringIndex(models.Index):
    """Lets SQLite scan a few columns without reading whole rows.

    PostgreSQL limits the size of an index entry, so there it holds the first column alone.
    """

    def create_sql(
        self,
        model: type[models.Model],
        schema_editor: BaseDatabaseSchemaEditor,
        using: str = "",
        **kwargs: Any,
    ) -> Statement:
        fields = self.fields if schema_editor.connection.vendor == "sqlite" else self.fields[:1]
        index = models.Index(fields=fields, name=self.name)
        return index.create_sql(model, schema_editor, using, **kwargs)


_BY_AGE = ["owner", "created_at", "id"]
_SEARCHED = [
    "status",
    "shown_pieces",
    "title_key",
    "brand_key",
    "barcode_key",
    "public_text",
    "tag_keys",
    "private_text",
]

# They keep a collection of 50,000 puzzles about as quick to browse as one of 50.
PUZZLE_INDEXES = [
    models.Index(fields=_BY_AGE, name="puzzle_by_age"),
    # The first page reads its totals, and its menus of brands and tags, from these three alone.
    models.Index(fields=["owner", "status", "shown_pieces"], name="puzzle_by_status"),
    models.Index(fields=["owner", "brand"], name="puzzle_by_brand"),
    models.Index(fields=["owner", "tags"], name="puzzle_by_tags"),
    SqliteCoveringIndex(fields=[*_BY_AGE, *_SEARCHED], name="puzzle_search"),
    # Known grids are looked up across every public collection.
    models.Index(fields=["barcode_key", "owner"], name="puzzle_by_barcode_key"),
    models.Index(fields=["brand_key", "owner"], name="puzzle_by_brand_key"),
]
