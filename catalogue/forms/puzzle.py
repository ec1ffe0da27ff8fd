from decimal import Decimal
from typing import Any

from django import forms
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext_lazy as _

from catalogue.calculation import Calculation
from catalogue.forms.calculator import HUNDREDTH, FactsForm, PickingForm
from catalogue.forms.fields import (
    BarcodeField,
    CountField,
    DayField,
    Menu,
    NotesField,
    PriceField,
    RatingField,
    TagsField,
    suggesting,
)
from catalogue.jigsaw.facts import Facts
from catalogue.matching import name_key
from catalogue.models import GIVEN, MAX_NOTES, STARS, Collection, Puzzle, Status, Unit
from catalogue.models.collection import price_places
from catalogue.parsing import Problem, Style, read_price
from config.kit.errors import RefusedError
from config.kit.forms import MergingForm

DETAILS = [
    "brand", "artist", "barcode", "status", "acquired", "price", "missing_pieces", "rating",
    "place", "tags", "notes",
]  # fmt: skip
MOST_SUGGESTIONS = 500
OTHER_DETAILS = ["artist", "acquired", "price", "missing_pieces", "rating", "tags", "notes"]
_GRID = [*GIVEN.values(), "irregular", "width", "height"]


class WholePriceField(PriceField):
    """For a currency with no decimals, in which the mark of 1,250 can only be for thousands."""

    def read(self, text: str) -> Decimal:
        try:
            return super().read(text)
        except RefusedError as refusal:
            if refusal.reason is not Problem.AMBIGUOUS_NUMBER:
                raise
        if "," in text:
            return read_price(text, Style(decimal_mark="."))
        return read_price(text, Style(decimal_mark=","))


class BasePuzzleForm(FactsForm, forms.ModelForm[Puzzle]):
    """What the site's form and the admin's have in common. Contradictions come from the model."""

    missing_pieces = CountField(label=_("Missing pieces"), allow_zero=True)
    rating = RatingField(
        label=_("Rating"), choices=[("", "—"), *STARS], coerce=int, empty_value=None
    )

    class Meta:
        model = Puzzle
        fields = ["title", "box_pieces", *_GRID, *DETAILS]
        field_classes = {
            "acquired": DayField,
            "barcode": BarcodeField,
            "notes": NotesField,
            "price": PriceField,
            "tags": TagsField,
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.is_bound:
            self.calculation = Calculation.of(self.instance)

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        if self.calculation is None:
            # A fact is unreadable. Its stored value could contradict the others, so clear them.
            self.instance.facts = Facts()
        return cleaned


class PuzzleForm(MergingForm, PickingForm, BasePuzzleForm):
    class Meta(BasePuzzleForm.Meta):
        widgets = {
            "title": forms.TextInput(attrs={"autocomplete": "off"}),
            "status": Menu,
            "brand": suggesting("brands"),
            "artist": suggesting("artists"),
            "place": suggesting("places"),
            "tags": suggesting("tags"),
            "barcode": forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"}),
            "notes": forms.Textarea(attrs={"rows": 4, "maxlength": MAX_NOTES}),
        }

    def __init__(self, *args: Any, collection: Collection, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["status"].required = False
        self.fields["title"].widget.attrs["autofocus"] = not (self.is_bound or self.instance.pk)
        if not collection.price_decimals:
            self.fields["price"] = Puzzle._meta.get_field("price").formfield(
                form_class=WholePriceField
            )  # type: ignore[assignment]
        self.fields["price"].label = f"{self.fields['price'].label} ({collection.currency})"
        unit = Unit(collection.unit)
        self.initial["unit"] = unit
        for side in ("width", "height"):
            stored = getattr(self.instance, side)
            if stored:
                self.initial[side] = floatformat(stored / unit.centimetres, "-2")
        self.collection = collection
        price = self.initial["price"]
        if price is not None:
            self.initial["price"] = floatformat(price, price_places(price, collection.currency))

    def clean_price(self) -> Decimal | None:
        price: Decimal | None = self.cleaned_data["price"]
        has_decimals = bool(price and price % 1)
        # A price stored before the currency was changed may keep its decimals.
        is_changed = price != self.instance.price
        if has_decimals and is_changed and not self.collection.price_decimals:
            message = _("A price in %(currency)s has no decimals.")
            raise forms.ValidationError(message % {"currency": self.collection.currency})
        return price

    def clean_status(self) -> str:
        return str(self.cleaned_data["status"] or self.instance.status)

    def clean_brand(self) -> str:
        """A new puzzle takes the spelling that its brand already has in the collection."""
        brand: str = self.cleaned_data["brand"]
        if not brand or self.instance.pk:
            return brand
        return self.instance.owner.puzzles.usual_brands().get(name_key(brand), brand)

    def in_centimetres(self, side: str) -> Decimal | None:
        """A size shown in inches and left alone keeps its centimetres to the last digit."""
        stored: Decimal | None = getattr(self.instance, side)
        if stored:
            as_shown = (stored / self.chosen_unit.centimetres).quantize(HUNDREDTH)
            if self.cleaned_data.get(side) == as_shown:
                return stored
        return super().in_centimetres(side)

    @property
    def suggestions(self) -> dict[str, list[str]]:
        """The texts that the collection already uses, by the id of their `<datalist>`."""
        puzzles = self.instance.owner.puzzles.all()
        return {
            "brands": puzzles.spellings("brand")[:MOST_SUGGESTIONS],
            "artists": puzzles.spellings("artist")[:MOST_SUGGESTIONS],
            "places": puzzles.spellings("place")[:MOST_SUGGESTIONS],
            "tags": puzzles.tag_names()[:MOST_SUGGESTIONS],
        }

    @property
    def details_are_open(self) -> bool:
        if self["status"].value() not in (None, "", Status.WAITING) or "status" in self.errors:
            return True
        return self._is_open(["place", *OTHER_DETAILS])

    @property
    def other_details_are_open(self) -> bool:
        return self._is_open(OTHER_DETAILS)

    @property
    def grid_is_open(self) -> bool:
        return "unit" in self.errors or self._is_open(_GRID)

    def _is_open(self, names: list[str]) -> bool:
        """A fold is open when editing, or when one of its fields has a value or an error."""
        if self.instance.pk:
            return True
        return any(self[name].value() or name in self.errors for name in names)
