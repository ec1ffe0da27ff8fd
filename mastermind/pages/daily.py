"""A day's challenge as one player sees it, how everyone did, and the calendar."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, Self

from django.db.models import Count, QuerySet
from django.urls import reverse
from django.utils.formats import get_format
from django.utils.translation import gettext as _

from config.kit.charts import Chart, Point
from config.kit.formatting import number
from config.kit.models import User
from config.kit.prepared import first, prepared, prepared_values
from mastermind import daily
from mastermind.models import Game, Status
from mastermind.models.games import GameQuerySet, site_today, streaks_over


@dataclass(frozen=True)
class Day:
    day: date
    game: Game | None  # The player's try that counts.
    streaks: daily.Streaks

    @classmethod
    def of(cls, player: User | None, day: date) -> Self:
        return cls(day, first(_try(player.pk, day)) if player else None, streaks_of(player))

    @property
    def number(self) -> int:
        return daily.number_of(self.day)

    @property
    def is_today(self) -> bool:
        return self.day == site_today()

    @property
    def url(self) -> str:
        """A GET shows the day, and a POST plays it."""
        return address_of(self.day)


def streaks_of(player: User | None) -> daily.Streaks:
    return streaks_over(_streak_days(player.pk) if player else [])


@prepared
def _try(player: int, day: date) -> GameQuerySet:
    return Game.objects.first_tries().filter(player=player, daily=day)


@prepared_values
def _streak_days(player: int) -> QuerySet[Game, Any]:
    return Game.objects.filter(player=player).streak_days()


def address_of(day: date) -> str:
    if day == site_today():
        return reverse("mastermind:daily")
    return reverse("mastermind:day", args=[day])


def day_page(player: User | None, day: date, month: str) -> dict[str, Any]:
    shown, games = Day.of(player, day), Game.objects.filter(player=player)
    return {"daily": shown, **_everyone(shown), **_calendar(games, _month(month, day))}


def _everyone(shown: Day) -> dict[str, Any]:
    """Wins by number of guesses, then losses. Only counts leave the database."""
    finished = Game.objects.first_tries().finished().filter(daily=shown.day)
    counts: dict[int | None, int] = dict.fromkeys([*range(1, daily.FORMAT.rows + 1), None], 0)
    for status, turn, games in finished.values_list("status", "turn").annotate(Count("pk")):
        counts[turn if status == Status.WON else None] += games
    game = shown.game
    own = [game.turn if game.is_won else None] if game and game.is_over else []
    points = [
        Point(
            str(guesses or _("Not found")),
            games,
            _("%(count)s (you)") % {"count": number(games)} if guesses in own else "",
            highlighted=guesses in own,
        )
        for guesses, games in counts.items()
    ]
    chart = Chart(_("Players by number of guesses"), _("Guesses"), _("Players"), points)
    return {"players": sum(counts.values()), "chart": chart}


def _month(asked: str, day: date) -> date:
    """The first day of the month asked for, as in 2026-03, or of the nearest that has dailies."""
    try:
        month = date.fromisoformat(f"{asked}-01")
    except ValueError:
        month = day
    return min(max(month, daily.FIRST_DAY), site_today()).replace(day=1)


def _calendar(games: GameQuerySet, month: date) -> dict[str, Any]:
    today, following = site_today(), (month + timedelta(days=31)).replace(day=1)
    tries = games.first_tries().filter(daily__gte=month, daily__lt=following)
    played = {game.daily_id: game for game in tries}
    # Django counts the days of the week from Sunday.
    weeks = daily.weeks_of(month, (int(get_format("FIRST_DAY_OF_WEEK")) - 1) % 7)

    def cell(day: date | None) -> dict[str, Any]:
        url = address_of(day) if day and day <= today else ""
        return {"day": day, "game": played.get(day), "url": url}

    return {
        "month": month,
        "weekdays": weeks[1],
        "weeks": [[cell(day) for day in week] for week in weeks],
        "month_before": month - daily.ONE_DAY if month > daily.FIRST_DAY else None,
        "month_after": following if following <= today else None,
    }
