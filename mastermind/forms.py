"""The menu's form, the board's, and the settings."""

from collections.abc import Iterable
from dataclasses import asdict
from random import Random
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.forms.boundfield import BoundWidget
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from config.kit.errors import RefusedError
from mastermind import levels, wording
from mastermind.board import full_row
from mastermind.models import Game, Level, Preferences
from mastermind.models.preferences import MENU_MODES
from mastermind.rules import DIGITS, Code, Format

EMPTY_HOLE = "-"
NO_TURN = _("The row came without its turn number. Reload the page.")
OFFERED = {"pegs": levels.CUSTOM_PEGS, "colours": levels.CUSTOM_COLOURS, "rows": levels.CUSTOM_ROWS}


def _number_field(name: str, label: Any, refusal: Any) -> forms.TypedChoiceField:
    """Takes the panel's own values, and those that a level can copy into it."""
    values = {*OFFERED[name], *(getattr(fmt, name) for fmt in levels.LEVELS.values())}
    return forms.TypedChoiceField(
        label=label,
        choices=[(value, value) for value in sorted(values)],
        coerce=int,
        required=False,
        error_messages={"invalid_choice": refusal},
    )


def _described(radio: dict[str, Any]) -> dict[str, Any]:
    level = radio["value"]
    radio["attrs"] |= {"id": f"level-{level}", "aria-describedby": f"about-{level}"}
    return radio


class StartForm(forms.Form):
    """A mode, a level and the Advanced panel. What is left out, or refused, is the last choice."""

    mode = forms.ChoiceField(
        choices=MENU_MODES,
        required=False,
        error_messages={"invalid_choice": _("There is no such mode. Choose one of the two tabs.")},
    )
    level = forms.ChoiceField(
        choices=Level.choices,
        widget=forms.RadioSelect,
        required=False,
        error_messages={"invalid_choice": _("There is no such level. Choose one of the cards.")},
    )
    pegs = _number_field("pegs", _("Pegs"), _("A code has 3 to 8 pegs."))
    colours = _number_field("colours", _("Colours"), _("A game has 4 to 10 colours."))
    rows = _number_field("rows", _("Rows"), _("A board has 4, 6, 8, 10, 15, 20, 25 or 30 rows."))
    duplicates = forms.BooleanField(required=False)
    triples = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict, last: Preferences) -> None:
        super().__init__(data)
        self.last = last
        self.full_clean()

    @property
    def chosen_mode(self) -> str:
        return self.cleaned_data.get("mode") or self.last.mode

    @property
    def chosen_level(self) -> str:
        return self.cleaned_data.get("level") or self.last.level

    @property
    def panel(self) -> Format:
        """What the Advanced panel holds. Choosing one of the four levels copies its format in."""
        if copied := levels.LEVELS.get(self.cleaned_data.get("level", "")):
            return copied
        numbers = {
            name: self.cleaned_data.get(name) or getattr(self.last, name) for name in OFFERED
        }
        return levels.custom_format(**numbers, max_repeats=self.wanted_repeats)

    @property
    def wanted_repeats(self) -> int:
        """Before the pegs force duplicates on, so that the switch can go back to it."""
        # A switch that is off sends nothing, so it counts as off only if the panel was sent.
        if not any(name in self.data for name in (*OFFERED, "duplicates")):
            return self.last.max_repeats
        if not self.cleaned_data["duplicates"]:
            return 1
        return 3 if self.cleaned_data["triples"] else 2

    @property
    def forces_duplicates(self) -> bool:
        return levels.needs_duplicates(self.panel.pegs, self.panel.colours)

    @property
    def offers_triples(self) -> bool:
        return self.panel.max_repeats > 1 and 3 in (self.panel.max_repeats, self.last.max_repeats)

    def level_radios(self) -> list[BoundWidget]:
        """With the chosen level checked, though the request may not have named it."""
        field = self["level"]
        radios = field.field.widget.subwidgets(field.html_name, self.chosen_level)
        return [
            BoundWidget(field.field.widget, _described(radio), self.renderer) for radio in radios
        ]

    def number_controls(self) -> Iterable[tuple[forms.BoundField, int, list[int]]]:
        """Each with its value and its options, which a level's own value may have joined."""
        for name, offered in OFFERED.items():
            value = getattr(self.panel, name)
            yield self[name], value, sorted({*offered, value, getattr(self.last, name)})

    def game_format(self, rng: Random) -> Format:
        if self.chosen_level == Level.RANDOM:
            return levels.random_challenge(rng)
        return levels.LEVELS.get(self.chosen_level, self.panel)

    def choice(self) -> dict[str, Any]:
        """What to remember for the next game."""
        return {"mode": self.chosen_mode, "level": self.chosen_level, **asdict(self.panel)}


class StopwatchField(forms.IntegerField):
    """Milliseconds. A senseless reading counts as none, since it is no reason to refuse a move."""

    def clean(self, value: Any) -> int | None:
        try:
            milliseconds: int = super().clean(value)
        except ValidationError:
            return None
        return milliseconds if milliseconds >= 0 else None


class GiveUpForm(forms.Form):
    thinking_ms = StopwatchField()


class MoveForm(forms.Form):
    turn = forms.IntegerField(
        min_value=0, error_messages=dict.fromkeys(["required", "invalid", "min_value"], NO_TURN)
    )
    guess = forms.Field(required=False)
    thinking_ms = StopwatchField()
    insist = forms.BooleanField(required=False)

    def __init__(self, data: Any, game: Game) -> None:
        super().__init__(data)
        self.game = game

    def clean_guess(self) -> Code:
        sent = self.cleaned_data["guess"] or ""
        row = [None if digit == EMPTY_HOLE else DIGITS.find(digit) for digit in sent]
        try:
            return full_row(self.game.format, row)
        except RefusedError as refusal:
            raise ValidationError(refusal.sentence(wording.REFUSALS)) from None

    @property
    def refusal(self) -> str:
        return " ".join(str(error) for errors in self.errors.values() for error in errors)


class AidsForm(forms.ModelForm[Preferences]):
    class Meta:
        model = Preferences
        fields = Preferences.AIDS


class PreferencesForm(forms.ModelForm[Preferences]):
    class Meta:
        model = Preferences
        fields = (*Preferences.CHOICES, "accessible", *Preferences.AIDS)
        widgets = {"accessible": forms.CheckboxInput({"role": "switch"})}
