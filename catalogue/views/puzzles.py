"""Adding a puzzle and changing it."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from catalogue.forms.puzzle import PuzzleForm
from catalogue.models import Puzzle, PuzzleQuerySet, Status
from catalogue.views.access import own_collection
from catalogue.views.photos import MAX_UPLOAD_BYTES, count_uploads, store_uploads
from config.kit.bodies import accepts_body
from config.kit.htmx import render_page
from config.kit.http import MemberRequest
from config.kit.submissions import corrected, created


@accepts_body(MAX_UPLOAD_BYTES)
@login_required
def add(request: MemberRequest) -> HttpResponse:
    """The address may fill in a few fields, as "Do I have this one?" does."""
    filled = {name: request.GET.get(name, "") for name in ("title", "brand", "barcode")}
    if request.GET.get("status") in Status.values:
        filled["status"] = request.GET["status"]
    blank = Puzzle(owner=request.user, **filled)
    return _edit(request, lambda puzzles: corrected(request, puzzles) or blank, is_new=True)


@accepts_body(MAX_UPLOAD_BYTES)
@login_required
def edit(request: MemberRequest, pk: int) -> HttpResponse:
    return _edit(request, lambda puzzles: get_object_or_404(puzzles, pk=pk), is_new=False)


def _edit(
    request: MemberRequest, find: Callable[[PuzzleQuerySet], Puzzle], *, is_new: bool
) -> HttpResponse:
    collection, own = own_collection(request), request.user.puzzles.all()
    if request.method != "POST":
        return _show_form(request, PuzzleForm(instance=find(own), collection=collection))
    # Reading the upload may take minutes, so it comes before the transaction.
    posted = request.POST
    with transaction.atomic():
        # Locked, so that the form merges with the very row that it overwrites.
        form = PuzzleForm(posted, instance=find(own.select_for_update()), collection=collection)
        if form.is_valid():
            count_uploads(request)
            puzzle = form.save()
    if form.errors:
        return _show_form(request, form)
    created(request, puzzle)
    messages.success(request, _("“%(title)s” is saved.") % {"title": puzzle})
    if is_new:
        _warn_of_doubles(request, puzzle)
    if not store_uploads(request, puzzle):
        return redirect("catalogue:index")
    if "count" in posted:
        return redirect("catalogue:count_puzzle", puzzle.pk)
    return redirect("catalogue:add") if "another" in posted else redirect(puzzle)


def _show_form(request: MemberRequest, form: PuzzleForm) -> HttpResponse:
    context = {"form": form}
    return render_page(request, "catalogue/edit.html", context, partial="form")


def _warn_of_doubles(request: MemberRequest, puzzle: Puzzle) -> None:
    others = request.user.puzzles.exclude(pk=puzzle.pk)
    if double := others.named(puzzle.title, puzzle.brand).first():
        warning = _("You already had a puzzle with this title and brand (%(status)s).")
    # The puzzle's own page would tell of the barcode, but is not the next one.
    elif "another" in request.POST and (double := others.with_barcode(puzzle.barcode).first()):
        warning = _("You already had a puzzle with this barcode (%(status)s).")
    else:
        return
    messages.warning(request, warning % {"status": double.get_status_display().lower()})
