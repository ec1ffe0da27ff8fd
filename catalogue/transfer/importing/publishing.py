"""Moves a staged import into the collection, all of it or none.

The database copies the rows itself. Sending 50,000 puzzles from Python would hold SQLite's write
lock for several seconds, and every player's next move would wait for it.
"""

from django.db import connection
from django.db.models import OuterRef, Subquery, Value

from catalogue.models import Loan, Photo, Puzzle, Solve
from catalogue.transfer.importing.inserting import insert_from
from catalogue.transfer.importing.planning import clear_staging, collection_stamp, start_planning
from catalogue.transfer.importing.plans import SHARED_FIELDS
from catalogue.transfer.models import (
    Action,
    Addition,
    Import,
    Phase,
    StagedLoan,
    StagedPhoto,
    StagedSolve,
)
from config.kit.models import User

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
        # The files now belong to the published photos, and must outlive these rows.
        StagedPhoto.objects.filter(job=job).update(image="", thumbnail="")
        job.begin(Phase.DONE)
    clean_up(job)
    return True


def clean_up(job: Import) -> None:
    """Drops what a confirmed import no longer needs."""
    clear_staging(job)
    job.batches.all().delete()
    job.file.delete(save=False)
    Import.objects.filter(pk=job.pk).update(file="")


def _lock_collection(job: Import) -> None:
    """On PostgreSQL, keeps out the owner's other imports, uploads and edits until the commit."""
    User.objects.select_for_update(no_key=True).get(pk=job.owner_id)
    if job.updated and connection.features.has_select_for_update:
        list(Puzzle.objects.filter(owner=job.owner_id).select_for_update().values_list("pk"))


def _copy_puzzles(job: Import) -> None:
    quote = connection.ops.quote_name
    assignments = ", ".join(f"{quote(name)} = excluded.{quote(name)}" for name in SHARED_FIELDS)
    insert_from(
        job.staged.exclude(action=Action.KEEP),
        Puzzle,
        {"owner_id": Value(job.owner_id)} | {name: name for name in SHARED_FIELDS},
        on_conflict=f"ON CONFLICT (owner_id, uuid) DO UPDATE SET {assignments}",
    )
    _refresh_statistics(job)
    added = job.staged.filter(action=Action.ADD)
    insert_from(added, Addition, {"job_id": "job_id", "puzzle_id": _published(job, "uuid")})


def _refresh_statistics(job: Import) -> None:
    """Taking the owner to have few puzzles, PostgreSQL would scan them all to find each one."""
    if connection.vendor == "postgresql" and job.added >= _ENOUGH_TO_MISLEAD:
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {connection.ops.quote_name(Puzzle._meta.db_table)}")


def _copy_parts(job: Import) -> None:
    for staged, model in ((StagedSolve, Solve), (StagedLoan, Loan), (StagedPhoto, Photo)):
        names = [field.name for field in model._meta.fields if field.name not in ("id", "puzzle")]
        columns = {"puzzle_id": _published(job, "puzzle_uuid")} | {name: name for name in names}
        insert_from(staged.objects.filter(job=job), model, columns)


def _published(job: Import, uuid_field: str) -> Subquery:
    return Subquery(
        Puzzle.objects.filter(owner=job.owner_id, uuid=OuterRef(uuid_field)).values("pk")
    )
