"""The lookups that every view starts from. What a user may not see does not exist for them."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from django.db import transaction
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404

from catalogue.models import Collection, Loan, Photo, Puzzle, Sharing, Sitting, Solve, Status
from catalogue.serializers import Audience
from config.kit.http import MemberRequest, Request

Part = TypeVar("Part", Loan, Photo, Sitting, Solve)
Response = TypeVar("Response", bound=HttpResponseBase)
View = Callable[..., HttpResponse]

NO_INDEX = ("X-Robots-Tag", "noindex, nofollow")


def own_puzzle(request: MemberRequest, pk: int) -> Puzzle:
    return get_object_or_404(request.user.puzzles, pk=pk)


def own_part(request: MemberRequest, model: type[Part], pk: int) -> Part:
    parts = model.objects.select_related("puzzle")
    return get_object_or_404(parts, puzzle__owner=request.user, pk=pk)


def with_own(model: type[Puzzle | Loan | Photo | Sitting | Solve]) -> Callable[[View], View]:
    """Give the view the user's own row in place of `pk`, or raise Http404.

    A POST runs in a transaction that holds the puzzle's lock. So the row is current, and nobody
    can delete it while the view works. Keep slow work out of such a view.
    """

    def find(request: MemberRequest, pk: int) -> object:
        if model is Puzzle:
            return own_puzzle(request, pk)
        return own_part(request, model, pk)  # type: ignore[type-var]

    def decorator(view: View) -> View:
        @wraps(view)
        def wrapper(request: MemberRequest, pk: int) -> HttpResponse:
            if request.method != "POST":
                return view(request, find(request, pk))
            with transaction.atomic():
                request.user.puzzles.holding(model, pk).lock()
                return view(request, find(request, pk))

        return wrapper

    return decorator


def own_collection(request: Request) -> Collection:
    assert request.user.pk is not None  # noqa: S101 (the view has asked for a login)
    return Collection.objects.of(request.user.pk)


def as_owner(request: Request) -> Audience:
    return Audience(own_collection(request), is_owner=True)


def as_visitor(request: Request, pk: int | None = None, key: str = "") -> Audience:
    """Let anyone, even the owner, into a public collection by `pk`, or into one by its link."""
    if pk is None:
        return Audience(get_object_or_404(Collection.objects.linked_by(key)), key=key)
    collection = get_object_or_404(Collection.objects.shared(), pk=pk)
    return Audience(collection, is_preview=collection.owner_id == request.user.pk)


def audience_for(request: Request, puzzle: Puzzle) -> Audience:
    """For a puzzle's page and its photos, whose URLs do not name their collection."""
    key = request.GET.get("key")
    if key:
        audience = as_visitor(request, key=key)
        is_left_out = audience.sees_only_wishes and puzzle.status != Status.WISHLIST
        if audience.collection.owner_id != puzzle.owner_id or is_left_out:
            raise Http404
        return audience
    if puzzle.owner_id != request.user.pk:
        return Audience(get_object_or_404(Collection.objects.shared(), owner=puzzle.owner_id))
    audience = as_owner(request)
    if request.GET.get("as") == "visitor" and audience.collection.sharing == Sharing.PUBLIC:
        return Audience(audience.collection, is_preview=True)
    return audience


def unlisted(audience: Audience, response: Response) -> Response:
    """Tell search engines not to index a page that was opened with a secret link."""
    if audience.key:
        response.headers.setdefault(*NO_INDEX)
    return response
