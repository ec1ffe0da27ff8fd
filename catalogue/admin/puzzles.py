from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from catalogue.admin.parts import LoanInline, PhotoInline, SolveInline
from catalogue.forms.puzzle import DETAILS, BasePuzzleForm
from catalogue.models import GIVEN, Puzzle
from catalogue.pages.calculation import DISPLAY_ORDER, Calculation
from catalogue.views.photos import store_uploads


class PhotosInput(forms.FileInput):
    allow_multiple_selected = True


class PuzzleAdminForm(BasePuzzleForm):
    """A derived fact is a hint beside a blank input, so that saving keeps it derived."""

    new_photos = forms.Field(label=_("Add photos"), widget=PhotosInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for line in Calculation.of(self.instance).lines:
            if line.derived:
                field = self.fields[GIVEN[line.fact]]
                field.widget.attrs["placeholder"] = line.text
                field.help_text = gettext("Derived: %(value)s") % {"value": line.text}


@admin.register(Puzzle)
class PuzzleAdmin(admin.ModelAdmin[Puzzle]):
    form = PuzzleAdminForm
    inlines = [PhotoInline, SolveInline, LoanInline]
    fieldsets = [
        (None, {"fields": ["owner", "title", "box_pieces", ("width", "height", "unit")]}),
        (
            _("Grid"),
            {
                "description": _("Type what is known. Blank facts are derived on saving."),
                "fields": [*(GIVEN[fact] for fact in DISPLAY_ORDER), "irregular", "verdict"],
            },
        ),
        (_("Details"), {"fields": [*DETAILS, "new_photos"]}),
        (
            _("Identifier and dates"),
            {"classes": ["collapse"], "fields": ["uuid", "created_at", "updated_at"]},
        ),
    ]
    list_display = ["name", "owner", "brand", "shown_pieces", "grid_text", "known_format", "status"]
    list_filter = ["status", "known_format", "missing_facts", "irregular", "rating", "created_at"]
    list_select_related = ["owner"]
    search_fields = ["title"]
    search_help_text = _(
        "Title, brand, artist, barcode, tag, place, notes, or the owner’s username."
    )
    autocomplete_fields = ["owner"]
    ordering = ["-pk"]

    def get_readonly_fields(self, request: HttpRequest, obj: Puzzle | None = None) -> list[str]:
        return ["verdict", "uuid", "created_at", "updated_at", *(["owner"] if obj else [])]

    def get_search_results(
        self, request: HttpRequest, queryset: Any, search_term: str
    ) -> tuple[QuerySet[Puzzle], bool]:
        text = search_term.replace("\0", "").strip()
        if not text:
            return queryset, False
        by_owner = queryset.filter(owner__username__iexact=text)
        return queryset.search(text, private=True) | by_owner, False

    def get_view_on_site_url(self, obj: Puzzle | None = None) -> str | None:
        shared = obj and Puzzle.objects.visible_to(None).filter(pk=obj.pk).exists()
        return obj.get_absolute_url() if obj and shared else None

    def save_model(self, request: HttpRequest, obj: Puzzle, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        request.saved_puzzle = obj  # type: ignore[attr-defined]

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """Photos are decoded once the admin's transaction, which holds the write lock, is over."""
        response = super().changeform_view(request, *args, **kwargs)
        if puzzle := getattr(request, "saved_puzzle", None):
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
