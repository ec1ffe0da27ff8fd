"""Mastermind in the admin, which never shows a code that can still be played for."""

from datetime import timedelta
from typing import Any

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
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from config.kit.admin_filters import GuestFilter
from config.kit.admin_guards import PlayAdmin, PlayRecordAdmin, ReadOnly
from config.kit.formatting import clock
from config.kit.forms import MergingForm, MergingModelForm
from mastermind import wording
from mastermind.models import Challenge, DailyCode, Game, Move, Preferences, Status
from mastermind.models.games import GameQuerySet, site_today
from mastermind.rules import from_digits

LONGEST_GAME = timedelta(days=365)
MENU_MEMORY = ("mode", "level", "pegs", "colours", "max_repeats", "rows")
SECRET_FIELDS = {"secret", "dealt", "guess", "hints", "solution", "review"}


def is_live(day: str = "", challenge: str = "") -> Expression:
    """Whether the code that a row reaches by these paths can still be played for.

    A daily can on its day, a challenge until it is closed, and both while a try is unfinished.
    """
    unfinished, live = Game.objects.in_progress(), Q()
    if day:
        live |= Q(**{f"{day}__gte": site_today()})
        live |= Q(Exists(unfinished.filter(daily=OuterRef(day))))
    if challenge:
        live |= Q(Exists(Challenge.objects.filter(pk=OuterRef(challenge), is_closed=False)))
        live |= Q(Exists(unfinished.filter(challenge=OuterRef(challenge))))
    return ExpressionWrapper(live, BooleanField())


def colours_unless(is_hidden: bool, digits: str) -> str:
    return (
        gettext("Hidden while it can be played")
        if is_hidden
        else wording.colours(from_digits(digits))
    )


class MoveGuestFilter(GuestFilter):
    lookup = "game__player__is_guest"


def _guessed_colours(move: Move) -> str:
    # A winning row is the code itself, and the others lead to it.
    return colours_unless(vars(move)["is_live"], move.guess)


def _with_secrecy(moves: QuerySet[Move]) -> QuerySet[Move]:
    return moves.annotate(is_live=is_live("game__daily", "game__challenge"))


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


class ClockField(forms.DurationField):
    """Shows 1:02:05. The fraction of a second that it leaves out is no change."""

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
    list_display = ["__str__", "shape", "player", "status", "turn", "time", "played_at"]
    list_filter = [GuestFilter, "mode", "level", "status", "assisted"]
    list_select_related = ["player"]
    search_fields = ["player__username", "player__email", "name", "challenge__slug"]
    view_on_site = False
    fields = (
        ("player", "status", "ended_by_admin"),
        ("mode", "level"),
        ("daily", "is_late", "is_second_try"),
        ("challenge", "name", "is_removed"),
        ("pegs", "colours", "max_repeats", "rows"),
        "secret_colours",
        ("shows_count", "warns", "hints_taken"),
        "assisted",
        ("elapsed", "skill"),
        ("started_at", "played_at"),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).annotate(is_live=is_live("daily", "challenge"))

    def get_fields(self, request: HttpRequest, obj: Game | None = None) -> Any:
        """Django would show a duration that is read-only down to its microseconds."""
        if obj and obj.is_over and self.has_change_permission(request, obj):
            return self.fields
        return [("time", "skill") if "elapsed" in line else line for line in self.fields]

    def get_readonly_fields(self, request: HttpRequest, obj: Game | None = None) -> list[str]:
        editable = ["assisted", "elapsed"] if obj and obj.is_over else []
        editable += ["name", "is_removed"] if obj and obj.challenge_id else []
        return [name for name in flatten(self.get_fields(request, obj)) if name not in editable]

    def save_model(self, request: HttpRequest, obj: Game, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "elapsed" in form.changed_data:
            # The corrected time is then the one in a challenge's standings too.
            Game.objects.filter(pk=obj.pk).update(away=timedelta())

    @admin.display(description=_("format"))
    def shape(self, game: Game) -> str:
        return wording.whole_format(game.format)

    @admin.display(description=_("playing time"), ordering="elapsed")
    def time(self, game: Game) -> str:
        return clock(game.elapsed)

    @admin.display(description=_("secret code"))
    def secret_colours(self, game: Game) -> str:
        return colours_unless(not game.is_over or vars(game)["is_live"], game.secret)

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
class ChallengeAdmin(PlayAdmin[Challenge]):
    form = MergingModelForm
    secret_fields = SECRET_FIELDS
    date_hierarchy = "made_at"
    list_display = ["__str__", "slug", "maker", "name", "tries", "is_closed", "made_at"]
    list_filter = [MakerGuestFilter, "mode", "level", "is_closed"]
    list_select_related = ["maker"]
    search_fields = ["slug", "name", "maker__username", "maker__email"]
    fields = (
        ("slug", "maker", "made_at"),
        "name",
        ("mode", "level", "shape"),
        ("secret_colours", "is_set_by_hand"),
        "tries",
        "is_closed",
    )
    readonly_fields = [name for name in flatten(fields) if name not in ("name", "is_closed")]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Challenge]:
        challenges = super().get_queryset(request)
        return challenges.annotate(is_live=is_live(challenge="pk"), game_count=Count("games"))

    @admin.display(description=_("format"))
    def shape(self, challenge: Challenge) -> str:
        return wording.whole_format(challenge.format)

    @admin.display(description=_("secret code"))
    def secret_colours(self, challenge: Challenge) -> str:
        return colours_unless(vars(challenge)["is_live"], challenge.secret)

    @admin.display(description=_("games"), ordering="game_count")
    def tries(self, challenge: Challenge) -> str:
        games = reverse("admin:mastermind_game_changelist", query={"q": challenge.slug})
        return format_html('<a href="{}">{}</a>', games, vars(challenge)["game_count"])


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
        return codes.annotate(is_live=is_live(day="day"), played=Count("games"), won=won)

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
    form = MergingModelForm
    list_display = ["player", "level", "palette", "peg_style", "accessible", *Preferences.AIDS]
    list_filter = [GuestFilter, "accessible", "palette", "peg_style", *Preferences.AIDS]
    list_select_related = ["player"]
    search_fields = ["player__username", "player__email"]
    fields = ("player", *Preferences.CHOICES, "accessible", *Preferences.AIDS, *MENU_MEMORY)
    # The menu checks a format as a whole, and only it writes one.
    readonly_fields = ("player", *MENU_MEMORY)
