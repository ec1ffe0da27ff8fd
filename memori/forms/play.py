"""Joining a room, making a move, and keeping a list."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from config.kit.forms import MergingForm
from config.kit.text import words
from memori.forms.fields import NameField
from memori.forms.start import SPELLED
from memori.models import WordList
from memori.rules import Options

LONGEST_ANSWER = 100


class JoinForm(forms.Form):
    name = NameField()
    self_paced = forms.BooleanField(label=_("Step through the letters myself"), required=False)
    spoken = forms.BooleanField(label=_("Say each letter aloud"), required=False)
    spelled = forms.BooleanField(label=SPELLED, required=False)

    def adapt(self, options: Options) -> Options:
        """The room's options, as this player needs them."""
        return replace(
            options,
            beat_ms=None if self.cleaned_data["self_paced"] else options.beat_ms,
            spoken=options.spoken or self.cleaned_data["spoken"],
            spelled=options.spelled or self.cleaned_data["spelled"],
        )


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Room code"),
        max_length=30,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
        error_messages={"required": _("Type the code that the host shows.")},
    )

    def clean_code(self) -> str:
        """However it was spaced or capitalised."""
        return "".join(words(self.cleaned_data["code"])).upper()


class MoveForm(forms.Form):
    turn = forms.IntegerField()


class AnswerForm(MoveForm):
    # The rules say what an empty answer is.
    answer = forms.CharField(
        required=False,
        max_length=LONGEST_ANSWER,
        error_messages={"max_length": _("An answer has at most %(limit_value)s characters.")},
    )


class WordListForm(MergingForm, forms.ModelForm[WordList]):
    class Meta:
        model = WordList
        fields = ["title", "text", "language", "accents_count"]
        labels = {"accents_count": _("Accents count, for spelling")}
        help_texts = {
            "text": _("One a line, each of 2 to 40 letters. Up to 200 lines."),
            "language": _("For the voice that says the letters."),
        }
        widgets = {"text": forms.Textarea({"rows": 12, "autocapitalize": "off"})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Or a blank first line would shift the numbers that errors give.
        self.fields["text"].strip = False  # type: ignore[attr-defined]
