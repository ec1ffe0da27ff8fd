"""What Mastermind's admins share.

The admin hides a code that can still be played for. Whoever is shown any other code has seen it,
and is not ranked on it from then on.
"""

from collections.abc import Iterable
from typing import Any, TypeVar, cast
from uuid import UUID

from django.db.models import BooleanField, Exists, ExpressionWrapper, Model, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from config.kit.admin_filters import GuestFilter
from config.kit.admin_guards import PlayAdmin
from config.kit.models import User
from mastermind import wording
from mastermind.models import (
    Challenge,
    DailyCode,
    Game,
    Sighting,
)
from mastermind.models.games import site_today
from mastermind.rules import from_digits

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
