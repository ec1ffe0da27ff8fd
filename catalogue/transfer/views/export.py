from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from catalogue.filters import OwnerFilter
from catalogue.photos.storing import bytes_used
from catalogue.transfer import limits
from catalogue.transfer.exporting import FORMATS
from catalogue.transfer.exporting.records import whole_collection
from config.kit.http import MemberRequest
from config.kit.limits import by_player, spend


@login_required
@require_safe
def choose(request: MemberRequest) -> HttpResponse:
    filters = OwnerFilter(request.GET, request.user.pk)
    total, photo_bytes = whole_collection(request.user.pk).count(), bytes_used(request.user.pk)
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
    if not (file_format := FORMATS.get(extension)):
        raise Http404
    spend("exports", by_player(request))
    puzzles = OwnerFilter(request.GET, request.user.pk).qs
    if not request.GET.get("sort"):
        puzzles = puzzles.oldest_first()
    name = f"puzzles-{timezone.localdate().isoformat()}.{extension}"
    return StreamingHttpResponse(
        file_format.write(puzzles),
        content_type=file_format.content_type,
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
