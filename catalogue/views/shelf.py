"""The loop for a shelf: scan, photograph the lid, type the title, next."""

from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import Q
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from catalogue.forms.shelf import ScannedBox, ShelfForm
from catalogue.matching import barcode_key
from catalogue.models import Puzzle
from catalogue.views import just_added
from catalogue.views.access import own_collection, with_own
from catalogue.views.photos import (
    MAX_UPLOAD_BYTES,
    count_uploads,
    posted_with_barcode,
    store_uploads,
)
from catalogue.views.puzzles import warn_of_mistyped_barcode, warn_of_same_title
from config.kit.bodies import accepts_body
from config.kit.htmx import announce, render_page
from config.kit.http import MemberRequest
from config.kit.policy import runs_webassembly
from config.kit.submissions import corrected, created

TEMPLATE = "catalogue/shelf.html"
# A puzzle last saved this long after it was added has been edited since.
_SAME_SAVE = timedelta(seconds=30)


@accepts_body(MAX_UPLOAD_BYTES)
@runs_webassembly
@login_required
def shelf(request: MemberRequest) -> HttpResponse:
    collection = own_collection(request)
    last = just_added.boxes(request).first()
    if request.method != "POST":
        form = ShelfForm(instance=Puzzle(owner=request.user), last=last, collection=collection)
        return _show(request, form)

    count_uploads(request)
    posted = posted_with_barcode(request)
    with transaction.atomic():
        puzzle = _puzzle_to_save(request, posted)
        form = ShelfForm(posted, instance=puzzle, last=last, collection=collection)
        if form.is_valid():
            puzzle = form.save()
    if form.errors:
        return _show(request, form)

    if puzzle is not form.instance:
        # A wish that was bought is not among the boxes just added, whose Undo would delete it.
        report = _("“%(title)s” is no longer on your wish list.")
        messages.success(request, report % {"title": puzzle})
        store_uploads(request, puzzle)
        return redirect("catalogue:shelf")

    created(request, puzzle)
    just_added.remember(request, puzzle)
    warn_of_mistyped_barcode(request, puzzle)
    if "copy" not in posted:
        warn_of_same_title(request, puzzle)
    store_uploads(request, puzzle)
    return redirect("catalogue:shelf")


@require_safe
@login_required
def check(request: MemberRequest) -> HttpResponse:
    """What is known of a barcode, as soon as it is scanned or typed."""
    scanned = ScannedBox(Puzzle(owner=request.user), request.GET.get("barcode", ""))
    return render(request, f"{TEMPLATE}#scanned", {"scanned": scanned})


@require_POST
@login_required
@with_own(Puzzle)
def undo(request: MemberRequest, puzzle: Puzzle) -> HttpResponse:
    """Deletes a box that was just added. One that has been used since gets the usual question."""
    boxes = just_added.boxes(request)
    unused = Q(solves=None, loans=None, sittings=None)
    is_edited = puzzle.updated_at - puzzle.created_at > _SAME_SAVE
    if is_edited or not boxes.filter(unused, pk=puzzle.pk).exists():
        return redirect("catalogue:delete", puzzle.pk)
    puzzle.delete()
    if not request.htmx:
        return redirect("catalogue:shelf")
    response = render(request, f"{TEMPLATE}#added", {"boxes": boxes.prefetch_related("photos")})
    return announce(response, _("“%(title)s” is deleted.") % {"title": puzzle})


def _puzzle_to_save(request: MemberRequest, posted: QueryDict) -> Puzzle:
    """A new puzzle, or the one that this form saved before its reply was lost.

    With another barcode it is no correction: the user has moved on to the next box.
    """
    same_box = Q(barcode_key="") | Q(barcode_key=barcode_key(posted.get("barcode", "")))
    earlier = corrected(request, request.user.puzzles.filter(same_box).select_for_update())
    return earlier or Puzzle(owner=request.user)


def _show(request: MemberRequest, form: ShelfForm) -> HttpResponse:
    context = {"form": form, "boxes": just_added.boxes(request).prefetch_related("photos")}
    return render_page(request, TEMPLATE, context, partial="loop")
