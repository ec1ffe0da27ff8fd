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
from mastermind import wording
from mastermind.board import Reason
from mastermind.forms import AidsForm, MoveForm, PuzzleForm, ReadingForm, TurnForm
from mastermind.models import Game, Move
from mastermind.pages import board as page
from mastermind.views.access import own_game, refused
from mastermind.wording.coach import objection


@require_safe
@never_cache  # Or Back would show the board as it was first loaded.
def game_page(request: Request, pk: int) -> HttpResponse:
    game = own_game(request, pk)
    if game.is_over:
        return render(request, "mastermind/result.html", page.result(request, game))
    return render(request, "mastermind/board.html", page.in_play(game))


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
    game, form = own_game(request, pk), ReadingForm(request.POST)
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
    game, form = own_game(request, pk), PuzzleForm(request.POST)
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
    game, form = own_game(request, pk), TurnForm(request.POST)
    reading = form.cleaned_data if form.is_valid() else {}
    if reading.get("turn") == game.turn and reading["thinking_ms"]:
        game.note_thinking(reading["stopwatch"], reading["thinking_ms"])
    return HttpResponse(status=204)


@repeatable
@require_POST
def move(request: Request, pk: int) -> HttpResponse:
    """The hot path: one read, two writes and a fragment of one row."""
    game = own_game(request, pk)
    form = MoveForm(request.POST, game)
    if not form.is_valid():
        return redirect(game) if game.is_over else _refuse(request, game, form.refusal)
    sent = form.cleaned_data
    if sent["turn"] == game.turn and not game.is_over:
        if game.warns and not sent["insist"] and (why := objection(game, sent["guess"])):
            return _warn(request, game, why)
        if played := game.play(sent["guess"], sent["thinking_ms"], sent["stopwatch"]):
            return _new_rows(request, game, [played])
    return _catch_up(request, own_game(request, pk), form)


def _catch_up(request: Request, game: Game, form: MoveForm) -> HttpResponse:
    """For a turn that is not the game's: a repeat gets its answer again, a stale tab the news."""
    missed = list(game.moves.all()[min(form.cleaned_data["turn"], game.turn) : game.turn])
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
    spoken = " ".join([*(row.sentence for row in rows), notice]).strip()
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
