"""Adding a puzzle and changing it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from catalogue.forms.puzzle import PuzzleForm
from catalogue.matching import has_wrong_check_digit
from catalogue.models import Puzzle, Status
from catalogue.views import just_added
from catalogue.views.access import own_collection, own_puzzle
from catalogue.views.photos import (
    MAX_UPLOAD_BYTES,
    count_uploads,
    posted_with_barcode,
    store_uploads,
)
from config.kit.bodies import accepts_body
from config.kit.htmx import render_page
from config.kit.http import MemberRequest
from config.kit.policy import runs_webassembly
from config.kit.submissions import corrected, created


@accepts_body(MAX_UPLOAD_BYTES)
@runs_webassembly
@login_required
def add(request: MemberRequest) -> HttpResponse:
    """The query string may fill in a few fields, as "Do I have this one?" does."""
    collection = own_collection(request)
    blank = Puzzle(
        owner=request.user,
        title=request.GET.get("title", ""),
        brand=request.GET.get("brand", ""),
        barcode=request.GET.get("barcode", ""),
    )
    if request.GET.get("status") in Status.values:
        blank.status = request.GET["status"]
    if request.method != "POST":
        return _show(request, PuzzleForm(instance=blank, collection=collection))

    count_uploads(request)
    posted = posted_with_barcode(request)
    with transaction.atomic():
        earlier = corrected(request, request.user.puzzles.select_for_update())
        form = PuzzleForm(posted, instance=earlier or blank, collection=collection)
        if form.is_valid():
            form.save()
    if form.errors:
        return _show(request, form)

    puzzle = form.instance
    created(request, puzzle)
    response = _after_saving(request, form)
    warn_of_same_title(request, puzzle)
    if "another" in posted:
        just_added.remember(request, puzzle)
        # The puzzle's own page gives this warning, but it is not the next page.
        _warn_of_same_barcode(request, puzzle)
    return response


@accepts_body(MAX_UPLOAD_BYTES)
@runs_webassembly
@login_required
def edit(request: MemberRequest, pk: int) -> HttpResponse:
    collection = own_collection(request)
    if request.method != "POST":
        return _show(request, PuzzleForm(instance=own_puzzle(request, pk), collection=collection))

    count_uploads(request)
    posted = posted_with_barcode(request)
    with transaction.atomic():
        # Locked, so that the form merges with the same row that it overwrites.
        puzzle = get_object_or_404(request.user.puzzles.select_for_update(), pk=pk)
        form = PuzzleForm(posted, instance=puzzle, collection=collection)
        if form.is_valid():
            form.save()
    if form.errors:
        return _show(request, form)
    return _after_saving(request, form)


def _show(request: MemberRequest, form: PuzzleForm) -> HttpResponse:
    return render_page(request, "catalogue/edit.html", {"form": form}, partial="form")


def _after_saving(request: MemberRequest, form: PuzzleForm) -> HttpResponse:
    """Stores the photos, and redirects to where the button that was pressed leads."""
    puzzle = form.instance
    messages.success(request, _("“%(title)s” is saved.") % {"title": puzzle})
    if form.cleaned_data["missing_pieces"] is not None and puzzle.missing_pieces is None:
        warning = _("The count from photos was for another grid, so it is no longer shown.")
        messages.warning(request, warning)
    if "barcode" in form.changed_data:
        warn_of_mistyped_barcode(request, puzzle)
    if not store_uploads(request, puzzle):
        return redirect("catalogue:index")
    if "count" in request.POST:
        return redirect("catalogue:count_puzzle", puzzle.pk)
    if "another" in request.POST:
        return redirect("catalogue:shelf")
    return redirect(puzzle)


def warn_of_mistyped_barcode(request: MemberRequest, puzzle: Puzzle) -> None:
    if has_wrong_check_digit(puzzle.barcode):
        warning = _("The barcode of “%(title)s” has a wrong check digit. Compare it with the box.")
        messages.warning(request, warning % {"title": puzzle})


def warn_of_same_title(request: MemberRequest, puzzle: Puzzle) -> None:
    others = request.user.puzzles.exclude(pk=puzzle.pk)
    duplicate = others.named(puzzle.title, puzzle.brand).first()
    if duplicate:
        warning = _("You already had a puzzle with this title and brand (%(status)s).")
        messages.warning(request, warning % {"status": duplicate.get_status_display().lower()})


def _warn_of_same_barcode(request: MemberRequest, puzzle: Puzzle) -> None:
    others = request.user.puzzles.exclude(pk=puzzle.pk)
    duplicate = others.with_barcode(puzzle.barcode).first()
    if duplicate:
        warning = _("You already had a puzzle with this barcode (%(status)s).")
        messages.warning(request, warning % {"status": duplicate.get_status_display().lower()})
