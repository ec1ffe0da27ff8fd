"""A puzzle's page, with its status, its last check and its delete button."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from catalogue.calculation import Calculation
from catalogue.forms.solves_and_loans import CheckForm, SolveForm
from catalogue.models import Puzzle, Solve, Status
from catalogue.pages.puzzle import OwnerPanel
from catalogue.views.access import audience_for, unlisted, with_own
from catalogue.views.solves_and_loans import warn_of_forgotten_sitting
from config.kit.http import MemberRequest, Request
from config.kit.lists import page_of

SOLVES_A_PAGE = 20


@require_safe
def show(request: Request, pk: int) -> HttpResponse:
    puzzle = get_object_or_404(Puzzle, pk=pk)
    audience = audience_for(request, puzzle)
    prefetch_related_objects([puzzle], "photos")
    page = page_of(request, puzzle.solves.newest_first(), SOLVES_A_PAGE)
    solves = list(page)
    context = audience.context | {
        "puzzle": audience.show(puzzle),
        "calculation": Calculation.of(puzzle),
        "list_url": audience.list_url,
        "solves": [audience.show(solve) for solve in solves],
        "page": page,
    }
    if audience.is_owner:
        prefetch_related_objects([puzzle], "sittings")
        latest = solves[0] if solves and page.number == 1 else None
        context |= {
            "owner": OwnerPanel(request, puzzle, solves),
            "solve_form": SolveForm(instance=_solve_to_time(puzzle, latest)),
        }
    return unlisted(audience, render(request, "catalogue/puzzle.html", context))


def _solve_to_time(puzzle: Puzzle, latest: Solve | None) -> Solve:
    """After Completed, "Add a time" fills in the solve that it recorded, and adds no second one."""
    if latest and latest.seconds is None and puzzle.status in (Status.COMPLETED, Status.GONE):
        return latest
    return Solve(puzzle=puzzle)


@require_POST
@login_required
@with_own(Puzzle)
def set_status(request: MemberRequest, puzzle: Puzzle) -> HttpResponse:
    status = request.POST.get("status", "")
    if status not in Status.values:
        messages.error(request, _("Choose a status."))
        return redirect(puzzle)

    query = {}
    if status == Status.COMPLETED:
        warn_of_forgotten_sitting(request, puzzle)
        solve = puzzle.complete()
        if solve:
            query["finished"] = solve.pk
    else:
        # Completed may have been tapped by mistake, so the page offers to delete today's solve.
        if puzzle.status == Status.COMPLETED and status != Status.GONE:
            solve = puzzle.solves.filter(finished=timezone.localdate()).last()
            if solve:
                query["kept"] = solve.pk
        puzzle.set_status(status)
    return redirect(reverse("catalogue:puzzle", args=[puzzle.pk], query=query))


@login_required
@with_own(Puzzle)
def record_check(request: MemberRequest, puzzle: Puzzle) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = CheckForm(data, pieces=puzzle.shown_pieces)
    if not form.is_valid():
        return render(request, "catalogue/check.html", {"form": form, "puzzle": puzzle})
    puzzle.record_check(form.cleaned_data["missing"], form.cleaned_data["method"])
    messages.success(request, _("The check is saved."))
    return redirect(puzzle)


@login_required
@with_own(Puzzle)
def delete(request: MemberRequest, puzzle: Puzzle) -> HttpResponse:
    if request.method != "POST":
        return render(request, "catalogue/delete.html", {"puzzle": puzzle})
    puzzle.delete()
    messages.success(request, _("“%(title)s” is deleted.") % {"title": puzzle})
    return redirect("catalogue:index")
