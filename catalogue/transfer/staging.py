"""Works out what a file would do to the collection, a batch at a time, into staging tables."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Count, Max, Model, OuterRef, Subquery
from django.utils import timezone

from catalogue.models import Collection, Loan, Photo, Puzzle, Sharing, Solve
from catalogue.parsing.cells import plain
from catalogue.transfer.export import settings_of
from catalogue.transfer.fields import Target
from catalogue.transfer.inserting import Insertion
from catalogue.transfer.models import (
    PART_KINDS,
    PUZZLE_COLUMNS,
    SETTINGS,
    SHARING,
    Action,
    Baseline,
    Change,
    Import,
    KnownId,
    Phase,
    RowNote,
    StagedPhoto,
    StagedPuzzle,
)
from catalogue.transfer.plan.marks import LastImport
from catalogue.transfer.plan.outcome import outcome_of
from catalogue.transfer.plan.shelf import Shelf, Stored, title_key
from catalogue.transfer.problems import Cause, Notice
from catalogue.transfer.read.entries import Entry, Origin
from catalogue.transfer.read.records import Record, read_records
from catalogue.transfer.read.source import Layout

# Bounds the work of a batch in a collection where thousands of puzzles share one title.
_NAMESAKES_TRIED = 5000
_LONGEST_QUOTE = 80


def start_planning(job: Import) -> None:
    """Starts afresh. Call it while taking a turn."""
    layout = job.layout
    collection = Collection.objects.of(job.owner_id)
    job.clear_staging()
    job.remarks.all().delete()
    job.row_notes.all().delete()
    job.changes.all().delete()
    job.warnings = 0
    job.rows = layout.row_count
    job.collection_stamp = collection_stamp(job.owner_id)
    # The user may have given a field to a column that was not recognised.
    in_the_notes = {column.name for column in layout.columns if column.target is Target.EXTRA}
    job.report(
        notice
        for notice in layout.notices
        if notice.cause != Cause.UNKNOWN_COLUMN or notice.column in in_the_notes
    )
    for column in layout.columns:
        job.report(column.notices(collection.currency))
    RowNote.objects.bulk_create(RowNote(job=job, **notice._asdict()) for notice in layout.skipped)
    _plan_settings(job, collection)
    batches = job.batches.count()
    if batches:
        job.begin(Phase.PLANNING, goal=batches)
    else:
        show_preview(job)


def show_preview(job: Import) -> None:
    job.count_rows()
    job.begin(Phase.PREVIEW)


def _plan_settings(job: Import, collection: Collection) -> None:
    """An archive brings its settings to an empty collection, and only there."""
    stated = job.layout.settings
    new = {}
    for name in ("name", "currency", "unit"):
        with suppress(ValidationError):
            field: Any = Collection._meta.get_field(name)
            if stated.get(name) and stated[name] != getattr(collection, name):
                new[name] = field.clean(stated[name], None)
    if Puzzle.objects.filter(owner=job.owner_id).exists():
        currency = new.get("currency")
        if currency:
            job.report([Notice(Cause.OTHER_CURRENCY, text=currency, detail=collection.currency)])
        return
    if new:
        job.changes.create(
            field=SETTINGS, old={key: getattr(collection, key) for key in new}, new=new
        )
    # The archive may be a friend's, so who may see the puzzles is asked, as a conflict is.
    old = {"sharing": collection.sharing, "shares_wishlist": collection.shares_wishlist}
    shared = {
        "sharing": stated.get("sharing"),
        "shares_wishlist": bool(stated.get("shares_wishlist")),
    }
    if shared["sharing"] in Sharing.values and shared != old and not collection.hidden:
        change = Change(job=job, field=SHARING, old=old, new=shared, is_conflict=True)
        change.is_taken = job.takes(change)
        change.save()


def collection_stamp(owner_id: int) -> str:
    """Changes whenever anything does that a plan depends on."""
    tally = {"count": Count("pk"), "last": Max("pk")}
    puzzles = Puzzle.objects.filter(owner=owner_id).aggregate(**tally, changed=Max("updated_at"))
    parts = [
        model.objects.filter(puzzle__owner=owner_id).aggregate(**tally)
        for model in (Solve, Loan, Photo)
    ]
    # With the columns in it, a preview that was staged before an upgrade is worked out again.
    return json.dumps([puzzles, *parts, settings_of(owner_id), PUZZLE_COLUMNS], default=str)


def read_entries(job: Import, layout: Layout, entries: Iterable[Entry]) -> list[Record]:
    unit = layout.length_unit(Collection.objects.of(job.owner_id).unit)
    slots = [(column, column.style(job.day_first, unit)) for column in layout.columns]
    return read_records(entries, slots, job.day_first)


def batch_entries(job: Import, number: int) -> list[Entry]:
    # Another request may have dropped the batch, and taking the turn will then say so.
    saved = job.batches.filter(number=number).values_list("entries", flat=True).first()
    return [Entry(key, Origin(origin), *rest) for key, origin, *rest in json.loads(saved or "[]")]


def plan_next_batch(job: Import) -> None:
    layout = job.layout
    entries = batch_entries(job, job.progress)
    notes = []
    if layout.columns:
        for entry in entries:
            notes += _note_merged_rows(job, entry)
    records = []
    warnings = []
    for record in read_entries(job, layout, entries):
        if record.is_a_puzzle:
            records.append(record)
        else:
            warnings.append(_no_puzzle(record))
            notes.append(RowNote(job=job, **warnings[-1]._asdict()))

    shelf = _shelf(job, records)
    header = ",".join(sorted(plain(column.name) for column in layout.columns))
    rows: dict[type[Model], list[Model]] = defaultdict(list)
    for record in records:
        outcome = outcome_of(job, record, shelf, header)
        warnings += outcome.notices
        if not job.includes(outcome.puzzle):
            outcome.puzzle.is_left_out = True
            notes.append(outcome.puzzle.left_out_note())
        for row in (outcome.puzzle, *outcome.parts, *outcome.offered_parts, *outcome.changes):
            rows[type(row)].append(row)
    rows[RowNote] += notes
    insertions = [Insertion(model, its_rows) for model, its_rows in rows.items()]

    with job.taking_turn():
        for insertion in insertions:
            insertion.execute()
        job.report(warnings)
        job.progress += 1
        if job.progress == job.goal:
            _finish_planning(job)


def _finish_planning(job: Import) -> None:
    photos = StagedPhoto.objects.filter(job=job).count()
    if photos:
        job.begin(Phase.PHOTOS, goal=photos)
    else:
        show_preview(job)


def _note_merged_rows(job: Import, entry: Entry) -> list[RowNote]:
    """Notes each row after an entry's first, and takes those that were left out off the entry."""
    notes = []
    for row in entry.content[1:]:
        line = row[0]
        if job.picks.get(RowNote.key_of(line), True):
            notes.append(RowNote(job=job, cause=Cause.MERGED, line=line, detail=str(entry.line)))
        else:
            notes.append(RowNote(job=job, cause=Cause.LEFT_OUT, line=line))
            entry.content.remove(row)
    return notes


