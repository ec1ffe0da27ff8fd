"""Confirms that an email address belongs to the user who typed it.

The link works only for someone who is logged in to that account, and the mail does not name it.
A stranger who receives it through a typo can do nothing with it.
"""

from datetime import timedelta

from allauth.account.adapter import get_adapter
from django.core import signing
from django.http import HttpRequest
from django.urls import reverse

from config.kit import limits
from config.kit.models import User

LINK_LIFETIME = timedelta(days=3)


def send_link(request: HttpRequest, user: User) -> None:
    limits.spend("confirmation-mails", f"user {user.pk}")
    limits.spend("confirmation-mails", user.email)
    key = _signer(user).sign("email")
    url = request.build_absolute_uri(reverse("account_confirm_email", args=[key]))
    get_adapter().send_mail("account/email/confirm_address", user.email, {"url": url})


def is_valid_key(user: User, key: str) -> bool:
    """Whether the key was mailed lately to the email address that this user has now."""
    try:
        _signer(user).unsign(key, max_age=LINK_LIFETIME)
    except signing.BadSignature:
        return False
    return True


def _signer(user: User) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"{__name__} {user.pk} {user.email}")
