"""What is kept of exports and confirmed imports, for undoing and for the next import."""

from typing import Any

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from catalogue.models import (
    Puzzle,
)
from catalogue.transfer.inserting import insert_from


class KnownIdQuerySet(models.QuerySet["KnownId"]):
    def remember(self, puzzles: models.QuerySet[Any], owner: str | models.Value) -> None:
        """Stores these puzzles' ids. `owner` is the column or the value that gives their owner."""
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
    job = models.ForeignKey("transfer.Import", models.CASCADE, related_name="additions")

    class Meta:
        verbose_name = _("imported puzzle")
        verbose_name_plural = _("imported puzzles")

    def __str__(self) -> str:
        return str(self.puzzle)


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
