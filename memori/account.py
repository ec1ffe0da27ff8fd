"""What the site asks of Memori about a user."""

from datetime import timedelta
from typing import Any

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from config.kit.lists import ListedGame
from config.kit.models import User
from memori import serializers
from memori.models import Homework, Preferences, Role, Room, Round
from memori.models.game import SEATED, was_played
from memori.models.room import Ending
from memori.pages.start import homework_to_resume, things_to_resume

ABANDONED_AFTER = timedelta(days=1)
MOST_TO_RESUME = 3


def describe(guest: User) -> list[str]:
    """Names a guest's games, for the login form."""
    count = guest.memori_games.filter(was_played() | Q(room__isnull=False)).count()
    if not count:
        return []
    line = ngettext("%(count)s game of Memori", "%(count)s games of Memori", count)
    return [line % {"count": count}]


def describe_homework(guest: User) -> str:
    """Names a guest's pupils, for the login form. It is empty if there are none."""
    names = sorted(set(guest.memori_pupils.values_list("name", flat=True)))
    if not names:
        return ""
    return gettext("Spelling homework: %(names)s") % {"names": ", ".join(names)}


def adopt_homework(guest: User, user: User) -> None:
    guest.memori_pupils.update(player=user)


def adopt(guest: User, user: User) -> None:
    """Moves the guest's games and settings to the account, where they displace nothing."""
    Room.objects.filter(pk__in=guest.memori_games.values("room")).note_change()
    # Where both have a seat in one room, the guest's is kept but no longer ranked.
    rooms_of_account = user.memori_games.filter(role__in=SEATED).values("room")
    doubles = guest.memori_games.filter(role__in=SEATED, room__in=rooms_of_account)
    for seat in doubles.select_related("room"):
        may_play_on = seat.rounds.exists() and seat.room and not seat.room.is_class
        if not may_play_on and not seat.finished_at:
            seat.finished_at = timezone.now()
        seat.role = Role.SPARE
        seat.save(update_fields=["role", "finished_at"])
    guest.memori_games.update(player=user)
    Room.objects.filter(teacher=guest).update(teacher=user)
    Room.objects.filter(ended_by=guest).update(ended_by=user)
    Preferences.adopt(guest, user)


def export(user: User) -> dict[str, Any]:
    """The long parts are iterators, so that few rows are in memory at a time."""
    games = user.memori_games.order_by("pk").select_related("room").prefetch_related("rounds")
    homework = user.memori_homework.order_by("pk")
    pupils = user.memori_pupils.order_by("pk").select_related("homework", "word_list")
    pupils = pupils.prefetch_related("visits__answers")
    return {
        "settings": Preferences.of(user).as_dict(),
        "lists": [serializers.export_list(word_list) for word_list in user.memori_lists.all()],
        "games": map(serializers.export_game, games.iterator(chunk_size=100)),
        "homework": map(serializers.export_homework, homework.iterator()),
        "practice": map(serializers.export_pupil, pupils.iterator(chunk_size=10)),
    }


def resumable(player: User) -> list[ListedGame]:
    """The first few homework, games and rooms to go back to."""
    return things_to_resume(player, MOST_TO_RESUME)


def count_resumable(player: User) -> int:
    return len(homework_to_resume(player)) + player.memori_games.under_way().count()


def erase(user: User) -> None:
    """Removes all that the user typed. In rooms the scores stay, so that no rank changes.

    Lists, homework and pupils are deleted with the user, by their foreign keys.
    """
    user.memori_games.filter(room=None).delete()
    Room.objects.filter(pk__in=user.memori_games.values("room")).note_change()
    Room.objects.filter(teacher=user).end(Ending.PLAYER)
    # Everyone's rounds in these rooms hold the words of the user's lists.
    list_rooms = Room.objects.playing_a_list_of(user)
    list_rooms.end(Ending.PLAYER)
    Round.objects.filter(game__room__in=list_rooms).delete()
    # One blank string is left, since having strings is what makes a room a class game.
    list_rooms.filter(teacher=user).update(strings=[""])
    Round.objects.filter(game__player=user).delete()
    user.memori_games.update(names=[], player=None)


def tidy() -> None:
    # One at a time, so that other requests get the write lock in between.
    for homework in Homework.objects.expired():
        homework.delete()
    _tidy_rooms()


def _tidy_rooms() -> None:
    """Drops the rooms whose players are all gone, and closes those that were left open."""
    Room.objects.exclude(pk__in=Room.objects.filter(seats__player__isnull=False)).delete()
    left = Room.objects.filter(ended_at=None, active_until__lt=timezone.now() - ABANDONED_AFTER)
    with_code = left.exclude(join_code=None)
    with_code.note_change()
    with_code.update(join_code=None)
    plays = Q(seats__role=Role.PLAYER)
    is_playing = plays & Q(seats__finished_at=None, seats__player__isnull=False)
    counted = left.annotate(
        seated=Count("seats", filter=plays), playing=Count("seats", filter=is_playing)
    )
    # A room with only its host stays open, for others to join by its link.
    finished = list(counted.filter(seated__gt=1, playing=0).values_list("pk", flat=True)[:500])
    Room.objects.filter(pk__in=finished).end(Ending.FINISHED)
