"""The end of a count, and saving it as a puzzle's last check."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from catalogue import wording
from catalogue.models import CheckMethod, Puzzle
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
    if request.method == "POST":
        return _save(request, counting, puzzle)
    return _page(request, counting)


def _page(request: Request, counting: Counting) -> HttpResponse:
    if not counting.photos:
        return redirect(counting.url())
    return render(request, "catalogue/loose/result.html", counting.context())


def _save(request: Request, counting: Counting, puzzle: Puzzle) -> HttpResponse:
    """Saves what the page showed. If another tab has changed the count, shows the new result."""
    found = counting.result
    chosen = found.chosen(request.POST.get("grid", ""))
    is_as_shown = request.POST.get("shown") == found.fingerprint
    if is_as_shown and found.verdict and found.can_be_saved:
        puzzle.record_check(found.verdict.missing, CheckMethod.COUNTED)
        messages.success(request, _("The check is saved."))
    elif is_as_shown and chosen:
        grid, offer = chosen
        puzzle.set_grid(grid, offer.source, overrule=True)
        if not offer.is_settled:
            # The count stays, to be compared with the grid once that is certain.
            sentence = _(
                "%(grid)s is saved as an estimate. Once you are sure of it, finish the count."
            )
            messages.success(request, sentence % {"grid": wording.grid_in_full(grid)})
            return redirect(puzzle)
        puzzle.record_check(offer.missing, CheckMethod.COUNTED)
        messages.success(request, _("The grid and the check are saved."))
    else:
        messages.error(request, _("The count or the puzzle has changed. Here is the new result."))
        return redirect(counting.result_url())
    counting.count.photos.delete()
    return redirect(puzzle)
