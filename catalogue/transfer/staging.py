"""Works out what a file would do to the collection, a batch at a time, into staging tables."""

import io
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import islice

from django.core.exceptions import ValidationError
from django.db.models import Count, Max, Model, OuterRef, Subquery, Sum
from django.utils import timezone

from catalogue.models import Collection, Loan, Photo, Puzzle, Sharing, Solve
from catalogue.photos.images import MAX_BYTES, Prepared, prepare
from catalogue.photos.refusals import PhotoRefusedError, Reason
from catalogue.photos.storage import check_quota, write_files
from catalogue.transfer import limits
from catalogue.transfer.export import settings_of
from catalogue.transfer.fields import Target
from catalogue.transfer.inserting import Insertion
from catalogue.transfer.models import (
    PART_KINDS,
    SETTINGS,
    SHARING,
    Action,
    Baseline,
    Change,
    Import,
    Phase,
    StagedPhoto,
)
from catalogue.transfer.plan.outcome import Shelf, Stored, outcome_of, title_key
from catalogue.transfer.problems import Cause, Notice
from catalogue.transfer.read.archives import Archive
from catalogue.transfer.read.entries import Entry, Origin
from catalogue.transfer.read.records import Record, read_record
from catalogue.transfer.read.source import Layout
from config.kit.workload import photo_work

# Bounds the work of a batch in a collection where thousands of puzzles share one title.
_NAMESAKES_TRIED = 5000


def start_planning(job: Import) -> None:
    """Starts afresh. Call it while taking a turn."""
    job.clear_staging()
    job.remarks.all().delete()
    job.changes.all().delete()
    job.added = job.updated = job.unchanged = job.derived = job.photos = job.warnings = 0
    job.collection_stamp = collection_stamp(job.owner_id)
    layout, collection = job.layout, Collection.objects.of(job.owner_id)
    job.report(layout.notices)
    job.report(n for column in layout.columns for n in column.notices(collection.currency))
    _plan_settings(job, collection)
    batches = job.batches.count()
    job.begin(Phase.PLANNING if batches else Phase.PREVIEW, goal=batches)


def _plan_settings(job: Import, collection: Collection) -> None:
    """An archive brings its settings to an empty collection, and only there."""
    stated, new = job.layout.settings, {}
    for name in ("name", "currency", "unit"):
        with suppress(ValidationError):
            if (value := stated.get(name)) and value != getattr(collection, name):
                new[name] = Collection._meta.get_field(name).clean(value, None)  # type: ignore[union-attr]
    if Puzzle.objects.filter(owner=job.owner_id).exists():
        if currency := new.get("currency"):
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
    return json.dumps([puzzles, *parts, settings_of(owner_id)], default=str)


def read_entries(job: Import, layout: Layout, entries: Iterable[Entry]) -> list[Record]:
    unit = layout.length_unit(Collection.objects.of(job.owner_id).unit)
    slots = [(column, column.style(job.day_first, unit)) for column in layout.columns]
    return [read_record(entry, slots, job.day_first) for entry in entries]


def batch_entries(job: Import, number: int) -> list[Entry]:
    # Another request may have dropped the batch, and taking the turn will then say so.
    saved = job.batches.filter(number=number).values_list("entries", flat=True).first()
    return [Entry(key, Origin(origin), *rest) for key, origin, *rest in json.loads(saved or "[]")]


def plan_next_batch(job: Import) -> None:
    records = read_entries(job, job.layout, batch_entries(job, job.progress))
    shelf = _shelf(job, puzzles := [record for record in records if record.is_a_puzzle])
    outcomes = [outcome_of(job, record, shelf) for record in puzzles]
    rows: dict[type[Model], list[Model]] = defaultdict(list)
    for row in (row for o in outcomes for row in (o.puzzle, *o.parts, *o.changes)):
        rows[type(row)].append(row)
    insertions = [Insertion(model, its_rows) for model, its_rows in rows.items()]
    with job.taking_turn():
        for insertion in insertions:
            insertion.execute()
        staged = [outcome.puzzle for outcome in outcomes]
        actions = Counter(puzzle.action for puzzle in staged)
        job.added += actions[Action.ADD]
        job.updated += actions[Action.UPDATE]
        job.unchanged += actions[Action.KEEP]
        job.derived += sum(p.has_derived_grid and p.action != Action.KEEP for p in staged)
        job.report(notice for outcome in outcomes for notice in outcome.notices)
        job.report(n for record in records if not record.is_a_puzzle for n in _skipped(record))
        job.progress += 1
        if job.progress == job.goal:
            photos = StagedPhoto.objects.filter(job=job).count()
            job.begin(Phase.PHOTOS if photos else Phase.PREVIEW, goal=photos)


def _skipped(record: Record) -> list[Notice]:
    """Quotes the first thing that a row says, when it says it in no field that makes a puzzle."""
    texts = filter(None, [record.get(Target.NOTES), *(aside.text for aside in record.asides)])
    return [Notice(Cause.NO_PUZZLE, record.entry.line, text=text[:80]) for text in texts][:1]


