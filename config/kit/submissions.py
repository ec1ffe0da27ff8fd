"""Makes a form that is sent twice count once.

Every form on a page carries a random token. A POST that ends in a redirect has succeeded. If the
same token comes again with the same values, it gets the same redirect and the view does not run.
If it comes with other values, the user is correcting the form after a lost reply: the view runs,
and `corrected` gives it the row to change. A POST with no token is never taken for a repeat.

Nothing that was typed is stored here, only keyed hashes of it.
"""

import json
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, TypeVar
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from django.conf import settings
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string, salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from config.kit.forms import INITIAL_PREFIX, RETYPED_FIELDS
from config.kit.http import Handler, Request
from config.kit.models import Submission
from config.kit.refusals import refuse
from config.kit.workload import release_connection

Row = TypeVar("Row", bound=Model)
View = TypeVar("View", bound=Callable[..., Any])

FIELD = "form_token"
# Tells static/js/drafts.js which form was saved, so that it drops the draft.
SAVED_COOKIE = "casse_tete_saved"
LIFETIME = timedelta(days=2)
LONGEST_WORK = timedelta(minutes=2)
LONGEST_WAIT_SECONDS = 20
# Two files count as the same if their names, their sizes and this many first bytes match.
FILE_SAMPLE_BYTES = 1024 * 1024
# Anyone can send a form, so these two keep its row small.
MOST_FIELD_HASHES = 300
LONGEST_LOCATION = 200
# Stored in place of a location that the form itself gave, in its `next` field.
AS_IN_NEXT_FIELD = "next"


@dataclass(frozen=True)
class _Attempt:
    """One sending of a form."""

    submission: Submission
    fingerprint: str
    is_repeat: bool


def repeatable(view: View) -> View:
    """Ignores the form token, for a view that a repeat cannot harm, such as a numbered move."""
    view.is_repeatable = True  # type: ignore[attr-defined]
    return view


def token_for(request: HttpRequest) -> str:
    """A new token, or the one just sent when a form is shown again with its errors."""
    if _attempt(request):
        return request.POST[FIELD]
    return secrets.token_hex(16)


def created(request: HttpRequest, row: Model) -> None:
    """Notes the row that this form made, for `corrected` to find."""
    attempt = _attempt(request)
    if attempt:
        attempt.submission.created_id = row.pk


def corrected(request: HttpRequest, rows: QuerySet[Row]) -> Row | None:
    """The row that an earlier sending of this form made, which the view should now change."""
    attempt = _attempt(request)
    if attempt is None or attempt.submission.created_id is None:
        return None
    return rows.filter(pk=attempt.submission.created_id).first()


def tidy() -> None:
    Submission.objects.filter(expires__lt=timezone.now()).delete()


class AnswerRepeatsMiddleware(MiddlewareMixin):
    """Answers a repeated form without running its view.

    It goes after the CSRF middleware, whose cookie ties a token to one browser.
    """

    def process_view(self, request: Request, view: object, *_rest: object) -> HttpResponse | None:
        if request.method != "POST" or hasattr(view, "is_repeatable"):
            return None
        token = request.POST.get(FIELD)
        if not token:
            return None
        submission = _lock(_hash(request.META.get("CSRF_COOKIE"), request.path, token))
        if submission is None:
            advice = _("You sent it a moment ago. Wait a little, then try again.")
            return refuse(request, 503, _("This is still being saved"), advice)
        fingerprint = _fingerprint(request)
        is_repeat = fingerprint == submission.fingerprint
        request.form_attempt = _Attempt(submission, fingerprint, is_repeat)  # type: ignore[attr-defined]
        if is_repeat and submission.location == AS_IN_NEXT_FIELD:
            return HttpResponseRedirect(request.POST["next"])
        if is_repeat:
            return HttpResponseRedirect(submission.location)
        if submission.field_hashes:
            _mark_corrections(request, submission.field_hashes)
        return None


