"""A puzzle, and each thing that its owner can do with it."""

from collections.abc import Iterable
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from catalogue.jigsaw.box import overruled_by
from catalogue.jigsaw.grid import Grid
from catalogue.models.checks import CheckedPuzzleFields, CheckMethod
from catalogue.models.details import TO_DO, Status
from catalogue.models.indexes import PUZZLE_CHECKS, PUZZLE_INDEXES
from catalogue.models.queries import PuzzleQuerySet
from catalogue.wording import Reason
from config.kit.errors import RefusedError

if TYPE_CHECKING:
    from catalogue.models import Loan, Photo, Sitting, Solve

MAX_SECONDS = 10_000 * 3600


class Puzzle(CheckedPuzzleFields):
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="puzzles",
        verbose_name=_("owner"),
        db_index=False,
    )

    # What the status was before the stopwatch or a solve changed it, so that deleting them can
    # put it back. Blank when the owner chose the present status.
    earlier_status = models.CharField(
        max_length=11, choices=Status, blank=True, default="", editable=False
    )

    objects = PuzzleQuerySet.as_manager()

    class Meta:
        verbose_name = _("puzzle")
        verbose_name_plural = _("puzzles")
        constraints = [
            models.UniqueConstraint(fields=["owner", "uuid"], name="puzzle_uuid_once_per_owner"),
            *PUZZLE_CHECKS,
        ]
        indexes = PUZZLE_INDEXES

    def __str__(self) -> str:
        return self.title or gettext("Untitled puzzle")

    def save(self, *, update_fields: Iterable[str] | None = None, **kwargs: Any) -> None:
        self.derive()
        self.updated_at = timezone.now()
        if update_fields:
            computed = (field.name for field in self._meta.fields if not field.editable)
            update_fields = {*update_fields, *computed}
        was_stored = not self._state.adding
        super().save(update_fields=update_fields, **kwargs)
        if was_stored:
            Puzzle.objects.filter(pk=self.pk).exclude(status=Status.IN_PROGRESS).pause_stopwatches()

    def get_absolute_url(self) -> str:
        return reverse("catalogue:puzzle", args=[self.pk])

    def clean(self) -> None:
        self.derive()
        super().clean()
        self._date_typed_check()

    def _date_typed_check(self) -> None:
        """A form that changes the missing pieces, and not the day or the method, is a new check."""
        stored = Puzzle.objects.filter(pk=self.pk).first() if self.pk else None
        if stored is None:
            stored = Puzzle(check_method=CheckMethod.TYPED)
        if self.missing_pieces is None or self.missing_pieces == stored.missing_pieces:
            return
        methods = (stored.check_method, CheckMethod.TYPED)
        if self.checked_on == stored.checked_on and self.check_method in methods:
            self.note_check(self.missing_pieces, CheckMethod.TYPED)

    def record_check(self, missing: int, method: str) -> None:
        """Store how many pieces were found to be missing today."""
        self.note_check(missing, method)
        Puzzle.objects.filter(pk=self.pk).update(
            missing_pieces=self.missing_pieces,
            check_method=self.check_method,
            checked_on=self.checked_on,
            updated_at=timezone.now(),
        )

    def lock(self) -> None:
        """Makes others who lock this puzzle wait until the transaction ends."""
        Puzzle.objects.select_for_update().filter(pk=self.pk).exists()

    # These read prefetched rows, so a list of puzzles costs no query for each.

    @property
    def cover(self) -> "Photo | None":
        return next(iter(self.photos.all()), None)

    @property
    def open_loan(self) -> "Loan | None":
        return next((loan for loan in self.loans.all() if loan.returned is None), None)

    @property
    def best_seconds(self) -> int | None:
        return min((solve.seconds for solve in self.solves.all() if solve.seconds), default=None)

    @property
    def running_sitting(self) -> "Sitting | None":
        return next((sitting for sitting in self.sittings.all() if sitting.ended is None), None)

    @property
    def stopwatch_seconds(self) -> int:
        lengths = (sitting.length for sitting in self.sittings.all())
        return int(sum(lengths, timedelta()).total_seconds())

    def set_status(self, status: str) -> None:
        Puzzle.objects.filter(pk=self.pk).set_status(status)
        self.status = status

    @transaction.atomic
    def set_grid(self, grid: Grid, source: str, *, overrule: bool = False) -> None:
        """Stores `grid`. A typed fact against it is a ValidationError, or goes if overruled."""
        self.refresh_from_db(from_queryset=Puzzle.objects.select_for_update())
        if overrule:
            self.facts = overruled_by(grid, self.facts)
        self.adopt_grid(grid, source)
        self.save()

    @transaction.atomic
    def record_solve(self, solve: "Solve") -> "Solve":
        """Stores a solve. A new one completes a puzzle that was waiting or in progress."""
        is_new, solve.puzzle = solve._state.adding, self
        solve.save()
        to_do = Puzzle.objects.filter(pk=self.pk, status__in=TO_DO)
        if is_new and to_do.set_status(Status.COMPLETED):
            self.status = Status.COMPLETED
        return solve

    @transaction.atomic
    def remove_solve(self, solve: "Solve") -> bool:
        """True if that was what made the puzzle completed, so that it is to be done again."""
        self.lock()
        solve.delete()
        if not Puzzle.objects.filter(pk=self.pk).reopen_unsolved():
            return False
        self.refresh_from_db(fields=["status"])
        return True

    @transaction.atomic
    def lend(self, loan: "Loan") -> "Loan":
        """Stores a loan, new or changed. Of two open ones sent at once, the second is refused."""
        self.lock()
        loan.puzzle = self
        if loan.returned is None and (other := self.loans.open().exclude(pk=loan.pk).first()):
            raise RefusedError(Reason.STILL_LENT, borrower=other.borrower)
        loan.save()
        return loan

    @transaction.atomic
    def start_stopwatch(self) -> None:
        self.lock()
        self.sittings.get_or_create(ended=None)
        self.set_status(Status.IN_PROGRESS)

    def pause_stopwatch(self) -> None:
        Puzzle.objects.filter(pk=self.pk).pause_stopwatches()

    @transaction.atomic
    def finish_stopwatch(self) -> "Solve":
        """The sittings become one solve, and the stopwatch is back at zero."""
        self.lock()
        sittings = self.sittings.order_by("pk")
        if not sittings:
            raise RefusedError(Reason.NOT_STARTED)
        total = sum((sitting.length for sitting in sittings), timedelta())
        seconds = min(max(int(total.total_seconds()), 1), MAX_SECONDS)
        sittings.delete()
        return self.record_solve(self.solves.model(finished=timezone.localdate(), seconds=seconds))

    @transaction.atomic
    def reopen_solve(self, solve: "Solve") -> None:
        """Takes back a finish: the solve's time returns to the stopwatch, as one sitting."""
        self.lock()
        deleted, _by_model = self.solves.filter(pk=solve.pk).delete()
        if deleted:
            now = timezone.now()
            started = now - timedelta(seconds=solve.seconds or 0)
            self.sittings.create(started=started, ended=now, is_checked=True)
            self.set_status(Status.IN_PROGRESS)
