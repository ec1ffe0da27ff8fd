"""Moves a staged import into the collection, all of it or none, and takes it back.

The database copies the rows itself. Sending 50,000 puzzles from Python would hold SQLite's write
lock for several seconds, and every player's next move would wait for it.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import F, Field, OuterRef, Subquery, Value

from catalogue.models import Collection, Puzzle, Status
from catalogue.transfer.inserting import insert_from
from catalogue.transfer.models import (
    CORRECTIONS,
    PART_KINDS,
    PUZZLE_COLUMNS,
    Action,
    Addition,
    Baseline,
    Change,
    Import,
    KnownId,
    Phase,
    StagedPhoto,
)
from catalogue.transfer.staging import collection_stamp, start_planning
from config.kit.models import User

UNDONE_AT_ONCE = 200
# After adding this many puzzles, PostgreSQL's statistics are refreshed.
_ANALYZE_FROM = 500


def publish(job: Import) -> bool:
    """If the collection has changed since the preview, plans again and returns False."""
    with job.taking_turn():
        _lock_collection(job)
        if not _is_up_to_date(job):
            start_planning(job)
            return False
        job.drop_left_out()
        job.drop_settled_warnings()
        _drop_what_was_not_picked(job)
        _copy_puzzles(job)
        _keep_history(job)
        # A loan is closed before the next one is added, since only one may be open.
        for change in job.changes.filter(field__in=CORRECTIONS):
            _rewrite_part(job, change, change.old, change.new)
        _copy_parts(job)
        # Copying bypasses `Puzzle.save()`, which stops the stopwatch when the status changes.
        updated = job.staged.filter(action=Action.UPDATE).values("uuid")
        changed = Puzzle.objects.filter(owner=job.owner_id, uuid__in=updated)
        changed.exclude(status=Status.IN_PROGRESS).pause_stopwatches()
        for change in job.changes.filter(puzzle_uuid=None):
            _apply_settings(Collection.objects.of(job.owner_id), change.new)
        # The files now belong to the published photos, and must outlive these rows.
        StagedPhoto.objects.filter(job=job).update(image="", thumbnail="")
        job.begin(Phase.DONE)
    clean_up(job)
    return True


def clean_up(job: Import) -> None:
    """Drops what a confirmed import no longer needs."""
    job.clear_staging()
    job.batches.all().delete()
    job.file.delete(save=False)
    Import.objects.filter(pk=job.pk).update(file="")


def _lock_collection(job: Import) -> None:
    """On PostgreSQL, keeps out the owner's other imports, uploads and edits until the commit."""
    User.objects.select_for_update(no_key=True).get(pk=job.owner_id)
    if job.updated and connection.features.has_select_for_update:
        list(Puzzle.objects.filter(owner=job.owner_id).select_for_update().values_list("pk"))


def _is_up_to_date(job: Import) -> bool:
    """Whether the collection is as the preview found it."""
    if collection_stamp(job.owner_id) != job.collection_stamp:
        return False
    corrections = job.changes.filter(field__in=CORRECTIONS)
    return all(_stored_part(job, change, change.old) for change in corrections)


def _drop_what_was_not_picked(job: Import) -> None:
    not_picked = job.changes.filter(is_taken=False)
    for change in not_picked.filter(field__in=PART_KINDS):
        staged = PART_KINDS[change.field].staged.objects.filter(job=job)
        staged.filter(puzzle_uuid=str(change.puzzle_uuid), **change.new).latest("pk").delete()
    not_picked.delete()


def _stored_part(job: Import, change: Change, values: dict[str, Any]) -> Any:
    """The solve, loan or photo of the change's puzzle that has these values, or None."""
    model = PART_KINDS[CORRECTIONS.get(change.field, change.field)].model
    of_the_puzzle = model.objects.filter(
        puzzle__owner=job.owner_id, puzzle__uuid=str(change.puzzle_uuid)
    )
    return of_the_puzzle.filter(**values).order_by("pk").last()


def _rewrite_part(job: Import, change: Change, old: dict[str, Any], new: dict[str, Any]) -> bool:
    """False if no part has the `old` values any more."""
    part = _stored_part(job, change, old)
    if part is None:
        return False
    type(part).objects.filter(pk=part.pk).update(**new)
    return True


def _apply_settings(collection: Collection, settings: dict[str, Any]) -> None:
    """A sharing link is never copied. One that is opened gets a new secret key."""
    sharing = settings.pop("sharing", collection.sharing)
    wishlist = settings.pop("shares_wishlist", collection.shares_wishlist)
    for name, value in settings.items():
        setattr(collection, name, value)
    if not collection.hidden:
        collection.share(sharing, wishlist=wishlist)
    collection.save()


def _copy_puzzles(job: Import) -> None:
    """Inserts the new puzzles, and overwrites the updated ones.

    A column that staging lacks takes its default in a new puzzle, and is kept in an updated one.
    """
    columns: dict[Field[Any, Any], str | Value] = {}
    quote = connection.ops.quote_name
    for field in Puzzle._meta.concrete_fields:
        if field.attname in PUZZLE_COLUMNS:
            columns[field] = field.attname
        elif field.name == "owner":
            columns[field] = Value(job.owner_id)
        elif not field.primary_key and field.get_default() is not None:
            # A foreign key's value has the type of the field that it points to.
            columns[field] = Value(field.get_default(), getattr(field, "target_field", field))
    shared = [quote(field.column) for field in columns if field.attname in PUZZLE_COLUMNS]
    insert_from(
        job.staged.exclude(action=Action.KEEP),
        Puzzle,
        {field.column: source for field, source in columns.items()},
        unique="owner_id, uuid",
        overwrite=shared,
    )
    if connection.vendor == "postgresql" and job.added >= _ANALYZE_FROM:
        # Refresh the planner's statistics. They predate this import, so it would choose a full
        # scan for each row.
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {quote(Puzzle._meta.db_table)}")


