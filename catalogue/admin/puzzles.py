from typing import Any

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from catalogue.admin import repairs
from catalogue.admin.common import LockingAdmin, link_to_list
from catalogue.admin.forms import MOST_INLINE_ROWS, PuzzleAdminForm
from catalogue.admin.parts import (
    LoanInline,
    PhotoInline,
    SittingInline,
    SolveInline,
    report_reopened,
)
from catalogue.calculation import DISPLAY_ORDER, Calculation, box_question
from catalogue.forms.puzzle import DETAILS
from catalogue.models import GIVEN, Loan, Photo, Puzzle, Sitting, Solve, Status
from catalogue.views.photos import store_uploads


class GridFilter(admin.SimpleListFilter):
    title = _("grid")
    parameter_name = "grid"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, Any]]:
        return [
            ("known", _("Grid known")),
            ("unknown", _("Grid unknown")),
            ("irregular", _("No regular grid")),
        ]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        conditions = {
            "known": Q(known_columns__isnull=False, known_rows__isnull=False),
            "unknown": Q(missing_facts=True),
            "irregular": Q(irregular=True),
        }
        return queryset.filter(conditions.get(self.value() or "", Q()))


class AddedFilter(admin.DateFieldListFilter):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.title = _("date added")


@admin.register(Puzzle)
class PuzzleAdmin(LockingAdmin[Puzzle]):
    form = PuzzleAdminForm
    # They are saved in this order. A new solve takes its time from the sittings as they end up.
    inlines = [PhotoInline, SittingInline, SolveInline, LoanInline]
    save_on_top = True
    actions = [
        repairs.action(repairs.MergeBrands),
        repairs.action(repairs.MergeTags),
        repairs.action(repairs.SetStatus),
        repairs.action(repairs.SetGrid),
    ]
    fieldsets = [
        (None, {"fields": ["owner", "title", "box_pieces", ("width", "height", "unit")]}),
        (
            _("Grid"),
            {
                "description": _("Type what is known. Blank facts are derived on saving."),
                "fields": [
                    *(GIVEN[fact] for fact in DISPLAY_ORDER),
                    "irregular",
                    "verdict",
                    "grid_source",
                ],
            },
        ),
        (_("Details"), {"fields": [*DETAILS, "new_photos"]}),
        (_("Last check of the pieces"), {"fields": ["checked_on", "check_method"]}),
        (
            _("Photos, sittings, solves and loans"),
            {
                "description": format_lazy(
                    _("Only the {count} newest of each are below. These links lead to them all."),
                    count=MOST_INLINE_ROWS,
                ),
                "fields": ["all_photos", "all_sittings", "all_solves", "all_loans"],
            },
        ),
        (
            _("Identifier and dates"),
            {"classes": ["collapse"], "fields": ["uuid", "created_at", "updated_at"]},
        ),
    ]
    list_display = ["name", "owner", "status", "brand", "shown_pieces", "grid_text", "known_format"]
    list_filter = [
        "status",
        "known_format",
        GridFilter,
        "grid_source",
        "rating",
        "check_method",
        ("created_at", AddedFilter),
    ]
    list_select_related = ["owner"]
    search_fields = ["title"]
    search_help_text = _(
        "Title, brand, artist, barcode, tag, place, notes, or the owner’s username."
    )
    autocomplete_fields = ["owner"]
    ordering = ["-pk"]

    def get_readonly_fields(self, request: HttpRequest, obj: Puzzle | None = None) -> list[str]:
        names = ["verdict", "grid_source", "uuid", "created_at", "updated_at"]
        names += ["all_photos", "all_sittings", "all_solves", "all_loans"]
        if obj:
            names.append("owner")
        return names

    def get_search_results(
        self, request: HttpRequest, queryset: Any, search_term: str
    ) -> tuple[QuerySet[Puzzle], bool]:
        text = search_term.replace("\0", "").strip()
        if not text:
            return queryset, False
        by_owner = queryset.filter(owner__username__iexact=text)
        return queryset.search(text, private=True) | by_owner, False

    def get_view_on_site_url(self, obj: Puzzle | None = None) -> str | None:
        if obj and Puzzle.objects.public().filter(pk=obj.pk).exists():
            return obj.get_absolute_url()
        return None

    def save_model(self, request: HttpRequest, obj: Puzzle, form: Any, change: bool) -> None:
        # A new status waits for `save_related`. Completed empties the stopwatch, whose sittings
        # this same page may be changing.
        if change:
            obj.status = form.stored_status
        super().save_model(request, obj, form, change)
        request.saved_puzzle = obj  # type: ignore[attr-defined]
        question = box_question(obj.grid, obj.box_pieces)
        if question:
            self.message_user(request, question, messages.WARNING)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        puzzle = form.instance
        super().save_related(request, form, formsets, change)
        chosen = form.cleaned_data["status"]
        if chosen != form.stored_status:
            puzzle.set_status(chosen)
        elif chosen == Status.COMPLETED and puzzle.status != chosen and not puzzle.solves.exists():
            report_reopened(request, 1)

    def delete_queryset(self, request: HttpRequest, queryset: Any) -> None:
        queryset.discard()

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """Photos are decoded once the admin's transaction, which holds the write lock, is over."""
        response = super().changeform_view(request, *args, **kwargs)
        puzzle = getattr(request, "saved_puzzle", None)
        if puzzle:
            store_uploads(request, puzzle, field="new_photos")
        return response

    @admin.display(description=_("title"), ordering="title_key")
    def name(self, puzzle: Puzzle) -> str:
        return str(puzzle)

    @admin.display(description=_("As saved"))
    def verdict(self, puzzle: Puzzle) -> str:
        saved = Puzzle.objects.filter(pk=puzzle.pk).first() or Puzzle()
        return Calculation.of(saved).verdict

    @admin.display(description=_("Grid"), ordering="known_columns")
    def grid_text(self, puzzle: Puzzle) -> str | None:
        return str(puzzle.grid).replace(" ", "\u00a0") if puzzle.grid else None

    @admin.display(description=_("photos"))
    def all_photos(self, puzzle: Puzzle) -> str:
        return _link_to_parts(puzzle, Photo)

    @admin.display(description=_("sittings"))
    def all_sittings(self, puzzle: Puzzle) -> str:
        return _link_to_parts(puzzle, Sitting)

    @admin.display(description=_("solves"))
    def all_solves(self, puzzle: Puzzle) -> str:
        return _link_to_parts(puzzle, Solve)

    @admin.display(description=_("loans"))
    def all_loans(self, puzzle: Puzzle) -> str:
        return _link_to_parts(puzzle, Loan)


def _link_to_parts(puzzle: Puzzle, model: type[Loan | Photo | Sitting | Solve]) -> str:
    count = model.objects.filter(puzzle=puzzle.pk).count()
    return link_to_list(model.__name__.lower(), count, puzzle__id__exact=puzzle.pk)
