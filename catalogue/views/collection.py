"""Lists of puzzles and of collections, and what is done from a list."""

import random
from typing import Any
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import push_url, replace_url

from catalogue import wording
from catalogue.filters import OwnerFilter, PublicFilter
from catalogue.forms.collection import BulkForm
from catalogue.models import Collection, Loan, PuzzleQuerySet
from catalogue.pages.collection import PAGE_SIZE, Listing, shelves
from catalogue.serializers import Audience
from catalogue.views.access import as_owner, as_visitor, unlisted
from catalogue.views.addresses import tidy_address
from config.kit.errors import RefusedError
from config.kit.formatting import number
from config.kit.htmx import announce, render_page
from config.kit.http import MemberRequest, Request
from config.kit.lists import page_of

MOST_NAMED = 8


@require_safe
def index(request: Request) -> HttpResponse:
    if not request.user.is_authenticated:
        # Only a member's own list sends htmx requests here, so their login has expired.
        if request.htmx:
            return redirect_to_login(request.get_full_path())
        return directory(request)
    return _list(request, as_owner(request))


@require_safe
def shared(request: Request, pk: int | None = None, key: str = "") -> HttpResponse:
    """The same for everybody, so that an owner can check what visitors get."""
    audience = as_visitor(request, pk, key)
    return unlisted(audience, _list(request, audience))


@require_safe
def directory(request: Request) -> HttpResponse:
    collections = Collection.objects.shared().order_by("is_sample", "pk")
    page = page_of(request, collections, PAGE_SIZE // 2)
    context = {"page": page, "shelves": shelves(list(page))}
    return render(request, "catalogue/directory.html", context)


def _list(request: Request, audience: Audience) -> HttpResponse:
    filters: PublicFilter
    if audience.is_owner:
        filters = OwnerFilter(request.GET, audience.collection.owner_id)
    else:
        filters = PublicFilter(request.GET, audience.puzzles)
    if request.htmx.target == "filter-fields":
        return render(request, "catalogue/list/filter_fields.html", {"filters": filters})

    query = QueryDict(mutable=True)
    for name in [*filters.fields, "view"]:
        if request.GET.get(name):
            query[name] = request.GET[name]
    listing = Listing(request, audience, filters.qs, query, filters.sorts)
    context = audience.context | {
        "filters": filters,
        "listing": listing,
        "is_empty": not (listing.found.count or filters.applied),
    }
    if audience.is_owner:
        context["overdue"] = Loan.objects.overdue().of(audience.collection.owner_id).count()
    response = render_page(request, "catalogue/list.html", context, partial="update")
    if request.htmx:
        if _refines_search(request):
            replace_url(response, tidy_address(request))
        else:
            push_url(response, tidy_address(request))
        announce(response, wording.puzzle_count(listing.found.count))
    return response


def _refines_search(request: Request) -> bool:
    """Back should undo a whole search, not its last letter."""
    before = QueryDict(urlsplit(request.htmx.current_url_abs_path or "").query)
    old_search = before.get("q")
    new_search = request.GET.get("q")
    return bool(old_search and new_search) and old_search != new_search


@require_safe
@login_required
def pick(request: MemberRequest) -> HttpResponse:
    """Choose at random from the filter. Prefer a puzzle at hand, and not the last one chosen."""
    query = _without(request.GET, "after")
    matching = OwnerFilter(query, request.user.pk).qs.order_by()
    ids = list(matching.at_hand().values_list("pk", flat=True))
    if not ids:
        ids = list(matching.values_list("pk", flat=True))
    if not ids:
        messages.error(request, _("No puzzle matches, so there is none to pick."))
        return redirect(reverse("catalogue:index", query=query))
    others = [pk for pk in ids if str(pk) != request.GET.get("after")]
    chosen = random.choice(others or ids)  # noqa: S311
    return redirect(reverse("catalogue:puzzle", args=[chosen], query={"picked": query.urlencode()}))


@require_http_methods(["GET", "POST"])
@login_required
def bulk(request: MemberRequest) -> HttpResponse:
    """The list leads here by GET, to a page that names the puzzles and asks what to set.

    The rest of the query string is that list's, and says what "everything" means.
    """
    is_sent = request.method == "POST"
    form = BulkForm(request.POST if is_sent else request.GET, owner=request.user, is_sent=is_sent)
    form.is_valid()
    chosen = form.cleaned_data
    query = _without(request.GET, *form.fields)
    back = reverse("catalogue:index", query=query)
    puzzles = _selection(request, chosen, query)
    count = puzzles.count()
    if not count or "action" not in chosen:
        messages.error(request, _("Tick at least one puzzle first."))
        return redirect(back)
    # The filter may have come to match other puzzles than the user agreed to.
    if is_sent and form.is_valid() and chosen["confirmed"] == count:
        try:
            messages.success(request, _report(chosen["action"], form.apply(puzzles)))
            return redirect(back)
        except RefusedError as refusal:
            form.add_error("tags", refusal.sentence(wording.REFUSALS))
    context = {
        "form": form,
        "count": count,
        "has_changed": chosen.get("confirmed") not in (None, count),
        "named": puzzles[:MOST_NAMED],
        "action_url": reverse("catalogue:bulk", query=query),
        "back": back,
    }
    return render(request, "catalogue/bulk.html", context)


def _selection(request: MemberRequest, chosen: dict[str, Any], query: QueryDict) -> PuzzleQuerySet:
    if "spared" not in chosen:
        # The exceptions could not be read, so it is not safe to take any puzzle.
        return request.user.puzzles.none()
    if chosen.get("everything"):
        return OwnerFilter(query, request.user.pk).qs.exclude(pk__in=chosen["spared"])
    return request.user.puzzles.filter(pk__in=chosen.get("selected", [])).order_by("title_key")


def _report(action: str, count: int) -> str:
    if action == "delete":
        report = ngettext("%(count)s puzzle deleted.", "%(count)s puzzles deleted.", count)
    else:
        report = ngettext("%(count)s puzzle changed.", "%(count)s puzzles changed.", count)
    return report % {"count": number(count)}


def _without(query: QueryDict, *names: str) -> QueryDict:
    rest = query.copy()
    for name in names:
        rest.pop(name, None)
    return rest
