"""The admin of games, rooms, their rounds, and players' settings."""

from typing import Any, TypeVar

from django import forms
from django.contrib import admin
from django.contrib.admin.views.main import SEARCH_VAR
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.kit.admin_filters import GuestFilter
from config.kit.admin_guards import PlayAdmin, PlayRecordAdmin, ReadOnly
from config.kit.forms import MergingModelForm
from config.kit.text import fold
from memori import wording
from memori.forms.fields import NameField
from memori.models import Game, Preferences, Room, Round
from memori.models.room import Ending

Played = TypeVar("Played", Game, Room)

# The link from a user's page.
ROOMS_OF_A_USER = "seats__player__id__exact"
ROUND_COLUMNS = ("number", "attempt", "shown_at", "string", "answer", "is_right")


class EndingForm(MergingModelForm):
    end_now = forms.BooleanField(
        label=_("End it now"), help_text=_("What was scored stands."), required=False
    )


class RenameForm(EndingForm):
    """A field for each name, since each stands for an attempt and their number cannot change."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial.update(zip(self.name_fields, self.instance.names, strict=True))

    @property
    def name_fields(self) -> list[str]:
        return [name for name in self.fields if name.startswith("name_")]

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        names = [self.cleaned_data[field] for field in self.name_fields]
        is_taken = len({fold(name) for name in names}) < len(names)
        room = self.instance.room
        if room and names != self.instance.names:
            # The admin's transaction holds the lock until the name is saved.
            room.lock()
            is_taken = room.seat_named(names[0]) not in (None, self.instance)
        if is_taken:
            raise forms.ValidationError(gettext("Two players have the same name. Tell them apart."))
        self.cleaned_data["names"] = names
        return self.cleaned_data


class EndingAdmin(PlayAdmin[Played]):
    """Can end a game or room from its page, or several from the list, and logs that it did."""

    form = EndingForm
    actions = ["end_games"]
    secret_fields = {"text", "strings"}

    def end(self, request: HttpRequest, row: Played) -> bool:
        """Ends it, and returns whether it was still going."""
        raise NotImplementedError

    def save_model(self, request: HttpRequest, obj: Played, form: Any, change: bool) -> None:
        form.has_ended = form.cleaned_data.get("end_now") and self.end(request, obj)

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        if form.has_ended and form.changed_data == ["end_now"]:
            return gettext("Ended the game.")
        return super().construct_change_message(request, form, formsets, add)

    @admin.display(description=_("mode"))
    def summary(self, row: Played) -> str:
        return wording.summary(row.options)

    @admin.action(description=_("End the selected games"), permissions=["change"])
    def end_games(self, request: HttpRequest, rows: QuerySet[Played]) -> None:
        for row in rows:
            if self.end(request, row):
                self.log_change(request, row, gettext("Ended the game."))
        self.message_user(request, _("The selected games are over."))


class StateFilter(admin.SimpleListFilter):
    title = _("state")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, Any]]:
        return [("going", _("Under way")), ("over", _("Game over"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        column = "ended_at" if queryset.model is Room else "finished_at"
        if self.value() is None:
            return queryset
        return queryset.filter(**{f"{column}__isnull": self.value() == "going"})


class RoundColumns:
    @admin.display(description=_("string"))
    def string(self, round_: Round) -> str:
        return round_.disclosed_text or str(_("(hidden until answered)"))

    @admin.display(description=_("right answer"), boolean=True)
    def is_right(self, round_: Round) -> bool | None:
        return round_.state.is_right if round_.answer else None


class RoundInline(RoundColumns, ReadOnly, admin.TabularInline[Round, Game]):
    model = Round
    fields = readonly_fields = ROUND_COLUMNS
    can_delete = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Round]:
        return super().get_queryset(request).select_related("game__room")


class GuestRoundFilter(GuestFilter):
    lookup = "game__player__is_guest"


@admin.register(Round)
class RoundAdmin(RoundColumns, PlayRecordAdmin[Round]):
    secret_fields = {"text", "strings"}
    list_display = fields = readonly_fields = ("game", *ROUND_COLUMNS)
    list_filter = [GuestRoundFilter, "game__level", ("answer", admin.EmptyFieldListFilter)]
    list_select_related = ["game__room"]
    search_fields = ["game__player__username", "answer"]
    ordering = ["-shown_at"]


@admin.register(Game)
class GameAdmin(EndingAdmin[Game]):
    """Names can be corrected. Everything else follows from the rounds."""

    list_display = ["__str__", "player", "summary", "players", "score", "started_at", "is_over"]
    list_filter = [
        GuestFilter,
        StateFilter,
        "mode",
        "level",
        "phrase_language",
        ("room", admin.EmptyFieldListFilter),
    ]
    list_select_related = ["player"]
    search_fields = ["player__username", "names", "room__code"]
    date_hierarchy = "started_at"
    readonly_fields = [
        "player",
        "room",
        "summary",
        "score",
        "started_at",
        "finished_at",
        "ended_by_admin",
    ]
    inlines = [RoundInline]
    view_on_site = False

    def get_fields(self, request: HttpRequest, obj: Game | None = None) -> list[Any]:
        if obj is None or not self.has_change_permission(request, obj):
            return [*self.readonly_fields, "players"]
        fields = [*self.readonly_fields, *_name_fields(obj)]
        if not obj.is_over:
            fields.append("end_now")
        return fields

    def get_form(
        self, request: HttpRequest, obj: Game | None = None, change: bool = False, **kwargs: Any
    ) -> type[forms.ModelForm[Game]]:
        if obj and obj.names:
            # The admin only accepts extra fields that are declared on the form's class.
            kwargs["form"] = type("RenameForm", (RenameForm,), _name_fields(obj))
        return super().get_form(request, obj, change, **kwargs)

    def save_model(self, request: HttpRequest, obj: Game, form: Any, change: bool) -> None:
        if form.cleaned_data.get("names", obj.names) != obj.names:
            Room.objects.filter(seats=obj).note_change()
            Game.objects.filter(pk=obj.pk).update(names=form.cleaned_data["names"])
        super().save_model(request, obj, form, change)

    def delete_model(self, request: HttpRequest, obj: Game) -> None:
        self.delete_queryset(request, Game.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> None:
        Room.objects.filter(pk__in=queryset.values("room")).note_change()
        super().delete_queryset(request, queryset)

    def end(self, request: HttpRequest, row: Game) -> bool:
        return row.stop(by_admin=True)

    @admin.display(description=_("names"))
    def players(self, game: Game) -> str:
        return ", ".join(game.names)

    @admin.display(description=_("game over"), boolean=True, ordering="finished_at")
    def is_over(self, game: Game) -> bool:
        return game.is_over


def _name_fields(game: Game) -> dict[str, forms.Field]:
    label = gettext("Player %(number)s")
    numbers = range(1, len(game.names) + 1)
    return {f"name_{number}": NameField(label=label % {"number": number}) for number in numbers}


class SeatInline(ReadOnly, admin.TabularInline[Game, Room]):
    model = Game
    verbose_name = _("seat")
    verbose_name_plural = _("seats")
    fields = readonly_fields = ("seat_name", "player", "role", "score", "finished_at")
    can_delete = False
    show_change_link = True
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).select_related("player")

    @admin.display(description=_("name"))
    def seat_name(self, game: Game) -> str:
        return game.name


class GuestRoomFilter(GuestFilter):
    """A room is the guests' when no account has a seat in it."""

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        with_account = Room.objects.filter(seats__player__is_guest=False)
        if self.value() == "only":
            return queryset.exclude(pk__in=with_account)
        is_sought = any(request.GET.get(name) for name in (SEARCH_VAR, ROOMS_OF_A_USER))
        self.hides_guests = self.value() != "all" and not is_sought
        if self.hides_guests:
            return queryset.filter(pk__in=with_account)
        return queryset


