"""“Do I have this one?”"""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from catalogue.forms.barcode import LookUpForm, ScanForm
from catalogue.pages.barcodes import Finding
from catalogue.photos.images import MAX_BYTES
from config.kit.bodies import accepts_body
from config.kit.http import MemberRequest
from config.kit.limits import rate_limited
from config.kit.workload import photo_work


@accepts_body(2 * MAX_BYTES)
@login_required
@rate_limited("uploads")
def look_up(request: MemberRequest) -> HttpResponse:
    scan_form = ScanForm(request.POST, request.FILES) if request.method == "POST" else ScanForm()
    is_read = False
    if scan_form.is_bound:
        with photo_work():
            is_read = scan_form.is_valid()
    if is_read:
        code = scan_form.cleaned_data["photo"]
        return redirect(reverse("catalogue:barcode", query={"code": code}))
    form = LookUpForm(request.GET)
    is_asked = form.is_valid() and any(form.cleaned_data.values())
    finding = Finding(request.user.pk, **form.cleaned_data) if is_asked else None
    context = {"form": form, "scan_form": scan_form, "finding": finding}
    return render(request, "catalogue/barcode.html", context)
