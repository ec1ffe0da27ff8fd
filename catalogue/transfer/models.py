"""An import, the rows that wait in it until it is confirmed, and what is kept to undo it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from typing import IO, Any, Self, cast

from django.conf import settings
from django.core.files.storage import default_storage
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models, transaction
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from catalogue.models import (
    GIVEN,
    CheckedPuzzleFields,
    Loan,
    LoanFields,
    Photo,
    PhotoFields,
    Puzzle,
    PuzzleFields,
    Sitting,
    SittingFields,
    Solve,
    SolveFields,
)
from catalogue.transfer import limits, wording
from catalogue.transfer.fields import CHECK_TARGETS, FIELDS, GRID_TARGETS, PARTS, Target
from catalogue.transfer.inserting import insert_from
from catalogue.transfer.problems import LEFT_OUT_CAUSES, Cause, Notice, Reason
from catalogue.transfer.read.source import Layout
from config.kit.errors import RefusedError

# What a staged puzzle and a stored one have in common.
PUZZLE_COLUMNS = [field.attname for field in CheckedPuzzleFields._meta.fields]
# The columns that take a cell's value as it is. The facts have rules of their own.
DETAILS: dict[str, str] = {
    target: field.attribute
    for target, field in FIELDS.items()
    if field.attribute and field.label and target not in {*map(Target, GIVEN), Target.CREATED_AT}
}
GRID = "grid"
SETTINGS = "collection"
SHARING = "sharing"
# By field of a `Change`, the columns that it covers.
CHANGEABLE = {
    name: [name]
    for target, name in DETAILS.items()
    if target not in GRID_TARGETS and target not in CHECK_TARGETS
}
CHANGEABLE["missing_pieces"] = [DETAILS[target] for target in CHECK_TARGETS]
CHANGEABLE[GRID] = [*GIVEN.values(), "irregular", "grid_source"]
# The fields of a `Change` that corrects a stored solve or loan, with their key in `PART_KINDS`.
CORRECTIONS = {"solve": "solves", "loan": "loans"}


class Phase(models.TextChoices):
    READING = "reading", pgettext_lazy("import", "Reading the file")
    MAPPING = "mapping", pgettext_lazy("import", "Columns to check")
    PLANNING = "planning", pgettext_lazy("import", "Going through the puzzles")
    PHOTOS = "photos", pgettext_lazy("import", "Preparing the photos")
    PREVIEW = "preview", pgettext_lazy("import", "To confirm")
    DONE = "done", pgettext_lazy("import", "Imported")
    UNDOING = "undoing", pgettext_lazy("import", "Taking the import back")
    UNDONE = "undone", pgettext_lazy("import", "Undone")


class OvertakenError(Exception):
    """Another request moved the import on first, so this one's work is dropped."""


class ImportQuerySet(models.QuerySet["Import"]):
    def unconfirmed(self) -> "ImportQuerySet":
        return self.exclude(phase__in=Import.CONFIRMED)


