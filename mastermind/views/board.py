"""A game's page, and what a player does on it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from config.kit.errors import RefusedError
from config.kit.htmx import announce
from config.kit.http import Request
from config.kit.limits import rate_limited
from config.kit.submissions import repeatable
from config.kit.workload import heavy_work
from mastermind import wording
from mastermind.board import Reason
from mastermind.forms.board import AidsForm, MoveForm, PuzzleForm, ReadingForm, TurnForm
from mastermind.forms.challenges import NameForm
from mastermind.models import Game, Move
from mastermind.pages import board as page
from mastermind.pages import coach as coach_page
from mastermind.pages import training as training_page
from mastermind.views.access import own_game, refused
from mastermind.wording.coach import objection


@require_safe
@never_cache  # Or Back would show the board as it was first loaded.
def game_page(request: Request, pk: int) -> HttpResponse:
    game = own_game(request, pk)
    if game.is_over:
        return render_result(request, game, NameForm(None, request.player))
    if first_try := game.awaited_first_try():
        messages.info(request, _("You have two games of this code. Finish this one first."))
        return redirect(first_try)
    context = {"aids_form": AidsForm(None, game), **page.in_play(game)}
    return render(request, "mastermind/board.html", context)


def render_result(request: Request, game: Game, name_form: NameForm) -> HttpResponse:
    context = page.result(request, game)
    if not (game.has_reachable_challenge or game.holds_todays_code):
        context["name_form"] = name_form
    if game.is_training:
        with heavy_work():
            context |= training_page.result(game)
    elif game.is_one_guess:
        with heavy_work():
            context |= coach_page.verdict(game)
    return render(request, "mastermind/result.html", context)


@require_POST
def switch_aids(request: Request, pk: int) -> HttpResponse:
    """For this game alone. The settings hold the aids of new games."""
    game = own_game(request, pk)
    form = AidsForm(request.POST, game)
    if form.is_valid():
        game.switch_aids(form.cleaned_data)
    return redirect(game)


@require_POST
def give_up(request: Request, pk: int) -> HttpResponse:
    game = own_game(request, pk)
    form = ReadingForm(request.POST)
    if form.is_valid():
        game.give_up(**form.cleaned_data)
    return redirect(game)


@require_POST
def discard(request: Request, pk: int) -> HttpResponse:
    game = own_game(request, pk)
    try:
        game.discard()
    except RefusedError as refusal:
        return refused(request, refusal, game)
    messages.success(request, _("The game is discarded, and counts for nothing."))
    return redirect("mastermind:index")


@require_POST
@rate_limited("reviews")
def puzzle(request: Request, pk: int) -> HttpResponse:
    game = own_game(request, pk)
    form = PuzzleForm(request.POST)
    if not form.is_valid():
        return refused(request, RefusedError(Reason.NOT_A_PUZZLE), game)
    try:
        started = game.start_puzzle(form.cleaned_data["rows"])
    except RefusedError as refusal:
        return refused(request, refusal, game)
    messages.info(request, _("Your position, with its colours and holes shuffled."))
    return redirect(started)


@repeatable
@require_POST
def clock(request: Request, pk: int) -> HttpResponse:
    game = own_game(request, pk)
    form = TurnForm(request.POST)
    if form.is_valid():
        reading = form.cleaned_data
        if reading["turn"] == game.turn and reading["thinking_ms"]:
            game.note_thinking(reading["stopwatch"], reading["thinking_ms"])
    return HttpResponse(status=204)


@repeatable
@require_POST
def move(request: Request, pk: int) -> HttpResponse:
    """Plays a row, and answers htmx with that row alone."""
    game = own_game(request, pk)
    form = MoveForm(request.POST, game)
    if not form.is_valid():
        if game.is_over:
            return redirect(game)
        return _refuse(request, game, form.refusal)
    sent = form.cleaned_data
    if sent["turn"] == game.turn and not game.is_over:
        if game.warns and not sent["insist"]:
            why = objection(game, sent["guess"])
            if why:
                return _warn(request, game, why)
        played = game.play(sent["guess"], sent["thinking_ms"], sent["stopwatch"])
        if played:
            return _new_rows(request, game, [played])
    return _catch_up(request, own_game(request, pk), form)


def _catch_up(request: Request, game: Game, form: MoveForm) -> HttpResponse:
    """For a turn already played. A repeat gets the same answer, and a stale tab the new rows."""
    first_missed = min(form.cleaned_data["turn"], game.turn)
    missed = list(game.moves.all()[first_missed : game.turn])
    if not missed:
        if game.is_over:
            messages.warning(request, _("This game was already over, so your row was not played."))
        return redirect(game)
    if missed[0].code == form.cleaned_data["guess"]:
        return _new_rows(request, game, missed)
    notice = _("Row %(number)s was already played as %(colours)s. Your new row was not played.")
    counted = {"number": missed[0].number, "colours": wording.colours(missed[0].code)}
    return _new_rows(request, game, missed, notice % counted)


def _new_rows(request: Request, game: Game, moves: list[Move], notice: str = "") -> HttpResponse:
    if game.is_over or not request.htmx:
        if notice:
            messages.warning(request, notice)
        return redirect(game)
    rows = page.counted_rows(game, moves)
    context = {"game": game, "rows": rows, "fitting": rows[-1].fitting, "notice": notice}
    fragment = render_to_string("mastermind/board.html#moved", context)
    sentences = [row.sentence for row in rows]
    spoken = " ".join([*sentences, notice]).strip()
    return announce(HttpResponse(fragment, status=409 if notice else 200), spoken)


def _warn(request: Request, game: Game, why: str) -> HttpResponse:
    if not game.assisted:
        game.note_warning()
    return _refuse(request, game, why, can_insist=True)


def _refuse(request: Request, game: Game, reason: str, *, can_insist: bool = False) -> HttpResponse:
    if not request.htmx:
        messages.error(request, reason)
        return redirect(game)
    context = {"notice": reason, "can_insist": can_insist}
    fragment = render_to_string("mastermind/board.html#refused", context)
    return announce(HttpResponse(fragment, status=422), reason)
