"""What the catalogue's admins share: their History entries, and a summary of a deletion."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar, cast

from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth import get_permission_codename
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext, ngettext

from catalogue.models import Puzzle, PuzzleQuerySet
from config.kit.formatting import number

Row = TypeVar("Row", bound=Model)

MOST_LISTED = 100
# Within SQLite's limit on the parameters of one statement.
_AT_ONCE = 20_000


def in_batches(keys: Sequence[int]) -> Iterator[PuzzleQuerySet]:
    for start in range(0, len(keys), _AT_ONCE):
        yield Puzzle.objects.filter(pk__in=keys[start : start + _AT_ONCE])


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


class CountingAdmin(admin.ModelAdmin[Row]):
    """Before a deletion it counts what goes with the rows, where Django would load and name all."""

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        keys = objs.values("pk") if isinstance(objs, QuerySet) else [row.pk for row in objs]
        total = objs.count() if isinstance(objs, QuerySet) else len(objs)
        names = [str(row) for row in objs[:MOST_LISTED]]
        if total > MOST_LISTED:
            names.append(and_more(total - MOST_LISTED))
        counts, forbidden = {str(self.opts.verbose_name_plural): total}, set()
        for relation in self.opts.related_objects:
            model = relation.field.model
            if count := model._base_manager.filter(**{f"{relation.field.name}__in": keys}).count():
                opts = model._meta
                counts[str(opts.verbose_name_plural)] = count
                permission = f"{opts.app_label}.{get_permission_codename('delete', opts)}"
                if self.admin_site.is_registered(model) and not request.user.has_perm(permission):
                    forbidden.add(str(opts.verbose_name))
        return names, counts, forbidden, []
