"""Games and their moves."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from config.kit.admin_filters import GuestFilter
from config.kit.admin_guards import PlayRecordAdmin, ReadOnly
from config.kit.formatting import clock
from config.kit.forms import MergingForm
from mastermind import wording
from mastermind.admin.common import CodeAdmin, GameGuestFilter, colours_unless, with_is_live
from mastermind.models import (
    Game,
    Move,
)
from mastermind.models.games import GameQuerySet

LONGEST_GAME = timedelta(days=365)


def _guessed_colours(move: Any) -> str:
    # A winning row is the code itself, and the others lead to it.
    return colours_unless(move.is_live, move.guess)


class MoveInline(ReadOnly, admin.TabularInline[Move, Game]):
    model = Move
    fields = readonly_fields = ("number", "colours", "exact", "misplaced")
    can_delete = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Move]:
        return with_is_live(super().get_queryset(request), "game__code_key", game="game")

    @admin.display(description=_("guess"))
    def colours(self, move: Move) -> str:
        if move.pk is None:
            return ""
        return _guessed_colours(move)


@admin.register(Move)
class MoveAdmin(CodeAdmin[Move], PlayRecordAdmin[Move]):
    list_shows_codes = True
    list_display = fields = ("number", "game", "player", "colours", "exact", "misplaced")
    list_filter = [GameGuestFilter, "game__mode", "game__level", "exact"]
    list_select_related = ["game__player"]
    ordering = ["-pk"]
    search_fields = ["game__player__username"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Move]:
        return with_is_live(super().get_queryset(request), "game__code_key", game="game")

    def code_key_of(self, row: Move) -> UUID:
        return row.game.code_key

    @admin.display(description=_("player"), ordering="game__player__username")
    def player(self, move: Move) -> str:
        return str(move.game.player)

    @admin.display(description=_("guess"))
    def colours(self, move: Move) -> str:
        return _guessed_colours(move)


class ClockField(forms.DurationField):
    """Shows 1:02:05. Losing the fraction of a second does not count as a change."""

    def prepare_value(self, value: Any) -> Any:
        return clock(value) if isinstance(value, timedelta) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.to_python(self.prepare_value(initial)), data)


class GameForm(MergingForm, forms.ModelForm[Game]):
    class Meta:
        field_classes = {"elapsed": ClockField}

    def clean_elapsed(self) -> timedelta:
        elapsed: timedelta = self.cleaned_data["elapsed"]
        if not timedelta() <= elapsed <= LONGEST_GAME:
            raise ValidationError(gettext("A playing time lies between zero and a year."))
        return elapsed

    def clean_assisted(self) -> bool:
        game = self.instance
        assisted = bool(self.cleaned_data["assisted"])
        used_an_aid = game.assisted and game.has_aids
        if not assisted and (game.hints or used_an_aid):
            raise ValidationError(gettext("This game had a hint or an aid."))
        return assisted


@admin.register(Game)
class GameAdmin(CodeAdmin[Game]):
    """Only what no rule depends on can be edited, and only once the game is over."""

    form = GameForm
    inlines = [MoveInline]
    actions = ["end_games"]
    date_hierarchy = "played_at"
    list_display = ["__str__", "player", "status", "turn", "time", "played_at"]
    list_filter = [GuestFilter, "mode", "level", "status", "assisted"]
    list_select_related = ["player"]
    search_fields = ["player__username", "player__email", "challenge__slug"]
    view_on_site = False
    fields = (
        "player",
        "status",
        "mode",
        "level",
        "shape",
        "secret_colours",
        "assisted",
        "elapsed",
        "skill",
        "hints_taken",
        "shows_count",
        "warns",
        "daily",
        "is_late",
        "challenge",
        "is_second_try",
        "ended_by_admin",
        "started_at",
        "played_at",
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return with_is_live(super().get_queryset(request), game="pk")

    def get_fields(self, request: HttpRequest, obj: Game | None = None) -> Any:
        """Swaps a read-only `elapsed` for `time`, since Django would show its microseconds."""
        if obj and obj.is_over and self.has_change_permission(request, obj):
            return self.fields
        return ["time" if name == "elapsed" else name for name in self.fields]

    def get_readonly_fields(self, request: HttpRequest, obj: Game | None = None) -> list[str]:
        editable = ["assisted", "elapsed"] if obj and obj.is_over else []
        return [name for name in self.get_fields(request, obj) if name not in editable]

    def save_model(self, request: HttpRequest, obj: Game, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "elapsed" in form.changed_data:
            # The corrected time is then the one in a challenge's standings too.
            Game.objects.filter(pk=obj.pk).update(away=timedelta())

    def delete_model(self, request: HttpRequest, obj: Game) -> None:
        Game.objects.filter(pk=obj.pk).record_sightings()
        super().delete_model(request, obj)

    def delete_queryset(self, request: HttpRequest, queryset: Any) -> None:
        queryset.record_sightings()
        super().delete_queryset(request, queryset)

    @admin.display(description=_("format"))
    def shape(self, game: Game) -> str:
        return wording.whole_format(game.format)

    @admin.display(description=_("playing time"), ordering="elapsed")
    def time(self, game: Game) -> str:
        return clock(game.elapsed)

    @admin.display(description=_("secret code"))
    def secret_colours(self, game: Any) -> str:
        return colours_unless(not game.is_over or game.is_live, game.secret)

    @admin.display(description=_("hints taken"))
    def hints_taken(self, game: Game) -> int:
        return len(game.hints)

    @admin.action(description=_("End the selected games as given up"), permissions=["change"])
    def end_games(self, request: HttpRequest, games: GameQuerySet) -> None:
        ended = games.end_by_admin()
        for game in ended:
            self.log_change(request, game, gettext("Ended as given up."))
        done = ngettext("%(count)s game was ended.", "%(count)s games were ended.", len(ended))
        self.message_user(request, done % {"count": len(ended)})
