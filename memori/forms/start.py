"""The start page's form."""

from random import Random
from typing import Any

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from config.kit.models import User
from memori import wording
from memori.forms.fields import LengthField, NameField, NamesField, PaceField
from memori.models import Company, Mode, Phrase, Preferences, WordList
from memori.models.options import LEVEL_CHOICES
from memori.rules import FIRST_LENGTH, LAST_LENGTH, LEVELS, Options, Reason, RefusedError
from memori.rules.options import LEAST_LENGTH
from memori.rules.variants import draw_class_strings

# Of a class game whose host names none. A list is played whole.
USUAL_LAST_LENGTH = 10

SPELLED = _("Add a word to letters that sound alike: “B, bravo”")

# The fields that each choice brings up. static/css/memori/start.css hides the others.
_SHOWING = ["singly", "spoken", "spelled"]
FIELDS_OF = {
    Mode.STANDARD: [],
    Mode.PRACTICE: ["pace", "first_length", "digits", "backwards", *_SHOWING],
    Mode.PHRASES: ["word_list", "phrase_language", "pace", "self_paced", *_SHOWING],
    Mode.SELF_PACED: ["first_length", "digits", "backwards", *_SHOWING],
    Mode.SPAN: ["pace", "digits", "backwards", "self_paced", *_SHOWING],
    Company.ALONE: [],
    Company.DEVICE: ["names"],
    Company.ROOM: ["name", "is_class"],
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
        label=_("Mode"),
        choices=[choice for choice in Mode.choices if choice[0] in FIELDS_OF],
        required=False,
        widget=forms.RadioSelect,
    )
    company = forms.ChoiceField(
        label=_("Who plays"), choices=Company.choices, required=False, widget=forms.RadioSelect
    )
    names = NamesField(label=_("The players’ names"), required=False)
    name = NameField(required=False)
    is_class = forms.BooleanField(label=_("Class game: I start each round"), required=False)
    from_length = LengthField(label=_("First length"))
    to_length = LengthField(label=_("Last length"))
    word_list = forms.ModelChoiceField(
        WordList.objects.none(),
        label=_("Words from"),
        empty_label=_("The site’s phrases"),
        required=False,
    )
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
    spelled = forms.BooleanField(label=SPELLED, required=False)
    first_length = LengthField(
        label=_("Starting length"), widget=forms.NumberInput({"placeholder": 3})
    )
    digits = forms.BooleanField(label=_("Digits instead of letters"), required=False)
    backwards = forms.BooleanField(label=_("Answer backwards"), required=False)

    def __init__(
        self, data: QueryDict | None, player: User | None, asked: dict[str, str] | None = None
    ) -> None:
        """`asked` holds the choices that a link makes in advance."""
        preferences = Preferences.of(player)
        initial = forms.model_to_dict(preferences)
        initial["phrase_language"] = preferences.phrase_language or get_language()
        super().__init__(data, initial=initial | (asked or {}))
        self.offers_lists = bool(player and not player.is_guest and player.memori_lists.exists())
        if player and self.offers_lists:
            self.fields["word_list"].queryset = player.memori_lists.all()  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        """Keeps only the fields that apply, so that a hidden one never blocks the form."""
        chosen = self.cleaned_data
        mode = chosen.get("mode") or Mode.STANDARD
        company = chosen.get("company") or Company.ALONE
        applying = {"level", "mode", "company", *FIELDS_OF[mode], *FIELDS_OF[company]}
        if company == Company.ROOM and chosen.get("is_class"):
            applying = applying - {"first_length"} | {"from_length", "to_length"}
        if chosen.get("word_list"):
            applying.discard("phrase_language")
        if not chosen.get("spoken"):
            applying.discard("spelled")
        for name in self.fields.keys() - applying:
            chosen.pop(name, None)
            self.errors.pop(name, None)
        chosen["level"] = chosen.get("level") or self.initial["level"]
        self._check_players()
        self._check_phrases()
        self._check_class()
        if self.errors:
            # On a phone, the field at fault may be far below the top of the page.
            self.fields[next(iter(self.errors))].widget.attrs["autofocus"] = True
        return {name: value for name, value in chosen.items() if value != ""}

    def _check_players(self) -> None:
        chosen = self.cleaned_data
        if chosen.get("mode") == Mode.SPAN and chosen.get("company") not in (
            None,
            "",
            Company.ALONE,
        ):
            self.add_error("mode", gettext("A span test is taken alone. Choose “Just me”."))
        if "names" in chosen and len(chosen["names"]) < 2:
            self.add_error("names", gettext("Name at least two players, or choose “Just me”."))
        if chosen.get("name") == "":
            self.add_error("name", self.fields["name"].error_messages["required"])

    def _check_phrases(self) -> None:
        if "phrase_language" in self.cleaned_data:
            language = self.cleaned_data["phrase_language"] or self.initial["phrase_language"]
            self.cleaned_data["phrase_language"] = language
            if not Phrase.objects.filter(language=language).exists():
                self.add_error("phrase_language", wording.REFUSALS[Reason.NO_PHRASES])

    def _check_class(self) -> None:
        if self.errors or (lengths := self.class_lengths) is None:
            return
        if not lengths:
            self.add_error("to_length", gettext("The last length cannot be below the first."))
            return
        options, word_list = self.options, self.cleaned_data.get("word_list")
        phrases = word_list.lines if word_list else Phrase.objects.texts_in(options.phrase_language)
        try:
            draw_class_strings(options, lengths, phrases, Random())  # noqa: S311
        except RefusedError as error:
            self.add_error("to_length", error.sentence(wording.REFUSALS))

    @property
    def class_lengths(self) -> range | None:
        chosen = self.cleaned_data
        if not chosen.get("is_class"):
            return None
        first, last = chosen["from_length"], chosen["to_length"]
        if chosen.get("word_list"):
            return range(first or LEAST_LENGTH, (last or LAST_LENGTH) + 1)
        first = first or min(FIRST_LENGTH, last or FIRST_LENGTH)
        return range(first, (last or max(first, USUAL_LAST_LENGTH)) + 1)

    @property
    def options(self) -> Options:
        chosen = self.cleaned_data
        pace, word_list = chosen.get("pace"), chosen.get("word_list")
        beat_ms = round(pace * 1000) if pace else LEVELS[chosen["level"]].beat_ms
        is_self_paced = chosen.get("mode") == Mode.SELF_PACED or chosen.get("self_paced")
        ticks = ["singly", "spoken", "spelled", "digits", "backwards"]
        return Options(
            chosen["level"],
            None if is_self_paced else beat_ms,
            phrase_language=word_list.language if word_list else chosen.get("phrase_language", ""),
            mode=Mode.LIST if word_list else chosen.get("mode") or Mode.STANDARD,
            first_length=chosen.get("first_length") or FIRST_LENGTH,
            accents_count=bool(word_list and word_list.accents_count),
            **{name: chosen.get(name, False) for name in ticks},
        )

    @property
    def to_remember(self) -> dict[str, Any]:
        remembered = {field.name for field in Preferences._meta.fields}
        return {name: value for name, value in self.cleaned_data.items() if name in remembered}
