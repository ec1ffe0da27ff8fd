"""Challenges between friends."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from config.kit.confirmations import ask_first
from config.kit.errors import RefusedError
from config.kit.htmx import render_page
from config.kit.http import Request
from config.kit.players import ensure_player
from config.kit.submissions import corrected, created
from mastermind.board import Reason
from mastermind.forms.challenges import NameForm, OwnCodeForm
from mastermind.levels import LEVELS
from mastermind.models import Challenge, Level
from mastermind.pages import challenges as page
from mastermind.views.access import linked_challenge, own_challenge, own_game, refused
from mastermind.views.board import render_result


@require_POST
def from_game(request: Request, pk: int) -> HttpResponse:
    game = own_game(request, pk)
    form = NameForm(request.POST, request.player)
    if not game.is_over:
        return refused(request, RefusedError(Reason.NOT_FINISHED), game)
    if not form.is_valid():
        return render_result(request, game, form)
    try:
        made = Challenge.objects.from_game(game, form.cleaned_data["name"])
    except RefusedError as refusal:
        return refused(request, refusal, game)
    if "name" in request.POST:
        made.rename(game.player, form.cleaned_data["name"])
    return redirect(made)


@require_http_methods(["GET", "HEAD", "POST"])
def index(request: Request) -> HttpResponse:
    """One's own challenges, and the form that sets a code for a friend."""
    data = request.POST if request.method == "POST" else None
    level = (data or request.GET).get("level", Level.EASY)
    if level not in LEVELS:
        messages.error(request, _("There is no such level. Choose one of the four."))
        return redirect("mastermind:challenges")
    form = OwnCodeForm(data, request.player, level)
    if not form.is_valid():
        context = {"form": form, **page.index(request)}
        return render_page(request, "mastermind/challenges.html", context, partial="own_code")
    maker = ensure_player(request)
    if mistaken := corrected(request, Challenge.objects.filter(maker=maker, entries=None)):
        mistaken.delete()
    name = form.cleaned_data["name"]
    made = Challenge.objects.make(maker, name, form.deal, level, is_set_by_hand=True)
    created(request, made)
    return redirect(made)


@require_http_methods(["GET", "HEAD", "POST"])
def challenge(request: Request, slug: str) -> HttpResponse:
    """The invitation and the standings. A POST starts or resumes the player's one try."""
    challenge = linked_challenge(slug)
    form = NameForm(request.POST if request.method == "POST" else None, request.player)
    if not form.is_valid():
        context = {"form": form, **page.invitation(request, challenge)}
        return render(request, "mastermind/challenge.html", context)
    if challenge.is_closed and request.player is None:
        return refused(request, RefusedError(Reason.CHALLENGE_CLOSED), challenge)
    player = ensure_player(request)
    name = form.cleaned_data["name"]
    try:
        game = challenge.try_of(player, name)
    except RefusedError as refusal:
        return refused(request, refusal, challenge)
    if "name" in request.POST:
        challenge.rename(player, name)
    return redirect(game)


@require_safe
def replay(request: Request, slug: str, pk: int) -> HttpResponse:
    challenge = linked_challenge(slug)
    if not challenge.is_known_to(request.player):
        messages.info(request, _("Finish your own try, and you can see how the others played."))
        return redirect(challenge)
    game = get_object_or_404(challenge.standings(), pk=pk)
    return render(request, "mastermind/replay.html", page.replay(request, challenge, game))


@require_POST
def remove(request: Request, slug: str, pk: int) -> HttpResponse:
    challenge = own_challenge(request, slug)
    game = get_object_or_404(challenge.tries(), pk=pk)
    if question := ask_first(
        request,
        question=_("Remove %(name)s from the standings?") % {"name": game.name or _("Anonymous")},
        consequence=_("This cannot be undone. They keep their game, and get no other try."),
        button=_("Remove"),
        back=challenge.get_absolute_url(),
    ):
        return question
    challenge.remove(game)
    return redirect(challenge)


@require_POST
def close(request: Request, slug: str) -> HttpResponse:
    """With `reopen`, opens it again."""
    challenge = own_challenge(request, slug)
    challenge.set_closed("reopen" not in request.POST)
    return redirect(challenge)


@require_POST
def delete(request: Request, slug: str) -> HttpResponse:
    challenge = own_challenge(request, slug)
    if question := ask_first(
        request,
        question=_("Delete this challenge?"),
        consequence=_("Its link and its standings go for good. The players keep their games."),
        button=_("Delete"),
        back=challenge.get_absolute_url(),
    ):
        return question
    challenge.erase()
    messages.success(request, _("The challenge is deleted."))
    return redirect("mastermind:challenges")
