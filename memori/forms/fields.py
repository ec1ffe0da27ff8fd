"""Fields that several forms share, or that need more than Django's own."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.kit.text import fold
from memori.models.preferences import LONGEST_NAME
from memori.rules import LAST_LENGTH
from memori.rules.options import FASTEST_BEAT_MS, LEAST_LENGTH, MOST_PLAYERS, SLOWEST_BEAT_MS


class NameField(forms.CharField):
    default_error_messages = {
        "required": _("Type a name, so that the others know who you are."),
        "max_length": _("A name has at most %(limit_value)s characters."),
    }

    def __init__(self, **kwargs: Any) -> None:
        widget = forms.TextInput({"autocomplete": "nickname"})
        kwargs.setdefault("label", _("Your name"))
        super().__init__(max_length=LONGEST_NAME, widget=widget, **kwargs)

    def to_python(self, value: object) -> str:
        """Without control and invisible characters, which would make a blank name."""
        spaced = " ".join(str(value or "").split())
        # Emoji are joined by U+200D.
        return "".join(c for c in spaced if c.isprintable() or c == "\u200d").strip(" \u200d")


class NamesWidget(forms.Widget):
    template_name = "memori/widgets/names.html"
    use_fieldset = True

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        return list(data.getlist(name))

    def format_value(self, value: Any) -> Any:
        names = [name for name in value or [] if name.strip()]
        empty_boxes = [""] * (MOST_PLAYERS - len(names))
        return names[:MOST_PLAYERS] + empty_boxes


class NamesField(forms.Field):
    """The players who share a device. Boxes left empty are skipped."""

    widget = NamesWidget({"maxlength": LONGEST_NAME})

    def to_python(self, value: Any) -> list[str]:
        names = [NameField(required=False).clean(typed) for typed in value or []]
        return [name for name in names if name]

    def validate(self, value: list[str]) -> None:
        if len(value) > MOST_PLAYERS:
            message = gettext("At most %(count)s can play.")
            raise ValidationError(message, params={"count": MOST_PLAYERS})
        if len({fold(name) for name in value}) < len(value):
            raise ValidationError(gettext("Two players have the same name. Tell them apart."))


class PaceField(forms.FloatField):
    """Seconds, with a decimal point or comma in either language."""

    default_error_messages = dict.fromkeys(
        ["invalid", "min_value", "max_value"], _("Type a number of seconds from 0.4 to 10.")
    )

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(
            min_value=FASTEST_BEAT_MS / 1000,
            max_value=SLOWEST_BEAT_MS / 1000,
            localize=True,
            widget=forms.TextInput(
                {"inputmode": "decimal", "autocomplete": "off", "placeholder": " "}
            ),
            **kwargs,
        )

    def clean(self, value: Any) -> Any:
        return super().clean(str(value or "").strip().replace(",", "."))


class LengthField(forms.IntegerField):
    default_error_messages = dict.fromkeys(
        ["invalid", "min_value", "max_value"], _("Type a length from 2 to 40.")
    )

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=LEAST_LENGTH, max_value=LAST_LENGTH, required=False, **kwargs)
