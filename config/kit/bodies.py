"""Caps on the size of a request's body. config.hosting.receiving applies them as it arrives."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from config.kit.http import Request
from config.kit.models import User
from config.kit.refusals import refuse

View = TypeVar("View", bound=Callable[..., Any])

# A key of request.META, present if the server dropped the body for being over its cap.
BODY_DROPPED = "casse_tete.body_dropped"


def accepts_body(max_bytes: int, *, visitors: bool = False) -> Callable[[View], View]:
    """Lets logged-in users, or with `visitors` anyone, send this view more than MAX_BODY_BYTES."""

    def decorate(view: View) -> View:
        view.max_body_bytes = max_bytes  # type: ignore[attr-defined]
        view.accepts_visitors = visitors  # type: ignore[attr-defined]
        return view

    return decorate


def allowed_bytes(user: User | AnonymousUser, view: object) -> int:
    """The largest body that this user may send to this view."""
    if user.is_staff and hasattr(view, "model_admin"):
        return settings.MAX_ADMIN_BODY_BYTES
    if user.is_authenticated or getattr(view, "accepts_visitors", False):
        return _view_cap(view)
    return min(_view_cap(view), settings.MAX_BODY_BYTES)


def refuse_if_too_large(request: Request, view: object) -> HttpResponse | None:
    """Returns the refusal, or None if the body may be read. It reads none of the body itself."""
    declared = request.META.get("CONTENT_LENGTH") or "0"
    # This header is still there only under a server that cannot decode chunks, such as
    # `runserver`. Django would take the body for an empty one.
    if "Transfer-Encoding" in request.headers or not declared.isdecimal():
        advice = _("Send it again with a Content-Length header.")
        return refuse(request, 411, _("This request does not state its size"), advice)

    size = int(declared)
    allowed = allowed_bytes(request.user, view)
    if size <= allowed and BODY_DROPPED not in request.META:
        return None
    if size <= _view_cap(view) and not request.user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    advice = _("The most that can be sent here at once is %(size)s.")
    advice %= {"size": filesizeformat(max(allowed, _view_cap(view)))}
    return refuse(request, 413, _("That is too large"), advice)


def _view_cap(view: object) -> int:
    return getattr(view, "max_body_bytes", settings.MAX_BODY_BYTES)
