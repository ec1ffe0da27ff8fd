from contextlib import suppress

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.db.models.fields.files import FieldFile
from django.http import (
    FileResponse,
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    QueryDict,
)
from django.shortcuts import get_object_or_404, redirect
from django.utils.cache import get_conditional_response, patch_cache_control
from django.utils.http import quote_etag
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from catalogue.models import Photo, Puzzle
from catalogue.photos.images import prepare
from catalogue.photos.refusals import PhotoRefusedError
from catalogue.photos.scanning import scan_barcode
from catalogue.photos.storage import attach
from catalogue.views.access import NO_INDEX, audience_for, own_puzzle, with_own
from config.kit import limits
from config.kit.bodies import accepts_body
from config.kit.confirmations import ask_first
from config.kit.http import MemberRequest, Request
from config.kit.workload import photo_work

# Well above one photo's limit, so that a file which is too large is refused without its form.
MAX_UPLOAD_BYTES = 256 * 2**20
MAX_AT_ONCE = 20
# How many photos of one form are searched for a barcode.
MAX_SCANNED = 4


@require_safe
def serve(request: Request, pk: int, *, field: str) -> HttpResponseBase:
    """Browsers must revalidate their copy, so that a collection made private hides its photos."""
    photos = Photo.objects.select_related("puzzle")
    photo = get_object_or_404(
        photos.only(field, "digest", "puzzle__owner", "puzzle__status"), pk=pk
    )
    is_own = photo.puzzle.owner_id == request.user.pk
    if not (is_own or _moderates(request)):
        audience_for(request, photo.puzzle)
    etag = quote_etag(f"{field}-{photo.digest}")
    response = get_conditional_response(request, etag) or _file(getattr(photo, field), pk)
    response["ETag"] = etag
    if "key" in request.GET:
        response.headers.setdefault(*NO_INDEX)
    patch_cache_control(response, private=True, no_cache=True)
    return response


def _file(stored: FieldFile, pk: int) -> FileResponse:
    try:
        file = stored.storage.open(str(stored.name))
    except FileNotFoundError:
        raise Http404 from None
    return FileResponse(file, content_type="image/jpeg", filename=f"photo-{pk}.jpg")


@accepts_body(MAX_UPLOAD_BYTES)
@require_POST
@login_required
def add(request: MemberRequest, pk: int) -> HttpResponse:
    puzzle = own_puzzle(request, pk)
    if "photos" not in request.FILES:
        messages.error(request, _("Choose a photo first."))
    count_uploads(request)
    still_exists = store_uploads(request, puzzle)
    if not still_exists:
        return redirect("catalogue:index")
    return redirect(puzzle)


@require_POST
@login_required
@with_own(Photo)
def make_cover(request: MemberRequest, photo: Photo) -> HttpResponse:
    photo.make_cover()
    return redirect(photo.puzzle)


@require_POST
@login_required
@with_own(Photo)
def delete(request: MemberRequest, photo: Photo) -> HttpResponse:
    if page := ask_first(
        request,
        question=_("Delete this photo?"),
        consequence=_("This cannot be undone."),
        button=_("Delete"),
        back=photo.puzzle.get_absolute_url(),
    ):
        return page
    photo.delete()
    messages.success(request, _("The photo is deleted."))
    return redirect(photo.puzzle)


def count_uploads(request: MemberRequest) -> None:
    """Call it before saving anything: past the rate limit, the request ends here."""
    for _upload in request.FILES.getlist("photos")[:MAX_AT_ONCE]:
        limits.spend("uploads", limits.by_player(request))


def posted_with_barcode(request: HttpRequest) -> QueryDict:
    """Returns the POST data, with an empty barcode field filled from the photos if one shows it.

    Decoding is slow, so call it outside any transaction.
    """
    posted = request.POST.copy()
    # With JavaScript the page has had the photos read already, and the user has seen the result.
    if posted.get("barcode", "").strip() or "photos_were_read" in posted:
        return posted
    for upload in request.FILES.getlist("photos")[:MAX_SCANNED]:
        code = None
        # `store_uploads` says why a photo is refused.
        with suppress(PhotoRefusedError), photo_work():
            code = scan_barcode(upload)
        upload.seek(0)
        if code:
            posted["barcode"] = code
            messages.info(
                request, _("The barcode %(code)s was read from a photo.") % {"code": code}
            )
            break
    return posted


def store_uploads(request: HttpRequest, puzzle: Puzzle, field: str = "photos") -> bool:
    """Keeps each photo that can be kept, and says why of each that cannot.

    Decoding is slow, so call it outside any transaction. False if the puzzle was deleted meanwhile.
    """
    uploads = request.FILES.getlist(field)
    for upload in uploads[:MAX_AT_ONCE]:
        try:
            with photo_work():
                prepared = prepare(upload)
            attach(puzzle, prepared)
        except PhotoRefusedError as refusal:
            message = _("“%(name)s” was not added. %(reason)s")
            messages.error(request, message % {"name": upload.name, "reason": refusal})
        except IntegrityError:
            if Puzzle.objects.filter(pk=puzzle.pk).exists():
                raise
            message = _("“%(title)s” was deleted while its photos were being added.")
            messages.error(request, message % {"title": puzzle})
            return False
    if len(uploads) > MAX_AT_ONCE:
        message = _("Only the first %(most)s photos were taken. Send the others now.")
        messages.error(request, message % {"most": MAX_AT_ONCE})
    return True


def _moderates(request: Request) -> bool:
    """Staff see in the admin the photos of the puzzles that they may see there."""
    permissions = ("catalogue.view_puzzle", "catalogue.change_puzzle", "catalogue.view_photo")
    return request.user.is_staff and any(map(request.user.has_perm, permissions))
