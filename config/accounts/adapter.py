from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from config.kit import limits
from config.kit.models import User


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.SIGNUP_OPEN

    def clean_username(self, username: str, shallow: bool = False) -> str:
        if User.objects.named(username).exists():
            raise self.validation_error("username_taken")
        return str(super().clean_username(username, shallow))

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        """Every password check comes through here: login, the admin's login, a confirmation.

        One IP address reaches its limit long before the username does, so a single guesser
        cannot lock the owner out.
        """
        name = credentials.get("username", "").lower()
        guesser = f"{name} {limits.by_address(request)}"
        limits.spend("guesses-by-address", guesser)
        limits.spend("guesses-by-name", name)
        user = super().authenticate(request, **credentials)
        if user:
            limits.reset("guesses-by-address", guesser)
            limits.reset("guesses-by-name", name)
        return user

    def send_password_reset_mail(self, user: Any, email: str, context: dict[str, Any]) -> None:
        limits.spend("reset-mails", email.lower())
        super().send_password_reset_mail(user, email, context)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def add_message(
        self, request: HttpRequest, level: int, template: str = "", *args: Any, **kwargs: Any
    ) -> None:
        # The header shows who is logged in, and a banner would push a resumed game down.
        if not template.endswith("logged_in.txt"):
            super().add_message(request, level, template, *args, **kwargs)
