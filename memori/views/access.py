"""The lookups that keep each player to their own games."""

from django.http import Http404

from config.kit.http import Request
from config.kit.players import player_or_404
from config.kit.prepared import first_or_404, prepared
from memori.models import Game, Room
from memori.models.game import GameQuerySet
from memori.models.room import find_rooms


def own_games(request: Request) -> GameQuerySet:
    return Game.objects.filter(player=request.player) if request.player else Game.objects.none()


def own_game(request: Request, pk: int) -> Game:
    game = first_or_404(_game(pk, player_or_404(request).pk))
    if game.room_id:
        game.room = first_or_404(find_rooms(pk=game.room_id))
    return game


def linked_room(code: str) -> Room:
    """Whoever has its link may look in."""
    return first_or_404(find_rooms(code=code))


def own_seat(request: Request, code: str) -> tuple[Room, Game]:
    room = linked_room(code)
    if seat := room.seat_of(request.player):
        return room, seat
    raise Http404


def hosted_room(request: Request, code: str) -> tuple[Room, Game]:
    room, seat = own_seat(request, code)
    if seat != room.host:
        raise Http404
    return room, seat


@prepared
def _game(pk: int, player: int) -> GameQuerySet:
    return Game.objects.filter(pk=pk, player=player)
