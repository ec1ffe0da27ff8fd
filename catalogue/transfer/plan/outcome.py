"""Decides what one record does to a collection."""

from collections.abc import Collection, Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.utils import timezone

from catalogue.models import GridSource, Puzzle, PuzzleFields
from catalogue.parsing import Problem
from catalogue.parsing.cells import plain
from catalogue.transfer.export import exported
from catalogue.transfer.fields import CHECK_TARGETS, FIELDS, GRID_TARGETS, Target
from catalogue.transfer.models import (
    CHANGEABLE,
    CORRECTIONS,
    DETAILS,
    GRID,
    PART_KINDS,
    PUZZLE_COLUMNS,
    Action,
    Change,
    Import,
    StagedPart,
    StagedPuzzle,
)
from catalogue.transfer.plan.draft import Draft
from catalogue.transfer.plan.marks import MARKED, LastImport, mark, marks_in
from catalogue.transfer.plan.merge import Merge, is_newer, merge_by_id, merge_by_name
from catalogue.transfer.plan.parts import (
    SOLVE_IDENTITY,
    Pair,
    identity_of,
    pair_equals,
    pair_redated,
    pair_solves,
    solve_mark,
    unpaired_parts,
)
from catalogue.transfer.plan.shelf import Shelf, Stored
from catalogue.transfer.problems import Cause, Notice
from catalogue.transfer.read.entries import Origin
from catalogue.transfer.read.records import Aside, Record, Value, Values

_HAS_ITS_OWN_ID = (Origin.OUR_EXPORT, Origin.PUZZLE_TRACKER)


@dataclass
class Outcome:
    puzzle: StagedPuzzle
    parts: list[StagedPart] = field(default_factory=list)
    # The solves and loans that are in conflict.
    offered_parts: list[StagedPart] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)


def outcome_of(job: Import, record: Record, shelf: Shelf, header: str) -> Outcome:
    """`header` is the table's column names, by which a sheet with no ids is known again."""
    entry = record.entry
    source = _source(record, header)
    stored = shelf.by_id.get(entry.id)
    if stored is None:
        added = _added(job, record, shelf, source)
        stored = shelf.namesake(record, added.puzzle, added.notices)
        if stored is None:
            return added
    elif entry.repeats_an_id or (
        entry.origin is Origin.CONTENT and not _was_edited_between(record, stored, source)
    ):
        # This very row was imported before, and whatever has been edited since then stands.
        puzzle = _staged(job, record, stored.puzzle)
        if stored.last_import is None and not entry.repeats_an_id:
            puzzle.baseline = _as_imported(record, source).to_text()
        return Outcome(puzzle)
    return _changed(job, record, stored, shelf, source)


def _source(record: Record, header: str) -> str:
    """What tells this file from others, as far as this puzzle goes."""
    if record.entry.origin is Origin.PUZZLE_TRACKER:
        return ""
    if record.entry.origin is Origin.OUR_EXPORT:
        kind = "table" if header else "json"
        return f"{kind} {record.get(Target.UPDATED_AT)} {mark('', record.get(Target.BASELINE))}"
    return mark("", header)


def _as_imported(record: Record, source: str) -> LastImport:
    """The record's marks. A sheet's blanks say nothing, so they have none."""
    marks_blanks = record.entry.origin in _HAS_ITS_OWN_ID
    marks = {}
    for name, found in record.values.items():
        if name in MARKED and (marks_blanks or found.value is not None):
            marks[name] = mark(name, found.value)
    solves = [solve_mark(*identity_of(part, SOLVE_IDENTITY)) for part in record.parts["solves"]]
    return LastImport(source, marks, solves=solves)


def _was_edited_between(record: Record, stored: Stored, source: str) -> bool:
    """Whether another version of this row has been imported since this one was."""
    last = stored.last_import
    if last is None or last.source != source:
        return False
    now = _as_imported(record, source)
    return not (now.marks.items() <= last.marks.items() and now.solves == last.solves)


def _columns_of(puzzle: PuzzleFields, names: Iterable[str] = PUZZLE_COLUMNS) -> dict[str, Any]:
    return {name: getattr(puzzle, name) for name in names}


