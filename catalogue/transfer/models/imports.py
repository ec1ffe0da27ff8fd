"""An import, and what is kept of it once it is over."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, Any, cast

from django.conf import settings
from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from catalogue.models import Puzzle
from catalogue.transfer import limits, wording
from catalogue.transfer.problems import Notice, Refusal, RefusedError
from catalogue.transfer.reading.layout import Layout


class Phase(models.TextChoices):
    READING = "reading", pgettext_lazy("import", "Reading the file")
    MAPPING = "mapping", pgettext_lazy("import", "Columns to check")
    PLANNING = "planning", pgettext_lazy("import", "Going through the puzzles")
    PHOTOS = "photos", pgettext_lazy("import", "Preparing the photos")
    PREVIEW = "preview", pgettext_lazy("import", "To confirm")
    DONE = "done", pgettext_lazy("import", "Imported")
    UNDOING = "undoing", pgettext_lazy("import", "Removing the puzzles")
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
        except OSError:
            raise RefusedError(Refusal.UPLOAD_GONE) from None

    def report(self, notices: Iterable[Notice]) -> None:
        """All are counted. Only so many are kept."""
        remarks = [Remark(job=self, **notice._asdict()) for notice in notices]
        Remark.objects.bulk_create(remarks[: max(limits.ROWS - self.warnings, 0)])
        self.warnings += len(remarks)


@receiver(post_delete, sender=Import)
def _delete_upload(instance: Import, **_signal: Any) -> None:
    if name := instance.file.name:
        transaction.on_commit(partial(instance.file.storage.delete, name), robust=True)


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

    def __str__(self) -> str:
        return str(self.puzzle)
