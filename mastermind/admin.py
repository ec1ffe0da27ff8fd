"""Mastermind in the admin.

It hides a code that can still be played for. Whoever is shown any other code has seen it, and is
not ranked on it from then on.
"""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any, TypeVar, cast
from uuid import UUID

from django import forms
from django.contrib import admin
from django.contrib.admin.utils import flatten
from django.core.exceptions import ValidationError
from django.db.models import BooleanField, Exists, ExpressionWrapper, Model, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from config.kit.admin_filters import GuestFilter
from config.kit.admin_guards import PlayAdmin, PlayRecordAdmin, ReadOnly
from config.kit.formatting import clock
from config.kit.forms import MergingForm, MergingModelForm
from config.kit.models import User
from mastermind import wording
from mastermind.models import (
    Challenge,
    DailyCode,
    Entry,
    Game,
    Introduction,
    Move,
    Preferences,
    Sighting,
    Status,
    TrainingBoard,
)
from mastermind.models.expressions import SubqueryCount
from mastermind.models.games import GameQuerySet, site_today
from mastermind.models.training import progress_of
from mastermind.rules import from_digits

LONGEST_GAME = timedelta(days=365)
MENU_MEMORY = ("mode", "level", "pegs", "colours", "max_repeats", "rows")
SECRET_FIELDS = {"secret", "dealt", "guess", "hints", "review"}

Row = TypeVar("Row", bound=Model)


def with_is_live(rows: QuerySet[Row], code_key: str = "code_key", game: str = "") -> QuerySet[Row]:
    """Adds `is_live`: whether the code that a row reaches by `code_key` can still be played for.

    It can on its day, while a challenge of it is open, and while a game of it is unfinished.
    `game` leads to the row's own game, which does not count if nobody else can have its code.
    """
    same_code = {"code_key": OuterRef(code_key)}
    unfinished = Game.objects.in_progress().filter(**same_code)
    if game:
        unfinished = unfinished.exclude(pk=OuterRef(game), daily=None, challenge=None)
    is_live = (
        Exists(DailyCode.objects.filter(day__gte=site_today(), **same_code))
        | Exists(Challenge.objects.filter(is_closed=False, **same_code))
        | Exists(unfinished)
    )
    annotated: QuerySet[Row] = rows.annotate(is_live=ExpressionWrapper(is_live, BooleanField()))
    return annotated


def colours_unless(is_hidden: bool, digits: str) -> str:
    if is_hidden:
        return gettext("Hidden while it can be played")
    return wording.colours(from_digits(digits))


class CodeAdmin(PlayAdmin[Row]):
    """For rows that show a code or a guess at one. Its queryset must come from `with_is_live`."""

    secret_fields = SECRET_FIELDS
    list_shows_codes = False

    def code_key_of(self, row: Any) -> UUID:
        key: UUID = row.code_key
        return key

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        response = super().changelist_view(request, extra_context)
        context = getattr(response, "context_data", {})
        if self.list_shows_codes and "cl" in context:
            self.record_sightings(request, context["cl"].result_list)
        return response

    def change_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = super().change_view(request, *args, **kwargs)
        context = getattr(response, "context_data", {})
        if "original" in context:
            self.record_sightings(request, [context["original"]])
        return response

    def record_sightings(self, request: HttpRequest, rows: Iterable[Any]) -> None:
        shown = [self.code_key_of(row) for row in rows if not row.is_live]
        Sighting.objects.record(cast("User", request.user), shown)


class GameGuestFilter(GuestFilter):
    lookup = "game__player__is_guest"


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
        return _guessed_colours(move) if move.pk else ""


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
        if not assisted and (game.hints or (game.assisted and game.has_aids)):
            raise ValidationError(gettext("This game had a hint or an aid."))
        return assisted


@admin.register(Game)
class GameAdmin(CodeAdmin[Game]):
    """Only what no rule depends on can be edited, and only once the game is over."""

    form = GameForm
    inlines = [MoveInline]
    actions = ["end_games"]
    date_hierarchy = "played_at"
    list_display = ["__str__", "shape", "player", "status", "turn", "time", "played_at"]
    list_filter = [GuestFilter, "mode", "level", "status", "assisted"]
    list_select_related = ["player"]
    search_fields = ["player__username", "player__email", "challenge__slug"]
    view_on_site = False
    fields = (
        ("player", "status", "ended_by_admin"),
        ("mode", "level"),
        ("daily", "is_late"),
        ("challenge", "is_second_try"),
        ("pegs", "colours", "max_repeats", "rows"),
        "secret_colours",
        ("shows_count", "warns", "hints_taken"),
        "assisted",
        ("elapsed", "skill"),
        ("started_at", "played_at"),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return with_is_live(super().get_queryset(request), game="pk")

    def get_fields(self, request: HttpRequest, obj: Game | None = None) -> Any:
        """Swaps a read-only `elapsed` for `time`, since Django would show its microseconds."""
        if obj and obj.is_over and self.has_change_permission(request, obj):
            return self.fields
        return [("time", "skill") if "elapsed" in line else line for line in self.fields]

    def get_readonly_fields(self, request: HttpRequest, obj: Game | None = None) -> list[str]:
        editable = ["assisted", "elapsed"] if obj and obj.is_over else []
        return [name for name in flatten(self.get_fields(request, obj)) if name not in editable]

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


class MakerGuestFilter(GuestFilter):
    lookup = "maker__is_guest"


@admin.register(Challenge)
class ChallengeAdmin(CodeAdmin[Challenge]):
    form = MergingModelForm
    date_hierarchy = "made_at"
    list_display = ["__str__", "slug", "maker", "name", "players", "is_closed", "made_at"]
    list_filter = [MakerGuestFilter, "mode", "level", "is_closed"]
    list_select_related = ["maker"]
    search_fields = ["slug", "name", "maker__username", "maker__email"]
    fields = (
        ("slug", "maker", "made_at"),
        "name",
        ("mode", "level", "shape"),
        ("secret_colours", "is_set_by_hand"),
        "players",
        "is_closed",
    )
    readonly_fields = [name for name in flatten(fields) if name not in ("name", "is_closed")]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Challenge]:
        players = Entry.objects.filter(challenge=OuterRef("pk")).with_a_first_try()
        challenges = with_is_live(super().get_queryset(request))
        return challenges.annotate(player_count=SubqueryCount(players))

    @admin.display(description=_("format"))
    def shape(self, challenge: Challenge) -> str:
        return wording.whole_format(challenge.format)

    @admin.display(description=_("secret code"))
    def secret_colours(self, challenge: Any) -> str:
        return colours_unless(challenge.is_live, challenge.secret)

    @admin.display(description=_("players"), ordering="player_count")
    def players(self, challenge: Any) -> str:
        entries = reverse("admin:mastermind_entry_changelist", query={"q": challenge.slug})
        return format_html('<a href="{}">{}</a>', entries, challenge.player_count)


