from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import SEARCH_VAR, ChangeList
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _


class GuestFilter(admin.SimpleListFilter):
    """Hides guests' rows unless asked. Subclass it where the user is not `player`."""

    title = _("guests")
    parameter_name = "guests"
    lookup = "player__is_guest"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, Any]]:
        return [("only", _("Guests only")), ("all", _("Accounts and guests"))]

    def choices(self, changelist: ChangeList) -> Iterator[Any]:
        default, *others = super().choices(changelist)
        yield {**default, "display": _("Automatic") if changelist.query else _("Accounts only")}
        yield from others

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        # Whoever searches wants the row, whoever's it is.
        if self.value() == "all" or (self.value() is None and request.GET.get(SEARCH_VAR)):
            return queryset
        return queryset.filter(**{self.lookup: self.value() == "only"})
