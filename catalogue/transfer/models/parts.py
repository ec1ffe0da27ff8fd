"""The solves, loans, sittings and photos that wait in an import until it is confirmed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from catalogue.models import (
    Loan,
    LoanFields,
    Photo,
    PhotoFields,
    Sitting,
    SittingFields,
    Solve,
    SolveFields,
)
from catalogue.transfer.fields import CONFIRMED, PARTS


class StagedPart(models.Model):
    job = models.ForeignKey("transfer.Import", models.CASCADE, related_name="+")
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
    """Describes solves, loans, sittings or photos, so that one piece of code handles all four."""

    model: type[Solve | Loan | Sitting | Photo]
    staged: type[StagedSolve | StagedLoan | StagedSitting | StagedPhoto]
    fields: tuple[str, ...]
    # Two rows of a puzzle are the same if these fields are equal.
    identity: tuple[str, ...]
    # The field that is blank while a loan or a sitting is open. A puzzle has one such at most.
    end: str = ""
    # The values of a stored row whose owner has confirmed its unlikely length.
    when_confirmed: Mapping[str, object] | None = None

    def by_puzzle(
        self, puzzle_ids: Iterable[int], *, marks_confirmed: bool = False
    ) -> dict[int, list[dict[str, Any]]]:
        """Plain values in one query, which is several times faster than prefetching objects.

        With `marks_confirmed`, the rows that are confirmed, and no others, have the key for it.
        """
        parts: dict[int, list[dict[str, Any]]] = {key: [] for key in puzzle_ids}
        rows = self.model.objects.filter(puzzle__in=parts).values("puzzle", *self.fields)
        if self.when_confirmed and marks_confirmed:
            rows = rows.annotate(**{CONFIRMED: models.Q(**self.when_confirmed)})
        for row in rows:
            if row.pop(CONFIRMED, False):
                row[CONFIRMED] = True
            parts[row.pop("puzzle")].append(row)
        return parts


PART_KINDS = {
    "solves": PartKind(
        Solve,
        StagedSolve,
        fields=tuple(PARTS["solves"]),
        identity=("finished", "seconds"),
        when_confirmed={"checked_seconds": models.F("seconds")},
    ),
    "loans": PartKind(
        Loan,
        StagedLoan,
        fields=tuple(PARTS["loans"]),
        identity=("borrower", "lent"),
        end="returned",
    ),
    "sittings": PartKind(
        Sitting,
        StagedSitting,
        fields=tuple(PARTS["sittings"]),
        identity=("started",),
        end="ended",
        when_confirmed={"is_checked": True},
    ),
    "photos": PartKind(Photo, StagedPhoto, fields=("image", "digest"), identity=("digest",)),
}