def record_replies(get_response: Handler) -> Handler:
    """Stores the reply to a form, for `AnswerRepeatsMiddleware` to give again.

    It goes before the session middleware, because a reply includes its cookies: a lost reply may
    have held the only key to a new guest's games.
    """

    def middleware(request: Request) -> HttpResponseBase:
        response = get_response(request)
        if request.method != "POST":
            return response
        location = _next_page(response)
        attempt = _attempt(request)
        if attempt:
            _finish(attempt, request, response, location)
        if location:
            saved = quote(f"{get_random_string(8)} {quote(request.path)}", safe="")
            response.set_cookie(SAVED_COOKIE, saved, secure=request.is_secure(), samesite="Lax")
        return response

    return middleware


def _attempt(request: HttpRequest) -> _Attempt | None:
    return getattr(request, "form_attempt", None)


def _lock(key: str) -> Submission | None:
    """Waits for any other request with this token, such as the first of a double tap."""
    deadline = time.monotonic() + LONGEST_WAIT_SECONDS
    while time.monotonic() < deadline:
        now = timezone.now()
        lock = {"busy_until": now + LONGEST_WORK, "expires": now + LIFETIME}
        submission, is_new = Submission.objects.get_or_create(key=key, defaults=lock)
        if is_new:
            return submission
        # Of several requests that find it free, only one gets to update it.
        unchanged = Submission.objects.filter(key=key, busy_until=submission.busy_until)
        if submission.busy_until <= now and unchanged.update(**lock):
            return submission
        # Otherwise a few repeats could hold every connection that the first sending needs.
        release_connection()
        time.sleep(0.05)
    return None


def _next_page(response: HttpResponseBase) -> str:
    """Where a form that succeeded leads, or "". A redirect to the login page is no success."""
    location = response.get("Location") or response.get("HX-Redirect", "")
    if urlsplit(location).path == reverse(settings.LOGIN_URL):
        return ""
    return location


def _finish(
    attempt: _Attempt, request: HttpRequest, response: HttpResponseBase, location: str
) -> None:
    submission = attempt.submission
    if attempt.is_repeat:
        for cookie in submission.cookies:
            response.cookies.load(cookie)
    elif location:
        submission.fingerprint = attempt.fingerprint
        submission.location = _without_typed_text(request, location)
        submission.cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        hashes = list(_field_hashes(request).values())
        submission.field_hashes = hashes[:MOST_FIELD_HASHES]
    submission.busy_until = timezone.now()
    submission.save(force_update=True)


def _without_typed_text(request: HttpRequest, location: str) -> str:
    """A query string may hold a search or a title, so only its numbers are kept."""
    if location == request.POST.get("next"):
        return AS_IN_NEXT_FIELD
    url = urlsplit(location)
    numbers = [(name, value) for name, value in parse_qsl(url.query) if value.isdecimal()]
    kept = url._replace(query=urlencode(numbers)).geturl()
    if len(kept) > LONGEST_LOCATION:
        return "/"
    return kept


def _field_hashes(request: HttpRequest) -> dict[str, str]:
    """A short hash of what was sent in each field of a `MergingForm`, by the field's name."""
    hashes = {}
    for key in request.POST:
        if key.startswith(INITIAL_PREFIX):
            name = key.removeprefix(INITIAL_PREFIX)
            hashes[name] = _hash(request.POST[FIELD], name, request.POST.getlist(name))[:10]
    return hashes


def _mark_corrections(request: HttpRequest, earlier_hashes: list[str]) -> None:
    """Keeps `MergingForm` from taking this form's own first sending for someone else's edit."""
    data = request.POST.copy()
    for name, field_hash in _field_hashes(request).items():
        if field_hash in earlier_hashes:
            # Already saved, so it now counts as untouched.
            data.setlist(INITIAL_PREFIX + name, data.getlist(name))
        else:
            data.appendlist(RETYPED_FIELDS, name)
    request.POST = data  # type: ignore[assignment]


def _fingerprint(request: HttpRequest) -> str:
    """A hash of all that was sent, bar the CSRF token, which differs on each page."""
    sent = dict(request.POST.lists())
    sent.pop("csrfmiddlewaretoken", None)
    fields = sorted(sent.items())
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            sample = upload.read(FILE_SAMPLE_BYTES).hex()
            upload.seek(0)
            files.append((name, upload.name, upload.size, sample))
    return _hash(fields, files)


def _hash(*parts: object) -> str:
    # Keyed, because the parts may hold a password.
    return salted_hmac(__name__, json.dumps(parts), algorithm="sha256").hexdigest()
