"""Solves, and the stopwatch's sittings that add up to the next one."""

import re
from collections import Counter, defaultdict
from datetime import date, timedelta
from typing import Self

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Count, F, Min, Q, Sum
from django.db.models.functions import Cast, Coalesce, TruncMonth
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from catalogue import pace
from catalogue.models.details import check_days
from catalogue.models.puzzle import MAX_SECONDS, Puzzle
from config.kit.text import fold

_BETWEEN_NAMES = re.compile(r"[,;&+/]|\s(?:and|et)\s")
_LONGEST_SITTING = timedelta(hours=8)
_LONGEST_AT_NIGHT = timedelta(hours=3)
# A sitting is at night if it runs through this time of day.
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
    # A time that the owner has confirmed. Changing `seconds` makes it lapse.
    checked_seconds = models.PositiveIntegerField(null=True, blank=True, editable=False)

    class Meta:
        abstract = True

    def clean(self) -> None:
        check_days(self, past=["finished"])


class SolveQuerySet(models.QuerySet["Solve"]):
    def of(self, owner_id: int) -> Self:
        return self.filter(puzzle__owner=owner_id)

    def newest_first(self) -> Self:
        """An undated solve counts as older than any other."""
        return self.order_by(F("finished").desc(nulls_last=True), "-pk")

    def biggest_first(self) -> Self:
        counted = self.filter(puzzle__shown_pieces__isnull=False)
        return counted.order_by("-puzzle__shown_pieces", "finished", "pk")

    def fastest_first(self) -> Self:
        """By the time for one piece."""
        per_piece = Cast("seconds", models.FloatField()) / F("puzzle__shown_pieces")
        return self.paced().order_by(per_piece, "finished", "pk")

    def before(self, solve: "Solve") -> Self:
        """Those that come after `solve` in `newest_first`."""
        if solve.finished is None:
            return self.filter(finished=None, pk__lt=solve.pk)
        same_day = Q(finished=solve.finished, pk__lt=solve.pk)
        return self.filter(Q(finished=None) | Q(finished__lt=solve.finished) | same_day)

    def timed(self) -> Self:
        """Those whose time can be believed. `Solve.is_doubtful` asks the same of one row."""
        pieces = Coalesce("puzzle__shown_pieces", 0)
        is_possible = Q(seconds__gte=pieces * pace.FEWEST_SECONDS_A_PIECE)
        return self.filter(is_possible | Q(seconds=F("checked_seconds")))

    def paced(self) -> Self:
        """Those that have both a time and a number of pieces."""
        return self.timed().filter(puzzle__shown_pieces__isnull=False)

    def in_company(self, *, solo: bool) -> Self:
        if solo:
            return self.filter(companions="")
        return self.exclude(companions="")

    def marked_between(self, least: int, most: int) -> Self:
        """By the count on the puzzle's box, or else by its number of pieces."""
        return self.alias(count=_marked()).filter(count__range=(least, most))

    def results(self, latest: int | None = None) -> list[pace.Result]:
        """All those that have a pace, or only the latest few, from the oldest to the newest."""
        columns = ["puzzle", "finished", "seconds", "puzzle__shown_pieces"]
        rows = self.paced().newest_first().values_list(*columns, _marked())[:latest]
        return [pace.Result(*row) for row in reversed(list(rows))]

    def best_seconds(self) -> int | None:
        best: int | None = self.timed().aggregate(best=Min("seconds"))["best"]
        return best

    def expected_seconds(self, pieces: int) -> int | None:
        """The time to expect alone for that many pieces, if enough of these solves are alike.

        It goes by solves of the same size. Failing those, it scales sizes from half to double.
        """
        alone = self.in_company(solo=True)
        for counts in pace.counts_of_size(pieces), pace.counts_near_size(pieces):
            results = alone.marked_between(*counts).results(latest=pace.RECENT)
            if len(results) >= pace.ENOUGH:
                return pace.expected_seconds(pieces, results)
        return None

    def totals(self) -> dict[str, int]:
        return self.aggregate(
            solves=Count("*"),
            undated=Count("pk", filter=Q(finished=None)),
            puzzles=Count("puzzle", distinct=True),
            pieces=Sum("puzzle__shown_pieces", default=0),
        )

    def time_spent(self) -> dict[str, int]:
        return self.timed().aggregate(solves=Count("*"), total_seconds=Sum("seconds", default=0))

    def count_by_company(self) -> dict[str, int]:
        """How many were done `solo`, and how many in a `group`."""
        is_solo = Q(companions="")
        return self.aggregate(solo=Count("pk", filter=is_solo), group=Count("pk", filter=~is_solo))

    def count_by_companion(self) -> list[tuple[str, int]]:
        """Each name with its number of solves, the commonest first. "Ana and Bo" is two names."""
        spellings: dict[str, str] = {}
        counts: Counter[str] = Counter()
        for companions in self.in_company(solo=False).values_list("companions", flat=True):
            names = {fold(name): name.strip() for name in _BETWEEN_NAMES.split(companions)}
            names.pop("", None)
            for key, name in names.items():
                counts[spellings.setdefault(key, name)] += 1
        return counts.most_common()

    def pieces_by_month(self) -> dict[date, int]:
        """The pieces solved, by the first day of their month."""
        months = self.order_by().values_list(TruncMonth("finished"))
        return dict(months.annotate(pieces=Sum("puzzle__shown_pieces", default=0)))

    def years(self) -> list[int]:
        """The years that have a solve, the latest first."""
        return [day.year for day in self.dates("finished", "year", order="DESC")]