def _no_puzzle(record: Record) -> Notice:
    """The warning for a row that fills only the notes. It quotes the row's first text."""
    texts = [record.get(Target.NOTES), *(aside.text for aside in record.asides), "—"]
    return Notice(
        Cause.NO_PUZZLE, record.entry.line, text=next(filter(None, texts))[:_LONGEST_QUOTE]
    )


def _shelf(job: Import, records: Sequence[Record]) -> Shelf:
    """Loads the stored puzzles that have the id or the title of one of these records."""
    owned = Puzzle.objects.filter(owner=job.owner_id)
    ids = [record.entry.id for record in records]
    known = list(owned.filter(uuid__in=ids))
    known_ids = {str(puzzle.uuid) for puzzle in known}
    titles = {title_key(record) for record in records if record.entry.id not in known_ids} - {""}
    # Leaves out the puzzles that an earlier batch matched. NOT EXISTS would be plainer, but
    # PostgreSQL turns it into a slow join while its statistics are out of date.
    claim = Subquery(job.staged.filter(uuid=OuterRef("uuid")).values("pk"))
    unclaimed = owned.alias(claim=claim).filter(claim=None).exclude(uuid__in=known_ids)
    others = list(unclaimed.filter(title_key__in=titles).order_by("pk")[:_NAMESAKES_TRIED])

    keys = [puzzle.pk for puzzle in (*known, *others)]
    parts = {key: kind.by_puzzle(keys) for key, kind in PART_KINDS.items()}
    baselines = Baseline.objects.filter(puzzle__in=keys).exclude(marks="")
    last_imports = {row.puzzle_id: LastImport.from_text(row.marks) for row in baselines}

    def stored(puzzle: Puzzle) -> Stored:
        its_parts = {key: by_puzzle[puzzle.pk] for key, by_puzzle in parts.items()}
        return Stored(puzzle, its_parts, last_imports.get(puzzle.pk))

    past = KnownId.objects.filter(owner=job.owner_id, uuid__in=ids).values_list("uuid", flat=True)
    past_ids = set(map(str, past))
    return Shelf(map(stored, known), map(stored, others), owned.usual_brands(), past_ids, records)


def pick(job: Import, conflict: Change, *, take: bool) -> None:
    """Settles one conflict of a preview, for the file or for the site."""
    with job.taking_turn():
        job.picks[conflict.key] = take
        conflict.is_taken = take
        conflict.save()
        if conflict.puzzle_uuid is None:
            return
        puzzle = job.staged.get(uuid=conflict.puzzle_uuid)
        if conflict.part_kind is None:
            conflict.put(puzzle, conflict.new if take else conflict.old)
        is_changed = job.changes.filter(puzzle_uuid=puzzle.uuid, is_taken=True).exists()
        puzzle.action = Action.UPDATE if is_changed else Action.KEEP
        puzzle.updated_at = timezone.now()
        puzzle.save()
        job.count_rows()


def include(job: Import, puzzle: StagedPuzzle, *, is_included: bool) -> None:
    """Ticks or unticks one puzzle of a preview."""
    with job.taking_turn():
        job.picks[puzzle.key] = is_included
        puzzle.is_left_out = not is_included
        puzzle.save(update_fields=["is_left_out"])
        job.row_notes.filter(puzzle_uuid=puzzle.uuid).delete()
        if puzzle.is_left_out:
            puzzle.left_out_note().save()
        job.count_rows()


def plan_again(job: Import, picks: dict[str, bool]) -> None:
    """Saves picks that affect several staged rows, and works the preview out again."""
    with job.taking_turn():
        job.picks |= picks
        start_planning(job)


def pick_all(job: Import, *, take: bool) -> None:
    """Settles every conflict for one side. The rows that were ticked or left out stay so."""
    with job.taking_turn():
        job.prefers_file = take
        for conflict in job.changes.filter(is_conflict=True):
            job.picks.pop(conflict.key, None)
        start_planning(job)