class Import(models.Model):
    WORKING = (Phase.READING, Phase.PLANNING, Phase.PHOTOS, Phase.UNDOING)
    CONFIRMED = (Phase.DONE, Phase.UNDOING, Phase.UNDONE)

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="imports", verbose_name=_("owner")
    )
    name = models.CharField(_("file name"), max_length=200)
    file = models.FileField(blank=True, editable=False)
    phase = models.CharField(_("stage"), max_length=8, choices=Phase, default=Phase.READING)
    turn = models.PositiveIntegerField(default=0, editable=False)
    started_at = models.DateTimeField(
        pgettext_lazy("import", "started"), default=timezone.now, editable=False
    )
    touched_at = models.DateTimeField(default=timezone.now, editable=False)

    saved_layout = models.JSONField(default=dict, editable=False)
    day_first = models.BooleanField(null=True, editable=False)
    # Whether the file wins where it and the site have both changed a field.
    prefers_file = models.BooleanField(default=False, editable=False)
    # What the user picked in the preview, which outlasts a preview that is worked out again:
    # the file's side by `Change.key`, and whether to import a row by `StagedPuzzle.key`.
    picks = models.JSONField(default=dict, editable=False)
    # How the collection stood when the preview was worked out.
    collection_stamp = models.TextField(blank=True, editable=False)
    progress = models.PositiveIntegerField(default=0, editable=False)
    goal = models.PositiveIntegerField(default=0, editable=False)

    added = models.PositiveIntegerField(_("puzzles added"), default=0)
    updated = models.PositiveIntegerField(_("puzzles updated"), default=0)
    unchanged = models.PositiveIntegerField(_("puzzles already there"), default=0)
    # With those three, these add up to `rows`.
    merged = models.PositiveIntegerField(_("rows merged into another"), default=0, db_default=0)
    skipped = models.PositiveIntegerField(_("rows skipped"), default=0, db_default=0)
    left_out = models.PositiveIntegerField(_("rows left out"), default=0, db_default=0)
    rows = models.PositiveIntegerField(_("rows in the file"), default=0, db_default=0)
    derived = models.PositiveIntegerField(_("grids worked out"), default=0)
    photos = models.PositiveIntegerField(_("photos"), default=0)
    warnings = models.PositiveIntegerField(_("warnings"), default=0)
    restored = models.PositiveIntegerField(_("puzzles put back as they were"), default=0)

    objects = ImportQuerySet.as_manager()

    class Meta:
        verbose_name = pgettext_lazy("noun", "import")
        verbose_name_plural = _("imports")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("transfer:job", args=[self.pk])

    @property
    def layout(self) -> Layout:
        return Layout.from_json(self.saved_layout)

    @layout.setter
    def layout(self, layout: Layout) -> None:
        self.saved_layout = layout.to_json()

    @property
    def is_working(self) -> bool:
        return self.phase in self.WORKING

    @property
    def is_confirmed(self) -> bool:
        return self.phase in self.CONFIRMED

    @property
    def percent_done(self) -> int:
        return 100 * (self.progress + self.restored) // max(self.goal, 1)

    @contextmanager
    def taking_turn(self) -> Iterator[None]:
        """A transaction for every change. Of two requests that take one step, the second fails."""
        with transaction.atomic():
            if not Import.objects.filter(pk=self.pk, turn=self.turn).update(turn=self.turn + 1):
                raise OvertakenError
            self.turn += 1
            self.touched_at = timezone.now()
            yield
            self.save()

    def abandon(self) -> None:
        """Deletes the import and its files, unless it has been confirmed in the meantime."""
        with transaction.atomic():
            for job in Import.objects.unconfirmed().filter(pk=self.pk).select_for_update():
                job.delete()

    def begin(self, phase: Phase, goal: int = 0) -> None:
        self.phase = phase
        self.progress = 0
        self.goal = goal

    def open_file(self) -> IO[bytes]:
        try:
            return cast("IO[bytes]", self.file.storage.open(str(self.file.name)))
        except FileNotFoundError:
            raise RefusedError(Reason.UPLOAD_GONE) from None

    def takes(self, change: "Change") -> bool:
        return not change.is_conflict or bool(self.picks.get(change.key, self.prefers_file))

    def includes(self, puzzle: "StagedPuzzle") -> bool:
        """A row is imported unless the user left it out, or it is in doubt and was not ticked."""
        by_default = not puzzle.doubt or self.picks.get(puzzle.doubt, False)
        return bool(self.picks.get(puzzle.key, by_default))

    def clear_staging(self) -> None:
        _delete_on_commit(_photo_files(StagedPhoto.objects.filter(job=self)))
        for kind in PART_KINDS.values():
            kind.staged.objects.filter(job=self).delete()
        self.staged.all().delete()

    def drop_left_out(self) -> None:
        """Deletes the staged puzzles that are not to be imported, with all that is theirs."""
        left_out = self.staged.filter(is_left_out=True)
        theirs = models.Q(job=self, puzzle_uuid__in=left_out.values("uuid"))
        _delete_on_commit(_photo_files(StagedPhoto.objects.filter(theirs)))
        for kind in PART_KINDS.values():
            kind.staged.objects.filter(theirs).delete()
        Change.objects.filter(theirs).delete()
        left_out.delete()

    def count_rows(self) -> None:
        """Sets the figures of the preview from what is staged. Does not save."""
        staged = self.staged.filter(is_left_out=False)
        actions = Counter(dict(staged.values_list("action").annotate(models.Count("pk"))))
        self.added = actions[Action.ADD]
        self.updated = actions[Action.UPDATE]
        self.unchanged = actions[Action.KEEP]
        notes = self.row_notes.order_by().values_list("cause")
        causes = Counter(dict(notes.annotate(models.Count("pk"))))
        self.merged = causes[Cause.MERGED]
        self.left_out = sum(causes[cause] for cause in LEFT_OUT_CAUSES)
        self.skipped = causes.total() - self.merged - self.left_out
        self.derived = staged.exclude(action=Action.KEEP).with_derived_grid().count()
        left_out = self.staged.filter(is_left_out=True).values("uuid")
        self.photos = StagedPhoto.objects.filter(job=self).exclude(puzzle_uuid__in=left_out).count()

    def report(self, notices: Iterable[Notice]) -> None:
        """All are counted. Only so many are kept."""
        remarks = [Remark(job=self, **notice._asdict()) for notice in notices]
        Remark.objects.bulk_create(remarks[: max(limits.ROWS - self.warnings, 0)])
        self.warnings += len(remarks)


