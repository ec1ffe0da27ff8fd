"""The end of a count, and saving it as a puzzle's last check."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from catalogue import wording
from catalogue.models import CheckMethod, GridSource, Puzzle
from catalogue.views.access import with_own
from catalogue.views.loose.counting import Counting
from config.kit.http import MemberRequest, Request


@never_cache
@require_safe
def on_calculator(request: Request) -> HttpResponse:
    return _page(request, Counting(request, None))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@with_own(Puzzle)
def for_puzzle(request: MemberRequest, puzzle: Puzzle) -> HttpResponse:
    counting = Counting(request, puzzle)
    if request.method != "POST":
        return _page(request, counting)
    if request.POST.get("shown") != counting.result.fingerprint:
        return _show_new_result(request, counting)
    if "sure_of" in request.POST:
        return _confirm_estimate(request, counting, puzzle)
    if "grid" in request.POST:
        return _save_grid(request, counting, puzzle)
    return _save_check(request, counting, puzzle)


def _page(request: Request, counting: Counting) -> HttpResponse:
    if not counting.photos:
        return redirect(counting.url())
    return render(request, "catalogue/loose/result.html", counting.context())


def _show_new_result(request: Request, counting: Counting) -> HttpResponse:
    """For a page that is out of date, because another tab has changed the count or the puzzle."""
    messages.error(request, _("The count or the puzzle has changed. Here is the new result."))
    return redirect(counting.result_url())


def _confirm_estimate(request: Request, counting: Counting, puzzle: Puzzle) -> HttpResponse:
    """Makes the estimated grid a known one, so that the result is a verdict on it."""
    estimate = counting.result.estimate
    if estimate is None or request.POST["sure_of"] != str(estimate):
        return _show_new_result(request, counting)
    puzzle.set_grid(estimate, GridSource.TYPED)
    return redirect(counting.result_url())


def _save_grid(request: Request, counting: Counting, puzzle: Puzzle) -> HttpResponse:
    """Saves one of the grids that fit, with the check if no other grid comes close."""
    chosen = counting.result.chosen(request.POST["grid"])
    if chosen is None:
        return _show_new_result(request, counting)
    grid, offer = chosen
    puzzle.set_grid(grid, offer.source, overrule=True)
    if offer.is_settled:
        puzzle.record_check(offer.missing, CheckMethod.COUNTED)
        counting.count.photos.delete()
        messages.success(request, _("The grid and the check are saved."))
    else:
        # The count stays, to be compared with the grid once that is certain.
        sentence = _("%(grid)s is saved as an estimate. Once you are sure of it, finish the count.")
        messages.success(request, sentence % {"grid": wording.grid_in_full(grid)})
    return redirect(puzzle)


def _save_check(request: Request, counting: Counting, puzzle: Puzzle) -> HttpResponse:
    result = counting.result
    if result.verdict is None or not result.can_be_saved:
        return _show_new_result(request, counting)
    puzzle.record_check(result.verdict.missing, CheckMethod.COUNTED)
    counting.count.photos.delete()
    messages.success(request, _("The check is saved."))
    return redirect(puzzle)