def _keep_history(job: Import) -> None:
    """Notes what undoing this import and planning the next one will need."""
    puzzle = {"puzzle_id": _published(job, "uuid")}
    insert_from(job.staged.filter(action=Action.ADD), Addition, puzzle | {"job_id": "job_id"})
    updated = job.staged.filter(action=Action.UPDATE).values("uuid")
    of_updated_puzzles = Baseline.objects.filter(
        puzzle__owner=job.owner_id, puzzle__uuid__in=updated
    )
    of_updated_puzzles.update(earlier=F("marks"))
    marks = puzzle | {"marks": "baseline", "earlier": Value("")}
    insert_from(
        job.staged.exclude(baseline=""), Baseline, marks, unique="puzzle_id", overwrite=["marks"]
    )
    KnownId.objects.remember(job.staged.filter(has_own_id=True), owner=Value(job.owner_id))


def _copy_parts(job: Import) -> None:
    for kind in PART_KINDS.values():
        staged = {field.attname for field in kind.staged._meta.fields if not field.primary_key}
        shared = {f.column: f.attname for f in kind.model._meta.fields if f.attname in staged}
        columns = {"puzzle_id": _published(job, "puzzle_uuid")} | shared
        insert_from(kind.staged.objects.filter(job=job), kind.model, columns)


def _published(job: Import, uuid_field: str) -> Subquery:
    """The primary key of the stored puzzle whose UUID a staged row has in that field."""
    return Subquery(
        Puzzle.objects.filter(owner=job.owner_id, uuid=OuterRef(uuid_field)).values("pk")
    )


def start_undoing(job: Import) -> None:
    with job.taking_turn():
        job.begin(Phase.UNDOING, goal=job.additions.count() + job.updated)
        for change in job.changes.filter(puzzle_uuid=None):
            collection = Collection.objects.of(job.owner_id)
            untouched = [key for key, new in change.new.items() if getattr(collection, key) == new]
            _apply_settings(collection, {key: change.old[key] for key in untouched})
            change.delete()


def undo_next_batch(job: Import) -> None:
    """Puts back the puzzles that the import changed, and then removes those that it added."""
    with job.taking_turn():
        changed = job.changes.order_by("puzzle_uuid").values_list("puzzle_uuid", flat=True)
        ids = list(changed.distinct()[:UNDONE_AT_ONCE])
        if ids:
            _restore_puzzles(job, ids)
            return
        keys = list(job.additions.values_list("puzzle", flat=True)[:UNDONE_AT_ONCE])
        added = Puzzle.objects.filter(pk__in=keys)
        # These were never wanted, so the same file may bring them again as new.
        KnownId.objects.filter(owner=job.owner_id, uuid__in=added.values("uuid")).delete()
        job.progress += added.discard()
        if len(keys) < UNDONE_AT_ONCE:
            job.phase = Phase.UNDONE


def _restore_puzzles(job: Import, ids: Sequence[UUID | None]) -> None:
    changes = job.changes.filter(puzzle_uuid__in=ids).order_by("pk")
    by_puzzle = defaultdict(list)
    for change in changes:
        by_puzzle[change.puzzle_uuid].append(change)
    puzzles = Puzzle.objects.filter(owner=job.owner_id, uuid__in=ids)
    for puzzle in puzzles.select_for_update():
        # Corrections come last: a loan can only be reopened once the later one is gone.
        its_changes = sorted(by_puzzle[puzzle.uuid], key=lambda change: change.field in CORRECTIONS)
        taken_back = [_take_back(job, puzzle, change) for change in its_changes]
        if any(taken_back):
            # Written first, or `save()` would take it for a finish and store a solve.
            Puzzle.objects.filter(pk=puzzle.pk).update(status=puzzle.status)
            puzzle.save()
            job.restored += 1
    puzzles.exclude(status=Status.IN_PROGRESS).pause_stopwatches()
    Baseline.objects.filter(puzzle__in=puzzles).update(marks=F("earlier"))
    changes.delete()


def _take_back(job: Import, puzzle: Puzzle, change: Change) -> bool:
    """False for what has been changed again since, which is left alone."""
    if change.field in CORRECTIONS:
        reopens_a_loan = (
            change.field == "loan" and change.new["returned"] and not change.old["returned"]
        )
        if reopens_a_loan and puzzle.loans.filter(returned=None).exists():
            return False
        return _rewrite_part(job, change, change.new, change.old)
    if change.field in PART_KINDS:
        part = _stored_part(job, change, change.new)
        if part is None:
            return False
        part.delete()
        return True
    imported = Change.typed(Puzzle, change.new)
    if any(getattr(puzzle, name) != value for name, value in imported.items()):
        return False
    change.put(puzzle, change.old)
    return True
