from typing import Any, Self

from django.conf import settings
from django.db import models
from django.forms import model_to_dict
from django.utils.translation import gettext_lazy as _

from config.kit.models import User


class PlayerPreferences(models.Model):
    """What a game remembers of a player's choices. Each game adds its own fields."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="%(app_label)s_preferences",
        verbose_name=_("player"),
    )

    class Meta:
        abstract = True
        verbose_name = _("player’s settings")
        verbose_name_plural = _("players’ settings")

    def __str__(self) -> str:
        return str(self.player)

    @classmethod
    def of(cls, player: User | None) -> Self:
        """The stored choices, else the defaults, unsaved."""
        if player is None:
            return cls()
        return cls._default_manager.filter(player=player).first() or cls()

    @classmethod
    def remember(cls, player: User, **changes: object) -> None:
        """Stores only these fields, so that two tabs do not undo each other's changes."""
        cls._default_manager.bulk_create(
            [cls(player=player, **changes)],
            update_conflicts=True,
            unique_fields=["player"],
            update_fields=list(changes),
        )

    @classmethod
    def adopt(cls, guest: User, user: User) -> None:
        """The guest's choices pass to an account that has made none."""
        if not cls._default_manager.filter(player=user).exists():
            cls._default_manager.filter(player=guest).update(player=user)

    def as_dict(self) -> dict[str, Any]:
        return model_to_dict(self, exclude=["id", "player"])
