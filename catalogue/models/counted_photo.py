"""A count of loose pieces that is under way: the marks of each photo, and never the photo."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from datetime import timedelta
from typing import Self

from django.conf import settings
from django.db import models, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from catalogue.jigsaw.loose import shows_same_pieces
from catalogue.jigsaw.loose.marks import (
    MOST_REPEAT_DIFFERENCE,
    REPEAT_DOUBTS,
    Doubt,
    Kind,
    Mark,
    PhotoDoubt,
    Tableful,
)
from catalogue.jigsaw.loose.totals import Totals
from catalogue.models.puzzle import Puzzle

# A count is dropped once no photo was added to it for this long.
LIFETIME = timedelta(days=7)


class CountedPhotoQuerySet(models.QuerySet["CountedPhoto"]):
    def within_reach(self, user_id: int | None, browser_key: str | None) -> Self:
        """Those of this account, and those counted on the calculator in this browser."""
        allowed = Q(pk__in=[])
        if user_id:
            allowed |= Q(puzzle__owner=user_id)
        if browser_key:
            allowed |= Q(browser_key=browser_key)
        return self.filter(allowed)

    def show_same_pieces(self, tableful: Tableful) -> bool:
        """Whether one of these photos seems to be of this tableful."""
        fewest = tableful.pieces - MOST_REPEAT_DIFFERENCE
        most = tableful.pieces + MOST_REPEAT_DIFFERENCE
        about_as_full = self.filter(pieces__range=(fewest, most))
        return any(shows_same_pieces(tableful, photo.tableful) for photo in about_as_full)

    def abandoned(self) -> Self:
        return self.filter(last_used__lt=timezone.now() - LIFETIME)


class CountedPhoto(models.Model):
    """It belongs to a puzzle's count, or else to the calculator's count in one browser."""

    puzzle = models.ForeignKey(
        Puzzle, models.CASCADE, null=True, related_name="counted_photos", db_index=False
    )
    browser_key = models.UUIDField(null=True)
    # Only so that a count on the calculator is deleted with the account that made it.
    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    digest = models.CharField(max_length=64)
    last_used = models.DateTimeField(default=timezone.now)

    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    marks = models.JSONField()
    doubt = models.CharField(max_length=20, blank=True)

    # Copied from the marks, so that a total need not load them.
    pieces = models.PositiveIntegerField()
    border = models.PositiveIntegerField()
    corners = models.PositiveIntegerField()
    unread = models.PositiveIntegerField()
    open_doubts = models.PositiveIntegerField()

    objects = CountedPhotoQuerySet.as_manager()

    class Meta:
        verbose_name = _("counted photo")
        verbose_name_plural = _("counted photos")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["puzzle", "digest"], name="counted_once_per_puzzle"),
            models.UniqueConstraint(
                fields=["browser_key", "digest"], name="counted_once_per_browser"
            ),
            models.CheckConstraint(
                name="counted_for_puzzle_or_browser",
                condition=Q(puzzle=None) ^ Q(browser_key=None),
            ),
        ]

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {self.pk}"

    @property
    def totals(self) -> Totals:
        return Totals(self.pieces, self.border, self.corners, self.unread, self.open_doubts)

    @property
    def tableful(self) -> Tableful:
        marks = []
        for x, y, radius, kind, doubt, outline in self.marks:
            points = tuple(tuple(point) for point in outline)
            mark_doubt = Doubt(doubt) if doubt else None
            marks.append(Mark(x, y, radius, Kind(kind), mark_doubt, points))
        photo_doubt = PhotoDoubt(self.doubt) if self.doubt else None
        return Tableful(self.width, self.height, tuple(marks), photo_doubt)

    @tableful.setter
    def tableful(self, tableful: Tableful) -> None:
        self.width = tableful.width
        self.height = tableful.height
        self.marks = [
            [mark.x, mark.y, mark.radius, mark.kind, mark.doubt, mark.outline]
            for mark in tableful.marks
        ]
        self.doubt = tableful.doubt or ""
        for name, value in asdict(tableful.totals).items():
            setattr(self, name, value)

    @transaction.atomic
    def change_marks(self, change: Callable[[Tableful], Tableful]) -> None:
        """Starts from the stored marks, so that two quick taps both count."""
        self.refresh_from_db(from_queryset=CountedPhoto.objects.select_for_update())
        self.tableful = change(self.tableful)
        self.save()


class PieceCount:
    """The photos of one count: a puzzle's, or the calculator's in one browser."""

    def __init__(self, puzzle: Puzzle | None, browser_key: str | None) -> None:
        self.puzzle = puzzle
        self.browser_key = None if puzzle else browser_key
        self.photos = CountedPhoto.objects.filter(puzzle=puzzle, browser_key=self.browser_key)

    @transaction.atomic
    def add(
        self,
        tableful: Tableful,
        digest: str,
        *,
        sender_id: int | None,
        replacing: CountedPhoto | None = None,
    ) -> CountedPhoto:
        """Stores a photo's marks. The same photo sent twice at once is stored once.

        Raises Puzzle.DoesNotExist if the puzzle was deleted while the photo was searched.
        """
        if self.puzzle:
            Puzzle.objects.select_for_update().get(pk=self.puzzle.pk)
        photo, _is_new = self.photos.get_or_create(
            puzzle=self.puzzle,
            browser_key=self.browser_key,
            digest=digest,
            defaults={"tableful": tableful, "sender_id": sender_id},
        )
        if replacing and replacing != photo:
            replacing.delete()
        self.photos.update(last_used=timezone.now())
        return photo

    def settle_repeats(self) -> None:
        """Takes the doubt off each photo that looked like one that has since been removed."""
        for photo in self.photos.filter(doubt__in=REPEAT_DOUBTS):
            earlier = self.photos.filter(pk__lt=photo.pk)
            if not earlier.show_same_pieces(photo.tableful):
                with suppress(CountedPhoto.DoesNotExist):  # Another tab may drop it meanwhile.
                    photo.change_marks(Tableful.as_no_repeat)
