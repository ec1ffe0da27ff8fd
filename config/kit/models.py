from typing import ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _


class Theme(models.TextChoices):
    LIGHT = "light", pgettext_lazy("theme", "Light")
    DARK = "dark", pgettext_lazy("theme", "Dark")
    DEVICE = "device", pgettext_lazy("theme", "Device’s")


class PlayerManager(UserManager["User"]):
    def create_guest(self, **fields: str) -> "User":
        name = f"guest-{get_random_string(16).lower()}"
        return self.create_user(name, email=None, password=None, is_guest=True, **fields)


class User(AbstractUser):
    """Someone with an account, or a guest who plays without one and is never logged in."""

    is_guest = models.BooleanField(_("guest"), default=False, editable=False)
    last_seen = models.DateField(_("last seen"), default=timezone.localdate, editable=False)
    theme = models.CharField(_("theme"), max_length=6, choices=Theme, blank=True)

    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")
        indexes = [models.Index(fields=["is_guest", "last_seen"], name="stale_guests")]

    def __str__(self) -> str:
        return gettext("Guest %(number)s") % {"number": self.pk} if self.is_guest else self.username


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
    # Until then a request is at work on it. A worker that was killed lets go by itself.
    busy_until = models.DateTimeField()
    expires = models.DateTimeField(db_index=True)
    fingerprint = models.CharField(max_length=64, blank=True)
    location = models.TextField(blank=True)
    cookies = models.JSONField(default=list)
    values = models.JSONField(default=dict)
    created_id = models.BigIntegerField(null=True)

    def __str__(self) -> str:
        return self.key
