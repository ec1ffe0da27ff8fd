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
        """Compare a count from photos with the puzzle's new number of pieces, without saving.

        Only the missing pieces are stored, so the count is dropped if that number is cleared:
        no later grid could be compared with it. It is also dropped if it has too many pieces.

        `before` is the puzzle as stored. Call this after `derive`.
        """
        if self.check_method != CheckMethod.COUNTED or self.missing_pieces is None:
            return
        is_new_check = self.missing_pieces != before.missing_pieces
        if is_new_check or not before.known_pieces:
            return
        found = before.known_pieces - self.missing_pieces
        if self.known_pieces and found <= self.known_pieces:
            self.missing_pieces = self.known_pieces - found
        else:
            self.missing_pieces = None
            self.derive()
