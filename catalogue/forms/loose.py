"""A change to the marks on a photo of loose pieces."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from catalogue.jigsaw.loose.marks import MOST_MARKS, Kind, Tableful

NO_SUCH_MARK = _("That mark is not on this photo. Choose it again.")


class MarkForm(forms.Form):
    """One of three changes: `all_right`, a `kind` for a `mark`, or a `kind` for a new place."""

    all_right = forms.BooleanField(required=False)
    kind = forms.TypedChoiceField(
        choices=[(kind.value, kind.value) for kind in Kind], coerce=Kind, required=False
    )
    mark = forms.IntegerField(min_value=0, required=False)
    x = forms.IntegerField(min_value=0, required=False)
    y = forms.IntegerField(min_value=0, required=False)

    def __init__(self, data: Any, tableful: Tableful) -> None:
        super().__init__(data)
        self.tableful = tableful

    def clean(self) -> None:
        if self.errors:
            raise forms.ValidationError(NO_SUCH_MARK)
        sent = self.cleaned_data
        if sent["all_right"]:
            return
        if not sent["kind"] or not self._names_a_place():
            raise forms.ValidationError(NO_SUCH_MARK)
        if sent["mark"] is None and len(self.tableful.marks) >= MOST_MARKS:
            raise forms.ValidationError(_("This photo has too many marks. Take it in two parts."))

    def _names_a_place(self) -> bool:
        sent = self.cleaned_data
        if sent["mark"] is not None:
            return bool(sent["mark"] < len(self.tableful.marks))
        if sent["x"] is None or sent["y"] is None:
            return False
        return bool(sent["x"] <= self.tableful.width and sent["y"] <= self.tableful.height)

    def apply(self, tableful: Tableful) -> Tableful:
        sent = self.cleaned_data
        if sent["all_right"]:
            return tableful.confirmed()
        if sent["mark"] is not None:
            return tableful.with_kind(sent["mark"], sent["kind"])
        if sent["kind"] is Kind.NOTHING:
            return tableful
        return tableful.with_piece_at(sent["x"], sent["y"], sent["kind"])
