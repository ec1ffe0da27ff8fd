from django.contrib.auth.decorators import login_required
from django.http import HttpResponse

from catalogue.transfer import limits, wording
from catalogue.transfer.forms.reading import UploadForm
from catalogue.transfer.importing.uploading import start_import
from catalogue.transfer.problems import Refusal, RefusedError
from catalogue.transfer.reading.grid import Choices
from catalogue.transfer.views.progress import work_and_show
from config.kit.bodies import accepts_body
from config.kit.htmx import render_page
from config.kit.http import MemberRequest
from config.kit.limits import rate_limited

_RECENT_IMPORTS = 20
_ROOM_FOR_THE_FORM = limits.MEGABYTE


@accepts_body(limits.ARCHIVE_BYTES + _ROOM_FOR_THE_FORM)
@login_required
@rate_limited("uploads")
def upload(request: MemberRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        file = form.cleaned_data["file"]
        try:
            job = start_import(request.user, file, file.name, Choices())
        except RefusedError as error:
            form.add_error("file", wording.refusal(error))
        else:
            return work_and_show(request, job)
    context = {
        "form": form,
        "imports": request.user.imports.defer("saved_layout")[:_RECENT_IMPORTS],
        "most_bytes": limits.ARCHIVE_BYTES,
        "too_large": wording.refusal(RefusedError(Refusal.TOO_LARGE, limit=limits.ARCHIVE_BYTES)),
    }
    return render_page(request, "catalogue/transfer/upload.html", context, partial="form")
