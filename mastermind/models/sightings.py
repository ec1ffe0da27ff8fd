"""Who has seen a code without finishing a game of it.

A code that someone has seen is never ranked for them. That rule rests on three things:

- Every code has a `code_key`. Its daily, its challenges and all its games carry the same one.
  Two codes that have the same colours by chance have different keys.
- A player has at most one first try for each key, and only first tries are ranked.
- A player has seen a code once they have finished a game of it, or have a `Sighting` of it.
  Any game of it that they start after that is a second try.
"""

from collections.abc import Iterable
from uuid import UUID

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.kit.models import User


class SightingQuerySet(models.QuerySet["Sighting"]):
    def record(self, player: User, code_keys: Iterable[UUID]) -> None:
        sightings = [Sighting(player=player, code_key=key) for key in set(code_keys)]
        self.bulk_create(sightings, ignore_conflicts=True)


class Sighting(models.Model):
    """The player made a challenge of the code, saw it in the admin, or had their game deleted."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="mastermind_sightings",
        db_index=False,  # The unique constraint's index starts with the player.
        verbose_name=_("player"),
    )
    code_key = models.UUIDField(_("identity of the code"), editable=False)
    seen_at = models.DateTimeField(_("seen on"), default=timezone.now)

    objects = SightingQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["player", "code_key"], name="one_sighting_a_code")
        ]
        verbose_name = _("code seen outside a game")
        verbose_name_plural = _("codes seen outside a game")

    def __str__(self) -> str:
        return gettext("Code %(key)s") % {"key": self.code_key}
