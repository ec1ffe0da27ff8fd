import logging
from smtplib import SMTPException

from allauth.account import views as allauth
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError, transaction
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from config.accounts import email_confirmation, user_data
from config.accounts.forms import DeleteAccountForm, EmailForm
from config.kit import limits
from config.kit.confirmations import ask_first
from config.kit.http import MemberRequest, Request
from config.kit.models import TAKEN, User
from config.kit.players import drop_drafts
from config.kit.refusals import refuse

logger = logging.getLogger(__name__)

MAIL_FAILED = "Mail could not be sent; check CASSE_TETE_MAIL_URL: %s"


@limits.rate_limited("logins", by=limits.by_address)
def log_in(request: Request) -> HttpResponse:
    view = allauth.LoginView.as_view(extra_context=_guest_games(request))
    response: HttpResponse = view(request)
    return response


@limits.rate_limited("signups", by=limits.by_address)
def sign_up(request: Request) -> HttpResponse:
    view = allauth.SignupView.as_view(extra_context=_guest_games(request))
    was_logged_in = request.user.is_authenticated
    response: HttpResponse
    try:
        response = view(request)
    except IntegrityError:
        # The name was taken between the form's check and the save. This time the form says so.
        response = view(request)
    if request.user.is_authenticated and not was_logged_in:
        _ask_to_confirm(request, request.user)
    return response


def _guest_games(request: Request) -> dict[str, object]:
    if request.player and request.player.is_guest:
        return {
            "guest_games": user_data.describe(request.player),
            "guest_homework": user_data.describe_homework(request.player),
        }
    return {}


def start_afresh(request: Request) -> HttpResponse:
    """Deletes this browser's guest, so that someone else can play in it."""
    guest = request.player
    if guest is None or not guest.is_guest:
        return redirect("home")
    warning = _("The games played as a guest in this browser will be deleted for good.")
    lines = user_data.describe(guest)
    homework = user_data.describe_homework(guest)
    if homework:
        lines.append(homework)
    question = ask_first(
        request,
        question=_("Start afresh?"),
        consequence=warning,
        items=lines,
        button=_("Delete them"),
        back=reverse("home"),
    )
    if question:
        return question
    user_data.erase(guest)
    request.session.flush()
    messages.success(request, _("The guest’s games are deleted."))
    response = redirect("home")
    drop_drafts(response)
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
        _ask_to_confirm(request, request.user)
        return redirect("account")
    return render(request, "account/email.html", {"form": form})


@require_POST
@login_required
def send_confirmation(request: MemberRequest) -> HttpResponse:
    _ask_to_confirm(request, request.user)
    return redirect("account")


def _ask_to_confirm(request: Request, user: User) -> None:
    """Mails the link if one is needed. A failure undoes nothing: the user can ask again."""
    if not user.should_confirm_email:
        return
    try:
        email_confirmation.send_link(request, user)
    except limits.RateLimitedError:
        messages.warning(request, _("Several links were sent lately. Ask again in an hour."))
    except (OSError, SMTPException) as error:
        logger.error(MAIL_FAILED, error)
        messages.warning(request, _("The link to confirm it could not be mailed. Ask again later."))
    else:
        sent = _("A link is on its way to %(email)s. Open it to confirm the address.")
        messages.success(request, sent % {"email": user.email})


@require_safe
@login_required
def confirm_email(request: MemberRequest, key: str) -> HttpResponse:
    user = request.user
    if not email_confirmation.is_valid_key(user, key):
        messages.error(request, _("This link has expired, or is for another account or address."))
        return redirect("account")
    try:
        with transaction.atomic():
            User.objects.filter(pk=user.pk, email=user.email).update(confirmed_email=user.email)
    except IntegrityError:
        messages.error(request, TAKEN["email"])
    else:
        messages.success(request, _("Your email address is confirmed."))
    return redirect("account")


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
    form = DeleteAccountForm(request.user, request.POST or None)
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
        logger.error(MAIL_FAILED, error)
        advice = _("Try again later, or ask the site’s admin to set a new password for you.")
        return refuse(request, 503, _("The mail could not be sent"), advice)
    return response
