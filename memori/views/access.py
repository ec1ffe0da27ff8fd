"""The lookups that keep each player to their own games."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from config.kit.http import Request
from config.kit.players import player_or_404
from memori.models import Game, Room
from memori.models.game import GameQuerySet


def own_games(request: Request) -> GameQuerySet:
    return Game.objects.filter(player=request.player) if request.player else Game.objects.none()


def own_game(request: Request, pk: int) -> Game:
    return get_object_or_404(Game, pk=pk, player=player_or_404(request))


def linked_room(request: Request, code: str) -> Room:
    """Whoever has the link may look in."""
    room = get_object_or_404(Room, code=code)
    if not room.is_visible_to(request.player):
        raise Http404
    return room


def own_seat(request: Request, code: str) -> tuple[Room, Game]:
    room = linked_room(request, code)
    if seat := room.seat_of(request.player):
        return room, seat
    raise Http404


def hosted_room(request: Request, code: str) -> tuple[Room, Game]:
    room, seat = own_seat(request, code)
    if seat != room.host:
        raise Http404
    return room, seat
