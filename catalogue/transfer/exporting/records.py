"""Puzzles as plain values under their public names, fetched a page at a time."""

from collections.abc import Iterator
from typing import Any

from catalogue.jigsaw.facts import Fact
from catalogue.jigsaw.labels import split_tags
from catalogue.models import Puzzle, PuzzleQuerySet
from catalogue.models.facts import GIVEN, KNOWN
from catalogue.transfer.fields import DETAILS, TIMESTAMPS
from catalogue.transfer.reading.vocabulary import Target

_PAGE = 500

# In the order of a table's columns: what people read comes first.
COLUMNS: dict[str, str] = {
    Target.TITLE: "title",
    Target.BRAND: "brand",
    **{fact.value: name for fact, name in KNOWN.items()},
    **{target.value: name for target, name in DETAILS.items()},
    Target.GIVEN: "given",
    Target.TYPED_RATIO: GIVEN[Fact.ASPECT_RATIO],
    **{target.value: name for target, name in TIMESTAMPS.items()},
    Target.ID: "uuid",
}
_SELECTED = {"pk", *COLUMNS.values(), *GIVEN.values()} - {"given"}


def whole_collection(owner_id: int) -> PuzzleQuerySet:
    return Puzzle.objects.filter(owner=owner_id).oldest_first()


def pages(puzzles: PuzzleQuerySet) -> Iterator[dict[int, dict[str, Any]]]:
    """Records by primary key. No cursor stays open while a slow download is waited for."""
    keys = list(puzzles.values_list("pk", flat=True))
    for start in range(0, len(keys), _PAGE):
        page = keys[start : start + _PAGE]
        rows = {row["pk"]: row for row in Puzzle.objects.filter(pk__in=page).values(*_SELECTED)}
        yield {key: _record(rows[key]) for key in page if key in rows}


def _record(row: dict[str, Any]) -> dict[str, Any]:
    row["given"] = [fact.value for fact, name in GIVEN.items() if row[name] not in (None, "")]
    record = {public: row[name] for public, name in COLUMNS.items()}
    return record | {
        Target.FORMAT: record[Target.FORMAT] or None,
        Target.TYPED_RATIO: record[Target.TYPED_RATIO] or None,
        Target.TAGS: split_tags(record[Target.TAGS]),
        Target.ID: str(record[Target.ID]),
        **{target: record[target].isoformat() for target in TIMESTAMPS},
    }
