"""Reads the stored file into batches of entries."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace

from catalogue.models import Puzzle
from catalogue.transfer.importing.planning import start_planning
from catalogue.transfer.models import Batch, Import, Phase
from catalogue.transfer.reading.entries import Entry
from catalogue.transfer.reading.grid import Choices
from catalogue.transfer.reading.source import read_source

BATCH_ENTRIES = 500
_BATCH_CHARACTERS = 400_000


def load(job: Import, choices: Choices) -> None:
    """A table that is refused leaves the import as it was, so other choices can be tried."""
    with job.open_file() as file:
        entries, layout = read_source(file, choices)
        with job.taking_turn():
            job.batches.all().delete()
            job.layout = replace(job.layout, found=choices)
            job.begin(Phase.READING)
        if layout.columns:
            entries = _known_first(entries, job.owner_id)
        for number, batch in enumerate(_batches(entries)):
            with job.taking_turn():
                Batch.objects.create(job=job, number=number, entries=batch)
    with job.taking_turn():
        job.layout = layout
        if layout.columns:
            job.begin(Phase.MAPPING)
        else:
            start_planning(job)


def _known_first(entries: Iterable[Entry], owner_id: int) -> list[Entry]:
    """A row that was imported before claims its own puzzle before a namesake can."""
    known = set(map(str, Puzzle.objects.filter(owner=owner_id).values_list("uuid", flat=True)))
    return sorted(entries, key=lambda entry: entry.id not in known)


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
