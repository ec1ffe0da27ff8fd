"""Mastermind in the admin, which never shows a code that can still be played for."""

from datetime import timedelta

from django import forms
from django.contrib import admin
from django.contrib.admin.utils import flatten
from django.core.exceptions import ValidationError
from django.db.models import (
    BooleanField,
    Count,
    Exists,
    Expression,
    ExpressionWrapper,
    OuterRef,
    Q,
    QuerySet,
)
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from config.kit.admin_filters import GuestFilter
from config.kit.admin_guards import PlayAdmin, PlayRecordAdmin, ReadOnly
from config.kit.formatting import clock
from mastermind import wording
from mastermind.models import DailyCode, Game, Move, Preferences, Status
from mastermind.rules import from_digits

LONGEST_GAME = timedelta(days=365)
MENU_MEMORY = ("mode", "level", "pegs", "colours", "max_repeats", "rows")
SECRET_FIELDS = {"secret", "guess", "hints", "solution", "review"}


def daily_is_live(day_field: str) -> Expression:
    """True on its day, and afterwards for as long as someone's game of it is unfinished."""
    today = timezone.localdate()
    unfinished = Game.objects.in_progress().filter(daily=OuterRef(day_field))
    is_live = Q(**{f"{day_field}__gte": today}) | Q(Exists(unfinished))
    return ExpressionWrapper(is_live, BooleanField())


def colours_unless(is_live: bool, digits: str) -> str:
    return (
        gettext("Hidden while it can be played")
        if is_live
        else wording.colours(from_digits(digits))
    )


class MoveGuestFilter(GuestFilter):
    lookup = "game__player__is_guest"


def _guessed_colours(move: Move) -> str:
    # A winning row is the daily code itself, and the others lead to it.
    return colours_unless(vars(move)["daily_is_live"], move.guess)


def _with_secrecy(moves: QuerySet[Move]) -> QuerySet[Move]:
    return moves.annotate(daily_is_live=daily_is_live("game__daily"))


class MoveInline(ReadOnly, admin.TabularInline[Move, Game]):
    model = Move
    fields = readonly_fields = ("number", "colours", "exact", "misplaced")
    can_delete = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Move]:
        return _with_secrecy(super().get_queryset(request))

    @admin.display(description=_("guess"))
    def colours(self, move: Move) -> str:
        return _guessed_colours(move) if move.pk else ""


@admin.register(Move)
class MoveAdmin(PlayRecordAdmin[Move]):
    secret_fields = SECRET_FIELDS
    list_display = fields = ("number", "game", "player", "colours", "exact", "misplaced")
    list_filter = [MoveGuestFilter, "game__mode", "game__level", "exact"]
    list_select_related = ["game__player"]
    ordering = ["-pk"]
    search_fields = ["game__player__username"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Move]:
        return _with_secrecy(super().get_queryset(request))

    @admin.display(description=_("player"), ordering="game__player__username")
    def player(self, move: Move) -> str:
        return str(move.game.player)

    @admin.display(description=_("guess"))
    def colours(self, move: Move) -> str:
        return _guessed_colours(move)


class GameForm(forms.ModelForm[Game]):
    def clean_elapsed(self) -> timedelta:
        elapsed: timedelta = self.cleaned_data["elapsed"]
        if not timedelta() <= elapsed <= LONGEST_GAME:
            raise ValidationError(gettext("A playing time lies between zero and a year."))
        return elapsed

    def clean_assisted(self) -> bool:
        game, assisted = self.instance, bool(self.cleaned_data["assisted"])
        if not assisted and (game.hints or (game.assisted and game.has_aids)):
            raise ValidationError(gettext("This game had a hint or an aid."))
        return assisted


@admin.register(Game)
class GameAdmin(PlayAdmin[Game]):
    """Only what no rule depends on can be edited, and only once the game is over."""

    form = GameForm
    secret_fields = SECRET_FIELDS
    inlines = [MoveInline]
    actions = ["end_games"]
    date_hierarchy = "played_at"
    list_display = ["__str__", "player", "status", "turn", "time", "played_at"]
    list_filter = [GuestFilter, "mode", "level", "status", "assisted"]
    list_select_related = ["player"]
    search_fields = ["player__username", "player__email"]
    view_on_site = False
    fields = (
        ("player", "status"),
        ("mode", "level", "daily"),
        ("pegs", "colours", "max_repeats", "rows"),
        "secret_colours",
        ("shows_count", "warns", "hints_taken"),
        "assisted",
        "elapsed",
        ("started_at", "played_at"),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).annotate(daily_is_live=daily_is_live("daily"))

    def get_readonly_fields(self, request: HttpRequest, obj: Game | None = None) -> list[str]:
        editable = ("assisted", "elapsed") if obj and obj.is_over else ()
        return [name for name in flatten(self.fields) if name not in editable]

    @admin.display(description=_("playing time"), ordering="elapsed")
    def time(self, game: Game) -> str:
        return clock(game.elapsed)

    @admin.display(description=_("secret code"))
    def secret_colours(self, game: Game) -> str:
        return colours_unless(not game.is_over or vars(game)["daily_is_live"], game.secret)

    @admin.display(description=_("hints taken"))
    def hints_taken(self, game: Game) -> int:
        return len(game.hints)

    @admin.action(description=_("End the selected games as given up"), permissions=["change"])
    def end_games(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        games.filter(status=Status.PLAYING).update(status=Status.GIVEN_UP)
        self.message_user(request, _("The selected games are over."))


@admin.register(DailyCode)
class DailyCodeAdmin(ReadOnly, PlayAdmin[DailyCode]):
    secret_fields = SECRET_FIELDS
    date_hierarchy = "day"
    list_display = ["__str__", "day", "secret_colours", "played", "won"]
    fields = ["day", "secret_colours", "played", "won"]
    list_filter = ["day"]
    search_fields = ["day"]
    search_help_text = _("A date or part of one, as in 2026-03.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[DailyCode]:
        won = Count("games", filter=Q(games__status=Status.WON))
        codes = super().get_queryset(request)
        return codes.annotate(is_live=daily_is_live("day"), played=Count("games"), won=won)

    @admin.display(description=_("secret code"))
    def secret_colours(self, code: DailyCode) -> str:
        return colours_unless(vars(code)["is_live"], code.secret)

    @admin.display(description=pgettext_lazy("games", "Played"), ordering="played")
    def played(self, code: DailyCode) -> int:
        return int(vars(code)["played"])

    @admin.display(description=pgettext_lazy("games", "Won"), ordering="won")
    def won(self, code: DailyCode) -> int:
        return int(vars(code)["won"])


@admin.register(Preferences)
class PreferencesAdmin(PlayAdmin[Preferences]):
    list_display = ["player", "level", "palette", "peg_style", "accessible", *Preferences.AIDS]
    list_filter = [GuestFilter, "accessible", "palette", "peg_style", *Preferences.AIDS]
    list_select_related = ["player"]
    search_fields = ["player__username", "player__email"]
    fields = ("player", *Preferences.CHOICES, "accessible", *Preferences.AIDS, *MENU_MEMORY)
    # The menu checks a format as a whole, and only it writes one.
    readonly_fields = ("player", *MENU_MEMORY)
