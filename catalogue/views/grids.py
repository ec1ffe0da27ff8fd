"""Settling a puzzle's grid without a photo: pick one that is offered, or take another puzzle's."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST

from catalogue import wording
from catalogue.calculation import Calculation
from catalogue.models import Collection, GridSource, Puzzle
from catalogue.models.known_cuts import siblings
from catalogue.views.access import with_own
from config.kit.formatting import number
from config.kit.http import MemberRequest


@require_POST
@login_required
@with_own(Puzzle)
def pick_grid(request: MemberRequest, puzzle: Puzzle) -> HttpResponse:
    written = request.POST.get("grid", "")
    offers = Calculation.of(puzzle).knowing(
        puzzle.owner_id, barcode=puzzle.barcode, brand=puzzle.brand
    )
    offer = offers.offer(written)
    if offer:
        grid, source = offer
        puzzle.set_grid(grid, source, overrule=True)
    elif written != str(puzzle.grid):
        messages.error(request, wording.STALE_GRID)
    return redirect(puzzle)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@with_own(Puzzle)
def settle(request: MemberRequest, puzzle: Puzzle) -> HttpResponse:
    """Gives a counted grid to the owner's other puzzles of that brand and count."""
    if request.method != "POST":
        unit = Collection.objects.of(puzzle.owner_id).unit
        context = {"puzzle": puzzle, "siblings": siblings(puzzle), "unit": unit}
        return render(request, "catalogue/settle.html", context)
    if request.POST.get("grid") != str(puzzle.grid):
        messages.error(request, wording.STALE_GRID)
        return redirect(request.path)
    ticked = set(request.POST.getlist("puzzles"))
    # Locked, so that none is changed or deleted between being listed and being saved.
    alike = Puzzle.objects.filter(owner=request.user, brand_key=puzzle.brand_key)
    alike.filter(missing_facts=True).lock()
    chosen = [sibling for sibling in siblings(puzzle) if str(sibling.puzzle.pk) in ticked]
    for sibling in chosen:
        sibling.puzzle.set_grid(sibling.grid, GridSource.COPIED)
    sentence = ngettext(
        "%(count)s puzzle is settled.", "%(count)s puzzles are settled.", len(chosen)
    )
    messages.success(request, sentence % {"count": number(len(chosen))})
    if len(chosen) < len(ticked):
        messages.warning(request, _("Those that had changed meanwhile were left as they are."))
    return redirect(puzzle)
