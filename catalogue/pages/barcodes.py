"""The answer to “Do I have this one?”, in words."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from catalogue.matching import is_retail_barcode
from catalogue.models import Status
from catalogue.models.details import NOT_OWNED
from catalogue.models.lookup import Lookup
from catalogue.pages.cards import Card, own_cards


@dataclass(frozen=True)
class Finding:
    lookup: Lookup

    @cached_property
    def matches(self) -> list[Card]:
        return own_cards([match.pk for match in self.lookup.matches])

    @property
    def wish(self) -> Card | None:
        return next((card for card in self.matches if card.pk == self.lookup.wish_id), None)

    @property
    def is_owned(self) -> bool:
        """Whether a puzzle on the shelf has this very barcode."""
        return any(match.status not in NOT_OWNED for match in self.lookup.same)

    @property
    def may_be_owned(self) -> bool:
        return any(match.status not in NOT_OWNED for match in self.lookup.same + self.lookup.near)

    @property
    def verdict(self) -> str:
        if self.is_owned:
            return _("Yes, you have it.")
        if self.may_be_owned:
            return _("You may have it. Is it this one?")
        if self.lookup.same and self.lookup.same[0].status == Status.WISHLIST:
            return _("It is on your wish list.")
        if self.lookup.same:
            return _("You had it, and it is gone.")
        if self.lookup.near and self.lookup.near[0].status == Status.WISHLIST:
            return _("It may be on your wish list.")
        if self.lookup.near:
            return _("You may have had it, but it is gone.")
        if self.lookup.is_certainly_new:
            return _("No, you do not have it.")
        return _("No match, but it is not certain.")

    @property
    def doubt_about_code(self) -> str:
        if self.lookup.of_another_title:
            return _("This barcode is on a puzzle with another title, shown below.")
        if self.lookup.is_mistyped:
            return _("This barcode’s check digit is wrong. Compare its digits with the box.")
        if self.lookup.code and not self.lookup.same and not is_retail_barcode(self.lookup.code):
            return _("This is not a whole barcode, which has 8, 12 or 13 digits.")
        return ""

    @property
    def needs_title(self) -> bool:
        """Whether the barcode left the question open, and the same box's title could settle it."""
        return bool(self.lookup.unchecked) and not (self.lookup.title or self.lookup.matches)

    @property
    def known_title(self) -> str:
        """The title under which the box would be added, or ""."""
        if self.lookup.title:
            return self.lookup.title
        if self.lookup.same:
            return self.matches[0].title
        if self.lookup.box:
            return self.lookup.box.title
        return ""
