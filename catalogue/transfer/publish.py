"""Moves a staged import into the collection, all of it or none, and takes it back.

The database copies the rows itself. Sending 50,000 puzzles from Python would hold SQLite's write
lock for several seconds, and every player's next move would wait for it.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db import connection
from django.db.models import F, Field, OuterRef, Subquery, Value

from catalogue.models import Collection, Puzzle, Status
from catalogue.transfer.inserting import insert_from
from catalogue.transfer.models import (
    PART_KINDS,
    PUZZLE_COLUMNS,
    Action,
    Addition,
    Baseline,
    Change,
    Import,
    Phase,
    StagedPhoto,
)
from catalogue.transfer.staging import collection_stamp, start_planning
from config.kit.models import User

UNDONE_AT_ONCE = 200
_ENOUGH_TO_MISLEAD = 500


def publish(job: Import) -> bool:
    """If the collection has changed since the preview, plans again and returns False."""
    with job.taking_turn():
        _lock_collection(job)
        if collection_stamp(job.owner_id) != job.collection_stamp:
            start_planning(job)
            return False
        _copy_puzzles(job)
        _copy_parts(job)
        # Copying bypasses `Puzzle.save()`, which stops the stopwatch when the status changes.
        owned = Puzzle.objects.filter(owner=job.owner_id)
        owned.exclude(status=Status.IN_PROGRESS).pause_stopwatches()
        job.changes.filter(is_taken=False).delete()
        for change in job.changes.filter(puzzle_uuid=None):
            _set(Collection.objects.of(job.owner_id), change.new)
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


def _set(collection: Collection, settings: dict[str, Any]) -> None:
    """A link is never copied: one that is opened gets a new address."""
    sharing = settings.pop("sharing", collection.sharing)
    wishlist = settings.pop("shares_wishlist", collection.shares_wishlist)
    vars(collection).update(settings)
    if not collection.hidden:
        collection.share(sharing, wishlist=wishlist)
    collection.save()


def _copy_puzzles(job: Import) -> None:
    """What only a stored puzzle has takes its default in a new one, and stays in an old one."""
    columns: dict[Field[Any, Any], str | Value] = {}
    quote = connection.ops.quote_name
    for field in Puzzle._meta.concrete_fields:
        if field.attname in PUZZLE_COLUMNS:
            columns[field] = field.attname
        elif field.name == "owner":
            columns[field] = Value(job.owner_id)
        elif not field.primary_key and (default := field.get_default()) is not None:
            columns[field] = Value(default, getattr(field, "target_field", field))
    shared = [quote(field.column) for field in columns if field.attname in PUZZLE_COLUMNS]
    insert_from(
        job.staged.exclude(action=Action.KEEP),
        Puzzle,
        {field.column: source for field, source in columns.items()},
        replacing=("owner_id, uuid", shared),
    )
    if connection.vendor == "postgresql" and job.added >= _ENOUGH_TO_MISLEAD:
        # Refresh the planner's statistics. They predate this import, so it would choose a full
        # scan for each row.
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {quote(Puzzle._meta.db_table)}")
    puzzle = {"puzzle_id": _published(job, "uuid")}
    insert_from(job.staged.filter(action=Action.ADD), Addition, puzzle | {"job_id": "job_id"})
    updated = job.staged.filter(action=Action.UPDATE).values("uuid")
    moved_on = Baseline.objects.filter(puzzle__owner=job.owner_id, puzzle__uuid__in=updated)
    moved_on.update(earlier=F("marks"))
    marks = puzzle | {"marks": "baseline", "earlier": Value("")}
    insert_from(
        job.staged.exclude(baseline=""), Baseline, marks, replacing=("puzzle_id", ["marks"])
    )


def _copy_parts(job: Import) -> None:
    for kind in PART_KINDS.values():
        staged = {field.attname for field in kind.staged._meta.fields if not field.primary_key}
        shared = {f.column: f.attname for f in kind.model._meta.fields if f.attname in staged}
        columns = {"puzzle_id": _published(job, "puzzle_uuid")} | shared
        insert_from(kind.staged.objects.filter(job=job), kind.model, columns)


def _published(job: Import, uuid_field: str) -> Subquery:
    return Subquery(
        Puzzle.objects.filter(owner=job.owner_id, uuid=OuterRef(uuid_field)).values("pk")
    )


def start_undoing(job: Import) -> None:
    with job.taking_turn():
        job.begin(Phase.UNDOING, goal=job.additions.count() + job.updated)
        for change in job.changes.filter(puzzle_uuid=None):
            collection = Collection.objects.of(job.owner_id)
            untouched = [key for key, new in change.new.items() if getattr(collection, key) == new]
            _set(collection, {key: change.old[key] for key in untouched})
            change.delete()


def undo_next_batch(job: Import) -> None:
    """Puts back the puzzles that the import changed, and then removes those that it added."""
    with job.taking_turn():
        changed = job.changes.order_by("puzzle_uuid").values_list("puzzle_uuid", flat=True)
        if ids := list(changed.distinct()[:UNDONE_AT_ONCE]):
            batch, by_puzzle = job.changes.filter(puzzle_uuid__in=ids), defaultdict(list)
            for change in batch:
                by_puzzle[change.puzzle_uuid].append(change)
            puzzles = Puzzle.objects.filter(owner=job.owner_id, uuid__in=ids)
            job.restored += sum(_restore(p, by_puzzle[p.uuid]) for p in puzzles.select_for_update())
            Baseline.objects.filter(puzzle__in=puzzles).update(marks=F("earlier"))
            batch.delete()
            return
        added = list(job.additions.values_list("puzzle", flat=True)[:UNDONE_AT_ONCE])
        job.progress += Puzzle.objects.filter(pk__in=added).discard()
        if len(added) < UNDONE_AT_ONCE:
            job.phase = Phase.UNDONE


def _restore(puzzle: Puzzle, changes: Sequence[Change]) -> bool:
    """Leaves alone whatever has been changed again since."""
    is_restored = False
    for change in changes:
        if kind := PART_KINDS.get(change.field):
            if part := kind.model.objects.filter(puzzle=puzzle, **change.new).order_by("pk").last():
                part.delete()
                is_restored = True
        elif Change.typed(Puzzle, change.new).items() <= vars(puzzle).items():
            change.put(puzzle, change.old)
            is_restored = True
    if is_restored:
        puzzle.save()
    return is_restored
