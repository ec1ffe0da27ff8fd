"""What the site asks of Mastermind about an account."""

from typing import Any

from config.kit.models import User
from mastermind.models import Game, Preferences
from mastermind.serializers import exported_game


def adopt(guest: User, user: User) -> None:
    days_tried = Game.objects.filter(player=user, daily__isnull=False).values("daily")
    Game.objects.filter(player=guest).exclude(daily__in=days_tried).update(player=user)
    Preferences.adopt(guest, user)


def export(user: User) -> dict[str, Any]:
    games = Game.objects.filter(player=user).order_by("pk").prefetch_related("moves")
    return {
        "settings": Preferences.of(user).as_dict(),
        "games": [exported_game(game) for game in games.iterator(chunk_size=500)],
    }
