"""Sends a browser to a whole page wherever a plain redirect or a 405 would strand it."""

from posixpath import dirname
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponseBase, HttpResponseRedirect
from django.shortcuts import resolve_url
from django.urls import is_valid_path
from django.utils.cache import patch_vary_headers
from django_htmx.http import HttpResponseClientRedirect

from config.kit.http import Handler, Request


def redirect_to_whole_pages(get_response: Handler) -> Handler:
    """Turns a GET of a POST-only URL into a redirect, and has htmx load redirects as whole pages.

    It goes after `HtmxMiddleware`, which sets `request.htmx`, and before all that may redirect.
    """

    def middleware(request: Request) -> HttpResponseBase:
        response = get_response(request)
        # A shared link, a login or the language switch may lead to a URL that only takes a POST.
        if response.status_code == 405 and request.method in ("GET", "HEAD"):
            response = HttpResponseRedirect(_nearest_page(request.path))
        if request.htmx and isinstance(response, HttpResponseRedirect):
            cookies = response.cookies
            response = HttpResponseClientRedirect(_destination(request, response.url))
            response.cookies = cookies
        # One URL gives a page or a fragment, and caches must tell them apart.
        patch_vary_headers(response, ["HX-Request"])
        return response

    return middleware


def _nearest_page(path: str) -> str:
    parent = dirname(path.rstrip("/"))
    while parent != "/":
        if is_valid_path(f"{parent}/"):
            return f"{parent}/"
        parent = dirname(parent)
    return "/"


def _destination(request: Request, url: str) -> str:
    """After an expired login, come back to the page and not to the URL of its fragment."""
    page = request.htmx.current_url_abs_path
    if page and urlsplit(url).path == resolve_url(settings.LOGIN_URL):
        return redirect_to_login(page).url
    return url
