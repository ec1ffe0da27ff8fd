"""What the site asks of Memori about a user."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import Count, F, Min, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from config.kit.lists import ListedGame
from config.kit.models import User
from config.kit.prepared import prepared
from memori import serializers, wording
from memori.models import Game, Mode, Preferences, Role, Room
from memori.models.game import AWAITED_FOR, SEATED
from memori.models.room import Ending

ABANDONED_AFTER = timedelta(days=1)
MOST_TO_RESUME = 3


def adopt(guest: User, user: User) -> None:
    """Where both have a seat in one room, both are kept, and the first to have played counts."""
    rooms = Room.objects.filter(pk__in=guest.memori_games.values("room"))
    rooms.note_change()
    seats = Game.objects.filter(player__in=[guest, user], room__in=rooms, role__in=SEATED)
    counting = set()
    now = timezone.now()
    dated = seats.select_related("room").annotate(first_move=Min("rounds__shown_at"))
    for seat in dated.order_by(F("first_move").asc(nulls_last=True), "pk"):
        if seat.room_id in counting:
            plays_on = seat.rounds.exists() and seat.room and not seat.room.is_class
            seat.role = Role.SPARE
            seat.finished_at = seat.finished_at or (None if plays_on else now)
            seat.save(update_fields=["role", "finished_at"])
        counting.add(seat.room_id)
    guest.memori_games.update(player=user)
    Room.objects.filter(teacher=guest).update(teacher=user)
    Room.objects.filter(ended_by=guest).update(ended_by=user)
    Preferences.adopt(guest, user)


def export(user: User) -> dict[str, Any]:
    streamed = export_lazily(user)
    return streamed | {"games": list(streamed["games"])}


def export_lazily(user: User) -> dict[str, Any]:
    """As `export`, but "games" is an iterator that holds few of them at a time."""
    games = user.memori_games.order_by("pk").prefetch_related("rounds")
    return {
        "settings": Preferences.of(user).as_dict(),
        "lists": [serializers.export_list(word_list) for word_list in user.memori_lists.all()],
        "games": map(serializers.export_game, games.iterator(chunk_size=100)),
    }


def resumable(player: User) -> list[ListedGame]:
    """The games and rooms to go back to, latest first, in one query."""
    return [_listed(game) for game in _under_way(player.pk, timezone.now() - AWAITED_FOR)]


@prepared
def _under_way(player: int, since: datetime) -> QuerySet[Game]:
    games = Game.objects.filter(player=player).under_way(since).order_by("-started_at", "-pk")
    of_room = {"code": F("room__code"), "is_class": Q(room__strings__0__isnull=False)}
    return games.annotate(**of_room)[:MOST_TO_RESUME]


def _listed(game: Game) -> ListedGame:
    details, of_room = [wording.summary(game.options)], vars(game)
    if game.room_id is None or game.role == Role.SPARE:
        return ListedGame(game.get_absolute_url(), "Memori", details)
    title = gettext("Memori class game") if of_room["is_class"] else gettext("Memori room")
    return ListedGame(reverse("memori:room", args=[of_room["code"]]), title, details)


def erase(user: User) -> None:
    """In a room the score stays, without its name, so that nobody else's rank changes."""
    Game.objects.filter(player=user, room=None).only("pk").delete()
    Room.objects.filter(pk__in=user.memori_games.values("room")).note_change()
    Room.objects.filter(teacher=user).end(Ending.PLAYER)
    # The lines of a list that no pupil has seen go with their owner.
    classes = list(Room.objects.filter(teacher=user, mode=Mode.LIST).only("strings", "step"))
    for room in classes:
        room.strings = room.strings[: room.round_number] or [""]
    Room.objects.bulk_update(classes, ["strings"])
    user.memori_games.update(names=[], player=None)


def tidy() -> None:
    """Drops the rooms whose players are all gone, and winds up those that were left open."""
    Room.objects.exclude(pk__in=Room.objects.filter(seats__player__isnull=False)).delete()
    left = Room.objects.filter(ended_at=None, active_until__lt=timezone.now() - ABANDONED_AFTER)
    left.exclude(join_code=None).note_change()
    left.exclude(join_code=None).update(join_code=None)
    plays = Q(seats__role=Role.PLAYER)
    is_playing = plays & Q(seats__finished_at=None, seats__player__isnull=False)
    counted = left.annotate(
        seated=Count("seats", filter=plays), playing=Count("seats", filter=is_playing)
    )
    # A host who has finished alone still waits for company.
    finished = list(counted.filter(seated__gt=1, playing=0).values_list("pk", flat=True)[:500])
    Room.objects.filter(pk__in=finished).end(Ending.FINISHED)
