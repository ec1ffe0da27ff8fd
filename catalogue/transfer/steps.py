"""Takes a file into a collection, in steps of about a second that can each be repeated.

    upload -> read -> (the user checks the columns) -> plan -> photos
           -> (the user confirms) -> publish -> (perhaps) undo

Only the last two touch the collection.
"""

import json
import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from time import monotonic
from typing import IO
from uuid import uuid4

from django.core.files import File

from catalogue.models import Collection, Puzzle
from catalogue.parsing.cells import one_line
from catalogue.transfer.export import exported
from catalogue.transfer.models import Batch, Import, OvertakenError, Phase
from catalogue.transfer.photos import stage_photos
from catalogue.transfer.plan.merge import merge_by_id
from catalogue.transfer.problems import Reason
from catalogue.transfer.publish import undo_next_batch
from catalogue.transfer.read.entries import Entry, Ids, table_entries
from catalogue.transfer.read.source import Layout, check_size, read_source
from catalogue.transfer.read.table import Choices, Row
from catalogue.transfer.staging import batch_entries, plan_next_batch, read_entries, start_planning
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

    while job.is_working:
        if job.phase == Phase.READING:
            load(job, job.layout.found)
        elif job.phase == Phase.PLANNING:
            plan_next_batch(job)
        elif job.phase == Phase.PHOTOS:
            stage_photos(job, has_time)
        else:
            undo_next_batch(job)
        if not has_time():
            break


def finish(job: Import) -> None:
    """Advances until the import has a question for its owner, or nothing left to do."""
    while job.is_working:
        advance(job)


def load(job: Import, choices: Choices) -> None:
    """Reads the file into batches. A refused table leaves the import as it was, to try again."""
    length_unit = Collection.objects.of(job.owner_id).unit
    with job.open_file() as file:
        entries, layout = read_source(file, choices, length_unit)
        if layout.columns:
            entries = _in_matching_order(job, layout, list(entries))
        with job.taking_turn():
            job.batches.all().delete()
            job.layout = replace(job.layout, found=choices)
            job.picks = {}
            job.begin(Phase.READING)
        entry_count = 0
        for number, batch in enumerate(_batches(entries)):
            entry_count += len(batch)
            with job.taking_turn():
                _as_row(job, number, batch).save()
    with job.taking_turn():
        if layout.columns:
            job.layout = layout
            job.begin(Phase.MAPPING)
        else:
            job.layout = replace(layout, row_count=entry_count)
            start_planning(job)


def settle_columns(job: Import, layout: Layout, day_first: bool | None) -> None:
    """Starts the preview, with the columns as the user has settled them."""
    job.day_first = day_first
    batches = None
    old_targets = [column.target for column in job.layout.columns]
    new_targets = [column.target for column in layout.columns]
    if new_targets != old_targets:
        batches = _gathered_again(job, layout)
    with job.taking_turn():
        job.layout = layout
        if batches is not None:
            job.batches.all().delete()
            Batch.objects.bulk_create(batches, batch_size=10)
        start_planning(job)


def _gathered_again(job: Import, layout: Layout) -> list[Batch]:
    """Which rows are about one box depends on what the columns are."""
    rows = []
    for number in range(job.batches.count()):
        for entry in batch_entries(job, number):
            rows += [Row(*row) for row in entry.content]
    rows.sort(key=lambda row: row.line)
    entries = _in_matching_order(job, layout, table_entries(layout.columns, rows))
    return [_as_row(job, number, batch) for number, batch in enumerate(_batches(entries))]


def _in_matching_order(job: Import, layout: Layout, entries: list[Entry]) -> list[Entry]:
    """The order in which rows get to match a stored puzzle.

    Rows that have a puzzle's id come before those that only share its title. Of two rows with one
    id, the one that differs less from the puzzle comes first, and the other is then its copy.
    """
    owned = Puzzle.objects.filter(owner=job.owner_id)
    known = set(map(str, owned.values_list("uuid", flat=True)))
    uses = Counter(entry.id for entry in entries)
    repeated = {key for key in known if uses[key] > 1}
    differences = {}
    if repeated:
        site = {}
        for row in owned.values().iterator():
            if str(row["uuid"]) in repeated:
                site[str(row["uuid"])] = exported(row)
        for record in read_entries(job, layout, (e for e in entries if e.id in repeated)):
            merge = merge_by_id(record, site[record.entry.id], {})
            differences[record.entry.line] = len(merge.values)
    return sorted(entries, key=lambda e: (e.id not in known, differences.get(e.line, 0)))


def _batches(entries: Iterable[Entry]) -> Iterator[list[str]]:
    """The entries as JSON, each with an id of its own, in lists that one step can plan."""
    batch = []
    size = 0
    for entry in Ids().unique(entries):
        batch.append(json.dumps(entry))
        size += len(batch[-1])
        if len(batch) == BATCH_ENTRIES or size > _BATCH_CHARACTERS:
            yield batch
            batch = []
            size = 0
    if batch:
        yield batch


def _as_row(job: Import, number: int, batch: list[str]) -> Batch:
    return Batch(job=job, number=number, entries=f"[{','.join(batch)}]")
