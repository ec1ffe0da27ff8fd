"""The lookups that keep each player to their own games, lists and homework."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from config.kit.http import Request
from config.kit.players import player_or_404
from memori.models import Game, Homework, Pupil, Room, Visit, WordList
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
    seat = room.seat_of(request.player)
    if seat:
        return room, seat
    raise Http404


def hosted_room(request: Request, code: str) -> tuple[Room, Game]:
    room, seat = own_seat(request, code)
    if seat != room.host:
        raise Http404
    return room, seat


def find_by_code(request: Request, join_code: str) -> Room | Homework | None:
    room = Room.objects.filter(join_code=join_code).first()
    if room and room.is_visible_to(request.player):
        return room
    return Homework.objects.reachable().filter(join_code=join_code).first()


def own_list(request: Request, pk: int) -> WordList:
    return get_object_or_404(WordList, pk=pk, owner=player_or_404(request))


def own_homework(request: Request, code: str) -> Homework:
    return get_object_or_404(Homework, code=code, owner=player_or_404(request))


def linked_homework(code: str) -> Homework:
    """Whoever has the link may do it."""
    return get_object_or_404(Homework.objects.reachable(), code=code)


def own_pupil(request: Request, pk: int) -> Pupil:
    """A name that this player typed in a homework."""
    pupils = Pupil.objects.reachable_by(player_or_404(request)).in_homework()
    return get_object_or_404(pupils, pk=pk)


def own_visit(request: Request, pk: int) -> Visit:
    visits = Visit.objects.select_related("pupil__homework", "pupil__word_list")
    visits = visits.exclude(pupil__homework__owner__is_active=False)
    return get_object_or_404(visits, pk=pk, pupil__player=player_or_404(request))
