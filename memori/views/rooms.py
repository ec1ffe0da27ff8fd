import hashlib
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseStopPolling

from config.kit.htmx import render_page
from config.kit.http import Request
from config.kit.players import ensure_player
from memori import wording
from memori.forms import JoinForm
from memori.models import Preferences, Room
from memori.pages import standings
from memori.pages.rooms import invitation_to
from memori.rules import Reason, RefusedError
from memori.rules.options import MOST_PLAYERS
from memori.views.access import own_seat


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def room(request: Request, code: str) -> HttpResponse:
    room = get_object_or_404(Room, code=code)
    form = JoinForm(initial={"name": Preferences.of(request.player).name})
    if request.method == "POST":
        form = JoinForm(request.POST)
        if room.seat_of(request.player) or (form.is_valid() and _join(request, room, form)):
            return redirect(room)
    context = _board(request, room) | {"form": form}
    if context["seat"] and not room.is_over:
        context["invitation"] = invitation_to(room, request)
    return render_page(request, "memori/room.html", context, partial="room")


@require_safe
def scores(request: Request, code: str) -> HttpResponse:
    """Polled by the room's page. The final results are a whole page, which polls no more."""
    room = get_object_or_404(Room, code=code)
    if room.is_over:
        return redirect(room)
    board = _board(request, room)
    if request.GET.get("seen") == board["version"]:
        return HttpResponse(status=204)
    return render(request, "memori/room.html#scores", board)


@require_safe
def rivals(request: Request, code: str) -> HttpResponse:
    """Polled by a seat's game page."""
    room, seat = own_seat(request, code)
    if room.ended_at and not seat.load_play().endings:
        return redirect(room)
    response = render(request, "memori/game.html#rivals", _board(request, room))
    return HttpResponseStopPolling(response.content) if room.is_over else response


@require_POST
def end(request: Request, code: str) -> HttpResponse:
    room, seat = own_seat(request, code)
    if room.may_be_ended_by(seat):
        room.end()
    elif not room.is_over:
        messages.warning(request, _("Only the host can end the game while others are playing."))
    return redirect(room)


@require_POST
def rematch(request: Request, code: str) -> HttpResponse:
    room, seat = own_seat(request, code)
    return redirect(room.start_rematch(seat) if room.is_over else room)


def _join(request: Request, room: Room, form: JoinForm) -> bool:
    name = form.cleaned_data["name"]
    try:
        # Asked first without the lock, so that a refusal makes no guest.
        room.check_vacancy(name)
        player = ensure_player(request)
        room.join(player, name, form.adapt(room.options))
    except RefusedError as error:
        # The page itself says when a room is full or over.
        if error.reason is Reason.NAME_TAKEN:
            form.add_error("name", error.sentence(wording.REFUSALS))
        return False
    Preferences.remember(player, name=name)
    return True


def _board(request: Request, room: Room) -> dict[str, Any]:
    seat, rows = room.seat_of(request.player), standings.of_room(room)
    may_end = room.may_be_ended_by(seat)
    shown = repr([may_end, *((row.name, row.score, row.status) for row in rows)])
    return {
        "room": room,
        "seat": seat,
        "standings": rows,
        "outcome": standings.outcome(rows),
        "may_end": may_end,
        "free_seats": MOST_PLAYERS - len(rows),
        # An unchanged board is not sent again, so that a screen reader keeps its place.
        "version": hashlib.sha256(shown.encode()).hexdigest()[:12],
    }
