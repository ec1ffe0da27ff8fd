import re
from collections.abc import Collection
from typing import Any, ClassVar

from django.conf import settings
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
        cases = ({letter, letter.lower(), letter.upper()} for letter in name)
        pattern = "".join(f"({'|'.join(map(re.escape, sorted(forms)))})" for forms in cases)
        return self.filter(is_guest=False, username__regex=f"^{pattern}$")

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

    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")
        indexes = [models.Index(fields=["is_guest", "last_seen"], name="stale_guests")]

    def __str__(self) -> str:
        return gettext("Guest %(number)s") % {"number": self.pk} if self.is_guest else self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        # allauth looks an address up in lower case.
        self.email = self.email.lower()
        super().save(*args, **kwargs)

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        """Only a new name or address is judged, so that older namesakes can still be edited."""
        super().clean_fields(exclude)
        rivals = {
            # Django's form for a new user leaves None here once it has refused the name.
            "username": User.objects.named(self.username or ""),
            "email": User.objects.filter(email__iexact=self.email),
        }
        errors = {
            name: TAKEN[name]
            for name, users in rivals.items()
            if name not in (exclude or ()) and self._is_new(name) and users.exclude(pk=self.pk)
        }
        if errors:
            raise ValidationError(errors)

    def _is_new(self, name: str) -> bool:
        value = getattr(self, name)
        return bool(value) and not User.objects.filter(pk=self.pk, **{name: value}).exists()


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
