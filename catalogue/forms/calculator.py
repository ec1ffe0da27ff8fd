"""The fields for a grid and its box, shared by the calculator, the puzzle form and the admin."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django import forms
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from catalogue.calculation import DISPLAY_ORDER, Calculation
from catalogue.forms.fields import CountField, FormatField, LengthField, Menu, RatioField
from catalogue.jigsaw.box import Size
from catalogue.jigsaw.facts import Fact
from catalogue.jigsaw.grid import Grid
from catalogue.models import GIVEN, GridSource, Puzzle, Unit
from catalogue.models.known_cuts import KnownBox, known_box
from catalogue.parsing import read_facts
from catalogue.wording import LABELS, STALE_GRID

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


def claimed_source(claim: str, grid: Grid | None) -> GridSource | None:
    """Where a grid came from, according to a `gridSource` parameter: "photo", or "photo 12 × 9".

    None if the parameter names another grid, which the user has since typed over.
    """
    source, _space, written = claim.partition(" ")
    if grid is None or source not in GridSource.values:
        return None
    if written not in ("", str(grid), str(grid.turned())):
        return None
    return GridSource(source)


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
    width = LengthField(label=_("Width"), **_SIDE)
    height = LengthField(label=_("Height"), **_SIDE)
    unit = forms.ChoiceField(label=_("Unit"), choices=Unit.choices, widget=Menu, required=False)

    # None while a field cannot be read.
    calculation: Calculation | None = None

    def full_clean(self) -> None:
        for side in ("width", "height"):
            self.fields[side].unit = self["unit"].value() or Unit.CENTIMETRES  # type: ignore[attr-defined]
        super().full_clean()

    def add_prefix(self, field_name: str) -> str:
        """The inputs go by the facts' public names, as in the calculator's URL."""
        return super().add_prefix(_PUBLIC_NAMES.get(field_name, field_name))

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        cleaned["width"] = self.in_centimetres("width")
        cleaned["height"] = self.in_centimetres("height")
        if _READ_FIELDS.isdisjoint(self.errors):
            facts, _problems = read_facts({fact: cleaned[GIVEN[fact]] for fact in Fact})
            size = None
            if cleaned["width"] and cleaned["height"]:
                size = Size(float(cleaned["width"]), float(cleaned["height"]))
            self.calculation = Calculation(facts, cleaned["box_pieces"], size, cleaned["irregular"])
        return cleaned

    def in_centimetres(self, side: str) -> Decimal | None:
        typed: Decimal | None = self.cleaned_data.get(side)
        if typed is None:
            return None
        return (typed * self.chosen_unit.centimetres).quantize(HUNDREDTH)

    @property
    def chosen_unit(self) -> Unit:
        return Unit(self.cleaned_data.get("unit") or Unit.CENTIMETRES)

    @property
    def fact_entries(self) -> list[Entry]:
        self.is_valid()
        if self.calculation is None:
            return [self._entry(GIVEN[fact]) for fact in DISPLAY_ORDER]
        entries = []
        for line in self.calculation.lines:
            name = GIVEN[line.fact]
            if line.fact in self.calculation.at_fault:
                entries.append(Entry(self[name], error=gettext("Does not fit.")))
            elif line.derived:
                entries.append(self._entry(name, derived=line.text))
            else:
                entries.append(self._entry(name))
        return entries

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

    def source_of(self, grid: Grid | None) -> GridSource | None:
        return claimed_source(self.data.get("gridSource", ""), grid)

    @property
    def grid_source(self) -> str:
        """The value for the hidden `gridSource` input of the next page."""
        grid = self.calculation.grid if self.calculation else None
        source = self.source_of(grid)
        if source:
            return f"{source} {grid}"
        return ""


class OffersForm(FactsForm):
    """The facts of a puzzle with a barcode and a brand, to which others' counts may apply."""

    user_id: int | None = None

    @property
    def offers(self) -> Calculation | None:
        if self.calculation is None:
            return None
        return self.calculation.knowing(
            self.user_id, barcode=self._typed("barcode"), brand=self._typed("brand")
        )

    @property
    def known_box(self) -> KnownBox | None:
        """What is known of the barcode, unless the form has it all already."""
        box = known_box(self.user_id, self._typed("barcode"))
        if box and self._blanks_in(box):
            return box
        return None

    @property
    def shown_unit(self) -> Unit:
        return Unit.INCHES if self._typed("unit") == Unit.INCHES else Unit.CENTIMETRES

    def _blanks_in(self, box: KnownBox) -> dict[str, object]:
        """The values that this box has for the inputs that are still blank, by input name."""
        values: dict[str, object] = {"title": box.title, "brand": box.brand}
        if not (self._typed("given_pieces") or self._typed("given_columns")):
            values["box_pieces"] = box.box_pieces
        if box.width and box.height and not (self._typed("width") or self._typed("height")):
            values["width"] = floatformat(box.width / self.shown_unit.centimetres, "-2")
            values["height"] = floatformat(box.height / self.shown_unit.centimetres, "-2")
        blanks = {}
        for name, value in values.items():
            if value and not self._typed(name):
                blanks[self.add_prefix(name)] = value
        return blanks

    def _typed(self, name: str) -> str:
        """The text in a field's input, before any validation."""
        if self.is_bound:
            value = self.data.get(self.add_prefix(name))
        else:
            value = self.initial.get(name)
        return str(value or "").replace("\0", "").strip()


class PickingForm(OffersForm):
    """Mixed into the puzzle form, for the buttons that save the puzzle with something offered.

    What was picked is written into the form's data, so that it is still there after an error.
    """

    instance: Puzzle

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user_id = self.instance.owner_id
        if "known_box" in self.data:
            box = self.known_box
            if box:
                self._write(self._blanks_in(box))

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        if self.calculation and "keep_on_box" in self.data:
            self._adopt(self.calculation.with_count_on_box or self.calculation)
        elif "grid" in self.data:
            self._pick_grid(self.data["grid"])
        return cleaned

    def _pick_grid(self, written: str) -> None:
        offers = self.offers
        if offers is None:
            return
        offer = offers.offer(written)
        if not offer:
            raise forms.ValidationError(STALE_GRID)
        grid, source = offer
        self._adopt(offers.with_grid(grid))
        self._write({"gridSource": f"{source} {grid}"})

    def full_clean(self) -> None:
        super().full_clean()
        # Only now has the model form copied the cleaned values to the puzzle.
        grid = self.calculation.grid if self.calculation else None
        source = self.source_of(grid)
        if grid and source and not self.errors:
            self.instance.adopt_grid(grid, source)

    def _adopt(self, calculation: Calculation) -> None:
        """Replace the typed facts with those of `calculation`, as if the user had typed them."""
        changed = {"box_pieces": calculation.box_pieces}
        for fact in Fact:
            value = fact.of(calculation.facts)
            if self.calculation and value != fact.of(self.calculation.facts):
                changed[GIVEN[fact]] = value
        self.calculation = calculation
        for name, value in changed.items():
            self.cleaned_data[name] = self.fields[name].to_python(value)
        self._write({self.add_prefix(name): value for name, value in changed.items()})

    def _write(self, values: dict[str, Any]) -> None:
        data = self.data.copy()  # type: ignore[attr-defined]
        for name, value in values.items():
            data[name] = "" if value is None else str(value)
        self.data = data
