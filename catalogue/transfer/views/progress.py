"""An import's own page, whatever its phase, and the POSTs that move it on."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from catalogue.models import Collection
from catalogue.transfer import wording
from catalogue.transfer.importing.publishing import publish
from catalogue.transfer.importing.steps import advance
from catalogue.transfer.importing.undoing import start_undoing
from catalogue.transfer.models import Import, OvertakenError, Phase
from catalogue.transfer.problems import RefusedError
from catalogue.transfer.views.access import as_it_stands, own_import
from config.kit.http import MemberRequest

_PROGRESS = "catalogue/transfer/progress.html"
_PUZZLES_A_PAGE = 25
_WARNINGS_A_PAGE = 200
_FIRST_WARNINGS = 10


@own_import
def show(request: MemberRequest, job: Import) -> HttpResponse:
    if job.phase == Phase.MAPPING:
        return redirect("transfer:columns", job.pk)
    if job.is_working:
        return render(request, _PROGRESS, {"job": job})
    context: dict[str, object] = {"job": job, "remarks": job.remarks.all()[:_FIRST_WARNINGS]}
    if job.is_confirmed:
        context["removable"] = job.additions.count()
        return render(request, "catalogue/transfer/done.html", context)
    puzzles = Paginator(job.staged.in_order_of_interest(), _PUZZLES_A_PAGE)
    context["page"] = puzzles.get_page(request.GET.get("page"))
    context["currency"] = Collection.objects.of(job.owner_id).currency
    return render(request, "catalogue/transfer/preview.html", context)


@own_import
def warnings(request: MemberRequest, job: Import) -> HttpResponse:
    page = Paginator(job.remarks.all(), _WARNINGS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "catalogue/transfer/warnings.html", {"job": job, "page": page})


def work_and_show(request: MemberRequest, job: Import, *, in_place: bool = False) -> HttpResponse:
    """Takes a step at once, so that a small file never shows a progress bar."""
    try:
        advance(job)
    except OvertakenError:
        return as_it_stands(job)
    except RefusedError as error:
        messages.error(request, wording.refusal(error))
        job.abandon()
        return redirect("transfer:import")
    if job.is_working and in_place:
        return render(request, f"{_PROGRESS}#progress", {"job": job})
    return redirect(job)


@own_import
@require_POST
def step(request: MemberRequest, job: Import) -> HttpResponse:
    return work_and_show(request, job, in_place=bool(request.htmx))


@own_import
@require_POST
def confirm(request: MemberRequest, job: Import) -> HttpResponse:
    if job.phase != Phase.PREVIEW:
        return redirect(job)
    if request.POST.get("turn") != str(job.turn) or not publish(job):
        messages.warning(request, _("Things have changed since that preview. Check this one."))
    return work_and_show(request, job)


@own_import
@require_POST
def cancel(request: MemberRequest, job: Import) -> HttpResponse:
    if job.is_confirmed:
        return redirect(job)
    job.abandon()
    messages.info(request, _("The import was cancelled. Your collection has not changed."))
    return redirect("transfer:import")


@own_import
@require_POST
def undo(request: MemberRequest, job: Import) -> HttpResponse:
    if job.phase != Phase.DONE:
        return redirect(job)
    start_undoing(job)
    return work_and_show(request, job)
