"""The game's page, and the moves that htmx sends from it."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from config.kit.htmx import announce, render_page
from config.kit.http import Request
from config.kit.polls import polled
from config.kit.submissions import repeatable
from memori import wording
from memori.forms.play import LONGEST_ANSWER, AnswerForm, MoveForm
from memori.models import Game
from memori.pages.play import Screen, screen_of
from memori.pages.progress import results
from memori.rules import Phase, Reason, RefusedError
from memori.rules.phrases import cells_of
from memori.views.access import own_game
from memori.views.polls import same_round


@require_safe
@never_cache
def game(request: Request, pk: int) -> HttpResponse:
    game = own_game(request, pk)
    if not game.is_over or request.htmx:
        return _render(request, screen_of(game, game.load_play(), moved_on="onward" in request.GET))
    if game.room:
        return redirect(game.room)
    return render(request, "memori/results.html", results(game))


@repeatable
@require_POST
@never_cache
def show(request: Request, pk: int) -> HttpResponse:
    """The only reply that holds a live string, except in a dictation, where it may be repeated."""
    game = own_game(request, pk)
    form = MoveForm(request.POST)
    # A whole page would stay in the browser's history, with its letters.
    if not request.htmx or not form.is_valid():
        return redirect(game)
    turn = form.cleaned_data["turn"]
    try:
        play = game.show(
            turn, was_lost="was_lost" in request.POST, was_cut="was_cut" in request.POST
        )
    except RefusedError as error:
        if error.reason is not Reason.OUT_OF_TURN:
            return _ask_again(request, game, error.sentence(wording.REFUSALS))
        return _render(request, screen_of(game, game.load_play()), status=409)
    if game.dictation:
        return _render(request, screen_of(game, play))
    return _render(request, screen_of(game, play), words=cells_of(play.rounds[-1].text))


@repeatable
@require_POST
def answer(request: Request, pk: int) -> HttpResponse:
    game = own_game(request, pk)
    form = AnswerForm(request.POST)
    if not request.htmx or form.has_error("turn"):
        return redirect(game)
    if not form.is_valid():
        return _ask_again(request, game, str(form.errors["answer"][0]))
    turn = form.cleaned_data["turn"]
    typed = form.cleaned_data["answer"]
    try:
        play = game.answer(turn, typed)
    except RefusedError as error:
        if error.reason is Reason.OUT_OF_TURN:
            return _say_what_counted(request, game, turn, typed)
        if error.reason is Reason.ROUND_CLOSED:
            notice = error.sentence(wording.REFUSALS)
            return _render(request, screen_of(game, game.load_play()), status=409, notice=notice)
        return _ask_again(request, game, error.sentence(wording.REFUSALS))
    return _render(request, screen_of(game, play))


@polled(same_round)
@require_safe
def class_round(request: Request, pk: int) -> HttpResponse:
    """Polled by each pupil."""
    return game(request, pk)


@require_POST
def stop(request: Request, pk: int) -> HttpResponse:
    game = own_game(request, pk)
    # Nobody is ever out of a class game.
    if not (game.room and game.room.is_class):
        game.stop()
    return redirect(game)


def _say_what_counted(request: Request, game: Game, turn: int, typed: str) -> HttpResponse:
    """The answer was sent again after a lost reply, or from an older tab."""
    play = game.load_play()
    notice = ""
    counted = play.answered_at(turn)
    if counted is None:
        notice = str(wording.REFUSALS[Reason.OUT_OF_TURN])
    elif counted.answer != play.read(typed):
        notice = wording.earlier_answer_counts(counted.answer)
    return _render(request, screen_of(game, play), status=409, notice=notice)


def _ask_again(request: Request, game: Game, error: str) -> HttpResponse:
    typed = request.POST.get("answer", "")
    was_cut = "was_cut" in request.POST
    screen = screen_of(game, game.load_play())
    return _render(request, screen, status=422, error=error, typed=typed, seen_whole=not was_cut)


def _render(
    request: Request, screen: Screen, status: int = 200, notice: str = "", **extra: object
) -> HttpResponse:
    game = screen.game
    if screen.play.phase is Phase.OVER and not screen.ending:
        return redirect(game.room or game)
    context = {
        "game": game,
        "play": screen.play,
        "screen": screen,
        "notice": notice,
        "longest_answer": LONGEST_ANSWER,
        **extra,
    }
    response = render_page(request, "memori/game.html", context, partial="play", status=status)
    if extra:
        # Screen readers already announce the letters of a showing, and an error.
        return response
    return announce(response, f"{notice} {screen.announcement}".strip())
