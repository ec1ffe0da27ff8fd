"""Keeping a list, setting it as homework, and doing it."""

from datetime import date
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.kit.forms import MergingForm
from memori.forms.fields import NameField
from memori.models import Homework, WordList
from memori.models.homework import LONGEST_DURATION, USUAL_DURATION


class WordListForm(MergingForm, forms.ModelForm[WordList]):
    class Meta:
        model = WordList
        fields = ["title", "text", "sentences", "language", "accents_count"]
        labels = {"accents_count": _("Spelling counts: accents, apostrophes and hyphens")}
        help_texts = {
            "text": _(
                "One a line, or with commas between them. Numbering and bullets are removed."
            ),
            "sentences": _("One a line. In a dictation, each goes with the word that it contains."),
            "language": _("For the voice that says the words."),
        }
        widgets = {
            "text": forms.Textarea({"rows": 10, "autocapitalize": "off"}),
            "sentences": forms.Textarea({"rows": 5}),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Stripping a blank first line would shift the line numbers that errors give.
        self.fields["text"].strip = False  # type: ignore[attr-defined]


class LastDayForm(MergingForm, forms.ModelForm[Homework]):
    class Meta:
        model = Homework
        fields = ["last_day"]
        widgets = {"last_day": forms.DateInput({"type": "date"}, format="%Y-%m-%d")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.instance.pk:
            self.initial["last_day"] = timezone.localdate() + USUAL_DURATION

    def clean_last_day(self) -> date:
        day: date = self.cleaned_data["last_day"]
        today = timezone.localdate()
        if day == self.instance.last_day:
            return day
        if day < today:
            raise forms.ValidationError(gettext("That day is past. Choose today or a later one."))
        if day > today + LONGEST_DURATION:
            raise forms.ValidationError(gettext("Choose a day within a year from now."))
        return day


class PupilForm(forms.Form):
    name = NameField(
        label=_("Your first name"),
        error_messages={"required": _("Type your name, so that your teacher knows who you are.")},
    )
