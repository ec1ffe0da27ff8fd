"""The owner-scoped lookups, which every view goes through."""

from django.shortcuts import get_object_or_404

from config.kit.http import Request
from config.kit.players import player_or_404
from mastermind.models import Game
from mastermind.models.games import GameQuerySet


def own_game(request: Request, pk: int) -> Game:
    return get_object_or_404(Game, pk=pk, player=player_or_404(request).pk)


def own_games(request: Request) -> GameQuerySet:
    return Game.objects.filter(player=request.player) if request.player else Game.objects.none()
