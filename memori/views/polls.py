"""When a page that polls is up to date. Each takes one query."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django_htmx.http import HTMX_STOP_POLLING

from config.kit.prepared import first, prepared_values
from memori.models import Game, Role, Room
from memori.models.room import find_rooms
from memori.pages.rooms import awaits_rematch


def same_room(seen: str, code: str) -> HttpResponse | None:
    return HttpResponse(status=204) if _unchanged(seen, code) else None


def same_scores(seen: str, code: str) -> HttpResponse | None:
    room = _unchanged(seen, code)
    if room is None:
        return None
    is_last_word = room.ended_at and not awaits_rematch(room)
    return HttpResponse(status=HTMX_STOP_POLLING if is_last_word else 204)


def same_round(seen: str, pk: int) -> HttpResponse | None:
    """For a pupil, the others' answers are no news. `seen` is the room's code and its step."""
    is_same = any(seen == f"{code}-{step}" for code, step in _step_of_seat(pk))
    return HttpResponse(status=204) if is_same else None


def _unchanged(seen: str, code: str) -> Room | None:
    room = first(find_rooms(code=code))
    return room if room and room.stamp == seen else None


@prepared_values
def _step_of_seat(pk: int) -> QuerySet[Game, Any]:
    playing = Game.objects.filter(pk=pk, role=Role.PLAYER, finished_at=None, room__isnull=False)
    return playing.values_list("room__code", "room__step")