def _shelf(job: Import, records: Sequence[Record]) -> Shelf:
    owned = Puzzle.objects.filter(owner=job.owner_id)
    known = list(owned.filter(uuid__in=[record.entry.id for record in records]))
    ids = {str(puzzle.uuid) for puzzle in known}
    titles = {title_key(record) for record in records if record.entry.id not in ids} - {""}
    # Not NOT EXISTS, which PostgreSQL makes a slow join of while its statistics lag behind.
    claim = Subquery(job.staged.filter(uuid=OuterRef("uuid")).values("pk"))
    unclaimed = owned.alias(claim=claim).filter(claim=None).exclude(uuid__in=ids)
    others = list(unclaimed.filter(title_key__in=titles).order_by("pk")[:_NAMESAKES_TRIED])
    keys = [puzzle.pk for puzzle in (*known, *others)]
    parts = {key: kind.by_puzzle(keys) for key, kind in PART_KINDS.items()}
    marks = dict(Baseline.objects.filter(puzzle__in=keys).values_list("puzzle", "marks"))
    stored = [
        Stored(p, {key: rows[p.pk] for key, rows in parts.items()}, marks.get(p.pk, ""))
        for p in (*known, *others)
    ]
    return Shelf(stored[: len(known)], stored[len(known) :], owned.usual_brands())


def pick(job: Import, conflict: Change, *, take: bool) -> None:
    """Settles one conflict of a preview, for the file or for the site."""
    with job.taking_turn():
        conflict.is_taken = job.picks[conflict.key] = take
        conflict.save()
        if conflict.puzzle_uuid is None:
            return
        puzzle = job.staged.get(uuid=conflict.puzzle_uuid)
        conflict.put(puzzle, conflict.new if take else conflict.old)
        is_changed = job.changes.filter(puzzle_uuid=puzzle.uuid, is_taken=True).exists()
        more = is_changed - (puzzle.action == Action.UPDATE)
        job.updated, job.unchanged = job.updated + more, job.unchanged - more
        puzzle.action = Action.UPDATE if is_changed else Action.KEEP
        puzzle.updated_at = timezone.now()
        puzzle.save()


def stage_photos(job: Import, has_time: Callable[[], bool]) -> None:
    """Takes photos out of the ZIP through the checks of any upload: at least one, a turn each."""
    folder = job.layout.photo_folder
    with job.open_file() as file:
        archive = None if folder is None else Archive(file)
        while photo := StagedPhoto.objects.filter(job=job, image="").order_by("pk").first():
            if archive and (name := f"{folder}{photo.member}") in archive.sizes:
                _stage(job, photo, archive, name)
            else:
                _drop(job, photo, Notice(Cause.PHOTO_MISSING, photo.line, text=photo.member))
            if not has_time():
                return
    with job.taking_turn():
        job.begin(Phase.PREVIEW)


def _stage(job: Import, photo: StagedPhoto, archive: Archive, name: str) -> None:
    try:
        with photo_work():
            # Just enough of a member that is too large for it to be refused as such.
            chunks = islice(archive.chunks(name), MAX_BYTES // limits.MEGABYTE + 1)
            prepared = prepare(io.BytesIO(b"".join(chunks)))
        if _is_there_already(job, photo, prepared):
            return _drop(job, photo)
        staged = StagedPhoto.objects.filter(job=job).aggregate(used=Sum("stored_bytes", default=0))
        check_quota(job.owner_id, staged["used"] + prepared.stored_bytes)
        write_files(photo, prepared)
    except PhotoRefusedError as error:
        if error.reason in (Reason.NOT_STORED, Reason.DISK_FULL) and error.__cause__:
            raise error.__cause__ from None  # The photo is sound, and the step can be taken again.
        refused = Notice(Cause.PHOTO_REFUSED, photo.line, "", photo.member, str(error))
        return _drop(job, photo, refused)
    try:
        with job.taking_turn():
            photo.save()
            if job.staged.filter(uuid=photo.puzzle_uuid, action=Action.UPDATE).exists():
                Change.adding("photos", photo).save()
            job.progress, job.photos = job.progress + 1, job.photos + 1
    except BaseException:
        photo.delete_files()
        raise


def _drop(job: Import, photo: StagedPhoto, *notices: Notice) -> None:
    with job.taking_turn():
        photo.delete()
        job.report(notices)
        job.progress += 1


def _is_there_already(job: Import, photo: StagedPhoto, prepared: Prepared) -> bool:
    stored = Photo.objects.filter(puzzle__owner=job.owner_id, puzzle__uuid=photo.puzzle_uuid)
    staged = StagedPhoto.objects.filter(job=job, puzzle_uuid=photo.puzzle_uuid)
    return any(photos.filter(digest=prepared.digest).exists() for photos in (stored, staged))
