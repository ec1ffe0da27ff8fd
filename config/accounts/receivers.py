from typing import Any

from allauth.account.models import EmailAddress
from allauth.account.signals import user_signed_up
from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_save
from django.dispatch import receiver

from config.accounts import user_data
from config.accounts.sessions import log_out_everywhere
from config.kit import themes
from config.kit.http import Request
from config.kit.models import Theme, User
from config.kit.players import guest_of, prolong_login

# The checkboxes of templates/account/guest_games.html.
LEAVE_GAMES_FIELD = "leave_games"
TAKE_HOMEWORK_FIELD = "take_homework"


@receiver(user_logged_in)
def adopt_guest(request: Request, user: User, **kwargs: Any) -> None:
    """Homework moves only on request, since whoever logs in is often the pupil's parent."""
    guest = guest_of(request)
    if guest:
        games = not request.POST.get(LEAVE_GAMES_FIELD)
        homework = bool(request.POST.get(TAKE_HOMEWORK_FIELD))
        user_data.adopt(guest, user, games=games, homework=homework)


@receiver(user_logged_in)
def note_day_of_login(request: Request, **kwargs: Any) -> None:
    """Spares the next page a second write of the session."""
    prolong_login(request)


@receiver(user_signed_up)
def keep_theme_and_language(request: Request, user: User, **kwargs: Any) -> None:
    """Only a new account takes them. At a login, someone else may have chosen them."""
    theme = themes.current(request)
    if theme != Theme.DEVICE:
        user.theme = theme
    language = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    if language in dict(settings.LANGUAGES):
        user.language = language
    user.save(update_fields=["theme", "language"])


@receiver(post_save, sender=User)
def forget_former_email_addresses(instance: User, created: bool, **kwargs: Any) -> None:
    """allauth keeps a copy of every email address that an account has had."""
    if not created and _was_saved("email", kwargs["update_fields"]):
        EmailAddress.objects.filter(user=instance).exclude(email__iexact=instance.email).delete()


@receiver(post_save, sender=User)
def log_out_when_suspended(instance: User, **kwargs: Any) -> None:
    """Django only ignores their sessions, which would work again once the suspension ends."""
    if not instance.is_active and _was_saved("is_active", kwargs["update_fields"]):
        log_out_everywhere([instance.pk])


def _was_saved(field: str, update_fields: frozenset[str] | None) -> bool:
    return update_fields is None or field in update_fields
