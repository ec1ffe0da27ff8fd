"""An import, the rows that wait in it until it is confirmed, and what is kept to undo it."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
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
from catalogue.transfer.fields import FIELDS, GRID_TARGETS, PARTS, Target
from catalogue.transfer.problems import Notice, Reason
from catalogue.transfer.read.source import Layout
from config.kit.errors import RefusedError

# What a staged puzzle and a stored one have in common.
PUZZLE_COLUMNS = [field.attname for field in PuzzleFields._meta.fields]
# The columns that take a cell's value as it is. The facts have rules of their own.
DETAILS: dict[str, str] = {
    target: field.attribute
    for target, field in FIELDS.items()
    if field.attribute and field.label and target not in {*map(Target, GIVEN), Target.CREATED_AT}
}
# By field of a `Change`, the columns that it covers.
GRID, SETTINGS, SHARING = "grid", "collection", "sharing"
CHANGEABLE = {name: [name] for target, name in DETAILS.items() if target not in GRID_TARGETS} | {
    GRID: [*GIVEN.values(), "irregular", "grid_source"]
}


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
    # The exceptions, by `Change.key`. They outlast a preview that is worked out again.
    picks = models.JSONField(default=dict, editable=False)
    # How the collection stood when the preview was worked out.
    collection_stamp = models.TextField(blank=True, editable=False)
    progress = models.PositiveIntegerField(default=0, editable=False)
    goal = models.PositiveIntegerField(default=0, editable=False)

    added = models.PositiveIntegerField(_("puzzles added"), default=0)
    updated = models.PositiveIntegerField(_("puzzles updated"), default=0)
    unchanged = models.PositiveIntegerField(_("puzzles already there"), default=0)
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
        """Every change happens in here: whole, and once, however often a step is repeated."""
        with transaction.atomic():
            if not Import.objects.filter(pk=self.pk, turn=self.turn).update(turn=self.turn + 1):
                raise OvertakenError
            self.turn, self.touched_at = self.turn + 1, timezone.now()
            yield
            self.save()

    def abandon(self) -> None:
        """Deletes the import and its files, unless it has been confirmed in the meantime."""
        with transaction.atomic():
            for job in Import.objects.unconfirmed().filter(pk=self.pk).select_for_update():
                job.delete()

    def begin(self, phase: Phase, goal: int = 0) -> None:
        self.phase, self.progress, self.goal = phase, 0, goal

    def open_file(self) -> IO[bytes]:
        try:
            return cast("IO[bytes]", self.file.storage.open(str(self.file.name)))
        except FileNotFoundError:
            raise RefusedError(Reason.UPLOAD_GONE) from None

    def takes(self, change: "Change") -> bool:
        return not change.is_conflict or bool(self.picks.get(change.key, self.prefers_file))

    def clear_staging(self) -> None:
        _delete_on_commit(self.photo_files())
        for model in (*(kind.staged for kind in PART_KINDS.values()), StagedPuzzle):
            model.objects.filter(job=self).delete()

    def photo_files(self) -> list[str]:
        photos = StagedPhoto.objects.filter(job=self).values_list("image", "thumbnail")
        return [name for names in photos for name in names]

    def report(self, notices: Iterable[Notice]) -> None:
        """All are counted. Only so many are kept."""
        remarks = [Remark(job=self, **notice._asdict()) for notice in notices]
        Remark.objects.bulk_create(remarks[: max(limits.ROWS - self.warnings, 0)])
        self.warnings += len(remarks)


@receiver(pre_delete, sender=Import)
def _delete_files(instance: Import, **_signal: Any) -> None:
    """Here, and not on each staged photo: Django would then load them all to delete them."""
    photos = [] if instance.is_confirmed else instance.photo_files()
    _delete_on_commit([instance.file.name or "", *photos])


def _delete_on_commit(names: list[str]) -> None:
    def delete() -> None:
        for name in filter(None, names):
            default_storage.delete(name)

    transaction.on_commit(delete, robust=True)


class Remark(models.Model):
    """A stored `Notice`. It is worded when it is shown, in the reader's language."""

    job = models.ForeignKey(Import, models.CASCADE, related_name="remarks")
    cause = models.CharField(max_length=30)
    line = models.PositiveIntegerField(null=True)
    column = models.TextField(blank=True)
    text = models.TextField(blank=True)
    detail = models.TextField(blank=True)

    class Meta:
        verbose_name = _("warning")
        verbose_name_plural = _("warnings")
        ordering = [models.F("line").asc(nulls_first=True), "pk"]

    def __str__(self) -> str:
        return f"{self.place} {self.sentence}".lstrip()

    @property
    def place(self) -> str:
        return wording.place(self.line, self.column)

    @property
    def sentence(self) -> str:
        return wording.notice(self.cause, self.text, self.detail)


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
        """Conflicts, then updates, then additions."""
        conflicts = Change.objects.filter(
            job=models.OuterRef("job"), puzzle_uuid=models.OuterRef("uuid"), is_conflict=True
        )
        ranks = [
            models.When(conflict__isnull=False, then=0),
            models.When(action=Action.UPDATE, then=1),
            models.When(action=Action.ADD, then=2),
        ]
        marked = self.alias(conflict=models.Subquery(conflicts.values("pk")[:1]))
        return marked.order_by(models.Case(*ranks, default=3), "line", "pk")


class StagedPuzzle(PuzzleFields):
    """A puzzle as it will stand after the import."""

    job = models.ForeignKey(Import, models.CASCADE, related_name="staged", db_index=False)
    line = models.PositiveIntegerField()
    action = models.CharField(max_length=6, choices=Action, default=Action.ADD)
    # For an update, the labels of what changes.
    changes = models.TextField(blank=True)
    baseline = models.TextField(blank=True)

    objects = StagedPuzzleQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["job", "uuid"], name="staged_once")]
        verbose_name = _("puzzle to import")
        verbose_name_plural = _("puzzles to import")

    def __str__(self) -> str:
        return self.title or gettext("Untitled puzzle")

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
    # A key of `CHANGEABLE` or of `PART_KINDS`, `SETTINGS` or `SHARING`.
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
        return f"{self.puzzle_uuid} {self.field}"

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
        vars(puzzle).update(self.typed(Puzzle, values))
        puzzle.derive()
        # Deriving takes any other grid for a typed one.
        puzzle.grid_source = values.get("grid_source", puzzle.grid_source)


class Baseline(models.Model):
    """How another program's export last had a puzzle, to tell what its next one changes."""

    puzzle = models.OneToOneField(Puzzle, models.CASCADE, primary_key=True, related_name="baseline")
    marks = models.TextField()
    # Those from before the last import that changed the puzzle, for undoing it.
    earlier = models.TextField(blank=True)

    class Meta:
        verbose_name = _("last imported row")
        verbose_name_plural = _("last imported rows")

    def __str__(self) -> str:
        return str(self.puzzle)