def _staged(job: Import, record: Record, stored: Puzzle | None) -> StagedPuzzle:
    values: dict[str, Any] = {"uuid": UUID(record.entry.id), "action": Action.ADD}
    if stored:
        values = _columns_of(stored) | {"action": Action.KEEP}
    has_own_id = record.entry.origin in _HAS_ITS_OWN_ID
    return StagedPuzzle(job_id=job.pk, line=record.entry.line, has_own_id=has_own_id, **values)


def _added(job: Import, record: Record, shelf: Shelf, source: str) -> Outcome:
    puzzle = _staged(job, record, None)
    outcome = Outcome(puzzle)
    draft = Draft(record, puzzle)
    draft.apply(record.values)
    shelf.respell_brand(draft)
    if record.entry.repeats_an_id:
        draft.notices.append(Notice(Cause.REPEATED_ID, puzzle.line))
    else:
        for target in (Target.CREATED_AT, Target.UPDATED_AT):
            moment = record.get(target)
            if moment and moment.year > 1900:
                setattr(puzzle, FIELDS[target].attribute, min(moment, timezone.now()))
    for key, parts in record.parts.items():
        _add_parts(draft, outcome, key, parts, is_open=False)
    draft.finish()
    if puzzle.grid and (Target.GRID_SOURCE in record.values or Target.GIVEN in record.values):
        # An export of version 1 does not say where a grid came from.
        grid_source = record.get(Target.GRID_SOURCE)
        puzzle.grid_source = grid_source if grid_source in GridSource.values else ""
    if puzzle.has_own_id and record.entry.id in shelf.past_ids:
        puzzle.doubt = Cause.DELETED
    elif record.entry.doubt and record.entry.doubt[0] == Cause.STATUS_HEADING:
        puzzle.doubt = Cause.STATUS_HEADING
    imported = _as_imported(record, source)
    # A row of our export needs no marks of its own until it is edited.
    baseline = marks_in(record.get(Target.BASELINE) or "")
    if not draft.is_ours or not baseline.items() <= imported.marks.items():
        puzzle.baseline = imported.to_text()
    outcome.notices = draft.notices
    return outcome


def _changed(job: Import, record: Record, stored: Stored, shelf: Shelf, source: str) -> Outcome:
    """Takes all that the file would change, and then sets back what is contested."""
    before = stored.puzzle
    site = exported(_columns_of(before))
    last = LastImport()
    if stored.last_import and stored.last_import.source == source:
        last = stored.last_import
    marks = marks_in(record.get(Target.BASELINE) or "") | last.agreed_marks(site)
    if record.entry.origin in _HAS_ITS_OWN_ID and record.entry.id == str(before.uuid):
        merge = merge_by_id(record, site, marks)
    else:
        merge = merge_by_name(record, site, marks)

    puzzle = _staged(job, record, before)
    outcome = Outcome(puzzle)
    draft = Draft(record, puzzle, before)
    draft.asides = [aside for aside in draft.asides if not _is_rounded(aside, before.barcode)]
    draft.apply(merge.values, merge.corrected)
    if Target.BRAND in merge.values:
        shelf.respell_brand(draft)
    disputed_solves = _merge_solves(job, draft, outcome, stored, last)
    _merge_loans(job, draft, outcome, stored, file_is_newer=is_newer(record, site))
    # Sittings are not merged: the stopwatch has moved on, and old ones would count twice.
    photos = pair_equals(record.parts["photos"], stored.parts["photos"], ["digest"])
    _add_parts(draft, outcome, "photos", unpaired_parts(photos), is_open=False)
    draft.finish()
    if not merge.contested & {*GRID_TARGETS, Target.BOX_PIECES}:
        puzzle.follow_grid_in_check(before)
    outcome.changes = _field_changes(job, draft, before, merge) + outcome.changes
    outcome.notices = draft.notices
    if outcome.parts or any(change.is_taken for change in outcome.changes):
        puzzle.action = Action.UPDATE
        puzzle.updated_at = timezone.now()

    # A file with ids but no `updatedAt` or `baseline` is applied afresh each time, and an unedited
    # export has its own baseline. Neither needs remembering.
    has_only_ids = draft.is_ours and Target.UPDATED_AT not in record.values and not marks
    is_unedited = draft.is_ours and not outcome.changes and not last.marks
    if not (has_only_ids or is_unedited):
        puzzle.baseline = _remembered(draft, source, marks, merge, disputed_solves).to_text()
    return outcome


