from collections.abc import Iterator, Mapping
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
    # Read by templates/admin/change_list.html, which says so above the list.
    hides_guests = False

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, Any]]:
        return [("only", _("Guests only")), ("all", _("Accounts and guests"))]

    def choices(self, changelist: ChangeList) -> Iterator[Any]:
        default, *others = super().choices(changelist)
        if _is_targeted(changelist.params):
            yield {**default, "display": _("Automatic")}
        else:
            yield {**default, "display": _("Accounts only")}
        yield from others

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if self.value() == "only":
            return queryset.filter(**{self.lookup: True})
        self.hides_guests = self.value() != "all" and not _is_targeted(request.GET)
        if self.hides_guests:
            return queryset.filter(**{self.lookup: False})
        return queryset


def _is_targeted(query: Mapping[str, object]) -> bool:
    """A search, or a link to the rows of one user or game, shows guests' rows too."""
    return bool(query.get(SEARCH_VAR)) or any(name.endswith("__id__exact") for name in query)
