"""“Do I have this one?”"""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from catalogue.forms.barcode import CodeForm, ScanForm
from catalogue.pages.cards import own_cards
from catalogue.photos.images import MAX_BYTES
from config.kit.bodies import accepts_body
from config.kit.http import MemberRequest
from config.kit.limits import rate_limited

MOST_MATCHES = 24


@accepts_body(2 * MAX_BYTES)
@login_required
@rate_limited("uploads")
def look_up(request: MemberRequest) -> HttpResponse:
    scan_form = ScanForm(request.POST, request.FILES) if request.method == "POST" else ScanForm()
    if scan_form.is_valid():
        code = scan_form.cleaned_data["photo"]
        return redirect(reverse("catalogue:barcode", query={"code": code}))
    code_form = CodeForm(request.GET)
    code = code_form.cleaned_data["code"] if code_form.is_valid() else ""
    matches = request.user.puzzles.with_barcode(code).order_by("pk")[:MOST_MATCHES]
    context = {"code_form": code_form, "scan_form": scan_form, "code": code, "matches": matches}
    context["cards"] = own_cards([puzzle.pk for puzzle in matches])
    context["owned"] = any(puzzle.is_owned for puzzle in matches)
    return render(request, "catalogue/barcode.html", context)
