from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from catalogue.forms.fields import DayField, DurationField, suggesting
from catalogue.models import MAX_SECONDS, Loan, Sitting, Solve
from catalogue.models.queries import sorted_once
from config.kit.forms import MergingForm
from config.kit.prepared import prepared_values

MOST_BORROWERS = 200
_PARTS = ("hours", "minutes", "seconds")


class TimeForm(forms.Form):
    """A time has three inputs, because "45:30" is hours to some and minutes to others."""

    hours = DurationField(label=_("Hours"), unit="h")
    minutes = DurationField(label=_("Minutes"), unit="min")
    seconds = DurationField(label=_("Seconds"), unit="s")

    def show_time(self, total: int) -> None:
        parts = (total - total % 3600, total % 3600 - total % 60, total % 60)
        self.initial.update(zip(_PARTS, parts, strict=True))

    def clean(self) -> dict[str, Any]:
        """Leaves the whole time in `seconds`."""
        cleaned = self.cleaned_data
        cleaned["seconds"] = sum(cleaned.get(part) or 0 for part in _PARTS) or None
        if (cleaned["seconds"] or 0) > MAX_SECONDS:
            cleaned["seconds"] = None
            self.add_error("hours", _("A solve takes 10,000 hours at most."))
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
        if not (self.errors or cleaned["seconds"] or cleaned["finished"]):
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
        return borrowers_of(self.instance.puzzle.owner_id)


def borrowers_of(owner_id: int) -> list[str]:
    return sorted_once(name for (name,) in _borrowers(owner_id))[:MOST_BORROWERS]


@prepared_values
def _borrowers(owner_id: int) -> QuerySet[Loan, Any]:
    return Loan.objects.of(owner_id).order_by().values_list("borrower").distinct()
