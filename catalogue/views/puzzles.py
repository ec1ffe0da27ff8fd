"""One puzzle: seeing it, adding it, changing it and deleting it."""

from uuid import NAMESPACE_OID, uuid4, uuid5

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError, transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from catalogue.forms.puzzle import PuzzleForm
from catalogue.forms.solves_and_loans import LoanForm, SolveForm
from catalogue.models import Collection, GridSource, Loan, Puzzle
from catalogue.pages.calculation import Calculation
from catalogue.views.access import audience_for, own_puzzle, unlisted
from catalogue.views.photos import MAX_UPLOAD_BYTES, count_uploads, store_uploads
from catalogue.wording import STALE_GRID
from config.kit.bodies import accepts_body
from config.kit.htmx import render_page
from config.kit.http import MemberRequest, Request

MOST_TWINS = 5


@require_safe
def show(request: Request, pk: int) -> HttpResponse:
    puzzles = Puzzle.objects.prefetch_related("photos", "solves", "loans")
    puzzle = get_object_or_404(puzzles, pk=pk)
    audience = audience_for(request, puzzle)
    collection, mine = audience.collection, audience.is_owner
    context = {
        "puzzle": audience.show(puzzle),
        "audience": audience,
        "workings": None,
        "calculation": Calculation.of(puzzle),
        "collection": collection,
        "mine": mine,
        "list_url": audience.list_url,
    }
    if mine:
        twins = Puzzle.objects.filter(owner=puzzle.owner_id).with_barcode(puzzle.barcode)
        context["twins"] = twins.exclude(pk=pk).order_by("pk")[:MOST_TWINS]
        context |= {"solve_form": SolveForm(), "loan_form": LoanForm(instance=Loan(puzzle=puzzle))}
    return unlisted(audience, render(request, "catalogue/puzzle.html", context))


@accepts_body(MAX_UPLOAD_BYTES)
@login_required
def add(request: MemberRequest) -> HttpResponse:
    return _edit(request, Puzzle(owner=request.user, barcode=request.GET.get("barcode", "")))


@accepts_body(MAX_UPLOAD_BYTES)
@login_required
def edit(request: MemberRequest, pk: int) -> HttpResponse:
    return _edit(request, own_puzzle(request, pk))


@login_required
def delete(request: MemberRequest, pk: int) -> HttpResponse:
    puzzle = own_puzzle(request, pk)
    if request.method != "POST":
        return render(request, "catalogue/delete.html", {"puzzle": puzzle})
    puzzle.delete()
    messages.success(request, _("“%(title)s” is deleted.") % {"title": puzzle})
    return redirect("catalogue:index")


@require_POST
@login_required
def pick_grid(request: MemberRequest, pk: int) -> HttpResponse:
    puzzle = own_puzzle(request, pk)
    written = request.POST.get("grid", "")
    if picked := Calculation.of(puzzle).with_offered_grid(written):
        assert picked.grid  # noqa: S101
        puzzle.set_grid(picked.grid, GridSource.ESTIMATE)
    elif written != str(puzzle.grid):
        messages.error(request, STALE_GRID)
    return redirect(puzzle)


def save_once(form: PuzzleForm) -> Puzzle:
    """Saves a new puzzle. The same form sent twice has the same UUID, and so adds it once."""
    puzzle = form.save(commit=False)
    if token := form.data.get("token"):
        puzzle.uuid = uuid5(NAMESPACE_OID, repr((token, form.cleaned_data)))
    try:
        with transaction.atomic():
            puzzle.save()
    except IntegrityError:
        return Puzzle.objects.get(owner=puzzle.owner, uuid=puzzle.uuid)
    return puzzle


def _edit(request: MemberRequest, puzzle: Puzzle) -> HttpResponse:
    collection = Collection.objects.of(request.user.pk)
    posted = request.POST if request.method == "POST" else None
    form = PuzzleForm(posted, instance=puzzle, collection=collection)
    if not form.is_valid():
        context = {"form": form, "token": form.data.get("token") or uuid4()}
        return render_page(request, "catalogue/edit.html", context, partial="form")
    count_uploads(request)
    puzzle = form.save() if puzzle.pk else save_once(form)
    messages.success(request, _("“%(title)s” is saved.") % {"title": puzzle})
    store_uploads(request, puzzle)
    return redirect("catalogue:add") if "another" in request.POST else redirect(puzzle)
