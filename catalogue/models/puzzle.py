"""A puzzle and its life: the status, the stopwatch's sittings, the solves and the loans.

The site, bulk changes and the admin all change these through the methods here and in queries.py,
which keep to these rules:

- A stopwatch runs only while its puzzle is in progress.
- Whatever completes a puzzle moves the stopwatch's time into one solve, and deletes the sittings.
- A solve is dated today only by `complete` and `finish_stopwatch`, where the owner says so.
- Deleting the sitting or the solve that changed the status puts the earlier status back.
- A puzzle has one open loan at most, and only one that is owned can be lent.
"""

from collections.abc import Iterable
from copy import copy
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
_TAKEN_FROM_BOX = [
    "title", "brand", "artist", "place", "acquired", "price", "rating", "tags", "notes"
]  # fmt: skip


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
        """Fill the computed columns. A changed status has the effects of `set_status`."""
        self.derive()
        self.updated_at = timezone.now()
        if update_fields:
            computed = (field.name for field in self._meta.fields if not field.editable)
            update_fields = {*update_fields, *computed}
        saves_status = update_fields is None or "status" in update_fields
        with transaction.atomic():
            if self.pk and saves_status and self._row().set_status(self.status):
                self.earlier_status = ""
            super().save(update_fields=update_fields, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("catalogue:puzzle", args=[self.pk])

    def clean(self) -> None:
        self.derive()
        super().clean()
        if self.missing_pieces is not None:
            stored = self._row().first() or Puzzle()
            self._date_typed_check(stored)
            self.follow_grid_in_check(stored)

    def _date_typed_check(self, stored: "Puzzle") -> None:
        """A form that changes the missing pieces, and not the day or the method, is a new check."""
        if self.missing_pieces is None:
            return
        if self.missing_pieces == stored.missing_pieces or self.checked_on != stored.checked_on:
            return
        if self.check_method in (stored.check_method, CheckMethod.TYPED):
            self.note_check(self.missing_pieces, CheckMethod.TYPED)

    def _row(self) -> PuzzleQuerySet:
        return Puzzle.objects.filter(pk=self.pk)

    def _lock(self) -> None:
        """Lock the row until the transaction ends, and read its status again."""
        locked = Puzzle.objects.select_for_update()
        self.refresh_from_db(fields=["status", "earlier_status"], from_queryset=locked)

    # These use prefetched rows, if there are any.

    @property
    def cover(self) -> "Photo | None":
        return next(iter(self.photos.all()), None)

    @property
    def running_sitting(self) -> "Sitting | None":
        return next((sitting for sitting in self.sittings.all() if sitting.ended is None), None)

    @property
    def stopwatch_seconds(self) -> int:
        lengths = (sitting.length for sitting in self.sittings.all())
        return int(sum(lengths, timedelta()).total_seconds())

    @property
    def marked_pieces(self) -> int | None:
        """The count on the box, or else the number of pieces."""
        return self.box_pieces or self.shown_pieces

    # The grid and the pieces

    @transaction.atomic
    def set_grid(
        self, grid: Grid, source: str, *, overrule: bool = False, box_pieces: int | None = None
    ) -> None:
        """Store `grid`, and a new count on the box if one is given.

        A typed fact against the grid raises ValidationError, or is cleared if overruled.
        """
        self.refresh_from_db(from_queryset=Puzzle.objects.select_for_update())
        before = copy(self)
        if box_pieces:
            self.box_pieces = box_pieces
        if overrule:
            self.facts = overruled_by(grid, self.facts)
        self.adopt_grid(grid, source)
        self.derive()
        self.follow_grid_in_check(before)
        self.save()

    def record_check(self, missing: int, method: str) -> None:
        """Store how many pieces were found to be missing today."""
        self.note_check(missing, method)
        self._row().update(
            missing_pieces=self.missing_pieces,
            check_method=self.check_method,
            checked_on=self.checked_on,
            updated_at=timezone.now(),
        )

    def take_bought_box(self, box: "Puzzle") -> None:
        """Turn a wish into the box in hand, which is not saved itself."""
        self.status = box.status if box.is_owned else Status.WAITING
        for name in _TAKEN_FROM_BOX:
            if getattr(box, name) not in (None, ""):
                setattr(self, name, getattr(box, name))
        if box.box_pieces and not self.known_pieces:
            self.box_pieces = box.box_pieces
        if box.missing_pieces is not None:
            self.note_check(box.missing_pieces, CheckMethod.TYPED)

    # The status

    def set_status(self, status: str) -> None:
        """Take the status that the owner chose, without dating anything."""
        if self._row().set_status(status):
            self.earlier_status = ""
        self.status = status

    @transaction.atomic
    def complete(self) -> "Solve | None":
        """The owner says that it is finished now. Return the solve, if there is one of today."""
        self._lock()
        if self.status == Status.COMPLETED:
            return None
        if self.sittings.exists():
            return self.finish_stopwatch()
        today = timezone.localdate()
        solve = self.solves.filter(finished=today).last()
        # A solved puzzle that comes back from Gone or the wish list was not solved again.
        if solve is None and (self.is_owned or not self.solves.exists()):
            solve = self.solves.create(finished=today)
        self._move_to(Status.COMPLETED)
        return solve

    def _move_to(self, status: str) -> None:
        """Change the status because of a sitting or a solve, and remember the way back."""
        if status == self.status:
            return
        # From a start to its finish, the status to go back to is the one before the start.
        if self.status != Status.IN_PROGRESS or not self.earlier_status:
            self.earlier_status = self.status
        self._store_status(status)

    def _store_status(self, status: str) -> None:
        self.status = status
        self._row().update(
            status=status, earlier_status=self.earlier_status, updated_at=timezone.now()
        )

    # The stopwatch

    @transaction.atomic
    def start_stopwatch(self) -> None:
        self._lock()
        if self.status == Status.COMPLETED:
            self._close_old_sittings()
        if not self.sittings.filter(ended=None).exists():
            self.record_sitting(self.sittings.model())
        self._move_to(Status.IN_PROGRESS)

    def _close_old_sittings(self) -> None:
        """Keep a completed puzzle's sittings out of its next solve. An import can leave some."""
        first = self.sittings.order_by("started").first()
        if first is None:
            return
        solve = self.solves.filter(finished__gte=timezone.localdate(first.started)).first()
        if solve is None:
            self._row().turn_sittings_into_solves()
            return
        seconds = self._empty_stopwatch()
        solve.seconds = solve.seconds or seconds
        solve.save()

    @transaction.atomic
    def resume_stopwatch(self) -> None:
        """Like starting, but raises RefusedError if the time to go on from is no longer there."""
        self._lock()
        if self.status == Status.COMPLETED or not self.sittings.exists():
            raise RefusedError(Reason.NOTHING_TO_RESUME)
        self.start_stopwatch()

    def pause_stopwatch(self) -> None:
        self._row().pause_stopwatches()

    @transaction.atomic
    def finish_stopwatch(self) -> "Solve":
        """Turn the sittings into a solve of today. Raises RefusedError if there are none."""
        self._lock()
        seconds = self._empty_stopwatch()
        if seconds is None:
            raise RefusedError(Reason.NOT_STARTED)
        self._move_to(Status.COMPLETED)
        return self.solves.create(finished=timezone.localdate(), seconds=seconds)

    def _empty_stopwatch(self) -> int | None:
        """Delete the sittings and return their time, or None if there were none."""
        seconds = self.sittings.seconds_by_puzzle().get(self.pk)
        self.sittings.all().delete()
        return seconds

    @transaction.atomic
    def record_sitting(self, sitting: "Sitting") -> None:
        """Store a sitting. One that is new or running puts the puzzle in progress."""
        self._lock()
        if sitting.pk is None or sitting.ended is None:
            self._row().record_missing_solves()
            self._move_to(Status.IN_PROGRESS)
        sitting.puzzle = self
        sitting.save()

    @transaction.atomic
    def remove_sitting(self, sitting: "Sitting") -> bool:
        """Delete a sitting, and return whether that changed the status."""
        self._lock()
        before = self.status
        sitting.delete()
        self._row().restore_unstarted()
        self.refresh_from_db(fields=["status", "earlier_status"])
        return self.status != before

    # Solves

    @transaction.atomic
    def record_solve(self, solve: "Solve") -> "Solve":
        """Store a solve, new or changed.

        A new one is the end of the attempt under way, unless it is dated before that began. It
        empties the stopwatch, whose time it takes if it has none, and completes a puzzle that
        was waiting or in progress.
        """
        self._lock()
        solve.puzzle = self
        if solve.pk is None and not self._precedes_stopwatch(solve):
            seconds = self._empty_stopwatch()
            solve.seconds = solve.seconds or seconds
            if self.status in TO_DO:
                self._move_to(Status.COMPLETED)
        solve.save()
        self._row().mark_changed()
        return solve

    def _precedes_stopwatch(self, solve: "Solve") -> bool:
        first = self.sittings.order_by("started").first()
        if first is None or solve.finished is None:
            return False
        return solve.finished < timezone.localdate(first.started)

    @transaction.atomic
    def remove_solve(self, solve: "Solve") -> bool:
        """Delete a solve, and return whether that changed the status."""
        self._lock()
        before = self.status
        solve.delete()
        self._row().reopen_unsolved()
        self.refresh_from_db(fields=["status", "earlier_status"])
        return self.status != before

    @transaction.atomic
    def reopen_solve(self, solve: "Solve") -> None:
        """Take back a finish. The solve's time, if any, returns to the stopwatch as one sitting."""
        self._lock()
        deleted, _by_model = self.solves.filter(pk=solve.pk).delete()
        if not deleted:
            return
        if solve.seconds:
            now = timezone.now()
            started = now - timedelta(seconds=solve.seconds)
            self.sittings.create(started=started, ended=now, is_checked=True)
            self._store_status(Status.IN_PROGRESS)
        elif self.status == Status.COMPLETED:
            earlier = self.earlier_status or Status.WAITING
            self.earlier_status = ""
            self._store_status(earlier)

    # Loans

    @transaction.atomic
    def lend(self, loan: "Loan") -> "Loan":
        """Store a loan, new or changed. Raises RefusedError if another one is open too."""
        self._lock()
        loan.puzzle = self
        other = self.loans.open().exclude(pk=loan.pk).first()
        if other and loan.returned is None:
            raise RefusedError(Reason.STILL_LENT, borrower=other.borrower)
        loan.save()
        return loan
