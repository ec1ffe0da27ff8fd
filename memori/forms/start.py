"""The three forms that start a game: the 1989 game, training, and a class game.

Each choice brings up only some of the other fields. static/css/memori/start.css hides the rest,
and `applying_fields` leaves them out, so that a hidden field never changes or blocks a game.
"""

from dataclasses import replace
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
from memori.models.options import LEVEL_CHOICES, Dictation
from memori.rules import FIRST_LENGTH, LAST_LENGTH, LEVELS, Options, Reason, RefusedError
from memori.rules.variants import choose_class_strings

# The last length of a class game whose host names none.
USUAL_LAST_LENGTH = 10
# Where no level is chosen, as for phrases and digits, this one gives the pace.
USUAL_LEVEL = 1

SPELLED = _("Add a word to letters that sound alike: “B, bravo”")


class StartForm(forms.Form):
    """What the three have in common."""

    # The fields of `Preferences` that the form opens with, and those that it saves.
    recalled: tuple[str, ...] = ()
    remembered: tuple[str, ...] = ()

    level = forms.TypedChoiceField(
        label=_("Difficulty level"),
        choices=LEVEL_CHOICES,
        coerce=int,
        required=False,
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": _("Choose a level from 1 to 4.")},
    )
    name = NameField(required=False)

    def __init__(self, data: QueryDict | None, player: User | None, **initial: object) -> None:
        recalled = forms.model_to_dict(Preferences.of(player), fields=self.recalled)
        super().__init__(data, initial=recalled | initial)

    def applying_fields(self) -> set[str]:
        raise NotImplementedError

    def check_choices(self) -> None:
        """Adds the errors that involve several fields."""
        if self.cleaned_data.get("name") == "":
            self.add_error("name", self.fields["name"].error_messages["required"])

    def clean(self) -> dict[str, Any]:
        for name in self.fields.keys() - self.applying_fields():
            self.cleaned_data.pop(name, None)
            self.errors.pop(name, None)
        if self.cleaned_data.get("level") == "":
            self.cleaned_data["level"] = self.initial["level"]
        self.check_choices()
        if self.errors:
            # On a phone, the field at fault may be far below the top of the page.
            self.fields[next(iter(self.errors))].widget.attrs["autofocus"] = True
        return self.cleaned_data

    @property
    def options(self) -> Options:
        return Options.standard(self.cleaned_data["level"])

    @property
    def opens_room(self) -> bool:
        return "name" in self.cleaned_data

    @property
    def class_lengths(self) -> range | None:
        return None

    @property
    def to_remember(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        return {name: chosen[name] for name in self.remembered if chosen.get(name, "") != ""}


class GameForm(StartForm):
    """The 1989 game. With no field at all, it asks for the solo game at the remembered level."""

    recalled: tuple[str, ...] = ("level", "company", "names", "name")
    remembered = recalled

    company = forms.ChoiceField(
        label=_("Who plays"), choices=Company.choices, required=False, widget=forms.RadioSelect
    )
    names = NamesField(label=_("The players’ names"), required=False)

    def applying_fields(self) -> set[str]:
        return {"level"} | self.company_fields()

    def company_fields(self) -> set[str]:
        match self.cleaned_data.get("company"):
            case Company.DEVICE:
                return {"company", "names"}
            case Company.ROOM:
                return {"company", "name"}
        return {"company"}

    def check_choices(self) -> None:
        super().check_choices()
        if "names" in self.cleaned_data and len(self.cleaned_data["names"]) < 2:
            self.add_error("names", gettext("Name at least two players, or choose “Just me”."))


class ShowingForm(StartForm):
    """What training and a class game share: what is shown, and how."""

    phrase_language = forms.ChoiceField(
        label=_("Language of the phrases"), choices=settings.LANGUAGES, required=False
    )
    digits = forms.BooleanField(label=_("Digits instead of letters"), required=False)
    backwards = forms.BooleanField(label=_("Answer backwards"), required=False)
    self_paced = forms.BooleanField(
        label=_("Self-paced"),
        help_text=_("No clock: a button brings each letter, and a screen reader announces it."),
        required=False,
    )
    pace = PaceField(
        label=_("Seconds a letter"),
        help_text=_("From 0.4 to 10. Leave it empty for the usual pace."),
        required=False,
    )
    singly = forms.BooleanField(label=_("Show one letter at a time"), required=False)
    spoken = forms.BooleanField(label=_("Say each letter aloud"), required=False)
    spelled = forms.BooleanField(label=SPELLED, required=False)

    def __init__(self, data: QueryDict | None, player: User | None, **initial: object) -> None:
        super().__init__(data, player, **initial)
        if not self.initial.get("phrase_language"):
            self.initial["phrase_language"] = get_language()

    def string_fields(self) -> set[str]:
        if self.cleaned_data.get("mode") == Mode.PHRASES:
            return {"mode", "phrase_language"}
        if self.cleaned_data.get("digits"):
            return {"mode", "digits", "backwards"}
        return {"mode", "digits", "backwards", "level"}

    def showing_fields(self) -> set[str]:
        names = {"self_paced", "singly", "spoken"}
        if not self.cleaned_data.get("self_paced"):
            names.add("pace")
        if self.cleaned_data.get("spoken"):
            names.add("spelled")
        return names

    def check_choices(self) -> None:
        super().check_choices()
        if "phrase_language" in self.cleaned_data:
            language = self.cleaned_data["phrase_language"] or self.initial["phrase_language"]
            self.cleaned_data["phrase_language"] = language
            if not Phrase.objects.filter(language=language).exists():
                self.add_error("phrase_language", wording.REFUSALS[Reason.NO_PHRASES])

    @property
    def options(self) -> Options:
        chosen = self.cleaned_data
        level = chosen.get("level", USUAL_LEVEL)
        if chosen.get("self_paced"):
            beat_ms = None
        elif chosen.get("pace"):
            beat_ms = round(chosen["pace"] * 1000)
        else:
            beat_ms = LEVELS[level].beat_ms
        return Options(
            level,
            beat_ms,
            mode=chosen.get("mode") or Mode.STANDARD,
            phrase_language=chosen.get("phrase_language", ""),
            first_length=chosen.get("first_length") or FIRST_LENGTH,
            digits=chosen.get("digits", False),
            backwards=chosen.get("backwards", False),
            singly=chosen.get("singly", False),
            spoken=chosen.get("spoken", False),
            spelled=chosen.get("spelled", False),
        )


class TrainingForm(ShowingForm, GameForm):
    # Not the company: training always opens for one player.
    recalled = (*ShowingForm.base_fields, "names", "mode", "first_length")
    remembered = recalled

    mode = forms.ChoiceField(
        label=_("Mode"),
        choices=[(mode.value, mode.label) for mode in (Mode.PRACTICE, Mode.PHRASES, Mode.SPAN)],
        widget=forms.RadioSelect,
    )
    first_length = LengthField(
        label=_("Starting length"), widget=forms.NumberInput({"placeholder": FIRST_LENGTH})
    )

    def __init__(self, data: QueryDict | None, player: User | None) -> None:
        super().__init__(data, player, company=Company.ALONE)
        if self.initial["mode"] not in (Mode.PHRASES, Mode.SPAN):
            self.initial["mode"] = Mode.PRACTICE

    def applying_fields(self) -> set[str]:
        names = self.string_fields() | self.showing_fields()
        mode = self.cleaned_data.get("mode")
        if mode == Mode.PRACTICE:
            names.add("first_length")
        if mode != Mode.SPAN:
            names |= self.company_fields()
        return names


class ClassForm(ShowingForm):
    """With a list it plays that list, and otherwise random strings or the site's phrases."""

    recalled = ("level", "name", "phrase_language")
    remembered = ("name",)

    mode = forms.ChoiceField(
        label=_("What to remember"),
        choices=[(Mode.STANDARD.value, _("Letters")), (Mode.PHRASES.value, Mode.PHRASES.label)],
        initial=Mode.STANDARD,
        required=False,
        widget=forms.RadioSelect,
    )
    word_list = forms.ModelChoiceField(
        WordList.objects.none(),
        required=False,
        widget=forms.HiddenInput,
        error_messages={"invalid_choice": _("You have no such list. It may have been deleted.")},
    )
    dictation = forms.ChoiceField(
        label=_("How pupils get each word"),
        choices=[
            ("", _("It is shown, letter by letter")),
            (Dictation.TEACHER.value, _("Dictation: I read it out")),
            (Dictation.DEVICE.value, _("Dictation: their device says it")),
        ],
        initial="",
        required=False,
        widget=forms.RadioSelect,
    )
    from_length = LengthField(label=_("First length"))
    to_length = LengthField(label=_("Last length"))

    def __init__(self, data: QueryDict | None, player: User | None, **initial: object) -> None:
        super().__init__(data, player, **initial)
        if player:
            self.fields["word_list"].queryset = player.memori_lists.all()  # type: ignore[attr-defined]

    @property
    def chosen_list(self) -> WordList | None:
        values = self.cleaned_data if self.is_bound else self.initial
        return values.get("word_list")

    def applying_fields(self) -> set[str]:
        names = {"name", "word_list", "from_length", "to_length"}
        if not self.chosen_list:
            return names | self.string_fields() | self.showing_fields()
        if self.cleaned_data.get("dictation"):
            return names | {"dictation"}
        return names | {"dictation"} | self.showing_fields()

    def check_choices(self) -> None:
        super().check_choices()
        if self.errors:
            return
        if not self.class_lengths:
            self.add_error("to_length", gettext("The last length cannot be below the first."))
            return
        if self.chosen_list:
            phrases = self.chosen_list.lines
        else:
            phrases = Phrase.objects.texts_in(self.options.phrase_language)
        try:
            choose_class_strings(self.options, self.class_lengths, phrases, Random())  # noqa: S311
        except RefusedError as error:
            self.add_error("to_length", error.sentence(wording.REFUSALS))

    @property
    def class_lengths(self) -> range:
        first = self.cleaned_data["from_length"]
        last = self.cleaned_data["to_length"]
        if self.chosen_list:
            return range(first or 1, (last or LAST_LENGTH) + 1)
        if not first:
            first = min(FIRST_LENGTH, last or FIRST_LENGTH)
        if not last:
            last = max(first, USUAL_LAST_LENGTH)
        return range(first, last + 1)

    @property
    def options(self) -> Options:
        options = super().options
        if self.chosen_list is None:
            return options
        dictation = self.cleaned_data["dictation"]
        if dictation:
            options = replace(options, dictation=dictation, beat_ms=None)
        return self.chosen_list.apply_to(options)
