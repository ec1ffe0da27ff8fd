"""Every plain column of a puzzle, and the folded ones by which it is sorted and found."""

from collections.abc import Sequence
from datetime import date
from uuid import uuid4

from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator, MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from catalogue.jigsaw import labels
from catalogue.jigsaw.facts import MAX_COUNT
from catalogue.matching import KEY_LENGTH as KEY_LENGTH
from catalogue.matching import barcode_key, name_key, search_text
from catalogue.models.grid import FactFields
from config.kit.text import fold

MAX_NOTES = 30_000
MAX_TAGS_LENGTH = 500
FIRST_YEAR = 1900
STARS = [(count, "★" * count) for count in range(1, 6)]


class Status(models.TextChoices):
    WAITING = "waiting", pgettext_lazy("puzzle status", "Waiting")
    IN_PROGRESS = "in_progress", pgettext_lazy("puzzle status", "In progress")
    COMPLETED = "completed", pgettext_lazy("puzzle status", "Completed")
    WISHLIST = "wishlist", pgettext_lazy("puzzle status", "Wish list")
    GONE = "gone", pgettext_lazy("puzzle status", "Gone")


TO_DO = (Status.WAITING, Status.IN_PROGRESS)
NOT_OWNED = (Status.WISHLIST, Status.GONE)


class PuzzleFields(FactFields):
    uuid = models.UUIDField("UUID", default=uuid4, editable=False)
    title = models.CharField(_("title"), max_length=200, blank=True)
    brand = models.CharField(_("brand"), max_length=100, blank=True)
    artist = models.CharField(_("artist"), max_length=100, blank=True)
    barcode = models.CharField(_("barcode"), max_length=40, blank=True)
    status = models.CharField(_("status"), max_length=11, choices=Status, default=Status.WAITING)
    acquired = models.DateField(_("date acquired"), null=True, blank=True)
    price = models.DecimalField(
        _("price"),
        max_digits=10,
        decimal_places=2,
        null=True,
        blank=True,
        validators=[MinValueValidator(0)],
    )
    missing_pieces = models.PositiveIntegerField(
        _("missing pieces"), null=True, blank=True, validators=[MaxValueValidator(MAX_COUNT)]
    )
    rating = models.PositiveSmallIntegerField(_("rating"), null=True, blank=True, choices=STARS)
    place = models.CharField(_("where it is kept"), max_length=100, blank=True)
    tags = models.CharField(
        _("tags"), max_length=MAX_TAGS_LENGTH, blank=True, help_text=_("Separate tags with commas.")
    )
    notes = models.TextField(_("notes"), blank=True, validators=[MaxLengthValidator(MAX_NOTES)])
    created_at = models.DateTimeField(_("added"), default=timezone.now, editable=False)
    updated_at = models.DateTimeField(_("changed"), default=timezone.now, editable=False)

    # SQLite compares neither accents nor non-ASCII case loosely, so these hold folded copies.
    title_key = models.CharField(max_length=KEY_LENGTH, blank=True, editable=False)
    brand_key = models.CharField(max_length=KEY_LENGTH, blank=True, editable=False)
    barcode_key = models.CharField(max_length=KEY_LENGTH, blank=True, editable=False)
    tag_keys = models.TextField(blank=True, editable=False)
    public_text = models.TextField(blank=True, editable=False)
    private_text = models.TextField(blank=True, editable=False)

    class Meta:
        abstract = True

    @property
    def is_owned(self) -> bool:
        return self.status not in NOT_OWNED

    @property
    def tag_list(self) -> list[str]:
        return labels.split_tags(self.tags)

    @tag_list.setter
    def tag_list(self, tags: list[str]) -> None:
        self.tags = labels.join_tags(tags)

    def clean(self) -> None:
        check_days(self, other=["acquired"])

    def note_new_solve(self) -> None:
        """A new solve completes a puzzle that was waiting or in progress. Unsaved."""
        if self.status in TO_DO:
            self.status = Status.COMPLETED

    def derive(self) -> None:
        """Fill every computed column, with no query. Raises ValidationError for bad facts."""
        self.derive_facts()
        self.title_key = name_key(self.title)
        self.brand_key = name_key(self.brand)
        self.barcode_key = barcode_key(self.barcode)
        self.tag_keys = labels.tag_keys(self.tag_list)
        self.public_text = public_text(self.title, self.brand, self.artist, self.barcode_key)
        self.private_text = private_text(self.place, self.notes)


def public_text(title: str, brand: str, artist: str, barcode_key: str) -> str:
    return search_text(f"{title} {brand} {artist} {barcode_key}")


def private_text(place: str, notes: str) -> str:
    return fold(f"{place} {notes}")


def check_days(row: models.Model, *, past: Sequence[str] = (), other: Sequence[str] = ()) -> None:
    """Refuses a mistyped year, and a future day in the fields named in `past`.

    A day that is stored already passes, so that the rest of its row can still be changed.
    """
    errors = {}
    for name in [*past, *other]:
        day = getattr(row, name)
        if not isinstance(day, date):
            continue
        if day.year < FIRST_YEAR:
            error = _("This day is before 1900. Check the year.")
        elif name in past and day > timezone.localdate():
            error = _("This day is still to come.")
        else:
            continue
        stored = type(row)._base_manager.filter(pk=row.pk, **{name: day})
        if not (row.pk and stored.exists()):
            errors[name] = error
    if errors:
        raise ValidationError(errors)
