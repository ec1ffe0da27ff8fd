"""Choosing a row of pegs without JavaScript."""

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from config.kit.errors import RefusedError
from mastermind import wording
from mastermind.board import Deal, full_row
from mastermind.rules import Code, Format


class HolesForm(forms.Form):
    """A radio button for each colour of each hole. `parts/holes.html` renders them."""

    format: Format

    def add_holes(self, fmt: Format) -> None:
        self.format = fmt
        for number in range(1, fmt.pegs + 1):
            self.fields[f"hole_{number}"] = forms.TypedChoiceField(
                label=_("Hole %(number)s") % {"number": number},
                choices=list(enumerate(wording.COLOURS[: fmt.colours])),
                coerce=int,
                empty_value=None,
                required=False,
                widget=forms.RadioSelect,
            )

    def holes(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("hole_")]

    def chosen_row(self) -> Code:
        """For `clean`. Raises a ValidationError if a hole is empty."""
        row = [self.cleaned_data.get(hole.name) for hole in self.holes()]
        try:
            return full_row(self.format, row)
        except RefusedError as refusal:
            raise ValidationError(refusal.sentence(wording.REFUSALS)) from None

    def chosen_code(self) -> Code:
        """As `chosen_row`, for a secret, which must also keep to the limit on repeats."""
        row = self.chosen_row()
        try:
            return Deal.set_by_hand(self.format, row).secret
        except RefusedError as refusal:
            raise ValidationError(refusal.sentence(wording.REFUSALS)) from None
