"""The page where the user sees how a table was understood, and corrects that."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from catalogue.transfer import wording
from catalogue.transfer.forms.columns import ColumnsForm
from catalogue.transfer.forms.reading import ReadingForm
from catalogue.transfer.importing.loading import load
from catalogue.transfer.importing.planning import start_planning
from catalogue.transfer.models import Import, Phase
from catalogue.transfer.problems import RefusedError
from catalogue.transfer.views.access import own_import
from catalogue.transfer.views.progress import work_and_show
from config.kit.http import MemberRequest
from config.kit.limits import rate_limited


@own_import
def columns(request: MemberRequest, job: Import) -> HttpResponse:
    if not _has_open_columns(job):
        return redirect(job)
    form = ColumnsForm(job.layout, job.day_first, request.POST or None)
    if form.is_stale:
        messages.warning(request, _("The file has been read again since. Check these columns."))
        return redirect("transfer:columns", job.pk)
    if not form.is_valid():
        return _page(request, job, form, ReadingForm(job.layout))
    with job.taking_turn():
        job.layout, job.day_first = form.layout, form.cleaned_data["day_first"]
        start_planning(job)
    return work_and_show(request, job)


@own_import
@require_POST
@rate_limited("uploads")
def read_again(request: MemberRequest, job: Import) -> HttpResponse:
    if not _has_open_columns(job):
        return redirect(job)
    form = ReadingForm(job.layout, request.POST)
    if form.is_valid():
        try:
            load(job, form.choices)
        except RefusedError as error:
            form.add_error(None, wording.refusal(error))
        else:
            return redirect(job)
    return _page(request, job, ColumnsForm(job.layout, job.day_first), form)


def _has_open_columns(job: Import) -> bool:
    return bool(job.layout.columns) and not job.is_confirmed and job.phase != Phase.READING


def _page(
    request: MemberRequest, job: Import, form: ColumnsForm, reading: ReadingForm
) -> HttpResponse:
    context = {"job": job, "found": job.layout.found, "form": form, "reading": reading}
    return render(request, "catalogue/transfer/columns.html", context)
