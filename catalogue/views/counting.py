"""Counting a finished puzzle in a photo, and saving the grid that was found."""

from collections.abc import Mapping

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from catalogue import wording
from catalogue.forms.counting import AcceptForm, CountForm
from catalogue.jigsaw.box import against, is_sideways, way_that_fits
from catalogue.jigsaw.counting import count_grid
from catalogue.jigsaw.facts import Fact
from catalogue.jigsaw.grid import Grid
from catalogue.models import GridSource, Puzzle
from catalogue.pages.overlay import Overlay, sample_photo
from catalogue.photos.images import LONGEST_SIDE, MAX_BYTES, open_picture, read_upload
from catalogue.photos.refusals import PhotoRefusedError
from catalogue.views.access import own_puzzle, with_own
from config.kit import limits
from config.kit.bodies import accepts_body
from config.kit.confirmations import ask_first
from config.kit.htmx import render_page
from config.kit.http import MemberRequest, Request
from config.kit.submissions import repeatable
from config.kit.workload import photo_work

# Room for the form's other fields, and for a file just too large to get its own message.
MAX_BODY_BYTES = MAX_BYTES + 2**20
SAMPLE = "sample"


@repeatable
@accepts_body(MAX_BODY_BYTES, visitors=True)
@require_http_methods(["GET", "HEAD", "POST"])
def count(request: Request) -> HttpResponse:
    """For the calculator, whose URL has the hints. The accepted grid goes back to it."""
    hints = {name: request.GET.get(name) for name in ("width", "height", "unit")}
    hints["boxPieces"] = request.GET.get("boxPieces") or request.GET.get("pieces")
    return _counter(request, hints, None)


@repeatable
@accepts_body(MAX_BODY_BYTES)
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def count_puzzle(request: MemberRequest, pk: int) -> HttpResponse:
    puzzle = own_puzzle(request, pk)
    hints = {"boxPieces": _box_count(puzzle), "width": puzzle.width, "height": puzzle.height}
    return _counter(request, hints, puzzle)


def _box_count(puzzle: Puzzle) -> int | None:
    return puzzle.box_pieces or puzzle.given_pieces


def _counter(request: Request, hints: Mapping[str, object], puzzle: Puzzle | None) -> HttpResponse:
    """The page, with a count if a photo was uploaded or `stored` names one that is on the site."""
    is_post = request.method == "POST"
    if is_post:
        form = CountForm(request.POST)
        stored = request.POST.get("stored", "")
    else:
        form = CountForm(hints)
        stored = request.GET.get("stored", "")
    if "photo" in request.FILES:
        # Otherwise a later count with no upload would go back to the stored photo.
        stored = ""
    overlay = None
    if form.is_valid() and form.calculation and (stored or is_post):
        limits.spend("photo-counts", limits.by_player(request))
        try:
            with photo_work():
                photo = open_picture(_photo_file(request, stored, puzzle), LONGEST_SIDE)
                box = form.calculation
                found = count_grid(photo, form.outline_in(photo), box.box_pieces, box.size)
                overlay = Overlay.of(photo, found, box.box_pieces, box.size)
        except PhotoRefusedError as refusal:
            form.add_error(None, str(refusal))
        except ValidationError as error:
            form.add_error(None, error)
    context = {
        "form": form,
        "puzzle": puzzle,
        "overlay": overlay,
        "stored": stored,
        "stored_box_pieces": _box_count(puzzle) if puzzle else None,
    }
    return render_page(request, "catalogue/count.html", context, partial="count")


def _photo_file(request: Request, stored: str, puzzle: Puzzle | None) -> bytes:
    """The upload if there is one, and otherwise the sample or one of the puzzle's photos."""
    upload = request.FILES.get("photo")
    if upload:
        return read_upload(upload)
    if stored == SAMPLE:
        return sample_photo()
    if not stored:
        raise ValidationError(_("Choose a photo first."))
    photos = {}
    if puzzle:
        photos = {str(photo.pk): photo for photo in puzzle.photos.all()}
    try:
        with photos[stored].image.open() as file:
            return read_upload(file)
    except (KeyError, FileNotFoundError):
        raise ValidationError(_("That photo is gone. Choose another.")) from None


@require_POST
@login_required
@with_own(Puzzle)
def accept_count(request: MemberRequest, puzzle: Puzzle) -> HttpResponse:
    form = AcceptForm(request.POST)
    if not form.is_valid():
        messages.error(request, form.first_error)
        return redirect("catalogue:count_puzzle", puzzle.pk)
    puzzle.box_pieces = form.new_box_pieces or puzzle.box_pieces
    grid = form.grid
    if not form.cleaned_data["turned"]:
        grid = _right_way_up(grid, puzzle)
    replaced = _facts_against(grid, puzzle)
    if replaced:
        question = ask_first(
            request,
            question=_("Change this puzzle to %(grid)s?") % {"grid": grid},
            consequence=_("That replaces %(facts)s.") % {"facts": replaced},
            button=_("Use this grid"),
            back=puzzle.get_absolute_url(),
        )
        if question:
            return question
    source: str = form.source
    if source == GridSource.ESTIMATE and grid == puzzle.grid:
        # An unsure photo that agrees with a counted grid does not make it an estimate.
        source = puzzle.grid_source
    puzzle.set_grid(grid, source, overrule=True, box_pieces=form.new_box_pieces)
    sentence = _("Saved: %(grid)s")
    if source == GridSource.PHOTO:
        sentence = _("Counted: %(grid)s")
    elif source == GridSource.ESTIMATE:
        sentence = _("Saved as an estimate: %(grid)s")
    messages.success(request, sentence % {"grid": wording.grid_in_full(grid)})
    return redirect(puzzle)


def _right_way_up(grid: Grid, puzzle: Puzzle) -> Grid:
    """A photo may be taken sideways. The typed facts say which way is up, or else the size does."""
    if is_sideways(grid, puzzle.size):
        grid = grid.turned()
    return way_that_fits(grid, puzzle.facts, puzzle.box_pieces) or grid


def _facts_against(grid: Grid, puzzle: Puzzle) -> str:
    """In words, the typed facts that would be lost by taking this grid."""
    lost = list(against(grid, puzzle.facts))
    if Fact.PIECES in lost and puzzle.box_pieces in (None, puzzle.given_pieces):
        lost.remove(Fact.PIECES)  # It is kept, as the count on the box.
    phrases = [wording.phrase(fact, fact.of(puzzle.facts)) for fact in lost]
    return get_text_list(phrases, _("and"))
