"""The reader's language and time zone."""

from functools import cache
from zoneinfo import available_timezones

from django.http import HttpResponseBase
from django.utils import timezone

from config.kit.http import Handler, Request

# Set by static/js/site.js.
ZONE_COOKIE = "casse_tete_zone"

_zones = cache(available_timezones)


def localize(get_response: Handler) -> Handler:
    def middleware(request: Request) -> HttpResponseBase:
        zone = request.COOKIES.get(ZONE_COOKIE)
        with timezone.override(zone if zone and zone in _zones() else None):
            return get_response(request)

    return middleware