@receiver(pre_delete, sender=Import)
def _delete_files(instance: Import, **_signal: Any) -> None:
    """Here, and not on each staged photo: Django would then load them all to delete them."""
    names = [instance.file.name or ""]
    if not instance.is_confirmed:
        names += _photo_files(StagedPhoto.objects.filter(job=instance))
    _delete_on_commit(names)


def _photo_files(photos: models.QuerySet["StagedPhoto"]) -> list[str]:
    return list(chain.from_iterable(photos.values_list("image", "thumbnail")))


def _delete_on_commit(names: list[str]) -> None:
    def delete() -> None:
        for name in filter(None, names):
            default_storage.delete(name)

    transaction.on_commit(delete, robust=True)


class StoredNotice(models.Model):
    """A `Notice`. It is worded when it is shown, in the reader's language."""

    cause = models.CharField(max_length=30)
    line = models.PositiveIntegerField(null=True)
    column = models.TextField(blank=True)
    text = models.TextField(blank=True)
    detail = models.TextField(blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.place} {self.sentence}".lstrip()

    @property
    def place(self) -> str:
        return wording.place(self.line, self.column)

    @property
    def sentence(self) -> str:
        return wording.notice(self.cause, self.text, self.detail)


class Remark(StoredNotice):
    job = models.ForeignKey(Import, models.CASCADE, related_name="remarks")

    class Meta:
        verbose_name = _("warning")
        verbose_name_plural = _("warnings")
        ordering = [models.F("line").asc(nulls_first=True), "pk"]


class RowNote(StoredNotice):
    """What became of a row that is merged, skipped or left out. Each such row has exactly one."""

    job = models.ForeignKey(Import, models.CASCADE, related_name="row_notes")
    # Of the staged puzzle, for a row that was left out with all its solves.
    puzzle_uuid = models.UUIDField(null=True)

    class Meta:
        verbose_name = _("note about a row")
        verbose_name_plural = _("notes about rows")
        ordering = ["line", "pk"]

    @property
    def is_of_a_solve(self) -> bool:
        """Whether this row adds to another row's puzzle, or would if it were not left out."""
        return self.cause in (Cause.MERGED, Cause.LEFT_OUT) and self.puzzle_uuid is None

    @property
    def is_left_out(self) -> bool:
        return self.cause in LEFT_OUT_CAUSES

    @staticmethod
    def key_of(line: int | None) -> str:
        """The key in `Import.picks` of such a row."""
        return f"line {line}"


class KnownIdQuerySet(models.QuerySet["KnownId"]):
    def remember(self, puzzles: models.QuerySet[Any], owner: str | models.Value) -> None:
        """`owner` says what to select for each puzzle's owner."""
        insert_from(puzzles, KnownId, {"owner_id": owner, "uuid": "uuid"}, unique="owner_id, uuid")


class KnownId(models.Model):
    """The id of a puzzle that a collection has exported or imported. It outlives the puzzle.

    A row with such an id and no puzzle was deleted on the site, and is not new.
    """

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="known_ids", db_index=False
    )
    uuid = models.UUIDField()

    objects = KnownIdQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "uuid"], name="id_known_once")]
        verbose_name = _("id of an exported puzzle")
        verbose_name_plural = _("ids of exported puzzles")

    def __str__(self) -> str:
        return str(self.uuid)


