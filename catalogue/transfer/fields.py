"""The names that a puzzle's stored fields have in files."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from catalogue.models import Loan, Photo, Solve
from catalogue.transfer.reading.vocabulary import Target

# All but the id and the seven facts, which have rules of their own.
DETAILS = {
    Target.TITLE: "title",
    Target.BRAND: "brand",
    Target.ARTIST: "artist",
    Target.IRREGULAR: "irregular",
    Target.BOX_PIECES: "box_pieces",
    Target.WIDTH: "width",
    Target.HEIGHT: "height",
    Target.BARCODE: "barcode",
    Target.STATUS: "status",
    Target.ACQUIRED: "acquired",
    Target.PRICE: "price",
    Target.MISSING_PIECES: "missing_pieces",
    Target.RATING: "rating",
    Target.PLACE: "place",
    Target.TAGS: "tags",
    Target.NOTES: "notes",
}
TIMESTAMPS = {Target.CREATED_AT: "created_at", Target.UPDATED_AT: "updated_at"}

_PART_FIELDS = {
    Solve: ("finished", "seconds", "companions"),
    Loan: ("borrower", "lent", "due", "returned"),
    Photo: ("image", "digest"),
}


def parts_by_puzzle(
    model: type[Solve | Loan | Photo], puzzle_ids: Iterable[int]
) -> dict[int, list[dict[str, Any]]]:
    """Plain values in one query, which is several times faster than prefetching objects."""
    parts = defaultdict(list)
    for row in model.objects.filter(puzzle__in=puzzle_ids).values("puzzle", *_PART_FIELDS[model]):
        parts[row.pop("puzzle")].append(row)
    return parts
