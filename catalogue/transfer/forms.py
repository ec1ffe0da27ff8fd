"""The file, how to read it, and what each of its columns holds."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from catalogue.models import Collection
from catalogue.transfer import limits, wording
from catalogue.transfer.fields import FIELDS, GRID_TARGETS, Target
from catalogue.transfer.models import Import
from catalogue.transfer.read.columns import LENGTHS, SHARED, Column
from catalogue.transfer.read.records import OF_A_SOLVE
from catalogue.transfer.read.source import Layout
from catalogue.transfer.read.table import Choices
from catalogue.transfer.read.text import ENCODINGS

_SIZES = {*GRID_TARGETS, *LENGTHS, Target.GRID, Target.BOX_PIECES}
# The others decide which puzzle a row is, or come from our own export.
_OPEN = [target for target, field in FIELDS.items() if field.label]
_GROUPS = {
    _("No field of its own"): [Target.EXTRA, Target.DROP],
    _("Details"): [target for target in _OPEN if target not in _SIZES | OF_A_SOLVE],
    _("Pieces and size"): [target for target in _OPEN if target in _SIZES],
    pgettext_lazy("import", "Solve"): [target for target in _OPEN if target in OF_A_SOLVE],
}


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
        # Another sheet has its header elsewhere, but a text keeps it in any encoding.
        shown = {"sheet": layout.found.sheet} if layout.sheets else vars(layout.found)
        super().__init__(data, initial=shown)
        if layout.sheets:
            self.fields["sheet"].choices = [(name, name) for name in layout.sheets]  # type: ignore[attr-defined]
            del self.fields["encoding"]
        else:
            choices = [("", _("Find it")), *ENCODINGS.items()]
            self.fields["encoding"].choices = choices  # type: ignore[attr-defined]
            del self.fields["sheet"]

    @property
    def choices(self) -> Choices:
        return Choices(**self.cleaned_data)


class ColumnsForm(forms.Form):
    """What each column that has any cell is read as."""

    # Another tab may have had the file read in another way since this form was shown.
    reading = forms.CharField(widget=forms.HiddenInput)
    day_first = forms.TypedChoiceField(
        label=_("Some dates could be read in two ways. Which is 03/04/2024?"),
        choices=[("True", _("3 April (day first)")), ("False", _("4 March (month first)"))],
        coerce=lambda choice: choice == "True",
        empty_value=None,
        required=False,
        widget=forms.RadioSelect,
    )

    def __init__(self, job: Import, data: Any = None) -> None:
        self.layout = layout = job.layout
        super().__init__(data, initial={"reading": repr(layout.found), "day_first": job.day_first})
        unit = layout.length_unit(Collection.objects.of(job.owner_id).unit)
        targets = [(g, [(t, wording.target_label(t)) for t in ts]) for g, ts in _GROUPS.items()]
        self.open_columns = {
            index: column
            for index, column in enumerate(layout.columns)
            if column.samples and column.target in (*_OPEN, *SHARED)
        }
        for index, column in self.open_columns.items():
            self.fields[f"column_{index}"] = forms.TypedChoiceField(
                label=column.name, choices=targets, coerce=Target, initial=column.target
            )
            shown = column.reading(job.day_first, unit)
            if column.readings and (shown or not column.needs_date_order):
                label = gettext("How to read “%(column)s”") % {"column": column.name}
                self.fields[f"reading_{index}"] = forms.ChoiceField(
                    choices=[
                        (k, wording.READINGS[k]) for k in dict.fromkeys([*column.readings, shown])
                    ],
                    initial=shown,
                    required=False,
                    widget=forms.Select({"aria-label": label}),
                )

    @property
    def is_stale(self) -> bool:
        return self.is_bound and self.data.get("reading") != self.initial["reading"]

    @property
    def asks_for_date_order(self) -> bool:
        return bool(self.layout.undecided_dates)

    def rows(self) -> Iterator[tuple[Column, forms.BoundField, forms.BoundField | None]]:
        for index, column in self.open_columns.items():
            reading = f"reading_{index}"
            yield column, self[f"column_{index}"], self[reading] if reading in self.fields else None

    def clean(self) -> None:
        columns = list(self.layout.columns)
        for index, column in self.open_columns.items():
            target = self.cleaned_data.get(f"column_{index}", Target.EXTRA)
            is_chosen = f"reading_{index}" in self.changed_data
            chosen = self.cleaned_data.get(f"reading_{index}") if is_chosen else ""
            columns[index] = replace(column, target=target, chosen=chosen or column.chosen)
        self.layout = replace(self.layout, columns=columns)
        uses = Counter(columns[index].target for index in self.open_columns)
        for index in self.open_columns:
            if uses[columns[index].target] > 1 and columns[index].target not in SHARED:
                self.add_error(f"column_{index}", _("Only one column can be read as this."))
        if not any(column.is_field for column in columns):
            self.add_error(None, _("Choose at least one column, such as the title or the pieces."))
        if self.asks_for_date_order and self.cleaned_data.get("day_first") is None:
            self.add_error("day_first", _("Say whether the day or the month comes first."))
