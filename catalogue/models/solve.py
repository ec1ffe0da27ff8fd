"""Solves, and the stopwatch's sittings that add up to the next one."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from catalogue.models.details import check_days
from catalogue.models.puzzle import MAX_SECONDS, Puzzle

_LONGEST_SITTING = timedelta(hours=8)
_LONGEST_AT_NIGHT = timedelta(hours=3)
_DEAD_OF_NIGHT = timedelta(hours=4)


class SolveFields(models.Model):
    finished = models.DateField(_("finished on"), null=True, blank=True)
    seconds = models.PositiveIntegerField(
        _("time taken"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_SECONDS)],
    )
    companions = models.CharField(_("with whom"), max_length=200, blank=True)

    class Meta:
        abstract = True

    def clean(self) -> None:
        check_days(self, past=["finished"])


class Solve(SolveFields):
    puzzle = models.ForeignKey(
        Puzzle, models.CASCADE, related_name="solves", verbose_name=_("puzzle")
    )
    # A time that the owner has confirmed. Changing `seconds` makes it lapse.
    checked_seconds = models.PositiveIntegerField(null=True, blank=True, editable=False)

    class Meta:
        verbose_name = _("solve")
        verbose_name_plural = _("solves")
        ordering = [models.F("finished").asc(nulls_first=True), "pk"]
        constraints = [
            models.CheckConstraint(
                name="solve_takes_time",
                condition=models.Q(seconds=None) | models.Q(seconds__range=(1, MAX_SECONDS)),
            )
        ]

    def __str__(self) -> str:
        return date_format(self.finished) if self.finished else gettext("Undated")

    @property
    def pieces_per_hour(self) -> float | None:
        pieces = self.puzzle.shown_pieces
        return pieces * 3600 / self.seconds if pieces and self.seconds else None


class SittingFields(models.Model):
    started = models.DateTimeField(_("started at"), default=timezone.now)
    # None while the stopwatch runs.
    ended = models.DateTimeField(_("paused at"), null=True, blank=True)

    class Meta:
        abstract = True

    def clean(self) -> None:
        for name in ("started", "ended"):
            if (moment := getattr(self, name)) and moment > timezone.now():
                raise ValidationError({name: _("This time is still to come.")})
        if self.started and self.ended and self.ended < self.started:
            raise ValidationError({"ended": _("This is before the sitting started.")})


class Sitting(SittingFields):
    """One run of a puzzle's stopwatch, from a start to a pause."""

    puzzle = models.ForeignKey(
        Puzzle, models.CASCADE, related_name="sittings", verbose_name=_("puzzle")
    )
    # Its owner has vouched for its length, so it is not questioned again.
    is_checked = models.BooleanField(default=False, db_default=False, editable=False)

    class Meta:
        verbose_name = _("sitting")
        verbose_name_plural = _("sittings")
        ordering = ["started", "pk"]
        constraints = [
            models.UniqueConstraint(
                name="sitting_one_running_per_puzzle",
                fields=["puzzle"],
                condition=models.Q(ended=None),
                violation_error_message=_("This puzzle’s stopwatch is already running."),
            ),
            models.CheckConstraint(
                name="sitting_ends_after_it_starts",
                condition=models.Q(ended=None) | models.Q(ended__gte=models.F("started")),
            ),
        ]

    def __str__(self) -> str:
        return date_format(timezone.localtime(self.started), "DATETIME_FORMAT")

    @property
    def length(self) -> timedelta:
        return max((self.ended or timezone.now()) - self.started, timedelta())

    @property
    def looks_forgotten(self) -> bool:
        """Longer than a day at the table, or hours long and through the dead of night."""
        start, end = self.started, self.started + self.length
        nights = {timezone.localdate(moment - _DEAD_OF_NIGHT) for moment in (start, end)}
        longest = _LONGEST_AT_NIGHT if len(nights) > 1 else _LONGEST_SITTING
        return self.length > longest and not self.is_checked

    def trim(self, length: timedelta) -> None:
        """Ends the sitting `length` after its start, or now if that is sooner."""
        self.ended = max(min(self.started + length, timezone.now()), self.started)
        self.is_checked = True
        self.save(update_fields=["ended", "is_checked"])
