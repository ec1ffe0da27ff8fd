"""Where an import is put together, out of sight, until it is confirmed."""

from typing import Any, Self

from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils.translation import gettext, pgettext_lazy

from catalogue.models import LoanFields, PhotoFields, PuzzleFields, SolveFields
from catalogue.transfer.models.imports import Import


class Batch(models.Model):
    """Some entries of the file, so that it is read once and not at every step."""

    job = models.ForeignKey(Import, models.CASCADE, related_name="batches")
    number = models.PositiveIntegerField()
    # JSON, but as text: PostgreSQL's own type refuses some characters that files hold.
    entries = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["job", "number"], name="batch_once")]

    def __str__(self) -> str:
        return f"{self.job} ({self.number})"


class Action(models.TextChoices):
    ADD = "add", pgettext_lazy("import", "New")
    UPDATE = "update", pgettext_lazy("import", "Updated")
    KEEP = "keep", pgettext_lazy("import", "Already there")


class StagedPuzzleQuerySet(models.QuerySet["StagedPuzzle"]):
    def in_order_of_interest(self) -> Self:
        """Updates first, since undoing an import does not take those back."""
        ranks = [models.When(action=Action.UPDATE, then=0), models.When(action=Action.ADD, then=1)]
        return self.order_by(models.Case(*ranks, default=2), "line", "pk")


class StagedPuzzle(PuzzleFields):
    """A puzzle as it will stand after the import."""

    job = models.ForeignKey(Import, models.CASCADE, related_name="staged", db_index=False)
    line = models.PositiveIntegerField()
    action = models.CharField(max_length=6, choices=Action, default=Action.ADD)
    # For an update, the labels of what changes.
    changes = models.TextField(blank=True)

    objects = StagedPuzzleQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["job", "uuid"], name="staged_once")]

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
    pass


class StagedLoan(StagedPart, LoanFields):
    pass


class StagedPhoto(StagedPart, PhotoFields):
    """It owns its files until they are published. It has none until its turn comes."""

    line = models.PositiveIntegerField()
    member = models.TextField()


@receiver(post_delete, sender=StagedPhoto)
def _delete_files(instance: StagedPhoto, **_signal: Any) -> None:
    transaction.on_commit(instance.delete_files, robust=True)
