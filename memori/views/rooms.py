"""A room, for whoever has its link or its code."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseStopPolling

from config.kit import limits, submissions
from config.kit.htmx import render_page
from config.kit.http import Request
from config.kit.players import ensure_player
from config.kit.polls import polled
from memori import wording
from memori.forms.play import CodeForm, JoinForm
from memori.models import Preferences, Room
from memori.models.rematch import start_rematch
from memori.pages.rooms import Board, ClassRound, invitation_to
from memori.rules import Reason, RefusedError
from memori.views.access import find_by_code, linked_room, own_games, own_seat
from memori.views.polls import same_room, same_scores


@submissions.repeatable
@require_http_methods(["GET", "HEAD", "POST"])
def join_by_code(request: Request) -> HttpResponse:
    form = CodeForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        # Counted before the look-up, or a guesser past the limit would still learn of a hit.
        limits.spend("room-codes", limits.by_address(request))
        target = find_by_code(request, form.cleaned_data["code"])
        if target:
            limits.refund("room-codes", limits.by_address(request))
            return redirect(target)
        form.add_error("code", _("No open room or homework has this code. Check it and try again."))
    return render(request, "memori/join.html", {"code_form": form})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def room(request: Request, code: str) -> HttpResponse:
    room = linked_room(request, code)
    if request.method == "POST":
        form = JoinForm(request.POST)
        if _join(request, room, form):
            return redirect(room)
    else:
        form = JoinForm(initial={"name": Preferences.of(request.player).name})
    context = board_context(request, room)
    board = context["board"]
    if room.is_class and board.seat and not board.is_host and not board.seat.is_over:
        return redirect(board.seat)
    context["form"] = form
    context["was_removed"] = not board.seat and room.removed_seat_of(request.player) is not None
    if board.seat and not room.is_over:
        context["invitation"] = invitation_to(room, request)
    return render_page(request, "memori/room.html", context, partial="room")


@polled(same_scores)
@require_safe
def scores(request: Request, code: str) -> HttpResponse:
    """Polled by the room's page. If more than the board has changed, the whole page reloads."""
    room = linked_room(request, code)
    context = board_context(request, room)
    if room.is_over or request.GET.get("view", context["view"]) != context["view"]:
        return redirect(room)
    return render(request, "memori/room.html#scores", context)


@polled(same_room)
@require_safe
def rivals(request: Request, code: str) -> HttpResponse:
    """Polled by a seat's game page."""
    room = linked_room(request, code)
    seat = room.seat_of(request.player)
    if seat is None and not room.removed_seat_of(request.player):
        raise Http404
    # A player whose attempt has just ended stays on its verdict. Others go back to the room.
    if seat is None or room.is_class or (seat.is_over and not seat.load_play().endings):
        return redirect(room)
    response = render(request, "memori/game.html#rivals", board_context(request, room))
    if room.is_over and not room.awaits_rematch:
        return HttpResponseStopPolling(response.content)
    return response


@require_POST
def end(request: Request, code: str) -> HttpResponse:
    room, seat = own_seat(request, code)
    if room.may_be_ended_by(seat):
        room.end(request.player)
    elif not room.is_over:
        messages.warning(request, _("Only the host can end the game while others are playing."))
    return redirect(room)


@require_POST
def rematch(request: Request, code: str) -> HttpResponse:
    room, seat = own_seat(request, code)
    if room.has_everyone_finished and room.may_be_ended_by(seat):
        room.end(request.player)
    if not room.is_over:
        return redirect(room)
    if not room.rematch_id and not room.may_be_rematched_by(seat):
        return redirect(room)
    try:
        return redirect(start_rematch(room, seat))
    except RefusedError as error:
        messages.warning(request, error.sentence(wording.REFUSALS))
        return redirect(room)


def board_context(request: Request, room: Room) -> dict[str, Any]:
    board = Board(room, room.seat_of(request.player))
    context = {
        "room": room,
        "board": board,
        "seat": board.seat,
        "standings": board.standings,
        "version": room.stamp,
        "view": board.layout_key,
    }
    if room.is_class and board.is_host and room.step:
        context["round"] = ClassRound(room)
    return context


def _join(request: Request, room: Room, form: JoinForm) -> bool:
    """Returns whether the player now has a seat."""
    # The seat that this same form made, if it is sent again with other values.
    mistaken = submissions.corrected(request, own_games(request))
    if room.seat_of(request.player) and not mistaken:
        return True
    if not form.is_valid():
        return False
    name = form.cleaned_data["name"]
    options = form.adapt(room.options)
    try:
        if mistaken and mistaken == room.seat_of(request.player):
            room.correct_seat(mistaken, name, options)
        else:
            # Asked first without the lock, so that a refusal makes no guest.
            room.check_vacancy(name)
            seat = room.join(ensure_player(request), name, options)
            submissions.created(request, seat)
    except RefusedError as error:
        # The page itself says when a room is full, locked or over.
        if error.reason in (Reason.NAME_TAKEN, Reason.NAME_REMOVED):
            form.add_error("name", error.sentence(wording.REFUSALS))
        return False
    Preferences.remember(ensure_player(request), name=name)
    return True
