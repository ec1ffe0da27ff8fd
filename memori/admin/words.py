"""The admin of phrases, word lists and homework."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.db.models.functions import Length
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.kit.admin_guards import NoAdding, PlayAdmin, PlayRecordAdmin, ReadOnly
from config.kit.forms import MergingModelForm
from memori.forms.fields import NameField
from memori.forms.homework import LastDayForm
from memori.models import Answer, Homework, Phrase, Pupil, Visit, WordList
from memori.rules.phrases import letters_of


@admin.register(Phrase)
class PhraseAdmin(admin.ModelAdmin[Phrase]):
    form = MergingModelForm
    list_display = ["text", "language", "letters"]
    list_filter = ["language"]
    search_fields = ["text"]

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        """Shortest first, as a game meets them."""
        return [Length("text").asc()]

    @admin.display(description=_("letters"))
    def letters(self, phrase: Phrase) -> int:
        return len(letters_of(phrase.text))


@admin.register(WordList)
class WordListAdmin(NoAdding, admin.ModelAdmin[WordList]):
    form = MergingModelForm
    list_display = ["title", "owner", "language", "accents_count"]
    list_filter = ["language", "accents_count"]
    list_select_related = ["owner"]
    search_fields = ["title", "owner__username"]
    readonly_fields = ["owner"]
    view_on_site = False


class PupilInline(ReadOnly, admin.TabularInline[Pupil, Homework]):
    model = Pupil
    fields = readonly_fields = ("name", "player")
    can_delete = False
    show_change_link = True
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Pupil]:
        return super().get_queryset(request).select_related("player")


@admin.register(Homework)
class HomeworkAdmin(NoAdding, admin.ModelAdmin[Homework]):
    form = LastDayForm
    list_display = ["title", "owner", "language", "set_at", "last_day"]
    list_filter = ["language", "accents_count"]
    list_select_related = ["owner"]
    search_fields = ["title", "owner__username", "=code", "=join_code"]
    readonly_fields = ["owner", "word_list", "code", "join_code", "set_at", "time_zone"]
    fields = [
        "title",
        "text",
        "sentences",
        "language",
        "accents_count",
        "last_day",
        *readonly_fields,
    ]
    inlines = [PupilInline]


class RenamePupilForm(MergingModelForm):
    name = NameField(label=_("Name"))

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        homework = self.instance.homework
        # The admin's transaction holds the lock until the name is saved.
        homework.lock()
        if homework.pupil_named(name) not in (None, self.instance):
            raise forms.ValidationError(gettext("Two players have the same name. Tell them apart."))
        return name


class VisitInline(ReadOnly, admin.TabularInline[Visit, Pupil]):
    model = Visit
    fields = readonly_fields = ("is_test", "started_at", "finished_at")
    can_delete = False
    show_change_link = True
    view_on_site = False


@admin.register(Pupil)
class PupilAdmin(PlayAdmin[Pupil]):
    form = RenamePupilForm
    list_display = ["__str__", "name", "homework", "word_list", "player"]
    list_filter = [("homework", admin.EmptyFieldListFilter)]
    list_select_related = ["homework", "word_list", "player"]
    search_fields = ["name", "player__username", "homework__title", "homework__owner__username"]
    readonly_fields = ["homework", "word_list", "player"]
    inlines = [VisitInline]
    view_on_site = False

    def has_change_permission(self, request: HttpRequest, obj: Pupil | None = None) -> bool:
        """A member who practises their own list has no name to correct."""
        has_name = obj is None or obj.homework_id is not None
        return has_name and super().has_change_permission(request, obj)


class AnswerInline(ReadOnly, admin.TabularInline[Answer, Visit]):
    model = Answer
    fields = readonly_fields = ("word", "typed", "is_right", "is_first")
    can_delete = False


@admin.register(Visit)
class VisitAdmin(ReadOnly, PlayAdmin[Visit]):
    """Deleting a test lets its pupil take it again."""

    list_display = ["__str__", "name", "title", "is_test", "started_at", "finished_at"]
    list_filter = ["is_test"]
    list_select_related = ["pupil__homework", "pupil__word_list"]
    search_fields = ["pupil__name", "pupil__player__username", "pupil__homework__title"]
    inlines = [AnswerInline]
    view_on_site = False

    @admin.display(description=_("pupil"), ordering="pupil__name")
    def name(self, visit: Visit) -> str:
        return visit.pupil.name

    @admin.display(description=_("title"))
    def title(self, visit: Visit) -> str:
        return visit.pupil.source.title


@admin.register(Answer)
class AnswerAdmin(PlayRecordAdmin[Answer]):
    list_display = ["word", "typed", "is_right", "is_first", "visit"]
    list_filter = ["is_right", "is_first", "visit__is_test"]
    list_select_related = ["visit"]
    search_fields = ["word", "typed", "visit__pupil__player__username"]
    ordering = ["-pk"]
