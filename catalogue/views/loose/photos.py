"""Photos are added to a count, corrected and dropped. Without `pk`, it is the calculator's."""

from hashlib import sha256
from uuid import uuid4

from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import replace_url

from catalogue.forms.loose import MarkForm
from catalogue.jigsaw.loose import find_pieces
from catalogue.jigsaw.loose.marks import LONGEST_SIDE
from catalogue.models import CountedPhoto, PieceCount, Puzzle
from catalogue.pages.loose import MarkedPhoto
from catalogue.photos.images import open_picture, read_upload
from catalogue.photos.refusals import PhotoRefusedError
from catalogue.views.counting import MAX_BODY_BYTES
from catalogue.views.loose.counting import SESSION_KEY, Counting
from config.kit import limits
from config.kit.bodies import accepts_body
from config.kit.confirmations import ask_first
from config.kit.formatting import number
from config.kit.htmx import announce, render_page
from config.kit.http import Request
from config.kit.refusals import refuse
from config.kit.submissions import repeatable
from config.kit.workload import photo_work

MOST_PHOTOS = 200


@repeatable
@accepts_body(MAX_BODY_BYTES, visitors=True)
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def count(request: Request, pk: int | None = None) -> HttpResponse:
    """A POST is answered with the page and no redirect: only that reply can show the photo."""
    if request.method == "POST":
        return _receive_photo(request, pk)
    counting = Counting.of(request, pk)
    photo = _photo_named(counting, request.GET.get("photo")) or counting.count.photos.last()
    if photo is None:
        return _page(request, counting, None)
    marked = MarkedPhoto(photo, wanted=request.GET.get("mark", ""))
    # The calculator has one count, and a user who comes back to it may now have another box.
    is_resumed = pk is None and "photo" not in request.GET
    return _page(request, counting, marked, is_resumed=is_resumed)


def _receive_photo(request: Request, pk: int | None) -> HttpResponse:
    if pk is None:
        request.session.setdefault(SESSION_KEY, str(uuid4()))
    counting = Counting.of(request, pk)
    upload = request.FILES.get("photo") or request.FILES.get("retake")
    replaced = _photo_named(counting, request.POST.get("replaces"))
    try:
        if upload is None:
            raise ValidationError(_("Choose a photo first."))
        if not replaced and counting.count.photos.count() >= MOST_PHOTOS:
            sentence = _("A count has at most %(most)s photos. Put more pieces in each.")
            raise ValidationError(sentence % {"most": MOST_PHOTOS})
        limits.spend("piece-counts", limits.by_player(request))
        with photo_work():
            marked, is_repeat = _count_photo(request, counting.count, upload, replaced)
    except Puzzle.DoesNotExist:
        raise Http404 from None
    except PhotoRefusedError as refusal:
        error = str(refusal)
    except ValidationError as invalid:
        error = str(invalid.message)
    else:
        return _page(request, counting, marked, is_repeat=is_repeat)
    photo = replaced or counting.count.photos.last()
    if photo is None:
        return _page(request, counting, None, error=error)
    return _page(request, counting, MarkedPhoto(photo), error=error)


def _count_photo(
    request: Request, count: PieceCount, upload: UploadedFile, replaced: CountedPhoto | None
) -> tuple[MarkedPhoto, bool]:
    """The photo with its marks, and whether it had been counted before."""
    picture = open_picture(read_upload(upload), LONGEST_SIDE)
    digest = sha256(picture.tobytes()).hexdigest()
    earlier = count.photos.filter(digest=digest).first()
    if earlier:
        return MarkedPhoto(earlier, picture), True
    found = find_pieces(picture)
    others = count.photos.all()
    if replaced:
        others = others.exclude(pk=replaced.pk)
    if others.show_same_pieces(found):
        found = found.as_repeat()
    photo = count.add(found, digest, sender_id=request.user.pk, replacing=replaced)
    if replaced:
        count.settle_repeats()
    return MarkedPhoto(photo, picture), False


def _photo_named(counting: Counting, written: str | None) -> CountedPhoto | None:
    """None for a photo that has been dropped, or that belongs to another count."""
    try:
        return counting.count.photos.filter(pk=int(written or "")).first()
    except ValueError:
        return None


def _page(
    request: Request, counting: Counting, marked: MarkedPhoto | None, **notices: object
) -> HttpResponse:
    context = counting.context() | notices | {"marked": marked}
    response = render_page(request, "catalogue/loose/count.html", context, partial="count")
    if request.htmx and marked:
        totals = counting.result.totals
        sentence = _("In this photo: %(here)s. In all: %(total)s. Doubts: %(doubts)s.") % {
            "here": number(marked.photo.pieces),
            "total": number(totals.pieces),
            "doubts": number(totals.open_doubts),
        }
        announce(response, sentence)
        replace_url(response, counting.url(photo=marked.photo.pk))
    return response


def _own_photo(request: Request, pk: int) -> CountedPhoto | None:
    photos = CountedPhoto.objects.within_reach(request.user.pk, request.session.get(SESSION_KEY))
    return photos.filter(pk=pk).first()


def _photo_is_gone(request: Request) -> HttpResponse:
    """The usual 404 says “A piece is missing”, which here would read as the count's result."""
    title = _("That photo is no longer in the count")
    return refuse(request, 404, title, _("It was dropped, or the count has ended."))


@repeatable
@require_POST
def mark(request: Request, pk: int) -> HttpResponse:
    photo = _own_photo(request, pk)
    if photo is None:
        return _photo_is_gone(request)
    counting = Counting.of(request, photo.puzzle_id)
    form = MarkForm(request.POST, photo.tableful)
    if not form.is_valid():
        return _page(request, counting, MarkedPhoto(photo), error=form.non_field_errors()[0])
    try:
        photo.change_marks(form.apply)
    except CountedPhoto.DoesNotExist:  # It was dropped in another tab just now.
        return _photo_is_gone(request)
    if request.htmx:
        return _page(request, counting, MarkedPhoto(photo))
    return redirect(f"{counting.url(photo=photo.pk)}#viewer")


@require_POST
def drop(request: Request, pk: int) -> HttpResponse:
    photo = _own_photo(request, pk)
    if photo is None:
        return _photo_is_gone(request)
    counting = Counting.of(request, photo.puzzle_id)
    question = ask_first(
        request,
        question=_("Drop this photo?"),
        consequence=_("Its pieces are taken off the total."),
        button=_("Drop the photo"),
        back=counting.url(photo=photo.pk),
    )
    if question:
        return question
    photo.delete()
    counting.count.settle_repeats()
    return redirect(counting.last_photo_url())


@require_POST
def restart(request: Request, pk: int | None = None) -> HttpResponse:
    counting = Counting.of(request, pk)
    question = ask_first(
        request,
        question=_("Start the count again?"),
        consequence=_("All its photos are dropped, and the total goes back to zero."),
        button=_("Start again"),
        back=counting.url(),
    )
    if question:
        return question
    counting.count.photos.delete()
    return redirect(counting.url())
