"""A day's challenge as one player sees it, how everyone did, and the calendar."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, Self

from django.urls import reverse
from django.utils.formats import get_format
from django.utils.translation import gettext as _

from config.kit.charts import Chart, Point
from config.kit.formatting import number
from config.kit.models import User
from mastermind import daily
from mastermind.models import DailyCode, Game
from mastermind.models.dailies import streaks_of
from mastermind.models.games import site_today


@dataclass(frozen=True)
class Day:
    day: date
    game: Game | None  # The player's game of this day's code.
    streaks: daily.Streaks

    @classmethod
    def of(cls, player: User | None, day: date) -> Self:
        games = DailyCode.objects.filter(day=day).games_by_day(player)
        return cls(day, games.get(day), streaks_of(player))

    @property
    def number(self) -> int:
        return daily.number_of(self.day)

    @property
    def is_today(self) -> bool:
        return self.day == site_today()

    @property
    def url(self) -> str:
        """A GET shows the day, and a POST plays it."""
        return url_of(self.day)


def url_of(day: date) -> str:
    if day == site_today():
        return reverse("mastermind:daily")
    return reverse("mastermind:day", args=[day])


def day_page(player: User | None, day: date, month: str) -> dict[str, Any]:
    shown = Day.of(player, day)
    return {"daily": shown, **_everyone(shown), **_calendar(player, _month(month, day))}


def _everyone(shown: Day) -> dict[str, Any]:
    """A bar for each number of guesses, and one for the losses."""
    results = DailyCode.objects.filter(day=shown.day).results()
    own_bars = []
    if shown.game and shown.game.is_over and not shown.game.is_second_try:
        own_bars.append(shown.game.guesses if shown.game.is_won else None)

    points = []
    for guesses in [*range(1, daily.FORMAT.rows + 1), None]:
        label = str(guesses or _("Not found"))
        players = results[guesses]
        if guesses in own_bars:
            text = _("%(count)s (you)") % {"count": number(players)}
            points.append(Point(label, players, text, highlighted=True))
        else:
            points.append(Point(label, players))
    chart = Chart(_("Players by number of guesses"), _("Guesses"), _("Players"), points)
    return {"players": results.total(), "chart": chart}


def _month(asked: str, day: date) -> date:
    """The first day of the month asked for, as in 2026-03, or of the nearest that has dailies."""
    try:
        month = date.fromisoformat(f"{asked}-01")
    except ValueError:
        month = day
    return min(max(month, daily.FIRST_DAY), site_today()).replace(day=1)


def _calendar(player: User | None, month: date) -> dict[str, Any]:
    today = site_today()
    next_month = (month + timedelta(days=31)).replace(day=1)
    played = DailyCode.objects.filter(day__gte=month, day__lt=next_month).games_by_day(player)
    # Django counts the days of the week from Sunday.
    weeks = daily.weeks_of(month, (int(get_format("FIRST_DAY_OF_WEEK")) - 1) % 7)

    def cell(day: date | None) -> dict[str, Any]:
        if day is None or day > today:
            return {"day": day, "game": None, "url": ""}
        return {"day": day, "game": played.get(day), "url": url_of(day)}

    return {
        "month": month,
        "weekdays": weeks[1],
        "weeks": [[cell(day) for day in week] for week in weeks],
        "month_before": month - daily.ONE_DAY if month > daily.FIRST_DAY else None,
        "month_after": next_month if next_month <= today else None,
    }
