"""The first thing done to every request, and the last thing done to every response."""

from django.conf import settings
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBadRequest,
    HttpResponseBase,
    HttpResponseRedirect,
)
from django.http.request import split_domain_port, validate_host
from django.middleware.gzip import GZipMiddleware
from django.utils.html import format_html

from config.kit.addresses import parse_address
from config.kit.http import Handler, Request
from config.kit.policy import CONTENT_SECURITY_POLICY

UNKNOWN_HOST = (
    "This site does not answer to that name. "
    "If you host it, set CASSE_TETE_URL to the address that visitors use, "
    "and have any proxy pass on the Host header.\n"
)
LINK_TO_THE_SITE = (
    '<!doctype html><html lang="en"><title>Casse-tête</title>'
    '<meta name="viewport" content="width=device-width">'
    '<p>This site is at <a href="{url}">{url}</a>.'
    "<p>If that is the address you opened, its proxy must pass on the Host header."
)
REDIRECTED_COOKIE = "casse_tete_redirected"
COMPRESSIBLE = ("text/", "application/json", "image/svg+xml")
# Up to a packet or two, compressing costs more time than it saves.
SMALL_BYTES = 2000


def check_request(get_response: Handler) -> Handler:
    """Makes the visitor's IP address, the scheme, the URL and the host name safe to rely on.

    It comes before Django's SecurityMiddleware, which is the first to read them.
    """

    def middleware(request: Request) -> HttpResponseBase:
        _apply_forwarded_headers(request)
        _replace_null_characters(request)
        if _has_allowed_host(request):
            return get_response(request)
        if settings.PUBLIC_ADDRESS:
            return _lead_to(settings.PUBLIC_ADDRESS.origin, request)
        return HttpResponseBadRequest(UNKNOWN_HOST, content_type="text/plain")

    return middleware


def _apply_forwarded_headers(request: Request) -> None:
    """Restores the visitor's IP address and scheme, which a proxy hides."""
    request.META["REMOTE_ADDR"] = _visitor_address(request)
    if settings.PUBLIC_ADDRESS and settings.PUBLIC_ADDRESS.is_https:
        # The server has no TLS, so a proxy has handled it unless it says otherwise. The header
        # is believed from anyone, since "http" only leads to a redirect.
        if request.headers.get("X-Forwarded-Proto") == "http":
            request.META["wsgi.url_scheme"] = "http"
        else:
            request.META["wsgi.url_scheme"] = "https"


def _visitor_address(request: Request) -> str:
    """Reads X-Forwarded-For from the right, up to the first entry that is not a trusted proxy."""
    address: str = request.META.get("REMOTE_ADDR", "")
    callers = request.headers.get("X-Forwarded-For", "").replace(",", " ").split()
    while callers and _is_trusted(address):
        address = callers.pop()
    return address


def _is_trusted(text: str) -> bool:
    address = parse_address(text)
    return address is not None and any(address in proxy for proxy in settings.TRUSTED_PROXIES)


def _replace_null_characters(request: Request) -> None:
    """PostgreSQL refuses a query that holds NUL, so the URL gets U+FFFD in its place."""
    request.path = request.path.replace("\0", "\ufffd")
    request.path_info = request.path_info.replace("\0", "\ufffd")
    query = request.META.get("QUERY_STRING", "")
    request.META["QUERY_STRING"] = query.replace("%00", "%EF%BF%BD")


def _has_allowed_host(request: Request) -> bool:
    """Reads "*" in ALLOWED_HOSTS as "any IP address", which Django has no way to say.

    A home network needs that, and a DNS rebinding attack always arrives under a name.
    """
    host, _port = split_domain_port(request.META.get("HTTP_HOST") or request.META["SERVER_NAME"])
    if "*" in settings.ALLOWED_HOSTS and parse_address(host):
        return True
    names = [name for name in settings.ALLOWED_HOSTS if name != "*"]
    return validate_host(host, names)


def _lead_to(origin: str, request: Request) -> HttpResponse:
    """Redirects to the same page at the public URL, or links to it where that could loop.

    A proxy that drops the Host header would bring the redirected request straight back. It is
    recognized by its other headers, or else by the cookie that the first redirect sets.
    """
    url = f"{origin}/{request.get_full_path().lstrip('/')}"
    is_proxied = "X-Forwarded-For" in request.headers or "X-Forwarded-Proto" in request.headers
    if is_proxied or REDIRECTED_COOKIE in request.COOKIES:
        return HttpResponseBadRequest(format_html(LINK_TO_THE_SITE, url=url))
    response = HttpResponseRedirect(url)
    response.set_cookie(REDIRECTED_COOKIE, "1", max_age=3)
    return response


class FinishResponseMiddleware(GZipMiddleware):
    """Adds the security and caching policies, and compresses text.

    It comes after WhiteNoise, whose files have their own, and before all that writes a response.
    """

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        content_type = response.get("Content-Type", "")
        response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        if content_type.startswith("text/html"):
            # The Back button would show a stored page, whose form token may be used up.
            response.setdefault("Cache-Control", "private, no-store")
        else:
            response.setdefault("Cache-Control", "private, no-cache")

        is_small = isinstance(response, HttpResponse) and len(response.content) < SMALL_BYTES
        if is_small or not content_type.startswith(COMPRESSIBLE):
            return response
        return super().process_response(request, response)
