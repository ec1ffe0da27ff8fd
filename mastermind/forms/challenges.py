"""The name shown in a challenge, and a code chosen for a friend."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from config.kit.models import User
from mastermind import levels
from mastermind.board import CLASSIC, Deal
from mastermind.forms.holes import HolesForm
from mastermind.models.challenges import LONGEST_NAME, usual_name


class NameForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"),
        help_text=_("Shown to whoever has the link. You may leave it empty."),
        max_length=LONGEST_NAME,
        required=False,
        widget=forms.TextInput({"autocomplete": "nickname"}),
    )

    def __init__(self, data: QueryDict | None, player: User | None) -> None:
        super().__init__(data, initial={"name": lambda: usual_name(player)})

    def clean_name(self) -> str:
        if "name" not in self.data:
            return str(self["name"].initial)
        return " ".join(self.cleaned_data["name"].split())


class OwnCodeForm(HolesForm, NameForm):
    """A code for a friend, at one of the four levels."""

    def __init__(self, data: QueryDict | None, player: User | None, level: str) -> None:
        super().__init__(data, player)
        self.level = level
        self.add_holes(levels.LEVELS[level])

    def clean(self) -> None:
        self.deal = Deal(self.format, CLASSIC, self.chosen_code())