class Addition(models.Model):
    """A puzzle that an import added, and that undoing it removes."""

    puzzle = models.OneToOneField(Puzzle, models.CASCADE, primary_key=True, related_name="addition")
    job = models.ForeignKey(Import, models.CASCADE, related_name="additions")

    class Meta:
        verbose_name = _("imported puzzle")
        verbose_name_plural = _("imported puzzles")

    def __str__(self) -> str:
        return str(self.puzzle)


class Batch(models.Model):
    """Some entries of the file, so that it is read once and not at every step."""

    job = models.ForeignKey(Import, models.CASCADE, related_name="batches")
    number = models.PositiveIntegerField()
    # JSON, but as text: PostgreSQL's own type refuses some characters that files hold.
    entries = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["job", "number"], name="batch_once")]
        verbose_name = _("batch of rows")
        verbose_name_plural = _("batches of rows")

    def __str__(self) -> str:
        return f"{self.job} ({self.number})"


class Action(models.TextChoices):
    ADD = "add", pgettext_lazy("import", "New")
    UPDATE = "update", pgettext_lazy("import", "Updated")
    KEEP = "keep", pgettext_lazy("import", "Already there")


class StagedPuzzleQuerySet(models.QuerySet["StagedPuzzle"]):
    def in_order_of_interest(self) -> Self:
        """Rows in doubt, then conflicts, then updates, then additions."""
        conflicts = Change.objects.filter(
            job=models.OuterRef("job"), puzzle_uuid=models.OuterRef("uuid"), is_conflict=True
        )
        ranks = [
            models.When(doubt__gt="", then=-1),
            models.When(conflict__isnull=False, then=0),
            models.When(action=Action.UPDATE, then=1),
            models.When(action=Action.ADD, then=2),
        ]
        marked = self.alias(conflict=models.Subquery(conflicts.values("pk")[:1]))
        return marked.order_by(models.Case(*ranks, default=3), "line", "pk")

    def with_derived_grid(self) -> Self:
        """As `StagedPuzzle.has_derived_grid`."""
        with_grid = self.filter(known_rows__isnull=False, known_columns__isnull=False)
        return with_grid.filter(models.Q(given_rows=None) | models.Q(given_columns=None))


class StagedPuzzle(CheckedPuzzleFields):
    """A puzzle as it will stand after the import."""

    job = models.ForeignKey(Import, models.CASCADE, related_name="staged", db_index=False)
    line = models.PositiveIntegerField()
    action = models.CharField(max_length=6, choices=Action, default=Action.ADD)
    # For an update that has no `Change` rows, the labels of what changes.
    changes = models.TextField(blank=True)
    # What `Baseline.marks` becomes. Blank leaves it as it is.
    baseline = models.TextField(blank=True)
    # The file states the id, as an export does.
    has_own_id = models.BooleanField(default=False, db_default=False)
    # The `Cause` for which the row is left out unless the user ticks it.
    doubt = models.CharField(max_length=30, blank=True, default="", db_default="")
    is_left_out = models.BooleanField(default=False, db_default=False)

    objects = StagedPuzzleQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["job", "uuid"], name="staged_once")]
        verbose_name = _("puzzle to import")
        verbose_name_plural = _("puzzles to import")

    def __str__(self) -> str:
        return self.title or gettext("Untitled puzzle")

    @property
    def key(self) -> str:
        return f"{self.uuid} row"

    def left_out_note(self) -> RowNote:
        cause = self.doubt or Cause.LEFT_OUT
        text = self.title or "—"
        return RowNote(
            job_id=self.job_id, cause=cause, line=self.line, text=text, puzzle_uuid=self.uuid
        )

    @property
    def has_derived_grid(self) -> bool:
        return bool(self.grid) and not (self.given_rows and self.given_columns)


class StagedPart(models.Model):
    job = models.ForeignKey(Import, models.CASCADE, related_name="+")
    puzzle_uuid = models.UUIDField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self.puzzle_uuid)


class StagedSolve(StagedPart, SolveFields):
    class Meta:
        verbose_name = _("solve to import")
        verbose_name_plural = _("solves to import")


class StagedLoan(StagedPart, LoanFields):
    class Meta:
        verbose_name = _("loan to import")
        verbose_name_plural = _("loans to import")


class StagedSitting(StagedPart, SittingFields):
    class Meta:
        verbose_name = _("sitting to import")
        verbose_name_plural = _("sittings to import")


class StagedPhoto(StagedPart, PhotoFields):
    """It owns its files until they are published. It has none until its turn comes."""

    line = models.PositiveIntegerField()
    member = models.TextField()

    class Meta:
        verbose_name = _("photo to import")
        verbose_name_plural = _("photos to import")


