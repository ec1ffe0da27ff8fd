import sys

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from config.kit import outages, themes
from config.kit.refusals import refuse

LOGIN_FORMS = ("account_login", "account_signup")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _("It was malformed, or held too many fields or files. Go back and send less at once.")
    return refuse(request, 400, _("This request could not be read"), advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _("Your account is not allowed to do this.")
    return refuse(request, 403, _("This one is locked"), advice)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    match = request.resolver_match
    if match and match.url_name in LOGIN_FORMS and request.user.is_authenticated:
        # Logging in renews the CSRF token, so this is a second tap or an older tab. A GET of the
        # same page redirects whoever is logged in.
        query = {"next": request.POST["next"]} if "next" in request.POST else None
        return redirect(reverse(match.url_name, query=query))
    if reason.startswith(("Origin checking failed", "Referer checking failed")):
        advice = _(
            "The site does not know the address that it was sent from. If you host it, set "
            "CASSE_TETE_URL to the address that visitors use, and have any proxy pass on the "
            "Host header."
        )
        return refuse(request, 403, _("This form has expired"), advice)
    if settings.CSRF_COOKIE_NAME in request.COOKIES:
        advice = _("Someone may have logged in from another tab. Reload the page.")
        return refuse(request, 403, _("This form has expired"), advice)
    advice = _("Reload the page and try again. The site needs its cookies to be allowed.")
    return refuse(request, 403, _("This form has expired"), advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _("There is nothing at this address, or it belongs to someone else.")
    return refuse(request, 404, _("A piece is missing"), advice)


def server_error(request: HttpRequest) -> HttpResponse:
    status, title, advice = _explain(sys.exception())
    if request.headers.get("HX-Request"):
        return refuse(request, status, title, advice)
    # Rendered without the request's context, since the database may be what failed.
    context = themes.context(request) | {"status": status, "title": title, "advice": advice}
    return HttpResponse(render_to_string("500.html", context), status=status)


def _explain(error: BaseException | None) -> tuple[int, str, str]:
    if outages.is_disk_full(error):
        advice = _("Nothing can be saved until its admin makes room. What was saved is safe.")
        return 503, _("The site’s disk is full"), advice
    advice = _("Try again later. If it lasts, tell the site’s admin.")
    if isinstance(error, outages.DATABASE_ERRORS):
        return 503, _("The site’s database does not answer"), advice
    if isinstance(error, outages.PhotoStoreError):
        return 503, _("The site’s photo store does not answer"), advice
    advice = _("The fault is the site’s, and it has been logged. Try again in a moment.")
    return 500, _("Something came apart"), advice
