"""The daily, and challenges between friends."""

from datetime import date

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from config.kit.confirmations import ask_first
from config.kit.errors import RefusedError
from config.kit.http import Request
from config.kit.players import ensure_player
from config.kit.submissions import corrected, created
from mastermind.board import Reason
from mastermind.daily import FIRST_DAY
from mastermind.forms import NameForm, OwnCodeForm
from mastermind.levels import LEVELS
from mastermind.models import Challenge, DailyCode, Level
from mastermind.models.games import SYSTEM_RANDOM, site_today
from mastermind.pages import board as board_page
from mastermind.pages import challenges as page
from mastermind.pages import daily as daily_page
from mastermind.views.access import own_challenge, own_game, refused


@require_http_methods(["GET", "HEAD", "POST"])
def daily(request: Request, day: date | None = None) -> HttpResponse:
    """Today's, or a past day's. A POST starts or resumes the player's one try."""
    day = day or site_today()
    if not FIRST_DAY <= day <= site_today():
        raise Http404
    if request.method == "POST":
        player = ensure_player(request)
        return redirect(DailyCode.for_day(day, SYSTEM_RANDOM).try_of(player))
    context = daily_page.day_page(request.player, day, request.GET.get("month", ""))
    return render(request, "mastermind/daily.html", context)


@require_POST
def from_game(request: Request, pk: int) -> HttpResponse:
    game, form = own_game(request, pk), NameForm(request.POST, request.player)
    if not game.is_over:
        return refused(request, RefusedError(Reason.NOT_FINISHED), game)
    if not form.is_valid():
        context = board_page.result(request, game) | {"name_form": form}
        return render(request, "mastermind/result.html", context)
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
    is_sent = request.method == "POST"
    level = (request.POST if is_sent else request.GET).get("level", Level.EASY)
    if level not in LEVELS:
        messages.error(request, _("There is no such level. Choose one of the four."))
        return redirect("mastermind:challenges")
    form = OwnCodeForm(request.POST if is_sent else None, request.player, level)
    if not form.is_valid():
        return render(request, "mastermind/challenges.html", page.index(request, form))
    maker, name = ensure_player(request), form.cleaned_data["name"]
    if mistaken := corrected(request, Challenge.objects.filter(maker=maker, games=None)):
        mistaken.delete()
    made = Challenge.objects.make(maker, name, form.deal, level, is_set_by_hand=True)
    created(request, made)
    return redirect(made)


@require_http_methods(["GET", "HEAD", "POST"])
def challenge(request: Request, slug: str) -> HttpResponse:
    """The invitation and the standings. A POST starts or resumes the player's one try."""
    challenge = get_object_or_404(Challenge, slug=slug)
    form = NameForm(request.POST if request.method == "POST" else None, request.player)
    if not form.is_valid():
        return render(
            request, "mastermind/challenge.html", page.invitation(request, challenge, form)
        )
    if challenge.is_closed and request.player is None:
        return refused(request, RefusedError(Reason.CHALLENGE_CLOSED), challenge)
    player, name = ensure_player(request), form.cleaned_data["name"]
    try:
        game = challenge.try_of(player, name)
    except RefusedError as refusal:
        return refused(request, refusal, challenge)
    if "name" in request.POST and name != game.name:
        challenge.rename(player, name)
    return redirect(game)


@require_safe
def replay(request: Request, slug: str, pk: int) -> HttpResponse:
    challenge = get_object_or_404(Challenge, slug=slug)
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
        question=_("Remove %(name)s from the standings?") % {"name": page.shown_name(game.name)},
        consequence=_("This cannot be undone. They keep their game, and get no other try."),
        button=_("Remove"),
        back=challenge.get_absolute_url(),
    ):
        return question
    challenge.remove(game)
    return redirect(challenge)


@require_POST
def close(request: Request, slug: str) -> HttpResponse:
    """With `reopen`, takes the closing back."""
    challenge = own_challenge(request, slug)
    challenge.set_closed("reopen" not in request.POST)
    return redirect(challenge)
