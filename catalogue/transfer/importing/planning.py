"""Works out what the file would do to the collection, a batch at a time, into staging tables."""

import json
from collections import Counter

from django.db.models import Count, Max

from catalogue.models import Collection, Loan, Photo, Puzzle, Solve
from catalogue.transfer.importing.inserting import Insertion
from catalogue.transfer.importing.matching import Matcher
from catalogue.transfer.importing.plans import Plan, plan_for
from catalogue.transfer.models import (
    Action,
    Import,
    Phase,
    StagedLoan,
    StagedPhoto,
    StagedPuzzle,
    StagedSolve,
)
from catalogue.transfer.problems import Cause, Notice
from catalogue.transfer.reading.entries import Entry, Origin
from catalogue.transfer.records.column_notices import column_notices
from catalogue.transfer.records.objects import read_object
from catalogue.transfer.records.record import Record
from catalogue.transfer.records.rows import read_rows, slots_for


def start_planning(job: Import) -> None:
    """Starts afresh. Call it while taking a turn."""
    clear_staging(job)
    job.remarks.all().delete()
    job.added = job.updated = job.unchanged = job.derived = job.photos = job.warnings = 0
    job.collection_stamp = collection_stamp(job.owner_id)
    currency = Collection.objects.of(job.owner_id).currency
    job.report([*job.layout.notices, *column_notices(job.layout.columns, currency)])
    batches = job.batches.count()
    job.begin(Phase.PLANNING if batches else Phase.PREVIEW, goal=batches)


def clear_staging(job: Import) -> None:
    for model in (StagedPhoto, StagedLoan, StagedSolve, StagedPuzzle):
        model.objects.filter(job=job).delete()


def collection_stamp(owner_id: int) -> str:
    """Changes whenever anything does that a plan depends on."""
    tally = {"count": Count("pk"), "last": Max("pk")}
    puzzles = Puzzle.objects.filter(owner=owner_id).aggregate(**tally, changed=Max("updated_at"))
    parts = [
        model.objects.filter(puzzle__owner=owner_id).aggregate(**tally)
        for model in (Solve, Loan, Photo)
    ]
    return json.dumps([puzzles, *parts], default=str)


def plan_next_batch(job: Import) -> None:
    records = _records(job)
    puzzles = [record for record in records if record.describes_a_puzzle]
    matcher = Matcher(job, puzzles)
    plans = [plan_for(job, record, matcher) for record in puzzles]
    insertions = _insertions(plans)
    with job.taking_turn():
        for insertion in insertions:
            insertion.execute()
        _count(job, [plan.puzzle for plan in plans])
        job.report(notice for record in records for notice in _notices(record))
        job.progress += 1
        if job.progress == job.goal:
            photos = StagedPhoto.objects.filter(job=job).count()
            job.begin(Phase.PHOTOS if photos else Phase.PREVIEW, goal=photos)


def _records(job: Import) -> list[Record]:
    # Another request may have dropped the batch, and taking the turn will then say so.
    saved = job.batches.filter(number=job.progress).values_list("entries", flat=True).first()
    entries = [
        Entry(key, Origin(origin), *rest) for key, origin, *rest in json.loads(saved or "[]")
    ]
    if columns := job.layout.columns:
        slots = slots_for(columns, job.day_first, Collection.objects.of(job.owner_id).unit)
        return [read_rows(entry, slots) for entry in entries]
    return [read_object(entry, job.day_first) for entry in entries]


def _notices(record: Record) -> list[Notice]:
    if record.describes_a_puzzle:
        return record.notices
    return [
        Notice(Cause.NO_PUZZLE, record.entry.line, text=text[:80]) for text in record.loose_text
    ]


def _insertions(plans: list[Plan]) -> list[Insertion]:
    return [
        Insertion(StagedPuzzle, (plan.puzzle for plan in plans)),
        Insertion(StagedSolve, (solve for plan in plans for solve in plan.solves)),
        Insertion(StagedLoan, (loan for plan in plans for loan in plan.loans)),
        Insertion(StagedPhoto, (photo for plan in plans for photo in plan.photos)),
    ]


def _count(job: Import, puzzles: list[StagedPuzzle]) -> None:
    actions = Counter(puzzle.action for puzzle in puzzles)
    job.added += actions[Action.ADD]
    job.updated += actions[Action.UPDATE]
    job.unchanged += actions[Action.KEEP]
    job.derived += sum(p.has_derived_grid and p.action != Action.KEEP for p in puzzles)
