from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from catalogue.transfer import limits
from catalogue.transfer.reading.encodings import ENCODINGS
from catalogue.transfer.reading.grid import Choices
from catalogue.transfer.reading.layout import Layout


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("Your file"),
        help_text=_(
            "CSV, Excel or LibreOffice, up to 20 MB and 50,000 rows. Or an export from here."
        ),
        allow_empty_file=True,
    )


class ReadingForm(forms.Form):
    """Overrules what was found out about a table."""

    sheet = forms.ChoiceField(label=_("Sheet"), required=False)
    encoding = forms.ChoiceField(label=_("Encoding"), required=False)
    header_line = forms.IntegerField(
        label=_("Line of the header"),
        help_text=_("Leave it blank to have it found, or write 0 if there is none."),
        required=False,
        min_value=0,
        max_value=limits.LAST_LINE,
    )

    def __init__(self, layout: Layout, data: Any = None) -> None:
        super().__init__(data, initial={"sheet": layout.found.sheet})
        if layout.sheets:
            self.fields["sheet"].choices = [(name, name) for name in layout.sheets]  # type: ignore[attr-defined]
            del self.fields["encoding"]
        else:
            choices = [("", _("Find it")), *((name, name) for name in ENCODINGS)]
            self.fields["encoding"].choices = choices  # type: ignore[attr-defined]
            del self.fields["sheet"]

    @property
    def choices(self) -> Choices:
        return Choices(**self.cleaned_data)