@admin.register(Entry)
class EntryAdmin(PlayAdmin[Entry]):
    form = MergingModelForm
    secret_fields = SECRET_FIELDS
    list_display = ["__str__", "player", "link", "is_removed", "joined_at"]
    list_filter = [GuestFilter, "is_removed"]
    list_select_related = ["player", "challenge"]
    search_fields = ["name", "player__username", "challenge__slug"]
    fields = ["challenge", "player", "joined_at", "name", "is_removed"]
    readonly_fields = ["challenge", "player", "joined_at"]

    @admin.display(description=_("link"), ordering="challenge__slug")
    def link(self, entry: Entry) -> str:
        return entry.challenge.slug


@admin.register(Sighting)
class SightingAdmin(PlayRecordAdmin[Sighting]):
    list_display = fields = ("code_key", "player", "seen_at")
    list_filter = [GuestFilter, "seen_at"]
    list_select_related = ["player"]
    search_fields = ["player__username"]


@admin.register(DailyCode)
class DailyCodeAdmin(ReadOnly, CodeAdmin[DailyCode]):
    list_shows_codes = True
    date_hierarchy = "day"
    list_display = ["__str__", "day", "secret_colours", "played", "won"]
    fields = ["day", "secret_colours", "played", "won"]
    list_filter = ["day"]
    search_fields = ["day"]
    search_help_text = _("A date or part of one, as in 2026-03.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[DailyCode]:
        tries = Game.objects.first_tries().filter(code_key=OuterRef("code_key"))
        codes = with_is_live(super().get_queryset(request))
        return codes.annotate(
            played=SubqueryCount(tries), won=SubqueryCount(tries.filter(status=Status.WON))
        )

    @admin.display(description=_("secret code"))
    def secret_colours(self, code: Any) -> str:
        return colours_unless(code.is_live, code.secret)

    @admin.display(description=pgettext_lazy("games", "Played"), ordering="played")
    def played(self, code: Any) -> int:
        return int(code.played)

    @admin.display(description=pgettext_lazy("games", "Won"), ordering="won")
    def won(self, code: Any) -> int:
        return int(code.won)


@admin.register(TrainingBoard)
class TrainingBoardAdmin(PlayRecordAdmin[TrainingBoard]):
    secret_fields = SECRET_FIELDS
    list_display = ["technique", "difficulty", "player", "state", "had_help"]
    list_filter = [GameGuestFilter, "technique", "game__status"]
    list_select_related = ["game__player"]
    search_fields = ["game__player__username"]
    fields = ["game", "technique", "difficulty", "counts", "rating"]

    @admin.display(description=_("player"), ordering="game__player__username")
    def player(self, board: TrainingBoard) -> str:
        return str(board.game.player)

    @admin.display(description=_("state"), ordering="game__status")
    def state(self, board: TrainingBoard) -> str:
        return board.game.get_status_display()

    @admin.display(description=_("played with help"), ordering="game__assisted", boolean=True)
    def had_help(self, board: TrainingBoard) -> bool:
        return board.game.assisted

    @admin.display(description=_("player’s rating now"))
    def rating(self, board: TrainingBoard) -> int:
        return progress_of(board.game.player).rating


@admin.register(Introduction)
class IntroductionAdmin(ReadOnly, PlayAdmin[Introduction]):
    list_display = fields = ("technique", "player", "seen_at")
    list_filter = [GuestFilter, "technique"]
    list_select_related = ["player"]
    search_fields = ["player__username"]


@admin.register(Preferences)
class PreferencesAdmin(PlayAdmin[Preferences]):
    form = MergingModelForm
    list_display = ["player", "level", "palette", "peg_style", "accessible", *Preferences.AIDS]
    list_filter = [GuestFilter, "accessible", "palette", "peg_style", *Preferences.AIDS]
    list_select_related = ["player"]
    search_fields = ["player__username", "player__email"]
    fields = ("player", *Preferences.CHOICES, "accessible", *Preferences.AIDS, *MENU_MEMORY)
    # The menu checks a format as a whole, and only it writes one.
    readonly_fields = ("player", *MENU_MEMORY)
