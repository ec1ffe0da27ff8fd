from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from config.accounts import user_data
from config.kit import themes
from config.kit.models import Theme, User
from config.kit.players import guest_of


@receiver(user_logged_in)
def use_session_backend(request: HttpRequest, **kwargs: Any) -> None:
    request.session[BACKEND_SESSION_KEY] = settings.SESSION_BACKEND


@receiver(user_logged_in)
def adopt_guest(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if guest := guest_of(request):
        user_data.adopt(guest, user)
    # What was chosen before logging in passes to an account that has made no choice.
    for name, cookie, allowed in (
        ("theme", themes.COOKIE, Theme.values),
        ("language", settings.LANGUAGE_COOKIE_NAME, dict(settings.LANGUAGES)),
    ):
        chosen = getattr(guest, name, "") or request.COOKIES.get(cookie)
        if not getattr(user, name) and chosen in allowed:
            setattr(user, name, chosen)
            user.save(update_fields=[name])


@receiver(post_save, sender=User)
def forget_former_addresses(instance: User, created: bool, **kwargs: Any) -> None:
    """allauth keeps its own copy, and would send password resets to a former address."""
    if not created and "email" in (kwargs["update_fields"] or ["email"]):
        EmailAddress.objects.filter(user=instance).exclude(email__iexact=instance.email).delete()
