"""The lookups that every view starts from. What a user may not see does not exist for them."""

from typing import TypeVar

from django.db.models import QuerySet
from django.http import Http404, HttpResponseBase
from django.shortcuts import get_object_or_404

from catalogue.models import Collection, Loan, Photo, Puzzle, Sharing, Sitting, Solve, Status
from catalogue.serializers import Audience
from config.kit.http import MemberRequest, Request
from config.kit.prepared import first, prepared

Part = TypeVar("Part", Loan, Photo, Sitting, Solve)
Response = TypeVar("Response", bound=HttpResponseBase)

NO_INDEX = ("X-Robots-Tag", "noindex, nofollow")


def own_puzzle(request: MemberRequest, pk: int) -> Puzzle:
    return get_object_or_404(Puzzle, owner=request.user, pk=pk)


def own_part(request: MemberRequest, model: type[Part], pk: int) -> Part:
    parts = model._default_manager.select_related("puzzle")
    return get_object_or_404(parts, puzzle__owner=request.user, pk=pk)


def own_collection(request: Request) -> Collection:
    """Unsaved defaults, until its owner changes one."""
    assert request.user.pk is not None  # noqa: S101 (the view has asked for a login)
    return first(_collection(request.user.pk)) or Collection(owner_id=request.user.pk)


@prepared
def _collection(owner: int) -> QuerySet[Collection]:
    return Collection.objects.filter(owner=owner)


def as_owner(request: Request) -> Audience:
    return Audience(own_collection(request), is_owner=True)


def as_visitor(request: Request, pk: int | None = None, key: str = "") -> Audience:
    """Into a public collection by its `pk`, or into another by a link's key. Its owner too."""
    if pk is None:
        return Audience(get_object_or_404(Collection.objects.linked_by(key)), key=key)
    collection = get_object_or_404(Collection.objects.shared(), pk=pk)
    return Audience(collection, is_preview=collection.owner_id == request.user.pk)


def audience_for(request: Request, puzzle: Puzzle) -> Audience:
    """For a puzzle's page and its photos, whose addresses do not name their collection."""
    if key := request.GET.get("key"):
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
    """Keeps what a link opens out of search engines."""
    if audience.key:
        response.headers.setdefault(*NO_INDEX)
    return response
