"""What the site asks of Memori about a user."""

from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext

from config.kit.lists import ListedGame
from config.kit.models import User
from memori import wording
from memori.models import Game, Preferences, Room, Round


def adopt(guest: User, user: User) -> None:
    """Where both have a seat in one room, the guest's is left behind, as a former player's."""
    shared_rooms = Room.objects.filter(seats__player=user)
    guest.memori_games.exclude(room__in=shared_rooms).update(player=user)
    Preferences.adopt(guest, user)


def export(user: User) -> dict[str, Any]:
    streamed = export_lazily(user)
    return streamed | {"games": list(streamed["games"])}


def export_lazily(user: User) -> dict[str, Any]:
    """As `export`, but "games" is an iterator that holds few of them at a time."""
    games = user.memori_games.order_by("pk").prefetch_related("rounds")
    return {
        "settings": Preferences.of(user).as_dict(),
        "games": map(_export_game, games.iterator(chunk_size=100)),
    }


def resumable(player: User, most: int = 3) -> list[ListedGame]:
    """The games and rooms to go back to, latest first, in one query."""
    games = player.memori_games.under_way().select_related("room").order_by("-started_at", "-pk")
    return [
        ListedGame(
            (game.room or game).get_absolute_url(),
            gettext("Memori room") if game.room else "Memori",
            [wording.summary(game.options)],
        )
        for game in games[:most]
    ]


def erase(user: User) -> None:
    """In a room the score stays, without its name, so that nobody else's rank changes."""
    user.memori_games.filter(room=None).only("pk").delete()
    user.memori_games.update(names=[], player=None)


def tidy() -> None:
    """Drops the rooms whose players are all gone."""
    Room.objects.exclude(pk__in=Room.objects.filter(seats__player__isnull=False)).delete()


def _export_game(game: Game) -> dict[str, Any]:
    return {
        **asdict(game.options),
        "names": game.names,
        "in_room": game.room_id is not None,
        "score": game.score,
        "started": game.started_at.isoformat(),
        "finished": game.finished_at and game.finished_at.isoformat(),
        "rounds": [_export_round(round_) for round_ in game.rounds.all()],
    }


def _export_round(round_: Round) -> dict[str, Any]:
    return {
        "attempt": round_.attempt,
        "shown_at": round_.shown_at.isoformat(),
        "shown": round_.disclosed_text,
        "typed": round_.answer or None,
    }
