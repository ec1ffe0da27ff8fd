"""Who is playing: the logged-in user, or a guest, whose id is kept in the session."""

from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError, OperationalError
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from config.kit import limits
from config.kit.http import Handler, Request
from config.kit.locales import readers_locale
from config.kit.models import User
from config.kit.refusals import refuse

GUEST_KEY = "guest"
# The day on which a login was last prolonged.
PROLONGED_KEY = "prolonged"
GUEST_LIFETIME = timedelta(days=365)
# Names a guest whose games were left behind at login. A session would not do: logout empties it.
WAITING_GUEST_COOKIE = "casse_tete_guest"
# A new value makes static/js/drafts.js drop the drafts of every tab.
LOGOUT_COOKIE = "casse_tete_logout"


class PlayerMiddleware:
    """Sets `request.player`, and activates their language and time zone.

    It goes after Django's authentication and locale middleware, whose results it builds on.
    """

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponseBase:
        was_logged_in = request.user.is_authenticated
        if request.user.is_authenticated:
            request.player = request.user
        else:
            request.player = guest_of(request)
        if request.player:
            _note_visit(request, request.player)
        if was_logged_in and request.method == "GET":
            prolong_login(request)

        with readers_locale(request):
            response = self.get_response(request)

        if was_logged_in and not request.user.is_authenticated:
            drop_drafts(response)
        if request.user.is_authenticated and GUEST_KEY in request.session:
            _set_guest_aside(request, response)
        return response

    def process_exception(self, request: Request, error: Exception) -> HttpResponseBase | None:
        """Explains a failure whose cause is that another tab has just removed the player."""
        if request.player is None or not isinstance(error, IntegrityError | ObjectDoesNotExist):
            return None
        if User.objects.filter(pk=request.player.pk).exists():
            return None
        advice = _("Someone logged in, or deleted this player, in another tab. Reload the page.")
        return refuse(request, 403, _("The player has changed"), advice)


def guest_of(request: HttpRequest) -> User | None:
    """This browser's guest, if it has one."""
    guests = User.objects.filter(is_guest=True)
    guest_id = request.session.get(GUEST_KEY)
    if guest_id:
        return guests.filter(pk=guest_id).first()
    name = request.get_signed_cookie(WAITING_GUEST_COOKIE, default=None)
    if name is None:
        return None
    guest = guests.filter(username=name).first()
    if guest:
        _remember_guest(request, guest)
    return guest


def ensure_player(request: Request) -> User:
    """The player, made a guest if need be. Call it on a valid POST, outside a transaction."""
    if request.player is None:
        limits.spend("guests", limits.by_address(request))
        request.player = User.objects.create_guest()
        _remember_guest(request, request.player)
    return request.player


def player_or_404(request: Request) -> User:
    """For looking up a player's own things: a visitor who never played has none."""
    if request.player is None:
        raise Http404
    return request.player


def drop_drafts(response: HttpResponseBase) -> None:
    """Has the browser forget what was typed in its forms, for the next person who uses it."""
    response.set_cookie(LOGOUT_COOKIE, get_random_string(8), samesite="Lax")


def prolong_login(request: HttpRequest) -> None:
    """Has the session saved once a day, which restarts its lifetime.

    The user's `last_seen` cannot tell when, since another device may have set it today.
    """
    today = timezone.now().date().isoformat()
    if request.session.get(PROLONGED_KEY) != today:
        request.session[PROLONGED_KEY] = today


def _remember_guest(request: HttpRequest, guest: User) -> None:
    request.session[GUEST_KEY] = guest.pk
    request.session.set_expiry(int(GUEST_LIFETIME.total_seconds()))


def _set_guest_aside(request: Request, response: HttpResponseBase) -> None:
    """Someone has just logged in. A guest whose games they did not take waits for the logout."""
    guest = guest_of(request)
    request.session.pop(GUEST_KEY)
    request.session.set_expiry(None)
    if guest:
        response.set_signed_cookie(
            WAITING_GUEST_COOKIE,
            guest.username,
            max_age=GUEST_LIFETIME,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )


def _note_visit(request: Request, player: User) -> None:
    """Records the day of the visit and prolongs the session, at most once a day."""
    today = timezone.localdate()
    if player.last_seen != today:
        player.last_seen = today
        # Pages can still be read when the disk is full.
        with suppress(OperationalError):
            User.objects.filter(pk=player.pk).update(last_seen=today)
            request.session.modified = True
