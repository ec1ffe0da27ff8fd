from typing import Any
from urllib.parse import urlencode

from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.contrib.auth.forms import AdminPasswordChangeForm, UserChangeForm
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from config.accounts import user_data
from config.accounts.forms import LAST_ADMIN
from config.kit.admin_filters import GuestFilter
from config.kit.admin_guards import ReadOnly
from config.kit.formatting import number
from config.kit.forms import MergingForm
from config.kit.models import RateCounter, User

# It only mirrors the user's email field.
admin.site.unregister(EmailAddress)

# Label, model and the lookup that leads to the user.
OWNED = [
    (_("Collection"), "catalogue.Collection", "owner"),
    (_("Puzzles"), "catalogue.Puzzle", "owner"),
    (_("Imports"), "transfer.Import", "owner"),
    (_("Mastermind games"), "mastermind.Game", "player"),
    (_("Memori games"), "memori.Game", "player"),
    (_("Memori rooms"), "memori.Room", "seats__player"),
    (_("Word lists"), "memori.WordList", "owner"),
    (_("Homework"), "memori.Homework", "owner"),
]


class UserGuestFilter(GuestFilter):
    lookup = "is_guest"


class UserForm(MergingForm, UserChangeForm[User]):
    def clean(self) -> None:
        super().clean()
        rights = ("is_active", "is_staff", "is_superuser")
        stays_admin = all(self.cleaned_data.get(right) for right in rights)
        if not stays_admin and user_data.includes_every_admin([self.instance]):
            raise ValidationError(LAST_ADMIN)


class PasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def clean(self) -> dict[str, Any] | None:
        turns_login_off = self.cleaned_data.get("usable_password") == "false"
        if turns_login_off and user_data.includes_every_admin([self.user]):
            raise ValidationError({"usable_password": LAST_ADMIN})
        return super().clean()


@admin.register(User)
class UserAdmin(DjangoUserAdmin[User]):
    form = UserForm
    change_password_form = PasswordForm
    list_display = ["username", "email", "is_staff", "is_active", "date_joined", "last_seen"]
    list_filter = [UserGuestFilter, "is_staff", "is_active", "last_seen"]
    search_fields = ["username", "email"]
    readonly_fields = [
        "is_email_confirmed",
        "owned",
        "is_guest",
        "date_joined",
        "last_login",
        "last_seen",
    ]
    fieldsets = [
        (
            None,
            {
                "fields": [
                    "username",
                    "password",
                    "email",
                    "is_email_confirmed",
                    "theme",
                    "language",
                    "is_guest",
                    "owned",
                ]
            },
        ),
        (
            _("Permissions"),
            {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]},
        ),
        (_("Dates"), {"fields": ["date_joined", "last_login", "last_seen"]}),
    ]

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        if obj and obj.is_guest:
            # With a password, a guest could log in, and would still be deleted as a stale guest.
            return [
                (None, {"fields": ["is_guest", "owned", "is_active", "date_joined", "last_seen"]})
            ]
        return super().get_fieldsets(request, obj)

    @admin.display(description=_("email address confirmed"), boolean=True)
    def is_email_confirmed(self, user: User) -> bool:
        return bool(user.confirmed_email)

    @admin.display(description=_("on the site"))
    def owned(self, user: User) -> str:
        links = []
        for label, name, lookup in OWNED:
            query = {f"{lookup}__id__exact": user.pk}
            count = apps.get_model(name).objects.filter(**query).distinct().count()
            listing = reverse(f"admin:{name.lower().replace('.', '_')}_changelist")
            links.append((f"{listing}?{urlencode(query)}", label, number(count)))
        return format_html_join(" · ", '<a href="{}">{} ({})</a>', links)

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        """Counts, where Django would load and list every move of every game."""
        counts = {}
        forbidden = set()
        for rows in user_data.owned_rows(User.objects.filter(pk__in=[user.pk for user in objs])):
            model = rows.model
            count = rows.count()
            if not count or not self.admin_site.is_registered(model):
                continue
            options = model._meta
            label = f"{capfirst(options.verbose_name_plural)} ({options.app_config.verbose_name})"
            counts[label] = count
            if not self.admin_site.get_model_admin(model).has_delete_permission(request):
                forbidden.add(str(options.verbose_name))
        protected = []
        if user_data.includes_every_admin(objs):
            protected.append(str(LAST_ADMIN))
        return [str(user) for user in objs], counts, forbidden, protected

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if obj == request.user and not obj.is_active:
            # This session is about to be deleted, so the admin's message needs a new one.
            request.session.flush()

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        self.delete_queryset(request, User.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        if queryset.filter(username=request.user.get_username()).exists():
            request.session.flush()
        user_data.erase(*queryset)


@admin.register(RateCounter)
class RateCounterAdmin(ReadOnly, admin.ModelAdmin[RateCounter]):
    """Deleting a counter lifts its limit at once."""

    list_display = ["scope", "count", "expires"]
    list_filter = ["expires"]
    search_fields = ["key"]
    ordering = ["-expires"]

    @admin.display(description=_("limit"), ordering="key")
    def scope(self, counter: RateCounter) -> str:
        """The rest of the key is a hash, which would push the count off a phone's screen."""
        return counter.key.partition(":")[0]
