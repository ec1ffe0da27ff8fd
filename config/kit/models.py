import re
from collections.abc import Collection
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

TAKEN = {
    "username": _("Another account has this name. Capitals make no difference."),
    "email": _("Another account uses this address."),
}


class Theme(models.TextChoices):
    LIGHT = "light", pgettext_lazy("theme", "Light")
    DARK = "dark", pgettext_lazy("theme", "Dark")
    DEVICE = "device", pgettext_lazy("theme", "Device’s")


def languages() -> list[tuple[str, str]]:
    return list(settings.LANGUAGES)


class PlayerManager(UserManager["User"]):
    def create_guest(self, **fields: str) -> "User":
        name = f"guest-{get_random_string(16).lower()}"
        return self.create_user(name, email=None, password=None, is_guest=True, **fields)

    def named(self, name: str) -> models.QuerySet["User"]:
        """Accounts of that name in any case. SQLite's own `iexact` would tell É from é."""
        pattern = ""
        for letter in name:
            cases = sorted({letter, letter.lower(), letter.upper()})
            pattern += "(" + "|".join(map(re.escape, cases)) + ")"
        return self.filter(is_guest=False, username__regex=f"^{pattern}$")

    def with_confirmed_email(self, email: str) -> models.QuerySet["User"]:
        """An email address that was only typed may be someone else's, so it belongs to nobody."""
        return self.filter(confirmed_email=email.lower()).exclude(confirmed_email="")

    def admins(self) -> models.QuerySet["User"]:
        """Those who can log in to the admin and give others its rights."""
        able = self.filter(is_active=True, is_staff=True, is_superuser=True)
        return able.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)

    def get_by_natural_key(self, username: str | None) -> "User":
        """For logins and `createsuperuser`. Older accounts may differ by case alone."""
        name = username or ""
        found = self.filter(username=name).first() or self.named(name).order_by("pk").first()
        if found is None:
            raise self.model.DoesNotExist
        return found


class User(AbstractUser):
    """Someone with an account, or a guest who plays without one and is never logged in."""

    is_guest = models.BooleanField(_("guest"), default=False, editable=False)
    last_seen = models.DateField(_("last seen"), default=timezone.localdate, editable=False)
    theme = models.CharField(_("theme"), max_length=6, choices=Theme, blank=True)
    language = models.CharField(_("language"), max_length=7, choices=languages, blank=True)
    # The same as `email` once its owner has followed the mailed link, and else empty.
    confirmed_email = models.EmailField(blank=True, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")
        indexes = [models.Index(fields=["is_guest", "last_seen"], name="stale_guests")]
        constraints = [
            models.UniqueConstraint(
                fields=["confirmed_email"],
                condition=~models.Q(confirmed_email=""),
                name="one_account_per_confirmed_email",
            )
        ]

    def __str__(self) -> str:
        if self.is_guest:
            return gettext("Guest %(number)s") % {"number": self.pk}
        return self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.email = self.email.lower()
        if self.confirmed_email not in ("", self.email):
            self.confirmed_email = ""
            if kwargs.get("update_fields"):
                kwargs["update_fields"] = [*kwargs["update_fields"], "confirmed_email"]
        super().save(*args, **kwargs)

    @property
    def should_confirm_email(self) -> bool:
        return bool(settings.CAN_SEND_MAIL and self.email and not self.confirmed_email)

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        """Checks only a name or email address that is new, so that older clashes can be edited."""
        super().clean_fields(exclude)
        holders = {
            # Django's form for a new user leaves None here once it has refused the name.
            "username": User.objects.named(self.username or ""),
            "email": User.objects.with_confirmed_email(self.email),
        }
        errors = {}
        for field, users in holders.items():
            if field in (exclude or ()) or not self._has_new(field):
                continue
            if users.exclude(pk=self.pk).exists():
                errors[field] = TAKEN[field]
        if errors:
            raise ValidationError(errors)

    def _has_new(self, field: str) -> bool:
        value = getattr(self, field)
        return bool(value) and not User.objects.filter(pk=self.pk, **{field: value}).exists()


class RateCounter(models.Model):
    """How often someone did something in the current window. See `config.kit.limits`."""

    key = models.CharField(_("key"), max_length=100, primary_key=True)
    count = models.PositiveIntegerField(_("times"))
    expires = models.DateTimeField(_("expires"), db_index=True)

    class Meta:
        verbose_name = _("rate limit counter")
        verbose_name_plural = _("rate limit counters")

    def __str__(self) -> str:
        return self.key


class Submission(models.Model):
    """A form that was sent, with the reply that it got. See `config.kit.submissions`."""

    key = models.CharField(max_length=64, primary_key=True)
    # A request is working on it until then. The limit frees it if that request's worker dies.
    busy_until = models.DateTimeField()
    expires = models.DateTimeField(db_index=True)
    fingerprint = models.CharField(max_length=64, blank=True)
    location = models.TextField(blank=True)
    cookies = models.JSONField(default=list)
    field_hashes = models.JSONField(default=list)
    created_id = models.BigIntegerField(null=True)

    def __str__(self) -> str:
        return self.key
