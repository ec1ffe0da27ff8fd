from typing import Any
from urllib.parse import urlencode

from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from config.accounts import user_data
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
]


class UserGuestFilter(GuestFilter):
    lookup = "is_guest"


class UserForm(MergingForm, UserChangeForm[User]):
    pass


@admin.register(User)
class UserAdmin(DjangoUserAdmin[User]):
    form = UserForm
    list_display = ["username", "email", "is_staff", "is_active", "date_joined", "last_seen"]
    list_filter = [UserGuestFilter, "is_staff", "is_active", "last_seen"]
    search_fields = ["username", "email"]
    readonly_fields = ["owned", "is_guest", "date_joined", "last_login", "last_seen"]
    fieldsets = [
        (
            None,
            {"fields": ["username", "password", "email", "theme", "language", "is_guest", "owned"]},
        ),
        (
            _("Permissions"),
            {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]},
        ),
        (_("Dates"), {"fields": ["date_joined", "last_login", "last_seen"]}),
    ]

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
        counts, forbidden = {}, set()
        for rows in user_data.owned_rows(User.objects.filter(pk__in=[user.pk for user in objs])):
            model, count = rows.model, rows.count()
            if not count or not self.admin_site.is_registered(model):
                continue
            options = model._meta
            counts[
                f"{capfirst(options.verbose_name_plural)} ({options.app_config.verbose_name})"
            ] = count
            if not self.admin_site.get_model_admin(model).has_delete_permission(request):
                forbidden.add(str(options.verbose_name))
        return [str(user) for user in objs], counts, forbidden, []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        user_data.erase(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            user_data.erase(user)


@admin.register(RateCounter)
class RateCounterAdmin(ReadOnly, admin.ModelAdmin[RateCounter]):
    """Deleting a counter lifts its limit at once."""

    list_display = ["key", "count", "expires"]
    list_filter = ["expires"]
    search_fields = ["key"]
    ordering = ["-expires"]
