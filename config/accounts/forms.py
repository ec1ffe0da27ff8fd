from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from django import forms
from django.utils.translation import gettext_lazy as _

from config.accounts import user_data
from config.kit.models import TAKEN, User

PASSWORD_ADVICE = _("At least 8 characters, and not a common password or only digits.")
EMAIL_ADVICE = _("Only used to reset a forgotten password.")
LAST_ADMIN = _("The site would be left with no admin. Make someone else an admin first.")


class SiteWording(forms.Form):
    """Gives allauth's forms our labels and help, and drops placeholders that repeat a label."""

    wording: dict[str, tuple[Any, Any]] = {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.widget.attrs.pop("placeholder", None)
            field.widget.attrs["autocapitalize"] = "none"
            label, help_text = self.wording[name]
            field.label = label
            field.help_text = help_text
        first_field = next(iter(self.fields.values()))
        first_field.widget.attrs["autofocus"] = not self.is_bound


class LoginForm(SiteWording, allauth.LoginForm):  # type: ignore[misc]
    wording = {"login": (_("Username"), ""), "password": (_("Password"), "")}


class SignupForm(SiteWording, allauth.SignupForm):  # type: ignore[misc]
    wording = {
        "username": (_("Username"), _("Letters, digits and . + - _ @, with no spaces.")),
        "email": (_("Email (optional)"), EMAIL_ADVICE),
        "password1": (_("Password"), PASSWORD_ADVICE),
        "password2": (_("The same password again"), ""),
    }

    def validate_unique_email(self, value: str) -> str:
        if User.objects.with_confirmed_email(value).exists():
            raise forms.ValidationError(TAKEN["email"])
        return value


class ChangePasswordForm(SiteWording, allauth.ChangePasswordForm):  # type: ignore[misc]
    wording = {
        "oldpassword": (_("Current password"), ""),
        "password1": (_("New password"), PASSWORD_ADVICE),
        "password2": (_("The same password again"), ""),
    }


class SetPasswordForm(SiteWording, allauth.SetPasswordForm):  # type: ignore[misc]
    wording = ChangePasswordForm.wording


class ResetPasswordForm(SiteWording, allauth.ResetPasswordForm):  # type: ignore[misc]
    wording = {"email": (_("Email"), "")}

    def clean_email(self) -> str:
        """allauth would also mail an email address that was never confirmed."""
        email: str = self.cleaned_data["email"].lower()
        self.users = list(User.objects.with_confirmed_email(email).filter(is_active=True))
        return email


class ResetPasswordKeyForm(SiteWording, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    wording = ChangePasswordForm.wording


class ConfirmationForm(forms.Form):
    """Asks for the password, so that a browser left open is not enough."""

    password = forms.CharField(
        label=_("Current password"),
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if not get_adapter().reauthenticate(self.user, password):
            raise forms.ValidationError(_("That is not your password."))
        return password


class EmailForm(ConfirmationForm):
    email = forms.EmailField(
        label=_("Email (optional)"), help_text=EMAIL_ADVICE, max_length=254, required=False
    )
    field_order = ["email", "password"]

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if User.objects.with_confirmed_email(email).exclude(pk=self.user.pk).exists():
            raise forms.ValidationError(TAKEN["email"])
        return email


class DeleteAccountForm(ConfirmationForm):
    def clean(self) -> None:
        if user_data.includes_every_admin([self.user]):
            raise forms.ValidationError(LAST_ADMIN)
