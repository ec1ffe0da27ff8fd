"""Codes that several people play: challenges and dailies, and who has seen which code."""

from typing import Any

from django.contrib import admin
from django.db.models import OuterRef, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from config.kit.admin_filters import GuestFilter
from config.kit.admin_guards import PlayAdmin, PlayRecordAdmin, ReadOnly
from config.kit.forms import MergingModelForm
from mastermind import wording
from mastermind.admin.common import (
    SECRET_FIELDS,
    CodeAdmin,
    colours_unless,
    with_is_live,
)
from mastermind.models import (
    Challenge,
    DailyCode,
    Entry,
    Game,
    Sighting,
    Status,
)
from mastermind.models.expressions import SubqueryCount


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
        "slug",
        "maker",
        "made_at",
        "name",
        "mode",
        "level",
        "shape",
        "secret_colours",
        "is_set_by_hand",
        "players",
        "is_closed",
    )
    readonly_fields = [name for name in fields if name not in ("name", "is_closed")]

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
