"""What is sent with a photo to be counted, and the grid that is accepted."""

from typing import Any

import numpy as np
from django import forms
from django.utils.translation import gettext_lazy as _
from PIL import Image

from catalogue.forms.calculator import FactsForm
from catalogue.forms.fields import CountField
from catalogue.jigsaw.counting import Outline
from catalogue.jigsaw.facts import MAX_COUNT, Fact
from catalogue.jigsaw.grid import Grid
from catalogue.wording import LABELS, too_large

BAD_CORNERS = _("The four corners must go clockwise round the puzzle, from its top left.")


class CountForm(FactsForm):
    """Of the calculator's fields, only the box's count and size matter here, as hints."""

    corners = forms.CharField(required=False, max_length=200)
    moved = forms.BooleanField(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)  # type: ignore[misc]
        for name in ("width", "height", "unit"):
            self.fields[name].widget = forms.HiddenInput()

    @property
    def box(self) -> dict[str, str]:
        """The hints as they were typed, to take back to the calculator."""
        fields = (self[name] for name in ("box_pieces", "width", "height", "unit"))
        return {field.html_name: field.value() for field in fields if field.value()}

    def outline_in(self, photo: Image.Image) -> Outline | None:
        """The corners, if the user has moved them. They are sent as shares of the photo's sides."""
        if not self.cleaned_data["moved"]:
            return None
        try:
            shares = np.array(self.cleaned_data["corners"].split(), float).reshape(4, 2)
        except ValueError:
            raise forms.ValidationError(BAD_CORNERS) from None
        outline = Outline.of(shares.clip(-9, 9) * photo.size)
        if not outline.could_be_in(photo):
            raise forms.ValidationError(BAD_CORNERS)
        return outline


class GridForm(forms.Form):
    columns = CountField(label=LABELS[Fact.COLUMNS], required=True)
    rows = CountField(label=LABELS[Fact.ROWS], required=True)

    @property
    def grid(self) -> Grid:
        return Grid(self.cleaned_data["columns"], self.cleaned_data["rows"])

    def clean(self) -> None:
        if not self.errors and self.grid.pieces > MAX_COUNT:
            raise forms.ValidationError(too_large(self.grid))
