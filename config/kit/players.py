"""Who is playing. A guest's id lives in the session, apart from Django's login."""

from contextlib import suppress
from datetime import timedelta

from django.db import OperationalError
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.crypto import get_random_string

from config.kit import limits
from config.kit.http import Handler, Request
from config.kit.models import User
from config.kit.prepared import first, prepared

GUEST_KEY = "guest"
GUEST_LIFETIME = timedelta(days=365)
# A new value makes static/js/drafts.js drop the drafts of every tab.
LOGOUT_COOKIE = "casse_tete_logout"


def identify_player(get_response: Handler) -> Handler:
    def middleware(request: Request) -> HttpResponseBase:
        request.player = request.user if request.user.is_authenticated else guest_of(request)
        if request.player:
            _note_visit(request, request.player)
        was_logged_in = request.user.is_authenticated
        response = get_response(request)
        if was_logged_in and not request.user.is_authenticated:
            response.set_cookie(LOGOUT_COOKIE, get_random_string(8), samesite="Lax")
        return response

    return middleware


def guest_of(request: HttpRequest) -> User | None:
    if guest_id := request.session.get(GUEST_KEY):
        return first(_guests(guest_id))
    return None


@prepared
def _guests(pk: int) -> QuerySet[User]:
    return User.objects.filter(pk=pk, is_guest=True)


def ensure_player(request: Request) -> User:
    """The player, made a guest if need be. Call it on a valid POST, outside a transaction."""
    if request.player is None:
        limits.spend("guests", limits.by_address(request))
        request.player = User.objects.create_guest()
        request.session[GUEST_KEY] = request.player.pk
        request.session.set_expiry(int(GUEST_LIFETIME.total_seconds()))
    return request.player


def player_or_404(request: Request) -> User:
    """For looking up a player's own things: a visitor who never played has none."""
    if request.player is None:
        raise Http404
    return request.player


def _note_visit(request: Request, player: User) -> None:
    """Once a day, so that reading pages costs no write."""
    today = timezone.localdate()
    if player.last_seen != today:
        player.last_seen = today
        # Reading goes on when the disk is full.
        with suppress(OperationalError):
            User.objects.filter(pk=player.pk).update(last_seen=today)
            request.session.modified = True
