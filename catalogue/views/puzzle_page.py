"""A puzzle's page, with its status and delete buttons."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from catalogue.models import Puzzle, Status
from catalogue.pages.calculation import Calculation
from catalogue.pages.puzzle import OwnerPanel
from catalogue.serializers import allowed
from catalogue.views.access import audience_for, own_puzzle, unlisted
from config.kit.http import MemberRequest, Request


@require_safe
def show(request: Request, pk: int) -> HttpResponse:
    puzzle = get_object_or_404(Puzzle, pk=pk)
    audience = audience_for(request, puzzle)
    parts = ["photos", "solves", "loans", "sittings"]
    prefetch_related_objects([puzzle], *allowed(parts, is_owner=audience.is_owner))
    shown = audience.show(puzzle)
    context = {
        "puzzle": shown,
        "calculation": Calculation.of(puzzle),
        "audience": audience,
        "collection": audience.collection,
        "list_url": audience.list_url,
        "mine": audience.is_owner,
        "owner": OwnerPanel(request, puzzle) if audience.is_owner else None,
    }
    return unlisted(audience, render(request, "catalogue/puzzle.html", context))


@require_POST
@login_required
def set_status(request: MemberRequest, pk: int) -> HttpResponse:
    puzzle = own_puzzle(request, pk)
    if request.POST.get("status") in Status.values:
        puzzle.set_status(request.POST["status"])
    else:
        messages.error(request, _("Choose a status."))
    return redirect(puzzle)


@login_required
def delete(request: MemberRequest, pk: int) -> HttpResponse:
    puzzle = own_puzzle(request, pk)
    if request.method != "POST":
        return render(request, "catalogue/delete.html", {"puzzle": puzzle})
    puzzle.delete()
    messages.success(request, _("“%(title)s” is deleted.") % {"title": puzzle})
    return redirect("catalogue:index")