@dataclass(frozen=True)
class PartKind:
    model: type[Solve | Loan | Sitting | Photo]
    staged: type[StagedSolve | StagedLoan | StagedSitting | StagedPhoto]
    fields: tuple[str, ...]
    # What makes two of them the same one.
    identity: tuple[str, ...]
    # Of a puzzle's rows, only one may leave this blank.
    end: str = ""

    def by_puzzle(self, puzzle_ids: Iterable[int]) -> dict[int, list[dict[str, Any]]]:
        """Plain values in one query, which is several times faster than prefetching objects."""
        parts: dict[int, list[dict[str, Any]]] = {key: [] for key in puzzle_ids}
        for row in self.model.objects.filter(puzzle__in=parts).values("puzzle", *self.fields):
            parts[row.pop("puzzle")].append(row)
        return parts


PART_KINDS = {
    "solves": PartKind(Solve, StagedSolve, (*PARTS["solves"],), ("finished", "seconds")),
    "loans": PartKind(Loan, StagedLoan, (*PARTS["loans"],), ("borrower", "lent"), "returned"),
    "sittings": PartKind(Sitting, StagedSitting, (*PARTS["sittings"],), ("started",), "ended"),
    "photos": PartKind(Photo, StagedPhoto, ("image", "digest"), ("digest",)),
}


class Change(models.Model):
    """One thing that an import does to what was there: shown before, and kept to be undone."""

    job = models.ForeignKey(Import, models.CASCADE, related_name="changes", db_index=False)
    # None for the collection's settings.
    puzzle_uuid = models.UUIDField(null=True)
    # A key of `CHANGEABLE`, `PART_KINDS` or `CORRECTIONS`, or else `SETTINGS` or `SHARING`.
    field = models.CharField(max_length=20)
    # Both by column.
    old = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    new = models.JSONField(encoder=DjangoJSONEncoder)
    is_conflict = models.BooleanField(default=False)
    is_taken = models.BooleanField(default=True)

    class Meta:
        verbose_name = _("change made by an import")
        verbose_name_plural = _("changes made by an import")
        indexes = [models.Index(fields=["job", "puzzle_uuid"], name="change_by_puzzle")]

    def __str__(self) -> str:
        return wording.change_label(self.field)

    @property
    def key(self) -> str:
        """The same for this change in every preview of its import."""
        if self.field == "solve":
            return f"{self.puzzle_uuid} solve {self.old['finished']} {self.old['seconds']}"
        return f"{self.puzzle_uuid} {self.field}"

    @property
    def part_kind(self) -> PartKind | None:
        """None for a change to the puzzle itself, or to the collection."""
        return PART_KINDS.get(CORRECTIONS.get(self.field, self.field))

    @classmethod
    def adding(cls, key: str, part: StagedPart) -> Self:
        new = {name: getattr(part, name) for name in PART_KINDS[key].fields if name != "image"}
        return cls(job_id=part.job_id, puzzle_uuid=part.puzzle_uuid, field=key, new=new)

    @staticmethod
    def typed(model: type[models.Model], values: Mapping[str, object]) -> dict[str, Any]:
        """JSON holds days and amounts as text."""
        fields: Any = model._meta
        return {name: fields.get_field(name).to_python(value) for name, value in values.items()}

    def put(self, puzzle: PuzzleFields, values: Mapping[str, Any]) -> None:
        """Gives an unsaved puzzle the `old` or the `new` values."""
        for name, value in self.typed(Puzzle, values).items():
            setattr(puzzle, name, value)
        puzzle.derive()
        # Deriving takes any other grid for a typed one.
        puzzle.grid_source = values.get("grid_source", puzzle.grid_source)


class Baseline(models.Model):
    """How a file last had a puzzle, to tell what the next import of that file changes."""

    puzzle = models.OneToOneField(Puzzle, models.CASCADE, primary_key=True, related_name="baseline")
    # A `LastImport`, as text.
    marks = models.TextField()
    # Those from before the last import that changed the puzzle, for undoing it.
    earlier = models.TextField(blank=True)

    class Meta:
        verbose_name = _("last imported row")
        verbose_name_plural = _("last imported rows")

    def __str__(self) -> str:
        return str(self.puzzle)
