"""“Do I have this one?”"""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from catalogue.forms.barcode import BoughtForm, LookUpForm, ScanForm
from catalogue.models import Puzzle, Status, lookup
from catalogue.pages.barcodes import Finding
from catalogue.photos.images import MAX_BYTES
from catalogue.views.access import with_own
from config.kit.bodies import accepts_body
from config.kit.http import MemberRequest
from config.kit.limits import rate_limited
from config.kit.policy import runs_webassembly
from config.kit.submissions import repeatable
from config.kit.workload import photo_work


@accepts_body(2 * MAX_BYTES)
@runs_webassembly
@login_required
@rate_limited("uploads")
def look_up(request: MemberRequest) -> HttpResponse:
    scan_form = ScanForm()
    if request.method == "POST":
        scan_form = _scanned(request)
        if scan_form.is_valid():
            code = scan_form.cleaned_data["photo"]
            return redirect(reverse("catalogue:barcode", query={"code": code}))

    form = LookUpForm(request.GET)
    finding = None
    if form.is_valid() and any(form.cleaned_data.values()):
        finding = Finding(lookup.look_up(request.user.pk, **form.cleaned_data))
        # Empty the fields for the next box, unless this one needs a title or a correction.
        if finding.needs_title or finding.lookup.is_mistyped:
            form = LookUpForm(initial=form.cleaned_data)
        else:
            form = LookUpForm()
    context = {"form": form, "scan_form": scan_form, "finding": finding}
    return render(request, "catalogue/barcode.html", context)


@accepts_body(2 * MAX_BYTES)
@repeatable
@require_POST
@login_required
@rate_limited("uploads")
def read(request: MemberRequest) -> JsonResponse:
    """Reads a photo for static/js/catalogue/scanner.js. The reply has `code` or `error`."""
    form = _scanned(request)
    if form.is_valid():
        return JsonResponse({"code": form.cleaned_data["photo"]})
    return JsonResponse({"error": form.errors["photo"][0]})


@require_POST
@login_required
@with_own(Puzzle)
def bought(request: MemberRequest, puzzle: Puzzle) -> HttpResponse:
    """Moves a wished-for puzzle to the shelf, with the barcode of the box in hand."""
    form = BoughtForm(request.POST)
    if puzzle.status == Status.WISHLIST:
        puzzle.status = Status.WAITING
        if form.is_valid() and form.cleaned_data["barcode"]:
            puzzle.barcode = form.cleaned_data["barcode"]
        puzzle.save()
    messages.success(request, _("“%(title)s” is no longer on your wish list.") % {"title": puzzle})
    return redirect(puzzle)


def _scanned(request: MemberRequest) -> ScanForm:
    form = ScanForm(request.POST, request.FILES)
    with photo_work():
        form.full_clean()
    return form
