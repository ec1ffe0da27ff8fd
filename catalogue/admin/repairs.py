"""Actions on many rows at once. Each shows what it would change, then writes it in the History."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.text import camel_case_to_spaces
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from catalogue import wording
from catalogue.admin.common import MOST_LISTED, and_more, changes_made, in_batches, log_changes
from catalogue.forms.fields import CountField
from catalogue.jigsaw import labels
from catalogue.jigsaw.facts import MAX_COUNT, Fact
from catalogue.jigsaw.grid import Grid
from catalogue.matching import name_key
from catalogue.models import MAX_TAGS_LENGTH, Collection, GridSource, Puzzle, Status
from catalogue.models.grid import FactFields
from config.kit.formatting import number
from config.kit.text import fold

MOST_SPELLINGS = 200
# What the admin's list posts. The preview sends them again, to reach the same action and rows.
_SELECTION_FIELDS = ("action", "select_across", ACTION_CHECKBOX_NAME)


@dataclass(frozen=True)
class Change:
    """One line of a preview."""

    row: Any
    before: str
    after: str = ""
    # Why the row is left as it is.
    obstacle: str = ""


class Repair(forms.Form):
    """The form of an action. A subclass adds its fields, and defines `change` and `apply`."""

    title: Any
    # What changes, as the History names it.
    subject: Any

    def __init__(self, data: Any, rows: QuerySet[Any]) -> None:
        super().__init__(data)
        self.rows = rows

    def change(self, row: Any) -> Change | None:
        """Return what would happen to this row, or None if it needs no change. Saves nothing."""
        raise NotImplementedError

    def apply(self, rows: Sequence[Any]) -> None:
        """Store the change of each of these rows."""
        raise NotImplementedError

    def plan(self) -> list[Change]:
        """Return a Change for each row that needs one. There is none while the form is invalid."""
        if not self.is_valid():
            return []
        changes = []
        for row in self.rows:
            change = self.change(row)
            if change:
                changes.append(change)
        return changes

    def digest_of(self, plan: list[Change]) -> str:
        """A digest of the form's values and of the preview. It changes if either of them does."""
        values = self.cleaned_data if self.is_valid() else None
        lines = [(change.row.pk, change.before, change.after) for change in plan]
        return salted_hmac(__name__, repr([values, lines]), algorithm="sha256").hexdigest()

    @classmethod
    def run(
        cls, model_admin: admin.ModelAdmin[Any], request: HttpRequest, rows: QuerySet[Any]
    ) -> HttpResponse | None:
        """Return the page with the form and its preview, or None once the changes are made."""
        # The first POST comes from the admin's list, and has none of the form's fields.
        data = request.POST if "previewed" in request.POST else None
        form = cls(data, rows)
        plan = form.plan()
        changes = [change for change in plan if not change.obstacle]
        blocked = [change for change in plan if change.obstacle]

        # If the form or the rows have changed since the preview, show a new preview instead.
        digest = form.digest_of(plan)
        was_previewed = request.POST.get("previewed") == digest
        if "apply" in request.POST and was_previewed and changes:
            form._apply_and_log(request, changes)
            return None

        more = ""
        if len(plan) > MOST_LISTED:
            more = and_more(len(plan) - MOST_LISTED)
        context = {
            **model_admin.admin_site.each_context(request),
            "title": cls.title,
            "opts": model_admin.opts,
            "form": form,
            "row_name": rows.model._meta.verbose_name,
            "selection": {name: request.POST.getlist(name) for name in _SELECTION_FIELDS},
            "selected": rows.count(),
            "digest": digest,
            "is_outdated": "apply" in request.POST,
            "changing": len(changes),
            "listed": (blocked + changes)[:MOST_LISTED],
            "more": more,
        }
        return TemplateResponse(request, "admin/catalogue/repair.html", context)

    @transaction.atomic
    def _apply_and_log(self, request: HttpRequest, changes: list[Change]) -> None:
        self.apply([change.row for change in changes])
        entry = gettext("%(subject)s: “%(before)s” became “%(after)s”.")
        history = []
        for change in changes:
            values = {"subject": self.subject, "before": change.before, "after": change.after}
            history.append((change.row, entry % values))
        log_changes(request, history)
        messages.success(request, changes_made(len(changes)))


