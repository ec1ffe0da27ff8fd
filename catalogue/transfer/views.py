"""The pages of an import, the POSTs that move it on, and the exports."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from catalogue.filters import OwnerFilter
from catalogue.photos.storage import bytes_used
from catalogue.transfer import limits, pages, staging, steps, wording
from catalogue.transfer.export import FORMATS, whole_collection
from catalogue.transfer.forms import ColumnsForm, ReadingForm, UploadForm
from catalogue.transfer.models import Import, OvertakenError, Phase, RowNote
from catalogue.transfer.problems import Cause, Reason
from catalogue.transfer.publish import publish, start_undoing
from catalogue.transfer.read.table import Choices
from catalogue.transfer.read.text import encoding_name
from config.kit.bodies import accepts_body
from config.kit.confirmations import ask_first
from config.kit.errors import RefusedError
from config.kit.htmx import render_page
from config.kit.http import MemberRequest
from config.kit.limits import by_player, rate_limited, spend
from config.kit.lists import page_of
from config.kit.submissions import corrected, created, repeatable
from config.kit.workload import import_work

_PROGRESS = "catalogue/transfer/progress.html"
_RECENT_IMPORTS = 20
_PUZZLES_A_PAGE = 25
_WARNINGS_A_PAGE = 200
_ROOM_FOR_THE_FORM = limits.MEGABYTE


def own_import(
    view: Callable[[MemberRequest, Import], HttpResponse],
) -> Callable[..., HttpResponse]:
    """Hands the view one of the user's imports. A request that lost a race shows the outcome."""

    @wraps(view)
    def load(request: MemberRequest, pk: int) -> HttpResponse:
        job = get_object_or_404(request.user.imports, pk=pk)
        try:
            return view(request, job)
        except OvertakenError:
            return _as_it_stands(job)

    return login_required(load)


def _as_it_stands(job: Import) -> HttpResponse:
    if Import.objects.filter(pk=job.pk).exists():
        return redirect(job)
    return redirect("transfer:import")


def _work_and_show(request: MemberRequest, job: Import, *, in_place: bool = False) -> HttpResponse:
    """Takes a step at once, so that a small file never shows a progress bar."""
    try:
        if job.is_working:
            with import_work():
                steps.advance(job)
    except OvertakenError:
        return _as_it_stands(job)
    except RefusedError as error:
        messages.error(request, wording.refusal(error))
        job.abandon()
        return redirect("transfer:import")
    if job.is_working and in_place:
        return render(request, f"{_PROGRESS}#progress", {"job": job})
    return redirect(job)


