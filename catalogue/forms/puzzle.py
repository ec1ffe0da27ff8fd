from decimal import Decimal
from typing import Any

from django import forms
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext_lazy as _

from catalogue.forms.calculator import HUNDREDTH, FactsForm, PickingForm
from catalogue.forms.fields import (
    BarcodeField,
    CountField,
    DayField,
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
from catalogue.pages.calculation import Calculation
from catalogue.parsing import Problem, Style, read_price
from config.kit.errors import RefusedError
from config.kit.forms import MergingForm

DETAILS = [
    "brand", "artist", "barcode", "status", "acquired", "price", "missing_pieces", "rating",
    "place", "tags", "notes",
]  # fmt: skip
MOST_SUGGESTIONS = 500
_USUAL = (None, "", Status.WAITING)
_GRID = [*GIVEN.values(), "irregular", "width", "height"]


class WholePriceField(PriceField):
    """For a currency with no decimals, in which the mark of 1,250 can only be for thousands."""

    def read(self, text: str) -> Decimal:
        try:
            return super().read(text)
        except RefusedError as refusal:
            if refusal.reason is not Problem.AMBIGUOUS_NUMBER:
                raise
            return read_price(text, Style(decimal_mark="." if "," in text else ","))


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
            # A stored value must not stand in for an unreadable one, and clash with the rest.
            self.instance.facts = Facts()
        return cleaned


class PuzzleForm(MergingForm, PickingForm, BasePuzzleForm):
    class Meta(BasePuzzleForm.Meta):
        widgets = {
            "title": forms.TextInput(attrs={"autocomplete": "off"}),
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
        self.initial["unit"] = unit = Unit(collection.unit)
        for side in ("width", "height"):
            if stored := getattr(self.instance, side):
                self.initial[side] = floatformat((stored / unit.centimetres), "-2")
        self.collection = collection
        if (price := self.initial["price"]) is not None:
            self.initial["price"] = floatformat(price, price_places(price, collection.currency))

    def save_once(self) -> Puzzle:
        return self.save()

    def clean_price(self) -> Decimal | None:
        price: Decimal | None = self.cleaned_data["price"]
        if (
            price
            and price % 1
            and not self.collection.price_decimals
            and price != self.instance.price
        ):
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
        as_shown = stored and (stored / self.chosen_unit.centimetres).quantize(HUNDREDTH)
        return stored if self.cleaned_data.get(side) == as_shown else super().in_centimetres(side)

    @property
    def suggestions(self) -> dict[str, tuple[str, ...]]:
        """What the collection already uses, by the id of the list that offers it."""
        puzzles = self.instance.owner.puzzles.all()
        used = {f"{name}s": puzzles.spellings(name) for name in ("brand", "artist", "place")}
        used["tags"] = puzzles.tag_names()
        return {list_id: tuple(texts[:MOST_SUGGESTIONS]) for list_id, texts in used.items()}

    @property
    def details_are_open(self) -> bool:
        return self._is_open([name for name in DETAILS if name not in ("brand", "barcode")])

    @property
    def grid_is_open(self) -> bool:
        return self._is_open([*_GRID, "unit"])

    def _is_open(self, names: list[str]) -> bool:
        """A fold opens on an error, on what the user has filled in, and for editing."""
        filled = (self[name].value() for name in names if name not in {"status", "unit"})
        is_set = bool(self.instance.pk) or (
            "status" in names and self["status"].value() not in _USUAL
        )
        return is_set or any(filled) or any(name in self.errors for name in names)
