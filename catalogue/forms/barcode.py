from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from catalogue.forms.fields import BarcodeField
from catalogue.photos.refusals import PhotoRefusedError
from catalogue.photos.scanning import scan_barcode


class LookUpForm(forms.Form):
    code = BarcodeField(label=_("Barcode"), max_length=40)
    title = forms.CharField(
        label=_("Title"),
        max_length=200,
        required=False,
        widget=forms.TextInput(attrs={"autocomplete": "off"}),
    )


class BoughtForm(forms.Form):
    barcode = BarcodeField(max_length=40)


class ScanForm(forms.Form):
    """Validating it decodes the photo, so a view does that inside `photo_work()`."""

    photo = forms.FileField(label=_("Photo of the barcode"))

    def clean_photo(self) -> str:
        """Returns the code that the photo shows."""
        try:
            code = scan_barcode(self.cleaned_data["photo"])
        except PhotoRefusedError as refusal:
            raise ValidationError(str(refusal)) from None
        if code is None:
            advice = _("No barcode is legible. Try closer and in good light, or type the digits.")
            raise ValidationError(advice)
        return code
