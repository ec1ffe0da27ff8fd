import logging
from smtplib import SMTPException

from allauth.account import views as allauth
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from config.accounts import user_data
from config.accounts.forms import ConfirmationForm, EmailForm
from config.kit import limits
from config.kit.http import MemberRequest, Request
from config.kit.refusals import refuse

logger = logging.getLogger(__name__)


@limits.rate_limited("signups", by=limits.by_address)
def sign_up(request: Request) -> HttpResponse:
    response: HttpResponse
    try:
        response = allauth.signup(request)
    except IntegrityError:
        # The name was taken between the form's check and the save. This time the form says so.
        response = allauth.signup(request)
    return response


@require_safe
@login_required
def account(request: MemberRequest) -> HttpResponse:
    return render(request, "account/account.html")


@login_required
@sensitive_post_parameters()
def change_email(request: MemberRequest) -> HttpResponse:
    form = EmailForm(request.user, request.POST or None, initial={"email": request.user.email})
    if form.is_valid():
        request.user.email = form.cleaned_data["email"]
        request.user.save(update_fields=["email"])
        messages.success(request, _("Your email address is saved."))
        return redirect("account")
    return render(request, "account/email.html", {"form": form})


@require_safe
@login_required
def download(request: MemberRequest) -> StreamingHttpResponse:
    limits.spend("exports", limits.by_player(request))
    name = f"casse-tete-{timezone.localdate()}.zip"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    archive = user_data.archive(request.user)
    return StreamingHttpResponse(archive, content_type="application/zip", headers=headers)


@login_required
@sensitive_post_parameters()
def delete(request: MemberRequest) -> HttpResponse:
    form = ConfirmationForm(request.user, request.POST or None)
    if form.is_valid():
        user_data.erase(request.user)
        logout(request)
        messages.success(request, _("Your account and all its data are deleted."))
        return redirect("home")
    return render(request, "account/delete.html", {"form": form})


@limits.rate_limited("password-resets", by=limits.by_address)
def reset_password(request: Request) -> HttpResponse:
    if not settings.CAN_SEND_MAIL:
        return render(request, "account/password_reset_by_admin.html")
    try:
        response: HttpResponse = allauth.password_reset(request)
    except (OSError, SMTPException) as error:
        logger.error("Mail could not be sent; check CASSE_TETE_MAIL_URL: %s", error)
        advice = _("Try again later, or ask the site’s admin to set a new password for you.")
        return refuse(request, 503, _("The mail could not be sent"), advice)
    return response
