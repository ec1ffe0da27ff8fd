from allauth.account.decorators import secure_admin_login
from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from config.accounts import user_data
from config.kit.admin_filters import GuestFilter
from config.kit.admin_guards import ReadOnly
from config.kit.models import RateCounter, User

admin.site.site_header = admin.site.site_title = "Casse-tête"
# Through the site's own login page, so that its rate limits hold here too.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
# It only mirrors the user's email field.
admin.site.unregister(EmailAddress)


class UserGuestFilter(GuestFilter):
    lookup = "is_guest"


@admin.register(User)
class UserAdmin(DjangoUserAdmin[User]):
    list_display = ["username", "email", "is_staff", "is_active", "date_joined", "last_seen"]
    list_filter = [UserGuestFilter, "is_staff", "is_active", "last_seen"]
    search_fields = ["username", "email"]
    readonly_fields = ["is_guest", "date_joined", "last_login", "last_seen"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "theme", "is_guest"]}),
        (
            _("Permissions"),
            {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]},
        ),
        (_("Dates"), {"fields": ["date_joined", "last_login", "last_seen"]}),
    ]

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
