from typing import Any, Self

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from catalogue.models.details import NOT_OWNED, check_days
from catalogue.models.puzzle import Puzzle
from catalogue.models.queries import sorted_once


class LoanFields(models.Model):
    borrower = models.CharField(_("borrower"), max_length=100)
    lent = models.DateField(_("lent on"), default=timezone.localdate)
    due = models.DateField(_("due back"), null=True, blank=True)
    returned = models.DateField(_("returned on"), null=True, blank=True)

    class Meta:
        abstract = True

    def clean(self) -> None:
        check_days(self, past=["lent", "returned"], other=["due"])
        errors = {}
        for name, day in ("due", self.due), ("returned", self.returned):
            if day and self.lent and day < self.lent:
                errors[name] = _("This is before the day it was lent.")
        if errors:
            raise ValidationError(errors)


class LoanQuerySet(models.QuerySet["Loan"]):
    def of(self, owner_id: int) -> Self:
        """This starts from the loans, which are few. A join might go through every puzzle."""
        theirs = Puzzle.objects.filter(pk=OuterRef("puzzle"), owner=owner_id)
        return self.filter(Exists(theirs))

    def open(self) -> Self:
        return self.filter(returned=None)

    def out(self) -> Self:
        """The open loans that are expected back. That of a puzzle which is gone is not."""
        return self.open().exclude(puzzle__status__in=NOT_OWNED)

    def overdue(self) -> Self:
        return self.out().filter(due__lt=timezone.localdate())

    def borrowers(self) -> list[str]:
        return sorted_once(self.order_by().values_list("borrower", flat=True).distinct())


class Loan(LoanFields):
    puzzle = models.ForeignKey(
        Puzzle, models.CASCADE, related_name="loans", verbose_name=_("puzzle")
    )

    objects = LoanQuerySet.as_manager()

    class Meta:
        verbose_name = _("loan")
        verbose_name_plural = _("loans")
        ordering = ["lent", "pk"]
        constraints = [
            models.UniqueConstraint(
                name="loan_one_open_per_puzzle",
                fields=["puzzle"],
                condition=Q(returned=None),
                violation_error_message=_("This puzzle is already lent out."),
            ),
            models.CheckConstraint(
                name="loan_ends_after_it_starts",
                condition=(Q(due=None) | Q(due__gte=F("lent")))
                & (Q(returned=None) | Q(returned__gte=F("lent"))),
            ),
        ]

    def __str__(self) -> str:
        return self.borrower

    def save(self, **kwargs: Any) -> None:
        Puzzle.objects.filter(pk=self.puzzle_id).mark_changed()
        super().save(**kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        Puzzle.objects.filter(pk=self.puzzle_id).mark_changed()
        return super().delete(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        # The puzzle is missing when the admin's field for it has an error.
        puzzle = getattr(self, "puzzle", None)
        if self.pk is None and self.returned is None and puzzle and not puzzle.is_owned:
            raise ValidationError(_("A puzzle that is wished for or gone cannot be lent."))

    @property
    def is_out(self) -> bool:
        return self.returned is None and self.puzzle.is_owned

    @property
    def is_overdue(self) -> bool:
        return self.is_out and self.due is not None and self.due < timezone.localdate()

    def take_back(self) -> None:
        self.returned = self.returned or timezone.localdate()
        # A stored loan may start in the future, and cannot end before it starts.
        self.lent = min(self.lent, self.returned)
        self.save(update_fields=["lent", "returned"])
