"""Forms about a whole collection: its settings, a report on it, and changes in bulk."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import BigIntegerField
from django.utils.translation import gettext_lazy as _

from catalogue.forms.fields import TagsField, suggesting
from catalogue.forms.puzzle import MOST_SUGGESTIONS
from catalogue.matching import name_key
from catalogue.models import MAX_TAGS_LENGTH, Collection, PuzzleQuerySet, Report, Sharing, Status
from catalogue.wording import REFUSALS
from config.kit.errors import RefusedError
from config.kit.forms import MergingForm
from config.kit.models import User

MOST_TICKED = 10_000


class CollectionForm(MergingForm, forms.ModelForm[Collection]):
    sharing = forms.ChoiceField(
        label=_("Who can see my collection"),
        choices=Sharing.choices,
        widget=forms.RadioSelect,
        help_text=_(
            "Visitors never see your prices, notes, storage places, loans, stopwatch, "
            "or who you solved with. Only “Everyone” lists it under Explore."
        ),
    )
    wishlist = forms.BooleanField(
        label=_("Give my wish list a link of its own"),
        required=False,
        help_text=_("It opens the puzzles that you wish for, and nothing else."),
    )

    field_order = ["sharing", "wishlist"]

    class Meta:
        model = Collection
        fields = ["name", "currency", "unit"]
        help_texts = {
            "name": _("Visitors see this instead of your username."),
            "currency": _("Changing it converts no price."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["sharing"] = self.instance.sharing.value
        self.initial["wishlist"] = self.instance.shares_wishlist

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        if "sharing" in cleaned:
            try:
                self.instance.share(cleaned["sharing"], wishlist=cleaned["wishlist"])
            except RefusedError as refusal:
                self.add_error("sharing", refusal.sentence(REFUSALS))
        return cleaned


class ReportForm(forms.ModelForm[Report]):
    class Meta:
        model = Report
        fields = ["reason"]
        labels = {"reason": _("What is wrong with it?")}
        help_texts = {
            "reason": _("Only the site’s admins read this. They are not told who you are.")
        }
        widgets = {"reason": forms.Textarea(attrs={"rows": 4})}


class IdsField(forms.Field):
    """Several values, each of which may hold several ids between commas."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[int]:
        texts = [text for text in ",".join(value or ()).split(",") if text]
        if len(texts) > MOST_TICKED:
            raise ValidationError(self.error_messages["required"])
        one = forms.IntegerField(min_value=1, max_value=BigIntegerField.MAX_BIGINT)
        return [one.clean(text) for text in texts]


# Each action's field, and what to say if that is blank.
_NEEDS = {
    "status": ("new_status", _("Choose a status.")),
    "tag": ("tags", _("Type a tag.")),
    "untag": ("tags", _("Type a tag.")),
    "place": ("new_place", _("Type a place.")),
    "brand": ("new_brand", _("Type a brand.")),
}


class BulkForm(forms.Form):
    action = forms.ChoiceField(
        choices=[(name, name) for name in (*_NEEDS, "delete")], widget=forms.HiddenInput
    )
    selected = IdsField(required=False)
    everything = forms.BooleanField(required=False, widget=forms.HiddenInput)
    # The puzzles that were unticked after “Select all”.
    spared = IdsField(required=False)
    new_status = forms.ChoiceField(
        label=_("New status"), choices=[("", _("Status…")), *Status.choices], required=False
    )
    tags = TagsField(
        label=_("Tags"), max_length=MAX_TAGS_LENGTH, required=False, widget=suggesting("used")
    )
    new_place = forms.CharField(
        label=_("Where they are kept"), max_length=100, required=False, widget=suggesting("used")
    )
    new_brand = forms.CharField(
        label=_("Brand"), max_length=100, required=False, widget=suggesting("used")
    )
    # How many puzzles the user agreed to.
    confirmed = forms.IntegerField(required=False)

    def __init__(self, *args: Any, owner: User, is_sent: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.owner = owner
        self.is_sent = is_sent

    def clean(self) -> dict[str, Any]:
        action = self.cleaned_data.get("action")
        if self.is_sent and action in _NEEDS:
            name, message = _NEEDS[action]
            if name not in self.errors and not self.cleaned_data[name]:
                raise ValidationError({name: message})
        return self.cleaned_data

    @property
    def value_field(self) -> forms.BoundField:
        """The field that the action needs. A deletion has none."""
        name, _message = _NEEDS[self.cleaned_data["action"]]
        return self[name]

    @property
    def suggestions(self) -> list[str]:
        action = self.cleaned_data["action"]
        if action in ("place", "brand"):
            return self.owner.puzzles.spellings(action)[:MOST_SUGGESTIONS]
        if action in ("tag", "untag"):
            return self.owner.puzzles.tag_names()[:MOST_SUGGESTIONS]
        return []

    def _usual_brand(self, puzzles: PuzzleQuerySet) -> str:
        """The spelling that the other puzzles have. Selecting all of a brand can respell it."""
        brand: str = self.cleaned_data["new_brand"]
        others = self.owner.puzzles.filter(brand_key=name_key(brand)).exclude(pk__in=puzzles)
        spellings = others.count_by("brand")
        if not spellings or brand in spellings:
            return brand
        return others.usual_brands().get(name_key(brand), brand)

    def apply(self, puzzles: PuzzleQuerySet) -> int:
        """Return how many puzzles were changed or deleted."""
        chosen = self.cleaned_data
        match chosen["action"]:
            case "status":
                return puzzles.set_status(chosen["new_status"])
            case "tag":
                return puzzles.add_tags(chosen["tags"])
            case "untag":
                return puzzles.remove_tags(chosen["tags"])
            case "place":
                return puzzles.set_place(chosen["new_place"])
            case "brand":
                return puzzles.set_brand(self._usual_brand(puzzles))
        return puzzles.discard()
