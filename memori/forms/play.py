"""Joining a room, and making a move."""

from dataclasses import replace

from django import forms
from django.utils.translation import gettext_lazy as _

from config.kit.text import words
from memori.forms.fields import NameField
from memori.forms.start import SPELLED
from memori.rules import Options

LONGEST_ANSWER = 100


class JoinForm(forms.Form):
    name = NameField()
    self_paced = forms.BooleanField(label=_("Self-paced: I call up each letter"), required=False)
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
        label=_("Code"),
        max_length=30,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
        error_messages={"required": _("Type the code that your host or teacher gave you.")},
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
