"""The reader's time zone, and their language, which follows a player between devices."""

from functools import cache
from zoneinfo import available_timezones

from django.http import HttpResponseBase
from django.utils import timezone, translation

from config.kit.http import Handler, Request

# Set by static/js/site.js.
ZONE_COOKIE = "casse_tete_zone"

_zones = cache(available_timezones)


def localize(get_response: Handler) -> Handler:
    def middleware(request: Request) -> HttpResponseBase:
        if request.player and request.player.language:
            translation.activate(request.player.language)
            request.LANGUAGE_CODE = request.player.language
        zone = request.COOKIES.get(ZONE_COOKIE)
        with timezone.override(zone if zone and zone in _zones() else None):
            return get_response(request)

    return middleware
