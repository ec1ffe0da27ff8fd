from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete


class MemoriConfig(AppConfig):
    name = "memori"
    verbose_name = "Memori"

    def ready(self) -> None:
        # A signal, so that it also holds for the admin and for a plain `user.delete()`.
        pre_delete.connect(_erase_player, sender=settings.AUTH_USER_MODEL)


def _erase_player(instance: Any, **kwargs: Any) -> None:
    from memori import account

    account.erase(instance)