def _remembered(
    draft: Draft, source: str, earlier: Mapping[str, str], merge: Merge, disputed: Collection[str]
) -> LastImport:
    """What the next import of this file is compared with. A conflict keeps its earlier mark."""
    imported = _as_imported(draft.record, source)
    site = exported(_columns_of(draft.puzzle))
    marks = dict(earlier)
    offered = {}
    for name, new in imported.marks.items():
        if name in merge.contested:
            offered[name] = new
        elif not draft.is_ours or new == mark(name, site[name]):
            marks[name] = new
    solves = [solve for solve in imported.solves if solve not in disputed]
    return LastImport(source, marks, offered, solves)


def _field_changes(job: Import, draft: Draft, before: Puzzle, merge: Merge) -> list[Change]:
    puzzle = draft.puzzle
    contested = _contested(merge)
    as_in_the_file = copy(puzzle)
    touches_the_grid = not merge.values.keys().isdisjoint({*GRID_TARGETS, Target.BOX_PIECES})
    changes = []
    for name, columns in CHANGEABLE.items():
        old = _columns_of(before, columns)
        new = _columns_of(as_in_the_file, columns)
        # Deriving may drop an outdated estimate of the grid. That is no change by the file.
        if old == new or (name == GRID and not touches_the_grid):
            continue
        change = Change(job_id=job.pk, puzzle_uuid=puzzle.uuid, field=name, old=old, new=new)
        change.is_conflict = name in contested
        change.is_taken = job.takes(change)
        if not change.is_taken:
            change.put(puzzle, old)
            draft.notices.append(contested[name].notice(Cause.DIFFERS, change.key))
        changes.append(change)
    return changes


def _contested(merge: Merge) -> dict[str, Value]:
    """By field of a `Change`, the cell to quote."""
    cells = {}
    for name in sorted(merge.contested):
        if name in GRID_TARGETS:
            cells[GRID] = merge.values[name]
        elif name in CHECK_TARGETS:
            cells["missing_pieces"] = merge.values[name]
        else:
            cells[DETAILS[name]] = merge.values[name]
    if GRID in cells and Target.BOX_PIECES not in merge.values:
        cells["box_pieces"] = cells[GRID]  # A count that fits no grid moves to the box.
    if "box_pieces" in cells:
        cells.setdefault(GRID, cells["box_pieces"])  # Another count drops an estimated grid.
    return cells


def _add_parts(
    draft: Draft, outcome: Outcome, key: str, parts: Iterable[Values], *, is_open: bool
) -> None:
    """`is_open` says that the puzzle already has a loan or a sitting that has not ended."""
    end = PART_KINDS[key].end
    for part in parts:
        row = draft.stage_part(key, part, other_is_open=is_open)
        if row is None:
            continue
        outcome.parts.append(row)
        if end and getattr(row, end) is None:
            is_open = True
        if key == "solves" and not draft.record.get(Target.STATUS):
            draft.puzzle.note_new_solve()
        # A photo's change is noted once it has been opened.
        if draft.stored and key != "photos":
            outcome.changes.append(Change.adding(key, row))


def _correction(draft: Draft, name: str, pair: Pair, columns: Iterable[str]) -> Change | None:
    """The change that gives a stored solve or loan the file's values in `columns`, if any."""
    old = dict(pair.stored or {})
    stated = {c: pair.part[c].value for c in columns if c in pair.part}
    if stated.items() <= old.items():
        return None
    row = draft.stage_part(CORRECTIONS[name], pair.part, other_is_open=False)
    # A value that the models refused has been reported, and is blank in the row.
    new = old | {column: getattr(row, column, None) or old[column] for column in stated}
    if new == old:
        return None
    puzzle = draft.puzzle
    return Change(job_id=puzzle.job_id, puzzle_uuid=puzzle.uuid, field=name, old=old, new=new)


