"""Rate limits, counted in the database so that all workers and servers agree."""

import hashlib
import math
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from ipaddress import IPv6Address, IPv6Network
from typing import Concatenate, ParamSpec, TypeVar

from django.conf import settings
from django.db import OperationalError, connection, transaction
from django.db.models import F
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from config.kit import bodies
from config.kit.addresses import parse_address
from config.kit.http import Request
from config.kit.models import RateCounter
from config.kit.outages import is_disk_full
from config.kit.refusals import refuse

P = ParamSpec("P")
AnyRequest = TypeVar("AnyRequest", bound=Request)
AnyResponse = TypeVar("AnyResponse", bound=HttpResponseBase)

# These actions store nothing, so they go on when a full disk keeps them from being counted.
# A login is not among them: a password is never tried without being counted.
_UNCOUNTED_ON_A_FULL_DISK = {"exports", "photo-counts", "piece-counts", "room-codes"}

# One statement, because a read and then a write would lose parallel calls.
_COUNT_ONCE_MORE = """
    INSERT INTO kit_ratecounter AS counter (key, count, expires) VALUES (%(key)s, 1, %(end)s)
    ON CONFLICT (key) DO UPDATE SET
        count = CASE WHEN counter.expires > %(now)s THEN counter.count + 1 ELSE 1 END,
        expires = CASE WHEN counter.expires > %(now)s THEN counter.expires ELSE %(end)s END
"""


class RateLimitedError(Exception):
    def __init__(self, seconds_left: int) -> None:
        self.seconds_left = seconds_left


def by_address(request: HttpRequest) -> str:
    address = parse_address(request.META.get("REMOTE_ADDR", ""))
    if isinstance(address, IPv6Address):
        # One IPv6 customer holds a whole /64 network.
        return str(IPv6Network((address, 64), strict=False))
    return str(address)


def by_player(request: Request) -> str:
    return f"player-{request.player.pk}" if request.player else by_address(request)


def spend(scope: str, who: str) -> None:
    """Counts one use of a scope of RATE_LIMITS. Past the limit, the request ends in a 429."""
    times, seconds = settings.RATE_LIMITS[scope]
    key = _key(scope, who)
    try:
        uses = count_use(key, timedelta(seconds=seconds))
    except OperationalError as error:
        if scope in _UNCOUNTED_ON_A_FULL_DISK and is_disk_full(error):
            return
        raise
    if uses > times:
        raise RateLimitedError(_seconds_left(key))


def _seconds_left(key: str) -> int:
    counter = RateCounter.objects.filter(key=key).first()
    if counter is None:
        return 1
    left = counter.expires - timezone.now()
    return max(1, math.ceil(left.total_seconds()))


def refund(scope: str, who: str) -> None:
    """Takes one use back, where only failures should count."""
    RateCounter.objects.filter(key=_key(scope, who), count__gt=0).update(count=F("count") - 1)


def reset(scope: str, who: str) -> None:
    RateCounter.objects.filter(key=_key(scope, who)).delete()


def count_use(key: str, window: timedelta) -> int:
    """How many uses the current window has seen, this one included."""
    now = timezone.now()
    adapt = connection.ops.adapt_datetimefield_value
    # The transaction stands in for RETURNING, which SQLite lacks before 3.35.
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        values = {"key": key, "now": adapt(now), "end": adapt(now + window)}
        cursor.execute(_COUNT_ONCE_MORE, values)
        cursor.execute("SELECT count FROM kit_ratecounter WHERE key = %s", [key])
        return int(cursor.fetchall()[0][0])


def rate_limited(
    scope: str, by: Callable[[Request], str] = by_player
) -> Callable[
    [Callable[Concatenate[AnyRequest, P], AnyResponse]],
    Callable[Concatenate[AnyRequest, P], AnyResponse],
]:
    """Spends one use of `scope` on each POST to the view."""

    def decorate(
        view: Callable[Concatenate[AnyRequest, P], AnyResponse],
    ) -> Callable[Concatenate[AnyRequest, P], AnyResponse]:
        @wraps(view)
        def limited(request: AnyRequest, /, *args: P.args, **kwargs: P.kwargs) -> AnyResponse:
            if request.method == "POST":
                spend(scope, by(request))
            return view(request, *args, **kwargs)

        return limited

    return decorate


class LimitsMiddleware(MiddlewareMixin):
    """Answers a request whose body is too large with a 413, and one past a rate limit with a 429.

    It comes after the user and the language are known, and before the CSRF check reads the body.
    """

    def process_view(self, request: Request, view: object, *_rest: object) -> HttpResponse | None:
        return bodies.refuse_if_too_large(request, view)

    def process_exception(self, request: Request, error: Exception) -> HttpResponse | None:
        if not isinstance(error, RateLimitedError):
            return None
        minutes = math.ceil(error.seconds_left / 60)
        advice = ngettext(
            "Nothing was lost. Try again in %(count)s minute.",
            "Nothing was lost. Try again in %(count)s minutes.",
            minutes,
        ) % {"count": minutes}
        response = refuse(request, 429, _("Too many tries in a short time"), advice)
        response["Retry-After"] = str(error.seconds_left)
        return response


def _key(scope: str, who: str) -> str:
    # Hashed, since `who` may be any text that a visitor typed.
    return f"{scope}:{hashlib.sha256(who.encode(errors='replace')).hexdigest()[:32]}"
