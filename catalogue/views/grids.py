"""Ways to settle a puzzle's grid: count it in a photo, pick one, or take another puzzle's."""

from collections.abc import Mapping

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST

from catalogue import wording
from catalogue.calculation import Calculation
from catalogue.forms.counting import CountForm, GridForm
from catalogue.jigsaw.box import against, way_that_fits
from catalogue.jigsaw.facts import Fact
from catalogue.models import Collection, GridSource, Puzzle
from catalogue.pages.known_cuts import siblings
from catalogue.pages.overlay import Overlay, sample_photo
from catalogue.photos.images import LONGEST_SIDE, MAX_BYTES, open_picture, read_upload
from catalogue.photos.refusals import PhotoRefusedError
from catalogue.views.access import own_puzzle
from config.kit import limits
from config.kit.bodies import accepts_body
from config.kit.confirmations import ask_first
from config.kit.formatting import number
from config.kit.htmx import render_page
from config.kit.http import MemberRequest, Request
from config.kit.submissions import repeatable
from config.kit.workload import photo_work

# Room for the form's other fields, and for a file just too large to get its own message.
MAX_BODY_BYTES = MAX_BYTES + 2**20
SAMPLE = "sample"

page_or_post = require_http_methods(["GET", "HEAD", "POST"])


@repeatable
@accepts_body(MAX_BODY_BYTES, visitors=True)
@page_or_post
def count(request: Request) -> HttpResponse:
    """For the calculator, whose address gives the hints and takes the answer."""
    hints = {name: request.GET.get(name) for name in ("width", "height", "unit")}
    hints["boxPieces"] = request.GET.get("boxPieces") or request.GET.get("pieces")
    return _counter(request, hints, None)


@repeatable
@accepts_body(MAX_BODY_BYTES)
@page_or_post
@login_required
def count_puzzle(request: MemberRequest, pk: int) -> HttpResponse:
    puzzle = own_puzzle(request, pk)
    hints = {"boxPieces": puzzle.box_pieces or puzzle.given_pieces}
    return _counter(request, hints | {"width": puzzle.width, "height": puzzle.height}, puzzle)


def _counter(request: Request, hints: Mapping[str, object], puzzle: Puzzle | None) -> HttpResponse:
    is_post = request.method == "POST"
    form = CountForm(request.POST if is_post else hints)
    stored = (request.POST if is_post else request.GET).get("stored", "")
    overlay = None
    if form.is_valid() and form.calculation and (stored or is_post):
        limits.spend("photo-counts", limits.by_player(request))
        try:
            with photo_work():
                photo = open_picture(_photo_file(request, stored, puzzle), LONGEST_SIDE)
                box = form.calculation
                overlay = Overlay.of(photo, form.outline_in(photo), box.box_pieces, box.size)
        except PhotoRefusedError as refusal:
            form.add_error(None, str(refusal))
        except ValidationError as error:
            form.add_error(None, error)
    context = {"form": form, "puzzle": puzzle, "overlay": overlay, "stored": stored}
    return render_page(request, "catalogue/count.html", context, partial="count")


def _photo_file(request: Request, stored: str, puzzle: Puzzle | None) -> bytes:
    """The upload if there is one, and otherwise the sample or one of the puzzle's photos."""
    if upload := request.FILES.get("photo"):
        return read_upload(upload)
    if stored == SAMPLE:
        return sample_photo()
    photos = {str(photo.pk): photo for photo in puzzle.photos.all()} if puzzle else {}
    if not stored:
        raise ValidationError(_("Choose a photo first."))
    try:
        with photos[stored].image.open() as file:
            return read_upload(file)
    except (KeyError, FileNotFoundError):
        raise ValidationError(_("That photo is gone. Choose another.")) from None


@require_POST
@login_required
def accept_count(request: MemberRequest, pk: int) -> HttpResponse:
    puzzle, form = own_puzzle(request, pk), GridForm(request.POST)
    counter = reverse("catalogue:count_puzzle", args=[pk])
    if not form.is_valid():
        messages.error(request, str(next(iter(form.errors.values()))[0]))
        return redirect(counter)
    # A photo may be taken either way up.
    grid = way_that_fits(form.grid, puzzle.facts, puzzle.box_pieces) or form.grid
    belied = [
        wording.phrase(fact, fact.of(puzzle.facts))
        for fact in against(grid, puzzle.facts)
        if fact is not Fact.PIECES or puzzle.box_pieces not in (None, puzzle.given_pieces)
    ]
    if belied and (
        page := ask_first(
            request,
            question=_("Change this puzzle to %(grid)s?") % {"grid": grid},
            consequence=_("That replaces %(facts)s.") % {"facts": get_text_list(belied, _("and"))},
            button=_("Use this grid"),
            back=puzzle.get_absolute_url(),
        )
    ):
        return page
    puzzle.set_grid(grid, GridSource.PHOTO, overrule=True)
    messages.success(request, _("Counted: %(grid)s") % {"grid": wording.grid_in_full(grid)})
    return redirect(puzzle)


@require_POST
@login_required
def pick_grid(request: MemberRequest, pk: int) -> HttpResponse:
    puzzle = own_puzzle(request, pk)
    written = request.POST.get("grid", "")
    offers = Calculation.of(puzzle).knowing(
        puzzle.owner_id, barcode=puzzle.barcode, brand=puzzle.brand
    )
    if offer := offers.offer(written):
        puzzle.set_grid(*offer, overrule=True)
    elif written != str(puzzle.grid):
        messages.error(request, wording.STALE_GRID)
    return redirect(puzzle)


@page_or_post
@login_required
def settle(request: MemberRequest, pk: int) -> HttpResponse:
    """Gives a counted grid to the owner's other puzzles of that brand and count."""
    puzzle = own_puzzle(request, pk)
    if request.method != "POST":
        unit = Collection.objects.of(puzzle.owner_id).unit
        context = {"puzzle": puzzle, "siblings": siblings(puzzle), "unit": unit}
        return render(request, "catalogue/settle.html", context)
    if request.POST.get("grid") != str(puzzle.grid):
        messages.error(request, wording.STALE_GRID)
        return redirect(request.path)
    ticked = set(request.POST.getlist("puzzles"))
    with transaction.atomic():
        chosen = [sibling for sibling in siblings(puzzle) if str(sibling.puzzle.pk) in ticked]
        for sibling in chosen:
            sibling.puzzle.set_grid(sibling.grid, GridSource.COPIED)
    sentence = ngettext(
        "%(count)s puzzle is settled.", "%(count)s puzzles are settled.", len(chosen)
    )
    messages.success(request, sentence % {"count": number(len(chosen))})
    if len(chosen) < len(ticked):
        messages.warning(request, _("Those that had changed meanwhile were left as they are."))
    return redirect(puzzle)
