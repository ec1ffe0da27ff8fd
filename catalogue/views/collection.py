"""Lists of puzzles and of collections."""

from urllib.parse import urlsplit

from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django_htmx.http import push_url, replace_url

from catalogue import wording
from catalogue.models import Collection
from catalogue.pages.collection import Listing
from catalogue.paging import PAGE_SIZE
from catalogue.shelves import shelves
from catalogue.views.access import as_visitor
from catalogue.views.addresses import tidy_address
from config.kit.htmx import announce, render_page
from config.kit.http import Request


@require_safe
def index(request: Request) -> HttpResponse:
    if not request.user.is_authenticated:
        # Only a collection's search asks for a fragment, so its login has expired.
        return redirect_to_login(request.get_full_path()) if request.htmx else directory(request)
    return _list(request, Listing(Collection.objects.of(request.user.pk), request.GET, mine=True))


@require_safe
def shared(request: Request, pk: int | None = None, key: str = "") -> HttpResponse:
    """The same for everybody, so that an owner can check what visitors get."""
    return _list(request, Listing(as_visitor(request, pk, key).collection, request.GET, mine=False))


@require_safe
def directory(request: Request) -> HttpResponse:
    collections = Collection.objects.shared().order_by("is_sample", "pk")
    page = Paginator(collections, PAGE_SIZE // 2).get_page(request.GET.get("page"))
    context = {"page": page, "shelves": shelves(list(page))}
    return render(request, "catalogue/directory.html", context)


def _list(request: Request, listing: Listing) -> HttpResponse:
    context = {"listing": listing, "collection": listing.collection, "mine": listing.mine}
    if not request.htmx:
        listing.offer_choices()
    response = render_page(request, "catalogue/list.html", context, partial="update")
    if request.htmx:
        remember = replace_url if _refines_search(request) else push_url
        remember(response, tidy_address(request))
        announce(response, wording.puzzle_count(listing.found.puzzles))
    return response


def _refines_search(request: Request) -> bool:
    """Back should undo a whole search, not its last letter."""
    before = QueryDict(urlsplit(request.htmx.current_url_abs_path or "").query)
    searches = before.get("q"), request.GET.get("q")
    return all(searches) and searches[0] != searches[1]
