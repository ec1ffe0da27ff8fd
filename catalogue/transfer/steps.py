"""Takes a file into a collection, in steps of about a second that can each be repeated.

    upload -> read -> (the user checks the columns) -> plan -> photos
           -> (the user confirms) -> publish -> (perhaps) undo

Only the last two touch the collection.
"""

import json
import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from time import monotonic
from typing import IO
from uuid import uuid4

from django.core.files import File

from catalogue.models import Puzzle
from catalogue.parsing.cells import one_line
from catalogue.transfer.export import exported
from catalogue.transfer.models import Batch, Import, OvertakenError, Phase
from catalogue.transfer.plan.merge import merge_by_id
from catalogue.transfer.problems import Reason
from catalogue.transfer.publish import undo_next_batch
from catalogue.transfer.read.entries import Entry, Ids
from catalogue.transfer.read.source import Layout, check_size, read_source
from catalogue.transfer.read.table import Choices
from catalogue.transfer.staging import plan_next_batch, read_entries, stage_photos, start_planning
from config.kit.errors import RefusedError
from config.kit.models import User

MAX_UNCONFIRMED = 3
STEP_SECONDS = 1.0
BATCH_ENTRIES = 500
_BATCH_CHARACTERS = 400_000

logger = logging.getLogger(__name__)


def start_import(owner: User, file: IO[bytes], name: str, choices: Choices) -> Import:
    """Stores and reads a file, or raises RefusedError and leaves nothing behind."""
    job = store_upload(owner, file, name)
    read_upload(job, choices)
    return job


def store_upload(owner: User, file: IO[bytes], name: str) -> Import:
    """Keeps the file in the default storage, where whichever server takes a step finds it."""
    check_size(file)
    # The row comes first, so that tidying finds every stored file through a row.
    job = Import.objects.create(owner=owner, name=one_line(name)[-200:], file=f"imports/{uuid4()}")
    try:
        job.file.storage.save(job.file.name, File(file))
    except OSError:
        logger.exception("An upload could not be written")
        job.abandon()
        raise RefusedError(Reason.NOT_STORED) from None
    if not Import.objects.filter(pk=job.pk).exists():
        # The import or its account was deleted while the file was being written.
        job.file.storage.delete(str(job.file.name))
        raise RefusedError(Reason.UPLOAD_GONE)
    return job


def read_upload(job: Import, choices: Choices) -> None:
    """The first reading. If the file is refused, the import is deleted."""
    try:
        with suppress(OvertakenError):
            load(job, choices)
    except BaseException:
        job.abandon()
        raise
    for abandoned in Import.objects.unconfirmed().filter(owner=job.owner_id)[MAX_UNCONFIRMED:]:
        abandoned.abandon()


def advance(job: Import) -> None:
    """Raises RefusedError for a bad file, and OvertakenError if another request got in first."""
    deadline = monotonic() + STEP_SECONDS

    def has_time() -> bool:
        return monotonic() < deadline

    work: dict[str, Callable[[], None]] = {
        Phase.READING: lambda: load(job, job.layout.found),
        Phase.PLANNING: lambda: plan_next_batch(job),
        Phase.PHOTOS: lambda: stage_photos(job, has_time),
        Phase.UNDOING: lambda: undo_next_batch(job),
    }
    while job.is_working:
        work[job.phase]()
        if not has_time():
            break


def finish(job: Import) -> None:
    """Advances until the import has a question for its owner, or nothing left to do."""
    while job.is_working:
        advance(job)


def load(job: Import, choices: Choices) -> None:
    """Reads the file into batches. A refused table leaves the import as it was, to try again."""
    with job.open_file() as file:
        entries, layout = read_source(file, choices)
        if layout.columns:
            entries = _in_order_of_claim(job, layout, list(entries))
        with job.taking_turn():
            job.batches.all().delete()
            job.layout = replace(job.layout, found=choices)
            job.begin(Phase.READING)
        for number, batch in enumerate(_batches(Ids().unique(entries))):
            with job.taking_turn():
                Batch.objects.create(job=job, number=number, entries=batch)
    with job.taking_turn():
        job.layout = layout
        if layout.columns:
            job.begin(Phase.MAPPING)
        else:
            start_planning(job)


def _in_order_of_claim(job: Import, layout: Layout, entries: list[Entry]) -> list[Entry]:
    """A row imported before claims its puzzle before a namesake can, and an original its copy."""
    owned = Puzzle.objects.filter(owner=job.owner_id)
    known = set(map(str, owned.values_list("uuid", flat=True)))
    uses = Counter(entry.id for entry in entries)
    shared = {key for key in known if uses[key] > 1}
    rows = owned.values().iterator() if shared else ()
    site = {str(row["uuid"]): exported(row) for row in rows if str(row["uuid"]) in shared}
    edits = {
        record.entry.line: len(merge_by_id(record, site[record.entry.id], "").values)
        for record in read_entries(job, layout, (e for e in entries if e.id in shared))
    }
    return sorted(entries, key=lambda entry: (entry.id not in known, edits.get(entry.line, 0)))


def _batches(entries: Iterable[Entry]) -> Iterator[str]:
    batch, size = [], 0
    for entry in entries:
        batch.append(json.dumps(entry))
        size += len(batch[-1])
        if len(batch) == BATCH_ENTRIES or size > _BATCH_CHARACTERS:
            yield f"[{','.join(batch)}]"
            batch, size = [], 0
    if batch:
        yield f"[{','.join(batch)}]"
