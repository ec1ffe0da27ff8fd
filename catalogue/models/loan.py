from datetime import date
from typing import Self

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from catalogue.models.details import check_days
from catalogue.models.puzzle import Puzzle


class LoanFields(models.Model):
    borrower = models.CharField(_("borrower"), max_length=100)
    lent = models.DateField(_("lent on"), default=timezone.localdate)
    due = models.DateField(_("due back"), null=True, blank=True)
    returned = models.DateField(_("returned on"), null=True, blank=True)

    class Meta:
        abstract = True

    def clean(self) -> None:
        check_days(self, past=["returned"], other=["lent", "due"])
        ends = {"due": self.due, "returned": self.returned}
        early = [name for name, day in ends.items() if day and self.lent and day < self.lent]
        if early:
            raise ValidationError(dict.fromkeys(early, _("This is before the day it was lent.")))


class LoanQuerySet(models.QuerySet["Loan"]):
    def of(self, owner_id: int) -> Self:
        """Starts from the loans, which are few, where a join might go through every puzzle."""
        theirs = Puzzle.objects.filter(pk=OuterRef("puzzle"), owner=owner_id)
        return self.filter(Exists(theirs))

    def open(self) -> Self:
        return self.filter(returned=None)

    def overdue(self, today: date | None = None) -> Self:
        return self.open().filter(due__lt=today or timezone.localdate())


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

    @property
    def is_overdue(self) -> bool:
        return self.returned is None and self.due is not None and self.due < timezone.localdate()

    def take_back(self) -> None:
        self.returned = self.returned or timezone.localdate()
        # A loan that was entered ahead of its day cannot end before it starts.
        self.lent = min(self.lent, self.returned)
        self.save(update_fields=["lent", "returned"])
