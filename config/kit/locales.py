"""The reader's time zone, and their language, which follows a player between devices."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from zoneinfo import available_timezones

from django.utils import timezone, translation

from config.kit.http import Request

# Set by static/js/site.js.
ZONE_COOKIE = "casse_tete_zone"

# Listing the zones reads hundreds of files.
_known_zones = cache(available_timezones)


@contextmanager
def readers_locale(request: Request) -> Iterator[None]:
    if request.player and request.player.language:
        translation.activate(request.player.language)
        request.LANGUAGE_CODE = request.player.language
    zone = request.COOKIES.get(ZONE_COOKIE)
    if not zone or zone not in _known_zones():
        zone = None
    with timezone.override(zone):
        yield