class MergeSpellings(Repair):
    spellings = forms.MultipleChoiceField(
        label=_("Spellings to replace"), widget=forms.CheckboxSelectMultiple
    )
    into = forms.CharField(label=_("Spelling to keep"), max_length=100)

    def __init__(self, data: Any, rows: QuerySet[Any]) -> None:
        super().__init__(data, rows)
        used = dict(self.count_spellings().most_common(MOST_SPELLINGS))
        self.fields["spellings"].choices = [  # type: ignore[attr-defined]
            (text, f"{text} ({number(used[text])})") for text in sorted(used, key=fold)
        ]
        spellings_by_name = defaultdict(list)
        for text in used:
            spellings_by_name[name_key(text)].append(text)
        # Suggest the commonest name that has several spellings, and keep its commonest one.
        for spellings in spellings_by_name.values():
            if len(spellings) > 1:
                self.initial = {"into": spellings[0], "spellings": spellings[1:]}
                break

    def count_spellings(self) -> Counter[str]:
        raise NotImplementedError

    def _count_values(self, field: str) -> Counter[str]:
        """How many of the selected rows have each text in this field."""
        stored = self.rows.exclude(**{field: ""}).order_by(field).values_list(field)
        return Counter(dict(stored.annotate(Count("pk"))))


class MergeBrands(MergeSpellings):
    title = _("Merge spellings of a brand")
    subject = _("Brand")

    def count_spellings(self) -> Counter[str]:
        return self._count_values("brand")

    def change(self, row: Puzzle) -> Change | None:
        into = self.cleaned_data["into"]
        if row.brand == into or row.brand not in self.cleaned_data["spellings"]:
            return None
        return Change(row, row.brand, into)

    def apply(self, rows: Sequence[Puzzle]) -> None:
        for batch in in_batches([row.pk for row in rows]):
            batch.set_brand(self.cleaned_data["into"])


class MergeTags(MergeSpellings):
    title = _("Merge spellings of a tag")
    subject = _("Tags")

    def count_spellings(self) -> Counter[str]:
        used: Counter[str] = Counter()
        for tags, count in self._count_values("tags").items():
            for tag in labels.split_tags(tags):
                used[tag] += count
        return used

    def clean_into(self) -> str:
        tags = labels.split_tags(self.cleaned_data["into"])
        if len(tags) != 1:
            raise ValidationError(_("Give a single tag."))
        return tags[0]

    def merged(self, tags: list[str]) -> list[str]:
        into = self.cleaned_data["into"]
        replaced = self.cleaned_data["spellings"]
        respelled = [into if tag in replaced else tag for tag in tags]
        # Splitting them again drops a tag that is now there twice.
        return labels.split_tags(labels.join_tags(respelled))

    def change(self, row: Puzzle) -> Change | None:
        tags = self.merged(row.tag_list)
        if tags == row.tag_list:
            return None
        if len(labels.join_tags(tags)) > MAX_TAGS_LENGTH:
            too_long = wording.REFUSALS[wording.Reason.TOO_MANY_TAGS]
            return Change(row, row.tags, obstacle=str(too_long))
        return Change(row, row.tags, labels.join_tags(tags))

    def apply(self, rows: Sequence[Puzzle]) -> None:
        for batch in in_batches([row.pk for row in rows]):
            batch.retag(self.merged)


