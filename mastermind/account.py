"""What the site asks of Mastermind about an account."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from config.kit.lists import ListedGame
from config.kit.models import User
from config.kit.prepared import prepared_values
from mastermind.models import Challenge, Game, Preferences
from mastermind.models.challenges import mark_second_tries
from mastermind.models.games import site_today
from mastermind.pages import challenges, daily, records
from mastermind.serializers import exported_challenge, exported_game

ROWS_AT_ONCE = 50


@dataclass(frozen=True)
class Overview:
    games: list[ListedGame]  # To resume, apart from today's daily.
    daily: daily.Day | None  # For someone who has played.
    answered: list[ListedGame]  # The player's challenges that a friend has finished lately.


def overview(player: User) -> Overview:
    """For the home page, in five queries at most."""
    answered = challenges.answered_lately(player)
    if not _any_game(player.pk):
        return Overview([], None, answered)
    return Overview(records.to_resume(player), daily.Day.of(player, site_today()), answered)


@prepared_values
def _any_game(player: int) -> QuerySet[Game, Any]:
    return Game.objects.filter(player=player).order_by().values_list("pk")[:1]


def adopt(guest: User, user: User) -> None:
    mark_second_tries(guest, user)
    Game.objects.filter(player=guest).update(player=user)
    Challenge.objects.filter(maker=guest).update(maker=user)
    Preferences.adopt(guest, user)


def export(user: User) -> dict[str, Any]:
    parts = export_lazily(user).items()
    return {name: list(part) if isinstance(part, Iterator) else part for name, part in parts}


def export_lazily(user: User) -> dict[str, Any]:
    """As `export`, with an iterator for each list, which holds a few rows at a time."""
    games = Game.objects.filter(player=user).select_related("challenge").prefetch_related("moves")
    parts = {
        "settings": Preferences.of(user).as_dict(),
        "games": map(exported_game, games.order_by("pk").iterator(ROWS_AT_ONCE)),
    }
    if (made := Challenge.objects.filter(maker=user).order_by("pk")).exists():
        parts["challenges"] = map(exported_challenge, made.iterator(ROWS_AT_ONCE))
    return parts
