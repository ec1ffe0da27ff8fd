"""What a player sends from a game's page."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from config.kit.errors import RefusedError
from config.kit.forms import MergingForm
from mastermind import levels, wording
from mastermind.board import full_row
from mastermind.models import Game
from mastermind.rules import DIGITS, Code

EMPTY_HOLE = "-"
NO_TURN = _("The row came without its turn number. Reload the page.")


class StopwatchField(forms.IntegerField):
    """Milliseconds. An invalid value counts as left out, since it is no reason to refuse a move."""

    def clean(self, value: Any) -> int | None:
        try:
            milliseconds: int = super().clean(value)
        except ValidationError:
            return None
        return milliseconds if milliseconds >= 0 else None


class ReadingForm(forms.Form):
    """How long the present turn has been in view, by the stopwatch of one browser."""

    thinking_ms = StopwatchField()
    stopwatch = forms.SlugField(max_length=32, required=False)


class TurnForm(ReadingForm):
    turn = forms.IntegerField(
        min_value=0, error_messages=dict.fromkeys(["required", "invalid", "min_value"], NO_TURN)
    )


class MoveForm(TurnForm):
    guess = forms.Field(required=False)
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


class PuzzleForm(forms.Form):
    rows = forms.IntegerField(min_value=1, max_value=max(levels.CUSTOM_ROWS))


class HintForm(forms.Form):
    """Which hint is wanted. An invalid value counts as left out."""

    rung = forms.CharField(required=False)
    step = forms.IntegerField(min_value=0, required=False)


class AidsForm(MergingForm, forms.Form):
    def __init__(self, data: QueryDict | None, game: Game) -> None:
        super().__init__(data, initial=game.aids)
        self.fields |= forms.fields_for_model(Game, Game.AIDS)
