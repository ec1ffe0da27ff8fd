"""Acts on the ticked puzzles, or on all that match the query string of the list they came from."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from catalogue.filters import filtered_puzzles
from catalogue.forms.bulk import BulkForm
from catalogue.models import PuzzleQuerySet
from catalogue.wording import REFUSALS
from config.kit.errors import RefusedError
from config.kit.formatting import number
from config.kit.http import MemberRequest

MOST_NAMED = 8


@require_POST
@login_required
def act(request: MemberRequest) -> HttpResponse:
    form = BulkForm(request.POST)
    form.is_valid()
    chosen, back = form.cleaned_data, reverse("catalogue:index", query=request.GET)
    puzzles = _selection(request, chosen)
    count = puzzles.count()
    if not count or "action" not in chosen:
        messages.error(request, _("Tick at least one puzzle first."))
        return redirect(back)
    # The filter may have come to match more puzzles than the user agreed to delete.
    unconfirmed = chosen["action"] == "delete" and chosen.get("confirmed") != count
    if form.is_valid() and not unconfirmed:
        try:
            messages.success(request, _apply(puzzles, chosen))
            return redirect(back)
        except RefusedError as refusal:
            form.add_error("tags", refusal.sentence(REFUSALS))
    context = {"form": form, "count": count, "named": puzzles[:MOST_NAMED], "back": back}
    return render(request, "catalogue/bulk.html", context)


def _selection(request: MemberRequest, chosen: dict[str, Any]) -> PuzzleQuerySet:
    if chosen.get("everything"):
        return filtered_puzzles(request.user.pk, request.GET)
    return request.user.puzzles.filter(pk__in=chosen.get("selected", [])).order_by("title_key")


def _apply(puzzles: PuzzleQuerySet, chosen: dict[str, Any]) -> str:
    if chosen["action"] == "delete":
        count = puzzles.discard()
        report = ngettext("%(count)s puzzle deleted.", "%(count)s puzzles deleted.", count)
    else:
        count = _change(puzzles, chosen)
        report = ngettext("%(count)s puzzle changed.", "%(count)s puzzles changed.", count)
    return report % {"count": number(count)}


def _change(puzzles: PuzzleQuerySet, chosen: dict[str, Any]) -> int:
    if chosen["action"] == "status":
        return puzzles.set_status(chosen["new_status"])
    retag = puzzles.add_tags if chosen["action"] == "tag" else puzzles.remove_tags
    return retag(chosen["tags"])
