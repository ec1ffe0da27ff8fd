"""Decides what one record does to a collection."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from typing import Any, NamedTuple
from uuid import UUID

from django.utils import timezone

from catalogue.matching import name_key
from catalogue.models import GridSource, Puzzle, PuzzleFields
from catalogue.parsing import Problem
from catalogue.parsing.cells import plain
from catalogue.transfer import wording
from catalogue.transfer.export import exported
from catalogue.transfer.fields import FIELDS, GRID_TARGETS, Target
from catalogue.transfer.models import (
    CHANGEABLE,
    DETAILS,
    GRID,
    PUZZLE_COLUMNS,
    Action,
    Change,
    Import,
    StagedPart,
    StagedPuzzle,
)
from catalogue.transfer.plan.draft import Draft
from catalogue.transfer.plan.merge import Merge, baseline_of, merge_by_id, merge_by_name
from catalogue.transfer.problems import Cause, Notice
from catalogue.transfer.read.entries import Origin
from catalogue.transfer.read.records import Aside, Record, Value

# Left to find these defaults itself, Django asks the connection about each, for every row.
_NO_TEXT = {
    field.name: ""
    for field in StagedPuzzle._meta.fields
    if field.empty_strings_allowed and not field.has_default()
}


class Stored(NamedTuple):
    puzzle: Puzzle
    parts: Mapping[str, Sequence[dict[str, Any]]]
    # Of the row that another program's export last had for this puzzle.
    baseline: str = ""


class Outcome(NamedTuple):
    puzzle: StagedPuzzle
    parts: Sequence[StagedPart] = ()
    changes: Sequence[Change] = ()
    notices: Sequence[Notice] = ()


class Shelf:
    """All the stored puzzles that a batch of records could be about. None is matched twice."""

    def __init__(
        self, known: Iterable[Stored], others: Iterable[Stored], brands: dict[str, str]
    ) -> None:
        self.by_id = {str(stored.puzzle.uuid): stored for stored in known}
        self.brands = brands
        self._by_name = defaultdict(list)
        for stored in others:
            self._by_name[stored.puzzle.title_key, stored.puzzle.brand_key].append(stored)

    def namesake(self, record: Record, draft: PuzzleFields) -> Stored | None:
        candidates = self._by_name.get((title_key(record), draft.brand_key), [])
        for index, stored in enumerate(candidates):
            if _could_be_one_box(stored.puzzle, draft):
                return candidates.pop(index)
        return None


def title_key(record: Record) -> str:
    """Blank for what must not be matched by name: our own ids are the whole truth."""
    if record.entry.origin is Origin.OUR_EXPORT or isinstance(record.entry.content, dict):
        return ""
    return name_key(record.get(Target.TITLE) or "")


def outcome_of(job: Import, record: Record, shelf: Shelf) -> Outcome:
    entry, stored = record.entry, shelf.by_id.get(record.entry.id)
    if stored and (entry.origin is Origin.CONTENT or entry.repeats_an_id):
        # This very row was imported before, and whatever has been edited since then stands.
        return Outcome(_staged(job, record, stored.puzzle))
    if stored and entry.origin is not Origin.SOLVE_LOG:
        baseline = record.get(Target.BASELINE) or stored.baseline
        return _changed(job, record, stored, merge_by_id(record, _site(stored), baseline))
    if not stored:
        added = _added(job, record, shelf)
        if not (stored := shelf.namesake(record, added.puzzle)):
            return added
    return _changed(job, record, stored, merge_by_name(record, _site(stored)))


def _site(stored: Stored) -> dict[str, Any]:
    return exported(vars(stored.puzzle))


def _could_be_one_box(one: PuzzleFields, other: PuzzleFields) -> bool:
    """Another count, barcode or day of purchase makes it another puzzle of the same name."""
    counts = [{puzzle.known_pieces, puzzle.box_pieces} - {None} for puzzle in (one, other)]
    if all(counts) and counts[0].isdisjoint(counts[1]):
        return False
    pairs = ((one.barcode_key, other.barcode_key), (one.acquired, other.acquired))
    return all(a == b or not (a and b) for a, b in pairs)


def _staged(job: Import, record: Record, stored: Puzzle | None) -> StagedPuzzle:
    values: dict[str, Any] = _NO_TEXT | {"uuid": UUID(record.entry.id)}
    if stored:
        values |= {name: getattr(stored, name) for name in PUZZLE_COLUMNS} | {"action": Action.KEEP}
    if record.entry.origin is Origin.PUZZLE_TRACKER:
        values["baseline"] = baseline_of({name: record.get(name) for name in record.values})
    return StagedPuzzle(job_id=job.pk, line=record.entry.line, **values)


def _added(job: Import, record: Record, shelf: Shelf) -> Outcome:
    draft = Draft(record, puzzle := _staged(job, record, None))
    draft.apply(record.values)
    if not draft.is_ours:
        puzzle.brand = shelf.brands.get(name_key(puzzle.brand), puzzle.brand)
    if record.entry.repeats_an_id:
        draft.notices.append(Notice(Cause.REPEATED_ID, puzzle.line))
    else:
        for target in (Target.CREATED_AT, Target.UPDATED_AT):
            if (moment := record.get(target)) and moment.year > 1900:
                setattr(puzzle, FIELDS[target].attribute, min(moment, timezone.now()))
    parts = [part for _key, part in _new_parts(draft, {})]
    draft.finish()
    if puzzle.grid and (Target.GRID_SOURCE in record.values or Target.GIVEN in record.values):
        # An export of version 1 does not say where a grid came from.
        source = record.get(Target.GRID_SOURCE)
        puzzle.grid_source = source if source in GridSource.values else ""
    return Outcome(puzzle, parts, (), draft.notices)


def _new_parts(
    draft: Draft, stored: Mapping[str, Sequence[Any]]
) -> Iterator[tuple[str, StagedPart]]:
    for key, stated in draft.record.parts.items():
        # A stored puzzle's stopwatch has moved on, and old sittings would count twice.
        if stated and not (key == "sittings" and draft.stored):
            for part in draft.new_parts(key, stored.get(key, ())):
                if key == "solves" and not draft.record.get(Target.STATUS):
                    draft.puzzle.note_new_solve()
                yield key, part


def _changed(job: Import, record: Record, stored: Stored, merge: Merge) -> Outcome:
    """Takes all that the file would change, and then sets back what is contested."""
    before = stored.puzzle
    draft = Draft(record, puzzle := _staged(job, record, before), before)
    draft.asides = [aside for aside in draft.asides if not _is_rounded(aside, before.barcode)]
    draft.apply(merge.values)
    parts = list(_new_parts(draft, stored.parts))
    draft.finish()
    contested, theirs = _contested(merge), copy(puzzle)
    changes = []
    for field, names in CHANGEABLE.items():
        old, new = ({name: getattr(row, name) for name in names} for row in (before, theirs))
        if old != new:
            change = Change(job_id=job.pk, puzzle_uuid=puzzle.uuid, field=field, old=old, new=new)
            change.is_conflict = field in contested
            changes.append(change)
            if not job.takes(change):
                change.is_taken = False
                change.put(puzzle, old)
                draft.notices.append(contested[field].notice(Cause.DIFFERS))
    # A photo's change is noted once it has been opened.
    changes += [Change.adding(key, part) for key, part in parts if key != "photos"]
    taken = [change.field for change in changes if change.is_taken] + [key for key, _ in parts]
    if taken:
        puzzle.action, puzzle.updated_at = Action.UPDATE, timezone.now()
        puzzle.changes = ", ".join(map(wording.change_label, dict.fromkeys(taken))).lower()
    return Outcome(puzzle, [part for _key, part in parts], changes, draft.notices)


def _contested(merge: Merge) -> dict[str, Value]:
    """By field of a `Change`, the cell to quote."""
    cells = {
        GRID if name in GRID_TARGETS else DETAILS[name]: merge.values[name]
        for name in sorted(merge.contested)
    }
    if GRID in cells and Target.BOX_PIECES not in merge.values:
        cells["box_pieces"] = cells[GRID]  # A count that fits no grid moves to the box.
    if "box_pieces" in cells:
        cells.setdefault(GRID, cells["box_pieces"])  # Another count drops an estimated grid.
    return cells


def _is_rounded(aside: Aside, barcode: str) -> bool:
    """Whether a cell is the stored barcode as Excel saves it, which is no edit."""
    if aside.cause != Problem.ROUNDED_BARCODE or not barcode.isdecimal():
        return False
    shown = plain(aside.source.cell).replace(",", ".")
    return shown in (f"{int(barcode):.{places}e}" for places in range(12))
