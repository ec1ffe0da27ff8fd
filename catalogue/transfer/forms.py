"""The file, how to read it, and what each of its columns holds."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any, cast

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from catalogue.models import Collection
from catalogue.transfer import limits, wording
from catalogue.transfer.fields import FIELDS, GRID_TARGETS, OF_A_SOLVE, Target
from catalogue.transfer.models import Import
from catalogue.transfer.read.columns import LENGTHS, SHARED, Column
from catalogue.transfer.read.questions import Question
from catalogue.transfer.read.source import Layout
from catalogue.transfer.read.table import Choices
from catalogue.transfer.read.text import ENCODINGS

_SIZES = {*GRID_TARGETS, *LENGTHS, Target.GRID, Target.BOX_PIECES}
# What the user may choose. The other targets identify a puzzle, or come from our own export.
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
        found = layout.found
        # Another sheet has its own header line and encoding, so those are then found again.
        initial = {"sheet": found.sheet} if layout.sheets else asdict(found)
        super().__init__(data, initial=initial)
        sheets = [(name, name) for name in layout.sheets]
        cast("forms.ChoiceField", self.fields["sheet"]).choices = sheets
        encodings = [("", _("Find it")), *ENCODINGS.items()]
        cast("forms.ChoiceField", self.fields["encoding"]).choices = encodings
        if not layout.sheets:
            del self.fields["sheet"]
        elif not found.encoding:
            del self.fields["encoding"]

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
        # After validation, this is the layout as the user has changed it.
        self.layout = job.layout
        initial = {"reading": repr(self.layout.found), "day_first": job.day_first}
        super().__init__(data, initial=initial)
        self.length_unit = self.layout.length_unit(Collection.objects.of(job.owner_id).unit)
        self.open_columns = {}
        for index, column in enumerate(self.layout.columns):
            if column.samples and column.target in (*_OPEN, *SHARED):
                self.open_columns[index] = column
                self._add_column(index, column, job.day_first)
        for number, question in enumerate(self.layout.questions):
            self._add_question(number, question)
        self._quote_ambiguous_date()

    def _add_column(self, index: int, column: Column, day_first: bool | None) -> None:
        groups = []
        for group, targets in _GROUPS.items():
            groups.append((group, [(target, wording.target_label(target)) for target in targets]))
        self.fields[f"column_{index}"] = forms.TypedChoiceField(
            label=column.name, choices=groups, coerce=Target, initial=column.target
        )
        current = column.reading(day_first, self.length_unit)
        if not column.readings or (column.needs_date_order and not current):
            return
        readings = dict.fromkeys([*column.readings, current])
        label = gettext("How to read “%(column)s”") % {"column": column.name}
        self.fields[f"reading_{index}"] = forms.ChoiceField(
            choices=[(reading, wording.READINGS[reading]) for reading in readings],
            initial=current,
            required=False,
            widget=forms.Select({"aria-label": label}),
        )

    def _add_question(self, number: int, question: Question) -> None:
        columns = self.layout.columns
        self.fields[f"answer_{number}"] = forms.ChoiceField(
            label=wording.question(question, columns),
            help_text=" · ".join(question.shown_samples(columns)),
            choices=[(o, wording.option(question, o, columns)) for o in question.options],
            initial=question.current(columns, self.length_unit),
            required=False,
            widget=forms.RadioSelect,
        )

    def _quote_ambiguous_date(self) -> None:
        """Asks about the order of day and month with a date from the file, where one is known."""
        undecided = self.layout.undecided_dates
        if not undecided or not undecided[0].ambiguous_date:
            return
        column = undecided[0]
        self["day_first"].label = wording.date_question(column)
        cast("forms.ChoiceField", self.fields["day_first"]).choices = [
            ("True", wording.date_option(column, day_first=True)),
            ("False", wording.date_option(column, day_first=False)),
        ]

    @property
    def is_stale(self) -> bool:
        return self.is_bound and self.data.get("reading") != self.initial["reading"]

    @property
    def asks_for_date_order(self) -> bool:
        return bool(self.layout.undecided_dates)

    @property
    def has_column_errors(self) -> bool:
        return any(not name.startswith(("answer_", "day_first")) for name in self.errors)

    def questions(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith("answer_")]

    def rows(self) -> Iterator[tuple[Column, forms.BoundField, forms.BoundField | None]]:
        """Each column, with the field that chooses its target, and any that chooses its reading."""
        for index, column in self.open_columns.items():
            reading = self[f"reading_{index}"] if f"reading_{index}" in self.fields else None
            yield column, self[f"column_{index}"], reading

    def clean(self) -> None:
        columns = self._chosen_columns()
        self.layout = replace(self.layout, columns=columns)
        self._quote_ambiguous_date()
        uses = Counter(columns[index].target for index in self.open_columns)
        for index in self.open_columns:
            if uses[columns[index].target] > 1 and columns[index].target not in SHARED:
                self.add_error(f"column_{index}", _("Only one column can be read as this."))
        if not any(column.is_field for column in columns):
            self.add_error(None, _("Choose at least one column, such as the title or the pieces."))
        if self.asks_for_date_order and self.cleaned_data.get("day_first") is None:
            self.add_error("day_first", _("Say whether the day or the month comes first."))

    def _chosen_columns(self) -> list[Column]:
        """A question and a column's own field may be about the same thing. The changed one wins."""
        columns = list(self.layout.columns)
        for index, column in self.open_columns.items():
            target = self.cleaned_data.get(f"column_{index}", Target.EXTRA)
            chosen = self._new_value(f"reading_{index}") or column.chosen
            columns[index] = replace(column, target=target, chosen=chosen)
        for number, question in enumerate(self.layout.questions):
            answer = self._new_value(f"answer_{number}")
            if answer:
                columns = question.answered(columns, answer)
        return columns

    def _new_value(self, name: str) -> str:
        """Blank if the user left the field as it was shown."""
        value = self.cleaned_data.get(name)
        return str(value) if value and value != self[name].initial else ""