class SetStatus(Repair):
    title = _("Set a status")
    subject = _("Status")
    status = forms.ChoiceField(label=_("Status"), choices=Status.choices)

    def change(self, row: Puzzle) -> Change | None:
        status = Status(self.cleaned_data["status"])
        if row.status == status:
            return None
        return Change(row, row.get_status_display(), str(status.label))

    def apply(self, rows: Sequence[Puzzle]) -> None:
        for batch in in_batches([row.pk for row in rows]):
            batch.set_status(self.cleaned_data["status"])


class SetGrid(Repair):
    title = _("Set a grid")
    subject = _("Grid")
    grid_columns = CountField(label=wording.LABELS[Fact.COLUMNS], required=True)
    grid_rows = CountField(label=wording.LABELS[Fact.ROWS], required=True)
    source = forms.ChoiceField(
        label=_("Source of the grid"),
        choices=GridSource.choices,
        initial=GridSource.COPIED,
        help_text=_("Only a typed or counted grid is offered for other puzzles of the same cut."),
    )

    @property
    def grid(self) -> Grid:
        return Grid(self.cleaned_data["grid_columns"], self.cleaned_data["grid_rows"])

    def clean(self) -> None:
        if not self.errors and self.grid.pieces > MAX_COUNT:
            raise ValidationError(wording.too_large(self.grid))

    def change(self, row: Puzzle) -> Change | None:
        """Also sets the grid on `row`, without saving. `apply` stores it from there."""
        if row.grid == self.grid:
            return None
        facts = row.facts
        marked = row.box_pieces or row.given_pieces
        typed = ", ".join(wording.phrase(fact, fact.of(facts)) for fact in facts.given)
        before = str(row.grid or typed or gettext("Grid unknown"))
        if marked and abs(self.grid.pieces - marked) > marked / 10:
            too_far = gettext("This grid is too far from its %(pieces)s.")
            pieces = wording.phrase(Fact.PIECES, marked)
            return Change(row, before, obstacle=too_far % {"pieces": pieces})
        if row.irregular:
            return Change(row, before, obstacle=gettext("It has no regular grid."))
        stored = copy(row)
        try:
            row.adopt_grid(self.grid, self.cleaned_data["source"])
        except ValidationError as error:
            return Change(row, before, obstacle=error.messages[0])
        row.follow_grid_in_check(stored)
        return Change(row, before, str(self.grid))

    def apply(self, rows: Sequence[Puzzle]) -> None:
        """One statement for all the puzzles that end with the same facts."""
        names = ["missing_pieces", "checked_on", "check_method"]
        for field in FactFields._meta.fields:
            if field.name not in ("width", "height"):
                names.append(field.name)

        ids_by_values = defaultdict(list)
        for row in rows:
            values = tuple(getattr(row, name) for name in names)
            ids_by_values[values].append(row.pk)

        for values, ids in ids_by_values.items():
            columns = dict(zip(names, values, strict=True))
            for batch in in_batches(ids):
                batch.update(**columns, updated_at=timezone.now())


class Hide(Repair):
    title = _("Hide from visitors")
    subject = _("Sharing")
    reason = forms.CharField(
        label=_("Reason"),
        help_text=_("The owner reads this."),
        max_length=500,
        widget=forms.Textarea(attrs={"rows": 3}),
    )

    def change(self, row: Collection) -> Change | None:
        if row.hidden:
            return None
        hidden = gettext("Hidden: %(reason)s") % self.cleaned_data
        return Change(row, str(row.sharing.label), hidden)

    def apply(self, rows: Sequence[Collection]) -> None:
        for collection in rows:
            collection.hide(self.cleaned_data["reason"])


def action(repair: type[Repair]) -> Any:
    """A repair as an entry of `ModelAdmin.actions`."""

    def run(model_admin: Any, request: HttpRequest, rows: QuerySet[Any]) -> HttpResponse | None:
        return repair.run(model_admin, request, rows)

    # The admin tells its actions apart by their functions' names.
    run.__name__ = camel_case_to_spaces(repair.__name__).replace(" ", "_")
    return admin.action(run, description=repair.title, permissions=["change"])
