"""What is sent with a photo to be counted, and the grid that is accepted."""

from typing import Any

import numpy as np
from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from PIL import Image

from catalogue.forms.calculator import FactsForm, claimed_source
from catalogue.forms.fields import CountField
from catalogue.jigsaw.counting import Outline
from catalogue.jigsaw.facts import MAX_COUNT, Fact
from catalogue.jigsaw.grid import Grid
from catalogue.models import GridSource
from catalogue.wording import LABELS, too_large

BAD_CORNERS = _("The four corners must go clockwise round the puzzle, from its top left.")


class CountForm(FactsForm):
    """Of the calculator's fields, only the box's count and size matter here, as hints.

    Three fields hold corners, each as eight shares of the photo's width and height:

    - `corners`: where they are on the page now.
    - `proposed`: where the last answer put them.
    - `earlier`: those that the user had placed for the last answer, if any.

    `moved` is sent by the button under the corners.
    """

    corners = forms.CharField(required=False, max_length=200)
    proposed = forms.CharField(required=False, max_length=200)
    earlier = forms.CharField(required=False, max_length=200)
    moved = forms.BooleanField(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)  # type: ignore[misc]
        for name in ("width", "height", "unit"):
            self.fields[name].widget = forms.HiddenInput()

    @property
    def typed_size(self) -> dict[str, str]:
        """The size as it was typed, to take back to the calculator."""
        typed = {}
        for name in ("width", "height", "unit"):
            if self[name].value():
                typed[name] = self[name].value()
        return typed

    @property
    def given_corners(self) -> str:
        """The corners that the user placed, if any.

        Our own proposal, sent back unmoved, is nothing new, and must not make a count surer.
        """
        cleaned = self.cleaned_data
        if not cleaned["moved"]:
            return ""
        if cleaned["corners"] == cleaned["proposed"]:
            return str(cleaned["earlier"])
        return str(cleaned["corners"])

    def outline_in(self, photo: Image.Image) -> Outline | None:
        if not self.given_corners:
            return None
        try:
            shares = np.array(self.given_corners.split(), float).reshape(4, 2)
        except ValueError:
            raise forms.ValidationError(BAD_CORNERS) from None
        # Clipped so that a huge number cannot overflow. It is then refused as outside the photo.
        outline = Outline.of(shares.clip(-9, 9) * photo.size)
        if not outline.could_be_in(photo):
            raise forms.ValidationError(BAD_CORNERS)
        return outline


class AcceptForm(forms.Form):
    """The grid under a counted photo, as the user left it."""

    columns = CountField(label=LABELS[Fact.COLUMNS], required=True)
    rows = CountField(label=LABELS[Fact.ROWS], required=True)
    # Set once the user has chosen which way up the puzzle is.
    turned = forms.BooleanField(required=False)
    # The box's count as it is typed on the page, and as the puzzle had it then.
    boxPieces = CountField(label=_("Count on the box"))  # noqa: N815 (its name in every form)
    stored_box_pieces = CountField()

    @property
    def grid(self) -> Grid:
        return Grid(self.cleaned_data["columns"], self.cleaned_data["rows"])

    @property
    def source(self) -> GridSource:
        return claimed_source(self.data.get("gridSource", ""), self.grid) or GridSource.TYPED

    @property
    def new_box_pieces(self) -> int | None:
        """None unless the user typed another count, so that a stale page overwrites nothing."""
        typed: int | None = self.cleaned_data["boxPieces"]
        if typed == self.cleaned_data["stored_box_pieces"]:
            return None
        return typed

    @property
    def first_error(self) -> str:
        """With its field's label, because it is shown away from the field."""
        for field in self:
            if field.errors:
                sentence = gettext("%(label)s: %(error)s")
                return sentence % {"label": field.label, "error": field.errors[0]}
        return str(self.non_field_errors()[0])

    def clean(self) -> None:
        if not self.errors and self.grid.pieces > MAX_COUNT:
            raise forms.ValidationError(too_large(self.grid))
