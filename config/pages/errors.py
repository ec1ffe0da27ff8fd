from django.http import HttpRequest, HttpResponse, HttpResponseServerError
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from config.kit import themes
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
        # Logging in renews the token, so this is a second tap or an older tab. Its GET sends on.
        query = {"next": request.POST["next"]} if "next" in request.POST else None
        return redirect(reverse(match.url_name, query=query))
    advice = _("Reload the page and try again. The site needs its cookies to be allowed.")
    return refuse(request, 403, _("This form has expired"), advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _("There is nothing at this address, or it belongs to someone else.")
    return refuse(request, 404, _("A piece is missing"), advice)


def server_error(request: HttpRequest) -> HttpResponse:
    # Drawn without the request's context, since the database may be what failed.
    return HttpResponseServerError(render_to_string("500.html", themes.context(request)))
