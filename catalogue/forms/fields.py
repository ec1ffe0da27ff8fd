"""Form fields that take values as people write them, through the readers that imports use."""

from datetime import date
from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from catalogue import parsing, wording
from catalogue.jigsaw.labels import join_tags, split_tags
from catalogue.matching import barcode_key
from catalogue.parsing import Problem, Style
from catalogue.parsing.measures import CENTIMETRES
from catalogue.parsing.times import SECONDS_IN
from config.kit.errors import RefusedError


class Menu(forms.Select):
    """A select with no groups, in one template. Django's renders two for each option."""

    template_name = "catalogue/parts/menu.html"

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        context["options"] = []
        for _group_name, options, _index in context["widget"]["optgroups"]:
            context["options"].extend(options)
        return context


class ReadField(forms.Field):
    """Text that one of the readers turns into a value."""

    blank: object = None
    input_mode = "numeric"

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{"required": False, **kwargs})

    def read(self, text: str) -> object:
        raise NotImplementedError

    def to_python(self, value: object) -> Any:
        if value is None or not str(value).strip():
            return self.blank
        # A stored value is not read again: as text, 1.125 could be taken for 1125.
        if isinstance(value, Decimal | date):
            return value
        try:
            return self.read(str(value))
        except RefusedError as error:
            raise ValidationError(
                error.sentence(wording.PROBLEMS), code=error.reason.value
            ) from None

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        if not isinstance(widget, forms.TextInput) or isinstance(widget, forms.DateInput):
            return {}
        # The blank placeholder lets the stylesheet tell an empty input.
        attrs = {"inputmode": self.input_mode, "autocomplete": "off", "placeholder": " "}
        return super().widget_attrs(widget) | attrs


class CountField(ReadField):
    def __init__(self, *, allow_zero: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.allow_zero = allow_zero

    def read(self, text: str) -> int:
        return parsing.read_count(text, allow_zero=self.allow_zero)


class RatioField(ReadField):
    blank = ""
    # A phone's number pad has no colon.
    input_mode = "text"

    def read(self, text: str) -> str:
        return parsing.read_ratio(text).text


class FormatField(ReadField):
    blank = ""
    widget = Menu(choices=[("", ""), *wording.FORMATS.items()])

    def read(self, text: str) -> str:
        return parsing.read_format(text).value


class PriceField(ReadField, forms.DecimalField):
    # A number input would take the decimal mark of one language only.
    widget = forms.TextInput
    input_mode = "decimal"

    def read(self, text: str) -> Decimal:
        return parsing.read_price(text)


class LengthField(PriceField):
    """A length in `unit`, converted if it was typed with another."""

    unit = "cm"

    def read(self, text: str) -> Decimal:
        centimetres = parsing.read_length(text, Style(self.unit))
        return (centimetres / CENTIMETRES.get(self.unit, 1)).quantize(Decimal("0.0001"))


class DurationField(ReadField):
    """Seconds. A bare number is in `unit` (h, min or s), and so is the value that is shown."""

    def __init__(self, *, unit: str = "s", **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.unit = unit

    def read(self, text: str) -> int:
        return parsing.read_duration(text, Style(self.unit))

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, int):
            return value // SECONDS_IN[self.unit]
        return value

    def to_python(self, value: object) -> Any:
        if isinstance(value, int):
            return value
        return super().to_python(value)


class DayInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


class DayField(ReadField, forms.DateField):
    def __init__(self, **kwargs: Any) -> None:
        # The admin's own input would show 03/04/2024, which could not be read back.
        super().__init__(**{**kwargs, "widget": DayInput})

    def read(self, text: str) -> date:
        return parsing.read_date(text)


class RatingField(ReadField, forms.TypedChoiceField):
    widget = Menu

    def read(self, text: str) -> int | None:
        return parsing.read_rating(text)


class BarcodeField(ReadField, forms.CharField):
    """Keeps what was typed, but repairs a code that a spreadsheet has turned into a number."""

    blank = ""

    def read(self, text: str) -> str:
        try:
            code = parsing.read_barcode(text)
        except RefusedError as error:
            if error.reason is Problem.ROUNDED_BARCODE:
                raise
            code = text
        if barcode_key(code) == barcode_key(text):
            return text.strip()
        return code


class TagsField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return join_tags(split_tags(super().to_python(value) or ""))


class NotesField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


def suggesting(list_id: str) -> forms.TextInput:
    """A text input that offers the options of a `<datalist>`."""
    return forms.TextInput(attrs={"list": list_id, "autocomplete": "off"})