@admin.register(Room)
class RoomAdmin(EndingAdmin[Room]):
    list_display = ["code", "summary", "is_class", "players", "opened_at", "is_over"]
    list_filter = [GuestRoomFilter, StateFilter, "mode", "level", "phrase_language"]
    search_fields = ["code", "=join_code", "seats__player__username", "seats__names"]
    date_hierarchy = "opened_at"
    readonly_fields = [
        "code",
        "join_code",
        "summary",
        "is_class",
        "is_locked",
        "opened_at",
        "ended_at",
        "who_ended",
        "rematch",
    ]
    inlines = [SeatInline]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup == ROOMS_OF_A_USER or super().lookup_allowed(lookup, value, request)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        return super().get_queryset(request).prefetch_related("seats")

    def get_fields(self, request: HttpRequest, obj: Room | None = None) -> list[Any]:
        if obj and not obj.ended_at and self.has_change_permission(request, obj):
            return [*self.readonly_fields, "end_now"]
        return list(self.readonly_fields)

    def end(self, request: HttpRequest, row: Room) -> bool:
        return row.end(request.user, Ending.ADMIN)  # type: ignore[arg-type]

    @admin.display(description=_("names"))
    def players(self, room: Room) -> str:
        return ", ".join(game.name for game in room.seats.all() if game.names)

    @admin.display(description=_("class game"), boolean=True)
    def is_class(self, room: Room) -> bool:
        return room.is_class

    @admin.display(description=_("game over"), boolean=True, ordering="ended_at")
    def is_over(self, room: Room) -> bool:
        return room.ended_at is not None

    @admin.display(description=_("ended by"))
    def who_ended(self, room: Room) -> str:
        if room.ended_by is None:
            return room.get_ending_display() or "-"
        seat = room.seat_of(room.ended_by) if room.ending == Ending.PLAYER else None
        who = f"{seat.name}, {room.ended_by}" if seat else room.ended_by
        return f"{room.get_ending_display()} ({who})"


@admin.register(Preferences)
class PreferencesAdmin(PlayAdmin[Preferences]):
    form = MergingModelForm
    list_display = ["player", "level", "mode", "company", "name"]
    list_filter = [GuestFilter, "level", "mode", "company"]
    search_fields = ["player__username", "name"]
    exclude = ["names"]
    readonly_fields = ["player", "players", "pace"]

    @admin.display(description=_("names"))
    def players(self, preferences: Preferences) -> str:
        return ", ".join(preferences.names)
