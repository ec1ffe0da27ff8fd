"""What the catalogue's admins share: History entries, locking, and a summary of a deletion."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar, cast

from django import forms
from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth import get_permission_codename
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext, ngettext

from catalogue.models import Puzzle, PuzzleQuerySet
from config.kit.formatting import number

Row = TypeVar("Row", bound=Model)

MOST_LISTED = 100
# Within SQLite's limit on the parameters of one statement.
_AT_ONCE = 20_000


def in_batches(ids: Sequence[int]) -> Iterator[PuzzleQuerySet]:
    for start in range(0, len(ids), _AT_ONCE):
        yield Puzzle.objects.filter(pk__in=ids[start : start + _AT_ONCE])


def log_changes(request: HttpRequest, changes: Iterable[tuple[Model, str]]) -> None:
    """Puts each sentence in the History of its row."""
    LogEntry.objects.bulk_create(
        LogEntry(
            user_id=cast("int", request.user.pk),
            content_type=ContentType.objects.get_for_model(row),
            object_id=str(row.pk),
            object_repr=str(row)[:200],
            action_flag=CHANGE,
            change_message=sentence,
        )
        for row, sentence in changes
    )


def changes_made(count: int) -> str:
    sentence = ngettext("%(count)s change was made.", "%(count)s changes were made.", count)
    return sentence % {"count": number(count)}


def and_more(count: int) -> str:
    return gettext("and %(count)s more") % {"count": number(count)}


def link_to_list(model: str, count: int, **query: Any) -> str:
    """A count that leads to the rows that it counts."""
    if not count:
        return "0"
    url = reverse(f"admin:catalogue_{model}_changelist", query=query)
    return format_html('<a href="{}">{}</a>', url, number(count))


class RowField(forms.ModelChoiceField[Any]):
    def prepare_value(self, value: Any) -> Any:
        """The autocomplete widget looks its value up, and would fail on one that is no id."""
        if isinstance(value, str) and not (value.isascii() and value.isdigit() and len(value) < 19):
            return None
        return super().prepare_value(value)


class CatalogueAdmin(admin.ModelAdmin[Row]):
    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return super().formfield_for_foreignkey(db_field, request, form_class=RowField, **kwargs)

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        """Count what goes with the rows. Django would load and name every one."""
        rows = objs
        if not isinstance(rows, QuerySet):
            rows = self.get_queryset(request).filter(pk__in=[row.pk for row in objs])
        total = rows.count()
        names = [str(row) for row in rows[:MOST_LISTED]]
        if total > MOST_LISTED:
            names.append(and_more(total - MOST_LISTED))

        counts = {str(self.opts.verbose_name_plural): total}
        forbidden = set()
        for relation in self.opts.related_objects:
            model = relation.field.model
            lookup = {f"{relation.field.name}__in": rows.values("pk")}
            count = model._default_manager.filter(**lookup).count()
            if not count:
                continue
            opts = model._meta
            counts[str(opts.verbose_name_plural)] = count
            permission = f"{opts.app_label}.{get_permission_codename('delete', opts)}"
            if self.admin_site.is_registered(model) and not request.user.has_perm(permission):
                forbidden.add(str(opts.verbose_name))
        return names, counts, forbidden, []


class LockingAdmin(CatalogueAdmin[Row]):
    """For a puzzle or one of its parts. Saving or deleting it holds the puzzle's lock."""

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        row = super().get_object(request, object_id, from_field)
        if row is None or request.method != "POST":
            return row
        Puzzle.objects.holding(self.model, row.pk).lock()
        # It may have been changed or deleted while we waited for the lock.
        return super().get_object(request, object_id, from_field)
