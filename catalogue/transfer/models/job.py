"""An import, which goes through its phases, and the batches that its file was read into."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import IO, Any, cast

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import models, transaction
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from catalogue.transfer import limits
from catalogue.transfer.models.changes import Change
from catalogue.transfer.models.notices import Remark
from catalogue.transfer.models.parts import PART_KINDS, StagedPhoto
from catalogue.transfer.models.puzzles import Action, StagedPuzzle
from catalogue.transfer.problems import LEFT_OUT_CAUSES, Cause, Notice, Reason
from catalogue.transfer.read.source import Layout
from config.kit.errors import RefusedError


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

    def takes(self, change: Change) -> bool:
        """Whether the change will be made: it is no conflict, or the file's side was picked."""
        return not change.is_conflict or bool(self.picks.get(change.key, self.prefers_file))

    def includes(self, puzzle: StagedPuzzle) -> bool:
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

    def drop_settled_warnings(self) -> None:
        """Deletes the warnings that the site's value stays, where the file's was then picked."""
        picked = [key for key, is_picked in self.picks.items() if is_picked]
        settled = self.remarks.filter(cause=Cause.DIFFERS, detail__in=picked)
        deleted, _by_model = settled.delete()
        self.warnings -= deleted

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
        """Adds warnings. All are counted, but no more than `limits.ROWS` are stored."""
        remarks = [Remark(job=self, **notice._asdict()) for notice in notices]
        Remark.objects.bulk_create(remarks[: max(limits.ROWS - self.warnings, 0)])
        self.warnings += len(remarks)


@receiver(pre_delete, sender=Import)
def _delete_files(instance: Import, **_signal: Any) -> None:
    """Deletes the upload and the staged photos' files.

    A receiver on `StagedPhoto` itself would make Django load every row before deleting it.
    """
    names = [instance.file.name or ""]
    if not instance.is_confirmed:
        names += _photo_files(StagedPhoto.objects.filter(job=instance))
    _delete_on_commit(names)


def _photo_files(photos: models.QuerySet[StagedPhoto]) -> list[str]:
    return list(chain.from_iterable(photos.values_list("image", "thumbnail")))


def _delete_on_commit(names: list[str]) -> None:
    def delete() -> None:
        for name in filter(None, names):
            default_storage.delete(name)

    transaction.on_commit(delete, robust=True)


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
