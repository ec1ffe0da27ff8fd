"""Finds the stored puzzle that a record is about."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from catalogue.matching import name_key
from catalogue.models import Puzzle, PuzzleFields
from catalogue.transfer.fields import Target
from catalogue.transfer.models import (
    StagedPuzzle,
)
from catalogue.transfer.plan.draft import Draft
from catalogue.transfer.plan.marks import LastImport
from catalogue.transfer.plan.parts import (
    StoredPart,
)
from catalogue.transfer.problems import Cause, Notice
from catalogue.transfer.read.entries import Origin
from catalogue.transfer.read.records import Record


class Stored(NamedTuple):
    puzzle: Puzzle
    parts: Mapping[str, Sequence[StoredPart]]
    last_import: LastImport | None


class Shelf:
    """All the stored puzzles that a batch of records could be about. None is matched twice."""

    def __init__(
        self,
        known: Iterable[Stored],
        others: Iterable[Stored],
        brands: dict[str, str],
        past_ids: Collection[str],
        records: Iterable[Record],
    ) -> None:
        self.by_id = {str(stored.puzzle.uuid): stored for stored in known}
        self.brands = brands
        # Ids that the collection has held. One that is not in `by_id` has been deleted.
        self.past_ids = past_ids
        # By title, and then by brand.
        self._by_name: dict[str, dict[str, list[Stored]]] = defaultdict(lambda: defaultdict(list))
        for stored in others:
            self._by_name[stored.puzzle.title_key][stored.puzzle.brand_key].append(stored)
        # How many records have yet to look for each title and brand.
        self._awaited = Counter(
            _name_of(record) for record in records if record.entry.id not in self.by_id
        )

    def respell_brand(self, draft: Draft) -> None:
        """A brand in another program's file takes the collection's spelling."""
        brand = draft.puzzle.brand
        if not draft.is_ours:
            draft.puzzle.brand = self.brands.get(name_key(brand), brand)

    def namesake(self, record: Record, draft: StagedPuzzle, notices: list[Notice]) -> Stored | None:
        """Takes the first puzzle with the same title and brand that could be the same box.

        Failing that, a blank brand on either side fits any other, if only one brand is in question.
        If several are, a warning joins `notices`.
        """
        self._awaited[_name_of(record)] -= 1
        title = title_key(record)
        by_brand = self._by_name[title]
        fitting = _first_fit(by_brand[draft.brand_key], draft)
        if fitting is None:
            fits = self._fits_of_other_brands(title, draft)
            if len(fits) > 1:
                notices.append(Notice(Cause.SEVERAL_BRANDS, draft.line, text=draft.title))
            if len(fits) != 1:
                return None
            fitting = fits[0]
        by_brand[fitting.puzzle.brand_key].remove(fitting)
        return fitting

    def _fits_of_other_brands(self, title: str, draft: PuzzleFields) -> list[Stored]:
        """One puzzle for each brand, leaving those that later records name with their brand."""
        by_brand = self._by_name[title]
        brands = [""] if draft.brand_key else list(by_brand)
        fits = []
        for brand in brands:
            spare = by_brand[brand][self._awaited[title, brand] :]
            fitting = _first_fit(spare, draft)
            if fitting:
                fits.append(fitting)
        return fits


def _first_fit(candidates: Iterable[Stored], draft: PuzzleFields) -> Stored | None:
    for stored in candidates:
        if _could_be_one_box(stored.puzzle, draft):
            return stored
    return None


def _name_of(record: Record) -> tuple[str, str]:
    return title_key(record), name_key(record.get(Target.BRAND) or "")


def title_key(record: Record) -> str:
    """The key to match a record by. Blank for our exports and JSON, which match only by id."""
    if record.entry.origin is Origin.OUR_EXPORT or isinstance(record.entry.content, dict):
        return ""
    return name_key(record.get(Target.TITLE) or "")


def _could_be_one_box(one: PuzzleFields, other: PuzzleFields) -> bool:
    """Another count, barcode or day of purchase makes it another puzzle of the same name."""
    counts = {one.known_pieces, one.box_pieces} - {None}
    other_counts = {other.known_pieces, other.box_pieces} - {None}
    if counts and other_counts and counts.isdisjoint(other_counts):
        return False
    if one.barcode_key and other.barcode_key and one.barcode_key != other.barcode_key:
        return False
    return not (one.acquired and other.acquired and one.acquired != other.acquired)
