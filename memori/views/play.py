"""The game's page, and the moves that htmx sends from it."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from config.kit.htmx import announce, render_page
from config.kit.http import Request
from memori import wording
from memori.forms import LONGEST_ANSWER, AnswerForm, MoveForm
from memori.models import Game
from memori.pages.play import Screen
from memori.rules import Phase, Reason, RefusedError
from memori.rules.phrases import cells_of
from memori.views.access import own_game, own_games
from memori.views.results import results


@require_safe
@never_cache
def game(request: Request, pk: int) -> HttpResponse:
    game = own_game(request, pk)
    screen = Screen(game, game.load_play(), moved_on="onward" in request.GET)
    if screen.play.phase is Phase.OVER and not request.htmx:
        return results(request, game)
    return _render(request, screen)


@require_POST
@never_cache
def show(request: Request, pk: int) -> HttpResponse:
    """The only reply that ever holds a live string."""
    game, form = own_game(request, pk), MoveForm(request.POST)
    # A whole page would stay in the browser's history, with its letters.
    if not request.htmx or not form.is_valid():
        return redirect(game)
    try:
        play = game.show(form.cleaned_data["turn"])
    except RefusedError as error:
        return _refuse(request, game, error)
    return _render(request, Screen(game, play), words=cells_of(play.rounds[-1].text))


@require_POST
def answer(request: Request, pk: int) -> HttpResponse:
    game, form = own_game(request, pk), AnswerForm(request.POST)
    if not request.htmx or form.has_error("turn"):
        return redirect(game)
    if not form.is_valid():
        return _ask_again(request, game, str(form.errors["answer"][0]))
    try:
        play = game.answer(form.cleaned_data["turn"], form.cleaned_data["answer"])
    except RefusedError as error:
        return _refuse(request, game, error)
    return _render(request, Screen(game, play))


@require_POST
def stop(request: Request, pk: int) -> HttpResponse:
    game = own_game(request, pk)
    game.stop()
    return redirect(game)


def _refuse(request: Request, game: Game, error: RefusedError) -> HttpResponse:
    if error.reason is Reason.OUT_OF_TURN:
        return _render(request, Screen(game, game.load_play()), status=409)
    return _ask_again(request, game, error.sentence(wording.REFUSALS))


def _ask_again(request: Request, game: Game, error: str) -> HttpResponse:
    typed = request.POST.get("answer", "")
    was_cut = "was_cut" in request.POST
    screen = Screen(game, game.load_play())
    return _render(request, screen, status=422, error=error, typed=typed, seen_whole=not was_cut)


def _render(request: Request, screen: Screen, status: int = 200, **extra: object) -> HttpResponse:
    game = screen.game
    if screen.play.phase is Phase.OVER and not screen.ending:
        return redirect(game)
    bests = own_games(request).best_by_level() if game.sets_records else {}
    context = {
        "game": game,
        "play": screen.play,
        "screen": screen,
        "record": bests.get(game.level),
        "longest_answer": LONGEST_ANSWER,
        **extra,
    }
    response = render_page(request, "memori/game.html", context, partial="play", status=status)
    # A showing and an error speak for themselves.
    return response if extra else announce(response, screen.announcement)
