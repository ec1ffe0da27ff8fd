"""Django's admin site, with the site's login page and checks on every list's parameters."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.core.exceptions import BadRequest, ValidationError
from django.db import DataError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.decorators import method_decorator


class AdminSite(admin.AdminSite):
    site_header = "Casse-tête"
    site_title = "Casse-tête"

    # Through the site's own login page, so that its rate limits hold here too.
    @method_decorator(secure_admin_login)
    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().login(request, extra_context)

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        if view.__name__ == "changelist_view":
            view = _refusing_bad_values(view)
        return super().admin_view(view, cacheable)


def _refusing_bad_values(view: Any) -> Callable[..., HttpResponse]:
    """Django's lists fail on a malformed id of a selected row, and on a date out of range."""
    primary_key = view.__self__.opts.pk

    @wraps(view)
    def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        for selected in request.POST.getlist("_selected_action"):
            try:
                primary_key.run_validators(primary_key.to_python(selected))
            except ValidationError:
                raise BadRequest("A selected row has no valid id") from None
        response: HttpResponse
        try:
            response = view(request, *args, **kwargs)
        except (DataError, OverflowError):
            if not request.GET:
                raise
            # What Django does for any other filter that it cannot apply.
            return redirect(f"{request.path}?e=1")
        return response

    return checked
