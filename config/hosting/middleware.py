"""What stands between the network and the site, in the order that a request meets it."""

import logging
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, HttpResponseBase
from django.http.request import split_domain_port, validate_host
from django.middleware.gzip import GZipMiddleware

from config.kit.addresses import parse_address
from config.kit.http import Handler, Request
from config.kit.limits import count_use
from config.kit.outages import has_room, is_disk_full

logger = logging.getLogger(__name__)

UNKNOWN_HOST = (
    "This site does not answer to that name. "
    "If you host it, set CASSE_TETE_URL to the address that visitors use, "
    "and have any proxy pass on the Host header.\n"
)
CONTENT_SECURITY_POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self' data: blob:",
        "font-src 'self'",
        "connect-src 'self'",
        "manifest-src 'self'",
        "form-action 'self'",
        "base-uri 'none'",
        "frame-ancestors 'none'",
    ]
)
COMPRESSIBLE = ("text/", "application/json", "image/svg+xml")
# Up to a packet or two, compressing costs more time than it saves.
SMALL_BYTES = 2000


def health_check(get_response: Handler) -> Handler:
    """Answers /healthz ahead of the host check, since monitors call by any name."""

    def middleware(request: Request) -> HttpResponseBase:
        return _health() if request.path == "/healthz" else get_response(request)

    return middleware


def _health() -> HttpResponse:
    trouble = _trouble()
    headers = {"Content-Type": "text/plain", "Cache-Control": "no-store"}
    return HttpResponse(f"{trouble or 'ok'}\n", status=503 if trouble else 200, headers=headers)


def _trouble() -> str | None:
    try:
        # A write, since a database on a full disk still answers reads.
        count_use("health", timedelta(minutes=1))
        if check_store := getattr(default_storage, "check", None):
            check_store()
        folders = (settings.DATA_DIR, Path(settings.MEDIA_ROOT))
        return None if all(map(has_room, folders)) else "disk full"
    except (Error, OSError) as error:
        logger.error("The health check failed: %s", error)
        if is_disk_full(error):
            return "disk full"
        return "database unavailable" if isinstance(error, Error) else "photo store unavailable"


def apply_forwarded_headers(get_response: Handler) -> Handler:
    """Restores the visitor's address and scheme, which a proxy hides."""

    def middleware(request: Request) -> HttpResponseBase:
        request.META["REMOTE_ADDR"] = _visitor_address(request)
        if settings.PUBLIC_ADDRESS and settings.PUBLIC_ADDRESS.is_https:
            # Only a proxy can have ended TLS. Anyone may say "http": it earns a redirect.
            said = request.headers.get("X-Forwarded-Proto")
            request.META["wsgi.url_scheme"] = "http" if said == "http" else "https"
        return get_response(request)

    return middleware


def _visitor_address(request: Request) -> str:
    """Each proxy appends its caller, so the list is true from the right while trust lasts."""
    address: str = request.META.get("REMOTE_ADDR", "")
    callers = request.headers.get("X-Forwarded-For", "").replace(",", " ").split()
    while callers and _is_trusted(address):
        address = callers.pop()
    return address


def _is_trusted(text: str) -> bool:
    address = parse_address(text)
    return address is not None and any(address in proxy for proxy in settings.TRUSTED_PROXIES)


def check_host(get_response: Handler) -> Handler:
    """Reads "*" in ALLOWED_HOSTS as "any IP address", which Django has no way to say.

    A home network needs that, and a rebound DNS name never arrives as an IP address.
    """

    def middleware(request: Request) -> HttpResponseBase:
        host, _ = split_domain_port(request.META.get("HTTP_HOST") or request.META["SERVER_NAME"])
        names = [name for name in settings.ALLOWED_HOSTS if name != "*"]
        admits_addresses = "*" in settings.ALLOWED_HOSTS
        if validate_host(host, names) or (admits_addresses and parse_address(host)):
            return get_response(request)
        return HttpResponseBadRequest(UNKNOWN_HOST, content_type="text/plain")

    return middleware


def replace_null_characters(get_response: Handler) -> Handler:
    """PostgreSQL refuses a query that holds one, so an address gets U+FFFD instead, as in HTML."""

    def middleware(request: Request) -> HttpResponseBase:
        request.path = request.path.replace("\0", "\ufffd")
        request.path_info = request.path_info.replace("\0", "\ufffd")
        query = request.META.get("QUERY_STRING", "")
        request.META["QUERY_STRING"] = query.replace("%00", "%EF%BF%BD")
        return get_response(request)

    return middleware


def add_policy_headers(get_response: Handler) -> Handler:
    def middleware(request: Request) -> HttpResponseBase:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        # Back would show a stored page as it was, with a form token that may be used up.
        is_page = response.get("Content-Type", "").startswith("text/html")
        response.setdefault("Cache-Control", f"private, {'no-store' if is_page else 'no-cache'}")
        return response

    return middleware


class CompressTextMiddleware(GZipMiddleware):
    """Leaves alone photos and archives, which are compressed already, and small fragments."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_small = isinstance(response, HttpResponse) and len(response.content) < SMALL_BYTES
        if response.get("Content-Type", "").startswith(COMPRESSIBLE) and not is_small:
            return super().process_response(request, response)
        return response