def _marked() -> Coalesce:
    return Coalesce("puzzle__box_pieces", "puzzle__shown_pieces")


class Solve(SolveFields):
    puzzle = models.ForeignKey(
        Puzzle, models.CASCADE, related_name="solves", verbose_name=_("puzzle")
    )

    objects = SolveQuerySet.as_manager()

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
        if self.finished is None:
            return gettext("Undated")
        return date_format(self.finished)

    @property
    def is_doubtful(self) -> bool:
        """Whether the time is too short to believe, and its owner has not confirmed it."""
        pieces = self.puzzle.shown_pieces
        if not (pieces and self.seconds) or self.seconds == self.checked_seconds:
            return False
        return self.seconds < pieces * pace.FEWEST_SECONDS_A_PIECE

    @property
    def pieces_per_hour(self) -> float | None:
        pieces = self.puzzle.shown_pieces
        if not (pieces and self.seconds) or self.is_doubtful:
            return None
        return pieces * 3600 / self.seconds

    def earlier_alike(self) -> SolveQuerySet:
        """The owner's earlier solves of the same size, solo if this one is, or else in a group."""
        counts = pace.counts_of_size(self.puzzle.marked_pieces or 0)
        earlier = Solve.objects.of(self.puzzle.owner_id).before(self)
        return earlier.in_company(solo=not self.companions).marked_between(*counts)


class SittingFields(models.Model):
    started = models.DateTimeField(_("started at"), default=timezone.now)
    # None while the stopwatch runs.
    ended = models.DateTimeField(_("paused at"), null=True, blank=True)
    # Its owner has confirmed its length, so it is not questioned again.
    is_checked = models.BooleanField(default=False, db_default=False, editable=False)

    class Meta:
        abstract = True

    def clean(self) -> None:
        for name in ("started", "ended"):
            moment = getattr(self, name)
            if moment and moment > timezone.now():
                raise ValidationError({name: _("This time is still to come.")})
        if self.started and self.ended and self.ended < self.started:
            raise ValidationError({"ended": _("This is before the sitting started.")})


class SittingQuerySet(models.QuerySet["Sitting"]):
    def seconds_by_puzzle(self) -> dict[int, int]:
        """The time that each puzzle's sittings add up to, within the limits of a solve's."""
        totals: dict[int, timedelta] = defaultdict(timedelta)
        for sitting in self.all():
            totals[sitting.puzzle_id] += sitting.length
        return {
            puzzle_id: min(max(int(total.total_seconds()), 1), MAX_SECONDS)
            for puzzle_id, total in totals.items()
        }


class Sitting(SittingFields):
    """One run of a puzzle's stopwatch, from a start to a pause."""

    puzzle = models.ForeignKey(
        Puzzle, models.CASCADE, related_name="sittings", verbose_name=_("puzzle")
    )

    objects = SittingQuerySet.as_manager()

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
        """Whether it is longer than a day at the table, or hours long and through the night."""
        if self.is_checked:
            return False
        first_night = timezone.localdate(self.started - _DEAD_OF_NIGHT)
        last_night = timezone.localdate(self.started + self.length - _DEAD_OF_NIGHT)
        if first_night != last_night:
            return self.length > _LONGEST_AT_NIGHT
        return self.length > _LONGEST_SITTING

    def trim(self, length: timedelta) -> None:
        """Ends the sitting `length` after its start, or now if that is sooner."""
        self.ended = max(min(self.started + length, timezone.now()), self.started)
        self.is_checked = True
        self.save(update_fields=["ended", "is_checked"])
