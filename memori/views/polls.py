"""Answers a poll in one query if nothing has changed. Each returns None to let the view run."""

from django.http import HttpResponse
from django_htmx.http import HTMX_STOP_POLLING

from memori.models import Game, Role, Room


def same_room(seen: str, code: str) -> HttpResponse | None:
    if _unchanged_room(seen, code) is None:
        return None
    return HttpResponse(status=204)


def same_scores(seen: str, code: str) -> HttpResponse | None:
    room = _unchanged_room(seen, code)
    if room is None:
        return None
    if room.ended_at and not room.awaits_rematch:
        return HttpResponse(status=HTMX_STOP_POLLING)
    return HttpResponse(status=204)


def same_round(seen: str, pk: int) -> HttpResponse | None:
    """A pupil's page changes only when the host moves. `seen` is the room's code and step."""
    seats = Game.objects.filter(pk=pk).values_list(
        "role", "finished_at", "room__code", "room__step"
    )
    for role, finished_at, code, step in seats:
        if code and role == Role.PLAYER and not finished_at and seen == f"{code}-{step}":
            return HttpResponse(status=204)
    return None


def _unchanged_room(seen: str, code: str) -> Room | None:
    room = Room.objects.filter(code=code).first()
    if room and room.stamp == seen:
        return room
    return None
