"""Solves, sittings, loans and photos: as inlines of a puzzle, and in lists of their own."""

from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import filesizeformat
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from catalogue.admin.common import LockingAdmin, in_batches
from catalogue.admin.forms import (
    LoanForm,
    LoanFormSet,
    OneSittingForm,
    PartFormSet,
    SittingForm,
    SittingFormSet,
    SolveForm,
    SolveFormSet,
)
from catalogue.models import Loan, Photo, Puzzle, PuzzleQuerySet, Sitting, Solve, Status
from catalogue.models.details import TO_DO
from catalogue.wording import puzzle_count
from config.kit.admin_guards import NoAdding
from config.kit.formatting import clock
from config.kit.forms import MergingModelForm

_BY_PUZZLE = ["puzzle__title", "puzzle__owner__username"]


@admin.display(description=_("photo"))
def preview(photo: Photo) -> str:
    small = reverse("catalogue:thumbnail", args=[photo.pk])
    return format_html('<img src="{}" alt="{}" height="80" loading="lazy">', small, photo)


@admin.display(description=_("owner"), ordering="puzzle__owner__username")
def owner(part: Loan | Photo | Sitting | Solve) -> str:
    return str(part.puzzle.owner)


@admin.display(description=_("time taken"), ordering="seconds")
def time_taken(solve: Solve) -> str:
    return clock(solve.seconds) if solve.seconds else "-"


@admin.display(description=_("duration"))
def duration(sitting: Sitting) -> str:
    return clock(sitting.length) if sitting.pk else "-"


def report_reopened(request: HttpRequest, count: int) -> None:
    if count:
        sentence = gettext("No longer completed, having no solve left: %(puzzles)s.")
        messages.warning(request, sentence % {"puzzles": puzzle_count(count)})


class ShowsTime:
    """Shows a solve's time as 1:02:05, and not in seconds, to staff who may only view it."""

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        may_change = obj is None or self.has_change_permission(request, obj)  # type: ignore[attr-defined]
        names = super().get_fields(request, obj)  # type: ignore[misc]
        if may_change:
            return list(names)
        return [time_taken if name == "seconds" else name for name in names]


class SolveInline(ShowsTime, admin.TabularInline[Solve, Any]):
    model = Solve
    form = SolveForm
    formset = SolveFormSet
    fields = ["finished", "seconds", "companions"]
    readonly_fields = [time_taken]  # type: ignore[list-item]
    extra = 0


class SittingInline(admin.TabularInline[Sitting, Any]):
    model = Sitting
    form = SittingForm
    formset = SittingFormSet
    readonly_fields = [duration]  # type: ignore[list-item]
    extra = 0


class LoanInline(admin.TabularInline[Loan, Any]):
    model = Loan
    form = LoanForm
    formset = LoanFormSet
    extra = 0


class PhotoInline(NoAdding, admin.TabularInline[Photo, Any]):
    """Photos are added through the puzzle's own field, which checks and shrinks them."""

    model = Photo
    form = MergingModelForm
    formset = PartFormSet
    fields = [preview, "position"]  # type: ignore[list-item]
    readonly_fields = [preview]  # type: ignore[list-item]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Photo]:
        return super().get_queryset(request).select_related("puzzle")


@admin.register(Solve)
class SolveAdmin(ShowsTime, LockingAdmin[Solve]):
    form = SolveForm
    fields = ["puzzle", "finished", "seconds", "companions"]
    list_display = ["puzzle", owner, "finished", time_taken, "companions"]
    list_filter = ["finished", ("seconds", admin.EmptyFieldListFilter)]
    list_select_related = ["puzzle__owner"]
    search_fields = [*_BY_PUZZLE, "companions"]
    autocomplete_fields = ["puzzle"]
    ordering = ["-pk"]

    def save_model(self, request: HttpRequest, obj: Solve, form: Any, change: bool) -> None:
        obj.puzzle.record_solve(obj)
        if change and "puzzle" in form.changed_data:
            left = Puzzle.objects.filter(pk=form.initial["puzzle"])
            report_reopened(request, left.reopen_unsolved())
            if obj.puzzle.status in TO_DO:
                obj.puzzle.set_status(Status.COMPLETED)

    def delete_model(self, request: HttpRequest, obj: Solve) -> None:
        report_reopened(request, obj.puzzle.remove_solve(obj))

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Solve]) -> None:
        puzzles = _delete_parts(queryset)
        report_reopened(request, sum(batch.reopen_unsolved() for batch in puzzles))


def _delete_parts(parts: QuerySet[Any]) -> list[PuzzleQuerySet]:
    """Delete solves, sittings or loans under their puzzles' locks, and return those puzzles."""
    ids = Puzzle.objects.filter(pk__in=parts.values("puzzle")).lock()
    parts.delete()
    return list(in_batches(ids))


class RunningFilter(admin.SimpleListFilter):
    title = _("status")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, Any]]:
        return [("running", _("Stopwatch running"))]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.filter(ended=None) if self.value() else queryset


@admin.register(Sitting)
class SittingAdmin(LockingAdmin[Sitting]):
    form = OneSittingForm
    fields = ["puzzle", "started", "ended"]
    list_display = ["puzzle", owner, "started", "ended", duration]
    list_filter = [RunningFilter]
    list_select_related = ["puzzle__owner"]
    search_fields = _BY_PUZZLE
    autocomplete_fields = ["puzzle"]
    ordering = ["-started"]

    def get_readonly_fields(self, request: HttpRequest, obj: Sitting | None = None) -> list[str]:
        return ["puzzle"] if obj else []

    def save_model(self, request: HttpRequest, obj: Sitting, form: Any, change: bool) -> None:
        obj.puzzle.record_sitting(obj)

    def delete_model(self, request: HttpRequest, obj: Sitting) -> None:
        obj.puzzle.remove_sitting(obj)

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Sitting]) -> None:
        for batch in _delete_parts(queryset):
            batch.restore_unstarted()


class LoanStateFilter(admin.SimpleListFilter):
    title = _("status")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, Any]]:
        return [("out", _("Lent out")), ("overdue", _("Overdue"))]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        if self.value() == "out":
            return queryset.out()
        if self.value() == "overdue":
            return queryset.overdue()
        return queryset


@admin.register(Loan)
class LoanAdmin(LockingAdmin[Loan]):
    form = LoanForm
    list_display = ["puzzle", owner, "borrower", "lent", "due", "returned"]
    list_filter = [LoanStateFilter, "lent"]
    list_select_related = ["puzzle__owner"]
    search_fields = [*_BY_PUZZLE, "borrower"]
    autocomplete_fields = ["puzzle"]
    ordering = ["-lent"]

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Loan]) -> None:
        for batch in _delete_parts(queryset):
            batch.mark_changed()


@admin.register(Photo)
class PhotoAdmin(NoAdding, LockingAdmin[Photo]):
    form = MergingModelForm
    list_display = [preview, "puzzle", owner, "size"]
    list_filter = ["puzzle__owner__collection__public"]
    list_select_related = ["puzzle__owner"]
    search_fields = _BY_PUZZLE
    readonly_fields = [preview, "puzzle", "size"]  # type: ignore[list-item]
    ordering = ["-pk"]

    @admin.display(description=_("size"), ordering="stored_bytes")
    def size(self, photo: Photo) -> str:
        return f"{photo.width} × {photo.height}, {filesizeformat(photo.stored_bytes)}"
