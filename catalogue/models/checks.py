"""A puzzle's last check: when and how its missing pieces were counted."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from catalogue.models.details import PuzzleFields, check_days


class CheckMethod(models.TextChoices):
    COUNTED = "counted", _("Counted from photos")
    BUILT = "built", _("Built")
    TYPED = "typed", pgettext_lazy("method of a check", "Typed")


class CheckedPuzzleFields(PuzzleFields):
    """`missing_pieces` is the result: 0 for a complete puzzle, None for one never checked."""

    checked_on = models.DateField(_("checked on"), null=True, blank=True)
    check_method = models.CharField(
        _("how it was checked"), max_length=7, choices=CheckMethod, blank=True
    )

    class Meta:
        abstract = True

    def clean(self) -> None:
        super().clean()
        check_days(self, past=["checked_on"])

    def derive(self) -> None:
        super().derive()
        if self.missing_pieces is None:
            self.checked_on = None
            self.check_method = ""
        elif not self.check_method:
            self.check_method = CheckMethod.TYPED

    def note_check(self, missing: int, method: str) -> None:
        """Set the result of a check that was made today, without saving."""
        self.missing_pieces = missing
        self.check_method = method
        self.checked_on = timezone.localdate()

    def follow_grid_in_check(self, before: "CheckedPuzzleFields") -> None:
        """After a change of grid, work out the missing pieces again from a count from photos.

        `before` is the puzzle as stored. Call it after `derive`.
        """
        if self.check_method != CheckMethod.COUNTED or self.missing_pieces is None:
            return
        is_same_check = self.missing_pieces == before.missing_pieces
        if not (is_same_check and self.known_pieces and before.known_pieces):
            return
        found = before.known_pieces - self.missing_pieces
        if found <= self.known_pieces:
            self.missing_pieces = self.known_pieces - found
        else:
            # More pieces than the grid holds say nothing of what is missing.
            self.missing_pieces = None
            self.derive()
