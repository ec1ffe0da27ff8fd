from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from catalogue.transfer.reading.columns import FIXED, SHARED, Column
from catalogue.transfer.reading.layout import Layout
from catalogue.transfer.reading.vocabulary import Target
from catalogue.transfer.wording.targets import TARGET_GROUPS

_TARGETS = [(group, list(labels.items())) for group, labels in TARGET_GROUPS.items()]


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

    def __init__(self, layout: Layout, day_first: bool | None, data: Any = None) -> None:
        super().__init__(data, initial={"reading": repr(layout.found), "day_first": day_first})
        self.layout = layout
        self.open_columns = {
            f"column_{index}": column
            for index, column in enumerate(layout.columns)
            if column.samples and column.target not in FIXED
        }
        for name, column in self.open_columns.items():
            self.fields[name] = forms.TypedChoiceField(
                label=column.name, choices=_TARGETS, coerce=Target, initial=column.target
            )

    @property
    def is_stale(self) -> bool:
        return self.is_bound and self.data.get("reading") != self.initial["reading"]

    @property
    def asks_for_date_order(self) -> bool:
        return bool(self.layout.undecided_dates)

    def rows(self) -> Iterator[tuple[forms.BoundField, Column]]:
        return ((self[name], column) for name, column in self.open_columns.items())

    def clean(self) -> None:
        chosen = {name: self.cleaned_data.get(name, Target.EXTRA) for name in self.open_columns}
        columns = [
            replace(column, target=chosen.get(f"column_{index}", column.target))
            for index, column in enumerate(self.layout.columns)
        ]
        self.layout = replace(self.layout, columns=columns)
        self._refuse_shared_fields(chosen)
        if not any(column.is_field for column in columns):
            self.add_error(None, _("Choose at least one column, such as the title or the pieces."))
        if self.asks_for_date_order and self.cleaned_data.get("day_first") is None:
            self.add_error("day_first", _("Say whether the day or the month comes first."))

    def _refuse_shared_fields(self, chosen: dict[str, Target]) -> None:
        uses = Counter(chosen.values())
        for name, target in chosen.items():
            if uses[target] > 1 and target not in SHARED:
                self.add_error(name, _("Only one column can be read as this."))
