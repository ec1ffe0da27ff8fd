"""The admin's forms for a puzzle and its parts. They read values as the site's forms do."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.forms.formsets import DELETION_FIELD_NAME
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from catalogue.calculation import Calculation
from catalogue.forms.fields import DayField, DurationField
from catalogue.forms.puzzle import BasePuzzleForm
from catalogue.models import GIVEN, MAX_SECONDS, Loan, Puzzle, Sitting, Solve, Unit
from config.kit.forms import MergingForm

# Each row of an inline posts up to ten fields, and Django refuses a request with over 1,000.
MOST_INLINE_ROWS = 20


class PhotosInput(forms.FileInput):
    """Two inputs of one name: one for files, and one that opens a phone's camera."""

    allow_multiple_selected = True
    template_name = "admin/catalogue/photos_input.html"


class PhotosField(forms.Field):
    """It validates nothing. The view stores or refuses each file separately."""

    widget = PhotosInput

    def has_changed(self, initial: Any, data: Any) -> bool:
        return bool(data)


class PuzzleAdminForm(MergingForm, BasePuzzleForm):
    """A derived fact is a hint beside a blank input, so that saving keeps it derived."""

    checked_on = DayField(label=_("Checked on"))
    new_photos = PhotosField(
        label=_("New photos"), required=False, help_text=_("They are kept at 2,400 pixels at most.")
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["unit"] = Unit.CENTIMETRES
        self.stored_status = self.instance.status
        for line in Calculation.of(self.instance).lines:
            if line.derived:
                field = self.fields[GIVEN[line.fact]]
                field.widget.attrs["placeholder"] = line.text
                field.help_text = gettext("Derived: %(value)s") % {"value": line.text}


class ClockField(DurationField):
    """Always shows the hours, since 45:30 could not be read back. A bare number is seconds."""

    input_mode = "text"

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, int):
            return value
        return f"{value // 3600}:{value // 60 % 60:02}:{value % 60:02}"

    def validate(self, value: int | None) -> None:
        if value is not None and not 1 <= value <= MAX_SECONDS:
            raise ValidationError(_("A solve takes from 1 second to 10,000 hours."))


class MomentInput(forms.DateTimeInput):
    input_type = "datetime-local"

    def __init__(self) -> None:
        super().__init__({"step": 1}, format="%Y-%m-%dT%H:%M:%S")


class PartForm(MergingForm):
    def clean_puzzle(self) -> Puzzle:
        """Lock the puzzle, so that it is still there when the row is saved."""
        puzzle: Puzzle = self.cleaned_data["puzzle"]
        if puzzle.pk and not Puzzle.objects.filter(pk=puzzle.pk).lock():
            raise ValidationError(_("This puzzle has just been deleted."))
        return puzzle


class SolveForm(PartForm, forms.ModelForm[Solve]):
    seconds = ClockField(label=_("Time taken"), help_text=_("Such as 1:02:05, or 45 min."))

    class Meta:
        field_classes = {"finished": DayField}


class SittingForm(PartForm, forms.ModelForm[Sitting]):
    started = forms.DateTimeField(label=_("Started at"), widget=MomentInput)
    ended = forms.DateTimeField(label=_("Paused at"), widget=MomentInput, required=False)


class OneSittingForm(SittingForm):
    """For a sitting's own page. Django checks no constraint on its puzzle, which is read-only."""

    def clean_ended(self) -> Any:
        ended = self.cleaned_data["ended"]
        if ended is None and self.instance.pk:
            others = self.instance.puzzle.sittings.exclude(pk=self.instance.pk)
            if others.filter(ended=None).exists():
                raise ValidationError(_("This puzzle’s stopwatch is already running."))
        return ended


class LoanForm(PartForm, forms.ModelForm[Loan]):
    class Meta:
        field_classes = dict.fromkeys(["lent", "due", "returned"], DayField)


class PartFormSet(forms.BaseInlineFormSet[Any, Any, Any]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Show only the newest rows. The others are edited from their own list."""
        super().__init__(*args, **kwargs)
        if not self.is_bound and self.queryset is not None:
            newest = self.queryset.order_by("-pk").values_list("pk", flat=True)
            self.queryset = self.queryset.filter(pk__in=list(newest[:MOST_INLINE_ROWS]))

    def add_fields(self, form: Any, index: int | None) -> None:
        """A row that was deleted elsewhere stays deleted. Django would fail on its hidden id."""
        super().add_fields(form, index)
        was_stored = index is not None and index < self.initial_form_count()
        tick = form.fields.get(DELETION_FIELD_NAME)
        if tick and was_stored and not form.instance.pk:
            tick.initial = True
            tick.disabled = True


class SolveFormSet(PartFormSet):
    def save_new(self, form: Any, commit: bool = True) -> Any:
        return self.instance.record_solve(super().save_new(form, commit=False))

    def delete_existing(self, obj: Solve, commit: bool = True) -> None:
        self.instance.remove_solve(obj)


class OneOpenFormSet(PartFormSet):
    """For rows of which a puzzle has at most one whose `end` is blank."""

    end: str
    too_many: Any

    def clean(self) -> None:
        super().clean()
        count = sum(self._stays_open(form) for form in self.forms if form.is_valid())
        if self.instance.pk:
            # An open row may be too old for the page, or newer than it.
            shown = [form.instance.pk for form in self.initial_forms if form.instance.pk]
            unseen = self.model._default_manager.filter(puzzle=self.instance).exclude(pk__in=shown)
            count += unseen.filter(**{self.end: None}).count()
        if count > 1:
            raise ValidationError(self.too_many)

    def save_existing_objects(self, commit: bool = True) -> list[Any]:
        """The open one is saved last, once any other has been closed or deleted."""
        count = self.initial_form_count()
        self.forms[:count] = sorted(self.forms[:count], key=self._stays_open)
        return super().save_existing_objects(commit)

    def _stays_open(self, form: Any) -> bool:
        is_kept = bool(form.cleaned_data) and not form.cleaned_data.get(DELETION_FIELD_NAME)
        return is_kept and getattr(form.instance, self.end) is None


class LoanFormSet(OneOpenFormSet):
    end = "returned"
    too_many = _("Only one loan can be open at a time.")


class SittingFormSet(OneOpenFormSet):
    end = "ended"
    too_many = _("Only one sitting can be running at a time.")

    def save_new(self, form: Any, commit: bool = True) -> Any:
        self.instance.record_sitting(super().save_new(form, commit=False))
        return form.instance

    def save_existing(self, form: Any, obj: Sitting, commit: bool = True) -> Any:
        self.instance.record_sitting(form.save(commit=False))
        return obj

    def delete_existing(self, obj: Sitting, commit: bool = True) -> None:
        self.instance.remove_sitting(obj)
