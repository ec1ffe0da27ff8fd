"""Admins for rows that the site itself writes, and that a free edit could leave inconsistent."""

from collections.abc import Collection
from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest

Row = TypeVar("Row", bound=Model)


class NoAdding:
    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class ReadOnly(NoAdding):
    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class PlayAdmin(NoAdding, admin.ModelAdmin[Row]):
    """For rows that only play creates, and that a player may be changing at this moment."""

    secret_fields: Collection[str] = ()

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """A list filtered by `?secret__startswith=3` would spell a live secret out."""
        reveals_secret = any(part in self.secret_fields for part in lookup.split("__"))
        return not reveals_secret and super().lookup_allowed(lookup, value, request)

    def save_model(self, request: HttpRequest, obj: Row, form: Any, change: bool) -> None:
        # Saving every field could undo a move made since the row was loaded.
        obj.save(update_fields=form.changed_data)


class PlayRecordAdmin(ReadOnly, PlayAdmin[Row]):
    """For the steps of a game, which would contradict it if one were changed or missing."""

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        """Refused on this model's own pages. Allowed when its game or player is deleted."""
        view = request.resolver_match and request.resolver_match.func
        is_own_page = getattr(view, "model_admin", None) is self
        return not is_own_page and super().has_delete_permission(request, obj)
