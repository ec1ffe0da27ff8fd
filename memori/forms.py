from dataclasses import replace
from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from config.kit.text import fold
from memori import wording
from memori.models import Company, Mode, Phrase, Preferences
from memori.models.options import LEVEL_CHOICES
from memori.models.preferences import LONGEST_NAME
from memori.rules import LEVELS, Options, Reason
from memori.rules.options import FASTEST_BEAT_MS, MOST_PLAYERS, SLOWEST_BEAT_MS


class NameField(forms.CharField):
    default_error_messages = {
        "required": _("Type a name, so that the others know who you are."),
        "max_length": _("A name has at most %(limit_value)s characters."),
    }

    def __init__(self, **kwargs: Any) -> None:
        widget = forms.TextInput({"autocomplete": "nickname"})
        super().__init__(label=_("Your name"), max_length=LONGEST_NAME, widget=widget, **kwargs)

    def to_python(self, value: object) -> str:
        """Without control and invisible characters, which would make a blank name."""
        spaced = " ".join(str(value or "").split())
        # Emoji are joined by U+200D.
        return "".join(c for c in spaced if c.isprintable() or c == "\u200d").strip(" \u200d")


class NamesWidget(forms.Widget):
    template_name = "memori/widgets/names.html"
    use_fieldset = True

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        return list(data.getlist(name))

    def format_value(self, value: Any) -> Any:
        names = [name for name in value or [] if name.strip()]
        return [*names, *[""] * MOST_PLAYERS][:MOST_PLAYERS]


class NamesField(forms.Field):
    """The players who share a device. Boxes left empty are skipped."""

    widget = NamesWidget({"maxlength": LONGEST_NAME})

    def to_python(self, value: Any) -> list[str]:
        return [name for typed in value or [] if (name := NameField(required=False).clean(typed))]

    def validate(self, value: list[str]) -> None:
        if len(value) > MOST_PLAYERS:
            message = gettext("At most %(count)s can play.")
            raise ValidationError(message, params={"count": MOST_PLAYERS})
        if len({fold(name) for name in value}) < len(value):
            raise ValidationError(gettext("Two players have the same name. Tell them apart."))


class PaceField(forms.FloatField):
    """Seconds, with a decimal point or comma in either language."""

    default_error_messages = dict.fromkeys(
        ["invalid", "min_value", "max_value"], _("Type a number of seconds from 0.4 to 10.")
    )

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(
            min_value=FASTEST_BEAT_MS / 1000,
            max_value=SLOWEST_BEAT_MS / 1000,
            localize=True,
            widget=forms.TextInput({"inputmode": "decimal", "autocomplete": "off"}),
            **kwargs,
        )

    def clean(self, value: Any) -> Any:
        return super().clean(str(value or "").strip().replace(",", "."))


# The fields that each choice brings up. static/css/memori/start.css hides the others.
FIELDS_OF = {
    Mode.STANDARD: [],
    Mode.PRACTICE: ["pace", "singly", "spoken"],
    Mode.PHRASES: ["phrase_language", "pace", "self_paced", "singly", "spoken"],
    Mode.SELF_PACED: ["singly", "spoken"],
    Company.ALONE: [],
    Company.DEVICE: ["names"],
    Company.ROOM: ["name"],
}


class StartForm(forms.Form):
    """With no field at all, it asks for the standard solo game at the remembered level."""

    level = forms.TypedChoiceField(
        label=_("Difficulty level"),
        choices=LEVEL_CHOICES,
        coerce=int,
        required=False,
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": _("Choose a level from 1 to 4.")},
    )
    mode = forms.ChoiceField(
        label=_("Mode"), choices=Mode.choices, required=False, widget=forms.RadioSelect
    )
    company = forms.ChoiceField(
        label=_("Who plays"), choices=Company.choices, required=False, widget=forms.RadioSelect
    )
    names = NamesField(label=_("The players’ names"), required=False)
    name = NameField(required=False)
    phrase_language = forms.ChoiceField(
        label=_("Language of the phrases"), choices=settings.LANGUAGES, required=False
    )
    pace = PaceField(
        label=_("Seconds a letter"),
        help_text=_("From 0.4 to 10. Leave it empty for the level’s pace."),
        required=False,
    )
    self_paced = forms.BooleanField(label=_("Step through the letters myself"), required=False)
    singly = forms.BooleanField(label=_("Show one letter at a time"), required=False)
    spoken = forms.BooleanField(label=_("Say each letter aloud"), required=False)

    def __init__(self, data: QueryDict | None, preferences: Preferences) -> None:
        initial = forms.model_to_dict(preferences)
        initial["phrase_language"] = preferences.phrase_language or get_language()
        super().__init__(data, initial=initial)

    def clean(self) -> dict[str, Any]:
        """Keeps only the fields that apply, so that a hidden one never blocks the form."""
        chosen = self.cleaned_data
        mode = chosen.get("mode") or Mode.STANDARD
        company = chosen.get("company") or Company.ALONE
        applying = {"level", "mode", "company", *FIELDS_OF[mode], *FIELDS_OF[company]}
        for name in self.fields.keys() - applying:
            chosen.pop(name, None)
            self.errors.pop(name, None)
        chosen["level"] = chosen.get("level") or self.initial["level"]
        self._check_players()
        self._check_phrases()
        if self.errors:
            # On a phone, the field at fault may be far below the top of the page.
            self.fields[next(iter(self.errors))].widget.attrs["autofocus"] = True
        return {name: value for name, value in chosen.items() if value != ""}

    def _check_players(self) -> None:
        if "names" in self.cleaned_data and len(self.cleaned_data["names"]) < 2:
            self.add_error("names", gettext("Name at least two players, or choose “Just me”."))
        if self.cleaned_data.get("name") == "":
            self.add_error("name", self.fields["name"].error_messages["required"])

    def _check_phrases(self) -> None:
        if "phrase_language" in self.cleaned_data:
            language = self.cleaned_data["phrase_language"] or self.initial["phrase_language"]
            self.cleaned_data["phrase_language"] = language
            if not Phrase.objects.filter(language=language).exists():
                self.add_error("phrase_language", wording.REFUSALS[Reason.NO_PHRASES])

    @property
    def options(self) -> Options:
        chosen = self.cleaned_data
        pace = chosen.get("pace")
        beat_ms = round(pace * 1000) if pace else LEVELS[chosen["level"]].beat_ms
        is_self_paced = chosen.get("mode") == Mode.SELF_PACED or chosen.get("self_paced")
        return Options(
            chosen["level"],
            None if is_self_paced else beat_ms,
            singly=chosen.get("singly", False),
            spoken=chosen.get("spoken", False),
            phrase_language=chosen.get("phrase_language", ""),
        )


class JoinForm(forms.Form):
    name = NameField()
    self_paced = forms.BooleanField(label=_("Step through the letters myself"), required=False)
    spoken = forms.BooleanField(label=_("Say each letter aloud"), required=False)

    def adapt(self, options: Options) -> Options:
        """The room's options, as this player needs them."""
        return replace(
            options,
            beat_ms=None if self.cleaned_data["self_paced"] else options.beat_ms,
            spoken=options.spoken or self.cleaned_data["spoken"],
        )


LONGEST_ANSWER = 100


class MoveForm(forms.Form):
    turn = forms.IntegerField()


class AnswerForm(MoveForm):
    # The rules say what an empty answer is.
    answer = forms.CharField(
        required=False,
        max_length=LONGEST_ANSWER,
        error_messages={"max_length": _("An answer has at most %(limit_value)s characters.")},
    )
