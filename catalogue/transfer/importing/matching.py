"""Finds the stored puzzle that a record is about, within the importing user's collection."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import OuterRef, Subquery

from catalogue.models import Loan, Photo, Puzzle, PuzzleFields, PuzzleQuerySet, Solve
from catalogue.models.details import KEY_LENGTH
from catalogue.transfer.fields import parts_by_puzzle
from catalogue.transfer.models import Import
from catalogue.transfer.reading.entries import Origin
from catalogue.transfer.reading.vocabulary import Target
from catalogue.transfer.records.record import Record
from config.kit.text import fold

# Bounds the work of a batch in a collection where thousands of puzzles share one title.
_NAMESAKES_TRIED = 5000


@dataclass(frozen=True)
class Stored:
    puzzle: Puzzle
    solves: list[dict[str, Any]]
    loans: list[dict[str, Any]]
    photos: list[dict[str, Any]]


class Matcher:
    """Loads in a few queries all that one batch could match. No puzzle is matched twice."""

    def __init__(self, job: Import, records: Sequence[Record]) -> None:
        owned = Puzzle.objects.filter(owner=job.owner_id)
        ids = [record.entry.id for record in records]
        self._by_id = {str(puzzle.uuid): puzzle for puzzle in owned.filter(uuid__in=ids)}
        titles = {_title_key(r) for r in records if r.entry.id not in self._by_id} - {""}
        namesakes = _unclaimed(owned, job).filter(title_key__in=titles)
        candidates = list(namesakes.exclude(uuid__in=list(self._by_id))[:_NAMESAKES_TRIED])
        self._by_name = defaultdict(list)
        for puzzle in candidates:
            self._by_name[puzzle.title_key, puzzle.brand_key].append(puzzle)
        keys = [puzzle.pk for puzzle in (*self._by_id.values(), *candidates)]
        self._brands = owned.usual_brands()
        self._parts = [parts_by_puzzle(model, keys) for model in (Solve, Loan, Photo)]

    def by_id(self, record: Record) -> Stored | None:
        puzzle = self._by_id.get(record.entry.id)
        return self._stored(puzzle) if puzzle else None

    def namesake(self, record: Record, draft: PuzzleFields) -> Stored | None:
        candidates = self._by_name.get((_title_key(record), fold(draft.brand)[:KEY_LENGTH]), [])
        if candidates:
            draft.derive()
        for index, puzzle in enumerate(candidates):
            if _could_be_one_box(puzzle, draft):
                return self._stored(candidates.pop(index))
        return None

    def usual_spelling(self, draft: PuzzleFields) -> str:
        """As in the form, a new puzzle takes the spelling that its brand already has."""
        return self._brands.get(fold(draft.brand), draft.brand)

    def _stored(self, puzzle: Puzzle) -> Stored:
        return Stored(puzzle, *(parts[puzzle.pk] for parts in self._parts))


def _unclaimed(puzzles: PuzzleQuerySet, job: Import) -> PuzzleQuerySet:
    """Not NOT EXISTS, which PostgreSQL makes a slow join of while its statistics lag behind."""
    claim = Subquery(job.staged.filter(uuid=OuterRef("uuid")).values("pk"))
    return puzzles.alias(claim=claim).filter(claim=None).order_by("pk")


def _title_key(record: Record) -> str:
    """Blank for what must not be matched by name: our own ids are the whole truth."""
    if record.entry.origin is Origin.OUR_EXPORT or isinstance(record.entry.content, dict):
        return ""
    return fold(record.puzzle.values.get(Target.TITLE) or "")[:KEY_LENGTH]


def _could_be_one_box(one: PuzzleFields, other: PuzzleFields) -> bool:
    """Another count, barcode or day of purchase makes it another puzzle of the same name."""
    counts = [{puzzle.known_pieces, puzzle.box_pieces} - {None} for puzzle in (one, other)]
    if all(counts) and counts[0].isdisjoint(counts[1]):
        return False
    pairs = ((one.barcode_key, other.barcode_key), (one.acquired, other.acquired))
    return all(a == b or not (a and b) for a, b in pairs)
