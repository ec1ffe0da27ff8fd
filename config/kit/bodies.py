"""Caps a request's body by its declared length, before anything reads it."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from config.kit.http import Request
from config.kit.refusals import refuse

View = TypeVar("View", bound=Callable[..., Any])


def accepts_body(max_bytes: int, *, visitors: bool = False) -> Callable[[View], View]:
    """Lets logged-in users, or with `visitors` anyone, send this view more than MAX_BODY_BYTES."""

    def decorate(view: View) -> View:
        view.max_body_bytes = max_bytes  # type: ignore[attr-defined]
        view.accepts_visitors = visitors  # type: ignore[attr-defined]
        return view

    return decorate


def refuse_if_too_large(request: Request, view: object) -> HttpResponse | None:
    declared = request.META.get("CONTENT_LENGTH") or "0"
    # A chunked body would reach Django as an empty one.
    if "Transfer-Encoding" in request.headers or not declared.isdecimal():
        advice = _("Send it again with a Content-Length header.")
        return refuse(request, 411, _("This request does not state its size"), advice)
    cap = _cap(request, view)
    if int(declared) > cap:
        advice = _("The most that can be sent here at once is %(size)s.")
        advice %= {"size": filesizeformat(cap)}
        return refuse(request, 413, _("That is too large"), advice)
    may_send_more = request.user.is_authenticated or getattr(view, "accepts_visitors", False)
    if int(declared) > settings.MAX_BODY_BYTES and not may_send_more:
        return redirect_to_login(request.get_full_path())
    return None


def _cap(request: Request, view: object) -> int:
    if request.user.is_staff and hasattr(view, "model_admin"):
        return settings.MAX_ADMIN_BODY_BYTES
    return getattr(view, "max_body_bytes", settings.MAX_BODY_BYTES)
