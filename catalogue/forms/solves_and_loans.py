from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from catalogue.forms.fields import CountField, DayField, DurationField, suggesting
from catalogue.models import MAX_SECONDS, CheckMethod, Loan, Sitting, Solve
from config.kit.forms import MergingForm

MOST_BORROWERS = 200
_PARTS = ("hours", "minutes", "seconds")


class TimeForm(forms.Form):
    """A time has three inputs, because "45:30" is hours to some and minutes to others."""

    hours = DurationField(label=_("Hours"), unit="h")
    minutes = DurationField(label=_("Minutes"), unit="min")
    seconds = DurationField(label=_("Seconds"), unit="s")

    def show_time(self, total: int) -> None:
        """Each field holds its share in seconds, and shows it in its own unit."""
        hours, rest = divmod(total, 3600)
        minutes, seconds = divmod(rest, 60)
        self.initial.update(hours=hours * 3600, minutes=minutes * 60, seconds=seconds)

    def clean(self) -> dict[str, Any]:
        """Leaves the whole time in `seconds`, or None."""
        cleaned = self.cleaned_data
        total = sum(cleaned.get(part) or 0 for part in _PARTS)
        if total > MAX_SECONDS:
            total = 0
            self.add_error("hours", _("A solve takes 10,000 hours at most."))
        cleaned["seconds"] = total or None
        return cleaned


class SolveForm(MergingForm, TimeForm, forms.ModelForm[Solve]):
    class Meta:
        model = Solve
        fields = ["finished", "seconds", "companions"]
        field_classes = {"finished": DayField}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.instance.pk:
            self.initial["finished"] = timezone.localdate()
        if self.instance.seconds:
            self.show_time(self.instance.seconds)

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        # A stored solve may say no more than "some time ago".
        if self.errors or self.instance.pk:
            return cleaned
        if not (cleaned["seconds"] or cleaned["finished"]):
            raise ValidationError(_("Give the day, the time taken, or both."))
        return cleaned


class SittingForm(TimeForm):
    def __init__(self, *args: Any, sitting: Sitting, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.longest = (timezone.now() - sitting.started).total_seconds()
        self.show_time(int(sitting.length.total_seconds()))

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        if not (self.errors or cleaned["seconds"]):
            raise ValidationError(_("Give the time that you spent, or delete the sitting."))
        if not self.errors and cleaned["seconds"] > self.longest:
            raise ValidationError(_("The sitting did not start that long ago."))
        return cleaned


class LoanForm(MergingForm, forms.ModelForm[Loan]):
    class Meta:
        model = Loan
        fields = ["borrower", "lent", "due", "returned"]
        field_classes = dict.fromkeys(["lent", "due", "returned"], DayField)
        widgets = {"borrower": suggesting("borrowers")}

    @property
    def borrowers(self) -> list[str]:
        return Loan.objects.of(self.instance.puzzle.owner_id).borrowers()[:MOST_BORROWERS]


class CheckForm(forms.Form):
    """What the owner found by building the puzzle, or by counting its pieces."""

    missing = CountField(label=_("Missing pieces"), allow_zero=True, required=True, initial=0)
    method = forms.ChoiceField(
        label=_("How do you know?"),
        choices={CheckMethod.BUILT: _("I built it"), CheckMethod.TYPED: _("I counted by hand")},
        widget=forms.RadioSelect,
        initial=CheckMethod.BUILT,
    )

    def __init__(self, *args: Any, pieces: int | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.pieces = pieces

    def clean_missing(self) -> int:
        missing: int = self.cleaned_data["missing"]
        if self.pieces and missing > self.pieces:
            raise ValidationError(_("That is more pieces than the puzzle has."))
        return missing
