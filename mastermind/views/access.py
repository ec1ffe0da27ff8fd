"""The owner-scoped lookups that every view goes through, and the answer to a refusal."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from config.kit.errors import RefusedError
from config.kit.http import Request
from config.kit.players import player_or_404
from mastermind import wording
from mastermind.models import Challenge, Game
from mastermind.models.games import GameQuerySet


def own_game(request: Request, pk: int) -> Game:
    return get_object_or_404(Game, pk=pk, player=player_or_404(request))


def own_games(request: Request) -> GameQuerySet:
    if request.player is None:
        return Game.objects.none()
    return Game.objects.filter(player=request.player)


def linked_challenge(slug: str) -> Challenge:
    """For whoever has the link."""
    return get_object_or_404(Challenge.objects.reachable(), slug=slug)


def own_challenge(request: Request, slug: str) -> Challenge:
    return get_object_or_404(Challenge, slug=slug, maker=player_or_404(request))


def refused(request: Request, refusal: RefusedError, back_to: Game | Challenge) -> HttpResponse:
    messages.error(request, refusal.sentence(wording.REFUSALS))
    return redirect(back_to)
