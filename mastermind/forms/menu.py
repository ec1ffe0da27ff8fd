"""The menu's choice of a game, and the settings."""

from collections.abc import Iterable
from dataclasses import asdict
from random import Random
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from mastermind import levels
from mastermind.models import Level, Preferences
from mastermind.models.preferences import MENU_MODES
from mastermind.rules import Format

OFFERED = {"pegs": levels.CUSTOM_PEGS, "colours": levels.CUSTOM_COLOURS, "rows": levels.CUSTOM_ROWS}


def _number_field(name: str, label: Any, refusal: Any) -> forms.TypedChoiceField:
    """Accepts the values that the Advanced panel offers, and those of the four levels."""
    values = {*OFFERED[name], *(getattr(fmt, name) for fmt in levels.LEVELS.values())}
    return forms.TypedChoiceField(
        label=label,
        choices=[(value, value) for value in sorted(values)],
        coerce=int,
        required=False,
        error_messages={"invalid_choice": refusal},
    )


class StartForm(forms.Form):
    """A mode, a level and the Advanced panel. What is left out, or refused, is the last choice."""

    mode = forms.ChoiceField(
        choices=MENU_MODES,
        required=False,
        error_messages={"invalid_choice": _("There is no such mode. Choose one of the two tabs.")},
    )
    level = forms.ChoiceField(
        choices=Level.choices,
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
        """What the switches say, even while the number of pegs forces duplicates on."""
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

    def number_controls(self) -> Iterable[tuple[forms.BoundField, int, tuple[int, ...]]]:
        """Each field, with its value and its options. A level's value is added to the options."""
        for name, offered in OFFERED.items():
            value = getattr(self.panel, name)
            options = {*offered, value, getattr(self.last, name)}
            yield self[name], value, tuple(sorted(options))

    def game_format(self, rng: Random) -> Format:
        if self.chosen_level == Level.RANDOM:
            return levels.random_challenge(rng)
        return levels.LEVELS.get(self.chosen_level, self.panel)

    def choice(self) -> dict[str, Any]:
        """What to remember for the next game."""
        return {"mode": self.chosen_mode, "level": self.chosen_level, **asdict(self.panel)}

    @property
    def changes_the_choice(self) -> bool:
        return any(getattr(self.last, name) != value for name, value in self.choice().items())


class PreferencesForm(forms.ModelForm[Preferences]):
    class Meta:
        model = Preferences
        fields = (*Preferences.CHOICES, "accessible", *Preferences.AIDS)
        widgets = {"accessible": forms.CheckboxInput({"role": "switch"})}

    def changes(self) -> dict[str, Any]:
        """The fields that `only` names, or all of them if it names none.

        The page saves after each choice, and names the fields that were changed in it. A stale
        tab then does not overwrite the others.
        """
        named = self.data.get("only", "").split()
        changed = {name: value for name, value in self.cleaned_data.items() if name in named}
        return changed or self.cleaned_data
