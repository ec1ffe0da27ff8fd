"""The puzzles that wait in an import until it is confirmed."""

from typing import Self

from django.db import models
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from catalogue.models import (
    CheckedPuzzleFields,
)
from catalogue.transfer.models.changes import Change
from catalogue.transfer.models.notices import RowNote
from catalogue.transfer.problems import Cause

# What a staged puzzle and a stored one have in common.
PUZZLE_COLUMNS = [field.attname for field in CheckedPuzzleFields._meta.fields]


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

    job = models.ForeignKey(
        "transfer.Import", models.CASCADE, related_name="staged", db_index=False
    )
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
