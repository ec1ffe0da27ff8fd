"""The fields for a grid and its box, shared by the calculator, the puzzle form and the admin."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from catalogue.forms.fields import AmountField, CountField, FormatField, RatioField
from catalogue.jigsaw.box import Size
from catalogue.jigsaw.facts import Fact
from catalogue.jigsaw.reading import read_facts
from catalogue.models.collection import Unit
from catalogue.models.facts import GIVEN
from catalogue.pages.calculation import DISPLAY_ORDER, Calculation
from catalogue.wording import LABELS

_PUBLIC_NAMES = {name: fact.value for fact, name in GIVEN.items()} | {"box_pieces": "boxPieces"}
_READ_FIELDS = {*_PUBLIC_NAMES, "width", "height", "unit"}
_SIDE = {"required": False, "min_value": Decimal("0.1"), "max_value": Decimal(3000)}
HUNDREDTH = Decimal("0.01")


@dataclass(frozen=True)
class Entry:
    """A field with what is shown over and under it, which changes as the user types."""

    field: forms.BoundField
    derived: str = ""
    error: str = ""


class FactsForm(forms.Form):
    given_pieces = CountField(label=LABELS[Fact.PIECES])
    given_aspect_ratio = RatioField(label=LABELS[Fact.ASPECT_RATIO])
    given_columns = CountField(label=LABELS[Fact.COLUMNS])
    given_rows = CountField(label=LABELS[Fact.ROWS])
    given_border = CountField(label=LABELS[Fact.BORDER])
    given_inside = CountField(label=LABELS[Fact.INSIDE], allow_zero=True)
    given_format = FormatField(label=LABELS[Fact.FORMAT])
    irregular = forms.BooleanField(label=_("No regular grid (round or shaped)"), required=False)
    box_pieces = CountField(label=_("Count on the box"))
    width = AmountField(label=_("Width"), **_SIDE)  # type: ignore[arg-type]
    height = AmountField(label=_("Height"), **_SIDE)  # type: ignore[arg-type]
    unit = forms.ChoiceField(label=_("Unit"), choices=Unit.choices, required=False)

    # None while a field cannot be read.
    calculation: Calculation | None = None

    workings = property(
        lambda form: form.calculation, lambda form, value: setattr(form, "calculation", value)
    )

    def add_prefix(self, field_name: str) -> str:
        """The inputs go by the facts' public names, as in the calculator's address."""
        return super().add_prefix(_PUBLIC_NAMES.get(field_name, field_name))

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        cleaned["width"], cleaned["height"] = map(self.in_centimetres, ("width", "height"))
        if _READ_FIELDS.isdisjoint(self.errors):
            facts, _problems = read_facts({fact: cleaned[GIVEN[fact]] for fact in Fact})
            sides = [float(cleaned[side]) for side in ("width", "height") if cleaned[side]]
            size = Size(*sides) if len(sides) == 2 else None
            self.calculation = Calculation(facts, cleaned["box_pieces"], size, cleaned["irregular"])
        return cleaned

    def in_centimetres(self, side: str) -> Decimal | None:
        typed: Decimal | None = self.cleaned_data.get(side)
        return typed and (typed * self.chosen_unit.centimetres).quantize(HUNDREDTH)

    @property
    def chosen_unit(self) -> Unit:
        return Unit(self.cleaned_data.get("unit") or Unit.CENTIMETRES)

    @property
    def fact_entries(self) -> list[Entry]:
        self.is_valid()
        lines = self.calculation.lines if self.calculation else []
        derived = {line.fact: line.text for line in lines if line.derived}
        at_fault = self.calculation.at_fault if self.calculation else ()
        return [
            Entry(self[GIVEN[fact]], error=gettext("Does not fit."))
            if fact in at_fault
            else self._entry(GIVEN[fact], derived.get(fact, ""))
            for fact in DISPLAY_ORDER
        ]

    @property
    def box_entry(self) -> Entry:
        return self._entry("box_pieces")

    @property
    def size_entries(self) -> list[Entry]:
        return [self._entry(name) for name in ("width", "height", "unit")]

    @property
    def has_box_facts(self) -> bool:
        return any(self[name].value() for name in ("box_pieces", "width", "height"))

    @property
    def entries(self) -> list[Entry]:
        return [*self.fact_entries, self.box_entry, *self.size_entries]

    def _entry(self, name: str, derived: str = "") -> Entry:
        attrs = self.fields[name].widget.attrs
        attrs["aria-describedby"] = f"{self[name].auto_id}_notes"
        return Entry(self[name], derived, " ".join(map(str, self[name].errors)))
