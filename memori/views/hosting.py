"""What only a room's host may do or see."""

import io

from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from config.kit import limits
from config.kit.confirmations import ask_first
from config.kit.htmx import render_page
from config.kit.http import Request
from config.kit.polls import polled
from config.kit.submissions import repeatable
from memori import serializers, wording
from memori.pages.rooms import invitation_to
from memori.rules import RefusedError
from memori.views.access import hosted_room
from memori.views.polls import same_room
from memori.views.rooms import board_context


@repeatable
@require_POST
def lock(request: Request, code: str) -> HttpResponse:
    room, _host = hosted_room(request, code)
    room.set_locked(request.POST.get("locked") == "yes")
    return redirect(room)


@repeatable
@require_POST
def watch(request: Request, code: str) -> HttpResponse:
    room, _host = hosted_room(request, code)
    try:
        room.set_watching(request.POST.get("watches") == "yes")
    except RefusedError as error:
        messages.warning(request, error.sentence(wording.REFUSALS))
    return redirect(room)


@require_POST
def remove(request: Request, code: str) -> HttpResponse:
    room, host = hosted_room(request, code)
    others = {str(game.pk): game for game in room.players if game != host}
    seat = others.get(request.POST.get("seat", ""))
    if seat is None:
        return redirect(room)
    question = ask_first(
        request,
        question=_("Remove %(name)s?") % {"name": seat.name},
        consequence=_("They can join again under another name, unless you lock the room."),
        button=_("Remove"),
        back=room.get_absolute_url(),
    )
    if question:
        return question
    room.remove(seat)
    return redirect(room)


@repeatable
@require_POST
def advance(request: Request, code: str) -> HttpResponse:
    """The form carries the step that it was shown at, so that a second tap skips nothing."""
    room, _host = hosted_room(request, code)
    if request.POST.get("step") == str(room.step):
        room.advance(room.step, request.player)
    if "projector" in request.POST:
        return redirect("memori:projector", code)
    return redirect(room)


@polled(same_room)
@require_safe
@never_cache
def projector(request: Request, code: str) -> HttpResponse:
    """Safe for a whole class to see. It polls itself, and follows the class into its rematch."""
    room, _host = hosted_room(request, code)
    if not room.is_class:
        raise Http404
    if request.htmx and room.rematch:
        return redirect("memori:projector", room.rematch.code)
    context = board_context(request, room)
    if request.htmx and (room.is_over or request.GET.get("view") != context["view"]):
        return redirect("memori:projector", code)
    context["invitation"] = invitation_to(room, request)
    return render_page(request, "memori/projector.html", context, partial="live")


@require_safe
@never_cache
def spreadsheet(request: Request, code: str) -> FileResponse:
    room, _host = hosted_room(request, code)
    limits.spend("exports", limits.by_player(request))
    name = f"memori-{timezone.localtime(room.opened_at):%Y-%m-%d-%H%M}.xlsx"
    file = io.BytesIO(serializers.results_workbook(room))
    return FileResponse(file, as_attachment=True, filename=name)
