"""A cheap answer to polls that bring no news. A class of 40 sends 40 of them a second."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpResponse, HttpResponseBase
from django.urls import is_valid_path

from config.kit.http import Handler, Request

View = TypeVar("View", bound=Callable[..., Any])


def polled(no_news: Callable[..., HttpResponse | None]) -> Callable[[View], View]:
    """Has `no_news(seen, **url_arguments)` called before the view, if the URL has `?seen=`.

    It returns the response if `seen` is up to date, or None to let the view run. It runs before
    the user is known, so the URL must hold a secret, such as a room's code.
    """

    def decorate(view: View) -> View:
        view.no_news = no_news  # type: ignore[attr-defined]
        return view

    return decorate


def answer_idle_polls(get_response: Handler) -> Handler:
    """Answers a `@polled` view's request when nothing has changed.

    It comes before the session and the player are loaded, since it exists to save those queries.
    """

    def middleware(request: Request) -> HttpResponseBase:
        response = _no_news_response(request)
        if response is None:
            return get_response(request)
        return response

    return middleware


def _no_news_response(request: Request) -> HttpResponse | None:
    seen = request.GET.get("seen")
    if not seen or request.method not in {"GET", "HEAD"}:
        return None
    match = is_valid_path(request.path_info)
    if not match or not hasattr(match.func, "no_news"):
        return None
    response: HttpResponse | None = match.func.no_news(seen, **match.kwargs)
    return response
