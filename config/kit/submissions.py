"""A form sent twice counts once.

Each form shown has a token of its own. A POST that ends in a redirect has succeeded, and the same
token with the same values then gets that reply again, without the view. With other values it is a
correction after a lost reply, and the view runs. A POST with no token always runs.
"""

import json
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, TypeVar
from urllib.parse import quote, urlsplit

from django.conf import settings
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string, salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from config.kit.http import Handler, Request
from config.kit.models import Submission
from config.kit.refusals import refuse
from config.kit.workload import waiting

Row = TypeVar("Row", bound=Model)
View = TypeVar("View", bound=Callable[..., Any])

FIELD = "form_token"
# Tells static/js/drafts.js which form got through.
SAVED_COOKIE = "casse_tete_saved"
LIFETIME = timedelta(days=2)
LONGEST_WORK = timedelta(minutes=2)
LONGEST_WAIT_SECONDS = 20
# Two files of one name and size that also start alike are taken for the same.
FILE_SAMPLE_BYTES = 1024 * 1024


@dataclass(frozen=True)
class _Attempt:
    submission: Submission
    fingerprint: str
    is_repeat: bool


def repeatable(view: View) -> View:
    """Spares the bookkeeping for a view that a repeat cannot harm, such as a numbered move."""
    view.is_repeatable = True  # type: ignore[attr-defined]
    return view


def has_token(request: HttpRequest) -> bool:
    """False for a script, which keeps the behaviour that it was written for."""
    return bool(request.POST.get(FIELD))


def token_for(request: HttpRequest) -> str:
    """A form shown again with its errors keeps its token, and so stays a correction."""
    return request.POST[FIELD] if _attempt(request) else secrets.token_hex(16)


def created(request: HttpRequest, row: Model) -> None:
    """Notes what this form made, for `corrected` to find."""
    if attempt := _attempt(request):
        attempt.submission.created_id = row.pk


def corrected(request: HttpRequest, rows: QuerySet[Row]) -> Row | None:
    """What an earlier sending of this form made, which the view should change and not double."""
    attempt = _attempt(request)
    key = attempt.submission.created_id if attempt else None
    return None if key is None else rows.filter(pk=key).first()


def tidy() -> None:
    Submission.objects.filter(expires__lt=timezone.now()).delete()


class SubmissionMiddleware(MiddlewareMixin):
    """Goes after the CSRF check, whose secret ties a token to one browser."""

    def process_view(self, request: Request, view: object, *_rest: object) -> HttpResponse | None:
        if request.method != "POST" or hasattr(view, "is_repeatable") or not has_token(request):
            return None
        submission = _take_turn(
            _digest(request.META.get("CSRF_COOKIE"), request.path, request.POST[FIELD])
        )
        if submission is None:
            advice = _("You sent it a moment ago. Wait a little, then try again.")
            return refuse(request, 503, _("This is still being saved"), advice)
        fingerprint = _fingerprint(request)
        is_repeat = fingerprint == submission.fingerprint
        request._attempt = _Attempt(submission, fingerprint, is_repeat)  # type: ignore[attr-defined]
        if is_repeat:
            return HttpResponseRedirect(submission.location)
        _start_from(request, submission.values)
        return None


def record_replies(get_response: Handler) -> Handler:
    """Cookies are part of a reply: a lost one may have held a new guest's only key."""

    def middleware(request: Request) -> HttpResponseBase:
        response = get_response(request)
        location = _next_page(response) if request.method == "POST" else ""
        if location:
            saved = quote(f"{get_random_string(8)} {quote(request.path)}", safe="")
            response.set_cookie(SAVED_COOKIE, saved, secure=request.is_secure(), samesite="Lax")
        if attempt := _attempt(request):
            _finish(attempt, request, response, location)
        return response

    return middleware


def _attempt(request: HttpRequest) -> _Attempt | None:
    return getattr(request, "_attempt", None)


def _take_turn(key: str) -> Submission | None:
    """Waits for any other request with this token, such as the first of a double tap."""
    deadline = time.monotonic() + LONGEST_WAIT_SECONDS
    while time.monotonic() < deadline:
        now = timezone.now()
        turn = {"busy_until": now + LONGEST_WORK, "expires": now + LIFETIME}
        submission, is_new = Submission.objects.get_or_create(key=key, defaults=turn)
        unchanged = Submission.objects.filter(key=key, busy_until=submission.busy_until)
        if is_new or (submission.busy_until <= now and unchanged.update(**turn)):
            return submission
        with waiting():
            time.sleep(0.05)
    return None


def _next_page(response: HttpResponseBase) -> str:
    """Where a form that succeeded leads. One that is sent to log in has not."""
    location = response.get("Location") or response.get("HX-Redirect", "")
    return location if location and urlsplit(location).path != reverse(settings.LOGIN_URL) else ""


def _finish(
    attempt: _Attempt, request: HttpRequest, response: HttpResponseBase, location: str
) -> None:
    submission = attempt.submission
    if attempt.is_repeat:
        for cookie in submission.cookies:
            response.cookies.load(cookie)
    elif location:
        submission.fingerprint, submission.location = attempt.fingerprint, location
        submission.cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        submission.values = _merged_values(request)
    submission.busy_until = timezone.now()
    submission.save(force_update=True)


def _merged_values(request: HttpRequest) -> dict[str, list[str]]:
    """What was sent in the fields of a `MergingForm`. A password is never one of them."""
    shown = [name for name in request.POST if name.startswith("initial-")]
    return {name: request.POST.getlist(name.removeprefix("initial-")) for name in shown}


def _start_from(request: HttpRequest, earlier: dict[str, list[str]]) -> None:
    """A correction changes what its first sending stored, and so is in no conflict with it."""
    if earlier:
        request.POST = data = request.POST.copy()  # type: ignore[assignment]
        for name, values in earlier.items():
            data.setlist(name, values)


def _fingerprint(request: HttpRequest) -> str:
    fields = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            files.append((name, upload.name, upload.size, upload.read(FILE_SAMPLE_BYTES).hex()))
            upload.seek(0)
    return _digest(fields, files)


def _digest(*parts: object) -> str:
    # Keyed, since the parts may hold a password.
    return salted_hmac(__name__, json.dumps(parts), algorithm="sha256").hexdigest()
