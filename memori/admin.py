from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.db.models.functions import Length
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from config.kit.admin_filters import GuestFilter
from config.kit.admin_guards import PlayAdmin, PlayRecordAdmin, ReadOnly
from memori import wording
from memori.forms import NamesField
from memori.models import Game, Phrase, Preferences, Room, Round
from memori.models.game import GameQuerySet
from memori.rules.phrases import letters_of

COLUMNS = ("number", "attempt", "shown_at", "string", "answer", "is_right")


class RoundColumns:
    @admin.display(description=_("string"))
    def string(self, round_: Round) -> str:
        return round_.disclosed_text or str(_("(hidden until answered)"))

    @admin.display(description=_("right answer"), boolean=True)
    def is_right(self, round_: Round) -> bool | None:
        return round_.state.is_right if round_.answer else None


class RoundInline(RoundColumns, ReadOnly, admin.TabularInline[Round, Game]):
    model = Round
    fields = readonly_fields = COLUMNS
    can_delete = False


class GuestRoundFilter(GuestFilter):
    lookup = "game__player__is_guest"


@admin.register(Round)
class RoundAdmin(RoundColumns, PlayRecordAdmin[Round]):
    secret_fields = {"text"}
    list_display = fields = readonly_fields = ("game", *COLUMNS)
    list_filter = [GuestRoundFilter, "game__level", ("answer", admin.EmptyFieldListFilter)]
    search_fields = ["game__player__username", "answer"]
    ordering = ["-shown_at"]


class RenameForm(forms.ModelForm[Game]):
    names = NamesField(label=_("Names"), required=False)

    def clean_names(self) -> list[str]:
        """Each name stands for an attempt, so their number cannot change."""
        names: list[str] = self.cleaned_data["names"]
        if len(names) != (count := len(self.instance.names)):
            message = ngettext(
                "This game takes exactly %(count)s name.",
                "This game takes exactly %(count)s names.",
                count,
            )
            raise forms.ValidationError(message, params={"count": count})
        return names


@admin.register(Game)
class GameAdmin(PlayAdmin[Game]):
    """Names can be corrected. Everything else follows from the rounds."""

    list_display = ["__str__", "player", "mode", "players", "score", "started_at", "is_over"]
    list_filter = [
        GuestFilter,
        "level",
        "phrase_language",
        ("finished_at", admin.EmptyFieldListFilter),
        ("room", admin.EmptyFieldListFilter),
    ]
    list_select_related = ["player"]
    search_fields = ["player__username", "names", "room__code"]
    date_hierarchy = "started_at"
    readonly_fields = ["player", "room", "mode", "score", "started_at", "finished_at"]
    inlines = [RoundInline]
    actions = ["end_games"]
    view_on_site = False

    def get_fields(self, request: HttpRequest, obj: Game | None = None) -> list[Any]:
        return [*self.readonly_fields, *(["names"] if obj and obj.names else [])]

    def get_form(
        self, request: HttpRequest, obj: Game | None = None, change: bool = False, **kwargs: Any
    ) -> type[forms.ModelForm[Game]]:
        form = RenameForm if obj and obj.names else forms.ModelForm
        return super().get_form(request, obj, change, **kwargs | {"form": form})

    @admin.display(description=_("mode"))
    def mode(self, game: Game) -> str:
        return wording.summary(game.options)

    @admin.display(description=_("names"))
    def players(self, game: Game) -> str:
        return ", ".join(game.names)

    @admin.display(description=_("game over"), boolean=True, ordering="finished_at")
    def is_over(self, game: Game) -> bool:
        return game.is_over

    @admin.action(description=_("End the selected games"), permissions=["change"])
    def end_games(self, request: HttpRequest, games: GameQuerySet) -> None:
        for game in games:
            game.stop()
        self.message_user(request, _("The selected games are over."))


class SeatInline(ReadOnly, admin.TabularInline[Game, Room]):
    model = Game
    fields = readonly_fields = ("player", "names", "score", "finished_at")
    can_delete = False
    show_change_link = True
    view_on_site = False


class GuestRoomFilter(GuestFilter):
    """A room is the guests' when no account has a seat in it."""

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        with_account = Room.objects.filter(seats__player__is_guest=False)
        if self.value() == "only":
            return queryset.exclude(pk__in=with_account)
        return queryset if self.value() == "all" else queryset.filter(pk__in=with_account)


@admin.register(Room)
class RoomAdmin(PlayAdmin[Room]):
    list_display = ["code", "mode", "players", "opened_at", "is_over"]
    list_filter = [GuestRoomFilter, "level", "phrase_language"]
    search_fields = ["code", "seats__player__username", "seats__names"]
    date_hierarchy = "opened_at"
    fields = readonly_fields = ("code", "mode", "opened_at", "ended_at", "is_over", "rematch")
    inlines = [SeatInline]
    actions = ["end_games"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        return super().get_queryset(request).prefetch_related("seats")

    @admin.display(description=_("mode"))
    def mode(self, room: Room) -> str:
        return wording.summary(room.options)

    @admin.display(description=_("names"))
    def players(self, room: Room) -> str:
        return ", ".join(game.names[0] for game in room.present)

    @admin.display(description=_("game over"), boolean=True)
    def is_over(self, room: Room) -> bool:
        return room.is_over

    @admin.action(description=_("End the selected games"), permissions=["change"])
    def end_games(self, request: HttpRequest, rooms: QuerySet[Room]) -> None:
        for room in rooms:
            room.end()
        self.message_user(request, _("The selected games are over."))


@admin.register(Phrase)
class PhraseAdmin(admin.ModelAdmin[Phrase]):
    list_display = ["text", "language", "letters"]
    list_filter = ["language"]
    search_fields = ["text"]

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        """Shortest first, as a game meets them."""
        return [Length("text").asc()]

    @admin.display(description=_("letters"))
    def letters(self, phrase: Phrase) -> int:
        return len(letters_of(phrase.text))


@admin.register(Preferences)
class PreferencesAdmin(PlayAdmin[Preferences]):
    list_display = ["player", "level", "mode", "company", "name"]
    list_filter = [GuestFilter, "level", "mode", "company"]
    search_fields = ["player__username", "name"]
    readonly_fields = ["player", "names", "pace"]
