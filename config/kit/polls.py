"""Most polls bring no news, and a class sends 40 a second. Those are answered before the rest."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpResponse, HttpResponseBase
from django.urls import is_valid_path

from config.kit.http import Handler, Request

View = TypeVar("View", bound=Callable[..., Any])


def polled(no_news: Callable[..., HttpResponse | None]) -> Callable[[View], View]:
    """`no_news(seen, **route)` gives the reply if `?seen=` is up to date, and else None.

    Nobody is logged in by then, so the route or `seen` must hold a secret, such as a room's code.
    """

    def decorate(view: View) -> View:
        view.no_news = no_news  # type: ignore[attr-defined]
        return view

    return decorate


def answer_idle_polls(get_response: Handler) -> Handler:
    def middleware(request: Request) -> HttpResponseBase:
        seen = request.GET.get("seen") if request.method in {"GET", "HEAD"} else None
        match = seen and is_valid_path(request.path_info)
        no_news = getattr(match.func, "no_news", None) if match else None
        reply = no_news(seen, **match.kwargs) if match and no_news else None
        return get_response(request) if reply is None else reply

    return middleware
