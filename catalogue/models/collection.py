"""A user's settings, who may see their puzzles, and what visitors report of them."""

from decimal import Decimal
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from catalogue.wording import Reason
from config.kit.errors import RefusedError

CURRENCY_SIGNS = {
    "EUR": "€",
    "GBP": "£",
    "USD": "$",
    "CAD": "$",
    "AUD": "$",
    "NZD": "$",
    "JPY": "¥",
}
_OTHER_CURRENCIES = ["BRL", "CHF", "CZK", "DKK", "HUF", "INR", "MXN", "NOK", "PLN", "SEK", "ZAR"]
_WITHOUT_DECIMALS = {"JPY"}
# 22 letters and digits hold 130 bits.
_KEY_LENGTH = 22


class Unit(models.TextChoices):
    CENTIMETRES = "cm", _("cm")
    INCHES = "in", _("inches")

    @property
    def centimetres(self) -> Decimal:
        return Decimal("2.54") if self is Unit.INCHES else Decimal(1)


class Sharing(models.TextChoices):
    PRIVATE = "private", _("Only me")
    LINK = "link", _("Anyone with the link")
    PUBLIC = "public", _("Everyone")


def price_decimals(currency: str) -> int:
    return 0 if currency in _WITHOUT_DECIMALS else 2


def price_places(amount: Decimal, currency: str) -> int:
    """How many decimals to show. A price from before a change of currency keeps those it has."""
    return 2 if amount % 1 else price_decimals(currency)


class CollectionQuerySet(models.QuerySet["Collection"]):
    def shared(self) -> Self:
        """Those that are listed for everyone."""
        return self._open().filter(public=True)

    def linked_by(self, key: str) -> Self:
        """The collection whose link, or whose wish list's link, has this key."""
        if not (key.isascii() and key.isalnum()):
            return self.none()
        return self._open().filter(models.Q(link_key=key) | models.Q(wishlist_key=key))

    def _open(self) -> Self:
        return self.filter(hidden=False, owner__is_active=True).select_related("owner")

    def of(self, owner_id: int) -> "Collection":
        """An owner's settings. They stay unsaved defaults until the owner changes one."""
        return self.filter(owner=owner_id).first() or Collection(owner_id=owner_id)


class Collection(models.Model):
    """How one user's puzzles are shown, and to whom."""

    owner = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="collection", verbose_name=_("owner")
    )
    name = models.CharField(_("collection name"), max_length=80, blank=True)
    public = models.BooleanField(_("public"), default=False)
    currency = models.CharField(
        _("currency"),
        max_length=3,
        choices=[(code, code) for code in sorted([*CURRENCY_SIGNS, *_OTHER_CURRENCIES])],
        default="EUR",
    )
    unit = models.CharField(_("sizes in"), max_length=2, choices=Unit, default=Unit.CENTIMETRES)
    is_sample = models.BooleanField(_("sample"), default=False, editable=False)
    # Each is blank while its link is off.
    link_key = models.CharField(max_length=_KEY_LENGTH, blank=True, editable=False, db_index=True)
    wishlist_key = models.CharField(
        max_length=_KEY_LENGTH, blank=True, editable=False, db_index=True
    )
    hidden = models.BooleanField(_("hidden by an admin"), default=False)
    hidden_reason = models.CharField(
        _("reason for hiding it"), max_length=500, blank=True, help_text=_("The owner reads this.")
    )

    objects = CollectionQuerySet.as_manager()

    class Meta:
        verbose_name = _("collection")
        verbose_name_plural = _("collections")

    def __str__(self) -> str:
        if self.is_sample:
            return gettext("Sample collection")
        return self.name or gettext("%(owner)s’s puzzles") % {"owner": self.owner.get_username()}

    def get_absolute_url(self) -> str:
        return reverse("catalogue:shared", args=[self.pk])

    @property
    def price_decimals(self) -> int:
        return price_decimals(self.currency)

    @property
    def sharing(self) -> Sharing:
        if self.hidden:
            return Sharing.PRIVATE
        if self.public:
            return Sharing.PUBLIC
        if self.link_key:
            return Sharing.LINK
        return Sharing.PRIVATE

    @property
    def shares_wishlist(self) -> bool:
        return bool(self.wishlist_key) and not self.hidden

    def share(self, sharing: str, *, wishlist: bool) -> None:
        """Set who may see what, without saving. A link that is closed never works again."""
        if self.hidden and (wishlist or sharing != Sharing.PRIVATE):
            raise RefusedError(Reason.HIDDEN)
        self.public = sharing == Sharing.PUBLIC
        # Going public keeps an existing link working.
        if sharing == Sharing.PRIVATE:
            self.link_key = ""
        elif sharing == Sharing.LINK and not self.link_key:
            self.link_key = _new_key()
        if not wishlist:
            self.wishlist_key = ""
        elif not self.wishlist_key:
            self.wishlist_key = _new_key()

    def renew_link(self, *, wishlist: bool = False) -> bool:
        """Replace a link's key. Return False, and change nothing, if that link is off."""
        name = "wishlist_key" if wishlist else "link_key"
        key = _new_key()
        if not Collection.objects.filter(pk=self.pk).exclude(**{name: ""}).update(**{name: key}):
            return False
        setattr(self, name, key)
        return True

    def hide(self, reason: str) -> None:
        """Close the collection to all visitors. Its owner cannot share it until `unhide`."""
        self.share(Sharing.PRIVATE, wishlist=False)
        self.hidden = True
        self.hidden_reason = reason
        self.save()
        self.reports.update(handled=True)

    def unhide(self) -> None:
        self.hidden = False
        self.hidden_reason = ""
        self.save()


class Report(models.Model):
    """A visitor's complaint about a public collection. Admins are not shown who sent it."""

    collection = models.ForeignKey(
        Collection, models.CASCADE, related_name="reports", verbose_name=_("collection")
    )
    # Kept only so that what they wrote is deleted with their account.
    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="sent_reports",
        null=True,
        editable=False,
    )
    reason = models.CharField(_("reason"), max_length=1000)
    created_at = models.DateTimeField(_("sent at"), default=timezone.now, editable=False)
    handled = models.BooleanField(_("dealt with"), default=False)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")

    def __str__(self) -> str:
        return gettext("Report on %(collection)s") % {"collection": self.collection}


def _new_key() -> str:
    return get_random_string(_KEY_LENGTH)
