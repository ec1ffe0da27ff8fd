"""Collections and the reports on them, which is where an admin moderates."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from catalogue import samples
from catalogue.admin.common import CatalogueAdmin, changes_made, link_to_list, log_changes
from catalogue.admin.repairs import Hide, action
from catalogue.models import Collection, Report, Sharing
from config.kit.admin_guards import NoAdding
from config.kit.forms import MergingForm, MergingModelForm

_SECRETS = {"link_key", "wishlist_key"}


class CollectionForm(MergingForm, forms.ModelForm[Collection]):
    def clean(self) -> None:
        cleaned = self.cleaned_data
        if cleaned.get("hidden") and cleaned.get("hidden_reason") == "":
            self.add_error("hidden_reason", _("Tell the owner why."))
        if cleaned.get("hidden") and cleaned.get("public") and not self.instance.public:
            self.add_error("public", _("A hidden collection cannot be public."))
        super().clean()


class SharingFilter(admin.SimpleListFilter):
    title = _("sharing")
    parameter_name = "sharing"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, Any]]:
        return [*Sharing.choices, ("hidden", _("Hidden")), ("reported", _("Reported"))]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        conditions = {
            Sharing.PRIVATE.value: Q(public=False, link_key=""),
            Sharing.LINK.value: Q(public=False) & ~Q(link_key=""),
            Sharing.PUBLIC.value: Q(public=True),
            "hidden": Q(hidden=True),
            "reported": Q(Exists(Report.objects.filter(collection=OuterRef("pk"), handled=False))),
        }
        return queryset.filter(conditions.get(self.value() or "", Q()))


@admin.register(Collection)
class CollectionAdmin(CatalogueAdmin[Collection]):
    form = CollectionForm
    actions = [action(Hide), "unhide"]
    fieldsets = [
        (None, {"fields": ["owner", "name", "currency", "unit", "puzzles", "reports"]}),
        (_("Sharing"), {"fields": ["seen_by", "wishlist", "public", "hidden", "hidden_reason"]}),
    ]
    list_display = ["__str__", "owner", "puzzles", "seen_by", "is_sample", "currency"]
    list_filter = [SharingFilter, "is_sample", "currency"]
    list_select_related = ["owner"]
    search_fields = ["name", "owner__username"]
    autocomplete_fields = ["owner"]
    ordering = ["owner__username"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Collection]:
        return super().get_queryset(request).annotate(puzzle_count=Count("owner__puzzles"))

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """A list filtered by `?link_key__startswith=a` would reveal a key letter by letter."""
        if _SECRETS.intersection(lookup.split("__")):
            return False
        return super().lookup_allowed(lookup, value, request)

    def get_readonly_fields(self, request: HttpRequest, obj: Collection | None = None) -> list[str]:
        """The owner cannot be changed, because deleting the sample also deletes its owner."""
        names = ["puzzles", "reports", "seen_by", "wishlist"]
        if obj:
            names.append("owner")
        return names

    def get_view_on_site_url(self, obj: Collection | None = None) -> str | None:
        return obj.get_absolute_url() if obj and obj.public else None

    @admin.display(description=_("puzzles"), ordering="puzzle_count")
    def puzzles(self, collection: Collection) -> str:
        count = getattr(collection, "puzzle_count", 0)
        return link_to_list("puzzle", count, owner__id__exact=collection.owner_id)

    @admin.display(description=_("open reports"))
    def reports(self, collection: Collection) -> str:
        count = collection.reports.filter(handled=False).count() if collection.pk else 0
        return link_to_list("report", count, collection__id__exact=collection.pk, handled__exact=0)

    @admin.display(description=_("sharing"))
    def seen_by(self, collection: Collection) -> str:
        return gettext("Hidden") if collection.hidden else str(collection.sharing.label)

    @admin.display(description=_("wish list shared by link"), boolean=True)
    def wishlist(self, collection: Collection) -> bool:
        return collection.shares_wishlist

    @admin.action(description=_("Let the owner share again"), permissions=["change"])
    def unhide(self, request: HttpRequest, queryset: QuerySet[Collection]) -> None:
        hidden = list(queryset.filter(hidden=True))
        for collection in hidden:
            collection.unhide()
        log_changes(request, ((one, gettext("No longer hidden.")) for one in hidden))
        self.message_user(request, changes_made(len(hidden)))

    def save_model(self, request: HttpRequest, obj: Collection, form: Any, change: bool) -> None:
        if obj.hidden and "hidden" in form.changed_data:
            obj.hide(obj.hidden_reason)
            return
        if "public" in form.changed_data and not obj.public:
            # A link from before it was public would keep it open.
            obj.share(Sharing.PRIVATE, wishlist=obj.shares_wishlist)
        if obj.hidden:
            obj.save()
        else:
            obj.unhide()

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        """The ban is stored in this row, so deleting it would let its owner share again."""
        names, counts, forbidden, _protected = super().get_deleted_objects(objs, request)
        sentence = gettext("The ban on %(collection)s. Let the owner share again first.")
        bans = [sentence % {"collection": one} for one in objs if one.hidden and not one.is_sample]
        return names, counts, forbidden, bans

    def delete_model(self, request: HttpRequest, obj: Collection) -> None:
        self.delete_queryset(request, Collection.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Collection]) -> None:
        """Deleting a collection keeps its owner's puzzles, unless it is the sample."""
        if queryset.filter(is_sample=True).exists():
            samples.remove()
        super().delete_queryset(request, queryset.filter(hidden=False))


@admin.register(Report)
class ReportAdmin(NoAdding, CatalogueAdmin[Report]):
    form = MergingModelForm
    actions = ["hide", "mark_handled"]
    fields = ["collection", "public_page", "created_at", "reason", "handled"]
    readonly_fields = ["collection", "public_page", "created_at", "reason"]
    list_display = ["summary", "collection", "public_page", "created_at", "handled"]
    list_filter = ["handled"]
    list_select_related = ["collection__owner"]
    search_fields = ["reason", "collection__name", "collection__owner__username"]
    ordering = ["handled", "-pk"]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Those who report are promised that admins are not told who they are."""
        return "sender" not in lookup and super().lookup_allowed(lookup, value, request)

    def has_hide_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("catalogue.change_collection")

    @admin.display(description=_("reason"))
    def summary(self, report: Report) -> str:
        return Truncator(report.reason).chars(80)

    @admin.display(description=_("public page"))
    def public_page(self, report: Report) -> str | None:
        if report.collection.sharing != Sharing.PUBLIC:
            return None
        url = report.collection.get_absolute_url()
        return format_html('<a href="{}">{}</a>', url, gettext("View on site"))

    @admin.action(description=_("Hide the reported collections"), permissions=["hide"])
    def hide(self, request: HttpRequest, queryset: QuerySet[Report]) -> HttpResponse | None:
        reported = Collection.objects.filter(pk__in=queryset.values("collection"))
        return Hide.run(self, request, reported.select_related("owner").order_by("pk"))

    @admin.action(description=_("Mark as dealt with"), permissions=["change"])
    def mark_handled(self, request: HttpRequest, queryset: QuerySet[Report]) -> None:
        waiting = queryset.filter(handled=False)
        log_changes(request, ((report, gettext("Dealt with.")) for report in waiting))
        self.message_user(request, changes_made(waiting.update(handled=True)))
