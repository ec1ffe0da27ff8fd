"""/healthz, for monitors and load balancers."""

import logging
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import Error
from django.http import HttpResponse, HttpResponseBase

from config.kit.http import Handler, Request
from config.kit.limits import count_use
from config.kit.outages import check_photo_store, has_room, is_disk_full

logger = logging.getLogger(__name__)


def health_check(get_response: Handler) -> Handler:
    """Answers /healthz with 200, or with 503 and the cause.

    It comes first, since monitors call by any host name and without TLS.
    """

    def middleware(request: Request) -> HttpResponseBase:
        if request.path != "/healthz":
            return get_response(request)
        headers = {"Content-Type": "text/plain", "Cache-Control": "no-store"}
        trouble = _find_trouble()
        if trouble:
            return HttpResponse(f"{trouble}\n", status=503, headers=headers)
        return HttpResponse("ok\n", headers=headers)

    return middleware


def _find_trouble() -> str | None:
    try:
        # A write, since a database on a full disk still answers reads.
        count_use("health", timedelta(minutes=1))
        check_photo_store()
        if not has_room(settings.DATA_DIR) or not has_room(Path(settings.MEDIA_ROOT)):
            return "disk full"
    except (Error, OSError) as error:
        logger.error("The health check failed: %s", error)
        if is_disk_full(error):
            return "disk full"
        if isinstance(error, Error):
            return "database unavailable"
        return "photo store unavailable"
    return None