def _merge_solves(
    job: Import, draft: Draft, outcome: Outcome, stored: Stored, last: LastImport
) -> set[str]:
    """Adds and corrects solves. Gives the marks of those that are in conflict."""
    stated = draft.record.parts["solves"]
    exported_at = draft.record.get(Target.UPDATED_AT) if draft.is_ours else None
    pairs = pair_solves(stated, stored.parts["solves"], last.solves, is_ours=draft.is_ours)
    if exported_at and exported_at != stored.puzzle.updated_at:
        pairs = pair_redated(pairs, stated, stored.parts["solves"])
    is_outdated = _is_outdated(draft, stored)
    disputed = set()
    for pair in pairs:
        if pair.stored is None:
            continue
        change = _correction(draft, "solve", pair, SOLVE_IDENTITY)
        if change is None:
            continue
        change.is_conflict = pair.is_conflict or is_outdated
        change.is_taken = job.takes(change)
        outcome.changes.append(change)
        if change.is_conflict:
            disputed.add(solve_mark(*identity_of(pair.part, SOLVE_IDENTITY)))
        if not change.is_taken:
            differing = next(n for n in SOLVE_IDENTITY if change.new[n] != change.old[n])
            draft.notices.append(pair.part[differing].notice(Cause.DIFFERS, change.key))
    if is_outdated:
        # The site may have deleted these since the export.
        for part in unpaired_parts(pairs):
            _offer(job, draft, outcome, "solves", part)
            disputed.add(solve_mark(*identity_of(part, SOLVE_IDENTITY)))
    else:
        _add_parts(draft, outcome, "solves", unpaired_parts(pairs), is_open=False)
    return disputed


def _offer(job: Import, draft: Draft, outcome: Outcome, key: str, part: Values) -> None:
    """Makes a conflict of a new solve or loan. It is staged, and published only if picked."""
    row = draft.stage_part(key, part, other_is_open=False)
    if row is None:
        return
    change = Change.adding(key, row)
    change.is_conflict = True
    change.is_taken = job.takes(change)
    outcome.changes.append(change)
    outcome.offered_parts.append(row)


def _merge_loans(
    job: Import, draft: Draft, outcome: Outcome, stored: Stored, *, file_is_newer: bool
) -> None:
    """A file may close a loan and add others. It never reopens one."""
    loans = stored.parts["loans"]
    pairs = pair_equals(draft.record.parts["loans"], loans, PART_KINDS["loans"].identity)
    is_open = any(loan["returned"] is None for loan in loans)
    for pair in pairs:
        if pair.stored is None:
            continue
        open_to_change = [c for c in ("due", "returned") if file_is_newer or not pair.stored[c]]
        change = _correction(draft, "loan", pair, open_to_change)
        if change:
            outcome.changes.append(change)
            if change.new["returned"] and not change.old["returned"]:
                is_open = False
    if _is_outdated(draft, stored):
        _offer_loans(job, draft, outcome, unpaired_parts(pairs), is_open=is_open)
    else:
        _add_parts(draft, outcome, "loans", unpaired_parts(pairs), is_open=is_open)


def _offer_loans(
    job: Import, draft: Draft, outcome: Outcome, loans: Iterable[Values], *, is_open: bool
) -> None:
    """The site may have deleted or corrected these since the export. Only one may be open."""
    for loan in loans:
        borrower, returned = identity_of(loan, ("borrower", "returned"))
        if is_open and not returned:
            draft.notices.append(Notice(Cause.LENT_ALREADY, draft.puzzle.line, text=borrower or ""))
            continue
        _offer(job, draft, outcome, "loans", loan)
        if not returned:
            is_open = True


def _is_outdated(draft: Draft, stored: Stored) -> bool:
    """Whether the record is from an export, and the puzzle has changed on the site since."""
    exported_at = draft.record.get(Target.UPDATED_AT)
    return bool(draft.is_ours and exported_at and exported_at < stored.puzzle.updated_at)


def _is_rounded(aside: Aside, barcode: str) -> bool:
    """Whether a cell is the stored barcode as Excel saves it, which is no edit."""
    if aside.cause != Problem.ROUNDED_BARCODE or not barcode.isdecimal():
        return False
    shown = plain(aside.source.cell).replace(",", ".")
    return shown in (f"{int(barcode):.{places}e}" for places in range(12))