@accepts_body(limits.ARCHIVE_BYTES + _ROOM_FOR_THE_FORM)
@login_required
@rate_limited("uploads")
def upload(request: MemberRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        file = form.cleaned_data["file"]
        try:
            job = steps.store_upload(request.user, file, file.name)
            with import_work():
                steps.read_upload(job, Choices())
        except RefusedError as error:
            form.add_error("file", wording.refusal(error))
        else:
            replaced = corrected(request, request.user.imports.all())
            if replaced:
                replaced.abandon()
            created(request, job)
            return _work_and_show(request, job)
    context = {
        "form": form,
        "imports": request.user.imports.defer("saved_layout")[:_RECENT_IMPORTS],
        "most_bytes": limits.ARCHIVE_BYTES,
        "too_large": wording.refusal(RefusedError(Reason.TOO_LARGE, limit=limits.ARCHIVE_BYTES)),
    }
    return render_page(request, "catalogue/transfer/upload.html", context, partial="form")


@own_import
@require_safe
def show(request: MemberRequest, job: Import) -> HttpResponse:
    if job.phase == Phase.MAPPING:
        return redirect("transfer:columns", job.pk)
    if job.is_working:
        return render(request, _PROGRESS, {"job": job})
    if job.is_confirmed:
        return render(request, "catalogue/transfer/done.html", pages.done(job))
    page = page_of(request, job.staged.in_order_of_interest(), _PUZZLES_A_PAGE)
    form = ColumnsForm(job)
    context = pages.preview(job, page, form.rows()) | {"form": form}
    return render(request, "catalogue/transfer/preview.html", context)


@own_import
@require_safe
def warnings(request: MemberRequest, job: Import) -> HttpResponse:
    """Similar warnings are gathered, unless `?page=` asks for each on its own line."""
    context: dict[str, object] = {"job": job}
    if "page" in request.GET:
        page = page_of(request, job.remarks.all(), _WARNINGS_A_PAGE)
        context["page"] = page
        context["remarks"] = [pages.Remarks(remark, [remark.line]) for remark in page]
    else:
        context["remarks"] = pages.gathered_remarks(job)
    return render(request, "catalogue/transfer/warnings.html", context)


@own_import
@require_safe
def row_notes(request: MemberRequest, job: Import) -> HttpResponse:
    """Every row that is merged, skipped or left out."""
    page = page_of(request, job.row_notes.all(), _WARNINGS_A_PAGE)
    return render(request, "catalogue/transfer/row_notes.html", {"job": job, "page": page})


@own_import
def columns(request: MemberRequest, job: Import) -> HttpResponse:
    if not _has_open_columns(job):
        return redirect(job)
    form = ColumnsForm(job, request.POST or None)
    if form.is_stale:
        messages.warning(request, _("The file has been read again since. Check these columns."))
        return redirect("transfer:columns", job.pk)
    if not form.is_valid():
        return _columns_page(request, job, form, ReadingForm(job.layout))
    _plan(job, form)
    return _work_and_show(request, job)


def _plan(job: Import, form: ColumnsForm) -> None:
    with import_work():
        steps.settle_columns(job, form.layout, form.cleaned_data["day_first"])


@own_import
@require_POST
@rate_limited("uploads")
def read_again(request: MemberRequest, job: Import) -> HttpResponse:
    if not _has_open_columns(job):
        return redirect(job)
    form = ReadingForm(job.layout, request.POST)
    if form.is_valid():
        try:
            with import_work():
                steps.load(job, form.choices)
        except RefusedError as error:
            form.add_error(None, wording.refusal(error))
        else:
            return redirect(job)
    return _columns_page(request, job, ColumnsForm(job), form)


def _has_open_columns(job: Import) -> bool:
    return bool(job.layout.columns) and not job.is_confirmed and job.phase != Phase.READING


def _columns_page(
    request: MemberRequest, job: Import, form: ColumnsForm, reading: ReadingForm
) -> HttpResponse:
    context = {
        "job": job,
        "form": form,
        "reading": reading,
        "columns": pages.columns(job, form.rows()),
        "encoding": encoding_name(job.layout.found.encoding),
    }
    return render(request, "catalogue/transfer/columns.html", context)


@repeatable
@own_import
@require_POST
def step(request: MemberRequest, job: Import) -> HttpResponse:
    return _work_and_show(request, job, in_place=bool(request.htmx))


@repeatable
@own_import
@require_POST
def pick(request: MemberRequest, job: Import) -> HttpResponse:
    """`file` or `site` names the conflict which that side wins, or says `all`."""
    if job.phase != Phase.PREVIEW:
        return redirect(job)
    take = "file" in request.POST
    key = request.POST.get("file" if take else "site", "")
    if key == "all":
        staging.pick_all(job, take=take)
        return _work_and_show(request, job)
    conflict = job.changes.filter(is_conflict=True, pk=_number(key)).first()
    if conflict is None:
        return _out_of_date(request, job)
    staging.pick(job, conflict, take=take)
    return _back_to(request, job, f"change-{conflict.pk}")


@repeatable
@own_import
@require_POST
def tick(request: MemberRequest, job: Import) -> HttpResponse:
    """`include` or `leave` names `puzzle-KEY`, `note-KEY` for a merged row, or all `deleted`."""
    if job.phase != Phase.PREVIEW:
        return redirect(job)
    is_included = "include" in request.POST
    button = request.POST.get("include" if is_included else "leave", "")
    kind, _dash, key = button.partition("-")
    if kind == "puzzle":
        puzzle = job.staged.filter(pk=_number(key)).first()
        if puzzle is None:
            return _out_of_date(request, job)
        staging.include(job, puzzle, is_included=is_included)
        return _back_to(request, job, f"puzzle-{puzzle.pk}")
    if kind == "note":
        note = job.row_notes.filter(pk=_number(key)).first()
        if note is None:
            return _out_of_date(request, job)
        staging.plan_again(job, {RowNote.key_of(note.line): is_included})
    elif kind == Cause.DELETED:
        staging.plan_again(job, {Cause.DELETED: is_included})
    else:
        return _out_of_date(request, job)
    return _work_and_show(request, job)


def _number(text: str) -> int:
    """0, which no row has as its key, for what is not a number."""
    try:
        return int(text)
    except ValueError:
        return 0


def _back_to(request: MemberRequest, job: Import, anchor: str) -> HttpResponse:
    page = page_of(request, job.staged.order_by("pk"), _PUZZLES_A_PAGE)
    return redirect(f"{job.get_absolute_url()}?page={page.number}#{anchor}")


def _out_of_date(request: MemberRequest, job: Import) -> HttpResponse:
    messages.warning(request, _("Things have changed since that preview. Check this one."))
    return _work_and_show(request, job)


@own_import
@require_POST
def confirm(request: MemberRequest, job: Import) -> HttpResponse:
    if job.phase != Phase.PREVIEW:
        return redirect(job)
    if request.POST.get("turn") != str(job.turn):
        return _out_of_date(request, job)
    form = ColumnsForm(job, request.POST)
    if form.is_valid() and form.layout != job.layout:
        # A reading that was changed on screen is not yet in the preview.
        _plan(job, form)
        return _out_of_date(request, job)
    if not publish(job):
        return _out_of_date(request, job)
    return redirect(job)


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
    question = ask_first(
        request,
        question=_("Undo this import?"),
        consequence=pages.what_undoing_does(job),
        button=_("Undo the import"),
        back=job.get_absolute_url(),
    )
    if question:
        return question
    start_undoing(job)
    return _work_and_show(request, job)


@login_required
@require_safe
def choose_export(request: MemberRequest) -> HttpResponse:
    filters = OwnerFilter(request.GET, request.user.pk)
    total = whole_collection(request.user.pk).count()
    photo_bytes = bytes_used(request.user.pk)
    context = {
        "total": total,
        "is_filtered": bool(filters.applied),
        "matching": filters.qs.count(),
        "is_past_import_limits": total > limits.ROWS or photo_bytes > limits.ARCHIVE_BYTES,
    }
    return render(request, "catalogue/transfer/export.html", context)


@login_required
@require_safe
def download(request: MemberRequest, extension: str) -> StreamingHttpResponse:
    if extension not in FORMATS:
        raise Http404
    file_format = FORMATS[extension]
    spend("exports", by_player(request))
    puzzles = OwnerFilter(request.GET, request.user.pk).qs
    if not request.GET.get("sort"):
        puzzles = puzzles.oldest_first()
    name = f"puzzles-{timezone.localdate().isoformat()}.{extension}"
    return StreamingHttpResponse(
        file_format.write(puzzles, request.user.pk),
        content_type=file_format.content_type,
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
