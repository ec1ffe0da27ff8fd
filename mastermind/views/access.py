"""The owner-scoped lookups that every view goes through, and the answer to a refusal."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from config.kit.errors import RefusedError
from config.kit.http import Request
from config.kit.players import player_or_404
from config.kit.prepared import first_or_404, prepared
from mastermind import wording
from mastermind.models import Challenge, Game
from mastermind.models.games import GameQuerySet


def own_game(request: Request, pk: int) -> Game:
    return first_or_404(_game(pk, player_or_404(request).pk))


@prepared
def _game(pk: int, player: int) -> GameQuerySet:
    return Game.objects.filter(pk=pk, player=player).order_by()


def own_games(request: Request) -> GameQuerySet:
    return Game.objects.filter(player=request.player) if request.player else Game.objects.none()


def own_challenge(request: Request, slug: str) -> Challenge:
    return get_object_or_404(Challenge, slug=slug, maker=player_or_404(request).pk)


def refused(request: Request, refusal: RefusedError, back_to: Game | Challenge) -> HttpResponse:
    messages.error(request, refusal.sentence(wording.REFUSALS))
    return redirect(back_to)
